"""The conditions of a question on a table, and the search for ones that a given number of rows meet."""

import operator
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from random import Random

from longgen.core.sampling import pick
from longgen.reading.tables.columns import MISSING
from longgen.tasks.structured.tables.rows import TableRow

_TESTS = {
    "equal": operator.eq,
    "at_least": operator.ge,
    "at_most": operator.le,
    "from": operator.ge,
    "until": operator.le,
}
_BOUNDS = {"number": ("at_least", "at_most"), "date": ("from", "until")}
_QUOTABLE = re.compile(r"""(?!and |\d{1,2}[.)] |[-+•–] )[^"„“”«»「」;؛；|\\*`]{1,60}""")
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|no|nr|code|key|zip|postcode|plz|phone|index|column)(?:$|[\W_]))|[a-z]I[dD]$"
)
_NOT_AN_AMOUNT = re.compile(
    r"(?i)(?:^|[\W_])(?:year|month|day|hour|minute|time|lat(?:itude)?|lon(?:gitude)?|rank)(?:$|[\W_])"
)
_SINGLE_SHARE = 0.2
_TRIES = 300


def is_quotable(text: str) -> bool:
    """Return whether a name or a value can stand in a question or an answer with no doubt of what it means."""
    return bool(_QUOTABLE.fullmatch(text)) and text.lower() not in MISSING - {"none"} and any(map(str.isalnum, text))


class ShownColumn:
    """One column of the rows that are shown."""

    def __init__(self, number: int, name: str, column_type: str, rows: Sequence[TableRow]) -> None:
        self.number, self.name, self.type = number, name, column_type
        self.counts = Counter(cell for row in rows if (cell := row.cells[number]))
        self._rows = rows

    def of(self, row: TableRow) -> str:
        """Return a row's cell."""
        return row.cells[self.number]

    def key(self, cell: str) -> Decimal | str:
        """Return what a cell that is not empty is compared by."""
        return Decimal(cell) if self.type == "number" else cell

    @cached_property
    def rows_by_value(self) -> dict[str, list[TableRow]]:
        """The rows that have each value that can be asked about. One with a twin in another letter case cannot."""
        folded = Counter(value.casefold() for value in self.counts)
        found: dict[str, list[TableRow]] = {v: [] for v in self.counts if folded[v.casefold()] == 1 and is_quotable(v)}
        for row in self._rows:
            found.get(self.of(row), []).append(row)
        return found

    @property
    def is_ordered(self) -> bool:
        """Whether it makes sense to compare its values by size."""
        return self.type in _BOUNDS and len(self.counts) > 2 and not self._is_identifier

    @cached_property
    def _is_identifier(self) -> bool:
        """Whether its name says so, or it has whole numbers that lie close together and never repeat."""
        counts = self.counts
        is_serial = self.type == "number" and len(counts) == counts.total() >= 20 and all(map(str.isdecimal, counts))
        return bool(_IDENTIFIER.search(self.name)) or (
            is_serial and max(map(int, counts)) - min(map(int, counts)) < 20 * len(counts)
        )

    @property
    def is_amount(self) -> bool:
        """Whether it makes sense to add its values up."""
        return self.type == "number" and self.is_ordered and not _NOT_AN_AMOUNT.search(self.name)


@dataclass(frozen=True, slots=True)
class Condition:
    """A test of one column. `test` names its group of wording, after `where_`."""

    column: ShownColumn
    test: str
    value: str

    def holds(self, row: TableRow) -> bool:
        """Return whether a row meets it. An empty cell meets none."""
        cell = self.column.of(row)
        return bool(cell) and _TESTS[self.test](self.column.key(cell), self.column.key(self.value))


def selected(rows: Sequence[TableRow], conditions: Sequence[Condition]) -> list[TableRow]:
    """Return the rows that meet all the conditions."""
    for condition in conditions:
        rows = [row for row in rows if condition.holds(row)]
    return list(rows)


def find_conditions(
    rng: Random, columns: Sequence[ShownColumn], rows: Sequence[TableRow], sizes: range, seeds: Sequence[TableRow] = ()
) -> Iterator[tuple[list[Condition], list[TableRow]]]:
    """Yield one or two conditions on different columns, with the rows that meet them, whose number is in `sizes`.

    The first is that a column has the value of a random row, which is one of `seeds` if any are given.
    """
    categories = [column for column in columns if column.type != "number" or not column.is_ordered] or columns
    for _ in range(_TRIES if columns else 0):
        row, first = pick(rng, seeds or rows), pick(rng, categories)
        if first.is_ordered and (first.type == "number" or first.counts[first.of(row)] <= sizes[0]):
            conditions = [Condition(first, rng.choice(_BOUNDS[first.type]), first.of(row))]
            wide = selected(rows, conditions) if first.of(row) else []
        else:
            conditions, wide = [Condition(first, "equal", first.of(row))], first.rows_by_value.get(first.of(row), [])
        if not wide or len(wide) == len(rows):
            continue
        if len(wide) in sizes and (len(columns) == 1 or rng.random() < _SINGLE_SHARE):
            yield conditions, wide
        elif len(wide) > sizes[0] and (second := pick(rng, columns)) is not first:
            model = pick(rng, rows) if 0 in sizes else row
            condition = _narrowing(rng, second, wide, rng.choice(sizes), model, by_bound=sizes[-1] > 1 or not seeds)
            if condition and len(narrow := selected(wide, [condition])) in sizes and len(narrow) < len(wide):
                yield [*conditions, condition], narrow


def _narrowing(
    rng: Random, column: ShownColumn, rows: Sequence[TableRow], size: int, model: TableRow, *, by_bound: bool
) -> Condition | None:
    """Return a bound that about `size` of the rows meet, or else that the column has the value of `model`."""
    if column.is_ordered and size and by_bound:
        test = rng.choice(_BOUNDS[column.type])
        cells = sorted(filter(None, map(column.of, rows)), key=column.key, reverse=_TESTS[test] is operator.ge)
        return Condition(column, test, cells[size - 1]) if size <= len(cells) else None
    return Condition(column, "equal", column.of(model)) if column.of(model) in column.rows_by_value else None
