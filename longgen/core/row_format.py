"""The config's `format`, and how it arranges the parts of a prompt."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, TypedDict

from pydantic import Field, model_validator

from longgen.core.options import Options

GAP = "\n\n"
QuestionPlace = Literal["first", "last", "both"]


class Message(TypedDict):
    """One turn of a chat."""

    role: str
    content: str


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

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.reasoning == "think" and not self.chat:
            raise ValueError("plain text has no reasoning field; remove 'reasoning: think' or 'chat: false'")
        return self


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
        context: Where each turn of the context lies in it.
        question: Where the question lies in its message. If it is asked twice, this is the second time.
    """

    messages: list[Message]
    context: list[ContextPart]
    question: tuple[int, int]


def arrange(context: Sequence[Message], question: str, options: FormatOptions, answer_prefix: str = "") -> Arranged:
    """Return the prompt that shows a context and asks a question.

    Args:
        context: The instruction and the documents, or the turns of a chat. The last turn is the user's.
        question: The question or questions, with how to answer.
        options: The format.
        answer_prefix: The words that end a plain-text prompt. Without them it ends with a line break.
    """
    writer = _PromptWriter(options.chat, label_turns=len(context) > 1)
    if options.system:
        writer.open_turn("system")
        writer.write(options.system)
    parts = []
    for n, turn in enumerate(context):
        writer.open_turn(turn["role"])
        if n == 0 and options.question != "last":
            asked = writer.write(question)
        parts.append(writer.write(turn["content"]))
    if options.question != "first":
        asked = writer.write(question)
    if not options.chat:
        writer.messages[0]["content"] += GAP + answer_prefix if answer_prefix else "\n"
    return Arranged(writer.messages, parts, (asked.start, asked.end))


class _PromptWriter:
    """Writes paragraphs into turns. In plain text, all turns are one message, and may be labelled with their roles."""

    def __init__(self, chat: bool, label_turns: bool) -> None:
        self._chat, self._label_turns = chat, label_turns
        self._role, self._gap = "user", ""
        self.messages: list[Message] = []

    def open_turn(self, role: str) -> None:
        if self._chat or not self.messages:
            self.messages.append({"role": role if self._chat else "user", "content": ""})
            self._gap = ""
        if self._label_turns and not self._chat and role != "system":
            self.write(f"{role.capitalize()}:")
            self._gap = " "
        self._role = role

    def write(self, text: str) -> ContextPart:
        last = self.messages[-1]
        if text:
            last["content"] += self._gap + text
            self._gap = GAP
        return ContextPart(self._role, len(self.messages) - 1, len(last["content"]) - len(text), len(last["content"]))
