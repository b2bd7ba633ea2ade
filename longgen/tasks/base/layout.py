"""Where a draft's blocks and filler ended up."""

from bisect import bisect_right
from dataclasses import dataclass, field

from longgen.core.rows import Message, Span
from longgen.tasks.base.blocks import BaseBlock, Evidence, ShownDocument
from longgen.tasks.base.markers import message_offsets


@dataclass(slots=True)
class Layout:
    """The context of a row, fitted to its length: everything before the question.

    Attributes:
        messages: The prompt so far. The last message is the user's, and the question will be added to it.
        documents: The documents as they are shown, in order.
        doc_ids: The corpus documents that were used, in order.
        numbers: For each block, the number of the document that it is, or that it lies in.
        spans: For each block that holds evidence, where its text lies. A turn has two spans.
    """

    messages: list[Message] = field(default_factory=list)
    documents: list[ShownDocument] = field(default_factory=list)
    doc_ids: list[str] = field(default_factory=list)
    numbers: dict[BaseBlock, int] = field(default_factory=dict)
    spans: dict[BaseBlock, list[Span]] = field(default_factory=dict)

    def document_number(self, place: BaseBlock | ShownDocument) -> int:
        """Return the number in the header above a block."""
        return place.number if isinstance(place, ShownDocument) else self.numbers[place]

    def locate(self, evidence: BaseBlock | Evidence) -> list[Span]:
        """Return where a block, or a span inside a block or a document, lies in the messages."""
        if isinstance(evidence, BaseBlock):
            return self.spans[evidence]
        if isinstance(evidence.within, BaseBlock):
            whole = self.spans[evidence.within][-1]
            message, start = whole["message"], whole["start"] + evidence.start
        else:
            offsets, start = message_offsets(self.messages), evidence.within.start + evidence.start
            message = bisect_right(offsets, start) - 1
            start -= offsets[message]
        return [{"message": message, "start": start, "end": start + evidence.end - evidence.start}]
