"""Buckets of lengths, and the targets for their shares that `balance --target` takes.

A bucket holds the lengths above one edge, up to and including the next.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.core.units import format_length, parse_length, power_of_two

Lengths = NDArray[np.int64]


def doubling_edges(shortest: int, longest: int) -> list[int]:
    """Return power-of-two bucket edges that cover the lengths from `shortest` to `longest`."""
    top = power_of_two(max(longest, 64))
    first = power_of_two(max(shortest, 64))
    return [first // 2 if shortest > first // 2 else 0, *(first << n for n in range((top // first).bit_length()))]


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


_UNIFORM_BUCKETS = 8
_FORMS = "Write uniform:1k-32k, log:1k-32k, like:PATH, or shares by upper edge, such as 4k=0.5,16k=0.3,32k=0.2."


@dataclass(frozen=True)
class Target:
    """Shares of length buckets, adding up to 1. Bucket `i` lies above `edges[i]`, up to and including the next."""

    edges: list[int]
    shares: list[Fraction]
    like: str | None = None
    """The dataset that the shares were measured on, if any."""


def parse_share(value: object, of: str) -> Fraction:
    """Parse a share such as `0.25`, `25%` or `1/4`. `of` names its owner in errors."""
    text = str(value).strip()
    if re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?\s*%?|\d+/0*[1-9]\d*", text) and len(text) < 50:
        return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    raise InputError(f"The share of {of} is '{value}'. Give one up to 1e99 and not negative, such as 0.25 or 25%.")


def normalised(weights: Iterable[Fraction | int]) -> list[Fraction]:
    """Scale weights so that they add up to 1."""
    given = list(weights)
    if not any(given):
        raise InputError("Every share is zero. Give at least one above zero.")
    return [Fraction(weight) / sum(given) for weight in given]


def parse_target(spec: str, by: str, measure: Callable[[str], Lengths]) -> Target:
    """Parse a target. `measure` returns the lengths of the dataset that `like:` names."""
    shape, colon, rest = (part.strip() for part in spec.partition(":"))
    if colon and shape.lower() == "like" and rest:
        lengths = measure(rest)
        edges = doubling_edges(int(lengths.min()), int(lengths.max()))
        return Target(edges, normalised(bucket[by] for bucket in histogram(lengths, edges)), rest)
    if colon and shape.lower() in ("uniform", "log"):
        return _range(shape.lower(), rest)
    pairs = [part.partition("=") for part in spec.split(",") if part.strip()]
    if colon or not pairs or not all(equals for _, equals, _ in pairs):
        raise InputError(f"'{spec}' is not a target. {_FORMS}")
    shares = {parse_length(edge): parse_share(share, f"the bucket {edge.strip()}") for edge, _, share in pairs}
    if len(shares) < len(pairs):
        raise InputError(f"'{spec}' gives one upper edge twice. Give each once.")
    return Target([0, *sorted(shares)], normalised(shares[edge] for edge in sorted(shares)))


def _range(shape: str, span: str) -> Target:
    ends = re.split("[-–]", span)
    if len(ends) != 2:
        raise InputError(f"'{span}' is not a range of lengths. {_FORMS}")
    low = 0 if shape == "uniform" and ends[0].strip() == "0" else parse_length(ends[0])
    high = parse_length(ends[1])
    if low >= high:
        raise InputError(f"The range '{span}' does not rise. Put the shorter length first.")
    if shape == "uniform":
        points = np.linspace(low, high, _UNIFORM_BUCKETS + 1)
    else:
        points = np.geomspace(low, high, max(round(math.log2(high / low)), 2) + 1)
    edges = sorted({round(point) for point in points.tolist()})
    edges[0] = max(low - 1, 0)  # the range includes its lower end
    return Target(edges, normalised(1 for _ in pairwise(edges)))
