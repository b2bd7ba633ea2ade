"""Opens compressed files and zip archives, within the limits in limits.py."""

import bz2
import errno
import gzip
import io
import lzma
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any, TypeVar

from longgen.reading.files import limits
from longgen.reading.files.limits import OnSkip, Skip, Unreadable
from longgen.reading.files.listing import File, is_clutter
from longgen.reading.files.style_sheets import place_of

Item = TypeVar("Item")

_ZIPPED_DOCUMENTS = (
    ".docx",
    ".epub",
    ".xlsx",
    ".xlsm",
    ".pptx",
    ".odt",
    ".ods",
    ".odp",
    ".jar",
    ".whl",
    ".npz",
    ".pt",
)
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".emf", ".mp3", ".mp4")
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError)


def _zstd(stream: IO[bytes]) -> Any:
    import pyarrow as pa

    return pa.CompressedInputStream(stream, "zstd")


_CODECS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _zstd,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


class _Unpacked(io.RawIOBase):
    """A decompressed stream that stops at the limit, and closes the stream beneath it."""

    def __init__(self, file: File, codec: Callable[[IO[bytes]], Any]) -> None:
        self._packed = file.open()
        self._stream = codec(self._packed)
        self._room = limits.room(file.size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._room -= len(data)
        if self._room < 0:
            raise _bomb()
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        self._packed.close()
        super().close()


def _bomb() -> Unreadable:
    return Unreadable(f"it unpacks to over {limits.MAX_EXPANSION} times its size; unpack it yourself")


def _refuse_bomb(unpacked: File) -> None:
    """Read through a file that starts out very repetitive, so that it hits the limit before any of it is parsed."""
    with unpacked.open() as stream, suppress(*_DAMAGE):  # damage is reported when the reader reaches it
        start = stream.read(limits.MIB // 4)
        if len(zlib.compress(start, 1)) * 50 < len(start):
            while stream.read(limits.MIB):
                pass


def head(file: File, size: int) -> bytes:
    """Return a file's first `size` bytes."""
    with file.open() as stream:
        return stream.read(size)


def read_whole(file: File) -> bytes:
    """Return all of a file's bytes, or raise `Unreadable` if it is over the size limit."""
    if file.size <= limits.MAX_WHOLE_BYTES:
        data = bytearray()
        with file.open() as stream:
            while len(data) <= limits.MAX_WHOLE_BYTES:
                if not (chunk := stream.read(limits.MIB)):
                    return bytes(data)
                data += chunk
    raise Unreadable(limits.too_large("the file", limits.MAX_WHOLE_BYTES))


@contextmanager
def seekable(file: File) -> Iterator[IO[bytes]]:
    """Open a file for random access, through a temporary copy unless it is a plain local file."""
    with ExitStack() as stack:
        stream = stack.enter_context(file.open())
        if not isinstance(getattr(stream, "raw", None), io.FileIO):
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            stream = copy
        yield stream


@contextmanager
def open_zip(file: File, *, whole: bool = False) -> Iterator[zipfile.ZipFile]:
    """Open a zip archive within the size limits. Set `whole` for one document whose markup is read into memory."""
    with seekable(file) as stream, zipfile.ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.room(file.size):
            raise _bomb()
        markup = (m for m in archive.infolist() if not m.filename.lower().endswith(_MEDIA))
        if whole and sum(member.file_size for member in markup) > limits.MAX_WHOLE_BYTES:
            raise Unreadable(limits.too_large("its text", limits.MAX_WHOLE_BYTES))
        if whole and any(member.flag_bits & 1 for member in archive.infolist()):
            raise Unreadable("it needs a password")
        yield archive


def read_each(file: File, read: Callable[[File], Iterator[Item]], on_skip: OnSkip, depth: int = 0) -> Iterator[Item]:
    """Apply `read` to a file once it is decompressed, or to each file in it. Failures become skips."""
    try:
        start = head(file, 16)
        codec = next((codec for magic, codec in _CODECS.items() if re.match(magic, start)), None)
        zipped = start.startswith((b"PK\x03\x04", b"PK\x05\x06")) and file.suffix not in _ZIPPED_DOCUMENTS
        if not start:
            raise Unreadable("the file is empty")
        if (codec or zipped) and depth >= limits.MAX_NESTING:
            raise Unreadable(f"archives are nested over {limits.MAX_NESTING} deep; unpack it yourself")
        if codec:
            inner = replace(file, open=lambda: io.BufferedReader(_Unpacked(file, codec)))
            _refuse_bomb(inner)
            yield from read_each(inner, read, on_skip, depth + 1)
        elif zipped:
            with open_zip(file) as archive:
                for member in _members(file, archive, on_skip):
                    yield from read_each(member, read, on_skip, depth + 1)
        else:
            yield from read(file)
        return
    except Unreadable as error:
        skip = Skip(file.label, error.line, str(error))
    except PermissionError:
        skip = Skip(file.label, None, "no permission to read it")
    except _DAMAGE as error:
        if getattr(error, "errno", None) in _NO_SPACE:
            raise
        skip = Skip(file.label, None, f"the file is damaged or cut short ({error})")
    on_skip(skip)


def _members(file: File, archive: zipfile.ZipFile, on_skip: OnSkip) -> Iterator[File]:
    members = [m for m in archive.infolist() if not m.filename.endswith("/") and not is_clutter(m.filename)]
    if not members:
        raise Unreadable("the archive is empty")
    sheets: dict[str, File] = {}

    def as_file(member: zipfile.ZipInfo) -> File:
        name, label = f"{file.name}/{member.filename}", f"{file.label}/{member.filename}"
        return File(name, label, partial(archive.open, member), member.compress_size, style_sheets=sheets)

    for sheet in (as_file(m) for m in members if m.filename.endswith(".css") and not m.flag_bits & 1):
        sheets[place_of(sheet.label)] = sheet
    for member in sorted(members, key=lambda member: member.filename):
        if not member.filename:
            on_skip(Skip(file.label, None, "a file in the archive has no name, so the archive is damaged"))
        elif member.flag_bits & 1:
            on_skip(Skip(as_file(member).label, None, "it needs a password; unpack it yourself"))
        else:
            yield as_file(member)
