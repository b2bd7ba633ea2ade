"""Measures where in its rows a task's evidence lies. Evidence that avoids the middle teaches a model to skip it."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from longgen.core.rows import Row, RowQuestion
from longgen.core.units import format_length, power_of_two
from longgen.tasks.base.prompt import Prompt

_FIFTHS = ("first", "second", "third", "fourth", "last")
_LEAST_SHARE = 0.10
_SHORTEST_ROW = 2048
"""In a shorter row a fifth is a paragraph or two, so the ends of its documents decide where evidence can lie."""
_STANDARD_ERRORS = 3


class EvidencePlaces(NamedTuple):
    """Where one question's evidence lies.

    Attributes:
        task: The task's name.
        length: The row's length, rounded up to a power of two, or None for a row that is too short to judge.
        row: The row's id.
        fifths: The share of the evidence in each fifth of the documents.
        synthesis: For an answered synthesis question, its number of pieces, and the share of the row that they span.
    """

    task: str
    length: int | None
    row: str
    fifths: list[float]
    synthesis: tuple[int, float] | None


def locate_evidence(row: Row, prompt: Prompt, question: RowQuestion, size: int) -> EvidencePlaces:
    """Measure a question's evidence in a context of `size` characters. A long piece is shared among its fifths."""
    places = [prompt.place(span) for span in question.evidence]
    first, last = min(start for start, _ in places), max(end for _, end in places)
    opening = min(first, prompt.documents[0].start) if prompt.documents else 0  # the instruction holds no evidence
    fifth, shares = (max(size, last) - opening) / 5, [0.0] * 5
    for start, end in places:
        low, high = (start - opening) / fifth, (end - opening) / fifth
        for n in range(int(low), min(int(high), 4) + 1):
            shares[n] += (min(high, n + 1) - max(low, n)) / (high - low) / len(places)
    length = power_of_two(row.target_tokens) if row.target_tokens >= _SHORTEST_ROW else None
    is_synthesis = row.kind == "synthesis" and question.gold.answer is not None
    synthesis = (len(places), round((last - first) / size, 5)) if is_synthesis else None
    return EvidencePlaces(row.task, length, row.id, shares, synthesis)


class _Fifths:
    """The evidence of some questions by fifth. Each question weighs the same."""

    def __init__(self) -> None:
        self._sums, self._rows, self._last_row = [0.0] * 5, 0, ""

    def add(self, places: EvidencePlaces) -> None:
        self._sums = [total + share for total, share in zip(self._sums, places.fifths, strict=True)]
        self._rows, self._last_row = self._rows + (places.row != self._last_row), places.row

    def result(self, *, is_chosen: bool) -> dict[str, Any]:
        """Return the shares. They are `ok` unless one is under a tenth, and too far under a fifth to be chance."""
        shares = [total / sum(self._sums) for total in self._sums]
        by_chance = 0.2 - _STANDARD_ERRORS * math.sqrt(0.2 * 0.8 / self._rows)
        is_ok = is_chosen or min(shares) >= min(_LEAST_SHARE, by_chance)
        return {"rows": self._rows, "fifths": [round(share, 3) for share in shares], "ok": is_ok}


class EvidenceTally:
    """Adds up where each task's evidence lies, over all lengths and at each, since short rows can hide long ones.

    Args:
        chosen: The tasks whose `depths` the user chose. They are measured, and not judged.
    """

    def __init__(self, chosen: Collection[str]) -> None:
        self._chosen = chosen
        self._fifths: dict[str, dict[int, _Fifths]] = defaultdict(lambda: defaultdict(_Fifths))
        self._pieces: dict[str, Counter[int]] = defaultdict(Counter)
        self._spans: dict[str, Counter[float]] = defaultdict(Counter)

    def add(self, places: EvidencePlaces) -> None:
        """Count one question."""
        for length in (0, places.length) if places.length else ():
            self._fifths[places.task][length].add(places)
        if places.synthesis:
            self._pieces[places.task][places.synthesis[0]] += 1
            self._spans[places.task][places.synthesis[1]] += 1

    def synthesis(self) -> dict[str, dict[str, float]]:
        """Return how many pieces each synthesis task's questions have, and how much of the row those span."""
        return {
            task: {
                "fewest_pieces": min(pieces),
                "median_pieces": statistics.median(pieces.elements()),
                "median_spread": round(statistics.median(self._spans[task].elements()), 3),
            }
            for task, pieces in sorted(self._pieces.items())
        }

    def spread(self) -> dict[str, dict[str, Any]]:
        """Return each task's `rows`, `fifths` and `ok`, and the same for each length under `lengths`."""
        table = {}
        for task, lengths in sorted(self._fifths.items()):
            results = {n: fifths.result(is_chosen=task in self._chosen) for n, fifths in sorted(lengths.items())}
            table[task] = results.pop(0) | {"lengths": {format_length(n): result for n, result in results.items()}}
        return table

    def notes(self) -> list[str]:
        """Return a warning for each task whose evidence avoids a fifth of its rows."""
        notes = []
        for task, line in self.spread().items():
            results = {f"rows of {length}": result for length, result in line["lengths"].items()} | {"rows": line}
            if uneven := [where for where, result in results.items() if not result["ok"]]:
                where = min(uneven, key=lambda where: min(results[where]["fifths"]))
                shares = results[where]["fifths"]
                notes.append(
                    f"The {_FIFTHS[shares.index(min(shares))]} fifth of {task}'s {where} holds only {min(shares):.1%} "
                    f"of their evidence (by fifths: {', '.join(f'{share:.0%}' for share in shares)}). "
                    "A model that trains on them may learn to skip it."
                )
        return notes
