"""Gives each record of a table its side of the holdout, which a copy of it in another table shares."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice

from longgen.core.seeding import stable_hash, unit_hash
from longgen.corpora.reading.tables.joins import MOST_TABLES, key_of
from longgen.corpora.reading.tables.table import Table
from longgen.io.field_names import fold_name

_SAMPLE_ROWS = 200

_ColumnStart = tuple[str, tuple[str, ...]]
"""A column's name and its first cells."""


def _columns(table: Table) -> list[_ColumnStart]:
    cells = zip(*islice(table.rows(), _SAMPLE_ROWS), strict=True)
    return [(fold_name(column.name), first) for column, first in zip(table.columns, cells, strict=True)]


class RecordSides:
    """A record's side follows a hash of its table's key, or else of all its cells.

    Two tables that have half their columns in common may hold the same records, as two exports of one database do.
    The wider one then follows the narrower, whose sides are thus the same as when it is read alone. A test file, and
    then a table that joins another, is followed whatever its width.
    """

    def __init__(self, tables: Sequence[Table], holdout: float) -> None:
        self._holdout = holdout
        self._followed: dict[Table, list[tuple[list[int], dict[int, bool | None]]]] = defaultdict(list)
        ordered = sorted(tables, key=lambda table: (not table.is_test, not table.key, len(table.columns)))
        columns = {table: _columns(table) for table in ordered if len(ordered) > 1}
        sides_by = cache(self._sides_by)
        for n, table in enumerate(ordered):
            for leader in ordered[: min(n, MOST_TABLES)]:
                common = _common_columns(columns[leader], columns[table])
                hashes_alike = common == {n: n for n in range(max(len(leader.columns), len(table.columns)))}
                hashes_alike &= leader.key == table.key and not leader.is_test and leader not in self._followed
                if len(common) >= max(2, min(len(leader.columns), len(table.columns)) / 2) and not hashes_alike:
                    self._followed[table].append((list(common.values()), sides_by(leader, tuple(common))))

    def _sides_by(self, table: Table, columns: Sequence[int]) -> dict[int, bool | None]:
        """Return the side of a table's records by a hash of some columns, or None where those are on both sides."""
        sides: dict[int, bool | None] = {}
        for row in table.rows():
            key, side = stable_hash(key_of(row, columns)), self.is_held_out(table, row)
            sides[key] = side if sides.get(key, side) == side else None
        return sides

    def is_held_out(self, table: Table, row: Sequence[str]) -> bool:
        """Return whether one of a table's records is held out."""
        if table.is_test:
            return True
        for columns, sides in self._followed.get(table, ()):
            if (side := sides.get(stable_hash(key_of(row, columns)))) is not None:
                return side
        return unit_hash(key_of(row, table.key or range(len(row)))) < self._holdout


def _common_columns(one: Sequence[_ColumnStart], other: Sequence[_ColumnStart]) -> dict[int, int]:
    """Return the other table's column for each that it has too: under the same name, or with the same first cells."""
    by_name = {name: n for n, (name, _) in enumerate(other)}
    by_cells = {cells: n for n, (_, cells) in enumerate(other) if len(set(cells)) > 1}
    found = {n: by_name.get(name, by_cells.get(cells)) for n, (name, cells) in enumerate(one)}
    return {n: match for n, match in found.items() if match is not None}
