"""Means and differences with 95% intervals, in which a question counts once however often it is asked."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist, StatisticsError, correlation, fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Observations = Sequence[tuple[tuple[str, ...], float]]
"""Each row's questions and its score."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% confidence interval."""

    value: float
    low: float
    high: float


def _effective_count(observations: Observations) -> float:
    """Return the number of different rows or of different questions, whichever is less.

    Where some are asked more often than others, this is Kish's effective sample size.
    """
    by_question: dict[str, float] = defaultdict(float)
    for questions, _ in observations:
        for question in questions:
            by_question[question] += 1 / len(questions)
    by_row = Counter(questions for questions, _ in observations)
    return len(observations) ** 2 / max(sum(w**2 for w in weights.values()) for weights in (by_row, by_question))


def mean_score(observations: Observations) -> Estimate:
    """Return the mean over rows, with Wilson's interval for the number of questions.

    A score from 0 to 1 has no more variance than a binary one, so the interval also holds for partial credit.
    """
    mean = fmean(score for _, score in observations)
    n = _effective_count(observations)
    centre = (mean + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * math.sqrt(mean * (1 - mean) / n + _Z**2 / (4 * n**2)) / (1 + _Z**2 / n)
    return Estimate(mean, max(min(centre - half, mean), 0.0), min(max(centre + half, mean), 1.0))


def _pairing(before: Observations, after: Observations) -> float:
    """Return the correlation of two groups' scores by question, or 0 unless both have every question exactly once."""
    first, second = dict(before), dict(after)
    if first.keys() != second.keys() or not len(first) == len(before) == len(after):
        return 0.0
    try:
        found = correlation(list(first.values()), [second[question] for question in first])
    except StatisticsError:  # one question, or scores that are all the same
        return 0.0
    # Newcombe's continuity correction. Without it, two groups that agree on every question have no interval.
    spread = math.prod(math.sqrt(p * (1 - p)) for p in (fmean(first.values()), fmean(second.values())))
    return max(found - 1 / (2 * len(first) * spread), 0.0) if found > 0 else found


def change(before: Observations, after: Observations) -> Estimate:
    """Return the second mean minus the first, with Newcombe's interval, which is narrower for paired questions."""
    a, b, r = mean_score(before), mean_score(after), _pairing(before, after)

    def joined(x: float, y: float) -> float:
        return math.sqrt(max(x**2 - 2 * r * x * y + y**2, 0.0))

    value = b.value - a.value
    return Estimate(
        value, value - joined(b.value - b.low, a.high - a.value), value + joined(b.high - b.value, a.value - a.low)
    )


Values = NDArray[np.float64]
Units = NDArray[np.intp]
"""For each question, the number of the group of questions that it is not independent of."""


def _half_width(values: Values, units: Units, seed_variance: float, seed_freedom: int, is_score: bool) -> float:
    """Return half the width of the interval for a mean.

    The variance between units and that between seeds are added, and Student's t has Welch and Satterthwaite's degrees
    of freedom for their sum. Scores that all agree have no variance, so as in Bonett and Price's interval, they are
    given that of one more question that is off in each direction.
    """
    from scipy.special import stdtrit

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
    variances = {
        name: max(pooled, squares[name] / max(len(means) - 1, 1)) / len(means) for name, means in by_seed.items()
    }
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
        if not all(grouping.any() for grouping in units):
            return {"value": mean, "low": None, "high": None}
        half = max(_half_width(values, grouping, seed_variance, freedom, is_score) for grouping in units)
        return {"value": mean, "low": max(mean - half, -limit), "high": min(mean + half, limit)}

    arms, differences = {}, []
    for name, values in by_question.items():
        found = estimate(values, of_seeds[name])
        arms[name] = {**(_as_score(found, len(values)) if is_score else found), "by_seed": by_seed[name].tolist()}
    for against, arm in combinations(by_arm, 2):
        found = estimate(by_question[arm] - by_question[against], of_seeds[arm] + of_seeds[against])
        clear = found["low"] is not None and not found["low"] <= 0 <= found["high"]
        differences.append({"arm": arm, "against": against, **found, "clear": clear})
    return {"arms": arms, "differences": differences}
