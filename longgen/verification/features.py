"""Plain features of each candidate answer, which a ranker can learn from without doing the task."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.scoring.answer_types.base import AnswerType
from longgen.tasks.base.features import HIGHEST_FEATURE, QUESTION_FEATURE, ROW_FEATURE
from longgen.tasks.base.prompt import Guess, Prompt


@dataclass(frozen=True, slots=True)
class FeatureTable:
    """One question's distinct candidates.

    Attributes:
        keys: Each candidate, in comparable form.
        names: The features' names.
        values: A row of features for each candidate.
        gold: The items of the answer, in comparable form.
        ordered: Whether their order is part of the answer.
    """

    keys: list[str]
    names: list[str]
    values: NDArray[np.float32]
    gold: list[str]
    ordered: bool


def _describe(key: str, guesses: Sequence[Guess], size: int, asked: int, use_question: bool) -> dict[str, float]:
    starts = [guess.start / size for guess in guesses]
    features = {
        "uses": len(guesses),
        "first position": min(starts),
        "last position": max(starts),
        "reach": max(starts) - min(starts),
        "length": len(key),
        "span length": sum([guess.end - guess.start for guess in guesses]) / len(guesses),
        "is figure": key.strip('"')[:1].isdigit(),
        ROW_FEATURE + "guesses": asked,
        ROW_FEATURE + "guesses by length": asked / size,
        ROW_FEATURE + "length": size,
    }
    if use_question:
        near = [start for start, guess in zip(starts, guesses, strict=True) if guess.near]
        features |= {
            "near": len(near),
            "last near": max(near, default=-1),
            "plausible": any(g.plausible for g in guesses),
        }
    if dates := [sum(part / 40**n for n, part in enumerate(guess.date)) for guess in guesses if guess.date]:
        features |= {"earliest": min(dates), "latest": max(dates)}
    for guess in guesses:
        for name, value in guess.cues.items():
            if use_question or not name.startswith("bm25"):
                features[name] = max(features.get(name, value), value)
        for name, value in guess.features.items():
            if not use_question and QUESTION_FEATURE in name:
                continue
            if name.startswith((HIGHEST_FEATURE, ROW_FEATURE)):
                features[name] = max(features.get(name, value), value)
            else:
                features[name] = features.get(name, 0) + value
    return features


def feature_table(
    prompt: Prompt, guesses: Sequence[Guess], gold: Any, answer_type: AnswerType, *, use_question: bool
) -> FeatureTable:
    """Return the features of a question's candidates. Without `use_question`, none comes from matching its words."""
    by_key = defaultdict(list)
    for guess in guesses:
        by_key[answer_type.item_key(guess.value)].append(guess)
    rows = [_describe(key, own, len(prompt.body), len(guesses), use_question) for key, own in by_key.items()]
    names = sorted({name for row in rows for name in row})
    values = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32).reshape(len(rows), len(names))
    items = [answer_type.item_key(item) for item in (gold if isinstance(gold, list) else [gold])]
    return FeatureTable(list(by_key), names, values, items, answer_type.ordered)
