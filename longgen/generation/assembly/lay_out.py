"""Lays a draft's blocks out among its filler, and records where each one went."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, filterfalse, pairwise
from operator import attrgetter
from typing import Any

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.generation.assembly.filler import FillerDocument
from longgen.models.tokens import Tokenizer
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, LineBlock, TurnBlock
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP, Markers

_LOOK_BACK = 12
_WORTH_LOOKING_UP = 700
"""Fewer characters are encoded in less time than it takes to find their count in the index."""
_STOPS = frozenset(".!?…\"'”’»)]।؟")
_WIDE_STOPS = frozenset("。！？」』）")
_ALL_STOPS = _STOPS | _WIDE_STOPS
_position = attrgetter("position")


class SortedDraft:
    """A draft's blocks by kind, each kind in order of position. It stays the same while the filler is adjusted.

    Attributes:
        draft: The draft.
        blocks: All its blocks.
        documents: The blocks that go between the filler's documents.
        opening: The turns that go before everything else.
        inserts: The sentences, lines and other turns, which go inside the filler's documents.
        turns: How many of the `inserts` are turns.
        heads: For a block that may stretch, the number of the cut up to which it is always shown.
        numbers: The numbers of the document blocks, if documents are not numbered in order.
    """

    def __init__(self, draft: Draft) -> None:
        self.draft, self.blocks = draft, sorted(draft.blocks, key=_position)
        self.documents = [block for block in self.blocks if isinstance(block, DocumentBlock)]
        self.inserts = [b for b in self.blocks if not isinstance(b, DocumentBlock)] if self.documents else self.blocks
        self.opening: list[TurnBlock] = []
        if TurnBlock in map(type, self.inserts):
            self.opening = [block for block in self.inserts if isinstance(block, TurnBlock) and block.opens_chat]
            self.inserts = list(filterfalse(self.opening.__contains__, self.inserts))
            self.blocks = list(dict.fromkeys([*self.opening, *self.blocks]))
        self.turns = list(map(type, self.inserts)).count(TurnBlock)
        self.heads = {block: self._last_needed_cut(block) for block in self.documents if block.stretch}
        if self.heads and len(self.documents) < len(self.blocks):
            raise InputError("A draft with a block that stretches may get no filler, so its blocks must be documents.")
        as_drafted = (block for block in draft.blocks if isinstance(block, DocumentBlock))
        self.numbers: dict[BaseBlock, int] = dict(zip(as_drafted, draft.numbers, strict=False)) if draft.numbers else {}

    def _last_needed_cut(self, block: DocumentBlock) -> int:
        questions = () if callable(self.draft.questions) else self.draft.questions
        spans = (e for question in questions for e in question.evidence or () if isinstance(e, Evidence))
        ends = (span.end for span in spans if span.within is block)
        return int(block.passage.cuts.searchsorted(max([block.always_shown, *ends])))


class _Writer:
    """Collects the parts of each message, from the start of a prompt to its end, and joins them once."""

    def __init__(self, intro: str, markers: Markers | None, tokenizer: Tokenizer) -> None:
        self._markers, self._tokenizer, self._layout = markers, tokenizer, Layout()
        self._role, self._parts, self._length, self._number = "user", [intro], len(intro), 0
        self._counted: list[tuple[int, int, str, int]] = []
        self._earlier_length = 0  # of the finished messages, each with the gap that joins it to the next

    def _write(self, text: str) -> None:
        self._parts.append(text)
        self._length += len(text)

    def _end_message(self) -> None:
        self._layout.messages.append({"role": self._role, "content": (content := "".join(self._parts))})
        self._earlier_length += self._length + len(GAP)
        if self._counted:
            self._layout.counted.append((content, self._counted))
            self._counted = []

    def _open(self, passage: Passage, date: str | None, number: int | None) -> None:
        layout, gap = self._layout, GAP if self._length else ""
        layout.ends.append(self._earlier_length + self._length)
        self._number = number or len(layout.ends)
        self._write(f"{gap}{self._markers.header(self._number, passage.title, date)}{GAP}" if self._markers else gap)
        layout.shown.append((passage, self._number, date, self._earlier_length + self._length))

    def _write_text(self, passage: Passage, start: int, end: int) -> None:
        """Write `start:end` of a passage."""
        origin = self._length - start
        self._parts.append(passage.text[start:end])
        self._length = origin + end
        if end - start > _WORTH_LOOKING_UP and (span := self._tokenizer.counted_span(passage, start, end)):
            self._counted.append((origin + span[0], origin + span[1], "", span[2]))

    def _write_with(
        self, passage: Passage, start: int, end: int, offsets: Sequence[int], blocks: Sequence[Any]
    ) -> None:
        """Write `start:end` of a passage, with a sentence or a line at each of some increasing offsets."""
        text, done, origin, structured = passage.text, start, self._length - start, passage.structured
        parts: list[str] = []
        places, message, shift = self._layout.places, len(self._layout.messages), origin
        for cut, block in zip(offsets, blocks, strict=True):
            if type(block) is LineBlock or structured:
                gap = "\n" if type(block) is LineBlock else GAP
            else:
                gap = " " if cut < end and text[cut] == " " != text[cut + 1] else _gap(text, cut, end)
            parts += (text[done:cut], insert := gap + block.text)
            places[block] = ((message, cut + shift + len(gap), cut + (shift := shift + len(insert))),)
            done = cut
        parts.append(text[done:end])
        self._parts += parts
        self._length = shift + end
        if not passage.indexed:
            return
        # An insert with a word break at each end leaves the count of the text around it as it is. Others split it.
        adds_up, inserts, edges = self._tokenizer.adds_up, parts[1::2], [start, end]
        if not adds_up(parts):
            edges[1:1] = [
                n
                for n, insert in zip(offsets, inserts, strict=True)
                if not adds_up([text[n - 1], insert, text[n : n + 1]])
            ]
        for first, last in pairwise(edges):
            if last - first > _WORTH_LOOKING_UP and (span := self._tokenizer.counted_span(passage, first, last)):
                low, high, tokens = span
                before = bisect_left(offsets, low)
                shift, inside = (
                    origin + len("".join(inserts[:before])),
                    "".join(inserts[before : bisect_right(offsets, high)]),
                )
                self._counted.append((shift + low, shift + high + len(inside), inside, tokens))

    def write_document(self, block: DocumentBlock, number: int | None, end: int) -> None:
        self._open(block.passage, block.passage.date, number)
        self._layout.numbers[block] = self._number
        self._layout.places[block] = ((len(self._layout.messages), self._length, self._length + end),)
        self._write_text(block.passage, 0, end)

    def write_turn(self, block: Any) -> None:
        """Write the request at the end of the user's message, or as a new one, and start the assistant's."""
        layout, request, reply = self._layout, block.request, block.reply
        if self._role == "user":
            self._write(GAP + request if self._length else request)
        else:
            self._end_message()
            self._role, self._parts, self._length = "user", [request], len(request)
        self._end_message()
        n, end = len(layout.messages), self._length
        layout.places[block], layout.numbers[block] = (
            ((n - 1, end - len(request), end), (n, 0, len(reply))),
            self._number,
        )
        self._role, self._parts, self._length = "assistant", [reply], len(reply)

    def write_filler(
        self, document: FillerDocument, date: str | None, at: Sequence[int], blocks: Sequence[BaseBlock]
    ) -> None:
        """Write a filler document, with each block at about the cut that has its number in `at`."""
        passage, cuts, start, first = document.passage, document.cuts, 0, 0
        text, last, end = passage.text, len(cuts) - 1, cuts[-1]
        self._open(passage, date, document.number)
        if not blocks:
            return self._write_text(passage, 0, end)
        self._layout.numbers.update(dict.fromkeys(blocks, self._number))
        wanted = [
            cuts[k]
            if type(block) is TurnBlock
            or (k < last and text[cuts[k] - 1] in _ALL_STOPS and type(block) is not LineBlock)
            else _offset(document, k, block)
            for k, block in zip(at, blocks, strict=True)
        ]
        offsets = [*accumulate(wanted, max), end]
        for n, block in enumerate(blocks) if TurnBlock in map(type, blocks) else ():
            if type(block) is TurnBlock:
                if first == n:
                    self._write_text(passage, start, offsets[n])
                else:
                    self._write_with(passage, start, offsets[n], offsets[first:n], blocks[first:n])
                self.write_turn(block)
                start, first = offsets[n], n + 1
                if start < offsets[first]:  # the reply goes on with a new paragraph
                    self._write(GAP)
                    start = offsets[first] - len(text[start : offsets[first]].lstrip())
        if first == len(blocks):
            return self._write_text(passage, start, end)
        return self._write_with(passage, start, end, offsets[first:-1], blocks[first:])

    def finish(self) -> Layout:
        """End with a message from the user, to which the question can be added."""
        self._layout.ends = [*self._layout.ends[1:], self._earlier_length + self._length]
        if self._role != "user":
            self._end_message()
            self._role, self._parts = "user", []
        elif self._markers:
            self._write(GAP + self._markers.end if self._length else self._markers.end)
        self._end_message()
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


def _offset(document: FillerDocument, k: int, block: BaseBlock) -> int:
    """Return where a block for cut `k` goes. It looks a little way back for a cut that follows a sentence.

    So a sentence does not follow a heading, a list item or a sign-off. A line goes at the end of a line.
    """
    text, cuts = document.passage.text, document.cuts
    cut = cuts[k]
    for n in range(min(k, len(cuts) - 2), max(k - _LOOK_BACK, 0) - 1, -1):
        if text[cuts[n] - 1] in _ALL_STOPS:
            cut = cuts[n]
            break
    if isinstance(block, LineBlock):
        return cuts[-1] if (line_end := text.find("\n", cut, cuts[-1])) < 0 else line_end
    return cut


def _cuts_for(sorted_draft: SortedDraft, filler: Sequence[FillerDocument], starts: Sequence[int]) -> list[list[int]]:
    """Return for each filler document the number of the cut at which each of its inserts goes.

    `starts` holds the number of filler tokens before each document, and then their total.
    """
    positions, total, done, found = list(map(_position, sorted_draft.inserts)), max(starts[-1], 1), 0, []
    for document, (start, end) in zip(filler, pairwise(starts), strict=True):
        first, done = done, len(positions) if document is filler[-1] else bisect_right(positions, end / total)
        tokens, last = document.tokens, len(document.tokens) - 1
        found.append([bisect_left(tokens, position * total - start, 0, last) for position in positions[first:done]])
    return _apart(found, filler) if sorted_draft.turns == len(positions) else found


def _apart(found: Sequence[Sequence[int]], filler: Sequence[FillerDocument]) -> list[list[int]]:
    """Move turns to other cuts, as little as possible, so that some text follows each."""
    firsts = [0, *accumulate(len(document.cuts) for document in filler)]
    at = [first + k for first, cuts in zip(firsts, found, strict=False) for k in cuts]
    lowest = accumulate((k - step for step, k in enumerate(at)), max)
    at = [max(min(k, firsts[-1] - 1 - len(at)) + step, 0) for step, k in enumerate(lowest)]
    return [[k - low for k in at[bisect_left(at, low) : bisect_left(at, high)]] for low, high in pairwise(firsts)]


def lay_out(
    sorted_draft: SortedDraft, taken: Sequence[FillerDocument], markers: Markers, tokenizer: Tokenizer
) -> Layout:
    """Return the layout of a draft's blocks among the filler that was taken for it."""
    draft, documents, inserts = sorted_draft.draft, sorted_draft.documents, sorted_draft.inserts
    ends = {block: int(block.passage.cuts[cut]) for block, cut in sorted_draft.heads.items()}
    ends |= {document.continues: document.cuts[-1] for document in taken if document.continues}
    filler = [document for document in taken if not document.continues]
    starts = [0, *accumulate([document.tokens[-1] for document in filler])]
    total, cuts = max(starts[-1], 1), _cuts_for(sorted_draft, filler, starts) if inserts else [[]] * len(filler)
    writer = _Writer(draft.intro, markers if draft.questions else None, tokenizer)  # plain text has no headers
    for turn in sorted_draft.opening:
        writer.write_turn(turn)

    def write_documents(first: int, last: int) -> int:
        for block in documents[first:last]:
            writer.write_document(block, sorted_draft.numbers.get(block), ends.get(block) or len(block.passage.text))
        return last

    written = inserted = 0
    for document, at, (start, end) in zip(filler, cuts, pairwise(starts), strict=True):
        if documents:  # each goes to the nearer end of the filler document that it falls in
            written = write_documents(written, bisect_right(documents, (start + end) / 2 / total, key=_position))
        date = document.passage.date or (draft.clock(end / total) if draft.clock else None)
        writer.write_filler(document, date, at, inserts[inserted : inserted + len(at)])
        inserted += len(at)
    write_documents(written, len(documents))
    return writer.finish()
