"""What the finders of sensitive text share."""

from typing import Literal, NamedTuple

SensitiveKind = Literal["secrets", "cards", "accounts", "identity_numbers", "emails", "phones"]


class SensitiveSpan(NamedTuple):
    """The character offsets of a value that must not reach a row, and the name under which it is counted."""

    start: int
    end: int
    kind: SensitiveKind


def is_in_quotes(text: str, at: int) -> bool:
    """Return whether a quotation mark has been opened and not closed on the line before a place."""
    line = text[max(at - 200, 0) : at].rpartition("\n")[2]
    return any(line.count(mark) % 2 for mark in "\"'`")
