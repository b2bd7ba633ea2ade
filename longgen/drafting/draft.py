"""What a task hands to the assembler."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from longgen.core.documents import Passage


class Redraw(Exception):
    """This draw cannot become a row. The slot is drawn again, a bounded number of times.

    With `filler_only`, the truth and the question are kept.
    """

    def __init__(self, reason: str, *, filler_only: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.filler_only = filler_only


@dataclass(slots=True, eq=False)
class Block:
    """Text that goes into the row whole: evidence or a decoy.

    `position` runs from 0 to 1 along the filler. A block stands as a `sentence` after one of the filler's,
    as a `line` of its own, as a `document` under `title`, or as a `turn`, in which the user says `title`
    and the assistant's reply opens with `text`. Documents keep their order among themselves, and so do
    the other blocks. `note` is what a worked answer concludes from the block. The assembler sets
    `document` to the number of the document that the block ends up in.
    """

    text: str
    position: float = 0.0
    evidence: bool = False
    stands: Literal["sentence", "line", "document", "turn"] = "sentence"
    title: str = ""
    doc_id: str | None = None
    note: str = ""
    document: int = 0


@dataclass(slots=True)
class Draft:
    """A row before it is fitted to its length.

    `answer` is the gold, or a function that gives it once the blocks know their documents. Filler that
    holds any of `guards` is passed over. `clock` dates undated filler by its position. `conclusion` is the
    last step of a worked answer. A draft with no `question` becomes plain text.
    """

    filler: Iterator[Passage]
    intro: str = ""
    question: str = ""
    blocks: list[Block] = field(default_factory=list)
    answer: Any = None
    scoring: dict[str, Any] = field(default_factory=dict)
    guards: Sequence[str] = ()
    clock: Callable[[float], str] | None = None
    conclusion: str = ""
    difficulty: dict[str, Any] = field(default_factory=dict)
    answer_source: str = "program"
    altered: bool = False
