"""Means of scores with 95% intervals, in which a question counts once however often it is asked."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, StatisticsError, correlation, fmean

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
    return len(observations) ** 2 / max(sum(w**2 for w in own.values()) for own in (by_row, by_question))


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
