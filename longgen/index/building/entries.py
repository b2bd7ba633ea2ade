"""Works out all that the index needs of a document which does not depend on the other documents."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from typing import Any, NamedTuple

from xxhash import xxh3_128_digest

from longgen.core.documents import DOCUMENT_TYPES, Document
from longgen.core.seeding import stable_hash
from longgen.index.building.eval_set import EvalSet
from longgen.index.building.link_graph import MOST_LINKS, LinkedFile
from longgen.index.building.pieces import TEXT_STREAMS, StoredText, store_texts
from longgen.index.building.vectors import batches
from longgen.index.fingerprints import Fingerprints, is_sampled
from longgen.index.folding import content_key
from longgen.index.words import MOST_TEXTS, Words
from longgen.models.tokens import Tokenizer
from longgen.reading.cleaning import one_line, title_from_id
from longgen.reading.document_reader import Item
from longgen.reading.masking.masker import Masker
from longgen.reading.options import CorpusOptions
from longgen.reading.qa_records import AskedQuestion
from longgen.reading.read_document import ReadDocument
from longgen.reading.syntax.languages import is_code
from longgen.reading.threads import answers_another, read_subject, thread_keys
from longgen.reading.titles import LONGEST_TITLE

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
        threads: Numbers that it shares with the other messages of its thread.
        masked_words: The hashes of the words that masking took out of its text.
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
    threads: tuple[int, ...]
    masked_words: tuple[int, ...]
    place: tuple[Any, ...]


ENTRY_STREAMS = (*TEXT_STREAMS, "notes", "origin", "terms", "signatures", "fingerprints")
ENTRY_NUMBERS = (
    *("held", "settled", "tests", "subjects", "replies"),
    *("groups", "types", "labels", "revisions", "collections", "lengths", "summarised", "can_retitle"),
)


def word_hashes(texts: Iterable[str]) -> set[int]:
    """Return the hashes of the words and numbers of three characters or more in some texts."""
    return {stable_hash(word) for text in texts for word in re.findall(r"[^\W_]{3,}", text.lower())}


def _key(name: str | None) -> int:
    """Return a positive number for the name of a group or a collection, or 0 for none."""
    return stable_hash(name) >> 1 if name else 0


def _group_of(document: Document) -> str | None:
    """Return a name for the documents among which one's neighbours are found: those of its own type and source."""
    name = document.group or document.collection or document.label
    return name if document.type == "prose" and not document.source else f"{document.type} {document.source} {name}"


class Describer:
    """Describes many documents at a time, since array operations on one short text are mostly overhead."""

    def __init__(self, options: CorpusOptions, tokenizer: Tokenizer, evals: EvalSet) -> None:
        self._rules, self._holdout, self._tokenizer, self._evals = options.redact, options.holdout, tokenizer, evals

    def __call__(self, items: Sequence[Item]) -> list[Described]:
        documents = [item for item in items if isinstance(item, ReadDocument)]
        described = (item for a, b in batches(len(documents), MOST_TEXTS) for item in self._documents(documents[a:b]))
        return [next(described) if isinstance(item, ReadDocument) else self._question(item) for item in items]

    def _defused(self, text: str, masker: Masker) -> str:
        """Return text in which the tokenizer's special tokens are plain text. They are counted with the masks."""
        text, found = self._tokenizer.defuse(text)
        if found:
            masker.counts["defused"] += found
        return text

    def _safe(self, text: str | None, masker: Masker) -> str:
        return self._defused(masker.text(text), masker) if text else ""

    def _question(self, question: AskedQuestion) -> Described:
        masker = Masker(self._rules)
        answers = tuple(self._safe(answer, masker) for answer in question.answers)
        is_masked, text = bool(masker.removed), self._safe(question.text, masker)
        columns = {name: self._defused(masker.field(name, value), masker) for name, value in question.columns.items()}
        safe = replace(question, id=masker.name(question.id), text=text, answers=answers, columns=columns)
        return QUESTION, None, (json.dumps([*astuple(safe), is_masked]).encode() + b"\n", columns), dict(masker.counts)

    def _with_safe_text(self, document: ReadDocument, masker: Masker) -> ReadDocument:
        metadata = document.metadata
        if document.type == "table":
            text, types = masker.table(document.text, metadata["types"].split())
            metadata = {**metadata, "types": " ".join(types)}
        else:
            text = masker.text(document.text, in_code=document.type == "code" and is_code(document.path or ""))
        text = self._defused(text, masker)
        return document if text == document.text else replace(document, text=text, metadata=metadata)

    def _documents(self, documents: Sequence[ReadDocument]) -> Iterator[Described]:
        """Sides and copies follow the text as it was read, so that they do not depend on `redact`."""
        keys, words = (
            [content_key(document.text) for document in documents],
            Words([document.text for document in documents]),
        )
        excluded = [self._evals.overlaps(hashes) for hashes in words.each()]
        sides = words.holdout_hashes(keys)
        fingerprints = [sequences[is_sampled(sequences)] for sequences in words.sequences()]
        if any(document.compared_text for document in documents):
            words = Words([document.compared_text or document.text for document in documents])
        terms, signatures = words.commonest_terms(), words.signatures(keys)
        del words  # for a very long document they are several times the size of its text
        maskers = [Masker(self._rules) for _ in documents]
        safe = list(map(self._with_safe_text, documents, maskers))
        for n, (document, stored) in enumerate(zip(safe, store_texts(safe, self._tokenizer), strict=True)):
            shared = stable_hash(document.id) if document.is_paragraph else None
            if excluded[n]:
                yield EXCLUDED, shared, (maskers[n].name(document.id),), {}
                continue
            shown = fingerprints[n] if document is documents[n] else Fingerprints.of(document.text).hashes
            sketches = terms[n].tobytes(), signatures[n].tobytes(), shown.tobytes()
            entry = self._entry(document, stored, keys[n], self._is_held_out(document, sides[n]), sketches, maskers[n])
            yield DOCUMENT, shared, tuple(entry), dict(maskers[n].counts)

    def _is_held_out(self, document: ReadDocument, own_hash: float) -> bool:
        if document.held_out is not None:
            return document.held_out
        if document.side_text:
            (own_hash,) = Words([document.side_text], terms=False).holdout_hashes([content_key(document.side_text)])
        return own_hash < self._holdout

    def _origin(self, document: Document, masker: Masker) -> bytes:
        """Return where a document came from, as JSON, with the same masking as its text."""
        metadata = {name: masker.field(name, value) for name, value in document.metadata.items()}
        path, collection = (name and masker.name(name) for name in (document.path, document.collection))
        label = document.label and self._safe(document.label, masker)
        origin = [document.source, path, collection, metadata, document.is_revision, document.type, label]
        return json.dumps(origin).encode()

    def _entry(
        self,
        document: ReadDocument,
        stored: StoredText,
        key: int,
        held: bool,
        sketches: Sequence[bytes],
        masker: Masker,
    ) -> IndexEntry:
        masked_words = word_hashes(masker.removed) - word_hashes([document.text]) if masker.removed else ()
        shown, title = masker.name(document.id), self._safe(document.title, masker)
        longest = None if document.type == "code" else LONGEST_TITLE  # a path is of no use unless it is whole
        heading = one_line(title or self._defused(title_from_id(shown), masker), longest)
        notes = [title, *(self._safe(note, masker) for note in (document.author, document.group, document.summary))]
        subject, is_reply = read_subject(heading) if document.type == "prose" else ("", False)
        side = (held, document.held_out is not None, document.is_test)
        # The path is left out, so that a run can be resumed after its files were renamed or compressed.
        identity = [len(document.text), document.source, document.collection, document.metadata, document.is_revision]
        collection = f"table {document.collection}" if document.type == "table" else document.collection
        links = document.links is not None and LinkedFile(
            document.path or "", document.links[:MOST_LINKS], document.next_page
        )
        return IndexEntry(
            id_hash=stable_hash(document.id),
            shown_id=shown,
            key=key,
            heading=f"\0{heading}\0{document.date or ''}".encode(),
            streams=(*stored.streams, "\0".join(notes).encode(), self._origin(document, masker), *sketches),
            identity=xxh3_128_digest(json.dumps([*identity, document.type, document.label, side]).encode()),
            numbers=(
                *(*side, _key(subject), is_reply or answers_another(document)),
                *(_key(_group_of(document)), DOCUMENT_TYPES.index(document.type), _key(document.label)),
                *(document.is_revision, _key(collection), stored.tokens, bool(document.summary)),
                document.can_retitle,
            ),
            group=_key(document.group or document.collection),
            threads=tuple(map(_key, thread_keys(document))),
            masked_words=tuple(masked_words),
            place=(document.source, document.collection, document.path or "", tuple(links) if links else None),
        )
