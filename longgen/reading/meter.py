"""Measures progress through a corpus in stored bytes, which gives the time left even inside one compressed file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO

from longgen.core.progress import progress
from longgen.reading.files.listing import File

_MB = 10**6


class Meter:
    """Follows files as they are read one after another. Unless it goes `by_size`, it counts documents."""

    def __init__(self, advance: Callable[[float], object], by_size: bool) -> None:
        self._advance, self._by_size = advance, by_size
        self._stream: IO[bytes] | None = None
        self._start = self._end = self._shown = 0

    def passed(self, size: int) -> None:
        """Note a file that was read whole."""
        self._stream, self._end = None, self._end + size
        self.tick(1)

    def watch(self, file: File) -> File:
        """Return the next file, wrapped so that its read position is followed."""

        def opened() -> IO[bytes]:
            self._stream = file.open()
            return self._stream

        self._stream, self._start, self._end = None, self._end, self._end + file.size
        return replace(file, open=opened)

    def tick(self, documents: int) -> None:
        """Show the progress, after some more documents."""
        is_open = self._stream is not None and not self._stream.closed
        at = max(self._shown, self._start + self._stream.tell() if self._stream and is_open else self._end)
        self._advance((at - self._shown) / _MB if self._by_size else documents)
        self._shown = at


@contextmanager
def metered(size: int | None) -> Iterator[Meter]:
    """Yield a meter for files of this size in all. That of a hub dataset is not known."""
    with progress("Indexing", size / _MB if size else None, "MB" if size else "documents") as advance:
        yield Meter(advance, bool(size))
