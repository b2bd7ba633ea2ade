"""The cells of the tables' rows, and which rows of two tables join."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from longgen.index.annotations.base import Arrays
from longgen.index.annotations.records import Numbers, Records, StoredRecord, key_number
from longgen.index.corpus import Corpus

_TYPED = {
    "number": re.compile(r"(?:-?(?:0|[1-9]\d*)(?:\.\d+)?)?"),
    "date": re.compile(r"(?:\d{4}-\d\d-\d\d)?"),
    "boolean": re.compile(r"(?:true|false)?"),
}


class TableSchema(NamedTuple):
    """A table's title, and its columns' names and types.

    Attributes:
        key: The columns on which it joins another table.
        details: The title of the table that has further rows for each of this one's.
    """

    title: str
    names: list[str]
    types: list[str]
    key: list[int]
    details: str | None

    @classmethod
    def of(cls, corpus: Corpus, block: int) -> Self:
        """Return the schema of the table that a block belongs to."""
        title, document = corpus.title(block), corpus.document(block)
        names, types = next(csv.reader(document.text.split("\n", 1)[:1])), document.metadata["types"].split()
        if len(names) != len(types):  # a cleaning function changed the columns
            return cls(title, names, ["text"] * len(names), [], None)
        return cls(title, names, types, json.loads(document.metadata["key"]), document.metadata.get("details"))


class TableRows(Records):
    """A record with the cells of each row. One that masking or cleaning left with a cell of the wrong type has none.

    Its columns are a hash of its `key`, or 0 if it has none, and whether it `is_detail` of another table's row.
    """

    document_type = "table"
    columns = ("key", "is_detail")

    @classmethod
    def records_of(cls, corpus: Corpus, document: int) -> Iterator[StoredRecord]:
        table = TableSchema.of(corpus, document)
        typed = [(n, _TYPED[name].fullmatch) for n, name in enumerate(table.types) if name in _TYPED]
        for cells in csv.reader(corpus.text(document).split("\n")[1:]):
            if len(cells) == len(table.names) and cells != table.names and all(is_ok(cells[n]) for n, is_ok in typed):
                parts = [cells[n] for n in table.key]
                key = key_number("\0".join([table.details or table.title, *parts])) if parts and all(parts) else 0
                yield StoredRecord(cells, (key, bool(key) and not table.details))

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        arrays = dict(super().combine(corpus, parts))
        details = np.flatnonzero(arrays.pop("is_detail"))
        details = details[np.argsort(arrays["key"][details], kind="stable")]
        return arrays | {"details": details, "details_keys": arrays["key"][details]}

    def details(self, rows: Numbers, most: int) -> tuple[Numbers, Numbers]:
        """Return up to `most` of the details of each of some rows, and where in `rows` each one's own row is."""
        keys, wanted = self.arrays["details_keys"], self.arrays["key"][rows]
        firsts = keys.searchsorted(wanted)
        owners = np.repeat(np.arange(len(rows)), np.minimum(keys.searchsorted(wanted, "right") - firsts, most))
        return self.arrays["details"][firsts[owners] + np.arange(len(owners)) - owners.searchsorted(owners)], owners
