"""Lays a draft's blocks out among its filler, and records where each one went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from longgen.core.documents import Passage
from longgen.generation.assembly.filler import FillerDocument
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, LineBlock, SentenceBlock, TurnBlock
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP, Markers

_LOOK_BACK = 12
_STOPS = frozenset(".!?…\"'”’»)]।؟")
_WIDE_STOPS = frozenset("。！？」』）")
_ALL_STOPS = _STOPS | _WIDE_STOPS

_Inserts = list[tuple[int, SentenceBlock | TurnBlock]]


@dataclass(slots=True)
class Pieces:
    """What stays the same while the amount of filler is adjusted.

    Attributes:
        draft: The draft.
        blocks: Its blocks, sorted by position.
        heads: For a block that may stretch, the number of the cut up to which it is always shown.
        numbers: The numbers of the document blocks, if documents are not numbered in order.
    """

    draft: Draft
    blocks: Sequence[BaseBlock]
    heads: Mapping[DocumentBlock, int]
    numbers: dict[BaseBlock, int]


class _Writer:
    """Collects the parts of each message, from the start of a prompt to its end, and joins them once."""

    def __init__(self, markers: Markers | None, is_break: Callable[[str, int], bool]) -> None:
        self._markers, self._is_break = markers, is_break
        self._layout = Layout()
        self._role = "user"
        self._parts: list[str] = []
        self._counted: list[tuple[int, int, int]] = []
        self._length = 0
        self._earlier_length = 0  # of the finished messages, each with the gap that joins it to the next
        self._number = 0
        self._opened: list[tuple[Passage, int, str | None, int]] = []
        self._ends: list[int] = []

    def write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _mark(self, block: BaseBlock, length: int) -> None:
        """Note that the last `length` characters are a block's."""
        layout, end = self._layout, self._length
        layout.numbers[block] = self._number
        layout.places[block] = (*layout.places.get(block, ()), (len(layout.messages), end - length, end))

    def _write_span(self, passage: Passage, start: int, end: int) -> None:
        """Write some of a passage, and note the longest span of it whose tokens the index has counted exactly."""
        text, shift = passage.text, self._length - start
        self._parts.append(text[start:end])
        self._length = shift + end
        if indexed := passage.indexed:
            _, _, cuts, tokens, origin = indexed
            first, last = bisect_left(cuts, origin + start), bisect_right(cuts, origin + end) - 1
            while first < last and not self._is_break(text, cuts[first] - origin):
                first += 1
            while first < last and not self._is_break(text, cuts[last] - origin):
                last -= 1
            if first < last:
                shift -= origin
                self._counted.append((shift + cuts[first], shift + cuts[last], tokens[last] - tokens[first]))

    def _switch_to(self, role: str) -> None:
        if role != self._role:
            self._layout.messages.append({"role": self._role, "content": (content := "".join(self._parts))})
            if self._counted:
                self._layout.counted.append((content, self._counted))
            self._earlier_length += self._length + len(GAP)
            self._role, self._parts, self._counted, self._length = role, [], [], 0

    def _open(self, passage: Passage, date: str | None, number: int | None) -> None:
        self._number = number or len(self._opened) + 1
        self._ends.append(self._earlier_length + self._length)
        gap = GAP if self._length else ""
        self.write(f"{gap}{self._markers.header(self._number, passage.title, date)}{GAP}" if self._markers else gap)
        self._opened.append((passage, self._number, date, self._earlier_length + self._length))

    def write_document(self, block: DocumentBlock, number: int | None, end: int) -> None:
        self._open(block.passage, block.passage.date, number)
        self._write_span(block.passage, 0, end)
        self._mark(block, end)

    def write_turn(self, block: TurnBlock) -> None:
        self._switch_to("user")
        self.write(GAP + block.request if self._length else block.request)
        self._mark(block, len(block.request))
        self._switch_to("assistant")
        self.write(block.reply)
        self._mark(block, len(block.reply))

    def write_filler(self, document: FillerDocument, date: str | None, inserts: _Inserts) -> None:
        """Write a filler document, with each block at its character offset."""
        passage, end, done, after_turn = document.passage, document.cuts[-1], 0, False
        self._open(passage, date, document.number)
        text = passage.text
        for cut, block in (*inserts, (end, None)):
            if is_line := isinstance(block, LineBlock):
                cut = end if (line_end := text.find("\n", cut, end)) < 0 else line_end
            if cut > done:
                if after_turn:
                    self.write(GAP)
                self._write_span(passage, cut - len(text[done:cut].lstrip()) if after_turn else done, cut)
                done = cut
            if isinstance(block, SentenceBlock):
                self.write(("\n" if is_line else GAP if passage.structured else _gap(text, done, end)) + block.text)
                self._mark(block, len(block.text))
                after_turn = False
            elif block:
                self.write_turn(block)
                after_turn = True

    def finish(self) -> Layout:
        """End with a message from the user, to which the question can be added."""
        self._ends.append(self._earlier_length + self._length)
        if self._markers and self._role == "user":
            self.write(GAP + self._markers.end if self._length else self._markers.end)
        self._switch_to("user")
        self._switch_to("")
        self._layout.shown = list(zip(self._opened, self._ends[1:], strict=True))
        return self._layout


def _gap(text: str, cut: int, end: int) -> str:
    """Return the white space to put before a sentence inserted at a cut, to match the text around it."""
    last, following = text[cut - 1], text[cut : cut + 2] if cut < end else ""
    if following[:1] == " ":
        return following if following == "  " else " "
    if last in _WIDE_STOPS:
        return ""
    if last in _STOPS or following[:1] not in ("", "\n"):
        return " "
    return GAP if following in ("", GAP) else "\n"  # after a heading, a list item or a trimmed sentence


def _in_prose(text: str, cuts: Sequence[int], k: int) -> int:
    """Return cut `k`, or one a little before it, that follows a sentence and not a heading, list item or sign-off."""
    n = k - (k == len(cuts) - 1)
    while n >= 0 and k - n <= _LOOK_BACK:
        if text[cuts[n] - 1] in _ALL_STOPS:
            return cuts[n]
        n -= 1
    return cuts[k]


def _apart(places: list[tuple[int, int]], filler: Sequence[FillerDocument]) -> list[tuple[int, int]]:
    """Move increasing places, each a document and a cut, as little as possible so that some text follows each."""
    firsts = [0, *accumulate(len(document.cuts) for document in filler)]
    lowest = accumulate((firsts[n] + k - step for step, (n, k) in enumerate(places)), max)
    moved = (max(min(at, firsts[-1] - 1 - len(places)) + step, 0) for step, at in enumerate(lowest))
    return [(n := bisect_right(firsts, at) - 1, at - firsts[n]) for at in moved]


def _place(
    blocks: Sequence[BaseBlock], filler: Sequence[FillerDocument], starts: Sequence[int]
) -> tuple[list[list[BaseBlock]], list[_Inserts]]:
    """Return the blocks that go before each filler document or after the last, and those inside each, with offsets.

    `starts` holds the number of filler tokens before each document, and then their total.
    """
    points = [position_of(block) * max(starts[-1], 1) for block in blocks]
    places = []
    for point in points:
        tokens = filler[n := bisect_left(starts, point, 1, len(filler)) - 1].tokens
        places.append((n, bisect_left(tokens, point - starts[n], 0, len(tokens) - 1)))
    if all(isinstance(block, TurnBlock) for block in blocks):
        places = _apart(places, filler)
    before: list[list[BaseBlock]] = [[] for _ in starts]
    inside: list[_Inserts] = [[] for _ in filler]
    for block, point, (n, k) in zip(blocks, points, places, strict=True):
        if isinstance(block, SentenceBlock):
            inside[n].append((_in_prose(filler[n].passage.text, filler[n].cuts, k), block))
        elif isinstance(block, TurnBlock) and not block.opens_chat:
            inside[n].append((filler[n].cuts[k], block))
        else:
            before[n + (2 * point > starts[n] + starts[n + 1])].append(block)
    return before, inside


def position_of(block: BaseBlock) -> float:
    """Return the key that blocks are sorted by. A turn that opens the chat comes before all others."""
    return -1 if type(block) is TurnBlock and block.opens_chat else block.position


def lay_out(
    pieces: Pieces, taken: Sequence[FillerDocument], markers: Markers, is_break: Callable[[str, int], bool]
) -> Layout:
    """Return the layout of a draft's blocks among the filler that was taken for it. Plain text has no `markers`."""
    ends = {block: int(block.passage.cuts[cut]) for block, cut in pieces.heads.items()}
    ends |= {document.continues: document.cuts[-1] for document in taken if document.continues}
    filler = [document for document in taken if not document.continues]
    starts = [0, *accumulate([document.tokens[-1] for document in filler])]
    before, inside = _place(pieces.blocks, filler, starts) if filler else ([list(pieces.blocks)], [])
    clock, writer = pieces.draft.clock, _Writer(markers if pieces.draft.questions else None, is_break)
    writer.write(pieces.draft.intro)
    for n, blocks in enumerate(before):
        for block in blocks:
            if isinstance(block, DocumentBlock):
                writer.write_document(block, pieces.numbers.get(block), ends.get(block) or len(block.passage.text))
            elif isinstance(block, TurnBlock):
                writer.write_turn(block)
        if n < len(filler):
            date = filler[n].passage.date or (clock(starts[n + 1] / max(starts[-1], 1)) if clock else None)
            writer.write_filler(filler[n], date, inside[n])
    return writer.finish()
