"""Puts a context, its questions and their completion into the config's format."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from longgen.core.row_format import Arranged, FormatOptions, Message, arrange
from longgen.core.rows import StoredFormat
from longgen.generation.assembly.chat_style import ChatStyle
from longgen.generation.assembly.written import Written


class Formatted(NamedTuple):
    """The `prompt`, `completion` and `chat_template_kwargs` columns of a row, and the `format` of its `meta`."""

    arranged: Arranged
    columns: dict[str, Any]
    stored: dict[str, Any]


class Formatter:
    """Formats the rows of one task entry. With `has_reasoning`, its completions reason before they answer."""

    def __init__(self, style: ChatStyle, *, has_reasoning: bool) -> None:
        self.style, self._has_reasoning = style, has_reasoning
        self._is_default, self._kwargs = style.options == FormatOptions(), style.kwargs_for(has_reasoning)

    def __call__(self, context: Sequence[Message], written: Written) -> Formatted:
        """Return the formatted row."""
        style, options = self.style, self.style.options
        # The prefix follows from the entry and the type of question. If it followed from the gold, it would leak it.
        prefix = "" if options.chat or self._has_reasoning else written.label
        arranged = arrange(context, written.asked, options, prefix)
        message = {"role": "assistant", "content": written.reply}
        if style.reasoning_field and self._has_reasoning:
            message |= {"content": written.answer, style.reasoning_field: written.working}
        elif style.reasoning_field:
            message[style.reasoning_field] = ""
        columns: dict[str, Any] = {"prompt": arranged.messages, "completion": [message]}
        if self._kwargs:
            columns["chat_template_kwargs"] = self._kwargs
        if self._is_default:
            return Formatted(arranged, columns, {})
        system = len(options.system or "")
        stored = StoredFormat(system, options.question, options.chat, prefix, style.switch, arranged.context)
        if not options.chat:
            columns = {"prompt": arranged.messages[0]["content"], "completion": stored.plain_completion(written.reply)}
        return Formatted(arranged, columns, stored.to_dict())
