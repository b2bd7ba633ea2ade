"""The base class of every task. docs/custom-tasks.md shows one being written."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from longgen.core.documents import DocumentType
from longgen.core.options import Options, Weight
from longgen.core.row_format import AnswerOptions
from longgen.index.annotations.base import Annotation
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.scoring.score import find_answer_type, score_reply
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.hooks import PlanningHooks, VerificationHooks
from longgen.tasks.base.prompt import Guess, Prompt


def _listed(names: object) -> object:
    return [names] if isinstance(names, str) else names


class TaskOptions(Options):
    """The keys that every entry under `tasks` takes. Subclass it to give a task options of its own."""

    name: str
    """The task's name, or `module:Class`."""
    weight: Weight = Field(1, gt=0)
    """The task's share of each split, relative to the other weights."""
    source: Literal["corpus", "world"] | None = None
    """Real or simulated documents. By default the first that the task supports."""
    corpus: Annotated[list[str] | None, BeforeValidator(_listed)] = Field(None, min_length=1)
    """The names of the corpus's sources to draw on. By default all that suit the task."""
    scenarios: list[str] | None = Field(None, min_length=1)
    """With `source: world`, the scenarios to draw from. By default all."""
    context: Literal["excerpts", "whole"] = "excerpts"
    """Show excerpts of many documents, or whole ones. One that is longer than the row is shown as an unbroken run."""
    worked: bool = False
    """Have the completion quote the evidence and reason step by step before the answer."""
    per_context: int = Field(1, ge=1, le=32)
    """How many questions each row has. With `hidden_question` the default is 4."""
    optional: bool = False
    """If the corpus does not suit the task, give its share to the others with a note, and do not stop."""
    answers: Literal["program", "model"] = "program"
    """Who writes the completion. A model's is kept only if the scorer accepts it."""
    reword: bool = False
    """Have a model ask each question in other words, so that a search for them no longer solves it."""
    hidden_question: bool = False
    """Hide the question at the end of a chain of keys in the context. The row's other questions become decoys."""
    in_text: bool = False
    """Write plain text that has the questions and their answers in it. `questions` on `documents` sets this."""
    format: AnswerOptions = AnswerOptions()


OptionsT = TypeVar("OptionsT", bound=TaskOptions)


class Task(PlanningHooks, VerificationHooks, ABC, Generic[OptionsT]):
    """One type of question: how to draft a row, how to prove its answer, and how one might cheat.

    A subclass's docstring opens with the line that `longgen tasks` shows. Only `draft` is required. The two base
    classes hold what few tasks need.

    Args:
        options: The task's entry in the config.
    """

    name: ClassVar[str]
    kind: ClassVar[Literal["retrieval", "synthesis", "document"]]
    sources: ClassVar[tuple[str, ...]] = ("corpus", "world")
    """The values of `source` that it supports. The first is the default."""
    document_types: ClassVar[tuple[DocumentType, ...]] = ("prose",)
    """The types of document that it draws on. A task on prose is given all types where there is too little prose."""
    annotations: ClassVar[tuple[type[Annotation], ...]] = ()
    """The annotations that `draft` reads. They are built on the run's workers before the first row."""
    options_type: ClassVar[type[TaskOptions]] = TaskOptions
    wording: ClassVar[tuple[str, ...]] = ()
    """Its files under `templates/`, without the suffix. `tasks/common` comes before them. In a `multilingual`
    task, `{language}` in a name stands for the code of the question's language."""
    templates: ClassVar[Path | None] = None
    """For a task outside longgen, the folder that holds those files."""
    answer_types: ClassVar[tuple[type[AnswerType], ...]] = ()
    """Answer types of its own, beside the packaged ones."""
    several_questions: ClassVar[bool] = False
    """Whether it takes a `per_context` above 1."""

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @abstractmethod
    def draft(self, context: Context) -> Draft:
        """Return the context and the questions of one row. Raise `Redraw` to reject this draw."""

    @classmethod
    def derive(cls, prompt: Prompt) -> Any:
        """Return the answer, worked out from the prompt's text alone. `verify` compares it with the gold.

        It must share no logic with `draft`. Raise `Unsolvable` where the text gives no single answer. Without this
        method, `verify` reports the task's rows as not re-solved.
        """
        raise NotImplementedError

    @classmethod
    def shortcuts(cls, prompt: Prompt) -> list[Guess]:
        """Return everything in the prompt that a cheating solver could answer. This puts the task in the audit."""
        return []

    def draft_row(self, context: Context) -> Draft:
        """Return the draft with all of a row's questions. A family overrides this to join several drafts."""
        return self.draft(context)

    @classmethod
    def score(cls, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None) -> Score:
        """Score a reply to one question, given its gold and its `scoring` settings."""
        return score_reply(reply, answer, scoring, finish_reason=finish_reason, added=cls.answer_types)

    @classmethod
    def answer_type(cls, scoring: Mapping[str, Any]) -> AnswerType:
        """Return the answer type that a question's `scoring` settings name."""
        return find_answer_type(scoring, cls.answer_types)

    @classmethod
    def overrides(cls, method: str) -> bool:
        """Return whether the task has its own version of one of this class's class methods."""
        return getattr(getattr(cls, method), "__func__", None) is not getattr(Task, method).__func__
