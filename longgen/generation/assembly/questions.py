"""Writes what follows a row's documents: its questions, and the completion that answers them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.numbered import write_numbered
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, SentenceBlock, ShownDocument, TurnBlock
from longgen.tasks.base.draft import Question
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.task import Task
from longgen.wording.groups import Groups

_LONGEST_QUOTE = 700


@dataclass(frozen=True, slots=True)
class Answered:
    """A question with its gold and its evidence, as they are in one layout."""

    question: Question
    answer_type: AnswerType
    answer: Any
    evidence: Sequence[BaseBlock | Evidence]

    @property
    def scoring(self) -> dict[str, Any]:
        """The question's `scoring` settings, as the row stores them."""
        return dict(self.answer_type.scoring)


@dataclass(frozen=True, slots=True)
class WrittenAnswer:
    """A completion, and the parts that a format may put in different places.

    Attributes:
        whole: The worked steps, if there are any, and then the answer.
        working: The worked steps.
        answer: The completion without them.
        label: The label that the answer, or the first answer, has.
    """

    whole: str
    working: str = ""
    answer: str = ""
    label: str = ""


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
    """Writes questions and completions in one task's wording."""

    def __init__(self, task: type[Task[Any]], groups: Groups) -> None:
        self._task, self._groups = task, groups
        self._quote = groups.fixed("quote", "number", "text").pattern

    def _fixed(self, group: str, **slots: object) -> str:
        return self._groups.fixed(group, *slots).pattern.format(**slots)

    def answer(self, question: Question, marked: Sequence[BaseBlock], layout: Layout) -> Answered:
        """Settle a question's gold in a layout. `marked` is its evidence, unless it names its own."""
        answer = question.answer(layout) if callable(question.answer) else question.answer
        answer_type = self._task.answer_type({"type": question.answer_type, **question.scoring})
        return Answered(question, answer_type, answer, marked if question.evidence is None else question.evidence)

    def ask(
        self, questions: Sequence[Question], closing: str | None, worked: bool
    ) -> tuple[str, list[tuple[int, int]]]:
        """Return the text that follows the documents, and where each question lies in it."""
        several = len(questions) > 1
        shared = len({question.instruction for question in questions}) == 1
        text, spans = "", []
        for number, question in enumerate(questions, 1):
            text += GAP * bool(text) + (f"{self._fixed('question_heading', number=number)} " if several else "")
            own = question.text if shared or not question.instruction else f"{question.text} {question.instruction}"
            spans.append((len(text), len(text) + len(own)))
            text += own
        if closing is None or several:
            group = (
                "closing_numbered" if several else self._task.answer_type({"type": questions[0].answer_type}).closing
            )
            closing = " ".join(map(self._fixed, [group, *["closing_worked"] * worked])) if group else ""
        ending = " ".join(filter(None, [questions[0].instruction * shared, closing]))
        return GAP.join(filter(None, [text, ending])), spans

    def completion(self, answers: Sequence[Answered], layout: Layout, worked: bool) -> WrittenAnswer:
        """Return the assistant's reply."""
        workings = [self._working(answered, layout, worked) for answered in answers]
        first, label = answers[0], answers[0].answer_type.locale.answer_label
        if len(answers) == 1:
            working, label = workings[0], f"{label}:"
            write = partial(first.answer_type.completion, first.answer)
        else:
            headed = (f"{self._fixed('question_heading', number=n)}\n{own}" for n, own in enumerate(workings, 1) if own)
            working, label = GAP.join(headed), f"{label} 1:"
            write = partial(write_numbered, [(own.answer_type, own.answer) for own in answers])
        return WrittenAnswer(write(working), working, write(""), label)

    def _working(self, answered: Answered, layout: Layout, worked: bool) -> str:
        steps = [self._step(evidence, layout) for evidence in answered.evidence] if worked else []
        conclusion = answered.question.conclusion
        steps += ((conclusion(layout) if callable(conclusion) else conclusion) or "").split("\n")
        return "\n".join(f"{n}. {step}" for n, step in enumerate(filter(None, steps), 1))

    def _step(self, evidence: BaseBlock | Evidence, layout: Layout) -> str:
        text = " ".join(quoted_text(evidence).split())
        if len(text) > _LONGEST_QUOTE:  # a whole document, from which the task's note quotes
            return evidence.note
        number = layout.document_number(evidence.within if isinstance(evidence, Evidence) else evidence)
        return f"{self._quote.format(number=max(number, 1), text=text)} {evidence.note}".rstrip()
