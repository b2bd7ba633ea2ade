"""What a question on a table computes from the rows that it selects. Each gives None where the answer is unclear."""

from collections import Counter
from collections.abc import Callable
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

from longgen.reading.tables.numbers import plain
from longgen.tasks.structured.tables.conditions import Rows, ShownColumn

Query = Callable[[Rows], Any]
_CENT = Decimal("0.01")


def cells(column: ShownColumn, rows: Rows) -> list[str]:
    """Return the cells that are not empty."""
    return list(filter(None, map(column.cells.__getitem__, rows)))


def values(column: ShownColumn, rows: Rows) -> list[str] | None:
    """Return the different values of a column, in the order in which they come."""
    return list(dict.fromkeys(cells(column, rows))) or None


def cell(column: ShownColumn, rows: Rows) -> str | None:
    """Return the value that all the rows have."""
    return found[0] if len(found := values(column, rows) or []) == 1 else None


def total(column: ShownColumn, rows: Rows) -> str | None:
    """Return the sum of a column."""
    return plain(sum(map(Decimal, found), Decimal())) if (found := cells(column, rows)) else None


def mean(column: ShownColumn, rows: Rows) -> str | None:
    """Return the mean to two decimals, unless it lies halfway between two such numbers or is too small to show."""
    found = cells(column, rows)
    exact = sum(map(Decimal, found), Decimal()) / max(len(found), 1)
    if not Decimal("0.1") <= abs(exact) < 10**15:
        return None
    rounded = exact.quantize(_CENT, ROUND_HALF_UP)
    return str(rounded) if rounded == exact.quantize(_CENT, ROUND_HALF_DOWN) else None


def group_totals(column: ShownColumn, amount: ShownColumn | None, rows: Rows) -> list[tuple[str, Any]]:
    """Return each value with its number of rows, or with its total of `amount`, the greatest first."""
    if not amount:
        return Counter(cells(column, rows)).most_common()
    totals: Any = Counter()
    for row in rows:
        if column.cells[row] and amount.cells[row]:
            totals[column.cells[row]] += Decimal(amount.cells[row])
    return list(totals.most_common())


def largest_group(column: ShownColumn, amount: ShownColumn | None, rows: Rows) -> str | None:
    """Return the first of `group_totals`, if it ties with none."""
    totals = group_totals(column, amount, rows)
    return totals[0][0] if totals and (len(totals) == 1 or totals[0][1] > totals[1][1]) else None


def ranked(by: ShownColumn, rows: Rows) -> list[int]:
    """Return the rows that have a value in a column, the greatest first."""
    return sorted(filter(by.cells.__getitem__, rows), key=lambda row: by.key(by.cells[row]), reverse=True)


def top(column: ShownColumn, by: ShownColumn, count: int, rows: Rows) -> list[str] | None:
    """Return the values of the `count` greatest rows, if none ties with another or with the next."""
    first = ranked(by, rows)[: count + 1]
    found = values(column, first[:count])
    return found if found and len(found) == count and len(set(cells(by, first))) == len(first) else None
