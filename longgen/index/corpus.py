"""Opens a corpus's memory-mapped index, which is built once and shared by all workers."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import DOCUMENT_TYPES, Document, DocumentType, IndexedText, Passage
from longgen.core.executors import Executor
from longgen.index.fingerprints import Fingerprints, FingerprintSet
from longgen.index.side import Side
from longgen.index.store import ABOUT, NOTES, ORIGIN, PIECE, ROW, SIDES, SUMMARY, TEXT, Text, map_numbers
from longgen.models.tokens import Tokenizer
from longgen.reading.options import CorpusOptions
from longgen.wording.files import Wording, load_wording
from longgen.wording.languages import Languages

Derived = TypeVar("Derived")

_NEAR_TOKENS = 150
_COLLECTIONS_KEPT = 16
_STRUCTURED: tuple[DocumentType, ...] = ("code", "table", "log")


class Work(NamedTuple):
    """The documents that one side has of a repository, a book or a table, in reading order, and their total length."""

    documents: NDArray[np.int64]
    tokens: int


class DocumentPieces(NamedTuple):
    """A document's sentences, definitions or rows.

    Attributes:
        cuts: The character offset at which each ends.
        tokens: About how many tokens the document has up to there.
        opens: Whether each starts a paragraph, or a definition that lies in no other.
    """

    cuts: NDArray[np.int64]
    tokens: NDArray[np.int64]
    opens: NDArray[np.bool_]


class Corpus:
    """An indexed corpus. Documents are numbered from 0, duplicates included.

    Attributes:
        lengths: Each document's tokens.
        labels: A number for each document's label, or 0 for none.
        annotations: The annotations that this process has opened, by their class.
    """

    def __init__(self, folder: Path, wording: Wording | None = None) -> None:
        self.folder, self._wording = folder, wording
        self.annotations: dict[type, Any] = {}
        self._summary: dict[str, Any] = json.loads((folder / SUMMARY).read_bytes())["summary"]
        self.fingerprint: str = self._summary["fingerprint"]
        self.lengths = map_numbers(folder / "lengths")
        self._text, self._about, self._notes = (Text(folder / name) for name in ("text", "about", "notes"))
        self._derived: dict[object, object] = {}
        self._origin, self._collections = Text(folder / "origin"), map_numbers(folder / "collections")
        self._types, self._sources = map_numbers(folder / "types", np.int8), map_numbers(folder / "sources", np.int16)
        self.labels, self._ranks = map_numbers(folder / "labels"), map_numbers(folder / "ranks")
        self._structured = np.isin(self._types, [DOCUMENT_TYPES.index(name) for name in _STRUCTURED]).data
        self._source_names = sorted(self._summary["sources"])
        self._parts: dict[object, Side] = {}
        self.collections_of = cache(self._collections_of)
        """Gives the collections that a side has parts of. Revisions are left out."""
        self._chars, self._tokens = map_numbers(folder / "chars"), map_numbers(folder / "tokens")
        # Memory views give single values several times faster than arrays do.
        self._char_ends, self._token_ends = self._chars.data, self._tokens.data
        self._byte_ends, self._rows = map_numbers(folder / "bytes").data, map_numbers(folder / "rows").data
        self._firsts = map_numbers(folder / "firsts", np.int32).data
        self._sides = [Side(folder, name, self._summary["sides"][name]["tokens"]) for name in SIDES]

    def __reduce__(self) -> tuple[type["Corpus"], tuple[Path, Wording | None]]:
        return Corpus, (self.folder, self._wording)

    @cached_property
    def wording(self) -> Wording:
        """The wording files, which have the words that its documents are read by."""
        return self._wording or load_wording()

    @cached_property
    def languages(self) -> Languages:
        """The languages that its documents are read in."""
        return Languages(self.wording)

    def __len__(self) -> int:
        return len(self.lengths)

    def summary(self) -> dict[str, Any]:
        """Return what was read, left out and changed. docs/corpus.md describes the keys."""
        return deepcopy(self._summary)

    def side(self, held_out: bool, sources: Sequence[str] = (), types: Sequence[DocumentType] = ()) -> Side:
        """Return the held-out side or the train side, with only these `sources` and `types` if any are given."""
        if (key := (bool(held_out), tuple(sources), tuple(types))) not in self._parts:
            kept = np.isin(self._types, [DOCUMENT_TYPES.index(name) for name in types or DOCUMENT_TYPES])
            if sources:
                kept &= np.isin(self._sources, [self._source_names.index(name) for name in sources])
            self._parts[key] = self._sides[bool(held_out)].only(kept)
        return self._parts[key]

    @cached_property
    def _shared_fingerprints(self) -> FingerprintSet:
        """The fingerprints of the wording that both sides have, such as a licence or a function that was copied."""
        return FingerprintSet(map_numbers(self.folder / "shared_fingerprints", np.uint64))

    @cached_property
    def overlapping_ids(self) -> frozenset[str]:
        """The ids of the held-out documents that have enough of that wording for an excerpt to leak."""
        return frozenset(map(self.doc_id, map_numbers(self.folder / "overlapping").tolist()))

    def is_leaked(self, text: str, *, is_prose: bool) -> bool:
        """Return whether `verify` would report a held-out text as leaked, if all the training side were in rows."""
        if not self.overlapping_ids:
            return False
        return Fingerprints.of(text).is_leaked(self._shared_fingerprints, is_prose=is_prose)

    def arrangement(self) -> NDArray[np.int64]:
        """Return a key for each document, by which a side's related documents sort next to each other."""
        return np.asarray(map_numbers(self.folder / "places") * len(self) + np.arange(len(self)))

    def test_ids(self) -> set[str]:
        """Return the ids of the documents that are from the user's own test files."""
        return set(map(self.doc_id, np.flatnonzero(map_numbers(self.folder / "tests", np.bool_)).tolist()))

    def type_of(self, n: int) -> DocumentType:
        """Return the type of document `n`."""
        return DOCUMENT_TYPES[int(self._types[n])]

    def source_of(self, n: int) -> str | None:
        """Return the name of document `n`'s source, if it has one."""
        return self._source_names[number] if (number := int(self._sources[n])) >= 0 else None

    def same_collection(self, n: int, other: int) -> bool:
        """Return whether two documents are in one collection, or both in none."""
        return bool(self._collections[n] == self._collections[other])

    def place_in_work(self, n: int) -> tuple[int, int]:
        """Return a number that the parts of one collection share and no other document has, and `n`'s rank in it."""
        return self._collections.item(n) or -1 - n, self._ranks.item(n)

    def _collections_of(self, side: Side) -> list[Work]:
        members = side.documents[self._collections[side.documents] != 0]
        # The scripts that come with a book's web pages are not part of the book.
        keys = np.stack([self._types[members], self._collections[members]])
        order = np.lexsort((self._ranks[members], *keys))
        parts = (
            np.split(members[order], np.flatnonzero(np.diff(keys[:, order]).any(axis=0)) + 1) if len(members) else []
        )
        return [Work(part, int(self.lengths[part].sum())) for part in parts if not self.is_revision(part[0])]

    def _part(self, blob: Text, column: int, n: int) -> str:
        return blob.read(self._rows[n * ROW + column], self._rows[(n + 1) * ROW + column])

    def doc_id(self, n: int) -> str:
        """Return the id of document `n`."""
        return self._part(self._about, ABOUT, n).partition("\0")[0]

    def document(self, n: int) -> Document:
        """Return document `n` whole, with its metadata."""
        name, _, date = self._part(self._about, ABOUT, n).split("\0")
        title, author, group, summary = (note or None for note in self._part(self._notes, NOTES, n).split("\0"))
        origin = json.loads(self._part(self._origin, ORIGIN, n))
        return Document(name, self._part(self._text, TEXT, n), title, date or None, author, group, summary, *origin)

    def text(self, n: int) -> str:
        """Return the text of document `n`."""
        return self._part(self._text, TEXT, n)

    def collection(self, n: int) -> list[int]:
        """Return the documents in document `n`'s collection, in reading order. With no collection, that is `n`."""
        key = self._collections[n]
        members = np.flatnonzero(self._collections == key).tolist() if key else [int(n)]
        return sorted(members, key=self._ranks.__getitem__)

    def is_revision(self, n: int) -> bool:
        """Return whether document `n` is one of a work's revisions."""
        return bool(json.loads(self._part(self._origin, ORIGIN, n))[4])

    def derived(self, n: int, derive: Callable[["Corpus", Sequence[int]], Derived]) -> Derived:
        """Return what `derive` makes of the documents in document `n`'s collection. The last few results are kept."""
        key = (int(self._collections[n]) or -1 - int(n), derive)
        value = self._derived.pop(key) if key in self._derived else derive(self, self.collection(n))
        self._derived[key] = value
        if len(self._derived) > _COLLECTIONS_KEPT:
            del self._derived[next(iter(self._derived))]
        return cast(Derived, value)

    def without_collections(self, side: Side) -> Side:
        """Return the part of a side that is in none of `collections_of`."""
        if (key := (side, "loose")) not in self._parts:
            kept = np.ones(len(self), bool)
            for work in self.collections_of(side):
                kept[work.documents] = False
            self._parts[key] = side.only(kept)
        return self._parts[key]

    def title(self, n: int) -> str:
        """Return the title that document `n` is shown under. That of a file of code is its path."""
        return self._part(self._about, ABOUT, n).split("\0")[1]

    def characters(self, n: int) -> int:
        """Return the length of document `n`'s text."""
        return self._char_ends[self.sentence_bounds(n)[1] - 1]

    def pieces(self, n: int) -> DocumentPieces:
        """Return where document `n` can be cut, without reading its text."""
        low, high = self._rows[int(n) * ROW + PIECE], self._rows[(int(n) + 1) * ROW + PIECE]
        opens = np.asarray(self._firsts[low:high]) == np.arange(high - low)
        return DocumentPieces(self._chars[low:high], self._tokens[low:high], opens)

    def text_of_pieces(self, n: int, first: int, last: int) -> str:
        """Return the pieces `first:last` of document `n`, with the white space before them."""
        low, origin = self._rows[int(n) * ROW + PIECE], self._rows[int(n) * ROW + TEXT]
        return self._text.read(
            origin + (self._byte_ends[low + first - 1] if first else 0), origin + self._byte_ends[low + last - 1]
        )

    def passage(self, n: int, max_tokens: int | None = None, at: float = 0.0) -> Passage:
        """Return document `n` whole if it fits, or else as many whole sentences as fit `max_tokens`, at least one.

        `at` slides the excerpt from the document's start (0) to its end (1).
        """
        ends, (low, high) = self._token_ends, self.sentence_bounds(n := int(n))
        first, last = low, high
        if max_tokens is not None and ends[high - 1] > max_tokens:
            wanted = int(at * (ends[high - 1] - max_tokens))
            first = bisect_right(ends, wanted, low, high - 1)
            line = low + self._firsts[first]
            if wanted - (ends[line - 1] if line > low else 0) <= min(_NEAR_TOKENS, max_tokens // 2):
                first = line
            last = bisect_right(ends, (ends[first - 1] if first > low else 0) + max_tokens, first + 1, high)
        return self.span(n, first, last)

    def sentence_bounds(self, n: int) -> tuple[int, int]:
        """Return the number of document `n`'s first piece, and of the next document's. They run through the corpus."""
        return self._rows[n * ROW + PIECE], self._rows[n * ROW + ROW + PIECE]

    def window(self, n: int, sentence: int, tokens: int, before: float) -> tuple[int, int]:
        """Return the bounds of about `tokens` of document `n` around a sentence, the share `before` ahead of it."""
        ends, (low, high) = self._token_ends, self.sentence_bounds(n)
        start = max(min(ends[sentence] - tokens * before, ends[high - 1] - tokens), 0)
        first = bisect_right(ends, start, low, sentence)
        return first, bisect_right(ends, (ends[first - 1] if first > low else 0) + tokens, sentence + 1, high)

    def span(self, n: int, first: int, last: int) -> Passage:
        """Return the pieces `first:last` of document `n`, numbered as in `sentence_bounds`."""
        row, rows = n * ROW, self._rows
        name, title, date = self._about.read(rows[row + ABOUT], rows[row + ROW + ABOUT]).split("\0")
        origin, is_start = rows[row + TEXT], first == rows[row + PIECE]
        skipped_bytes, skipped = (0, 0) if is_start else (self._byte_ends[first - 1], self._token_ends[first - 1])
        utf8 = self._text.read_bytes(origin + skipped_bytes, origin + self._byte_ends[last - 1])
        text = utf8.decode() if is_start else utf8.decode().lstrip()
        start = self._char_ends[last - 1] - len(text)
        cuts, tokens = self._chars[first:last] - start, self._tokens[first:last] - skipped
        passage = Passage(title, text, cuts, tokens, name, date or None, bool(self._structured[n]))
        passage.indexed = IndexedText(text, utf8, self._char_ends[first:last], self._token_ends[first:last], start)
        return passage


def open_corpus(
    options: CorpusOptions, tokenizer: Tokenizer, executor: Executor | None = None, wording: Wording | None = None
) -> Corpus:
    """Reuse the index of these files, options and tokenizer, or build it."""
    from longgen.index.building.cache import ensure_index  # workers only reopen an index, so they skip the readers

    return Corpus(ensure_index(options, tokenizer, executor or Executor()), wording)
