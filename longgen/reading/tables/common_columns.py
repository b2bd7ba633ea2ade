"""Finds the columns that two tables have in common, by their names or, where those were changed, by their records."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, islice

from longgen.reading.files.field_names import fold_name
from longgen.reading.tables.table import Table

ColumnPairs = dict[int, int]
"""The number of a column of one table, with that of the same column in another."""

_SAMPLE_ROWS = 40
_MOST_SEARCHED = 100_000
_SHORTEST_CLUE = 3
_MOST_SEARCHED_FOR = 40
_AGREEING = 0.8


def _fewest_common(one: Table, other: Table) -> float:
    return max(2, min(len(one.columns), len(other.columns)) / 2)


@lru_cache(maxsize=4096)
def _by_name(one: tuple[str, ...], other: tuple[str, ...]) -> ColumnPairs:
    return {n: other.index(name) for n, name in enumerate(one) if name in other}


def _by_records(samples: Sequence[Table], table: Table) -> dict[Table, ColumnPairs]:
    """Look in a table for the first records of some others, and return the columns in which those that it has agree."""
    with_clue: dict[str, list[tuple[Table, tuple[str, ...]]]] = {}
    for sample in samples:
        rows = list(islice(sample.rows(), _SAMPLE_ROWS))
        counts = Counter(cell for row in rows for cell in row)
        for row in rows:
            for clue in (cell for cell in row if counts[cell] == 1 and len(cell) >= _SHORTEST_CLUE):
                with_clue.setdefault(clue, []).append((sample, tuple(row)))
    nearest: dict[Table, dict[tuple[str, ...], tuple[int, list[str]]]] = defaultdict(dict)
    for row in islice(table.rows(), _MOST_SEARCHED if with_clue else 0):
        for sample, record in (found for clue in with_clue.keys() & row for found in with_clue[clue]):
            shared = sum(cell in row for cell in record)
            if shared >= _fewest_common(sample, table) and shared > nearest[sample].get(record, (0, []))[0]:
                nearest[sample][record] = shared, row
    columns: dict[Table, ColumnPairs] = {}
    for sample, twins in nearest.items():
        votes = Counter(
            (n, m) for record, (_, row) in twins.items() for n, cell in enumerate(record) for m in _places(row, cell)
        )
        columns[sample] = dict(pair for pair, count in reversed(votes.most_common()) if count >= _AGREEING * len(twins))
    return columns


def _places(row: Sequence[str], cell: str) -> list[int]:
    return [n for n, other in enumerate(row) if other == cell]


def find_common_columns(tables: Sequence[Table]) -> dict[tuple[Table, Table], ColumnPairs]:
    """Return the common columns of each two tables that have half of the narrower one's, in both orders."""
    found: dict[tuple[Table, Table], ColumnPairs] = {}
    names = {table: tuple(fold_name(column.name) for column in table.columns) for table in tables}
    unlike: dict[Table, list[Table]] = defaultdict(list)
    for small, large in combinations(sorted(tables, key=lambda table: table.size), 2):
        if len(pairs := _by_name(names[small], names[large])) >= _fewest_common(small, large):
            found[small, large], found[large, small] = pairs, _by_name(names[large], names[small])
        elif small.details != large.name and large.details != small.name:
            unlike[large].append(small)
    for large, samples in unlike.items():
        for small, pairs in _by_records(samples[-_MOST_SEARCHED_FOR:], large).items():
            if len(pairs) >= _fewest_common(small, large):
                found[small, large], found[large, small] = pairs, {m: n for n, m in pairs.items()}
    return found
