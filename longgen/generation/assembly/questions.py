"""Writes what follows a row's documents: its questions, and the completion that answers them."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, ClassVar

from longgen.core.errors import Redraw
from longgen.core.spacing import on_one_line
from longgen.generation.assembly.citing import with_sources
from longgen.generation.assembly.written import Answered, Written
from longgen.scoring.numbered import write_numbered
from longgen.tasks.base.blocks import BaseBlock, Evidence
from longgen.tasks.base.citations import quoted_text
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.task import Task
from longgen.wording.groups import Groups

_LONGEST_QUOTE = 700


def questions_for(draft: Draft, layout: Layout) -> Sequence[Question]:
    """Return a draft's questions, which its task may choose only now that it sees the documents."""
    if not (questions := draft.questions(layout.documents) if callable(draft.questions) else draft.questions):
        raise Redraw("the task found no question to ask of these documents")
    return questions


def conclusion_of(question: Question, layout: Layout) -> list[str]:
    """Return the lines of a question's conclusion."""
    conclusion = question.conclusion
    return ((conclusion(layout) if callable(conclusion) else conclusion) or "").split("\n")


class QuestionWriter:
    """Writes questions in one task's wording, and completions that end with an `Answer:` line.

    With `worked`, the completions show their steps. With `thinks`, those go in the chat template's reasoning field.
    With `cite`, they list their sources.
    """

    sources_come_first: ClassVar[bool] = True

    def __init__(
        self, task: type[Task[Any]], groups: Groups, *, worked: bool, thinks: bool = False, cite: bool = False
    ) -> None:
        self._task, self._groups, self._worked, self.thinks, self._cite = task, groups, worked, thinks, cite
        self._quote = groups.fixed("quote", "number", "text").pattern
        self._fixed = cache(lambda group, **slots: groups.fixed(group, *slots).pattern.format(**slots))

    def write(
        self, questions: Sequence[Question], closing: str | None, blocks: Sequence[BaseBlock], layout: Layout
    ) -> Written:
        """Settle the golds in a layout, and write them. A question that names no evidence has the marked `blocks`."""
        answers = [
            Answered(
                question,
                self._task.answer_type({"type": question.answer_type, **question.scoring}),
                question.answer(layout) if callable(question.answer) else question.answer,
                [block for block in blocks if block.evidence] if question.evidence is None else question.evidence,
            )
            for question in questions
        ]
        written = self._complete(answers, closing, layout)
        return (
            with_sources(written, self._groups, layout, before_answer=self.sources_come_first)
            if self._cite
            else written
        )

    def _complete(self, answers: list[Answered], closing: str | None, layout: Layout) -> Written:
        working, first = self._joined([self._working(answered, layout) for answered in answers]), answers[0]
        if len(answers) == 1:
            label = f"{first.answer_type.locale.answer_label}:"
            write = partial(first.answer_type.completion, first.answer)
        else:
            label = f"{first.answer_type.locale.answer_label} 1:"
            write = partial(write_numbered, [(answered.answer_type, answered.answer) for answered in answers])
        (asked, spans), answer = self._ask(answers, closing), write("")
        needs_layout = self._worked or any(callable(q.answer) or callable(q.conclusion) for q, *_ in answers)
        return Written(
            asked, spans, answers, write(working) if working else answer, working, answer, label, needs_layout
        )

    def _joined(self, texts: Sequence[str]) -> str:
        """Return a text for each question as one. If there are several, each that is not empty has a heading."""
        if len(texts) == 1:
            return texts[0]
        return GAP.join(f"{self._heading(n)}\n{text}" for n, text in enumerate(texts, 1) if text)

    def _heading(self, number: int) -> str:
        return self._fixed("question_heading", number=number)

    def _ask(self, answers: Sequence[Answered], closing: str | None) -> tuple[str, list[tuple[int, int]]]:
        if closing is None or len(answers) > 1:
            group = "closing_numbered" if len(answers) > 1 else answers[0].answer_type.closing
            closing = " ".join(map(self._fixed, [group, *["closing_worked"] * self._worked])) if group else ""
        return self._ask_with(answers, [answered.question.instruction for answered in answers], closing)

    def _ask_with(
        self, answers: Sequence[Answered], instructions: Sequence[str], closing: str
    ) -> tuple[str, list[tuple[int, int]]]:
        """Return the questions, each with its instruction or with one for all, and where each lies."""
        several, shared = len(answers) > 1, len(set(instructions)) == 1
        text, spans = "", []
        for number, ((question, *_), instruction) in enumerate(zip(answers, instructions, strict=True), 1):
            text += GAP * bool(text) + (f"{self._heading(number)} " if several else "")
            asked = question.text if shared or not instruction else f"{question.text} {instruction}"
            spans.append((len(text), len(text) + len(asked)))
            text += asked
        ending = " ".join(filter(None, [instructions[0] * shared, closing]))
        return GAP.join(filter(None, [text, ending])), spans

    def _working(self, answered: Answered, layout: Layout) -> str:
        steps = [self._step(evidence, layout) for evidence in answered.evidence] if self._worked else []
        steps += conclusion_of(answered.question, layout)
        return "\n".join([f"{n}. {step}" for n, step in enumerate(filter(None, steps), 1)])

    def _step(self, evidence: BaseBlock | Evidence, layout: Layout) -> str:
        text = on_one_line(quoted_text(evidence))
        if len(text) > _LONGEST_QUOTE:  # a whole document, from which the task's note quotes
            return evidence.note
        number = layout.document_number(evidence.within if isinstance(evidence, Evidence) else evidence)
        return f"{self._quote.format(number=max(number, 1), text=text)} {evidence.note}".rstrip()
