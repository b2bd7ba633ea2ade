"""Where the sections of each document start."""

from bisect import bisect_left, bisect_right

import numpy as np

from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus

_LONGEST_HEADING = 100
_NO_HEADING_ENDS_WITH = frozenset('.,;:!?…。！？।؟"”)]|0123456789')


class Sections(Annotation):
    """Lists the headings: short paragraphs with no stop, and the lines that Markdown marks."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self._starts = arrays["starts"].data

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        starts: list[int] = []
        for n in documents:
            text, (cuts, _, opens), low = corpus.text(n), corpus.pieces(n), corpus.sentence_bounds(n)[0]
            is_short_paragraph = opens[1:-1] & opens[2:] & (np.diff(cuts[:-1]) < _LONGEST_HEADING)
            previous = -1
            for piece in (np.flatnonzero(is_short_paragraph) + 1).tolist():
                line = text[cuts[piece - 1] : cuts[piece]].lstrip()
                if line.startswith("#") or (line[-1] not in _NO_HEADING_ENDS_WITH and "|" not in line):
                    starts += [low + piece] * (piece - 1 != previous)  # a subheading stays with the heading above it
                    previous = piece
        return {"starts": np.array(starts, np.int64)}

    def between(self, low: int, high: int) -> list[int]:
        """Return the sentences from `low` to `high` inclusive that start a section."""
        return self._starts[bisect_left(self._starts, low) : bisect_right(self._starts, high)].tolist()
