"""Runs of a document's sentences: the passages that a teacher reads, and the evidence that its facts rest on."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from longgen.core.documents import Passage
from longgen.core.segments import find_label
from longgen.index.annotations.sections import Sections
from longgen.index.corpus import Corpus


class Sentences(NamedTuple):
    """The sentences `first:last` of a document, numbered from its start."""

    document: int
    first: int
    last: int

    @classmethod
    def all_of(cls, corpus: Corpus, document: int) -> "Sentences":
        """Return a whole document."""
        low, high = corpus.sentence_bounds(document)
        return cls(document, 0, high - low)

    def overlaps(self, other: "Sentences") -> bool:
        """Return whether the two share a sentence."""
        return self.document == other.document and self.first < other.last and other.first < self.last

    def text(self, corpus: Corpus) -> str:
        """Return their text."""
        return corpus.text_of_pieces(*self).strip()

    def passage(self, corpus: Corpus) -> Passage:
        """Return them as a passage for a row."""
        low = corpus.sentence_bounds(self.document)[0]
        return corpus.span(self.document, low + self.first, low + self.last)

    def tokens(self, corpus: Corpus) -> int:
        """Return about how many tokens they have."""
        ends = corpus.pieces(self.document).tokens
        return int(ends[self.last - 1] - (ends[self.first - 1] if self.first else 0))

    def widened(self, corpus: Corpus, before: float, after: float) -> "Sentences":
        """Return them with as many neighbouring sentences as fit in so many tokens on each side."""
        ends = corpus.pieces(self.document).tokens
        start = (ends[self.first - 1] if self.first else 0) - before
        first = int(ends.searchsorted(start)) + 1 if start > 0 else 0
        last = int(ends.searchsorted(ends[self.last - 1] + after, "right"))
        return Sentences(self.document, min(first, self.first), max(last, self.last))

    def short_of(self, others: Sequence["Sentences"], inner: "Sentences") -> "Sentences":
        """Return the part of them around `inner` that reaches into none of the others."""
        own = [other for other in others if other.document == self.document]
        first = max([self.first, *(other.last for other in own if other.last <= inner.first)])
        return Sentences(self.document, first, min([self.last, *(o.first for o in own if o.first >= inner.last)]))

    def section(self, corpus: Corpus) -> str:
        """Return the last heading before them, or an empty string. A speaker's short turn is no heading."""
        low = corpus.sentence_bounds(self.document)[0]
        headings = Sections.of(corpus).between(low, low + self.first)
        line = Sentences(self.document, at := headings[-1] - low, at + 1).text(corpus) if headings else ""
        return "" if find_label(line, 0, len(line)) else line


def dated_title(corpus: Corpus, document: int) -> str:
    """Return the title and date by which a row's header, and so a question, names a document."""
    header = Sentences(document, 0, 1).passage(corpus)
    return f"{header.title} ({header.date})" if header.date else header.title


def reading_order(corpus: Corpus, run: Sentences) -> tuple[object, ...]:
    """Return a key that sorts a work's text in its own order, and separate documents by date and title."""
    (work, rank), header = corpus.place_in_work(run.document), Sentences(run.document, 0, 1).passage(corpus)
    return ("", "", work, rank, run) if work >= 0 else (header.date or "", header.title, work, rank, run)


def merged(runs: Iterable[Sentences]) -> list[Sentences]:
    """Return the runs in order, with those that touch or overlap joined."""
    joined: list[Sentences] = []
    for run in sorted(runs):
        if joined and joined[-1].document == run.document and run.first <= joined[-1].last:
            run = joined[-1]._replace(last=max(joined.pop().last, run.last))
        joined.append(run)
    return joined


def divided(corpus: Corpus, document: int, tokens: int) -> list[Sentences]:
    """Return a whole document as even runs of up to about `tokens`."""
    ends = corpus.pieces(document).tokens
    count = max(-(-int(ends[-1]) // tokens), 1)
    edges = np.unique([0, *ends.searchsorted(np.arange(1, count) * ends[-1] / count, "right"), len(ends)])
    return [Sentences(document, first, last) for first, last in pairwise(edges.tolist())]
