"""Means and paired differences of one measure, with intervals that allow for both the contexts and the seeds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from longgen.evaluate.statistics import CONFIDENCE, mean_score

Values = NDArray[np.float64]


def _estimate(values: Values, contexts: NDArray[np.intp], seed_variance: float, seed_freedom: int) -> dict[str, Any]:
    """Return the mean of a value per question, with its interval. With a single context, there is none.

    The questions on one context are not independent, so the variance is that between contexts. The variance between
    seeds is added to it, and Student's t has Welch and Satterthwaite's degrees of freedom for their sum.
    """
    mean, count = float(values.mean()), int(contexts.max()) + 1
    if count < 2:
        return {"value": mean, "low": None, "high": None}
    context_variance = count / (count - 1) * float((np.bincount(contexts, values - mean) ** 2).sum()) / len(values) ** 2
    variance, half = context_variance + seed_variance, 0.0
    if variance > 0:
        share = context_variance / variance
        freedom = 1 / (share**2 / (count - 1) + (1 - share) ** 2 / max(seed_freedom, 1))
        half = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(variance)
    return {"value": mean, "low": mean - half, "high": mean + half}


def _as_score(estimate: dict[str, Any], questions: int) -> dict[str, Any]:
    """Keep a score's interval within 0 and 1, and no narrower than Wilson's: scores that are all 0 have no variance."""
    if estimate["low"] is None:
        return estimate
    wilson = asdict(mean_score([((str(n),), estimate["value"]) for n in range(questions)]))
    low, high = min(estimate["low"], wilson["low"]), max(estimate["high"], wilson["high"])
    return {"value": estimate["value"], "low": max(low, 0.0), "high": min(high, 1.0)}


def compare_arms(
    by_arm: Mapping[str, Values], contexts: Sequence[str], *, fixed: str, is_score: bool = False
) -> dict[str, Any]:
    """Return each arm's mean, and the difference between every two arms on the same questions.

    Args:
        by_arm: Each arm's values, with a row for each seed and a column for each question.
        contexts: The context of each question.
        fixed: The arm that no seed affects.
        is_score: Whether the values lie from 0 to 1.

    Returns:
        Under `arms`, each one's `value`, `low`, `high` and values `by_seed`. Under `differences`, for each `arm` and
        each earlier one that it is set `against`, the same three figures and whether the interval is `clear` of 0.
    """
    numbers = np.unique(contexts, return_inverse=True)[1]
    # Two seeds say little about one arm's variance, so it is pooled over the arms.
    by_seed = {name: values.mean(axis=1) for name, values in by_arm.items()}
    freedom = sum(len(means) - 1 for means in by_seed.values())
    pooled = sum(float(((means - means.mean()) ** 2).sum()) for means in by_seed.values()) / max(freedom, 1)
    of_seeds = {name: 0.0 if name == fixed else pooled / len(means) for name, means in by_seed.items()}
    by_question = {name: values.mean(axis=0) for name, values in by_arm.items()}

    arms, differences = {}, []
    for name, values in by_question.items():
        own = _estimate(values, numbers, of_seeds[name], freedom)
        arms[name] = {**(_as_score(own, len(values)) if is_score else own), "by_seed": by_seed[name].tolist()}
    for against, arm in combinations(by_arm, 2):
        own = _estimate(by_question[arm] - by_question[against], numbers, of_seeds[arm] + of_seeds[against], freedom)
        clear = own["low"] is not None and not own["low"] <= 0 <= own["high"]
        differences.append({"arm": arm, "against": against, **own, "clear": clear})
    return {"arms": arms, "differences": differences}
