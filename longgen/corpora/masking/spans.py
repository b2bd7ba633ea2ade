"""What the finders of sensitive text return."""

from typing import Literal, NamedTuple

SensitiveKind = Literal["secrets", "cards", "accounts", "identity_numbers", "emails", "phones"]


class SensitiveSpan(NamedTuple):
    """The character offsets of a value that must not reach a row, and the name under which it is counted."""

    start: int
    end: int
    kind: SensitiveKind
