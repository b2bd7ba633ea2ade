"""The passages and headings that can be cut out of a document, each with wrong options that fit its place as well."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from longgen.core.spacing import on_one_line
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.quotable import Quotable
from longgen.index.corpus import Corpus
from longgen.index.gap_odds import CutOverlap, candidates_of, choose_options, log_odds
from longgen.index.gap_places import Cuts, JoinedText, frequencies, hash_rows, heading_cuts, passage_cuts
from longgen.index.side import Side
from longgen.index.words import Numbers

_FEWEST_SENTENCES = 100
"""A document with fewer is too short to supply its own wrong passages."""
_TOKENS_FOR_WIDER_SPACING, _WIDEST_SPACING = 2_000_000, 6
"""A small corpus needs all its gaps, and a large one has enough without trying every sentence."""


class GapKind(IntEnum):
    """What is cut out, and where its wrong options come from."""

    PASSAGE = 0
    """From the middle of one sentence to the middle of the next. The others are from the same document."""
    BORROWED = 1
    """The same in a short document. The others are from short documents of its source and side."""
    HEADING = 2


class Cut(NamedTuple):
    """What can be cut out of a document.

    Attributes:
        document: The document.
        sentence: The corpus's sentence in which it starts. A passage ends in the next one.
        start: Its offset from the end of that sentence. `end` is measured from there too.
        first: The first sentence that is shown with it. `last` is the one after the last.
    """

    document: int
    sentence: int
    start: int
    end: int
    first: int
    last: int


class Gaps(Annotation):
    """The corpus's cuts, and for those that may be gaps, other cuts with the odds that each belongs there.

    Attributes:
        documents: Each cut's document.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.documents = arrays["cuts"][:, 0]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        pools = _pools(corpus, documents)
        if not pools:
            return {}
        text = JoinedText(corpus, list(pools))
        is_plain, overlap = Quotable.of(corpus).flags[text.numbers], CutOverlap(text)
        pool_of = np.array(list(pools.values()))[np.searchsorted(list(pools), text.documents)]
        passages = passage_cuts(text, is_plain, pool_of)
        is_short = np.bincount(text.documents)[text.documents[passages.sentences]] < _FEWEST_SENTENCES
        of_each_kind = [passages.take(~is_short), passages.take(is_short), heading_cuts(text, is_plain)]
        spacing = min(int(corpus.lengths.sum()) // _TOKENS_FOR_WIDER_SPACING + 1, _WIDEST_SPACING)
        parts = [_describe(text, overlap, of_each_kind[kind], kind, spacing) for kind in GapKind]
        sentences = {"sentences": text.numbers, "sentence_hashes": text.hashes(text.starts, text.ends)}
        return {**super().combine(corpus, parts), **sentences}

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        """Text that the corpus repeats is no option: it could stand in the filler, or fit more than one place."""
        arrays = dict(super().combine(corpus, parts))
        repeated = arrays.pop("sentences")[frequencies(arrays.pop("sentence_hashes")) > 1]
        around = np.isin(arrays["cuts"][:, 1:2] + np.arange(-1, 2), repeated)
        around[arrays["kinds"] == GapKind.HEADING, 1] = False
        measures, exists, kinds = arrays.pop("measures"), arrays.pop("exists"), arrays["kinds"][arrays["is_gap"]]
        odds = np.zeros(exists.shape, np.float32)
        for kind in np.unique(kinds):
            odds[kinds == kind] = log_odds(measures[kinds == kind], exists[kinds == kind])
        return arrays | {"repeated": np.asarray(around.any(axis=1)), "odds": odds}

    def usable(self, side: Side, count: int) -> list[Numbers]:
        """Return the gaps of each `GapKind` on a side, as rows of `count` cuts, the gap's own first.

        No gap lies in the text that is shown around another.
        """
        arrays = self.arrays
        owners = np.flatnonzero(arrays["is_gap"])
        gaps, columns = choose_options(arrays["odds"], count)
        rows = owners[gaps, None] + arrays["candidates"][gaps[:, None], columns]
        rows = rows[np.isin(self.documents[rows[:, 0]], side.documents) & ~arrays["repeated"][rows].any(axis=1)]
        rows = rows[np.lexsort((hash_rows(rows[:, 0]), -arrays["kinds"][rows[:, 0]]))]
        shown, hidden, kept = set[int](), set[int](), []
        for n, (_, sentence, _, _, first, last) in enumerate(arrays["cuts"][rows[:, 0]].tolist()):
            if sentence not in shown and sentence + 1 not in shown and hidden.isdisjoint(range(first, last)):
                shown.update(range(first, last))
                hidden.update((sentence, sentence + 1))
                kept.append(n)
        rows = rows[kept]
        return [rows[arrays["kinds"][rows[:, 0]] == kind] for kind in GapKind]

    def cuts(self, numbers: Numbers) -> Iterator[Cut]:
        """Return some cuts by their numbers."""
        return map(Cut._make, self.arrays["cuts"][numbers].tolist())

    def text(self, cut: Cut) -> str:
        """Return what a cut takes out, on one line."""
        piece = cut.sentence - self.corpus.sentence_bounds(cut.document)[0]
        one, two = (self.corpus.text_of_pieces(cut.document, n, n + 1) for n in (piece, piece + 1))
        return on_one_line(one[cut.start :] + two[: cut.end])


def _pools(corpus: Corpus, documents: range) -> dict[int, int]:
    """Number the sets of documents that lend each other options. Short ones count only if most of their source is."""
    keys: dict[int, object] = {}
    surplus = Counter[object]()
    for held_out in (False, True):
        for n in np.intersect1d(corpus.side(held_out).documents, documents).tolist():
            source, size = (held_out, corpus.source_of(n)), len(range(*corpus.sentence_bounds(n)))
            keys[n] = source if size < _FEWEST_SENTENCES else n
            surplus[source] += size if size < _FEWEST_SENTENCES else -size
    numbers: dict[object, int] = {}
    return {n: numbers.setdefault(keys[n], len(numbers)) for n in sorted(keys) if surplus[keys[n]] >= 0}


def _describe(text: JoinedText, overlap: CutOverlap, cuts: Cuts, kind: GapKind, spacing: int) -> Arrays:
    """Return the arrays for some cuts. In each `spacing` sentences, one of them is tried as a gap."""
    cuts = cuts.take(text.documents[cuts.sentences] == text.documents.take(cuts.sentences + 1, mode="wrap"))
    sentences, ends = cuts.sentences, text.ends[cuts.sentences]
    order = hash_rows(cuts.starts, cuts.groups).argsort()
    is_gap = np.zeros(len(order), np.bool_)
    is_gap[order[np.unique(sentences[order] // spacing, return_index=True)[1]]] = True
    is_gap &= text.lows[sentences] < sentences
    rows = candidates_of(text, cuts, np.flatnonzero(is_gap))
    shown = text.numbers[text.lows[sentences]], text.numbers[text.highs[sentences + 1]] + 1
    columns = [text.documents[sentences], text.numbers[sentences], cuts.starts - ends, cuts.ends - ends, *shown]
    return {
        "cuts": np.stack(columns, axis=1).astype(np.int32),
        "kinds": np.full(len(order), kind, np.int8),
        "is_gap": is_gap,
        "candidates": (rows - rows[:, :1]).astype(np.int32),
        "exists": rows >= 0,
        "measures": overlap.measure(cuts, rows),
    }
