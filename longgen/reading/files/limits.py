"""The limits on input files, and what happens to input that cannot be used. docs/limits.md lists every limit."""

from collections.abc import Callable
from dataclasses import dataclass

from longgen.core.errors import InputError

MIB = 1024**2

MAX_WHOLE_BYTES = 256 * MIB
"""A file that is read in one piece: a document, or JSON that is not a plain list or lines."""
MAX_RECORD_CHARS = 64 * MIB
"""One line, cell or list item of a file that is streamed."""
MAX_EXPANSION = 200
"""How many times its own size a compressed file may unpack to, once it is past `MAX_WHOLE_BYTES`."""
MAX_NESTING = 4
"""Layers of compression and archives."""


@dataclass(frozen=True, slots=True)
class Skip:
    """A file, or one line or row of it, that was left out."""

    file: str
    line: int | None
    reason: str

    def __str__(self) -> str:
        return f"{self.file}{'' if self.line is None else f', line {self.line}'}: {self.reason}"


OnSkip = Callable[[Skip], None]


class Unreadable(Exception):
    """The rest of a file cannot be read. The message is the reason, and the caller adds the file's name."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line


def refuse(skip: Skip) -> None:
    """An `OnSkip` handler that turns every skip into an `InputError`."""
    raise InputError(f"{skip}.")


def room(packed_bytes: int) -> int:
    """Return how many bytes a file of this size may unpack to."""
    return max(MAX_WHOLE_BYTES, packed_bytes * MAX_EXPANSION)


def too_large(what: str, limit: int) -> str:
    """Return the reason to give when something is over a size limit in bytes."""
    return f"{what} is over the limit of {limit // MIB} MiB; split it"
