"""Finds the wording that both sides of the holdout have, and cuts shared passages out of the held-out prose.

The training side keeps its text, so a training set stays as it is when documents for an eval are added.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import OMISSION, Document
from longgen.core.segments import find_turns
from longgen.index import store
from longgen.index.building.pieces import TEXT_STREAMS, StoredText, store_texts
from longgen.index.fingerprints import FEWEST_SHARED, Fingerprints, FingerprintSet
from longgen.index.words import SEQUENCE_WORDS, Hashes, Numbers, Words
from longgen.models.tokens import Tokenizer
from longgen.reading.files.limits import MIB

_CUT_WORDS = 24
"""The shortest passage that is cut. It is half of what `verify` calls a leak, and longer than a stock phrase."""
_FEWEST_WORDS_INSIDE = 4
"""A sentence beside a passage is not cut because it happens to start or end with the same word or two."""
_LEAST_KEPT = 0.1
"""A document that would keep less than this share of its text is not used at all."""
_FINGERPRINTS_AT_ONCE = 1 << 21


class CutDocument(NamedTuple):
    """What is left of a document, and the passages that were cut out of it."""

    kept: str
    passages: list[str]


def _without_shared_passages(text: str, cuts: Sequence[int], training: FingerprintSet) -> CutDocument:
    """Return a text without the sentences, which end at `cuts`, that lie in a passage which `training` has too."""
    spans = list(pairwise([0, *cuts]))
    words = Words([text[start:end] for start, end in spans], terms=False).each()
    edges = np.cumsum([0, *map(len, words)])
    is_cut = np.zeros(len(spans), bool)
    for first, end in Fingerprints.of(text, np.concatenate(words)).shared_passages(training, _CUT_WORDS):
        low, high = edges.searchsorted(first, "right") - 1, edges.searchsorted(end)
        around = edges[low : high + 1]
        is_cut[low:high] |= np.diff(around.clip(first, end)) >= np.diff(around).clip(max=_FEWEST_WORDS_INSIDE)
    for before, after in pairwise(np.flatnonzero(is_cut).tolist()):  # a scrap between two passages goes with them
        is_cut[before:after] |= edges[after] - edges[before + 1] < SEQUENCE_WORDS
    for turn in find_turns(text) if is_cut.any() else ():  # without its label, a turn would read as the last speaker's
        first, last = np.searchsorted(cuts, [turn.start + 1, turn.end])
        is_cut[first : last + 1] |= is_cut[first]
    kept, passages = [], []
    for cut, group in groupby(zip(is_cut.tolist(), spans, strict=True), key=lambda piece: piece[0]):
        stretch = [span for _, span in group]
        part = text[stretch[0][0] : stretch[-1][1]].strip()
        kept.append(OMISSION if cut else part)
        passages += [part] * cut
    return CutDocument("\n\n".join(kept), passages)


def _fingerprints(folder: Path, edges: Numbers, is_wanted: NDArray[np.bool_]) -> Iterator[Hashes]:
    """Yield the fingerprints of some documents, in batches."""
    for start in range(0, edges[-1], _FINGERPRINTS_AT_ONCE):
        hashes = np.fromfile(folder / "fingerprints", np.uint64, _FINGERPRINTS_AT_ONCE, offset=8 * start)
        yield hashes[is_wanted.repeat(np.diff(edges.clip(start, start + len(hashes))))]


class SharedPassages:
    """The wording that the two sides of an index share, while it is built.

    Args:
        folder: The index.
        sides: Each document's side. That of a document which is left with next to no text is changed to neither.
        edges: Where each document's fingerprints start in their file, and where the last one's end.

    Attributes:
        shortened: The documents that passages were cut from, by number.
    """

    def __init__(self, folder: Path, sides: NDArray[np.int8], edges: Numbers) -> None:
        self._folder, self._sides = folder, sides
        parts = list(_fingerprints(folder, edges, sides == 1))
        held_out = FingerprintSet.of(parts)
        training = _fingerprints(folder, edges, sides == 0) if len(held_out.hashes) else ()
        self._shared = FingerprintSet.of(np.unique(held_out.shared_with(hashes)) for hashes in training)
        places = np.flatnonzero(np.concatenate([np.empty(0, bool), *map(self._shared.has, parts)]))
        owners = (np.diff(edges) * (sides == 1)).cumsum().searchsorted(places, "right")
        self._overlapping = np.flatnonzero(np.bincount(owners) >= FEWEST_SHARED)
        self._tokens_cut = np.zeros(len(sides), np.int64)
        self.shortened: dict[int, CutDocument] = {}

    def cut(self, prose: Numbers, lengths: Numbers, tokenizer: Tokenizer) -> None:
        """Cut the shared passages out of the held-out ones among these documents, and update their `lengths`."""
        rows = np.fromfile(self._folder / "rows", np.int64).reshape(-1, store.ROW)
        texts, cuts = store.Text(self._folder / "text"), store.map_numbers(self._folder / "chars")
        for n in np.intersect1d(self._overlapping, prose).tolist():
            text = texts.read(*rows[n : n + 2, store.TEXT])
            cut = _without_shared_passages(text, cuts[slice(*rows[n : n + 2, store.PIECE])].tolist(), self._shared)
            if len(cut.kept) < _LEAST_KEPT * len(text) or Fingerprints.of(cut.kept).is_leaked(
                self._shared, is_prose=True
            ):
                self._sides[n], self._tokens_cut[n] = store.NEITHER, lengths[n]
            elif cut.passages:
                self.shortened[n] = cut
        del texts, cuts
        kept = [Document("", cut.kept) for cut in self.shortened.values()]
        stored = dict(zip(self.shortened, store_texts(kept, tokenizer), strict=True))
        for n, text_left in stored.items():
            self._tokens_cut[n], lengths[n] = lengths[n] - text_left.tokens, text_left.tokens
        if stored:
            _replace_texts(self._folder, rows, stored)

    def save(self, *, guard_rows: bool) -> None:
        """Write the shared fingerprints and, if rows are to be checked against them, the documents that have them."""
        self._shared.hashes.tofile(self._folder / "shared_fingerprints")
        self._overlapping[: None if guard_rows else 0].tofile(self._folder / "overlapping")

    def summary(self, used: Numbers) -> dict[str, int]:
        """Return how many of the `used` documents were `shortened` or `left_out`, and the `tokens` that they lost."""
        shortened, changed = int(np.isin(used, list(self.shortened)).sum()), self._tokens_cut[used] != 0
        left_out = int((changed & (self._sides[used] == store.NEITHER)).sum())
        return {"shortened": shortened, "left_out": left_out, "tokens": int(self._tokens_cut[used].sum())}


def _replace_texts(folder: Path, rows: Numbers, stored: Mapping[int, StoredText]) -> None:
    """Write the index's text and pieces again, with some documents' replaced. `stored` is in increasing order."""
    for place, name in enumerate(TEXT_STREAMS):
        size = {"text": 1, "firsts": 4}.get(name, 8)
        starts = (size * rows[:, store.TEXT if name == "text" else store.PIECE]).tolist()
        with (folder / name).open("rb") as old, (folder / "replaced").open("wb") as new:
            for n, text in stored.items():
                _copy(old, new, starts[n])
                new.write(text.streams[place])
                old.seek(starts[n + 1])
            _copy(old, new, starts[-1])
        (folder / "replaced").replace(folder / name)
    sizes = np.diff(rows, axis=0)
    for n, text in stored.items():
        sizes[n, [store.TEXT, store.PIECE]] = len(text.streams[0]), len(text.streams[1]) // 8
    np.vstack([rows[:1], sizes.cumsum(axis=0)]).tofile(folder / "rows")


def _copy(old: BinaryIO, new: BinaryIO, end: int) -> None:
    while chunk := old.read(min(end - old.tell(), MIB)):
        new.write(chunk)
