"""Shortens a row for display: its start, its end and its evidence, with the filler between them left out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from longgen.core.rows import Message, Row

WHOLE_CHARACTERS = 5000
"""A row up to this size is shown whole."""
_START, _END, _AROUND = 450, 1200, 140
_LONGEST_WORD = 30
_LONGEST_EVIDENCE = 1200
_MOST_EVIDENCE = 40
_SMALLEST_GAP = 200
_SPACE = re.compile(r"\s")


@dataclass(frozen=True, slots=True)
class Piece:
    """One piece of an excerpt. `text` is the role in a `role` piece, and says how much is left out in a `gap`."""

    kind: Literal["text", "evidence", "gap", "role"]
    text: str


def clipped(text: str, most: int) -> str:
    """Shorten a long text to its start and its end, since a reply's answer comes last."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]} [… {len(text) - most // 2 * 2:,} characters …] {text[-(most // 2) :]}"


def _messages(row: Row) -> Sequence[Message]:
    return row.prompt or [{"role": "", "content": row.text or ""}]


def _layout(row: Row) -> tuple[list[int], list[tuple[int, int]]]:
    """Return the messages' offsets, with the total length last, and the evidence spans in their joined text."""
    starts = [0, *accumulate(len(message["content"]) for message in _messages(row))]
    spans = [(starts[s["message"]] + s["start"], starts[s["message"]] + s["end"]) for s in row.evidence or ()]
    return starts, sorted(spans)


def evidence_depths(row: Row) -> list[float]:
    """Return where each piece of evidence lies in the prompt, from 0 to 1."""
    if row.depth is not None:
        return [row.depth]
    starts, spans = _layout(row)
    return [(start + end) / 2 / starts[-1] for start, end in spans]


def _between_words(text: str, at: int) -> int:
    """Return the next word boundary, or `at` itself if none is near, as in a script with no spaces."""
    space = _SPACE.search(text, at, at + _LONGEST_WORD) if at else None
    return space.start() if space else at


def _shown(text: str, spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the ranges to show, in order, with those that are close together merged."""
    size = len(text)
    if size <= WHOLE_CHARACTERS:
        return [(0, size)]
    wanted = [(0, _START), (size - _END, size)]
    for start, end in spans[:_MOST_EVIDENCE]:
        wanted.append((max(start - _AROUND, 0), min(end + _AROUND, start + _LONGEST_EVIDENCE, size)))
    ranges: list[tuple[int, int]] = []
    for start, end in sorted((_between_words(text, a), _between_words(text, b)) for a, b in wanted):
        if ranges and start - ranges[-1][1] < _SMALLEST_GAP:
            ranges[-1] = (ranges[-1][0], max(ranges[-1][1], end))
        else:
            ranges.append((start, end))
    return ranges


def excerpt(row: Row) -> Iterator[Piece]:
    """Yield the pieces in which the report shows a row."""
    messages, (starts, spans) = _messages(row), _layout(row)
    text = "".join(message["content"] for message in messages)
    roles = {start: message["role"] for start, message in zip(starts, messages, strict=False) if len(messages) > 1}
    edges = sorted({*starts, *(edge for span in spans for edge in span)})
    reached = 0
    for start, end in _shown(text, spans):
        if start > reached:
            hidden = sum(reached <= first and last <= start for first, last in spans)
            more = f", with {hidden:,} more pieces of evidence" if hidden else ""
            yield Piece("gap", f"{start - reached:,} characters{more}")
        cuts = [start, *(edge for edge in edges if start < edge < end), end]
        for left, right in pairwise(cuts):
            if left in roles:
                yield Piece("role", roles[left])
            yield Piece("evidence" if any(a <= left < b for a, b in spans) else "text", text[left:right])
        reached = end
