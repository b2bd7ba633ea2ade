"""Gives each record of a table its side of the holdout, which a copy of it in another table shares."""

from collections.abc import Sequence
from functools import cache

from longgen.core.seeding import stable_hash, unit_hash
from longgen.reading.files.field_names import fold_name
from longgen.reading.files.splits import is_test_split
from longgen.reading.tables.common_columns import find_common_columns
from longgen.reading.tables.joins import key_of
from longgen.reading.tables.table import Table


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
