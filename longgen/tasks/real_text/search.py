"""Finds which of many texts have a string, in one pass of a fast search over them all."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from stringzilla import contains, find


class TextSearch:
    """Some texts, joined as UTF-8. Normalised text has no NUL, so no match runs from one into the next."""

    def __init__(self, texts: Iterable[str]) -> None:
        parts = [text.encode() for text in texts]
        self._joined, self._ends = b"\0".join(parts), list(accumulate(len(part) + 1 for part in parts))

    def __contains__(self, wanted: str) -> bool:
        return bool(contains(self._joined, wanted.encode()))

    def having(self, wanted: str) -> list[int]:
        """Return the numbers of the texts that have a string, in order."""
        needle, numbers, start = wanted.encode(), [], 0
        while start < len(self._joined) and (at := find(self._joined, needle, start)) >= 0:
            numbers.append(bisect_right(self._ends, at))
            start = self._ends[numbers[-1]]
        return numbers
