"""What a fuzz target is made of."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from longgen.reading.files.listing import File


@dataclass(frozen=True)
class Target:
    """A parser, and the inputs that fuzzing starts from.

    Attributes:
        parse: Gives some bytes to the parser. It may raise `InputError` or `Unreadable`. Any other error is a find.
        seeds: Valid inputs, which the fuzzer changes.
        sources: Globs of the parser's files under `longgen/`. The words in their strings go into the dictionary.
        words: Further pieces of up to 64 bytes for the dictionary.
        longest: The most bytes in an input.
    """

    parse: Callable[[bytes], object]
    seeds: Sequence[bytes | str]
    sources: Sequence[str] = ()
    words: Sequence[bytes | str] = ()
    longest: int = 8192


def as_file(name: str, data: bytes) -> File:
    """Return some bytes as a file with this name."""
    return File(name, name, lambda: io.BytesIO(data), len(data))


def as_text(data: bytes) -> str:
    """Return some bytes as text, for a parser that is only ever given decoded text."""
    return data.decode("utf-8", "ignore")
