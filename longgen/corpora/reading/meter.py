"""Measures progress through a corpus in stored bytes, which gives the time left even inside one compressed file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import IO

from longgen.core.progress import progress
from longgen.corpora.reading.inputs import Input
from longgen.io.files import File

_MB = 10**6


@contextmanager
def metered(inputs: Sequence[Input]) -> Iterator[tuple[Sequence[Input], Callable[[], object]]]:
    """Yield the inputs, wrapped so that their read positions are tracked, and a function to call per document."""
    total = sum(file.size for entry in inputs for file in entry.files or [])
    if not total or any(entry.files is None for entry in inputs):  # a hub dataset's size is not known
        with progress("Indexing", None, "documents") as advance:
            yield inputs, partial(advance, 1)
        return
    stream: IO[bytes] | None = None
    start = end = done = 0

    def watch(file: File, offset: int) -> IO[bytes]:
        nonlocal stream, start, end
        stream, start, end = file.open(), offset, offset + file.size
        return stream

    def tick() -> None:
        nonlocal done
        at = max(done, end if stream is None or stream.closed else start + stream.tell())
        advance((at - done) / _MB)
        done = at

    watched, offset = [], 0
    for entry in inputs:
        files = []
        for file in entry.files or []:
            files.append(replace(file, open=partial(watch, file, offset)))
            offset += file.size
        watched.append(replace(entry, files=files))
    with progress("Indexing", total / _MB, "MB") as advance:
        yield watched, tick
