"""A row's questions and its completion, once they are written for one layout."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from longgen.scoring.answer_types.base import AnswerType
from longgen.tasks.base.blocks import BaseBlock, Evidence
from longgen.tasks.base.draft import Question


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
