"""Appends described documents and questions to an index's files, and keeps what the second pass needs in memory."""

from array import array
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash
from longgen.corpora.indexing import store
from longgen.corpora.indexing.entries import DOCUMENT, ENTRY_NUMBERS, ENTRY_STREAMS, EXCLUDED, Described, IndexEntry
from longgen.corpora.indexing.links import LinkGraph
from longgen.corpora.options import CorpusOptions

AMBIGUOUS = -1
_BUFFER_BYTES = 1024**2


class IndexWriter(ExitStack):
    """Numbers the documents in the order they are added, and settles what depends on the earlier ones.

    Attributes:
        digest: A hash of all that was added.
        column_values: The values in each column of the user's questions, until there are too many.
        counts: The number of `renamed_ids`, and of questions `asked`.
        changes: The number of special tokens `defused`, and of the matches of each rule of redaction.
        excluded: The ids of the documents that overlap an eval set.
        numbers: Each id's hash, with its document's number, or AMBIGUOUS where different documents claim it.
        sentences: The hashes of the sentences in each side's code and logs.
    """

    def __init__(self, folder: Path, options: CorpusOptions) -> None:
        super().__init__()
        names = (*store.STREAMS, "terms", "signatures", "asked")
        self._files = {name: self.enter_context((folder / name).open("wb", _BUFFER_BYTES)) for name in names}
        self._writes = [self._files[name].write for name in ENTRY_STREAMS]
        self._row = array("q", [0] * store.ROW)
        self._files["rows"].write(self._row)
        self._values, self._paragraphs = array("q"), set[int]()
        self._source_numbers = {name: n for n, name in enumerate(options.source_names())}
        self.digest = xxhash.xxh3_128()
        self.column_values: dict[str, set[str]] = defaultdict(set)
        self.counts, self.changes = Counter[str](), Counter[str]()
        self.excluded: list[str] = []
        self.numbers: dict[int, int] = {}
        self.keys, self.term_edges, self.sources = array("Q"), array("q", [0]), array("h")
        self.graph = LinkGraph()
        self.sentences = array("Q"), array("Q")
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
                return
            self._paragraphs.add(paragraph)
        if changes:
            self.changes.update(changes)
        if what == DOCUMENT:
            self._add_document(IndexEntry._make(fields))
        elif what == EXCLUDED:
            self.excluded += fields
        else:
            self._add_question(*fields)

    def _unique(self, entry: IndexEntry) -> str:
        """Return a document's id, with a suffix from its content if the id is already taken or was redacted."""
        number = len(self.keys)
        if (holder := self.numbers.setdefault(entry.id_hash, number)) == number:
            if stable_hash(entry.shown_id) == entry.id_hash:
                return entry.shown_id
        else:
            self.counts["renamed_ids"] += 1
            if holder != AMBIGUOUS and self.keys[holder] != entry.key:
                self.numbers[entry.id_hash] = AMBIGUOUS
        unique = f"{entry.shown_id}~{entry.key >> 32:08x}"
        if self.numbers.setdefault(stable_hash(unique), number) != number:
            unique = f"{unique}~{number}"
            self.numbers[stable_hash(unique)] = number
        return unique

    def _add_document(self, entry: IndexEntry) -> None:
        about, row = self._unique(entry).encode() + entry.heading, self._row
        text, notes, origin, chars, *_, terms, _signature = entry.streams
        for column, size in enumerate((len(text), len(about), len(notes), len(origin), len(chars) // 8)):
            row[column] += size
        for write, content in zip(self._writes, entry.streams, strict=True):
            write(content)
        self._files["about"].write(about)
        self._files["rows"].write(row)
        for content in (entry.identity, text, about, notes, chars):
            self.digest.update(content)
        self.graph.add(len(self.keys), *entry.place)
        self.keys.append(entry.key)
        self._values.extend(entry.numbers)
        self.sources.append(self._source_numbers.get(entry.place[0] or "", -1))
        self.term_edges.append(self.term_edges[-1] + len(terms) // 4)
        self.sentences[entry.numbers[0]].frombytes(entry.sentences)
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
