"""Writes a single file among the user's own, so that even a killed command leaves nothing of it behind."""

import glob
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from longgen.core.atomic_files import atomic, write_json
from longgen.reading.files.own_output import WORK, read_object, record_name
from longgen.storage.folder import Folder

log = logging.getLogger(__name__)

FileState = Literal["missing", "as written", "edited", "unknown"]
"""A file is `unknown` if there is no record of it, as when it was copied from elsewhere."""


def _recorded(folder: Folder, name: str) -> list[str]:
    checksums = read_object(folder.read, record_name(name)).get("sha256")
    return checksums if isinstance(checksums, list) else []


def file_state(folder: Folder, name: str) -> FileState:
    """Return how a file compares with what longgen last wrote under its name."""
    try:
        if not folder.size(name):
            return "missing"
        recorded = _recorded(folder, name)
        return "unknown" if not recorded else "as written" if folder.sha256(name) in recorded else "edited"
    except (FileNotFoundError, NotADirectoryError):
        return "missing"


def single_file_state(file: Path) -> FileState:
    """Return the state of a file that is not part of an output folder."""
    target = file.resolve()
    return file_state(Folder(target.parent), target.name)


def record(folder: Folder, name: str, checksum: str, **about: object) -> None:
    """Note the SHA-256 of a file that is about to be written. The last one stays too, in case the write fails."""
    earlier = [other for other in _recorded(folder, name) if other != checksum][-1:]
    write_json(folder.path / record_name(name), {"sha256": [*earlier, checksum], **about})
    folder.commit(record_name(name))


def keep_copy(folder: Folder, name: str) -> None:
    """Copy a file that is about to be replaced to a hidden folder, and log where it is."""
    copy = f"{WORK}/replaced/{folder.sha256(name)[:8]}-{PurePosixPath(name).name}"
    folder.copy(name, copy)
    log.warning("%s may have been edited, so a copy of it is kept as %s/%s.", name, folder, copy)


def _open_unnamed(folder: Path) -> int | None:
    """Open a file that has no name yet, or return None if this system or file system cannot."""
    if sys.platform == "linux" and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    return None


def _remove_leftovers(path: Path) -> None:
    """Delete the hidden files that `atomic` left for this path when a command was killed."""
    for file in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
        if re.fullmatch(r"\.[0-9a-f]{32}", file.suffixes[-2]):
            file.unlink(missing_ok=True)


@contextmanager
def single_file(path: Path) -> Iterator[Path]:
    """Yield a path to write to. If the block raises no error, what was written takes the place of `path`.

    On Linux's local file systems, the file has no name until it is whole. Elsewhere it has a hidden one, and the next
    command that writes the same path deletes it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_leftovers(path)
    descriptor = _open_unnamed(path.parent)
    if descriptor is None:
        with atomic(path) as temporary:
            yield temporary
        return
    try:
        yield (unnamed := Path(f"/proc/self/fd/{descriptor}"))
        os.fsync(descriptor)
        with atomic(path) as temporary:
            os.link(unnamed, temporary, src_dir_fd=descriptor)  # any descriptor makes Python follow the link
    finally:
        os.close(descriptor)
