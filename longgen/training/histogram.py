"""Buckets of lengths. A bucket holds the lengths above one edge, up to and including the next."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.units import format_length, power_of_two

Lengths = NDArray[np.int64]


def doubling_edges(shortest: int, longest: int) -> list[int]:
    """Return power-of-two bucket edges that cover the lengths from `shortest` to `longest`."""
    top = power_of_two(max(longest, 64))
    first = power_of_two(max(shortest, 64))
    return [
        first // 2 if shortest > first // 2 else 0,
        *(first << n for n in range((top // first).bit_length())),
    ]


def bucket_of(lengths: Lengths, edges: Sequence[int]) -> Lengths:
    """Return each length's bucket number, or -1 if it falls in none."""
    buckets = np.searchsorted(edges, lengths, side="left") - 1
    return np.where(buckets < len(edges) - 1, buckets, -1)


def label(low: int, high: int) -> str:
    """Return the label of the bucket between two edges, such as `4k-8k`."""
    # A range that includes a round lower end, as 1k-32k does, has its first edge one below that.
    return f"{format_length(low + 1 if (low + 1) % 64 == 0 else low)}-{format_length(high)}"


def histogram(lengths: Lengths, edges: Sequence[int]) -> list[dict[str, Any]]:
    """Return each bucket's `label`, `min`, `max`, `rows` and `tokens`."""
    buckets = bucket_of(lengths, edges)
    return [
        {
            "label": label(low, high),
            "min": low + 1,
            "max": high,
            "rows": int((buckets == n).sum()),
            "tokens": int(lengths[buckets == n].sum()),
        }
        for n, (low, high) in enumerate(pairwise(edges))
    ]
