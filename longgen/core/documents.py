"""A corpus's documents, the questions that came with them, and the passages that rows are filled with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longgen.core.segments import Segment, find_segments

DocumentType = Literal["prose", "code", "table", "log", "labelled"]
DOCUMENT_TYPES: tuple[DocumentType, ...] = ("prose", "code", "table", "log", "labelled")
OMISSION = "[…]"
"""The paragraph that stands where a passage was cut out of a held-out document."""


@dataclass(frozen=True, slots=True)
class Document:
    """One document of a corpus.

    Attributes:
        id: Its own id, or else its file's path and its record's number.
        text: Its whole text.
        title: Its title, if it has one.
        date: Its date in ISO 8601, as precise as the source.
        author: Its author, if it has one.
        group: What it shares with its related documents, under `group_by`.
        summary: Its reference summary, under `summary_field`.
        source: The `name` of the entry under `corpus.paths` that it came from.
        path: Its file's path within that entry.
        collection: The larger work that it is part of, such as a book or a repository.
        metadata: Its record's other short fields, as text.
        is_revision: Whether the other documents of its collection are other versions of it.
        type: `prose`; `code`, which is any file of a repository; `table`, which is a block of a table's rows as CSV;
            `log`, which is a chat with tool calls; or `labelled`.
        label: Its class, under `label_field`.
    """

    id: str
    text: str
    title: str | None = None
    date: str | None = None
    author: str | None = None
    group: str | None = None
    summary: str | None = None
    source: str | None = None
    path: str | None = None
    collection: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    is_revision: bool = False
    type: DocumentType = "prose"
    label: str | None = None

    @property
    def segments(self) -> list[Segment]:
        """The speakers' turns if the document is a conversation, and otherwise its headings and paragraphs."""
        return find_segments(self.text)


@dataclass(frozen=True, slots=True)
class ReferenceQuestion:
    """A user's own question, its accepted answers, the numbers of its gold documents, and its record's `columns`."""

    id: str
    text: str
    answers: tuple[str, ...]
    documents: tuple[int, ...]
    columns: Mapping[str, str] = field(default_factory=dict, hash=False, kw_only=True)


class IndexedText(NamedTuple):
    """A passage's text as the index has it. `cuts` and `tokens` count from the start of its document.

    Attributes:
        text: The text.
        utf8: Its bytes, perhaps after some white space.
        cuts: Where its sentences end.
        tokens: The tokens up to each cut. Between two cuts at word breaks, the difference is exact.
        start: Where it starts.
    """

    text: str
    utf8: bytes
    cuts: memoryview
    tokens: memoryview
    start: int

    def __reduce__(self) -> tuple[Any, ...]:
        """Copy it as None, since views of the index cannot be copied."""
        return type(None), ()


@dataclass(slots=True)
class Passage:
    """A document, or an excerpt of one, ready to go into a row.

    Attributes:
        title: The title, on one line.
        text: The text, with no white space at either end.
        cuts: The increasing character offsets at which a sentence or line ends, before the white space that follows.
            The last is `len(text)`.
        tokens: For each cut, about how many tokens the text has up to there. If it is None, the assembler counts.
        doc_id: The document's id in the corpus, or None for a simulated document.
        date: The date for its header, if any.
        structured: Whether it is code, a table or a log. Such text is cut only at `cuts`, and a sentence that is
            planted in it gets a paragraph of its own.
        piece_ids: If it is made from several documents, the id of the one that ends at each cut.
        cut_last: As filler, it is shortened only if it is the row's last.
    """

    title: str
    text: str
    cuts: NDArray[np.int64]
    tokens: NDArray[np.int64] | None = None
    doc_id: str | None = None
    date: str | None = None
    structured: bool = False
    piece_ids: Sequence[str] = ()
    cut_last: bool = False
    _indexed: IndexedText | None = field(default=None, init=False, repr=False, compare=False)

    @property
    def indexed(self) -> IndexedText | None:
        """What the index knows of the text, if it came from there and has not been changed."""
        return self._indexed if self._indexed and self._indexed.text is self.text else None

    @indexed.setter
    def indexed(self, indexed: IndexedText) -> None:
        self._indexed = indexed

    @classmethod
    def whole(cls, title: str, text: str, doc_id: str | None = None, date: str | None = None) -> Self:
        """Return a passage that cannot be cut, for text that a task has written or changed itself."""
        return cls(title, text, np.array([len(text)], np.int64), None, doc_id, date)
