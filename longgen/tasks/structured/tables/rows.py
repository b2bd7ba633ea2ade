"""Reads a table's rows back from its blocks in the index, and writes them as CSV, Markdown or JSON."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.index.corpus import Corpus
from longgen.reading.tables.blocks import write_csv
from longgen.reading.tables.joins import key_of

TableFormat = Literal["csv", "markdown", "json"]
_TYPED = {
    "number": re.compile(r"(?:-?(?:0|[1-9]\d*)(?:\.\d+)?)?"),
    "date": re.compile(r"(?:\d{4}-\d\d-\d\d)?"),
    "boolean": re.compile(r"(?:true|false)?"),
}


@dataclass(frozen=True, slots=True, eq=False)
class TableRow:
    """A row's cells, and the id of the block that it is from."""

    cells: Sequence[str]
    block: str


class StoredTable:
    """The table that one block of the index belongs to.

    Attributes:
        types: Each column's type.
        key: The columns on which it joins another table.
        details: The title of the table that has further rows for each of this one's.
    """

    def __init__(self, corpus: Corpus, block: int) -> None:
        self._corpus, self._block, document = corpus, block, corpus.document(block)
        self.title, self.names = corpus.title(block), next(csv.reader(document.text.split("\n", 1)[:1]))
        self.types = document.metadata["types"].split()
        self.key: list[int] = json.loads(document.metadata["key"])
        self.details = document.metadata.get("details")
        if len(self.names) != len(self.types):  # a cleaning function changed the columns
            self.types, self.key, self.details = ["text"] * len(self.names), [], None

    def rows(self, block: int) -> list[TableRow]:
        """Return a block's rows. One that redaction or cleaning left with a cell of the wrong type is passed over."""
        name, typed = (
            self._corpus.doc_id(block),
            [(n, _TYPED[own]) for n, own in enumerate(self.types) if own in _TYPED],
        )
        return [
            TableRow(cells, name)
            for cells in csv.reader(self._corpus.passage(block).text.split("\n")[1:])
            if len(cells) == len(self.names) and all(pattern.fullmatch(cells[n]) for n, pattern in typed)
        ]

    def rows_with_key(self, key: str) -> Iterator[TableRow]:
        """Yield all the rows that have a key."""
        hashes, blocks = self._corpus.derived(self._block, _blocks_by_key)
        wanted = np.uint64(stable_hash(key))
        for block in dict.fromkeys(blocks[hashes.searchsorted(wanted) : hashes.searchsorted(wanted, "right")].tolist()):
            yield from (row for row in self._cached_rows(block) if key_of(row.cells, self.key) == key)

    @cached_property
    def _cached_rows(self) -> Callable[[int], list[TableRow]]:
        return lru_cache(8)(self.rows)


def _blocks_by_key(corpus: Corpus, blocks: Sequence[int]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """Return the hash of each row's key, in increasing order, and the row's block."""
    table = StoredTable(corpus, blocks[0])
    hashes = [np.array([stable_hash(key_of(row.cells, table.key)) for row in table.rows(n)], np.uint64) for n in blocks]
    order = np.argsort(joined := np.concatenate(hashes), kind="stable")
    return joined[order], np.repeat(blocks, list(map(len, hashes)))[order]


class TableWriter:
    """Writes some of a table's columns in one format, with each row on a line."""

    def __init__(self, table: StoredTable, columns: Sequence[int], table_format: TableFormat) -> None:
        self._table, self._columns = table, columns
        names = [table.names[n] for n in columns]
        # A reader tells the formats apart by their first character.
        self._format = "json" if names[0].startswith(("{", "|")) else table_format
        self.header = {
            "csv": write_csv([names]),
            "markdown": f"{_markdown(names)}\n|{' --- |' * len(names)}",
            "json": "",
        }[self._format]

    def line(self, row: TableRow) -> str:
        """Return one row's line."""
        if self._format == "json":
            return "{" + ", ".join(f"{_json(self._table.names[n])}: {self._value(row, n)}" for n in self._columns) + "}"
        cells = [row.cells[n] for n in self._columns]
        return write_csv([cells]) if self._format == "csv" else _markdown(cells)

    def _value(self, row: TableRow, column: int) -> str:
        cell = row.cells[column]
        return "null" if not cell else cell if self._table.types[column] in ("number", "boolean") else _json(cell)


def _json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _markdown(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
