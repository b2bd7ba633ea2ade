"""Means and paired differences of one measure, with intervals that allow for both the contexts and the seeds."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from longgen.evaluation.statistics import CONFIDENCE, mean_score

Values = NDArray[np.float64]
Units = NDArray[np.intp]
"""For each question, the number of the group of questions that it is not independent of."""


def _half_width(values: Values, units: Units, seed_variance: float, seed_freedom: int, is_score: bool) -> float:
    """Return half the width of the interval for a mean.

    The variance between units and that between seeds are added, and Student's t has Welch and Satterthwaite's degrees
    of freedom for their sum. Scores that all agree have no variance, so as in Bonett and Price's interval, they are
    given that of one more question that is off in each direction.
    """
    count, size = int(units.max()) + 1, len(values)
    unit_variance = count / (count - 1) * float((np.bincount(units, values - values.mean()) ** 2).sum()) / size**2
    unit_variance += is_score * 2 / (size + 2) ** 2
    if not (variance := unit_variance + seed_variance):
        return 0.0
    share = unit_variance / variance
    freedom = 1 / (share**2 / (count - 1) + (1 - share) ** 2 / max(seed_freedom, 1))
    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(variance)


def _as_score(estimate: dict[str, Any], questions: int) -> dict[str, Any]:
    """Keep a score's interval within 0 and 1, and no narrower than Wilson's, which is lopsided near those ends."""
    if estimate["low"] is None:
        return estimate
    wilson = mean_score([((str(n),), estimate["value"]) for n in range(questions)])
    low, high = min(estimate["low"], wilson.low), max(estimate["high"], wilson.high)
    return {"value": estimate["value"], "low": max(low, 0.0), "high": min(high, 1.0)}


def _seed_variances(by_seed: Mapping[str, Values], fixed: str) -> tuple[dict[str, float], int]:
    """Return the variance that seeds give each arm's mean, and its degrees of freedom.

    Two seeds say little about one arm, so each arm has at least the variance that is pooled over them all.
    """
    squares = {name: float(((means - means.mean()) ** 2).sum()) for name, means in by_seed.items()}
    freedom = sum(len(means) - 1 for means in by_seed.values())
    pooled = sum(squares.values()) / max(freedom, 1)
    variances = {name: max(pooled, squares[name] / max(len(own) - 1, 1)) / len(own) for name, own in by_seed.items()}
    return variances | {fixed: 0.0}, freedom


def compare_arms(
    by_arm: Mapping[str, Values], groupings: Sequence[Sequence[str]], *, fixed: str, is_score: bool = False
) -> dict[str, Any]:
    """Return each arm's mean, and the difference between every two arms on the same questions.

    Args:
        by_arm: Each arm's values, with a row for each seed and a column for each question.
        groupings: Ways in which questions depend on each other, each as a name for every question, such as that of its
            context. An interval is the widest that any of them gives. There is none if one has a single name.
        fixed: The arm that no seed affects.
        is_score: Whether the values lie from 0 to 1.

    Returns:
        Under `arms`, each one's `value`, `low`, `high` and values `by_seed`. Under `differences`, for each `arm` and
        each earlier one that it is set `against`, the same three figures and whether the interval is `clear` of 0.
    """
    units = [np.unique(names, return_inverse=True)[1] for names in groupings]
    by_seed = {name: values.mean(axis=1) for name, values in by_arm.items()}
    by_question = {name: values.mean(axis=0) for name, values in by_arm.items()}
    of_seeds, freedom = _seed_variances(by_seed, fixed)

    def estimate(values: Values, seed_variance: float) -> dict[str, Any]:
        mean, limit = float(values.mean()), 1.0 if is_score else math.inf
        if not all(own.any() for own in units):
            return {"value": mean, "low": None, "high": None}
        half = max(_half_width(values, own, seed_variance, freedom, is_score) for own in units)
        return {"value": mean, "low": max(mean - half, -limit), "high": min(mean + half, limit)}

    arms, differences = {}, []
    for name, values in by_question.items():
        own = estimate(values, of_seeds[name])
        arms[name] = {**(_as_score(own, len(values)) if is_score else own), "by_seed": by_seed[name].tolist()}
    for against, arm in combinations(by_arm, 2):
        own = estimate(by_question[arm] - by_question[against], of_seeds[arm] + of_seeds[against])
        clear = own["low"] is not None and not own["low"] <= 0 <= own["high"]
        differences.append({"arm": arm, "against": against, **own, "clear": clear})
    return {"arms": arms, "differences": differences}
