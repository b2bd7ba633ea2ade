"""Writes a draft's questions one by one, and each only once if its documents keep their numbers."""

from collections.abc import Sequence
from itertools import count
from typing import cast

from longgen.generation.assembly.questions import QuestionWriter
from longgen.generation.assembly.written import Written
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout


def numbered_in_order(blocks: Sequence[BaseBlock]) -> Layout:
    """Return a guess at some blocks' layout. It is right if they are documents with no filler among them."""
    return Layout(numbers=dict(zip(blocks, count(1))))


class SingleQuestionWriter:
    """Writing answers is most of the work on a row with many, and a task tries each before the fit writes it again."""

    def __init__(self, writer: QuestionWriter) -> None:
        self._writer, self.thinks = writer, writer.thinks

    def write(self, question: Question, closing: str | None, blocks: Sequence[BaseBlock], layout: Layout) -> Written:
        """Return a question as it is asked by itself, and its reply."""
        if question.last_written and question.last_written[0].items() <= layout.numbers.items():
            return cast(Written, question.last_written[1])
        written = self._writer.write([question], closing, blocks, layout)
        # Other blocks take their titles from the layout.
        if question.evidence is not None and {*map(type, layout.numbers)} == {DocumentBlock}:
            question.last_written = layout.numbers, written
        return written

    def try_out(self, question: Question, blocks: Sequence[BaseBlock]) -> tuple[str, str, list[str]]:
        """Return a question's words, its reply, and the parts of a gold that no layout changes."""
        written = self.write(question, None, (), numbered_in_order(blocks))
        _, answer_type, gold, _ = written.answers[0]
        return written.asked, written.reply, [] if callable(question.answer) else answer_type.substrings(gold)
