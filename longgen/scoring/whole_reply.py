"""Scores a reply to a row, which may have several questions, from the gold and the scoring settings alone."""

import json
from collections.abc import Callable, Mapping
from statistics import fmean
from typing import Any

from longgen.core.errors import InputError
from longgen.scoring.extract import after_prefix
from longgen.scoring.items import write_value
from longgen.scoring.model_marks import drop_reasoning
from longgen.scoring.numbered import split_numbered
from longgen.scoring.result import TRUNCATED, Score
from longgen.scoring.score import find_answer_type, score_reply

GOLD_VERSION = 1

Scorer = Callable[[str, Any, Mapping[str, Any], str | None], Score]
"""Scores a reply to one question, given its gold, its `scoring` settings and why the reply ended."""


def usual_scorer(reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None) -> Score:
    """Score as a task does that has no scorer and no answer types of its own."""
    return score_reply(reply, answer, scoring, finish_reason=finish_reason)


def continued(prefix: str, reply: str, answer: Any, finish_reason: str | None) -> tuple[str, str | None]:
    """Return the reply to score and why it ended, given what a model wrote after the prompt's answer prefix, if any."""
    if not prefix or (text := drop_reasoning(reply, write_value(answer))) is None:
        return reply, finish_reason
    whole, went_on = after_prefix(prefix, text, paragraphs="\\n" in json.dumps(answer))
    return whole, "stop" if went_on and finish_reason == "length" else finish_reason


def score_each(
    scorer: Scorer, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None
) -> list[Score]:
    """Return the score of a reply on each of a row's questions."""
    if scoring["type"] != "numbered":
        return [scorer(reply, answer, scoring, finish_reason)]
    parts, text = scoring["parts"], drop_reasoning(reply, write_value(answer))
    if text is None:
        return [TRUNCATED] * len(parts)
    replies = split_numbered(text, len(parts), find_answer_type(parts[0]).locale)
    return [
        scorer(own, gold, settings, finish_reason if last or finish_reason != "length" else "stop")
        for gold, settings, (own, last) in zip(answer, parts, replies, strict=True)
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
