"""An output folder in object storage, through fsspec.

Each file is made in a local scratch folder and uploaded once it is whole, so a machine needs room for one shard per
worker. Stores have no locks. A run leaves its fingerprint instead, and any other run is refused. Two copies of one
run write the same bytes.
"""

import hashlib
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from longgen.core.errors import InputError, LonggenError
from longgen.storage.folder import Folder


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
    """The folder at an fsspec URL. `path` is the scratch folder, whose layout mirrors it."""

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
