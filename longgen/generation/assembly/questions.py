"""Writes what follows a row's documents: its questions, and the completion that answers them."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from longgen.core.spacing import on_one_line
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.numbered import write_numbered
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, SentenceBlock, ShownDocument, TurnBlock
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.task import Task
from longgen.wording.groups import Groups

_LONGEST_QUOTE = 700


class Answered(NamedTuple):
    """A question with its gold and its evidence, as they are in one layout."""

    question: Question
    answer_type: AnswerType
    answer: Any
    evidence: Sequence[BaseBlock | Evidence]


class Written(NamedTuple):
    """A row's questions and its completion, in the parts that a format may put in different places.

    Attributes:
        asked: The text that follows the documents.
        spans: Where each question lies in it.
        answers: Each question's gold.
        reply: The worked steps, if there are any, and then the answer.
        working: The worked steps.
        answer: The reply without them.
        label: The label that the answer, or the first answer, has.
        needs_layout: Whether another layout could change the reply.
    """

    asked: str
    spans: list[tuple[int, int]]
    answers: list[Answered]
    reply: str
    working: str
    answer: str
    label: str
    needs_layout: bool = False


def quoted_text(evidence: BaseBlock | Evidence | ShownDocument) -> str:
    """Return the text of a block, a document or a span. That of a turn holds both its request and its reply."""
    if isinstance(evidence, Evidence):
        whole = evidence.within.reply if isinstance(evidence.within, TurnBlock) else quoted_text(evidence.within)
        return whole[evidence.start : evidence.end]
    if isinstance(evidence, TurnBlock):
        return f"{evidence.request} {evidence.reply}"
    if isinstance(evidence, DocumentBlock):
        return evidence.passage.text
    assert isinstance(evidence, SentenceBlock | ShownDocument)
    return evidence.text


class QuestionWriter:
    """Writes questions and completions in one task's wording. With `worked`, the completions show their steps."""

    def __init__(self, task: type[Task[Any]], groups: Groups, *, worked: bool) -> None:
        self._task, self._worked = task, worked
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
        workings, first = [self._working(answered, layout) for answered in answers], answers[0]
        if len(answers) == 1:
            working, label = workings[0], f"{first.answer_type.locale.answer_label}:"
            write = partial(first.answer_type.completion, first.answer)
        else:
            working = GAP.join(f"{self._heading(n)}\n{steps}" for n, steps in enumerate(workings, 1) if steps)
            label = f"{first.answer_type.locale.answer_label} 1:"
            write = partial(write_numbered, [(answered.answer_type, answered.answer) for answered in answers])
        (asked, spans), answer = self._ask(answers, closing), write("")
        needs_layout = self._worked or any(callable(q.answer) or callable(q.conclusion) for q in questions)
        return Written(
            asked, spans, answers, write(working) if working else answer, working, answer, label, needs_layout
        )

    def _heading(self, number: int) -> str:
        return self._fixed("question_heading", number=number)

    def _ask(self, answers: Sequence[Answered], closing: str | None) -> tuple[str, list[tuple[int, int]]]:
        several, instruction = len(answers) > 1, answers[0].question.instruction
        shared = not several or all(answered.question.instruction == instruction for answered in answers)
        text, spans = "", []
        for number, (question, *_) in enumerate(answers, 1):
            text += GAP * bool(text) + (f"{self._heading(number)} " if several else "")
            asked = question.text if shared or not question.instruction else f"{question.text} {question.instruction}"
            spans.append((len(text), len(text) + len(asked)))
            text += asked
        if closing is None or several:
            group = "closing_numbered" if several else answers[0].answer_type.closing
            closing = " ".join(map(self._fixed, [group, *["closing_worked"] * self._worked])) if group else ""
        ending = " ".join(filter(None, [instruction * shared, closing]))
        return GAP.join(filter(None, [text, ending])), spans

    def _working(self, answered: Answered, layout: Layout) -> str:
        steps = [self._step(evidence, layout) for evidence in answered.evidence] if self._worked else []
        conclusion = answered.question.conclusion
        steps += ((conclusion(layout) if callable(conclusion) else conclusion) or "").split("\n")
        return "\n".join([f"{n}. {step}" for n, step in enumerate(filter(None, steps), 1)])

    def _step(self, evidence: BaseBlock | Evidence, layout: Layout) -> str:
        text = on_one_line(quoted_text(evidence))
        if len(text) > _LONGEST_QUOTE:  # a whole document, from which the task's note quotes
            return evidence.note
        number = layout.document_number(evidence.within if isinstance(evidence, Evidence) else evidence)
        return f"{self._quote.format(number=max(number, 1), text=text)} {evidence.note}".rstrip()
