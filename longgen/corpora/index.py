"""Opens a corpus's memory-mapped index, which is built once and shared by all workers."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from longgen.core.documents import Document, Passage
from longgen.corpora.indexing.store import ABOUT, NOTES, ORIGIN, PIECE, ROW, SIDES, SUMMARY, TEXT, Text, map_numbers
from longgen.corpora.options import CorpusOptions
from longgen.corpora.side import Side
from longgen.tokens import Tokenizer

__all__ = ["Corpus", "Side", "open_corpus"]

from stringzilla import contains

Derived = TypeVar("Derived")

_NEAR_TOKENS = 150
_COLLECTIONS_KEPT = 16
_TEXTS_KEPT = 100_000
_SAMPLE_DOCUMENTS, _SAMPLE_TOKENS = 200, 1000


class Corpus:
    """An indexed corpus. Documents are numbered from 0, duplicates included, and `lengths` has their token counts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._summary: dict[str, Any] = json.loads((folder / SUMMARY).read_bytes())["summary"]
        self.fingerprint: str = self._summary["fingerprint"]
        self.lengths = map_numbers(folder / "lengths")
        self._text, self._about, self._notes = (Text(folder / name) for name in ("text", "about", "notes"))
        self._derived: dict[object, object] = {}
        self._samples = cache(self._sample)
        self.commonness = lru_cache(_TEXTS_KEPT)(self._commonness)
        """Gives the share of a sample of a side's documents that have a text."""
        self._origin, self._collections = Text(folder / "origin"), map_numbers(folder / "collections")
        self._chars, self._tokens = map_numbers(folder / "chars"), map_numbers(folder / "tokens")
        # Memory views give single values several times faster than arrays do.
        self._char_ends, self._token_ends = self._chars.data, self._tokens.data
        self._byte_ends, self._rows = map_numbers(folder / "bytes").data, map_numbers(folder / "rows").data
        self._firsts = map_numbers(folder / "firsts", np.int32).data
        self._sides = [Side(folder, name, self._summary["sides"][name]["tokens"]) for name in SIDES]

    def __reduce__(self) -> tuple[type["Corpus"], tuple[Path]]:
        return Corpus, (self.folder,)

    def __len__(self) -> int:
        return len(self.lengths)

    def summary(self) -> dict[str, Any]:
        """Return what was read, left out and changed. docs/corpus.md describes the keys."""
        return deepcopy(self._summary)

    def side(self, held_out: bool) -> Side:
        """Return the held-out side or the train side."""
        return self._sides[bool(held_out)]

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

    def collection(self, n: int) -> list[int]:
        """Return the documents in document `n`'s collection, in reading order. With no collection, that is `n`."""
        key = self._collections[n]
        members = np.flatnonzero(self._collections == key).tolist() if key else [int(n)]
        return sorted(members, key=self._path_order)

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

    def _sample(self, side: Side) -> list[str]:
        step = max(len(side.documents) // _SAMPLE_DOCUMENTS, 1)
        return [self.passage(n, _SAMPLE_TOKENS, 0.5).text for n in side.documents[::step].tolist()]

    def _commonness(self, side: Side, text: str) -> float:
        sample = self._samples(side)
        return sum(contains(passage, text) for passage in sample) / len(sample)

    def _path_order(self, n: int) -> list[str]:
        """Sorts `ch2` before `ch10`."""
        path = json.loads(self._part(self._origin, ORIGIN, n))[1] or ""
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path)]

    def passage(self, n: int, max_tokens: int | None = None, at: float = 0.0) -> Passage:
        """Return document `n` whole if it fits, or else as many whole sentences as fit `max_tokens`, at least one.

        `at` slides the excerpt from the document's start (0) to its end (1).
        """
        row, rows, ends = int(n) * ROW, self._rows, self._token_ends
        low, high, origin = rows[row + PIECE], rows[row + ROW + PIECE], rows[row + TEXT]
        name, title, date = self._about.read(rows[row + ABOUT], rows[row + ROW + ABOUT]).split("\0")
        first, last = low, high
        if max_tokens is not None and ends[high - 1] > max_tokens:
            wanted = int(at * (ends[high - 1] - max_tokens))
            first = bisect_right(ends, wanted, low, high - 1)
            line = low + self._firsts[first]
            if wanted - (ends[line - 1] if line > low else 0) <= min(_NEAR_TOKENS, max_tokens // 2):
                first = line
            last = bisect_right(ends, (ends[first - 1] if first > low else 0) + max_tokens, first + 1, high)
        end = origin + self._byte_ends[last - 1]
        cuts, tokens = self._chars[first:last], self._tokens[first:last]
        if first == low:
            return Passage(title, self._text.read(origin, end), cuts.copy(), tokens.copy(), name, date or None)
        text = self._text.read(origin + self._byte_ends[first - 1], end).lstrip()
        shift = self._char_ends[last - 1] - len(text)
        return Passage(title, text, cuts - shift, tokens - ends[first - 1], name, date or None)


def open_corpus(options: CorpusOptions, tokenizer: Tokenizer) -> Corpus:
    """Reuse the index of these files, options and tokenizer, or build it."""
    from longgen.corpora.indexing.cache import ensure_index  # workers only reopen an index, so they skip the readers

    return Corpus(ensure_index(options, tokenizer))
