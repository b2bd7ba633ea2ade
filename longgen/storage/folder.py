"""The file operations that a run needs from its output folder. remote.py has the same for object storage."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from longgen.core.errors import InputError
from longgen.reading.files.own_output import WORK
from longgen.reading.files.shard_hashes import sha256


class Folder:
    """An output folder on this machine. Files are named by their path within it, with `/` between the parts."""

    def __init__(self, path: Path) -> None:
        self.path = path
        """Where files are written. In object storage it is a scratch folder, from which `commit` uploads them."""

    def __str__(self) -> str:
        return str(self.path)

    def read(self, name: str) -> bytes:
        """Return a file's content."""
        return (self.path / name).read_bytes()

    def size(self, name: str) -> int:
        """Return a file's size in bytes. Raises `FileNotFoundError` if there is no such file."""
        return (self.path / name).stat().st_size

    def sha256(self, name: str) -> str:
        """Return a file's SHA-256. Raises `FileNotFoundError` if there is no such file."""
        return sha256(self.path / name)

    def is_taken(self, name: str) -> bool:
        """Return whether writing a file under this name would replace something."""
        parents = [self.path / parent for parent in PurePosixPath(name).parents[:-1]]
        return os.path.lexists(self.path / name) or any(os.path.lexists(p) and not p.is_dir() for p in parents)

    def names(self, subfolder: str = "") -> list[str]:
        """Return the sorted names of the files and folders directly in a subfolder, or none if it is missing."""
        folder = self.path / subfolder
        return sorted(os.listdir(folder)) if folder.is_dir() else []

    def commit(self, name: str) -> None:
        """Store a file that has been written whole under `path`. On this machine, it is stored already."""

    def copy(self, source: str, target: str) -> None:
        """Put a file under a second name in one step. Without hard links, the file is moved instead."""
        final = self.path / target
        final.parent.mkdir(parents=True, exist_ok=True)
        link = self.path / f"{source}.link"
        link.unlink(missing_ok=True)
        try:
            os.link(self.path / source, link)
        except OSError:
            link = self.path / source
        link.replace(final)

    def remove(self, name: str) -> None:
        """Delete a file if it is there, and then the subfolders that this leaves empty."""
        with suppress(FileNotFoundError, NotADirectoryError):
            (self.path / name).unlink()
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self.path / parent).rmdir()

    def remove_tree(self, subfolder: str) -> None:
        """Delete a subfolder and all that it holds."""
        shutil.rmtree(self.path / subfolder, ignore_errors=True)

    @contextmanager
    def locked(self, wait: float) -> Iterator[None]:
        """Keep other runs out, after waiting up to `wait` seconds for them. A run that wrote nothing leaves nothing."""
        created = [folder for folder in (self.path / WORK, self.path) if not folder.exists()]
        lock = FileLock(self.path / WORK / "lock")
        try:
            (self.path / WORK).mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=wait)
        except Timeout:
            raise InputError(f"Another run is writing to {self}. Wait for it, or give --out another folder.") from None
        except OSError as error:
            raise InputError(f"Cannot write to {self}: {error.strerror}. Give --out another folder.") from None
        try:
            yield
        finally:
            if created and not wait and self.names(WORK) == ["lock"]:  # ranks, which wait, share the lock file
                with suppress(OSError):
                    os.unlink(lock.lock_file)
                    for folder in created:
                        folder.rmdir()
            lock.release()
