"""Gives each record of a table its side of the holdout, which a copy of it in another table shares."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, islice

from longgen.core.seeding import stable_hash, unit_hash
from longgen.reading.files.field_names import fold_name
from longgen.reading.files.splits import is_test_split
from longgen.reading.tables.joins import key_of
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


class RecordSides:
    """A record's side follows a hash of its table's key, or else of all its cells.

    Two tables with columns in common may hold the same records, as two exports of one database do. One then follows the
    other. Test files lead, then tables that join, then the narrowest, whose sides are thus the same as when it is read
    alone. Each further table follows first the one with which it has most in common.
    """

    def __init__(self, tables: Sequence[Table], holdout: float) -> None:
        self._holdout = holdout
        self._split_columns = {
            table: n
            for table in tables
            for n, column in enumerate(table.columns)
            if fold_name(column.name) == "split" and table.source.follows_split_field
        }
        self._followed: dict[Table, dict[tuple[int, ...], dict[int, bool | None]]] = {}
        common, sides_by = find_common_columns(tables), cache(self._sides_by)

        def likeness(leader: Table, table: Table) -> tuple[bool, float, int]:
            count = len(common.get((leader, table), ()))
            return leader.is_test and count > 0, count / min(len(leader.columns), len(table.columns)), count

        waiting = sorted(tables, key=lambda table: (not table.is_test, not table.key, len(table.columns)))
        nearest = dict.fromkeys(waiting, (False, 0.0, 0))
        while waiting:
            table = waiting[0] if waiting[0].is_test or waiting[0].key else max(waiting, key=nearest.__getitem__)
            waiting.remove(table)
            leaders = [leader for leader in self._followed if (leader, table) in common]
            leaders = [leader for leader in leaders if not self._hash_alike(leader, table, common[leader, table])]
            leaders.sort(key=lambda leader: likeness(leader, table), reverse=True)
            followed: dict[tuple[int, ...], dict[int, bool | None]] = {}
            for leader in leaders:  # the parts of one table share one lookup
                pairs = common[leader, table]
                sides = followed.setdefault(tuple(pairs.values()), {})
                sides.update((key, side) for key, side in sides_by(leader, tuple(pairs)).items() if key not in sides)
            self._followed[table] = followed
            nearest |= {other: max(nearest[other], likeness(table, other)) for other in waiting}

    def _hash_alike(self, leader: Table, table: Table, columns: dict[int, int]) -> bool:
        """Return whether the same record gets the same side in two tables anyway, as in the parts of one table."""
        has_same_columns = columns == {n: n for n in range(max(len(leader.columns), len(table.columns)))}
        return has_same_columns and leader.key == table.key and not leader.is_test and not self._followed[leader]

    def _sides_by(self, table: Table, columns: Sequence[int]) -> dict[int, bool | None]:
        """Return the side of a table's records by a hash of some columns, or None where those are on both sides."""
        sides: dict[int, bool | None] = {}
        for row in table.rows():
            key, side = stable_hash(key_of(row, columns)), self.is_held_out(table, row)
            sides[key] = side if sides.get(key, side) == side else None
        return sides

    def is_held_out(self, table: Table, row: Sequence[str]) -> bool:
        """Return whether one of a table's records is held out."""
        if table.is_test or (table in self._split_columns and is_test_split(row[self._split_columns[table]])):
            return True
        for columns, sides in self._followed[table].items():
            if (side := sides.get(stable_hash(key_of(row, columns)))) is not None:
                return side
        return unit_hash(key_of(row, table.key or range(len(row)))) < self._holdout
