"""Lays blocks into filler, and notes where the evidence went."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from longgen.assemble.filler import FillerDocument
from longgen.core.rows import Message, Span
from longgen.drafting.draft import Block, Draft
from longgen.wording.groups import Groups

GAP = "\n\n"
_LOOK_BACK = 12
_STOPS = frozenset(".!?…\"'”’»)]।؟")
_WIDE_STOPS = frozenset("。！？」』）")
_ALL_STOPS = _STOPS | _WIDE_STOPS


class Markers:
    """The lines that open each document and close them all."""

    def __init__(self, groups: Groups) -> None:
        def pattern(name: str, *slots: str) -> str:
            groups.check_slots(name, slots)
            return groups.parse(name, groups.texts(name)[0]).pattern

        self._undated = pattern("header", "number", "title")
        self._dated = pattern("dated_header", "number", "title", "date")
        self.end = pattern("end").format()
        self.opening = groups.parse("header", groups.texts("header")[0]).literals[0]

    def header(self, number: int, title: str, date: str | None) -> str:
        return (self._dated if date else self._undated).format(number=number, title=title, date=date)


@dataclass(slots=True)
class Woven:
    """A prompt. `intro` is a span of its first message, and `question` of its last."""

    messages: list[Message] = field(default_factory=list)
    evidence: list[Span] = field(default_factory=list)
    doc_ids: dict[str, None] = field(default_factory=dict)
    intro: tuple[int, int] = (0, 0)
    question: tuple[int, int] = (0, 0)

    @property
    def depth(self) -> float | None:
        """The share of the other text, between instruction and question, that comes before lone evidence."""
        if len(self.evidence) != 1 or len(self.messages) != 1:
            return None
        before, after = self.evidence[0]["start"] - self.intro[1], self.question[0] - self.evidence[0]["end"]
        return round(before / (before + after), 4)


class _Writer:
    def __init__(self, markers: Markers) -> None:
        self.woven = Woven()
        self.role = "user"
        self.length = 0
        self.documents = 0
        self._markers = markers
        self._parts: list[str] = []

    def write(self, text: str, evidence: bool = False) -> None:
        end = self.length + len(text)
        if evidence:
            self.woven.evidence.append({"message": len(self.woven.messages), "start": self.length, "end": end})
        self._parts.append(text)
        self.length = end

    def paragraph(self, text: str, evidence: bool = False) -> None:
        self.write(GAP if self.length else "")
        self.write(text, evidence)

    def switch_to(self, role: str) -> None:
        if role != self.role:
            self.woven.messages.append({"role": self.role, "content": "".join(self._parts)})
            self.role, self._parts, self.length = role, [], 0

    def open_document(self, title: str | None, date: str | None, doc_id: str | None) -> None:
        self.documents += 1
        if title is not None:
            self.paragraph(self._markers.header(self.documents, title, date))
        self.write(GAP if self.length else "")
        if doc_id is not None:
            self.woven.doc_ids[doc_id] = None

    def whole(self, block: Block) -> None:
        """A block that needs no host: a document, or a turn."""
        if block.stands == "document":
            self.open_document(block.title, None, block.doc_id)
        else:
            self.switch_to("user")
            self.paragraph(block.title, block.evidence)
            self.switch_to("assistant")
        self.write(block.text, block.evidence)
        block.document = self.documents

    def host(self, text: str, blocks: Sequence[tuple[int, Block]]) -> None:
        done = 0
        after_turn = False
        for cut, block in blocks:
            if block.stands == "sentence" and not block.evidence and not after_turn:  # nearly all, so kept short
                cut = max(cut, done)
                parts = text[done:cut], _gap(text, cut), block.text
                self._parts += parts
                self.length += cut - done + len(parts[1]) + len(block.text)
                block.document, done = self.documents, cut
                continue
            if block.stands == "line":
                cut = len(text) if (line_end := text.find("\n", cut)) < 0 else line_end
            if cut > done:
                self.write(GAP + text[done:cut].lstrip() if after_turn else text[done:cut])
                done = cut
            after_turn = block.stands == "turn"
            if after_turn:
                self.whole(block)
            else:
                self.write("\n" if block.stands == "line" else _gap(text, done))
                self.write(block.text, block.evidence)
                block.document = self.documents
        if done < len(text):
            self.write(GAP + text[done:].lstrip() if after_turn else text[done:])


def _gap(text: str, cut: int) -> str:
    """The white space before a sentence that is inserted at a cut: the same as its neighbours have."""
    last, following = text[cut - 1], text[cut : cut + 2]
    if following[:1] == " ":
        return following if following == "  " else " "
    if last in _WIDE_STOPS:
        return ""
    if last in _STOPS or following[:1] not in ("", "\n"):
        return " "
    return GAP if following in ("", GAP) else "\n"  # after a heading, a list item or a trimmed sentence


def _apart(at: NDArray[np.int64], last: int) -> NDArray[np.int64]:
    """Rising cuts, moved as little as it takes to leave some text after each."""
    steps = np.arange(len(at))
    return np.asarray(np.maximum(np.minimum(np.maximum.accumulate(at - steps), last - steps[-1]) + steps, 0))


def _in_prose(text: str, cuts: Sequence[int], k: int, first: int) -> int:
    """Cut `k`, or one a little before it, that follows a sentence: not a heading, a list item or a sign-off."""
    n = k
    while n >= first and k - n <= _LOOK_BACK:
        if text[cuts[n] - 1] in _ALL_STOPS and cuts[n] < len(text):
            return cuts[n]
        n -= 1
    return cuts[k]


def weave(draft: Draft, hosts: Sequence[FillerDocument], markers: Markers) -> Woven:
    """`draft.blocks` must be sorted by position. Turns at negative positions come before all filler."""
    ends = np.cumsum([host.body for host in hosts])
    total = max(int(ends[-1]), 1)
    starts = [0, *ends.tolist()]
    tokens = np.concatenate([host.tokens + start for host, start in zip(hosts, starts, strict=False)])
    wanted = np.array([block.position for block in draft.blocks]) * total
    at = np.minimum(tokens.searchsorted(wanted), len(tokens) - 1)
    if draft.blocks and all(block.stands == "turn" for block in draft.blocks):
        at = _apart(at, len(tokens) - 2)
    firsts = np.cumsum([0, *(len(host.cuts) for host in hosts)])
    host_of = firsts.searchsorted(at, "right") - 1
    cuts = np.concatenate([host.cuts for host in hosts]).tolist()
    places = zip(draft.blocks, host_of.tolist(), at.tolist(), firsts[host_of].tolist(), strict=True)

    before: list[list[Block]] = [[] for _ in starts]
    inside: list[list[tuple[int, Block]]] = [[] for _ in hosts]
    for block, n, k, first in places:
        if block.stands == "document" or block.position < 0:
            before[n + (2 * block.position * total > starts[n] + starts[n + 1])].append(block)
        else:
            inside[n].append((cuts[k] if block.stands == "turn" else _in_prose(hosts[n].text, cuts, k, first), block))

    writer = _Writer(markers)
    writer.write(draft.intro)
    for n, host in enumerate(hosts):
        for block in before[n]:
            writer.whole(block)
        passage = host.passage
        date = passage.date or (draft.clock(starts[n + 1] / total) if draft.clock else None)
        writer.open_document(passage.title if draft.question else None, date, passage.doc_id)
        writer.host(host.text, inside[n])
    for block in before[-1]:
        writer.whole(block)
    if draft.question and writer.role == "user":
        writer.paragraph(markers.end)
    writer.switch_to("user")
    if draft.question:
        writer.paragraph(draft.question)
    woven = writer.woven
    woven.intro, woven.question = (0, len(draft.intro)), (writer.length - len(draft.question), writer.length)
    writer.switch_to("")
    return woven
