"""Chooses a gap's wrong options, so that overlap with the text around the gap does not point at the right one."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from longgen.index.gap_places import Cuts, Flags, JoinedText, hash_rows, ranges
from longgen.index.words import Numbers

Values = NDArray[np.float64]

CANDIDATES = 8
_RUN, _NEAR = 5, 170
"""So many characters in a row are looked up, and so many on each side of a gap are near it."""
_RUN_EDGES = np.array([[1], [_RUN - 2]])
_WHERE = np.array(
    [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 1, 0, 1, 0], [1, 1, 1, 0, 0], [1, 1, 1, 1, 0], [1, 0, 0, 0, 1]], float
)
"""A key is not shown, far before the gap, far after it, near before it, near after it, or in the title. The columns
count all keys, and those that are shown, near, after the gap, and in the title."""
_MOST_FITTED, _REFITS, _STEPS, _PENALTY = 4000, 2, 5, 2.0


def candidates_of(text: JoinedText, cuts: Cuts, gaps: Numbers) -> Numbers:
    """Return a row for each gap: its own cut, then others of its group that are not shown with it, or else -1."""
    order = (cuts.groups << 24 | hash_rows(cuts.starts, cuts.ends) % 2**24).argsort(kind="stable")
    low, high = (cuts.groups.searchsorted(cuts.groups[gaps], side)[:, None] for side in ("left", "right"))
    steps = np.arange(CANDIDATES + 2)
    rows = order[low + (order.argsort()[gaps, None] - low + steps) % (high - low)]
    theirs, ours = cuts.sentences[rows], cuts.sentences[gaps, None]
    is_unshown = (theirs + 1 < text.lows[ours]) | (theirs > text.highs[ours + 1])
    rows[(steps > 0) & ~(is_unshown & (steps < high - low))] = -1
    return np.take_along_axis(rows, (rows < 0).argsort(kind="stable")[:, :CANDIDATES], axis=1)


def _runs(keys: NDArray[np.uint16], length: int) -> NDArray[np.uint16]:
    """Return a hash of the `length` keys that start at each one."""
    total = keys * np.uint16(40_503)
    for step in range(1, length):
        total ^= total >> 7
        total[:-step] += keys[step:]
        total *= np.uint16(40_503)
    return total


def _look_up(
    keys: NDArray[np.uint16], length: int, around: Numbers, spans: Numbers, rows: Numbers
) -> tuple[Numbers, Numbers]:
    """Return the place of each key of each candidate, and a number that says whose it is and where it is shown.

    Args:
        keys: A hash for each word or character.
        length: How many of those a hash covers.
        around: For each gap, the bounds among them of what is shown, of what is near, of itself, and of its title.
        spans: The bounds of each candidate.
        rows: What `candidates_of` returned.
    """
    owners, places = ranges(spans[0], spans[1] - spans[0])
    edges = owners.searchsorted(np.append(0, (rows >= 0).sum(axis=1).cumsum())).tolist()
    found, table = keys[places].astype(np.intp), np.zeros(2**16, np.uint8)
    for (low, near, start, end, far, high, *title), (first, last) in zip(around.tolist(), pairwise(edges), strict=True):
        start = max(start - length + 1, near)
        table.fill(0)
        for where, (a, b) in enumerate(((low, near), (far, high), (near, start), (end, far), title), 1):
            table.put(keys[a:b], where)
        found[first:last] = table.take(found[first:last])
    return places, owners * len(_WHERE) + found


class CutOverlap:
    """Measures what cuts of a text have in common with the text around other cuts."""

    def __init__(self, text: JoinedText) -> None:
        self._text, self._stems = text, text.stems.astype(np.uint16)
        self._pairs, self._characters = _runs(self._stems, 2), _runs(text.letters, _RUN)
        self._rarity = np.log(len(self._stems) / np.maximum(np.bincount(self._stems), 1)) / 10
        self._in_part = (self._stems + (np.arange(len(self._stems)) >> 12) * 402_653) & 2**20 - 1
        self._uses_in_part = np.bincount(self._in_part)

    def measure(self, cuts: Cuts, rows: Numbers) -> NDArray[np.float16]:
        """Return some measures for each of `candidates_of`."""
        text, gaps, members = self._text, cuts.take(rows[:, 0]), rows[rows >= 0]
        low, high = text.starts[text.lows[gaps.sentences]], text.ends[text.highs[gaps.sentences + 1]]
        near, far = np.maximum(low, gaps.starts - _NEAR), np.minimum(high, gaps.ends + _NEAR)
        around = np.stack(
            [low, near, gaps.starts, gaps.ends, far, high, *(each[gaps.sentences] for each in text.titles)], 1
        )
        spans, word_at = np.stack([cuts.starts, cuts.ends]), text.word_starts.searchsorted
        word_spans, words_around = word_at(spans)[:, members], word_at(around)

        def totals(found: Numbers, weights: Values | None = None) -> Values:
            return np.asarray(np.bincount(found, weights, len(_WHERE) * len(members)).reshape(-1, len(_WHERE)) @ _WHERE)

        words, found = _look_up(self._stems, 1, words_around, word_spans, rows)
        # A shared word counts for more the rarer it is, both in all the text and in its own part of it.
        rarity, uses = self._rarity[self._stems[words]], self._uses_in_part[self._in_part[words]]
        counts = np.stack([
            *(totals(found, weights) for weights in (None, rarity, rarity / np.sqrt(uses))),
            totals(_look_up(self._pairs, 2, words_around, word_spans - np.array([[1], [0]]), rows)[1]),
            totals(_look_up(self._characters, _RUN, around, spans[:, members] - _RUN_EDGES, rows)[1]),
        ])  # fmt: skip
        values = np.hstack([*(counts[..., 1:] / (counts[..., :1] + 1e-3)), *np.log1p(counts[..., :3])])
        measures = np.zeros((*rows.shape, values.shape[1]), np.float16)
        measures[rows >= 0] = values
        return measures


def _fit(measures: Values, exists: Flags) -> Values:
    """Return the weights that best pick each gap's first candidate, by conditional logistic regression."""
    weights, penalty = np.zeros(measures.shape[-1]), _PENALTY * np.eye(measures.shape[-1])
    for _ in range(_STEPS):  # Newton's method
        odds = np.exp(np.minimum(measures @ weights, 30)) * exists
        weighted = measures * (odds / odds.sum(axis=1, keepdims=True))[..., None]
        means = weighted.sum(axis=1)
        curvature = np.tensordot(weighted, measures, ((0, 1), (0, 1))) - means.T @ means
        weights -= np.linalg.solve(curvature + penalty, means.sum(axis=0) + penalty @ weights)
    return weights


def log_odds(measures: NDArray[np.float16], exists: Flags) -> Values:
    """Return the log odds that each candidate is its gap's own, or minus infinity where none `exists`.

    The fit is repeated on the options that its weights choose, since those are all that a solver sees. The odds are
    rounded, so that they are the same on any processor.
    """
    step = len(exists) // _MOST_FITTED + 1
    sample, present = measures[::step].astype(np.float64), exists[::step]
    spread = sample[present].std(axis=0) + 1e-3
    sample = (sample - sample[:, :1]) / spread
    weights = _fit(sample, present)
    for refit in range(_REFITS):
        gaps, chosen = choose_options(np.where(present, sample @ weights, -np.inf).round(3), 4, refit)
        weights += _fit(sample[gaps[:, None], chosen], np.ones(chosen.shape, np.bool_))
    odds = np.einsum("ijk,k", measures, weights.round(2) / spread.round(3), dtype=np.float64)
    return np.where(exists, odds.round(3), -np.inf)


def choose_options(odds: Values, count: int, salt: int = -1) -> tuple[Numbers, Numbers]:
    """Return the gaps that can be used, and for each `count` candidates, with its own first.

    A gap's candidates are sorted by their odds into sets of `count`, and the options are the set that has its own. Even
    there, the one with the best odds is right most often. So a gap is kept only with the ratio of the worst option's
    odds to those of its own, which leaves every option as likely as the next.
    """
    luck = hash_rows(np.arange(odds.size), np.full(odds.size, salt)).reshape(odds.shape)
    order = np.lexsort((luck, -odds))
    firsts = order.argmin(axis=1) // count * count
    gaps = np.flatnonzero(firsts + count <= CANDIDATES)
    chosen = order[gaps[:, None], firsts[gaps, None] + np.arange(count)]
    kept = luck[gaps, 0] % 1024 < 1024 * np.exp(odds[gaps, chosen[:, -1]] - odds[gaps, 0])
    return gaps[kept], np.sort(chosen[kept])
