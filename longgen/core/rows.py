"""The typed row: its columns, its `meta`, and its questions with their gold answers.

docs/datasets.md describes the stored form.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from typing import Any, Self, TypedDict

from longgen.core.chat_templates import REASONING_FIELDS
from longgen.core.row_format import GAP, ContextPart, FormatOptions, QuestionPlace, arrange
from longgen.core.row_format import Message as Message

GRADED_KINDS = ("retrieval", "synthesis")
"""The kinds of row that have a question and a gold answer."""
NUMBERED = "numbered"
"""The answer type of a row with several questions. Its answer is a list, and its `scoring` has `parts`."""


class Span(TypedDict):
    """Characters `start:end` of the prompt's message number `message`."""

    message: int
    start: int
    end: int


CountedText = tuple[str, Sequence[tuple[int, int, str, int]]]
"""A text and some spans of it, in order. Each has its start, its end, the text that was inserted in it, and exactly how
many tokens the rest of it adds to any text that holds the whole."""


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
        asks: Which of that pool's questions it asks, if its task asks the user's own.
        peers: How many questions its task entry asks of that pool in the split. Their ordinals are consecutive.
    """

    split: str
    index: int
    task: int
    target_tokens: int
    depth: float
    question: int
    ordinal: int
    pool: int = 0
    asks: tuple[int, ...] = ()
    peers: int = 1


@dataclass(frozen=True, slots=True)
class StoredFormat:
    """The `format` in a row's `meta`. A row in the default format has none.

    Attributes:
        system: The length of the system prompt, which starts the first message.
        question: Where the question is asked.
        chat: Whether the prompt and the completion are messages, and not plain text.
        answer_prefix: The words that end a plain-text prompt, and from which the completion goes on.
        switch: The key of `chat_template_kwargs` that says whether the completion reasons.
        context: Where each turn of the instruction and documents lies, as a `ContextPart`.
    """

    system: int = 0
    question: QuestionPlace = "last"
    chat: bool = True
    answer_prefix: str = ""
    switch: str | None = None
    context: Sequence[Sequence[Any]] = ()

    def to_dict(self) -> dict[str, Any]:
        """Return the values that are not the defaults."""
        return {key.name: getattr(self, key.name) for key in fields(self) if getattr(self, key.name) != key.default}

    def plain_completion(self, reply: str) -> str:
        """Return the text that follows a plain-text prompt, for a whole reply.

        After a prefix it starts with a space, since many tokenizers would join a line break to the prefix.
        """
        return f" {reply.removeprefix(self.answer_prefix).lstrip()}" if self.answer_prefix else reply


@dataclass(slots=True)
class Meta:
    """The `meta` column. A plain-text row has only `source`, `task_class` and `corpus`.

    Attributes:
        source: `corpus` or `world`, or `external` for a row that was mixed in.
        task_class: The task's `module:Class`, if the config named it so.
        scenario: The simulated world, if any.
        difficulty: The question's settings, by which results are broken down.
        scoring: The answer's `type`, and whatever else its scorer needs.
        altered: Whether real text was changed or added to.
        intro: Where the opening instruction lies in the first message after any system prompt.
        question: Where the question, or all the questions, lie in the last message. If they are only asked first,
            they are in the same message as the instruction.
        questions: For a row with several questions, each one's `span`, `difficulty` and `evidence`. The last holds
            indexes into the row's `evidence` column.
        language: The language of the instructions and the question.
        proof: What the label can be checked against, if that is not the row's own text: `source`, `checked` or
            `reference`.
        corpus: The name of the corpus's source that the row starts from, if it has one.
        format: The fields of a `StoredFormat`.
        any_text: Whether a task on prose drew on code, tables or logs too, for want of prose.
        subject: What the question is about, if its task says. With several questions, each has its own.
        reworded: For each question that a model reworded, its text, and the program's text that the proof reads.
        interleaved: For a row whose questions lie among its documents, where each part is. The keys above are those of
            its last question.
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
    format: dict[str, Any] = field(default_factory=dict)
    any_text: bool = False
    subject: str = ""
    reworded: Sequence[Sequence[str]] = ()
    interleaved: dict[str, Any] = field(default_factory=dict)

    def as_the_program_asked(self, text: str) -> str:
        """Return some of a row's questions in the program's own words."""
        for new, old in self.reworded:
            text = text.replace(new, old, 1)
        return text

    @classmethod
    def from_json(cls, text: str | None) -> Self:
        """Read the column. Keys that this release does not know are ignored."""
        stored = json.loads(text or "{}")
        return cls(**{name: stored[name] for name in _META_KEYS if stored.get(name) is not None})

    def to_json(self) -> str:
        """Write the column. Keys that do not apply to the row are left out."""
        kept = _ALWAYS_WRITTEN if self.scoring else ("source",)
        values = zip(_META_KEYS, _meta_values(self), _META_DEFAULTS, strict=True)
        return _as_json({name: value for name, value, default in values if name in kept or value != default})


_ALWAYS_WRITTEN = {"source", "scenario", "difficulty", "scoring", "altered", "intro", "question"}
_META_KEYS = [key.name for key in fields(Meta)]
_meta_values = attrgetter(*_META_KEYS)
_META_DEFAULTS = _meta_values(Meta())
_as_json = json.JSONEncoder(ensure_ascii=False).encode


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
    subject: str = ""


def _as_messages(role: str, column: Any) -> list[Message]:
    return [{"role": role, "content": column}] if column and isinstance(column, str) else column or []


class Row:
    """A stored row, with typed access to its columns. `meta` and `answer` are parsed on first use.

    A column that the row lacks is empty here, since a balanced dataset can hold other people's rows. A plain-text
    `prompt` or `completion` is a list of one message here, and `is_chat` is then false.

    Args:
        columns: The row as it is stored, which stays available as `columns`.
        meta: What its `meta` column was written from, if that is at hand.
    """

    def __init__(self, columns: Mapping[str, Any], meta: Meta | None = None) -> None:
        if meta:
            self.meta = meta
        self.columns = columns
        self.id: str = columns.get("id") or ""
        self.task: str = columns.get("task") or ""
        self.kind: str = columns.get("kind") or ""
        self.pair_id: str | None = columns.get("pair_id")
        self.is_chat = not isinstance(columns.get("prompt"), str)
        self.prompt = _as_messages("user", columns.get("prompt"))
        self.completion = _as_messages("assistant", columns.get("completion"))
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

    @property
    def has_token_columns(self) -> bool:
        """Whether it stores `input_ids` and `labels` beside its messages, as a dataset of conversations does."""
        return self.is_graded and bool(self.columns.get("input_ids"))

    @cached_property
    def meta(self) -> Meta:
        """The `meta` column. It is empty for a row that longgen did not make."""
        return Meta.from_json(self.columns.get("meta") if self.kind else None)

    @cached_property
    def gold(self) -> Gold:
        """The gold answer with its scoring settings."""
        return Gold(self.meta.task_class or self.task, json.loads(self.columns["answer"]), self.meta.scoring)

    @cached_property
    def format(self) -> StoredFormat:
        """How the prompt is arranged."""
        return StoredFormat(**{k: v for k, v in self.meta.format.items() if k in StoredFormat.__slots__})

    @property
    def template_kwargs(self) -> dict[str, Any]:
        """The arguments that the chat template takes for this row."""
        return {k: v for k, v in (self.columns.get("chat_template_kwargs") or {}).items() if v is not None}

    @property
    def system(self) -> str:
        """The system prompt, or an empty string."""
        return self.prompt[0]["content"][: self.format.system]

    @cached_property
    def context_parts(self) -> list[ContextPart]:
        """Where each turn of the instruction and documents lies in the prompt."""
        if self.format.context:
            return [ContextPart(*part) for part in self.format.context]
        ends = [*(len(turn["content"]) for turn in self.prompt[:-1]), max(self.meta.question[0] - len(GAP), 0)]
        return [
            ContextPart(turn["role"], n, 0, end) for n, (turn, end) in enumerate(zip(self.prompt, ends, strict=True))
        ]

    @property
    def context(self) -> list[Message]:
        """The instruction and the documents, or the turns of a chat, without system prompt and question."""
        return [
            {"role": role, "content": self.prompt[message]["content"][start:end]}
            for role, message, start, end in self.context_parts
        ]

    @property
    def intro(self) -> str:
        """The instruction that comes before the documents."""
        return self.prompt[self.context_parts[0].message]["content"][slice(*self.meta.intro)]

    @property
    def _asking(self) -> str:
        """The text of the message that the question's spans refer to."""
        return self.prompt[self.context_parts[0].message if self.format.question == "first" else -1]["content"]

    @property
    def question(self) -> str:
        """The question or questions, and how to answer."""
        return self._asking[slice(*self.meta.question)]

    @property
    def reply(self) -> str:
        """The text of the completion, after any answer prefix and without what is in its reasoning field."""
        return self.format.answer_prefix + self.completion[-1]["content"]

    @property
    def reasoning_field(self) -> str | None:
        """The key of the completion that holds reasoning, if it has one."""
        return next((name for name in REASONING_FIELDS if self.completion and name in self.completion[-1]), None)

    @property
    def reasoning(self) -> str:
        """The text in the completion's reasoning field."""
        return str(self.completion[-1].get(self.reasoning_field) or "") if self.reasoning_field else ""

    @property
    def working(self) -> str:
        """The row's reasoning, wherever its format put it: in the reasoning field, or before the labelled answer."""
        if self.reasoning:
            return self.reasoning
        scoring = (self.meta.scoring.get("parts") or [self.meta.scoring])[0]
        label = re.escape(scoring.get("labels", {}).get("answer_label", "Answer"))
        answer = re.search(rf"^{label}(?: \d+)?:", self.reply, re.MULTILINE)
        return self.reply[: answer.start()].strip() if answer else ""

    @property
    def question_texts(self) -> list[str]:
        """The text of each of the row's questions. One that is hidden, or refers to earlier turns, is in full."""
        if self.meta.interleaved:
            return [self.meta.interleaved["questions"][-1]["in_full"]]
        return [self._asking[slice(*stored["span"])] for stored in self.meta.questions] or [self.question]

    @cached_property
    def questions(self) -> list[RowQuestion]:
        """The row's questions, in the order in which they are asked."""
        if not self.meta.questions:
            [text] = self.question_texts
            return [RowQuestion(text, self.gold, self.evidence, self.meta.difficulty, self.meta.subject)]
        text = self._asking
        return [
            RowQuestion(
                text[slice(*stored["span"])],
                gold,
                [self.evidence[n] for n in stored["evidence"]],
                stored["difficulty"],
                stored.get("subject", ""),
            )
            for stored, gold in zip(self.meta.questions, self.gold.parts, strict=True)
        ]

    @property
    def format_options(self) -> FormatOptions:
        """The options under which `arrange` lays a prompt out as this row's is."""
        return FormatOptions(system=self.system or None, question=self.format.question, chat=self.format.chat)

    def prompt_with(self, context: Sequence[Message], question: str = "") -> list[Message]:
        """Return the prompt that asks this row's question, or another, in its format, about another context."""
        return arrange(context, question or self.question, self.format_options, self.format.answer_prefix).messages

    def with_reply(self, reply: str, reasoning: str = "") -> "Row":
        """Return a copy with another completion, in the row's format. Its `n_tokens` is not counted again.

        Args:
            reply: The whole reply, with its answer's label.
            reasoning: What goes in the reasoning field. A row with no such field does not keep it.
        """
        if not self.is_chat:
            return self.updated(completion=self.format.plain_completion(reply))
        message = {"role": "assistant", "content": reply}
        row = self.updated(completion=[message | ({self.reasoning_field: reasoning} if self.reasoning_field else {})])
        if switch := self.format.switch:
            return row.updated(chat_template_kwargs={**self.columns["chat_template_kwargs"], switch: bool(reasoning)})
        return row
