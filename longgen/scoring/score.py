"""Scores a model's reply against a typed gold answer, with no judge, and turns scores into rewards."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.scoring.answer_types import ANSWER_TYPES
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.cited_passages import split_citations, with_citations
from longgen.scoring.extract import after_prefix
from longgen.scoring.items import write_value
from longgen.scoring.json_answers import restate_json
from longgen.scoring.model_marks import drop_reasoning
from longgen.scoring.numbered import split_numbered, split_prose
from longgen.scoring.prose_answers import restate_prose
from longgen.scoring.prose_claims import ReadingPatterns
from longgen.scoring.result import TRUNCATED, Score


def find_answer_type(scoring: Mapping[str, Any], added: Sequence[type[AnswerType]] = ()) -> AnswerType:
    """Return the answer type that `scoring["type"]` names, among a task's `added` types and the packaged ones.

    A task that overrides `score` may use any name. It then gets the defaults of `AnswerType`, whose `name` is empty.
    """
    known = ANSWER_TYPES | {answer_type.name: answer_type for answer_type in added} if added else ANSWER_TYPES
    return known.get(scoring["type"], AnswerType)(scoring)


def score_reply(
    reply: str,
    answer: Any,
    scoring: Mapping[str, Any],
    finish_reason: str | None = None,
    *,
    added: Sequence[type[AnswerType]] = (),
) -> Score:
    """Score a reply to one question.

    Args:
        reply: The model's whole reply, with any reasoning block.
        answer: The gold, decoded from JSON.
        scoring: The question's `type`, and any `aliases`, each of which is as good as the gold.
        finish_reason: With `length`, the reply counts only if its answer line had ended.
        added: Answer types that the task adds to the packaged ones.
    """
    answer_type = find_answer_type(scoring, added)
    if not answer_type.name:
        raise InputError(f"There is no answer type '{scoring['type']}'. {nearest(scoring['type'], ANSWER_TYPES)}")
    if finish_reason == "error":
        return Score(0.0, "error")
    text = drop_reasoning(reply, write_value([answer, *(scoring.get("aliases") or ())]))
    return TRUNCATED if text is None else answer_type.score_reply(text, answer, cut_short=finish_reason == "length")


GOLD_VERSION = 1

Scorer = Callable[[str, Any, Mapping[str, Any], str | None], Score]
"""Scores a reply to one question, given its gold, its `scoring` settings and why the reply ended."""


def continued(prefix: str, reply: str, answer: Any, finish_reason: str | None) -> tuple[str, str | None]:
    """Return the reply to score and why it ended, given what a model wrote after the prompt's answer prefix, if any."""
    if not prefix or (text := drop_reasoning(reply, write_value(answer))) is None:
        return reply, finish_reason
    whole, went_on = after_prefix(prefix, text, paragraphs="\\n" in json.dumps(answer))
    return whole, "stop" if went_on and finish_reason == "length" else finish_reason


def answer_format(scoring: Mapping[str, Any]) -> str:
    """Return the `format.answer` of a row or a question, from its `scoring` settings."""
    return str((scoring["parts"][0] if scoring["type"] == "numbered" else scoring).get("answer_format", "line"))


def _score_restated(
    scorer: Scorer, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None
) -> list[Score]:
    """Score a reply in prose or JSON, by restating each answer in the form that the task's scorer reads."""
    golds, parts = (answer, scoring["parts"]) if scoring["type"] == "numbered" else ([answer], [scoring])
    if (text := drop_reasoning(reply, write_value(answer))) is None:
        return [TRUNCATED] * len(parts)
    answers = list(zip(map(find_answer_type, parts), golds, strict=True))
    if answer_format(scoring) == "json":
        restated = [(line, bool(line)) for line in restate_json(text, answers)]
    else:
        question_word = ReadingPatterns.of(parts[0]).question
        replies = split_prose(text, len(parts), question_word) if len(parts) > 1 else [(text, True)]
        read = (restate_prose(part, gold, kind) for (part, _), (kind, gold) in zip(replies, answers, strict=True))
        restated = [(line, went_on or not last) for (line, went_on), (_, last) in zip(read, replies, strict=True)]
    return [
        scorer(line, gold, settings, "stop" if finished and finish_reason == "length" else finish_reason)
        for gold, settings, (line, finished) in zip(golds, parts, restated, strict=True)
    ]


def score_each(
    scorer: Scorer, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None
) -> list[Score]:
    """Return the score of a reply on each of a row's questions."""
    reply = split_citations(reply, scoring)[0]
    if answer_format(scoring) != "line":
        return _score_restated(scorer, reply, answer, scoring, finish_reason)
    if scoring["type"] != "numbered":
        return [scorer(reply, answer, scoring, finish_reason)]
    parts, text = scoring["parts"], drop_reasoning(reply, write_value(answer))
    if text is None:
        return [TRUNCATED] * len(parts)
    replies = split_numbered(text, len(parts), find_answer_type(parts[0]).locale)
    return [
        scorer(part, gold, settings, finish_reason if last or finish_reason != "length" else "stop")
        for gold, settings, (part, last) in zip(answer, parts, replies, strict=True)
    ]


def score_ground_truth(
    scorer_of: Callable[[str], Scorer], reply: str, ground_truth: str, finish_reason: str | None = None
) -> float:
    """Return a reply's mean score against an exported gold. `scorer_of` finds a task's scorer by its name."""
    try:
        saved = json.loads(ground_truth)
        known = saved["version"] <= GOLD_VERSION
        task, answer, scoring = saved.get("task_class") or saved["task"], saved["answer"], saved["scoring"]
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{ground_truth!r:.60} is not a ground truth from `longgen export`. Score it another way."
        ) from None
    if not known:
        raise InputError(f"The ground truth has format version {saved['version']}. Upgrade longgen to read it.")
    reply, finish_reason = continued(saved.get("answer_prefix", ""), reply, answer, finish_reason)
    return fmean(score.value for score in score_each(scorer_of(task), reply, answer, scoring, finish_reason))


def reward_ground_truth(reward_of: Callable[[str], Scorer], reply: str, ground_truth: str) -> float:
    """Return a reply's reward against an exported gold, with any score for its citations."""
    answer_reward = score_ground_truth(reward_of, reply, ground_truth)
    return with_citations(answer_reward, reply, json.loads(ground_truth)["scoring"])


NO_REWARD = "scored by word overlap, which cannot tell a true answer from a false one"
"""Why a row has no reward. It follows `rows are`."""


@cache
def warn_of_no_reward() -> None:
    """Log, once in a process, that a trainer was given rows that have no reward."""
    logging.getLogger(__name__).warning(
        "Some rows are %s, so they get no reward. Leave them out with `longgen filter --has-reward`.", NO_REWARD
    )


def as_reward(scorer: Scorer, answer_type_of: Callable[[Mapping[str, Any]], AnswerType]) -> Scorer:
    """Return a scorer that gives each answer type's reward. Where a type has none, every reply gets 0."""

    def reward(reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None) -> Score:
        if (settings := answer_type_of(scoring).reward_settings()) is None:
            warn_of_no_reward()
            return Score(0.0)
        return scorer(reply, answer, settings, finish_reason)

    return reward


usual_reward = as_reward(score_reply, find_answer_type)
"""The reward of a task that has no scorer and no answer types of its own."""
