"""Appends described documents and questions to an index's files, and keeps what the second pass needs in memory."""

from array import array
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.index import store
from longgen.index.building.entries import DOCUMENT, ENTRY_NUMBERS, ENTRY_STREAMS, EXCLUDED, Described, IndexEntry
from longgen.index.building.link_graph import LinkGraph
from longgen.reading.options import CorpusOptions

_AMBIGUOUS = -1
_BUFFER_BYTES = 1024**2


class IndexWriter(ExitStack):
    """Numbers the documents in the order they are added, and settles what depends on the earlier ones.

    Attributes:
        digest: A hash of all that was added.
        column_values: The values in each column of the user's questions, until there are too many.
        counts: The number of `renamed_ids`, and of questions `asked`.
        changes: The number of special tokens `defused`, and of the matches of each rule of redaction.
        excluded: The ids of the documents that overlap an eval set.
        numbers: Each id's hash, with its document's number, or _AMBIGUOUS where different documents claim it.
        thread_links: A document's number and then one of its `threads`, for each such pair.
        masked_words: The hashes of the words that masking took out of each document, by its number.
    """

    def __init__(self, folder: Path, options: CorpusOptions) -> None:
        super().__init__()
        names = (*store.STREAMS, *store.SCRATCH_STREAMS)
        self._files = {name: self.enter_context((folder / name).open("wb", _BUFFER_BYTES)) for name in names}
        self._writes = [self._files[name].write for name in ENTRY_STREAMS]
        self._row = array("q", [0] * store.ROW)
        self._files["rows"].write(self._row)
        self._values, self._paragraphs = array("q"), dict[int, int]()
        self._source_numbers = {name: n for n, name in enumerate(options.source_names())}
        self.digest = xxhash.xxh3_128()
        self.column_values: dict[str, set[str]] = defaultdict(set)
        self.counts, self.changes = Counter[str](), Counter[str]()
        self.excluded: list[str] = []
        self.numbers: dict[int, int] = {}
        self.keys, self.term_edges, self.sources = array("Q"), array("q", [0]), array("h")
        self.graph = LinkGraph()
        self.fingerprint_edges, self.thread_links = array("q", [0]), array("q")
        self.masked_words: dict[int, tuple[int, ...]] = {}
        self.groups: set[int] = set()

    def columns(self) -> dict[str, NDArray[np.int64]]:
        """Return an array with a value per document, for each name in `ENTRY_NUMBERS`."""
        table = np.array(self._values).reshape(-1, len(ENTRY_NUMBERS))
        return dict(zip(ENTRY_NUMBERS, table.T.copy(), strict=True))

    def add(self, described: Described) -> None:
        """Add a document or a question. A paragraph that came with an earlier file's questions is passed over."""
        what, paragraph, fields, changes = described
        if paragraph is not None:
            if paragraph in self._paragraphs:
                return self._note_repeat(self._paragraphs[paragraph], fields) if what == DOCUMENT else None
            self._paragraphs[paragraph] = len(self.keys)
        if changes:
            self.changes.update(changes)
        if what == DOCUMENT:
            self._add_document(IndexEntry._make(fields))
        elif what == EXCLUDED:
            self.excluded += fields
        else:
            self._add_question(*fields)

    def _note_repeat(self, number: int, fields: tuple[Any, ...]) -> None:
        """A paragraph that a test file repeats is the test file's, whichever file was read first."""
        numbers, start = IndexEntry._make(fields).numbers, number * len(ENTRY_NUMBERS)
        if numbers[ENTRY_NUMBERS.index("tests")]:
            self._values[start : start + len(numbers)] = array("q", numbers)
            self.digest.update(f"test {number}".encode())

    def _unique(self, entry: IndexEntry) -> str:
        """Return a document's id, with a suffix from its content if the id is already taken or was redacted."""
        number = len(self.keys)
        if (holder := self.numbers.setdefault(entry.id_hash, number)) == number:
            if stable_hash(entry.shown_id) == entry.id_hash:
                return entry.shown_id
        else:
            self.counts["renamed_ids"] += 1
            if holder != _AMBIGUOUS and self.keys[holder] != entry.key:
                self.numbers[entry.id_hash] = _AMBIGUOUS
        unique = f"{entry.shown_id}~{entry.key >> 32:08x}"
        if self.numbers.setdefault(stable_hash(unique), number) != number:
            unique = f"{unique}~{number}"
            self.numbers[stable_hash(unique)] = number
        return unique

    def _add_document(self, entry: IndexEntry) -> None:
        about, row = self._unique(entry).encode() + entry.heading, self._row
        text, chars, *_, notes, origin, terms, _signature, fingerprints = entry.streams
        for column, size in enumerate((len(text), len(about), len(notes), len(origin), len(chars) // 8)):
            row[column] += size
        for write, content in zip(self._writes, entry.streams, strict=True):
            write(content)
        self._files["about"].write(about)
        self._files["rows"].write(row)
        for content in (entry.identity, text, about, notes, chars):
            self.digest.update(content)
        self.graph.add(len(self.keys), *entry.place)
        for thread in entry.threads:
            self.thread_links.extend((len(self.keys), thread))
        if entry.masked_words:
            self.masked_words[len(self.keys)] = entry.masked_words
        self.keys.append(entry.key)
        self._values.extend(entry.numbers)
        self.sources.append(self._source_numbers.get(entry.place[0] or "", -1))
        self.term_edges.append(self.term_edges[-1] + len(terms) // 4)
        self.fingerprint_edges.append(self.fingerprint_edges[-1] + len(fingerprints) // 8)
        if entry.group:
            self.groups.add(entry.group)

    def _add_question(self, line: bytes, columns: dict[str, str]) -> None:
        """Set a question aside in a file, since its documents may not have been added yet."""
        for name, value in columns.items():
            if len(values := self.column_values[name]) <= store.MOST_COLUMN_VALUES:
                values.add(value)
        self._files["asked"].write(line)
        self.counts["asked"] += 1
        self.digest.update(line)
