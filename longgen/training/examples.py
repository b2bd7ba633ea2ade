"""The examples that a dataset's rows become, and their conversion in batches, which may run on workers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from longgen.core.errors import InputError
from longgen.training.chats import Chat, Unusable
from longgen.training.forms import Content, RowFormat

Value = TypeVar("Value")

ROW_ERRORS = (Unusable, UnicodeEncodeError, RecursionError, InputError)
_REASONS: dict[type, str] = {
    UnicodeEncodeError: "its text is not valid Unicode",
    RecursionError: "it is nested too deeply",
}


@dataclass(frozen=True, slots=True)
class Example:
    """One usable row. `number` counts the split's records from 0, unusable ones included."""

    number: int
    fields: Mapping[str, Any]
    content: Content

    @property
    def id(self) -> str:
        """The row's own id, or else its number."""
        own = self.fields.get("id")
        return str(self.number if own is None or own == "" else own)


class PendingRow(NamedTuple):
    """A record with its example, or else with the reason to skip it or the error that it causes."""

    file: str
    line: int | None
    form: RowFormat | None
    example: Example | str | InputError


def content_size(content: Content) -> int:
    """Return about how many characters or ids an example has."""
    if isinstance(content, Chat):
        return sum(len(message["content"]) for message in content.messages)
    return len(content if isinstance(content, str) else content.ids)


def failure_of(error: Exception) -> str | InputError:
    """Return the reason to skip a row, or the error itself if it ends the reading."""
    if isinstance(error, InputError):
        return error
    return _REASONS.get(type(error)) or str(error).encode(errors="replace").decode()


def convert_each(
    convert: Callable[[Content], Value], contents: Sequence[Content]
) -> list[tuple[Value, set[str]] | str | InputError]:
    """Return each example's value with the remarks on it, or else its failure."""
    outcomes: list[tuple[Value, set[str]] | str | InputError] = []
    for content in contents:
        try:
            outcomes.append((convert(content), content.remarks if isinstance(content, Chat) else set()))
        except ROW_ERRORS as error:
            outcomes.append(failure_of(error))
    return outcomes
