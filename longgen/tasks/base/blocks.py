"""Blocks: the pieces of text that a task puts into a row. The assembler fits filler around them."""

from dataclasses import KW_ONLY, dataclass
from random import Random
from typing import TypeVar

from longgen.core.documents import Passage
from longgen.core.segments import Segment, find_segments


class BaseBlock:
    """What every block has.

    Documents keep their order among themselves, and so do the other blocks.

    Attributes:
        position: Where the block goes, from 0 (the start of the filler) to 1 (its end).
        evidence: Whether the whole block is evidence for the draft's question.
        note: What a worked answer concludes from the block.
    """

    position: float
    evidence: bool
    note: str

    def span(self, start: int, end: int, note: str = "") -> "Evidence":
        """Return characters `start:end` of the block's text as evidence for a question."""
        return Evidence(self, start, end, note)


BlockT = TypeVar("BlockT", bound=BaseBlock)


@dataclass(slots=True, eq=False)
class SentenceBlock(BaseBlock):
    """A sentence that is inserted after one of the filler's sentences.

    Attributes:
        text: The sentence.
        position: Where it goes, from 0 (the start of the filler) to 1 (its end).
        evidence: Whether it is evidence for the draft's question.
        note: What a worked answer concludes from it.
    """

    text: str
    position: float = 0.0
    _: KW_ONLY
    evidence: bool = False
    note: str = ""


@dataclass(slots=True, eq=False)
class LineBlock(SentenceBlock):
    """A line of its own inside a filler document, such as a speaker's turn in a transcript.

    Attributes:
        text: The line.
        position: Where it goes, from 0 (the start of the filler) to 1 (its end).
        evidence: Whether it is evidence for the draft's question.
        note: What a worked answer concludes from it.
    """


@dataclass(slots=True, eq=False)
class DocumentBlock(BaseBlock):
    """A document under a header of its own.

    Attributes:
        passage: Its title, date and text.
        position: Where it goes, from 0 (the start of the filler) to 1 (its end).
        evidence: Whether the whole document is evidence for the draft's question.
        note: What a worked answer concludes from it.
        stretch: Instead of showing it whole, show it up to the end of its last evidence span, and as much further as
            the row's length allows. Filler is used only once all of it is shown.
        always_shown: With `stretch`, how many of its characters are shown, wherever its evidence ends.
    """

    passage: Passage
    position: float = 0.0
    _: KW_ONLY
    evidence: bool = False
    note: str = ""
    stretch: bool = False
    always_shown: int = 0


@dataclass(slots=True, eq=False)
class TurnBlock(BaseBlock):
    """An exchange between the user and the assistant in a chat.

    Attributes:
        request: What the user says.
        reply: How the assistant's message opens. It goes on with filler.
        position: Where it goes, from 0 (the start of the filler) to 1 (its end).
        evidence: Whether it is evidence for the draft's question.
        note: What a worked answer concludes from it.
        opens_chat: Put it before all the filler.
    """

    request: str
    reply: str
    position: float = 0.0
    _: KW_ONLY
    evidence: bool = False
    note: str = ""
    opens_chat: bool = False


@dataclass(frozen=True, slots=True)
class ShownDocument:
    """A document as a prompt shows it.

    Attributes:
        number: The number in its header.
        title: The title in its header.
        date: The date in its header, if there is one.
        text: The text under the header.
        start: Where `text` starts in the prompt, with the messages joined by blank lines.
        doc_id: Its id in the corpus. It is None for a simulated document, and in a prompt that was read back.
    """

    number: int
    title: str
    date: str | None
    text: str
    start: int
    doc_id: str | None = None

    @property
    def segments(self) -> list[Segment]:
        """The speakers' turns if the document is a conversation, and otherwise its headings and paragraphs."""
        return find_segments(self.text)

    def span(self, start: int, end: int, note: str = "") -> "Evidence":
        """Return characters `start:end` of `text` as evidence for a question."""
        return Evidence(self, start, end, note)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A span of text that an answer rests on. Get one from the `span` method of a block or a shown document.

    Attributes:
        within: The block or document that holds it.
        start: The offset of its first character in that text.
        end: The offset just after its last character.
        note: What a worked answer concludes from it.
    """

    within: BaseBlock | ShownDocument
    start: int
    end: int
    note: str = ""


def spread(rng: Random, blocks: list[BlockT]) -> list[BlockT]:
    """Give each block a random position within its own equal part of the row, keeping their order.

    Args:
        rng: The random stream to draw the positions from.
        blocks: The blocks, which are changed in place.

    Returns:
        The same list.
    """
    for n, block in enumerate(blocks):
        block.position = (n + 0.1 + 0.8 * rng.random()) / len(blocks)
    return blocks
