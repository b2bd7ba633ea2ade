"""Keeps what each file gave when it was read, so that a corpus with one new file does not read the others again.

The log is one file of frames. A part, which is usually one of the user's files, is a run of frames with the same key.
"""

import marshal
import struct
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import xxhash

_HEADER = struct.Struct("<16s?Q")
"""The part's key, whether the frame is its last, and the size of its content."""
_CHECKSUM_BYTES = 8
_COPY_BYTES = 1024**2


def make_frame(key: bytes, content: Any, *, is_last: bool) -> bytes:
    """Return a frame that holds built-in values, ready to be appended."""
    stored = marshal.dumps(content)
    frame = _HEADER.pack(key, is_last, len(stored)) + stored
    return frame + xxhash.xxh3_64_digest(frame)


class PartLog(AbstractContextManager["PartLog"]):
    """An open log. Opening it drops a frame that is damaged or cut short, and all after it. The caller holds a lock."""

    def __init__(self, path: Path) -> None:
        self._path, self._file = path, path.open("a+b")
        self._spans: dict[bytes, tuple[int, int]] = {}
        self._whole = self._end = 0
        """Where the last whole part ends, and where the last frame does."""
        size = path.stat().st_size
        self._file.seek(0)
        while len(header := self._file.read(_HEADER.size)) == _HEADER.size:
            stored = _HEADER.unpack(header)[2]
            if self._end + stored > size:
                break
            frame = header + self._file.read(stored)
            if self._file.read(_CHECKSUM_BYTES) != xxhash.xxh3_64_digest(frame):
                break
            self._note(header)
        self._end = self._file.truncate(self._whole)

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def __contains__(self, key: bytes) -> bool:
        return key in self._spans

    def _note(self, frame: bytes) -> None:
        key, is_last, stored = _HEADER.unpack_from(frame)
        self._end += _HEADER.size + stored + _CHECKSUM_BYTES
        if is_last:
            self._spans[key], self._whole = (self._whole, self._end), self._end

    def append(self, frame: bytes) -> None:
        """Add a frame. One part's frames must all come before the next part's."""
        self._file.write(frame)
        self._note(frame)

    def read(self, key: bytes) -> Iterator[Any]:
        """Yield the content of each of a part's frames."""
        start, end = self._spans[key]
        self._file.seek(start)
        while self._file.tell() < end:
            stored = _HEADER.unpack(self._file.read(_HEADER.size))[2]
            yield marshal.loads(self._file.read(stored + _CHECKSUM_BYTES))  # which ignores what follows the content

    def close_keeping(self, keys: Collection[bytes]) -> None:
        """Close the log. If it is mostly other parts than these, write it again without them."""
        spans = sorted({self._spans[key] for key in keys})
        if 2 * sum(end - start for start, end in spans) < self._end:
            with (shorter := self._path.with_suffix(".new")).open("wb") as out:
                for start, end in spans:
                    self._file.seek(start)
                    out.writelines(self._file.read(min(_COPY_BYTES, end - at)) for at in range(start, end, _COPY_BYTES))
            self._file.close()
            shorter.replace(self._path)
        self._file.close()
