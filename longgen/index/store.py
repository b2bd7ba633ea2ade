"""The files of an index: flat arrays and UTF-8 blobs, appended to while building and memory-mapped after."""

import json
import logging
import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from longgen.core.checksums import CHECKSUM, hash_of, is_intact, with_checksum

log = logging.getLogger(__name__)

VERSION = 23
"""Raise it with any change to what the same files would put in an index."""
MOST_COLUMN_VALUES = 100
"""A column of the user's questions is kept if it has at most this many different values."""
SUMMARY = "index.json"

# A document's row: where its parts start in `text`, `about`, `notes`, `origin`, and the per-piece arrays.
TEXT, ABOUT, NOTES, ORIGIN, PIECE = range(5)
ROW = 5
# The row after the last document holds the ends.
STREAMS = ("text", "about", "notes", "origin", "rows", "chars", "bytes", "tokens", "firsts", "questions")
SCRATCH_STREAMS = ("terms", "signatures", "fingerprints", "asked")
"""The files that are needed only while an index is built."""
SIDES = ("train", "held_out")
NEITHER = -1
"""The side of a document that no row uses. The others are numbered as in `SIDES`."""
_RESIDENT_BYTES = 256 * 1024**2
_READS_KEPT = 256


def file_checksum(path: Path) -> str:
    """Return a checksum of a file. It takes a fraction of a second per gigabyte that the system has cached."""
    with path.open("rb", buffering=0) as file:
        return hash_of(file, xxhash.xxh3_64())


def map_bytes(path: Path) -> Any:
    """Memory-map a file for reading. An empty file gives empty bytes."""
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""


class Text:
    """A memory-mapped UTF-8 file. A large one releases its pages periodically, so they do not stay resident."""

    def __init__(self, path: Path) -> None:
        self._blob = map_bytes(path)
        self._large = len(self._blob) > _RESIDENT_BYTES and hasattr(mmap, "MADV_DONTNEED")
        self._reads = 0

    def read(self, start: int, end: int) -> str:
        """Return the text between two byte offsets."""
        return self.read_bytes(start, end).decode()

    def read_bytes(self, start: int, end: int) -> bytes:
        """Return the same text as UTF-8."""
        if self._large:
            self._reads += 1
            if self._reads % _READS_KEPT == 0:
                self._blob.madvise(mmap.MADV_DONTNEED)
        return bytes(self._blob[start:end])


def map_numbers(path: Path, dtype: Any = np.int64) -> NDArray[Any]:
    """Memory-map a file as a flat array."""
    return np.frombuffer(map_bytes(path), dtype)


def seal(folder: Path, **contents: object) -> None:
    """Finish a folder by writing its `SUMMARY`, with the checksums of its files."""
    checksums = {path.name: file_checksum(path) for path in sorted(folder.iterdir())}
    (folder / SUMMARY).write_text(json.dumps(with_checksum({"version": VERSION, "checksums": checksums, **contents})))


def damaged_file(folder: Path) -> str | None:
    """Return the name of a file of a sealed folder that is missing or is not as it was written, or None."""
    name = SUMMARY
    try:
        stored = json.loads((folder / name).read_bytes())
        if CHECKSUM not in stored or not is_intact(stored):
            return name
        for name, checksum in stored["checksums"].items():
            if file_checksum(folder / name) != checksum:
                return str(name)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return name
    return None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock file, and say so if that takes waiting."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.warning("Waiting for another longgen process to index this corpus.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
