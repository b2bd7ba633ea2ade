"""Scores a model's reply against a typed gold answer, with no judge."""

from collections.abc import Mapping, Sequence
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.scoring.answer_types import ANSWER_TYPES
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.items import write_value
from longgen.scoring.model_marks import drop_reasoning
from longgen.scoring.result import TRUNCATED, Score

__all__ = ["Score", "find_answer_type", "score_reply"]


def find_answer_type(scoring: Mapping[str, Any], own: Sequence[type[AnswerType]] = ()) -> AnswerType:
    """Return the answer type that `scoring["type"]` names, among a task's `own` types and the packaged ones.

    A task that overrides `score` may use any name. It then gets the defaults of `AnswerType`, whose `name` is empty.
    """
    known = ANSWER_TYPES | {answer_type.name: answer_type for answer_type in own} if own else ANSWER_TYPES
    return known.get(scoring["type"], AnswerType)(scoring)


def score_reply(
    reply: str,
    answer: Any,
    scoring: Mapping[str, Any],
    *,
    finish_reason: str | None = None,
    own: Sequence[type[AnswerType]] = (),
) -> Score:
    """Score a reply to one question.

    Args:
        reply: The model's whole reply, with any reasoning block.
        answer: The gold, decoded from JSON.
        scoring: The question's `type`, and any `aliases`, each of which is as good as the gold.
        finish_reason: With `length`, the reply counts only if its answer line had ended.
        own: Answer types that the task adds to the packaged ones.
    """
    answer_type = find_answer_type(scoring, own)
    if not answer_type.name:
        raise InputError(f"There is no answer type '{scoring['type']}'. {nearest(scoring['type'], ANSWER_TYPES)}")
    if finish_reason == "error":
        return Score(0.0, "error")
    text = drop_reasoning(reply, write_value([answer, *(scoring.get("aliases") or ())]))
    return TRUNCATED if text is None else answer_type.score_reply(text, answer, cut_short=finish_reason == "length")
