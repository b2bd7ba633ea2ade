"""The typed row: its columns, its `meta`, and its questions with their gold answers.

docs/datasets.md describes the stored form.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Self, TypedDict

GRADED_KINDS = ("retrieval", "synthesis")
"""The kinds of row that have a question and a gold answer."""
NUMBERED = "numbered"
"""The answer type of a row with several questions. Its answer is a list, and its `scoring` has `parts`."""


class Message(TypedDict):
    """One turn of a chat."""

    role: str
    content: str


class Span(TypedDict):
    """Characters `start:end` of the prompt's message number `message`."""

    message: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class RowSpec:
    """One slot of the plan: what a row must be, before it is drawn.

    Attributes:
        split: The split's name.
        index: The row's number in the split.
        task: The number of its entry under `tasks`.
        target_tokens: Its length.
        depth: Where lone evidence should lie, from 0 (the start) to 1 (the end).
        question: The question's number in the split. The rows of a pair share it.
        ordinal: The question's number among those of its task entry. The rows of a pair share it.
        pool: Which of its task's pools of documents it draws on. There is one for each source that has a weight.
    """

    split: str
    index: int
    task: int
    target_tokens: int
    depth: float
    question: int
    ordinal: int
    pool: int = 0


@dataclass(frozen=True, slots=True)
class Meta:
    """The `meta` column. A plain-text row has only `source`, `task_class` and `corpus`.

    Attributes:
        source: `corpus` or `world`, or `external` for a row that was mixed in.
        task_class: The task's `module:Class`, if the config named it so.
        scenario: The simulated world, if any.
        difficulty: The question's settings, by which results are broken down.
        scoring: The answer's `type`, and whatever else its scorer needs.
        altered: Whether real text was changed or added to.
        intro: Where the opening instruction lies in the first message.
        question: Where the question, or all the questions, lie in the last message.
        questions: For a row with several questions, each one's `span`, `difficulty` and `evidence`. The last holds
            indexes into the row's `evidence` column.
        language: The language of the instructions and the question.
        proof: What the label can be checked against, if that is not the row's own text: `source` or `reference`.
        corpus: The name of the corpus's source that the row starts from, if it has one.
    """

    source: str | None = None
    task_class: str | None = None
    scenario: str | None = None
    difficulty: dict[str, Any] = field(default_factory=dict)
    scoring: dict[str, Any] = field(default_factory=dict)
    altered: bool = False
    intro: Sequence[int] = (0, 0)
    question: Sequence[int] = (0, 0)
    questions: Sequence[dict[str, Any]] = ()
    language: str = "en"
    proof: str | None = None
    corpus: str | None = None

    @classmethod
    def from_json(cls, text: str | None) -> Self:
        """Read the column. Keys that this release does not know are ignored."""
        stored = json.loads(text or "{}")
        return cls(**{name: stored[name] for name in _META_KEYS if stored.get(name) is not None})

    def to_json(self) -> str:
        """Write the column. Keys that do not apply to the row are left out."""
        always = ("source", "scenario", "difficulty", "scoring", "altered", "intro", "question")
        kept = always if self.scoring else ("source",)
        values = ((name, getattr(self, name)) for name in _META_KEYS)
        return json.dumps({k: v for k, v in values if k in kept or v != getattr(_NO_META, k)}, ensure_ascii=False)


_META_KEYS = [own.name for own in fields(Meta)]
_NO_META = Meta()


@dataclass(frozen=True, slots=True)
class Gold:
    """Everything that scoring a reply takes. `task` is the name that the task is found by."""

    task: str
    answer: Any
    scoring: Mapping[str, Any]

    @property
    def parts(self) -> list["Gold"]:
        """The gold of each question. A row with one question has one part."""
        if self.scoring.get("type") != NUMBERED:
            return [self]
        return [Gold(self.task, *part) for part in zip(self.answer, self.scoring["parts"], strict=True)]


@dataclass(frozen=True, slots=True)
class RowQuestion:
    """One question of a stored row, with its own gold and evidence."""

    text: str
    gold: Gold
    evidence: list[Span]
    difficulty: dict[str, Any]


class Row:
    """A stored row, with typed access to its columns. `meta` and `answer` are parsed on first use.

    A column that the row lacks is empty here, since a balanced dataset can hold other people's rows.

    Args:
        columns: The row as it is stored, which stays available as `columns`.
    """

    def __init__(self, columns: Mapping[str, Any]) -> None:
        self.columns = columns
        self.id: str = columns.get("id") or ""
        self.task: str = columns.get("task") or ""
        self.kind: str = columns.get("kind") or ""
        self.pair_id: str | None = columns.get("pair_id")
        self.prompt: list[Message] = columns.get("prompt") or []
        self.completion: list[Message] = columns.get("completion") or []
        self.text: str = columns.get("text") or ""
        self.evidence: list[Span] = columns.get("evidence") or []
        self.n_tokens: int = columns.get("n_tokens") or 0
        self.target_tokens: int = columns.get("target_tokens") or 0
        self.depth: float | None = columns.get("depth")
        self.doc_ids: list[str] = columns.get("doc_ids") or []
        self.answer_source: str = columns.get("answer_source") or ""

    def updated(self, **columns: Any) -> "Row":
        """Return a copy with new values in some columns."""
        return Row({**self.columns, **columns})

    @property
    def is_graded(self) -> bool:
        """Whether the row has a question and a gold answer."""
        return self.kind in GRADED_KINDS and bool(self.prompt)

    @cached_property
    def meta(self) -> Meta:
        """The `meta` column. It is empty for a row that longgen did not make."""
        return Meta.from_json(self.columns.get("meta") if self.kind else None)

    @cached_property
    def gold(self) -> Gold:
        """The gold answer with its scoring settings."""
        return Gold(self.meta.task_class or self.task, json.loads(self.columns["answer"]), self.meta.scoring)

    @property
    def intro(self) -> str:
        """The instruction that opens the prompt."""
        return self.prompt[0]["content"][slice(*self.meta.intro)]

    @property
    def question(self) -> str:
        """All that follows the documents: the question or questions, and how to answer."""
        return self.prompt[-1]["content"][slice(*self.meta.question)]

    @property
    def reply(self) -> str:
        """The text of the completion."""
        return self.completion[-1]["content"]

    @cached_property
    def questions(self) -> list[RowQuestion]:
        """The row's questions, in the order in which they are asked."""
        if not self.meta.questions:
            return [RowQuestion(self.question, self.gold, self.evidence, self.meta.difficulty)]
        last = self.prompt[-1]["content"]
        return [
            RowQuestion(last[slice(*own["span"])], gold, [self.evidence[n] for n in own["evidence"]], own["difficulty"])
            for own, gold in zip(self.meta.questions, self.gold.parts, strict=True)
        ]
