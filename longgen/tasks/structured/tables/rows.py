"""Takes rows from a side's part of a table, and writes them as CSV, Markdown or JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from json.encoder import encode_basestring
from random import Random
from typing import Literal

import numpy as np

from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.index.annotations.records import Numbers
from longgen.index.annotations.tables import TableRows, TableSchema
from longgen.index.side import Side
from longgen.tasks.structured.asking import line_passage

TableFormat = Literal["csv", "markdown", "json"]

_MOST_COLUMNS = 10
_FEWEST_ROWS = 30
"""Long columns are left out until the row has room for so many of the table's rows."""
_SAMPLE_ROWS = 40
_JSON_MARKS = len('"": "", ')


class StoredTable:
    """The rows that one side has of a table, which are numbered from 0 to `size`."""

    def __init__(self, rows: TableRows, blocks: Numbers) -> None:
        self.rows, self.blocks, self.schema = rows, np.sort(blocks), TableSchema.of(rows.corpus, blocks[0])
        self._starts = np.append(0, (rows.firsts[self.blocks + 1] - rows.firsts[self.blocks]).cumsum())
        self.size = int(self._starts[-1])

    def records(self, numbers: Numbers) -> Numbers:
        """Return the records of some rows. The numbers go on from the last row to the first."""
        numbers = numbers % self.size
        blocks = self._starts.searchsorted(numbers, "right") - 1
        return np.asarray(self.rows.firsts[self.blocks[blocks]] + numbers - self._starts[blocks])

    @cached_property
    def sample(self) -> list[list[str]]:
        """The columns of a few rows from all over the table."""
        cells = self.rows.read(self.records(np.arange(0, self.size, self.size // _SAMPLE_ROWS + 1)))
        return [cells[n :: len(self.schema.names)] for n in range(len(self.schema.names))]

    @cached_property
    def _widths(self) -> list[float]:
        return [sum(map(len, cells)) / len(cells) for cells in self.sample]

    def choose_columns(self, rng: Random, tokens: int, table_format: TableFormat) -> tuple[int, ...]:
        """Return the key and some other columns, which are narrow enough for `tokens` to hold dozens of rows."""
        key, widths = self.schema.key, self._widths
        others = shuffled(rng, [n for n, width in enumerate(widths) if width and n not in key])
        if table_format == "json":  # each line has the names too
            widths = [width + len(name) + _JSON_MARKS for width, name in zip(widths, self.schema.names, strict=True)]
        others = sorted(others[: max(_MOST_COLUMNS - len(key), 2)], key=widths.__getitem__)
        while len(others) > 2 and sum(widths[n] for n in others) > 2 * tokens / _FEWEST_ROWS:
            others.pop()
        return tuple(sorted([*key, *others])) or (0,)


@lru_cache(maxsize=16)
def tables_of(rows: TableRows, side: Side) -> dict[str, StoredTable]:
    """Return the tables that a side has rows of, by title."""
    tables = (StoredTable(rows, work.documents) for work in rows.corpus.collections_of(side))
    return {table.schema.title: table for table in tables if table.size}


@dataclass(frozen=True, slots=True)
class WrittenRows:
    """Some rows of a table: their records, each one's tokens, its line, its block's id, and their cells by column."""

    records: Numbers
    tokens: Numbers
    lines: list[str]
    ids: list[str]
    columns: Sequence[list[str]]

    def __getitem__(self, rows: slice | list[int]) -> "WrittenRows":
        lists = (self.lines, self.ids, *self.columns)
        lines, ids, *columns = (
            [texts[rows] for texts in lists]
            if isinstance(rows, slice)
            else [[texts[n] for n in rows] for texts in lists]
        )
        return WrittenRows(self.records[rows], self.tokens[rows], lines, ids, columns)

    @classmethod
    def joined(cls, parts: Sequence["WrittenRows"]) -> "WrittenRows":
        """Return the rows of some parts in turn, without their cells."""
        records, tokens = (
            np.concatenate([rows.records for rows in parts]),
            np.concatenate([rows.tokens for rows in parts]),
        )
        lines, ids = list(chain(*(rows.lines for rows in parts))), list(chain(*(rows.ids for rows in parts)))
        return cls(records, tokens, lines, ids, ())


class TableWriter:
    """Writes some of a table's columns in one format, with each row on a line.

    Attributes:
        heading_tokens: The tokens of `header`, with the line break after it.
        row_tokens: About those of a row.
    """

    def __init__(
        self, table: StoredTable, columns: Sequence[int], table_format: TableFormat, count_tokens: Callable[[str], int]
    ) -> None:
        self.table, self.columns, self._count = table, columns, count_tokens
        self.names, self.types = ([texts[n] for n in columns] for texts in (table.schema.names, table.schema.types))
        # A reader tells the formats apart by their first character.
        self._format = "json" if self.names[0].startswith(("{", "|")) else table_format
        self.header = "" if self._format == "json" else self._lines([[name] for name in self.names])[0]
        self.header += f"\n|{' --- |' * len(columns)}" * (self._format == "markdown")
        self.heading_tokens = count_tokens(self.header) + bool(self.header)
        sample = self._lines([table.sample[n][::5] for n in columns])
        self.row_tokens = count_tokens("\n".join(sample)) / len(sample) + 1

    def _lines(self, columns: Sequence[Sequence[str]]) -> list[str]:
        if self._format == "json":
            fields = ", ".join(encode_basestring(name).replace("%", "%%") + ": %s" for name in self.names)
            return list(map(f"{{{fields}}}".__mod__, zip(*map(_as_json, columns, self.types), strict=True)))
        if self._format == "csv":
            return [line or '""' for line in map(",".join, zip(*map(_as_csv, columns), strict=True))]
        return [f"| {line} |" for line in map(" | ".join, zip(*map(_as_markdown, columns), strict=True))]

    def write(self, records: Numbers) -> WrittenRows:
        """Return some rows. Their tokens are counted together, and shared out by their lengths."""
        cells, width = self.table.rows.read(records), len(self.table.schema.names)
        lines = self._lines(columns := [cells[n::width] for n in self.columns])
        ends = np.fromiter(map(len, ["", *lines]), np.int64, len(lines) + 1).cumsum()
        tokens = ends * (self._count("\n".join(lines)) + 1) // max(ends[-1], 1)
        blocks = self.table.rows.documents[records].tolist()
        ids = {block: self.table.rows.corpus.doc_id(block) for block in set(blocks)}
        return WrittenRows(records, tokens[1:] - tokens[:-1], lines, list(map(ids.__getitem__, blocks)), columns)

    def passage(self, rows: WrittenRows, first: int = 0, last: int | None = None) -> Passage:
        """Return some rows under the table's header. The header is part of the first piece, so it is never alone."""
        lines, tokens = rows.lines[first:last], rows.tokens[first:last].cumsum() + (self.heading_tokens - 1)
        lines[0] = f"{self.header}\n{lines[0]}" if self.header else lines[0]
        return line_passage(self.table.schema.title, lines, tokens, rows.ids[first:last])


writer_for = lru_cache(maxsize=256)(TableWriter)


def _as_json(cells: Sequence[str], column_type: str) -> Sequence[str]:
    values = cells if column_type in ("number", "boolean") else list(map(encode_basestring, cells))
    return values if all(cells) else [value if cell else "null" for cell, value in zip(cells, values, strict=True)]


def _as_csv(cells: Sequence[str]) -> Sequence[str]:
    if "," not in (text := "".join(cells)) and '"' not in text:
        return cells
    return ['"' + cell.replace('"', '""') + '"' if "," in cell or '"' in cell else cell for cell in cells]


def _as_markdown(cells: Sequence[str]) -> Sequence[str]:
    return [cell.replace("|", "\\|") for cell in cells] if "|" in "".join(cells) else cells
