"""A stored prompt as a task's `derive` and `shortcuts` see it: its text, and nothing that the generator knew."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from longgen.core.row_format import ContextPart, FormatOptions, arrange
from longgen.core.rows import Message, Row, Span
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.markers import GAP, Markers, message_offsets
from longgen.wording.groups import Groups

ShownRecord = tuple[tuple[str, str], ...]
"""A table's record as a prompt shows it: the column's name and the value, for each cell that is not empty."""


@dataclass(frozen=True)
class Prompt:
    """The documents and one question of a row, read back from its text.

    Attributes:
        documents: The documents, found by their headers.
        question: The question, with its instruction on how to answer.
        body: Everything before the question, with the messages joined by blank lines.
        groups: The wording that the row was written with.
        offsets: Where each message starts in `body`.
        sources: For a question whose `proof` is `source`, the whole text of each corpus document in the row.
        parts: Where each message lies in the stored prompt, if that is not in the default format.
    """

    documents: list[ShownDocument]
    question: str
    body: str
    groups: Groups
    offsets: list[int]
    sources: Sequence[str] = field(default=(), kw_only=True)
    parts: Sequence[ContextPart] = field(default=(), kw_only=True)

    @classmethod
    def of_row(cls, row: Row, groups: Groups, markers: Markers) -> "Prompt":
        """Read a row in any format. Tasks see the same prompt in all of them."""
        if not row.format.context:
            return cls.read(row.prompt, groups, markers)
        messages = arrange(row.context, row.question, FormatOptions()).messages
        return replace(cls.read(messages, groups, markers), parts=row.context_parts)

    @classmethod
    def read(cls, messages: Sequence[Message], groups: Groups, markers: Markers) -> "Prompt":
        """Split a row's messages into documents and the question that follows them."""
        last, _, question = messages[-1]["content"].rpartition(markers.end + GAP)
        body = GAP.join([*(message["content"] for message in messages[:-1]), last])
        headers = markers.find_headers(body)
        ends = [header.start() for header in headers[1:]] + [len(body)]
        documents = []
        for header, end in zip(headers, ends, strict=False):
            start, date = header.end() + len(GAP), header.groupdict().get("date")
            documents.append(
                ShownDocument(int(header["number"]), header["title"], date, body[start : end - len(GAP)], start)
            )
        return Prompt(documents, question, body, groups, message_offsets(messages))

    def place(self, span: Span) -> tuple[int, int]:
        """Return where a span of one message lies in `body`."""
        if self.parts:
            holding = [
                n for n, part in enumerate(self.parts) if part.holds(span["message"], span["start"], span["end"])
            ]
            offset = self.offsets[holding[0]] - self.parts[holding[0]].start
        else:
            offset = self.offsets[span["message"]]
        return offset + span["start"], offset + span["end"]

    def asking(self, question: str) -> Self:
        """Return the same documents with one of the row's several questions."""
        return replace(self, question=question)

    def only(self, places: Sequence[tuple[int, int]]) -> Self:
        """Return the prompt with every header, but with only the text at these places of `body` under them."""

        def kept(document: ShownDocument) -> ShownDocument:
            text, first, last = document.text, document.start, document.start + len(document.text)
            pieces = [text[max(a - first, 0) : b - first] for a, b in places if a < last and b > first]
            return ShownDocument(document.number, document.title, document.date, GAP.join(filter(None, pieces)), first)

        places = sorted(places)
        return replace(self, documents=[kept(document) for document in self.documents])

    def span_fault(self, start: int, end: int) -> str | None:
        """Return what is wrong with the edges of a piece of evidence in `body`, or None if they are sound."""
        text = self.body[start:end]
        return "starts or ends with white space" if text != text.strip() else None

    def question_form(self) -> str:
        """Return the question without its figures, which is all that the `no_context` solver goes by."""
        return re.sub(r"\d+", "", self.question)

    def invented_names(self) -> set[str]:
        """Return the names that the task made up. They must not occur on both sides of the holdout."""
        return set()

    def held_out_phrasings(self) -> set[str]:
        """Return the phrasings in the prompt that belong to one side of the holdout."""
        return set()


@dataclass(slots=True)  # not frozen, which would make the thousands in a long row three times as slow to create
class Guess:
    """Something in a prompt that a cheating solver could give as the answer, or as one item of it.

    Attributes:
        value: The answer or item, in the form of the gold.
        start: Where the text that suggests it starts in the prompt's `body`.
        end: Where that text ends.
        near: Whether that text names what the question names.
        plausible: Whether the question could mean it. Chance is a random pick among the plausible guesses.
        date: The date of its source, as a tuple that sorts.
        cues: Further numbers to judge it by. For each name, one solver picks the guess with the highest.
        features: Numbers that only the audit's learned ranker uses.
        part: For an answer with one item for each gap or blank, the index of the one that this guess is for.
    """

    value: Any
    start: int
    end: int
    near: bool = True
    plausible: bool = True
    date: tuple[int, ...] = ()
    cues: Mapping[str, float] = field(default_factory=dict)
    features: Mapping[str, float] = field(default_factory=dict)
    part: int | None = None
