"""Puts a context, its questions and their completion into the config's format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from longgen.core.row_format import Arranged, FormatOptions, Message, arrange
from longgen.core.rows import StoredFormat
from longgen.generation.assembly.chat_style import ChatStyle
from longgen.generation.assembly.questions import WrittenAnswer


@dataclass(frozen=True, slots=True)
class Formatted:
    """The `prompt`, `completion` and `chat_template_kwargs` columns of a row, and what its `meta` says of them."""

    arranged: Arranged
    columns: dict[str, Any]
    stored: StoredFormat


@dataclass(frozen=True)
class Formatter:
    """Formats the rows of one task entry.

    Attributes:
        style: The format, fitted to the chat template.
        reasons: Whether the entry's completions reason before they answer, being worked or a model's.
    """

    style: ChatStyle = field(default_factory=ChatStyle)
    reasons: bool = False

    @cached_property
    def _is_default(self) -> bool:
        return self.style.options == FormatOptions()

    def __call__(self, context: Sequence[Message], question: str, reply: WrittenAnswer) -> Formatted:
        """Return the formatted row."""
        style, options = self.style, self.style.options
        # The prefix follows from the entry and the type of question. If it followed from the gold, it would leak it.
        prefix = "" if options.chat or self.reasons else reply.label
        arranged = arrange(context, question, options, prefix)
        stored = StoredFormat()
        if not self._is_default:
            stored = StoredFormat.of(options, arranged, prefix, style.switch)
        if not options.chat:
            columns: dict[str, Any] = {"prompt": arranged.messages[0]["content"]}
            return Formatted(arranged, {**columns, "completion": stored.plain_completion(reply.whole)}, stored)
        message = {"role": "assistant", "content": reply.whole}
        if style.reasoning_field and self.reasons:
            message |= {"content": reply.answer, style.reasoning_field: reply.working}
        elif style.reasoning_field:
            message[style.reasoning_field] = ""
        columns = {"prompt": arranged.messages, "completion": [message]}
        if kwargs := style.kwargs_for(self.reasons):
            columns["chat_template_kwargs"] = kwargs
        return Formatted(arranged, columns, stored)
