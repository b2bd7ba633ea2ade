"""The base class of every task. docs/custom-tasks.md shows one being written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from longgen.core.documents import DocumentType
from longgen.core.options import Options, Weight
from longgen.index.annotations.base import Annotation
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.scoring.score import find_answer_type, score_reply
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.prompt import Guess, Prompt, ShownRecord
from longgen.wording.grammar import Statement
from longgen.wording.groups import Groups
from longgen.wording.phrasebook import Phrasebook


class TaskOptions(Options):
    """The keys that every entry under `tasks` takes. Subclass it to give a task options of its own.

    Attributes:
        name: The task's name, or `module:Class`.
        weight: The task's share of each split, relative to the other weights.
        source: `corpus` for real documents or `world` for simulated ones. By default the first that the task supports.
        corpus: The names of the corpus's sources to draw on. By default all that suit the task.
        scenarios: With `source: world`, the scenarios to draw from. By default all.
        worked: Have the completion quote the evidence and reason step by step before the answer.
        answers: Who writes the completion: `program` or `model`.
    """

    name: str
    """The task's name, or `module:Class`."""
    weight: Weight = Field(1, gt=0)
    """The task's share of each split, relative to the other weights."""
    source: Literal["corpus", "world"] | None = None
    """Real or simulated documents. By default the first that the task supports."""
    corpus: Annotated[list[str] | None, BeforeValidator(lambda own: [own] if isinstance(own, str) else own)] = Field(
        None, min_length=1
    )
    """The names of the corpus's sources to draw on. By default all that suit the task."""
    scenarios: list[str] | None = Field(None, min_length=1)
    """With `source: world`, the scenarios to draw from. By default all."""
    worked: bool = False
    """Have the completion quote the evidence and reason step by step before the answer."""
    per_context: int = Field(1, ge=1, le=32)
    """How many numbered questions each row asks."""
    optional: bool = False
    """If the corpus does not suit the task, give its share to the others with a note, and do not stop."""
    answers: Literal["program", "model"] = "program"
    """Who writes the completion. A model's is kept only if the scorer accepts it."""


OptionsT = TypeVar("OptionsT", bound=TaskOptions)


class Task(ABC, Generic[OptionsT]):
    """One type of question: how to draft a row, how to prove its answer, and how one might cheat.

    A subclass's docstring opens with the line that `longgen tasks` shows.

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
    """Its files under `templates/`, without the suffix. `tasks/common` comes before them."""
    templates: ClassVar[Path | None] = None
    """For a task outside longgen, the folder that holds those files."""
    answer_types: ClassVar[tuple[type[AnswerType], ...]] = ()
    """Answer types of its own, beside the packaged ones."""
    needs_model: ClassVar[bool] = False
    """Whether `draft` asks a model, through `context.ask`."""
    multilingual: ClassVar[bool] = False
    """Whether its wording is in the files of `templates/languages/`, so that it follows the config's `language`."""
    several_questions: ClassVar[bool] = False
    """Whether it takes a `per_context` above 1."""
    finds_words: ClassVar[bool] = False
    """Whether finding the question's words is the task. The audit then does not judge the solvers that do so."""
    needs_evidence: ClassVar[bool] = False
    """Whether `verify` fails an answer that comes with no evidence. Evidence that is given is always checked."""

    asks_users_questions: ClassVar[bool] = False
    """Whether it asks the questions that came with the corpus. The plan then deals them out, as `RowSpec.asks`."""

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @classmethod
    def is_on_prose(cls) -> bool:
        """Return whether it draws on prose, and on other text only for want of that."""
        return cls.document_types == ("prose",)

    @classmethod
    def records(cls, prompt: Prompt) -> dict[str, set[ShownRecord]] | None:
        """Return the records of a prompt's tables by title, for `verify` to compare in place of their wording."""
        return None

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

    @classmethod
    def cheap_answers(cls, prompt: Prompt) -> Mapping[str, Any]:
        """Return the whole answers of further cheating solvers, by name. The audit scores each as a reply."""
        return {}

    def draft_row(self, context: Context) -> Draft:
        """Return the draft with all of a row's questions. A family overrides this to join several drafts."""
        return self.draft(context)

    @classmethod
    def score(cls, reply: str, answer: Any, scoring: Mapping[str, Any], finish_reason: str | None) -> Score:
        """Score a reply to one question, given its gold and its `scoring` settings."""
        return score_reply(reply, answer, scoring, finish_reason=finish_reason, own=cls.answer_types)

    @classmethod
    def answer_type(cls, scoring: Mapping[str, Any]) -> AnswerType:
        """Return the answer type that a question's `scoring` settings name."""
        return find_answer_type(scoring, cls.answer_types)

    @classmethod
    def overrides(cls, method: str) -> bool:
        """Return whether the task has its own version of one of this class's class methods."""
        return getattr(getattr(cls, method), "__func__", None) is not getattr(Task, method).__func__

    @classmethod
    def can_derive(cls) -> bool:
        """Return whether `derive` can prove the task's answers."""
        return cls.overrides("derive")

    @classmethod
    def can_follow_steps(cls) -> bool:
        """Return whether `follow_steps` can check the task's worked answers."""
        return cls.overrides("follow_steps")

    @classmethod
    def follow_steps(cls, prompt: Prompt, working: str) -> Any:
        """Return the answer that the numbered steps of a worked answer lead to. `verify` compares it with the gold.

        Raise `Unsolvable` where a step does not follow from those before it.
        """
        raise NotImplementedError

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        """Return a function that prepares each prompt once, before `derive` and `shortcuts` see it."""
        return lambda prompt: prompt

    @classmethod
    def proof_caveat(cls, difficulty: Mapping[str, Any]) -> str | None:
        """Return what weakens the proof of a question, if anything does. `verify` and the card repeat it."""
        return None

    @classmethod
    def check_reference(cls, prompt: Prompt, answer: Any, evidence: Sequence[tuple[int, int]]) -> list[str]:
        """Return what is wrong with a gold that is a person's, given where its evidence lies in the prompt's `body`.

        By default, such evidence must be whole documents.
        """
        # A document may itself hold a line that looks like a header, so starts and ends are matched apart.
        starts, ends = {d.start for d in prompt.documents}, {d.start + len(d.text) for d in prompt.documents}
        whole = evidence and all(start in starts and end in ends for start, end in evidence)
        return [] if whole else ["its evidence is not a set of whole documents"]

    @classmethod
    def audit_group(cls, difficulty: Mapping[str, Any]) -> str | None:
        """Return the line of the shortcut audit that a question counts under, or None to leave it out."""
        return cls.name

    @classmethod
    def is_lookup(cls, difficulty: Mapping[str, Any]) -> bool:
        """Return whether matching a question's words is all it takes. The audit's solvers then may not use them."""
        return cls.kind == "retrieval"

    @classmethod
    def question_key(cls, prompt: Prompt, answer: Any) -> str:
        """Return text that is equal for questions that repeat each other. `verify` warns if many do."""
        return f"{prompt.question} {answer}"

    @classmethod
    def audit_subject(cls, prompt: Prompt, part: int) -> str | None:
        """Return what a question, or its gap `part`, is about, if many rows ask about it.

        The audit's ranker is then tested only on subjects that it was not fitted to.
        """
        return None

    def check_lengths(self, corpus: Corpus, side: Side, lengths: Sequence[int]) -> list[str]:
        """Return notes on a split's increasing `lengths` before a run. Raise `InputError` if some cannot be filled."""
        return []

    def count_questions(self, corpus: Corpus, side: Side, length: int) -> int | None:
        """Return about how many distinct questions a side holds for rows of `length`, or None if they do not run out.

        `preview` and `init` show it, and `generate` says before it starts if a split has more rows than that.
        """
        return None

    def check_options(self, words: Phrasebook, longest: int) -> list[str]:
        """Return notes on options that a split's share of the wording, or a limit, cannot meet in its longest rows."""
        return []

    def expected_requests(self, room: int) -> tuple[int, int]:
        """Return about how many requests, and how many prompt tokens, drafting a row sends to the model."""
        return 1, room

    # A task that defines `solve` or `candidates` is read as a `PlantedTask`, which documents these three.
    slots: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """For a task that plants sentences, a shorter way to write `derive`."""
        raise NotImplementedError

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Any]:
        """For a task that plants sentences, a shorter way to write `shortcuts`."""
        return []
