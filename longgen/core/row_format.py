"""The config's `format`, and how it arranges the parts of a prompt."""

from collections.abc import Sequence
from itertools import count
from operator import itemgetter
from typing import Literal, NamedTuple, Self, TypedDict

from pydantic import Field, model_validator

from longgen.core.options import Options

GAP = "\n\n"
QuestionPlace = Literal["first", "last", "both"]
AnswerFormat = Literal["line", "prose", "json"]
Placing = Literal["together", "turns", "in_text", "hidden"]
"""Where a row's questions are: after its documents, in turns of their own, in plain text, or behind chains of keys."""
TOKENS_AROUND_A_QUESTION: dict[Placing, int] = {"together": 0, "turns": 32, "in_text": 24, "hidden": 96}
"""The room to keep for what a placing adds to each question, such as a turn's marks or a chain's lines."""


class Message(TypedDict):
    """One turn of a chat."""

    role: str
    content: str


class AnswerOptions(Options):
    """The `format` of a split or a task, which overrides the config's. A task's overrides a split's."""

    answer: AnswerFormat | None = None
    """Whether the completion is an `Answer:` line, prose that names and quotes its source, or JSON."""
    turns: bool | None = None
    """Make each of a row's `per_context` questions a turn of a conversation."""
    cite: bool | None = None
    """Have the reply list the passages that it rests on. The reward then scores them too."""


class FormatOptions(Options):
    """The `format` section: how a row's documents, question and answer are arranged."""

    system: str | None = Field(None, pattern=r"\S")
    """A system prompt for every row."""
    question: QuestionPlace = "last"
    """Whether the question comes before the documents, after them, or both."""
    reasoning: Literal["inline", "think"] = "inline"
    """Whether reasoning goes before the answer in the reply, or in the chat template's reasoning field."""
    chat: bool = True
    """With false, the prompt and the completion are plain text, for a base model."""
    answer: AnswerFormat = "line"
    """Whether the completion is an `Answer:` line, prose that names and quotes its source, or JSON."""
    turns: bool = False
    """Make each of a row's `per_context` questions a turn of a conversation."""
    cite: bool = False
    """Have the reply list the passages that it rests on. The reward then scores them too."""

    @property
    def arrangement(self) -> "FormatOptions":
        """The options that a split or a task cannot override. Only they depend on the chat template."""
        return FormatOptions(**self.model_dump(exclude=set(AnswerOptions.model_fields)))

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.reasoning == "think" and not self.chat:
            raise ValueError("plain text has no reasoning field; remove 'reasoning: think' or 'chat: false'")
        return self


class RowForm(NamedTuple):
    """How one task entry's questions and answers are written in one split."""

    answer: AnswerFormat
    placing: Placing
    cite: bool


class ContextPart(NamedTuple):
    """Where one turn of the context lies: characters `start:end` of the stored prompt's message `message`."""

    role: str
    message: int
    start: int
    end: int

    def holds(self, message: int, start: int, end: int) -> bool:
        """Return whether some characters of the stored prompt lie in this turn."""
        return message == self.message and self.start <= start < end <= self.end


class Arranged(NamedTuple):
    """A prompt in its format. Plain text is one message from the user.

    Attributes:
        messages: The prompt.
        context: Where each turn of the context lies in it, as the fields of a `ContextPart`.
        question: Where the question lies in its message. If it is asked twice, this is the second time.
    """

    messages: list[Message]
    context: list[tuple[str, int, int, int]]
    question: tuple[int, int]


def arrange(context: Sequence[Message], question: str, options: FormatOptions, answer_prefix: str = "") -> Arranged:
    """Return the prompt that shows a context and asks a question.

    Args:
        context: The instruction and the documents, or the turns of a chat. The last turn is the user's.
        question: The question or questions, with how to answer.
        options: The format.
        answer_prefix: The words that end a plain-text prompt. Without them it ends with a line break.
    """
    messages, skipped = list(context), int(bool(options.system))
    starts, ends = [0] * len(context), list(map(len, map(itemgetter("content"), context)))
    asking, asked = skipped, 0
    if options.question != "last":
        messages[0] = _joined(context[0]["role"], question, context[0]["content"])
        starts[0], ends[0] = len(messages[0]["content"]) - ends[0], len(messages[0]["content"])
    if options.question != "first":
        messages[-1] = _joined(context[-1]["role"], messages[-1]["content"], question)
        asking, asked = skipped + len(context) - 1, len(messages[-1]["content"]) - len(question)
    if options.system:
        messages.insert(0, {"role": "system", "content": options.system})
    parts = list(zip(map(itemgetter("role"), context), count(skipped), starts, ends, strict=False))
    if not options.chat:
        text, offsets = _as_plain_text(messages, label_turns=len(context) > 1)
        parts = [(role, 0, offsets[n] + start, offsets[n] + end) for role, n, start, end in parts]
        messages = [{"role": "user", "content": text + (GAP + answer_prefix if answer_prefix else "\n")}]
        asked += offsets[asking]
    return Arranged(messages, parts, (asked, asked + len(question)))


def _joined(role: str, first: str, second: str) -> Message:
    return {"role": role, "content": f"{first}{GAP}{second}" if first and second else first or second}


def _as_plain_text(messages: Sequence[Message], *, label_turns: bool) -> tuple[str, list[int]]:
    """Return messages as the paragraphs of one text, perhaps labelled with their roles, and where each starts."""
    text, offsets = "", []
    for message in messages:
        role, content = message["role"], message["content"]
        label = f"{role.capitalize()}:{' ' * bool(content)}" if label_turns and role != "system" else ""
        text += GAP * bool(text and (label or content)) + label
        offsets.append(len(text))
        text += content
    return text, offsets
