"""Finds pairs of tables in which one has further rows for each row of the other, such as orders for customers."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.reading.files.field_names import fold_name
from longgen.reading.tables.table import Table

_UNIQUE = 0.99
"""The share of the main table's rows whose key no earlier row has."""
_MATCHED = 0.9
"""The share of the other table's rows that must find their key in the main one."""
_SAMPLE_ROWS = 2000
_MOST_TABLES = 40


def key_of(row: Sequence[str], key: Sequence[int]) -> str:
    """Return a row's values in the columns of a key, as one text."""
    return "\0".join(row[n] for n in key)


def _possible_keys(main: Table, details: Table) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the columns of each table that could be a key: `id` with `customer_id`, or those with the same names."""
    mains, other = ({fold_name(column.name): n for n, column in enumerate(table.columns)} for table in (main, details))
    shared = [name for name in mains if name in other]
    if len(shared) in (len(mains), len(other)):  # parts of one table
        return
    for name in other if "id" in mains else ():
        if name.endswith("id") and len(name) > 2 and fold_name(main.name).startswith(name[:-2].removesuffix("y")):
            yield [mains["id"]], [other[name]]
    shared = [name for name in shared if name not in ("id", "index")]  # each table counts its own rows
    for names in [shared] * (len(shared) > 1) + [[name] for name in shared]:
        yield [mains[name] for name in names], [other[name] for name in names]


def _hashes(table: Table, key: Sequence[int], most: int | None = None) -> NDArray[np.uint64]:
    return np.fromiter((stable_hash(key_of(row, key)) for row in islice(table.rows(), most)), np.uint64)


def _joins(main: Table, key: Sequence[int], details: Table, foreign_key: Sequence[int]) -> bool:
    for most in (_SAMPLE_ROWS, None):  # the sample rules most keys out quickly
        keys = _hashes(main, key, most)
        if len(np.unique(keys)) < _UNIQUE * len(keys):
            return False
    return bool(np.isin(_hashes(details, foreign_key, _SAMPLE_ROWS), keys).mean() >= _MATCHED)


def find_joins(tables: Sequence[Table]) -> None:
    """Set `key` and `details` on the tables that join. A table is in one pair at most, within its own source."""
    for main, details in permutations(tables[:_MOST_TABLES], 2):
        if main.source.name == details.source.name and not main.key and not details.key:
            for key, foreign_key in _possible_keys(main, details):
                if _joins(main, key, details, foreign_key):
                    main.key, main.details, details.key = key, details.name, foreign_key
                    break
