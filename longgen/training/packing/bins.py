"""Bin packing: decides which examples share a window.

The work is done on the histogram of lengths, so its cost depends more on the number of distinct lengths than on the
number of examples.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longgen.core.errors import InputError

MAX_WINDOW = 2**26


@dataclass(frozen=True)
class Packs:
    """Pack `i` holds the examples numbered `examples[offsets[i]:offsets[i + 1]]`."""

    examples: NDArray[np.int64]
    offsets: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[NDArray[np.int64]]:
        return (self.examples[self.offsets[i] : self.offsets[i + 1]] for i in range(len(self)))


def check_window(window: int) -> int:
    """Return a window size, or raise `InputError` if it is out of range."""
    if not 1 <= window <= MAX_WINDOW:
        raise InputError(f"The window is {window:,} tokens. Give one from 1 to {MAX_WINDOW:,}.")
    return window


class _Stock:
    """The lengths that are not yet in a pack."""

    def __init__(self, lengths: NDArray[np.int64]) -> None:
        distinct, counts = np.unique(lengths, return_counts=True)
        self.lengths: list[int] = distinct.tolist()
        self.counts: dict[int, int] = dict(zip(self.lengths, counts.tolist(), strict=True))
        self._present = np.zeros(int(distinct[-1]) + 1, np.bool_)
        self._present[distinct] = True

    def take(self, length: int, copies: int) -> None:
        self.counts[length] -= copies
        if not self.counts[length]:
            del self.counts[length], self.lengths[bisect_left(self.lengths, length)]
            self._present[length] = False

    def longest_within(self, gap: int) -> int:
        """Return the longest length that fits the gap, or 0 if none does."""
        at = bisect_right(self.lengths, gap)
        return self.lengths[at - 1] if at else 0

    def half_of_pair(self, gap: int, longest: int) -> int:
        """Return the longer of two lengths that add up to `gap`, or 0. Near-equal pairs save the short examples."""
        if gap % 2 == 0 and self.counts.get(gap // 2, 0) > 1:
            return gap // 2
        low, high = gap // 2 + 1, min(longest, gap - self.lengths[0])
        if low > high:
            return 0
        both = self._present[low : high + 1] & self._present[gap - high : gap - low + 1][::-1]
        at = int(both.argmax())
        return low + at if both[at] else 0


def _one_pack(stock: _Stock, window: int, exact: bool) -> list[int]:
    """Take the longest example that fits, repeatedly. `exact` closes with a pair that leaves no gap."""
    pack: list[int] = []
    gap = window
    while length := stock.longest_within(gap):
        if exact and pack and length < gap:
            length = stock.half_of_pair(gap, length) or length
        copies = max(1, min(stock.counts[length], gap // length - 2))
        stock.take(length, copies)
        pack += [length] * copies
        gap -= length * copies
    return pack


def _patterns(lengths: NDArray[np.int64], window: int, exact: bool) -> list[tuple[list[int], int]]:
    """Return each distinct combination of lengths in a pack, with the number of packs that use it."""
    stock = _Stock(lengths)
    patterns = []
    while stock.lengths:
        pack = _one_pack(stock, window, exact)
        more = 0
        if all(length in stock.counts for length in pack):
            uses = Counter(pack)
            more = min(stock.counts[length] // n for length, n in uses.items())
            for length, n in uses.items():
                stock.take(length, n * more)
        patterns.append((pack, 1 + more))
    return patterns


def plan_packs(lengths: ArrayLike, window: int, *, seed: int = 0) -> Packs:
    """Put every example in exactly one pack of at most `window` tokens, and shuffle the packs."""
    sizes = np.asarray(lengths, np.int64)
    check_window(window)
    if not len(sizes):
        return Packs(np.zeros(0, np.int64), np.zeros(1, np.int64))
    if sizes.min() < 1 or sizes.max() > window:
        raise InputError(f"The lengths run from {sizes.min():,} to {sizes.max():,}. Give lengths from 1 to {window:,}.")
    # Exact pairs can use up examples that a later pack needed, so first-fit decreasing is also tried.
    patterns = _patterns(sizes, window, exact=True)
    if _count(patterns) > -(-int(sizes.sum()) // window):
        patterns = min(patterns, _patterns(sizes, window, exact=False), key=_count)

    rng = np.random.default_rng(seed)
    pattern_of = rng.permutation(np.repeat(np.arange(len(patterns)), [n for _, n in patterns]))
    widths = np.array([len(pack) for pack, _ in patterns])
    flat = np.array([length for pack, _ in patterns for length in pack])
    offsets = np.concatenate([[0], np.cumsum(widths[pattern_of])])
    starts = (np.cumsum(widths) - widths)[pattern_of]
    slots = flat[np.arange(len(sizes)) + np.repeat(starts - offsets[:-1], widths[pattern_of])]

    # Examples of one length are assigned at random to the slots of that length.
    shuffled = rng.permutation(len(sizes))
    examples = np.empty(len(sizes), np.int64)
    examples[np.argsort(slots, kind="stable")] = shuffled[np.argsort(sizes[shuffled], kind="stable")]
    return Packs(examples, offsets)


def _count(patterns: list[tuple[list[int], int]]) -> int:
    return sum(n for _, n in patterns)
