"""Cuts a prompt into pieces, so that the page can show a few places in it and fold the rest away."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice, pairwise
from typing import Literal

from longgen.core.rows import Message, Row, Span
from longgen.tasks.base.markers import GAP, Markers

Place = tuple[int, int]
"""A start and an end in the text of a prompt's messages, joined with nothing between them."""

ENDS = -1
"""The number of the view that shows a prompt's start and its end."""
SMALLEST_FOLD = 200
"""A stretch of fewer characters is shown, since a fold would take as much room."""

_END_CHARACTERS, _AROUND = 450, 160
_LONGEST_WORD = 30
_LONGEST_PLACE = 4000
_MOST_MARKED = 16_000
_MOST_FINDS = 3
_SHORTEST_FIND, _LONGEST_FIND = 3, 300
_SPACE = re.compile(r"\s")


@dataclass(slots=True)
class Piece:
    """A stretch of a prompt.

    Attributes:
        text: Its text.
        kind: `header` for the line that opens a document.
        role: The role of the message that starts with it, if the prompt has several.
        marked: The views that highlight it.
        shown: The views that show it.
    """

    text: str
    kind: Literal["text", "header"] = "text"
    role: str = ""
    marked: set[int] = field(default_factory=set)
    shown: set[int] = field(default_factory=set)


def _messages(row: Row) -> Sequence[Message]:
    return row.prompt or [{"role": "", "content": row.text}]


def _starts(row: Row) -> list[int]:
    """Return where each message starts, and then the total length."""
    return [0, *accumulate(len(message["content"]) for message in _messages(row))]


def places_of(row: Row, spans: Sequence[Span]) -> list[Place]:
    """Return the places of some of a row's spans, in order."""
    starts = _starts(row)
    return sorted((starts[span["message"]] + span["start"], starts[span["message"]] + span["end"]) for span in spans)


def evidence_depths(row: Row) -> list[float]:
    """Return where each piece of evidence lies in the prompt, from 0 to 1."""
    if row.depth is not None:
        return [row.depth]
    size = _starts(row)[-1]
    return [(start + end) / 2 / size for start, end in places_of(row, row.evidence)]


class PromptText:
    """The text of one row's prompt, with the headers of its documents."""

    def __init__(self, row: Row, markers: Markers) -> None:
        self._row, self._starts = row, _starts(row)
        self._text = "".join(message["content"] for message in _messages(row))
        self._headers = [
            (start + header.start() - len(GAP), start + header.end() - len(GAP))
            for start, message in zip(self._starts, row.prompt, strict=False)
            for header in markers.find_headers(GAP + message["content"])
        ]

    def find(self, words: str) -> list[Place]:
        """Return the first few places in the documents that have a model's answer word for word."""
        words = words.strip().strip("*\"'“”.").strip()
        if not _SHORTEST_FIND <= len(words) <= _LONGEST_FIND:
            return []
        # The literal comes first, which makes the search far faster than a leading look-behind would.
        pattern = re.compile(rf"{re.escape(words)}(?<![A-Za-z0-9].{{{len(words)}}})(?![A-Za-z0-9])", re.DOTALL)
        found = (
            match.span()
            for _, message, start, end in self._row.context_parts
            for match in pattern.finditer(self._text, self._starts[message] + start, self._starts[message] + end)
        )
        return list(islice(found, _MOST_FINDS))

    def _between_words(self, at: int) -> int:
        """Return the next word boundary, or `at` itself if none is near, as in a script with no spaces."""
        at = min(max(at, 0), len(self._text))
        space = _SPACE.search(self._text, at, at + _LONGEST_WORD) if at else None
        return space.end() if space else at

    def _around(self, places: Sequence[Place]) -> Iterator[Place]:
        """Yield what a view shows: its places with some of their documents' text, and those documents' headers."""
        room, size = _MOST_MARKED, len(self._text)
        for start, end in places:
            before = bisect_right(self._headers, (start, size))
            first, last = 0, self._headers[before][0] if before < len(self._headers) else size
            if before:
                first, body = self._headers[before - 1]
                # A short first line is shown too, since a table's names its columns.
                yield first, max(body, self._text.find("\n", body + len(GAP), min(body + SMALLEST_FOLD, last)))
            if room > 0:
                stop = self._between_words(min(end + _AROUND, start + _LONGEST_PLACE))
                yield max(self._between_words(start - _AROUND), first), min(stop, max(last, end))
                room -= min(end - start, _LONGEST_PLACE)

    def pieces(self, views: Mapping[int, Sequence[Place]]) -> list[Piece]:
        """Return the whole text in pieces. A view is a set of places to highlight, such as one question's evidence."""
        size = len(self._text)
        shown = {view: list(self._around(places)) for view, places in views.items()}
        if ENDS in views:
            start, end = self._between_words(_END_CHARACTERS), self._between_words(size - _END_CHARACTERS)
            shown[ENDS] = [(0, start), (end, size)]
        every = [self._headers, *views.values(), *shown.values()]
        edges = sorted({*self._starts, *(min(edge, size) for places in every for place in places for edge in place)})
        pieces = [Piece(self._text[start:end]) for start, end in pairwise(edges)]

        def within(places: Sequence[Place]) -> Iterator[Piece]:
            return (
                piece for start, end in places for piece in pieces[bisect_left(edges, start) : bisect_left(edges, end)]
            )

        for piece in within(self._headers):
            piece.kind = "header"
        for view, places in views.items():
            for piece in within(places):
                piece.marked.add(view)
            for piece in within(shown[view]):
                piece.shown.add(view)
        if len(self._row.prompt) > 1:
            for message, place in zip(self._row.prompt, pairwise(self._starts), strict=True):
                for piece in islice(within([place]), 1):
                    piece.role = message["role"]
        return pieces
