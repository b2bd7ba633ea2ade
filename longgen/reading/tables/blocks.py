"""Stores tables as documents. Each is a block of CSV: the header, and some rows from one side of the holdout."""

import csv
import io
import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from longgen.reading.cleaning import one_line
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import OnSkip
from longgen.reading.options import CorpusPath
from longgen.reading.read_document import ReadDocument
from longgen.reading.tables.joins import find_joins
from longgen.reading.tables.sides import RecordSides
from longgen.reading.tables.table import Table

_BLOCK_ROWS = 100


def write_csv(rows: Iterable[Sequence[str]]) -> str:
    """Return rows as lines of CSV, with no line break at the end."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue().removesuffix("\n")


class Tables:
    """A corpus's tables. All are read before any is stored, since rows that join must fall on the same side."""

    def __init__(self, holdout: float, on_skip: OnSkip) -> None:
        self._holdout, self._skip = holdout, on_skip
        self._tables: list[Table] = []

    def add(
        self, path: str, sheet: str | None, label: str, source: CorpusPath, records: NumberedRecords, *, is_test: bool
    ) -> None:
        """Read one table. It is named after its file, and after its sheet or folder too if that name is taken."""
        stem, taken = posixpath.basename(path).partition(".")[0] or "table", {table.name for table in self._tables}
        names = (stem, *([f"{stem} {sheet}"] if sheet else []), path, f"{stem} {len(taken) + 1}")
        if sheet and not re.fullmatch(r"(?i)(?:sheet|tabelle|feuil|hoja|лист) ?\d*", sheet):
            names = (sheet, *names)
        table = Table(one_line(next(name for name in names if name not in taken)), path, label, source, is_test)
        try:
            table.read(records, self._skip)
        except BaseException:
            table.close()
            raise
        if table.size:
            self._tables.append(table)
        else:
            table.close()

    def documents(self) -> Iterator[tuple[CorpusPath, ReadDocument]]:
        """Yield each block with its entry."""
        find_joins(self._tables)
        sides = RecordSides(self._tables, self._holdout)
        for table in self._tables:
            waiting: dict[bool, list[list[str]]] = {False: [], True: []}
            numbers = count(1)
            for row in table.rows():
                held_out = sides.is_held_out(table, row)
                waiting[held_out].append(row)
                if len(waiting[held_out]) == _BLOCK_ROWS:
                    yield table.source, _block(table, next(numbers), waiting[held_out], held_out)
                    waiting[held_out] = []
            for held_out, rows in waiting.items():
                if rows:
                    yield table.source, _block(table, next(numbers), rows, held_out)

    def summary(self) -> list[dict[str, Any]]:
        """Return each table's name, size, columns with their types, and join."""
        return [
            {
                "name": table.name,
                "rows": table.size,
                "columns": {column.name: column.type for column in table.columns},
                "key": [table.columns[n].name for n in table.key],
                "details": table.details,
            }
            for table in self._tables
        ]

    def close(self) -> None:
        """Delete the temporary files."""
        for table in self._tables:
            table.close()


def _block(table: Table, number: int, rows: list[list[str]], held_out: bool) -> ReadDocument:
    about = {"types": " ".join(column.type for column in table.columns), "key": json.dumps(table.key)}
    return ReadDocument(
        f"{table.name}#{number}",
        write_csv([[column.name for column in table.columns], *rows]),
        table.name,
        source=table.source.name,
        path=table.path,
        collection=table.name,
        metadata=about | ({"details": table.details} if table.details else {}),
        type="table",
        held_out=held_out,
        is_test=table.is_test,
    )
