"""Works out all that the index needs of a document which does not depend on the other documents."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_128_digest

from longgen.core.documents import DOCUMENT_TYPES, Document
from longgen.core.seeding import stable_hash
from longgen.core.sentences import sentence_hashes
from longgen.corpora.indexing.cuts import cuts_of
from longgen.corpora.indexing.duplicates import EvalSet
from longgen.corpora.indexing.folding import content_key
from longgen.corpora.indexing.links import MOST_LINKS, LinkedFile
from longgen.corpora.indexing.vectors import batches
from longgen.corpora.indexing.words import MOST_TEXTS, Words
from longgen.corpora.options import CorpusOptions, Redaction
from longgen.corpora.reading.cleaning import one_line, redact
from longgen.corpora.reading.documents import Item
from longgen.corpora.reading.questions import AskedQuestion
from longgen.corpora.reading.read_document import ReadDocument
from longgen.tokens import Tokenizer

_TITLE_CHARS = 120
_STRETCH = 1 << 20

DOCUMENT, EXCLUDED, QUESTION = range(3)
Described = tuple[int, int | None, tuple[Any, ...], dict[str, int]]
"""An item, in built-in types: which of the three it is; its id's hash if other files may repeat it; the fields of its
`IndexEntry`, or its id if it is excluded, or a question's line and columns; and counts of what was changed in it."""


class IndexEntry(NamedTuple):
    """A document as it goes into the index. It is stored, so its own id and metadata are here only as hashes.

    Attributes:
        id_hash: The hash of its own id, which another document may have too.
        shown_id: Its id, redacted.
        key: A hash that its copies share.
        heading: Its title line and its date, as the end of its `about`.
        streams: What it adds to each of the files in `ENTRY_STREAMS`.
        identity: A hash of what else the index's fingerprint takes from it.
        numbers: Its value in each of the arrays in `ENTRY_NUMBERS`.
        group: A number for its group or collection, or 0.
        sentences: The hashes of its sentences, if it is code or a log.
        place: Its source, collection and path, and the fields of its `LinkedFile` if it is a file.
    """

    id_hash: int
    shown_id: str
    key: int
    heading: bytes
    streams: tuple[bytes, ...]
    identity: bytes
    numbers: tuple[int, ...]
    group: int
    sentences: bytes
    place: tuple[Any, ...]


ENTRY_STREAMS = ("text", "notes", "origin", "chars", "bytes", "tokens", "firsts", "terms", "signatures")
ENTRY_NUMBERS = ("held", "groups", "types", "labels", "revisions", "collections", "lengths", "summarised")


def public_name(name: str, rules: Redaction | None) -> str:
    """Return an id or a path with addresses and patterns redacted."""
    return name if rules is None else redact(name, rules.model_copy(update={"phones": False}), Counter())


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


class _CutText(NamedTuple):
    """A document's text as it is stored, its pieces, and the count of tokens up to the end of each."""

    text: str
    cuts: list[int]
    firsts: list[int]
    tokens: NDArray[np.int64]


class Describer:
    """Describes many documents at a time, since array operations on one short text are mostly overhead."""

    def __init__(self, options: CorpusOptions, tokenizer: Tokenizer, evals: EvalSet) -> None:
        self._rules, self._holdout, self._tokenizer, self._evals = options.redact, options.holdout, tokenizer, evals

    def __call__(self, items: Sequence[Item]) -> list[Described]:
        documents = [item for item in items if isinstance(item, ReadDocument)]
        described = (own for a, b in batches(len(documents), MOST_TEXTS) for own in self._documents(documents[a:b]))
        return [next(described) if isinstance(item, ReadDocument) else self._question(item) for item in items]

    def _safe(self, text: str | None, changes: Counter[str]) -> str:
        """Return text with redaction applied and the tokenizer's special tokens defused."""
        if text and self._rules:
            text = redact(text, self._rules, changes)
        if not text:
            return ""
        text, found = self._tokenizer.defuse(text)
        if found:
            changes["defused"] += found
        return text

    def _question(self, question: AskedQuestion) -> Described:
        changes = Counter[str]()
        answers = tuple(self._safe(answer, changes) for answer in question.answers)
        columns = {name: self._safe(value, changes) for name, value in question.columns.items()}
        safe = replace(question, text=self._safe(question.text, changes), answers=answers, columns=columns)
        return QUESTION, None, (json.dumps(astuple(safe)).encode() + b"\n", columns), dict(changes)

    def _documents(self, documents: Sequence[ReadDocument]) -> Iterator[Described]:
        keys, words = [content_key(own.text) for own in documents], Words([own.text for own in documents])
        excluded = [self._evals.overlaps(own) for own in words.each()]
        sides = words.holdout_hashes(keys)
        if any(own.compared_text for own in documents):
            words = Words([own.compared_text or own.text for own in documents])
        terms, signatures = words.commonest_terms(), words.signatures(keys)
        del words  # for a very long document they are several times the size of its text
        changes = [Counter[str]() for _ in documents]
        texts = [self._safe(own.text, changed) for own, changed in zip(documents, changes, strict=True)]
        for n, (document, cut) in enumerate(zip(documents, self._cut(documents, texts), strict=True)):
            shared = stable_hash(document.id) if document.is_paragraph else None
            if excluded[n]:
                yield EXCLUDED, shared, (public_name(document.id, self._rules),), {}
                continue
            sketch = terms[n].tobytes(), signatures[n].tobytes()
            entry = self._entry(document, cut, keys[n], self._is_held_out(document, sides[n]), sketch, changes[n])
            yield DOCUMENT, shared, tuple(entry), dict(changes[n])

    def _is_held_out(self, document: ReadDocument, own_hash: float) -> bool:
        if document.held_out is not None:
            return document.held_out
        if document.side_text:
            (own_hash,) = Words([document.side_text], terms=False).holdout_hashes([content_key(document.side_text)])
        return own_hash < self._holdout

    def _cut(self, documents: Sequence[ReadDocument], texts: Sequence[str]) -> Iterator[_CutText]:
        pieces = list(map(cuts_of, texts, documents))
        short = [(text, cuts) for text, (cuts, _) in zip(texts, pieces, strict=True) if len(text) <= _STRETCH]
        counted = iter(self._tokenizer.cumulative_each(short))
        for text, (cuts, firsts) in zip(texts, pieces, strict=True):
            yield _CutText(
                text, cuts, firsts, next(counted) if len(text) <= _STRETCH else self._in_stretches(text, cuts)
            )

    def _in_stretches(self, text: str, cuts: list[int]) -> NDArray[np.int64]:
        """Return the token count up to each cut of a very long document, which is counted in parts to save memory."""
        ends = np.array(cuts)
        parts, start, total = [], 0, 0
        for stretch in np.split(ends, np.flatnonzero(np.diff(ends // _STRETCH)) + 1):
            parts.append(total + self._tokenizer.cumulative(text[start : stretch[-1]], stretch - start))
            start, total = stretch[-1], parts[-1][-1]
        return np.concatenate(parts)

    def _origin(self, document: Document, changes: Counter[str]) -> bytes:
        """Return where a document came from, as JSON, with the same redaction as its text."""
        rules = self._rules
        metadata = {k: redact(v, rules, Counter()) if rules else v for k, v in document.metadata.items()}
        path, collection = (name and public_name(name, rules) for name in (document.path, document.collection))
        label = document.label and self._safe(document.label, changes)
        origin = [document.source, path, collection, metadata, document.is_revision, document.type, label]
        return json.dumps(origin).encode()

    def _entry(
        self,
        document: ReadDocument,
        cut: _CutText,
        key: int,
        held: bool,
        sketch: Sequence[bytes],
        changes: Counter[str],
    ) -> IndexEntry:
        shown, title = public_name(document.id, self._rules), self._safe(document.title, changes)
        longest = None if document.type == "code" else _TITLE_CHARS  # a path is of no use unless it is whole
        heading = one_line(title or self._safe(_title_from(shown), changes), longest)
        notes = [title, *(self._safe(note, changes) for note in (document.author, document.group, document.summary))]
        data, chars = cut.text.encode(), array("q", cut.cuts).tobytes()
        streams = (data, "\0".join(notes).encode(), self._origin(document, changes), chars)
        byte_ends = chars if len(data) == len(cut.text) else _byte_ends(cut)
        # The path is left out, so that a run can be resumed after its files were renamed or compressed.
        identity = [len(data), document.source, document.collection, document.metadata, document.is_revision]
        collection = f"table {document.collection}" if document.type == "table" else document.collection
        links = document.links is not None and LinkedFile(
            document.path or "", document.links[:MOST_LINKS], document.next_page
        )
        return IndexEntry(
            id_hash=stable_hash(document.id),
            shown_id=shown,
            key=key,
            heading=f"\0{heading}\0{document.date or ''}".encode(),
            streams=(*streams, byte_ends, cut.tokens.tobytes(), array("i", cut.firsts).tobytes(), *sketch),
            identity=xxh3_128_digest(json.dumps([*identity, document.type, document.label, held]).encode()),
            numbers=(
                *(held, _key(_group_of(document)), DOCUMENT_TYPES.index(document.type), _key(document.label)),
                *(document.is_revision, _key(collection), int(cut.tokens[-1]), bool(document.summary)),
            ),
            group=_key(document.group or document.collection),
            sentences=array("Q", sentence_hashes(cut.text) if document.type in ("code", "log") else ()).tobytes(),
            place=(document.source, document.collection, document.path or "", tuple(links) if links else None),
        )


def _byte_ends(cut: _CutText) -> bytes:
    sizes = (len(cut.text[start:end].encode()) for start, end in pairwise([0, *cut.cuts]))
    return array("q", accumulate(sizes)).tobytes()
