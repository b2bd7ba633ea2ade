"""One table while it is read. Its rows wait in a temporary file until the types of its columns are known."""

import pickle
import re
import tempfile
from collections.abc import Iterator
from typing import Any

from longgen.reading.cleaning import one_line
from longgen.reading.files.delimited import column_names
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.options import CorpusPath
from longgen.reading.tables.columns import Cell, Column, as_cell

MAX_COLUMNS = 1000
_BATCH_CELLS = 50_000
_FOOTER_ROWS = 5
_TOTAL = re.compile(r"(?i)(?:(?:grand|sub)[ -]?)?(?:totals?|sum|summe|gesamt\w*|итого|合計|合计|总计)(?: ?\(.*\))?:?")
_GROUP_TOTAL = re.compile(r"(?i).+ (?:sub[ -]?)?total:?|(?:sub[ -]?)?total(?: for|:) .+")


class Table:
    """A table's columns and rows.

    Args:
        name: Its title in prompts.
        path: Its file's path within its entry of the corpus.
        label: How messages name its file.
        source: That entry.
        is_test: Whether it is a test file of the user's own.

    Attributes:
        key: The numbers of the columns on which it joins another table.
        details: The name of the table that has further rows for each of this one's.
    """

    def __init__(self, name: str, path: str, label: str, source: CorpusPath, is_test: bool) -> None:
        self.name, self.path, self.label, self.source, self.is_test = name, path, label, source, is_test
        self.columns: list[Column] = []
        self.size = 0
        self.key: list[int] = []
        self.details: str | None = None
        self._places: dict[str, int] = {}
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 - `close` closes it
        self._batches = 0

    def read(self, records: NumberedRecords, on_skip: OnSkip) -> None:
        """Take all the rows, and settle the columns' types. Totals, and notes under the table, are left out."""
        waiting: list[tuple[int, list[Cell]]] = []
        for line, record in records:
            waiting.append((line, self._cells(record)))
            if len(waiting) > _FOOTER_ROWS + _BATCH_CELLS // max(len(self.columns), 1):
                self._store(waiting[:-_FOOTER_ROWS], on_skip)
                del waiting[:-_FOOTER_ROWS]
        for _ in range(_FOOTER_ROWS):
            if len(waiting) > 1 and self._is_note(waiting[-1][1]):
                on_skip(Skip(self.label, waiting.pop()[0], "a note under the table, and not one of its rows"))
        self._store(waiting, on_skip)
        self._settle(on_skip)

    def _cells(self, record: dict[str, Any]) -> list[Cell]:
        for name in record if record.keys() - self._places.keys() else ():
            if name not in self._places:
                self._places[name] = len(self.columns)
                self.columns.append(Column(one_line(str(name))))
        if len(self.columns) > MAX_COLUMNS:
            raise Unreadable(f"the table has over {MAX_COLUMNS:,} columns; keep those that you need")
        return [as_cell(record.get(name)) for name in self._places]

    def _is_note(self, cells: list[Cell]) -> bool:
        return len(cells) > 2 and " " in str(cells[0]) and all(cell == "" for cell in cells[1:])

    def _store(self, rows: list[tuple[int, list[Cell]]], on_skip: OnSkip) -> None:
        kept = []
        for line, cells in rows:
            if _is_total(cells):
                on_skip(Skip(self.label, line, "a total, and not one of the table's rows"))
            else:
                kept.append(cells)
                for column, cell in zip(self.columns, cells, strict=False):
                    column.see(cell)
        pickle.dump(kept, self._spool)
        self.size, self._batches = self.size + len(kept), self._batches + 1

    def _settle(self, on_skip: OnSkip) -> None:
        """A column that can be read in two ways follows the options, or else the table's other columns."""
        last = self.columns[-1] if self.columns else None
        if last and last.is_empty and last.name == f"column_{len(self.columns)}":  # each line ended with a separator
            self.columns.pop()
        marks = {mark for column in self.columns if len(column.marks) == 1 for mark in column.marks}
        orders = {order for column in self.columns if len(column.orders) == 1 for order in column.orders}
        mark = self.source.decimal or (marks.pop() if len(marks) == 1 else None)
        order = self.source.date_order or (orders.pop() if len(orders) == 1 else None)
        for column in self.columns:
            if reason := column.settle(mark, order):
                on_skip(Skip(self.label, None, f"the column '{column.name}' is kept as text, since {reason}"))
        for column, name in zip(self.columns, column_names([column.name for column in self.columns]), strict=True):
            column.name = name

    def rows(self) -> Iterator[list[str]]:
        """Yield the rows in their order, with each cell as it is shown."""
        self._spool.seek(0)
        for _ in range(self._batches):
            for cells in pickle.load(self._spool):
                padded = [*cells, *[""] * (len(self.columns) - len(cells))]
                yield [column.write(cell) for column, cell in zip(self.columns, padded, strict=False)]

    def close(self) -> None:
        """Delete the temporary file."""
        self._spool.close()


def _is_total(cells: list[Cell]) -> bool:
    """Return whether a row says `Total` or the like, and otherwise has nothing but figures."""
    first, *rest = [str(cell) for cell in cells if cell != ""] or [""]
    is_named = _TOTAL.fullmatch(first) or (_GROUP_TOTAL.fullmatch(first) and ("" in cells or "sub" in first.lower()))
    return bool(is_named) and not any(re.search(r"[^\W\d_]{4}", cell) for cell in rest)
