"""Cuts one unbroken stretch of a given length out of a repository, a book or a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.units import allowed_shortfall
from longgen.index.corpus import Corpus, DocumentPieces
from longgen.tasks.base.markers import GAP


@dataclass(frozen=True, slots=True)
class _Member:
    """One document of the stretch.

    Attributes:
        heading: What a stretch that starts in it opens with: a file's path, or a table's header.
        joint: What comes between it and the document before.
        first: The first of its pieces to show. A table's header is not repeated.
    """

    number: int
    pieces: DocumentPieces
    heading: str
    joint: str
    first: int


class Stretches:
    """Makes passages that run on from one document into the next, and start and end only at cuts.

    Args:
        corpus: The corpus.
        count_tokens: Counts a text's tokens.
        file_heading: Gives the line that goes above a file of code, from its path.
    """

    def __init__(self, corpus: Corpus, count_tokens: Callable[[str], int], file_heading: Callable[[str], str]) -> None:
        self._corpus, self._count, self._file_heading = corpus, count_tokens, file_heading

    def cut(self, documents: NDArray[np.int64], position: int, target: int) -> tuple[int, Passage]:
        """Return the first document and the text of a stretch that makes a row of `target` tokens.

        It starts near token `position` of the documents, and at the start of one if it can. Raises `Redraw` if no
        stretch near there ends at a cut.
        """
        ends = self._corpus.lengths[documents].cumsum()
        low, high = ends.searchsorted([position - target // 2, position + 2 * target])
        numbers = documents[low : high + 1].tolist()
        parts = [self._part(n, before) for n, before in zip(numbers, [None, *numbers], strict=False)]
        owners = np.concatenate([np.full(len(part.pieces.cuts) - part.first, n) for n, part in enumerate(parts)])
        pieces = np.concatenate([np.arange(part.first, len(part.pieces.cuts)) for part in parts])
        opens = np.concatenate([part.pieces.opens[part.first :] for part in parts])
        sizes = np.concatenate([np.diff(part.pieces.tokens, prepend=0)[part.first :] for part in parts])
        at_start = np.diff(owners, prepend=-1) > 0
        totals = (sizes + at_start * np.array([self._count(part.joint) for part in parts])[owners]).cumsum()
        # For a stretch from each piece: the tokens that come before it, less those of its heading.
        skipped = totals - sizes - np.array([self._count(part.heading) for part in parts])[owners]
        aim, margin = target - allowed_shortfall(target) // 2 - 2, allowed_shortfall(target) // 4
        lasts = np.minimum(totals.searchsorted(skipped + aim - margin), len(totals) - 1)
        fitting = np.flatnonzero(opens & (np.abs(totals[lasts] - skipped - aim) <= margin))
        if not len(fitting):
            raise Redraw("no stretch of whole definitions, rows or sentences has this length; ask for longer rows")
        distances = np.abs(skipped - (position - (ends[low - 1] if low else 0))) + ~at_start * (target // 2)
        first = int(fitting[distances[fitting].argmin()])
        last = min(int(totals.searchsorted(skipped[first] + target + allowed_shortfall(target))), len(totals) - 1) + 1
        text, cuts, ids = self._join(parts, owners[first:last], pieces[first:last])
        passage = Passage("", text, cuts, totals[first:last] - skipped[first], structured=True, piece_ids=ids)
        return numbers[owners[first]], passage

    def _part(self, n: int, before: int | None) -> _Member:
        corpus, pieces = self._corpus, self._corpus.pieces(n)
        if corpus.type_of(n) == "table" and len(pieces.cuts) > 1:
            heading = corpus.text_of_pieces(n, 0, 1) + "\n"
            return _Member(
                n,
                pieces,
                heading,
                "\n" if before is not None and corpus.same_collection(n, before) else GAP + heading,
                1,
            )
        heading = self._file_heading(corpus.title(n)) if corpus.type_of(n) == "code" else ""
        return _Member(n, pieces, heading, GAP + heading, 0)

    def _join(
        self, parts: Sequence[_Member], owners: NDArray[np.int64], pieces: NDArray[np.int64]
    ) -> tuple[str, NDArray[np.int64], list[str]]:
        """Return the text of some consecutive pieces, where each ends in it, and the id of each one's document."""
        texts, cuts, ids, length = list[str](), [], list[str](), 0
        for owner in np.unique(owners).tolist():
            part, shown = parts[owner], pieces[owners == owner]
            body = self._corpus.text_of_pieces(part.number, shown[0], shown[-1] + 1).lstrip()
            texts.append((part.joint if texts else part.heading) + body)
            length += len(texts[-1])
            cuts.append(part.pieces.cuts[shown] - part.pieces.cuts[shown[-1]] + length)
            ids += [self._corpus.doc_id(part.number)] * len(shown)
        return "".join(texts), np.concatenate(cuts), ids
