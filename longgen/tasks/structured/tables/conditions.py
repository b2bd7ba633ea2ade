"""The conditions of a question on a table, and the search for ones that a given number of rows meet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import cycle
from random import Random
from typing import Any, NamedTuple

from longgen.core.sampling import between, pick, shuffled
from longgen.reading.tables.columns import MISSING

Rows = Sequence[int]
"""Rows of a table that is shown, by their increasing numbers."""

_BOUNDS = {"number": ("at_least", "at_most"), "date": ("from", "until")}
_QUOTABLE = re.compile(r"""(?!and |\d{1,2}[.)] |[-+•–] )[^"„“”«»「」;؛；|\\*`]{1,60}""")
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|no|nr|code|key|zip|postcode|plz|phone|index|column)(?:$|[\W_]))|[a-z]I[dD]$"
)
_NOT_AN_AMOUNT = re.compile(
    r"(?i)(?:^|[\W_])(?:year|month|day|hour|minute|time|lat(?:itude)?|lon(?:gitude)?|rank)(?:$|[\W_])"
)
_SINGLE_SHARE = 0.2


@lru_cache(maxsize=4096)
def is_quotable(text: str) -> bool:
    """Return whether a name or a value can stand in a question or an answer with no doubt of what it means."""
    return bool(_QUOTABLE.fullmatch(text)) and text.lower() not in MISSING - {"none"} and any(map(str.isalnum, text))


@lru_cache(maxsize=4096)
def _says(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.search(name))


class ShownColumn:
    """One column of the rows that are shown, and its `number` among the columns that are.

    Attributes:
        counts: How many rows have each value.
        key: Gives what a cell that is not empty is compared by.
        is_ordered: Whether it makes sense to compare its values by size.
    """

    def __init__(self, number: int, name: str, column_type: str, cells: Sequence[str]) -> None:
        self.number, self.name, self.type, self.cells = number, name, column_type, cells
        self.counts = Counter(cells)
        del self.counts[""]
        self.key: Any = float if column_type == "number" else str
        self.is_ordered = column_type in _BOUNDS and len(self.counts) > 2 and not self._is_identifier()

    def _is_identifier(self) -> bool:
        """Return whether its name says so, or it has whole numbers that lie close together and never repeat."""
        counts = self.counts
        is_serial = self.type == "number" and len(counts) == counts.total() >= 20 and all(map(str.isdecimal, counts))
        is_serial = is_serial and max(map(int, counts)) - min(map(int, counts)) < 20 * len(counts)
        return is_serial or _says(_IDENTIFIER, self.name)

    @property
    def is_amount(self) -> bool:
        """Whether it makes sense to add its values up."""
        return self.type == "number" and self.is_ordered and not _says(_NOT_AN_AMOUNT, self.name)

    @cached_property
    def _folded(self) -> list[str]:
        return "\n".join(self.counts).casefold().split("\n")

    def can_quote(self, value: str) -> bool:
        """Return whether a value can be asked about. One with a twin in another letter case cannot."""
        return is_quotable(value) and self._folded.count(value.casefold()) == 1


class Condition(NamedTuple):
    """A test of one column. `test` names its group of wording, after `where_`."""

    column: ShownColumn
    test: str
    value: str

    def select(self, rows: Rows | None = None, cells: Sequence[str] | None = None) -> list[int]:
        """Return which of some rows meet it, by default of all that are shown. An empty cell meets none."""
        cells, key, value = self.column.cells if cells is None else cells, self.column.key, self.value
        if rows is None and self.test == "equal":  # searching is much faster than testing each cell
            row = -1
            return [row := cells.index(value, row + 1) for _ in range(self.column.counts[value])]
        rows = range(len(cells)) if rows is None else rows
        if self.test == "equal":
            return [row for row in rows if cells[row] == value]
        bound = key(value)
        if self.test in ("at_least", "from"):
            return [row for row in rows if cells[row] and key(cells[row]) >= bound]
        return [row for row in rows if cells[row] and key(cells[row]) <= bound]


class SelectedRows(NamedTuple):
    """One or two conditions on different columns, and the rows that meet them."""

    conditions: Sequence[Condition]
    rows: Rows

    def with_one_dropped(self) -> Iterator[Rows]:
        """Yield the rows that are selected if either condition is left out."""
        if len(self.conditions) == 1:
            yield range(len(self.conditions[0].column.cells))
        else:
            yield from (condition.select() for condition in self.conditions)


def selections(
    rng: Random, columns: list[ShownColumn], sizes: range, tries: int, seeds: Rows = ()
) -> Iterator[SelectedRows]:
    """Yield selections that have all the `seeds`, and a number of rows that is in `sizes`."""
    firsts = _first_conditions(rng, columns, sizes[0], seeds)
    # A bound can select nearly any number of rows, so ordered columns are tried more often.
    others = [*columns, *(column for column in columns * 2 if column.is_ordered and sizes[-1] > 1)]
    chosen: dict[Condition, list[int]] = {}
    for _, choices in zip(range(tries), cycle(firsts), strict=False):
        column, test, values = choices
        first = Condition(column, test, pick(rng, values))
        if first not in chosen:
            chosen[first] = first.select() if test != "equal" or column.can_quote(first.value) else []
        if not (wide := chosen[first]) or len(wide) == len(column.cells):
            continue
        # A column of two values allows too few questions by itself.
        may_be_alone = len(column.counts) > 2 and (len(wide) == sizes[0] or rng.random() < _SINGLE_SHARE)
        if len(wide) in sizes and (may_be_alone or len(columns) == 1):
            yield SelectedRows([first], wide)
        elif len(wide) > sizes[0] and (other := pick(rng, others)) is not column:
            narrower = range(sizes[0], min(sizes.stop, len(wide)))
            if second := _second_condition(rng, other, wide, narrower, seeds):
                yield SelectedRows([first, second], second.select(wide))


def _first_conditions(
    rng: Random, columns: Sequence[ShownColumn], fewest: int, seeds: Rows
) -> list[tuple[ShownColumn, str, list[str]]]:
    """Return columns, each with a test and the values that may give `fewest` rows. Bounds are a last resort."""
    found = []
    for column in columns:
        if column.type != "number" or not column.is_ordered:
            counts, shared = column.counts, {column.cells[row] for row in seeds}
            if not seeds and (values := [value for value, count in counts.items() if count >= fewest]):
                found.append((column, "equal", values))
            elif len(shared) == 1 and counts[column.cells[seeds[0]]] >= fewest:
                found.append((column, "equal", list(shared)))
    for column in columns if len(found) < 2 else ():
        if column.is_ordered and all(cells := [column.cells[row] for row in seeds]):
            for test, edge in zip(_BOUNDS[column.type], (min, max), strict=True):
                found.append((column, test, [edge(cells, key=column.key)] if seeds else list(column.counts)))
    return shuffled(rng, found)


def _second_condition(rng: Random, column: ShownColumn, rows: Rows, sizes: range, seeds: Rows) -> Condition | None:
    """Return a condition that the seeds meet, and a number of the rows that is in `sizes`."""
    cells, needed = column.cells, {column.cells[row] for row in seeds}
    counts = Counter([cells[row] for row in rows])
    del counts[""]
    if column.is_ordered and sizes[-1] > 1:
        start = between(rng, 0, 1)
        for side in (start, 1 - start):
            values, total, missing = [], 0, set(needed)
            for value in sorted(counts, key=column.key, reverse=not side):
                missing.discard(value)
                if (total := total + counts[value]) >= sizes.stop:
                    break
                if total in sizes and not missing:
                    values.append(value)
            if values:
                return Condition(column, _BOUNDS[column.type][side], pick(rng, values))
        return None
    values = [value for value in needed or (column.counts if 0 in sizes else counts) if counts[value] in sizes]
    value = pick(rng, values) if values and len(needed) < 2 else ""
    return Condition(column, "equal", value) if column.can_quote(value) else None
