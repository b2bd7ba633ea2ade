"""The first pass of indexing: each document goes to disk with its cuts, counts and hashes."""

import json
import unicodedata
from array import array
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import astuple, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from longgen.core.documents import DOCUMENT_TYPES, Document
from longgen.core.seeding import stable_hash
from longgen.core.sentences import sentence_hashes
from longgen.corpora.indexing import store
from longgen.corpora.indexing.cuts import cuts_of
from longgen.corpora.indexing.duplicates import EvalSet
from longgen.corpora.indexing.links import LinkGraph
from longgen.corpora.indexing.words import Hashes, count_terms, hash_words, holdout_hash, signature
from longgen.corpora.options import CorpusOptions, Redaction
from longgen.corpora.reading.cleaning import one_line, redact
from longgen.corpora.reading.questions import AskedQuestion
from longgen.corpora.reading.read_document import ReadDocument
from longgen.tokens import Tokenizer

_TITLE_CHARS = 120
_STRETCH = 1 << 20
_SPACES = b" \t\n"
AMBIGUOUS = -1


def content_key(text: str) -> int:
    """Return a hash that is equal for copies that differ only in spacing, letter case or Unicode form."""
    digest = xxhash.xxh3_64()
    for at in range(0, len(text), _STRETCH):
        folded = unicodedata.normalize("NFC", text[at : at + _STRETCH]).lower()
        digest.update(folded.encode().replace(b"\xc2\xa0", b"").translate(None, _SPACES))
    return digest.intdigest()


def _key(name: str | None) -> int:
    """Return a positive number for the name of a group or a collection, or 0 for none."""
    return stable_hash(name) >> 1 if name else 0


def _group_of(document: Document) -> str | None:
    """Return a name for the documents among which one's neighbours are found: those of its own type and source."""
    name = document.group or document.collection or document.label
    return name if document.type == "prose" and not document.source else f"{document.type} {document.source} {name}"


def _title_from(name: str) -> str:
    """Make a title from an id: `notes/q3_review.txt` gives `q3 review`, and a bare number gives `Record 7`."""
    path, numbered, number = name.partition("#")
    stem = path.rstrip("/").rpartition("/")[2]
    while "." in stem[1:] and (ending := stem.rpartition(".")[2])[:1].isalpha() and len(ending) <= 8:
        stem = stem.rpartition(".")[0]
    stem = " ".join(stem.replace("_", " ").split())
    if numbered:
        return f"{stem} {number[:12]}".strip() or "Untitled"
    return stem if any(map(str.isalpha, stem)) else f"Record {stem}".strip()


class IndexWriter(ExitStack):
    """Appends documents and questions to an index's files, and keeps what the second pass needs in memory."""

    def __init__(self, folder: Path, options: CorpusOptions, tokenizer: Tokenizer, evals: EvalSet) -> None:
        super().__init__()
        names = (*store.STREAMS, "terms", "signatures", "asked")
        self._files = {name: self.enter_context((folder / name).open("wb")) for name in names}
        self._options, self._tokenizer, self._evals = options, tokenizer, evals
        self._row = [0] * store.ROW
        self._files["rows"].write(array("q", self._row))
        self.digest = xxhash.xxh3_128()
        self.column_values: dict[str, set[str]] = defaultdict(set)
        self.counts: Counter[str] = Counter()
        self.redacted: Counter[str] = Counter()
        self.excluded: list[str] = []
        self.numbers: dict[int, int] = {}
        """Each id's hash, with its document's number, or AMBIGUOUS where different documents claim it."""
        self.keys, self.groups = array("Q"), array("q")
        self.lengths, self.term_edges, self.summarised = array("q"), array("q", [0]), array("b")
        self.held, self.collections, self.revisions = array("b"), array("q"), array("b")
        self.types, self.sources, self.labels = array("b"), array("h"), array("q")
        self.graph = LinkGraph()
        self.sentences = array("Q"), array("Q")
        """The hashes of the sentences in each side's code and logs."""
        self.group_names: set[str] = set()
        self._source_numbers = {name: n for n, name in enumerate(options.source_names())}

    def _safe(self, text: str | None) -> str:
        """Return text with redaction applied and the tokenizer's special tokens defused."""
        if text and self._options.redact:
            text = redact(text, self._options.redact, self.redacted)
        if not text:
            return ""
        text, found = self._tokenizer.defuse(text)
        self.counts["defused"] += found
        return text

    def _unique(self, name: str, key: int) -> str:
        """Return a document's id, with a suffix from its content if the id is already taken or was redacted."""
        number = len(self.keys)
        if (holder := self.numbers.setdefault(stable_hash(name), number)) == number:
            shown = self.public(name)
            if shown == name:
                return name
        else:
            shown = self.public(name)
            self.counts["renamed_ids"] += 1
            if holder != AMBIGUOUS and self.keys[holder] != key:
                self.numbers[stable_hash(name)] = AMBIGUOUS
        unique = f"{shown}~{key >> 32:08x}"
        if self.numbers.setdefault(stable_hash(unique), number) != number:
            unique = f"{unique}~{number}"
            self.numbers[stable_hash(unique)] = number
        return unique

    def public(self, name: str) -> str:
        """Return an id or a path with addresses and patterns redacted."""
        rules = self._options.redact
        if rules is None:
            return name
        return redact(name, Redaction(emails=rules.emails, phones=False, patterns=rules.patterns), Counter())

    def _origin(self, document: Document) -> bytes:
        """Return where a document came from, as JSON, with the same redaction as its text."""
        rules = self._options.redact
        metadata = {k: redact(v, rules, Counter()) if rules else v for k, v in document.metadata.items()}
        path, collection = (name and self.public(name) for name in (document.path, document.collection))
        label = document.label and self._safe(document.label)
        return json.dumps(
            [document.source, path, collection, metadata, document.is_revision, document.type, label]
        ).encode()

    def _cumulative(self, text: str, cuts: list[int]) -> np.ndarray:
        """Return the token count up to each cut. A very long document is counted in chunks to save memory."""
        if len(text) <= _STRETCH:
            return self._tokenizer.cumulative(text, cuts)
        ends = np.array(cuts)
        parts, start, total = [], 0, 0
        for stretch in np.split(ends, np.flatnonzero(np.diff(ends // _STRETCH)) + 1):
            parts.append(total + self._tokenizer.cumulative(text[start : stretch[-1]], stretch - start))
            start, total = stretch[-1], parts[-1][-1]
        return np.concatenate(parts)

    def _is_held_out(self, document: ReadDocument, words: Hashes, key: int) -> bool:
        if document.held_out is not None:
            return document.held_out
        if document.side_text:
            words, key = hash_words(document.side_text)[0], content_key(document.side_text)
        return holdout_hash(words, key) < self._options.holdout

    def add(self, document: ReadDocument) -> None:
        """Write one document to the index, unless it overlaps an eval set."""
        words, terms = hash_words(document.text)
        if self._evals.overlaps(words):
            self.excluded.append(self.public(document.id))
            return
        key = content_key(document.text)
        held = self._is_held_out(document, words, key)
        if document.compared_text:
            words, terms = hash_words(document.compared_text)
        packed, sketch = count_terms(terms), signature(words, key)
        del words, terms  # for a very long document they are several times the size of its text
        name = self._unique(document.id, key)
        text, title = self._safe(document.text), self._safe(document.title)
        longest = None if document.type == "code" else _TITLE_CHARS  # a path is of no use unless it is whole
        heading = one_line(title or self._safe(_title_from(self.public(document.id))), longest)
        cuts, firsts = cuts_of(text, document)
        tokens = self._cumulative(text, cuts)
        data = text.encode()
        sizes = (len(text[start:end].encode()) for start, end in pairwise([0, *cuts]))
        about = "\0".join((name, heading, document.date or "")).encode()
        notes = "\0".join((title, *map(self._safe, (document.author, document.group, document.summary)))).encode()
        origin = self._origin(document)
        self._row = [
            at + size for at, size in zip(self._row, map(len, (data, about, notes, origin, cuts)), strict=True)
        ]
        parts: dict[str, Any] = {
            "text": data,
            "about": about,
            "notes": notes,
            "origin": origin,
            "rows": array("q", self._row),
            "chars": array("q", cuts),
            "bytes": array("q", cuts if len(data) == len(text) else accumulate(sizes)),
            "tokens": tokens.tobytes(),
            "firsts": array("i", firsts),
            "terms": packed.tobytes(),
            "signatures": sketch.tobytes(),
        }
        for stream, part in parts.items():
            self._files[stream].write(part)
        # The path is left out, so that a run can be resumed after its files were renamed or compressed.
        whose = json.dumps(
            [
                len(data),
                document.source,
                document.collection,
                document.metadata,
                document.is_revision,
                document.type,
                document.label,
                held,
            ]
        ).encode()
        for part in (whose, data, about, notes, parts["chars"]):
            self.digest.update(part)
        self.graph.add(len(self.keys), document)
        self.keys.append(key)
        self.held.append(held)
        self.groups.append(_key(_group_of(document)))
        self.group_names.update(filter(None, [document.group or document.collection]))
        self.sentences[held].extend(sentence_hashes(text) if document.type in ("code", "log") else ())
        self.types.append(DOCUMENT_TYPES.index(document.type))
        self.sources.append(self._source_numbers.get(document.source or "", -1))
        self.labels.append(_key(document.label))
        self.revisions.append(document.is_revision)
        self.collections.append(
            _key(f"table {document.collection}" if document.type == "table" else document.collection)
        )
        self.lengths.append(tokens[-1])
        self.term_edges.append(self.term_edges[-1] + len(packed))
        self.summarised.append(bool(document.summary))

    def add_question(self, question: AskedQuestion) -> None:
        """Set a question aside in a file, since its documents may not have been read yet."""
        answers = tuple(map(self._safe, question.answers))
        columns = {name: self._safe(value) for name, value in question.columns.items()}
        safe = replace(question, text=self._safe(question.text), answers=answers, columns=columns)
        for name, value in columns.items():
            if len(values := self.column_values[name]) <= store.MOST_COLUMN_VALUES:
                values.add(value)
        line = json.dumps(astuple(safe)).encode() + b"\n"
        self._files["asked"].write(line)
        self.counts["asked"] += 1
        self.digest.update(line)
