"""What a teacher writes for a question, and what is kept of one that has passed its checks."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from longgen.tasks.taught.facts import Fact
from longgen.tasks.taught.replies import JsonReply, Line, Paragraphs
from longgen.tasks.taught.sentences import Sentences


class ShortQuestion(JsonReply):
    """A question whose answer is a few words."""

    facts: Sequence[int] = ()
    question: Line
    answer: Line = ""
    explanation: Line = ""


class ComputedQuestion(JsonReply):
    """A question whose answer is the result of a sum."""

    facts: Sequence[int] = ()
    question: Line
    calculation: Line = ""
    answer: Line = ""
    explanation: Line = ""


class RubricPoint(JsonReply):
    """Something that a right answer must say."""

    facts: list[int]
    point: Line


class OpenQuestion(JsonReply):
    """A question whose answer is free text."""

    question: Line
    points: Sequence[RubricPoint] = ()
    answer: Paragraphs = ""


class QuestionOnNote(JsonReply):
    """A note that restates some facts, and a request to check it against their source."""

    title: Line = ""
    wrong_value: Line = ""
    note: Paragraphs = ""
    question: Line
    points: Sequence[RubricPoint] = ()
    answer: Paragraphs = ""


WrittenQuestion = ShortQuestion | ComputedQuestion | OpenQuestion | QuestionOnNote


class QuestionForm(NamedTuple):
    """One form of question. The group `form_NAME` tells the teacher how to write it.

    Attributes:
        name: Its name under `forms`.
        fields: What the teacher writes.
        passages: The fewest passages that its evidence must lie in.
        needs_each: Whether the answer must be out of reach with any one of them left out.
    """

    name: str
    fields: type[WrittenQuestion]
    passages: int = 1
    needs_each: bool = False

    @property
    def is_short(self) -> bool:
        """Whether its answer is a few words, which code can score."""
        return self.fields in (ShortQuestion, ComputedQuestion)


class Withheld(NamedTuple):
    """How to ask a question so that the row does not answer it.

    Attributes:
        values: What the answer needs, and the row must not have.
        barred: The documents that have them, and the rest of the question's own works.
        shown: All that is shown of those: the most similar text, in which the checker found no answer.
    """

    values: Sequence[str]
    barred: Set[int]
    shown: Sequence[Sentences]


@dataclass(frozen=True, eq=False)
class TaughtQuestion:
    """A teacher's question with its answer.

    Attributes:
        form: Its form.
        text: The question.
        answer: The gold.
        explanation: A short answer again, in prose.
        rubric: Each point that a right answer makes, with the facts that it rests on.
        facts: All the facts that it rests on, in reading order.
        shown: The text that a row must show: the evidence with its surroundings, or whole documents.
        tokens: About how much of a row it needs.
        calculation: The sum that gives the answer, if there is one.
        note: The title and the text of a document that the teacher wrote for it, if there is one.
        aliases: Other words for a short answer, as the checker gave it.
        withheld: Set if it is to be asked without its evidence.
        is_remembered: Whether the checker said that it knows the answer by heart.
    """

    form: QuestionForm
    text: str
    answer: str
    explanation: str
    rubric: Sequence[tuple[str, Sequence[Fact]]]
    facts: Sequence[Fact]
    shown: Sequence[Sentences]
    tokens: int
    calculation: str = ""
    note: tuple[str, str] | None = None
    aliases: Sequence[str] = ()
    withheld: Withheld | None = None
    is_remembered: bool = False

    @property
    def evidence(self) -> list[Sentences]:
        """The sentences that it rests on, in reading order."""
        return list(dict.fromkeys(run for fact in self.facts for run in fact.evidence))
