"""Chooses the wrong options for a gap, so that no measure of overlap with its neighbours points at the right one."""

import math
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from longgen.core.sampling import shuffled
from longgen.families.real_text.gap_overlap import Values

KINDS_OF_GAP = ("passages", "passages with any joint", "headings")
WEIGHTS: Mapping[str, tuple[float, float, float]] = {
    "next words": (0.36, 0.52, 0.1),
    "near words": (0.38, -0.04, 0.21),
    "far words": (0.66, 0.19, -0.1),
    "all words": (0.83, 0.55, 1.21),
    "before words": (0.32, 0.32, -1.85),
    "after words": (0.18, 0.35, 0.63),
    "near share": (0.48, 1.51, -0.76),
    "all share": (0.22, 0.18, -0.38),
    "rarity": (1.47, 1.15, -0.23),
    "pairs": (0, 1.88, -0.65),
    "joints": (0.07, 0.65, 0.36),
    "near characters": (0.49, 0.73, 0.62),
    "far characters": (0.47, 0.6, 0.83),
    "size": (-4.79, -3.18, -2.67),
    "near figure": (0.59, 0.37, 0),
    "any figure": (-0.43, -0.19, 0),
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
