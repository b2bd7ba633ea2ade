"""The file operations that a run needs from its output folder, on this machine or in object storage."""

import hashlib
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from filelock import FileLock, Timeout

from longgen.core.errors import InputError, LonggenError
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


@contextmanager
def _store(url: str) -> Iterator[tuple[Any, str]]:
    """Yield the file system and the folder's path in it, and turn the store's errors into ours."""
    import fsspec  # it searches every installed package for file systems

    try:
        system, root = fsspec.url_to_fs(url, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise InputError(f"Cannot open {url}: {error}. s3:// needs the 's3' extra, and gs:// needs gcsfs.") from None
    try:
        yield system, root.rstrip("/")
    except (FileNotFoundError, LonggenError):
        raise
    except Exception as error:  # noqa: BLE001 - each store's client raises its own types
        raise LonggenError(
            f"Cannot use {url}: {error}. Check the address and the credentials. "
            "Finished shards are kept: repeat the command."
        ) from None


class RemoteFolder(Folder):
    """The folder at an fsspec URL. `path` is a local scratch folder, from which each file is uploaded once whole.

    Stores have no locks. A run leaves its fingerprint instead, and any other run is refused. Two copies of one run
    write the same bytes.
    """

    def __init__(self, url: str) -> None:
        super().__init__(Path(tempfile.gettempdir(), f"longgen-{uuid.uuid4().hex}"))
        self._url = url

    def __str__(self) -> str:
        return self._url

    def read(self, name: str) -> bytes:
        with _store(self._url) as (system, root):
            return bytes(system.cat_file(f"{root}/{name}"))

    def size(self, name: str) -> int:
        with _store(self._url) as (system, root):
            return int(system.size(f"{root}/{name}"))

    def sha256(self, name: str) -> str:
        with _store(self._url) as (system, root), system.open(f"{root}/{name}", "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def is_taken(self, name: str) -> bool:
        with _store(self._url) as (system, root):
            return bool(system.exists(f"{root}/{name}"))

    def names(self, subfolder: str = "") -> list[str]:
        with _store(self._url) as (system, root), suppress(FileNotFoundError):
            folder = f"{root}/{subfolder}".rstrip("/")
            paths = [path.rstrip("/") for path in system.ls(folder, detail=False)]
            return sorted(PurePosixPath(path).name for path in paths if path != folder)
        return []

    def commit(self, name: str) -> None:
        """Upload a file from the scratch folder, and delete the local copy."""
        with _store(self._url) as (system, root):
            try:
                system.put_file(str(self.path / name), _with_folder(system, f"{root}/{name}"))
            except FileNotFoundError:
                raise InputError(f"The bucket of {self} does not exist. Create it, or correct --out.") from None
        (self.path / name).unlink()

    def copy(self, source: str, target: str) -> None:
        with _store(self._url) as (system, root):
            system.cp_file(f"{root}/{source}", _with_folder(system, f"{root}/{target}"))

    def remove(self, name: str) -> None:
        with _store(self._url) as (system, root), suppress(FileNotFoundError):
            system.rm_file(f"{root}/{name}")

    def remove_tree(self, subfolder: str) -> None:
        with _store(self._url) as (system, root), suppress(FileNotFoundError):
            system.rm(f"{root}/{subfolder}", recursive=True)

    @contextmanager
    def locked(self, wait: float) -> Iterator[None]:
        """Create the scratch folder, and remove it afterwards. Object storage has no locks."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        try:
            yield
        finally:
            shutil.rmtree(self.path, ignore_errors=True)


def _with_folder(system: Any, name: str) -> str:
    """Create a file's parent folders if the file system needs them, and return its name."""
    if not system.async_impl:
        system.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
    return name
