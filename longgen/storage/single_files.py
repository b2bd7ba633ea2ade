"""Writes a single file among the user's own, so that even a killed command leaves nothing of it behind."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from longgen.core.atomic_files import atomic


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
