"""Lays a draft's blocks out among its filler, and records where each one went."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import Passage
from longgen.core.rows import Span
from longgen.generation.assembly.filler import FillerDocument
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, LineBlock, SentenceBlock, ShownDocument, TurnBlock
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP, Markers

_LOOK_BACK = 12
_STOPS = frozenset(".!?…\"'”’»)]।؟")
_WIDE_STOPS = frozenset("。！？」』）")
_ALL_STOPS = _STOPS | _WIDE_STOPS


@dataclass(frozen=True, slots=True)
class Pieces:
    """What stays the same while the amount of filler is adjusted.

    Attributes:
        draft: The draft.
        blocks: Its blocks, sorted by position.
        heads: For a block that may stretch, the start of its text, which is always shown.
        located: The blocks that hold evidence.
        numbers: The numbers of the document blocks, if documents are not numbered in order.
    """

    draft: Draft
    blocks: Sequence[BaseBlock]
    heads: Mapping[BaseBlock, str]
    located: Collection[BaseBlock]
    numbers: Mapping[BaseBlock, int]


class _Writer:
    """Writes a prompt from start to end."""

    def __init__(self, pieces: Pieces, markers: Markers) -> None:
        self._pieces, self._markers = pieces, markers
        self._layout = Layout()
        self._role = "user"
        self._parts: list[str] = []
        self._length = 0
        self._earlier_length = 0  # of the finished messages, each with the gap that joins it to the next
        self._number = 0
        self._opened: list[tuple[int, int, Passage, str | None, int]] = []

    def write(self, text: str, block: BaseBlock | None = None) -> None:
        end = self._length + len(text)
        if block is not None:
            self._layout.numbers[block] = self._number
            if block in self._pieces.located:
                span = Span(message=len(self._layout.messages), start=self._length, end=end)
                self._layout.spans.setdefault(block, []).append(span)
        self._parts.append(text)
        self._length = end

    def _start_paragraph(self) -> None:
        self.write(GAP if self._length else "")

    def _switch_to(self, role: str) -> None:
        if role != self._role:
            self._layout.messages.append({"role": self._role, "content": "".join(self._parts)})
            self._earlier_length += self._length + len(GAP)
            self._role, self._parts, self._length = role, [], 0

    def open_document(self, passage: Passage, date: str | None, number: int | None) -> None:
        self._number = number or len(self._opened) + 1
        previous_end = self._earlier_length + self._length
        if self._pieces.draft.questions:  # plain text has no headers
            self._start_paragraph()
            self.write(self._markers.header(self._number, passage.title, date))
        self._start_paragraph()
        self._opened.append((previous_end, self._earlier_length + self._length, passage, date, self._number))

    def write_document(self, block: DocumentBlock, rest: str) -> None:
        self.open_document(block.passage, block.passage.date, self._pieces.numbers.get(block))
        self.write(self._pieces.heads.get(block, block.passage.text) + rest, block)

    def write_turn(self, block: TurnBlock) -> None:
        self._switch_to("user")
        self._start_paragraph()
        self.write(block.request, block)
        self._switch_to("assistant")
        self.write(block.reply, block)

    def write_filler(self, document: FillerDocument, inserts: Sequence[tuple[int, BaseBlock]]) -> None:
        """Write a filler document, with each block at its character offset."""
        text, done, after_turn = document.text, 0, False
        for cut, block in inserts:
            if isinstance(block, LineBlock):
                cut = len(text) if (line_end := text.find("\n", cut)) < 0 else line_end
            if cut > done:
                self.write(GAP + text[done:cut].lstrip() if after_turn else text[done:cut])
                done = cut
            after_turn = isinstance(block, TurnBlock)
            if isinstance(block, SentenceBlock):
                self.write(
                    "\n" if isinstance(block, LineBlock) else GAP if document.passage.structured else _gap(text, done)
                )
                self.write(block.text, block)
            elif isinstance(block, TurnBlock):
                self.write_turn(block)
        if done < len(text):
            self.write(GAP + text[done:].lstrip() if after_turn else text[done:])

    def finish(self) -> Layout:
        """End with a message from the user, to which the question can be added."""
        last_end = self._earlier_length + self._length
        if self._pieces.draft.questions and self._role == "user":
            self._start_paragraph()
            self.write(self._markers.end)
        self._switch_to("user")
        self._switch_to("")
        layout = self._layout
        body = GAP.join(message["content"] for message in layout.messages)
        ends = [previous_end for previous_end, *_ in self._opened[1:]] + [last_end]
        for (_, start, passage, date, number), end in zip(self._opened, ends, strict=True):
            layout.documents.append(ShownDocument(number, passage.title, date, body[start:end], start, passage.doc_id))
            if passage.piece_ids:
                layout.doc_ids += passage.piece_ids[: int(passage.cuts.searchsorted(end - start, "right"))]
            elif passage.doc_id is not None:
                layout.doc_ids.append(passage.doc_id)
        layout.doc_ids = list(dict.fromkeys(layout.doc_ids))
        return layout


def _gap(text: str, cut: int) -> str:
    """Return the white space to put before a sentence inserted at a cut, to match the text around it."""
    last, following = text[cut - 1], text[cut : cut + 2]
    if following[:1] == " ":
        return following if following == "  " else " "
    if last in _WIDE_STOPS:
        return ""
    if last in _STOPS or following[:1] not in ("", "\n"):
        return " "
    return GAP if following in ("", GAP) else "\n"  # after a heading, a list item or a trimmed sentence


def _apart(at: NDArray[np.int64], last: int) -> NDArray[np.int64]:
    """Move increasing cut numbers as little as possible so that some text follows each."""
    steps = np.arange(len(at))
    return np.asarray(np.maximum(np.minimum(np.maximum.accumulate(at - steps), last - steps[-1]) + steps, 0))


def _in_prose(text: str, cuts: Sequence[int], k: int, first: int) -> int:
    """Return cut `k`, or one a little before it, that follows a sentence and not a heading, list item or sign-off."""
    n = k
    while n >= first and k - n <= _LOOK_BACK:
        if text[cuts[n] - 1] in _ALL_STOPS and cuts[n] < len(text):
            return cuts[n]
        n -= 1
    return cuts[k]


def _place(
    blocks: Sequence[BaseBlock], filler: Sequence[FillerDocument], starts: Sequence[int]
) -> tuple[list[list[BaseBlock]], list[list[tuple[int, BaseBlock]]]]:
    """Return the blocks that go before each filler document or after the last, and those inside each, with offsets.

    `starts` holds the number of filler tokens before each document, and then their total.
    """
    total = max(starts[-1], 1)
    tokens = np.concatenate([document.tokens + start for document, start in zip(filler, starts, strict=False)])
    wanted = np.array([position_of(block) for block in blocks]) * total
    at = np.minimum(tokens.searchsorted(wanted), len(tokens) - 1)
    if blocks and all(isinstance(block, TurnBlock) for block in blocks):
        at = _apart(at, len(tokens) - 2)
    first_cuts = np.cumsum([0, *(len(document.cuts) for document in filler)])
    document_of = first_cuts.searchsorted(at, "right") - 1
    cuts = np.concatenate([document.cuts for document in filler]).tolist()

    before: list[list[BaseBlock]] = [[] for _ in starts]
    inside: list[list[tuple[int, BaseBlock]]] = [[] for _ in filler]
    for block, n, k, first in zip(
        blocks, document_of.tolist(), at.tolist(), first_cuts[document_of].tolist(), strict=True
    ):
        if isinstance(block, SentenceBlock):
            inside[n].append((_in_prose(filler[n].text, cuts, k, first), block))
        elif isinstance(block, TurnBlock) and not block.opens_chat:
            inside[n].append((cuts[k], block))
        else:
            before[n + (2 * position_of(block) * total > starts[n] + starts[n + 1])].append(block)
    return before, inside


def position_of(block: BaseBlock) -> float:
    """Return the key that blocks are sorted by. A turn that opens the chat comes before all others."""
    return -1 if type(block) is TurnBlock and block.opens_chat else block.position


def lay_out(pieces: Pieces, taken: Sequence[FillerDocument], markers: Markers) -> Layout:
    """Return the layout of a draft's blocks among the filler that was taken for it."""
    rests = {document.continues: document.gap + document.text for document in taken if document.continues}
    filler = [document for document in taken if not document.continues]
    starts = [0, *accumulate(document.body for document in filler)]
    before, inside = _place(pieces.blocks, filler, starts) if filler else ([list(pieces.blocks)], [])
    clock, writer = pieces.draft.clock, _Writer(pieces, markers)
    writer.write(pieces.draft.intro)
    for n, blocks in enumerate(before):
        for block in blocks:
            if isinstance(block, DocumentBlock):
                writer.write_document(block, rests.get(block, ""))
            elif isinstance(block, TurnBlock):
                writer.write_turn(block)
        if n < len(filler):
            passage = filler[n].passage
            date = passage.date or (clock(starts[n + 1] / max(starts[-1], 1)) if clock else None)
            writer.open_document(passage, date, filler[n].number)
            writer.write_filler(filler[n], inside[n])
    return writer.finish()
