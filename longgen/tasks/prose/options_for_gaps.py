"""Chooses the wrong options for a gap, so that no measure of overlap with its neighbours points at the right one."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from longgen.core.sampling import shuffled
from longgen.tasks.prose.gap_overlap import Values

KINDS_OF_GAP = ("passages", "passages with any joint", "headings")
WEIGHTS: Mapping[str, tuple[float, float, float]] = {
    "next words": (0.41, 0.5, 0.6),
    "near words": (0.47, 0.14, 0.3),
    "far words": (0.28, -0.11, -0.41),
    "all words": (0.85, 0.73, 1.25),
    "before words": (0.7, 0.65, -1.39),
    "after words": (0.49, 0.56, 0.98),
    "near share": (0.65, -0.21, -0.84),
    "all share": (-0.12, -1.27, -0.34),
    "title words": (-0.54, -0.04, -1.41),
    "rare words": (0.9, -0.64, -0.92),
    "words of other texts": (-1.62, -2.15, -1.35),
    "pairs": (0.26, 2.46, -0.27),
    "joints": (0.07, 0.57, 0.24),
    "near characters": (0.57, 0.71, 0.5),
    "far characters": (0.42, 0.57, 0.85),
    "size": (-3.53, -1.38, -2.07),
    "near figure": (0.62, 0.25, 0),
    "any figure": (-0.34, -0.05, 0),
}
"""What each measure of overlap adds to the log odds that a text belongs in a gap, for each of `KINDS_OF_GAP`.

`benchmarks/gap_weights.py` fits them. Matching options on the sum leaves a solver less to use than matching on each
measure does, which makes the gold the most central option.
"""


def log_odds(measures: Mapping[str, Values], kind: str) -> list[float]:
    """Return the log odds that each text belongs in the gap, rounded so that they are the same on any processor."""
    column = KINDS_OF_GAP.index(kind)
    total = np.sum([WEIGHTS[name][column] * values for name, values in measures.items()], axis=0)
    return list(total.round(6).tolist())


def wrong_options(rng: Random, odds: Sequence[float], count: int) -> list[int] | None:
    """Return the numbers of `count` texts that are next to the gold in `odds`, or None if the gap should not be used.

    The gold is text 0, and its rank among the options is random. Even among neighbours, the one with the best odds is
    the gold most often. So a gap is kept only with the ratio of the worst option's odds to the gold's, which leaves
    every option as likely as the next.
    """
    ranked = sorted(shuffled(rng, list(range(len(odds)))), key=odds.__getitem__)
    first = ranked.index(0) - rng.randrange(count + 1)
    if not 0 <= first < len(ranked) - count or rng.random() >= math.exp(odds[ranked[first]] - odds[0]):
        return None
    return [n for n in ranked[first : first + count + 1] if n]
