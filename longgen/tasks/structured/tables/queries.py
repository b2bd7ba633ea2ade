"""What a question on a table computes from the rows that it selects. Each gives None where the answer is unclear."""

from collections import Counter
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import pairwise
from typing import Any

from longgen.reading.tables.numbers import plain
from longgen.tasks.structured.tables.conditions import ShownColumn
from longgen.tasks.structured.tables.rows import TableRow

Rows = Sequence[TableRow]
Query = Callable[[Rows], Any]
_CENT = Decimal("0.01")


def values(column: ShownColumn, rows: Rows) -> list[str] | None:
    """Return the different values of a column, in the order in which they come."""
    found = list(dict.fromkeys(filter(None, map(column.of, rows))))
    return found if found and all(value in column.rows_by_value for value in found) else None


def cell(column: ShownColumn, rows: Rows) -> str | None:
    """Return the value that all the rows have."""
    found = values(column, rows)
    return found[0] if found and len(found) == 1 else None


def amounts(column: ShownColumn, rows: Rows) -> list[Decimal]:
    """Return the numbers in the cells that are not empty."""
    return [Decimal(own) for own in map(column.of, rows) if own]


def total(column: ShownColumn, rows: Rows) -> str | None:
    """Return the sum of a column."""
    return plain(sum(found, Decimal())) if (found := amounts(column, rows)) else None


def mean(column: ShownColumn, rows: Rows) -> str | None:
    """Return the mean to two decimals, unless it lies halfway between two such numbers or is too small to show."""
    if (
        not (found := amounts(column, rows))
        or not Decimal("0.1") <= abs(exact := sum(found, Decimal()) / len(found)) < 10**15
    ):
        return None
    rounded = exact.quantize(_CENT, ROUND_HALF_UP)
    return str(rounded) if rounded == exact.quantize(_CENT, ROUND_HALF_DOWN) else None


def group_totals(column: ShownColumn, amount: ShownColumn | None, rows: Rows) -> list[tuple[str, Any]]:
    """Return each value with its number of rows, or with its total of `amount`, the greatest first."""
    totals = Counter[str]()
    for row in rows:
        if column.of(row) and (not amount or amount.of(row)):
            totals[column.of(row)] += Decimal(amount.of(row)) if amount else 1  # type: ignore[assignment]
    return totals.most_common()


def largest_group(column: ShownColumn, amount: ShownColumn | None, rows: Rows) -> str | None:
    """Return the first of `group_totals`, if there are others and it ties with none."""
    totals = group_totals(column, amount, rows)
    is_clear = len(totals) > 1 and totals[0][1] > max(totals[1][1], 0) and totals[0][0] in column.rows_by_value
    return totals[0][0] if is_clear else None


def ranked(by: ShownColumn, rows: Rows) -> list[TableRow]:
    """Return the rows that have a value in a column, the greatest first."""
    return sorted(filter(by.of, rows), key=lambda row: by.key(by.of(row)), reverse=True)


def top(column: ShownColumn, by: ShownColumn, count: int, rows: Rows) -> list[str] | None:
    """Return the values of the `count` greatest rows, if none ties with another or with the next."""
    first = ranked(by, rows)[: count + 1]
    found = values(column, first[:count])
    return found if found and len(found) == count and all(by.of(a) != by.of(b) for a, b in pairwise(first)) else None
