"""The short forms that a task may draft in, and how they become the typed blocks and questions that are assembled."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from longgen.core.documents import Passage
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, LineBlock, SentenceBlock, TurnBlock
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout


@dataclass(slots=True, eq=False)
class Block(BaseBlock):
    """A block of any type. The typed blocks, such as `SentenceBlock`, say the same more clearly.

    Attributes:
        text: The sentence, the line, the document's text, or the assistant's reply in a turn.
        position: Where it goes, from 0 (the start of the filler) to 1 (its end). A turn with a negative position opens
            the chat.
        evidence: Whether it is evidence for the draft's question.
        stands: Its type: `sentence`, `line`, `document` or `turn`.
        title: A document's title, or the user's request in a turn.
        doc_id: A document's id in the corpus, if it comes from there.
        note: What a worked answer concludes from it.
        document: The number of the block's document. It is set before a draft's `answer` function is called.
    """

    text: str
    position: float = 0.0
    evidence: bool = False
    stands: Literal["sentence", "line", "document", "turn"] = "sentence"
    title: str = ""
    doc_id: str | None = None
    note: str = ""
    document: int = 0

    def typed(self) -> BaseBlock:
        """Return the same block as the class that `stands` names."""
        common: dict[str, Any] = {"position": max(self.position, 0), "evidence": self.evidence, "note": self.note}
        if self.stands == "document":
            return DocumentBlock(Passage.whole(self.title, self.text, self.doc_id), **common)
        if self.stands == "turn":
            return TurnBlock(self.title, self.text, opens_chat=self.position < 0, **common)
        return (LineBlock if self.stands == "line" else SentenceBlock)(self.text, **common)


def expand(draft: Draft) -> Draft:
    """Return a draft that has only typed blocks, and has its question, if any, in `questions`."""
    typed = {block: block.typed() for block in draft.blocks if isinstance(block, Block)}
    if typed:
        draft = replace(draft, blocks=[typed[block] if isinstance(block, Block) else block for block in draft.blocks])
    if not draft.question:
        return draft
    given = draft.answer

    def numbered_answer(layout: Layout) -> Any:
        for block, own in typed.items():
            block.document = layout.document_number(own)
        return given()

    question = Question(
        draft.question,
        numbered_answer if callable(given) and not _takes_layout(given) else given,
        draft.scoring.get("type", "text"),
        conclusion=draft.conclusion,
        difficulty=draft.difficulty,
        scoring=draft.scoring,
    )
    return replace(draft, question="", questions=[question], closing="")


def _takes_layout(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind()
    except TypeError:
        return True
    return False
