"""Where a draft's blocks and filler ended up."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from longgen.core.documents import Passage
from longgen.core.rows import CountedText, Message
from longgen.tasks.base.blocks import BaseBlock, Evidence, ShownDocument
from longgen.tasks.base.markers import GAP, message_offsets

Place = tuple[int, int, int]
"""The number of a message, and a start and an end in its text."""


@dataclass
class Layout:
    """The context of a row, fitted to its length: everything before the question.

    Attributes:
        messages: The prompt so far. The last message is the user's, and the question will be added to it.
        numbers: For each block, the number of the document that it is, or that it lies in.
        places: Where each block's text lies. A turn has two places.
        shown: What `documents` is made from: each one's passage, number, date and start.
        ends: Where each of them ends.
        counted: The messages of which the index has counted a part.
    """

    messages: list[Message] = field(default_factory=list)
    numbers: dict[BaseBlock, int] = field(default_factory=dict)
    places: dict[BaseBlock, Sequence[Place]] = field(default_factory=dict)
    shown: list[tuple[Passage, int, str | None, int]] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    counted: list[CountedText] = field(default_factory=list)

    @cached_property
    def documents(self) -> list[ShownDocument]:
        """The documents as they are shown, in order."""
        body = GAP.join([message["content"] for message in self.messages])
        return [
            ShownDocument(number, passage.title, date, body[start:end], start, passage.doc_id)
            for (passage, number, date, start), end in zip(self.shown, self.ends, strict=True)
        ]

    @property
    def doc_ids(self) -> list[str]:
        """The corpus documents that were used, in order."""
        ids: list[str] = []
        for (passage, _, _, start), end in zip(self.shown, self.ends, strict=True):
            if passage.piece_ids:
                ids += passage.piece_ids[: int(passage.cuts.searchsorted(end - start, "right"))]
            elif passage.doc_id is not None:
                ids.append(passage.doc_id)
        return list(dict.fromkeys(ids))

    def document_number(self, place: BaseBlock | ShownDocument) -> int:
        """Return the number in the header above a block."""
        return place.number if isinstance(place, ShownDocument) else self.numbers[place]

    def locate(self, evidence: BaseBlock | Evidence) -> Sequence[Place]:
        """Return where a block, or a span inside a block or a document, lies in the messages."""
        if isinstance(evidence, BaseBlock):
            return self.places[evidence]
        if isinstance(evidence.within, BaseBlock):
            message, start, _ = self.places[evidence.within][-1]
        else:
            offsets = message_offsets(self.messages)
            message = bisect_right(offsets, evidence.within.start + evidence.start) - 1
            start = evidence.within.start - offsets[message]
        return [(message, start + evidence.start, start + evidence.end)]
