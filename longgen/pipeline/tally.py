"""Statistics of a shard, which add up to those of a split."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from longgen.core.units import format_length


class Tally(defaultdict[str, Counter[str]]):
    """Named counters, such as `tally["redraws"][reason]`."""

    def __init__(self, parts: Iterable[Mapping[str, Mapping[str, int]]] = ()) -> None:
        super().__init__(Counter)
        for part in parts:
            for name, counts in part.items():
                self[name].update(counts)

    def plain(self) -> dict[str, Any]:
        return {name: dict(sorted(counts.items())) for name, counts in self.items()}


def bucket(tokens: int) -> int:
    """The power of two that a length is counted under."""
    return 1 << (tokens - 1).bit_length()


def histogram(buckets: Mapping[Any, int]) -> dict[str, int]:
    """Rows by the upper edge of their bucket, shortest first."""
    return {format_length(int(edge)): buckets[edge] for edge in sorted(buckets, key=int)}
