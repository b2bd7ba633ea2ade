"""A dataset folder in object storage, through fsspec.

Each file is made in a local scratch folder and uploaded once it is whole, so a machine needs room for one
shard a worker. Stores have no locks. A run leaves its fingerprint instead, and any other run is refused; two
copies of one run write the same bytes.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import fsspec

from longgen.core.errors import InputError, LonggenError
from longgen.storage.dataset import MANIFEST
from longgen.storage.output import WORK, Output, Receipt, refuse_occupied


@contextmanager
def _store(url: str) -> Iterator[tuple[Any, str]]:
    """The file system and the folder's path in it, with the store's own errors as ours."""
    try:
        system, root = fsspec.url_to_fs(url, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise InputError(f"Cannot open {url}: {error}. s3:// needs the 's3' extra, and gs:// needs gcsfs.") from None
    try:
        yield system, root.rstrip("/")
    except (FileNotFoundError, LonggenError):
        raise
    except Exception as error:  # noqa: BLE001 - each store's client raises its own kinds
        raise LonggenError(
            f"Cannot use {url}: {error}. Check the address and the credentials. "
            "Finished shards are kept: repeat the command."
        ) from None


@dataclass(frozen=True)
class RemoteOutput(Output):
    """`path` is the scratch folder, whose layout mirrors that under `url`."""

    url: str = ""

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def _read(self, path: Path) -> Any:
        with _store(self.url) as (system, root):
            content = system.cat_file(f"{root}/{self._name(path)}")
        return json.loads(content)

    def _size(self, path: Path) -> int:
        with _store(self.url) as (system, root):
            return int(system.size(f"{root}/{self._name(path)}"))

    def _keep(self, path: Path) -> None:
        with _store(self.url) as (system, root):
            system.put_file(str(path), _with_folder(system, f"{root}/{self._name(path)}"))
        path.unlink()

    def _publish(self, staged: Path, final: Path) -> None:
        with _store(self.url) as (system, root):
            system.cp_file(f"{root}/{self._name(staged)}", _with_folder(system, f"{root}/{self._name(final)}"))

    def sweep(self) -> None:
        with _store(self.url) as (system, root), suppress(FileNotFoundError):
            system.rm(f"{root}/{WORK}", recursive=True)

    def finish(self, receipts: Sequence[Receipt], manifest: Mapping[str, Any], card: str) -> dict[str, Any]:
        try:
            return super().finish(receipts, manifest, card)
        except FileNotFoundError:  # two ranks finished together, and the other has swept up
            if self.is_complete():
                return self.manifest()
            raise


def _with_folder(system: Any, name: str) -> str:
    """Object stores have no folders, but other file systems need them made."""
    if not system.async_impl:
        system.makedirs(str(PurePosixPath(name).parent), exist_ok=True)
    return name


def _names(system: Any, folder: str) -> list[str]:
    try:
        paths = [path.rstrip("/") for path in system.ls(folder, detail=False)]
    except FileNotFoundError:
        return []
    return [PurePosixPath(path).name for path in paths if path != folder]


@contextmanager
def open_remote(url: str, run: str, *, overwrite: bool = False, compress: bool = False) -> Iterator[Output]:
    """As `open_output`, for a URL."""
    scratch = Path(tempfile.mkdtemp(prefix="longgen-"))
    output = RemoteOutput(scratch, run, compress, url)
    try:
        with _store(url) as (system, root):
            runs = set(_names(system, f"{root}/{WORK}"))
            with suppress(FileNotFoundError, ValueError, KeyError):
                runs.add(output.manifest()["fingerprint"])
            contents = [name for name in _names(system, root) if name != WORK]
            if overwrite and contents and not runs:
                raise InputError(f"{url} holds files that longgen did not write. Delete them, or give another --out.")
            if overwrite and runs:
                with suppress(FileNotFoundError):
                    system.rm_file(f"{root}/{MANIFEST}")
                system.rm([f"{root}/{name}" for name in _names(system, root)], recursive=True)
            else:
                refuse_occupied(url, run, runs, contents)
        if not output.is_complete():
            try:
                output.claim()
            except FileNotFoundError:
                raise InputError(f"The bucket of {url} does not exist. Create it, or correct --out.") from None
        yield output
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
