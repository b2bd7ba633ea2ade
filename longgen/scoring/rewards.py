"""Turns a scorer into a reward, which must never pay for a false answer."""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.scoring.score import find_answer_type
from longgen.scoring.whole_reply import Scorer, usual_scorer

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


usual_reward = as_reward(usual_scorer, find_answer_type)
"""The reward of a task that has no scorer and no answer types of its own."""
