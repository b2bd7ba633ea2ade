"""Listing the files behind a path, glob or URL."""

import glob
import json
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from longgen.core.errors import InputError, nearest
from longgen.io.limits import OnSkip, Skip
from longgen.io.locations import is_glob, is_url, local_root

_CLUTTER = frozenset({"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"})


@dataclass(frozen=True, slots=True)
class File:
    """Bytes that can be opened more than once.

    `name` is the path within the corpus, and `label` names the file in messages. `size` is what it takes
    up where it is stored. `stamp` changes when the file does. Decoding adds to `guesses` each encoding
    other than UTF-8 that it had to guess.
    """

    name: str
    label: str
    open: Callable[[], IO[bytes]]
    size: int = 0
    stamp: str = ""
    guesses: set[str] = field(default_factory=set, compare=False)

    @property
    def suffix(self) -> str:
        """The format's extension in lower case, behind any for compression."""
        suffixes = PurePosixPath(self.name.lower()).suffixes
        return next((s for s in reversed(suffixes) if s not in COMPRESSION_SUFFIXES), "")


COMPRESSION_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")


def is_clutter(path: str) -> bool:
    """Hidden files, and what operating systems and tools leave in a folder."""
    return any(
        (part.startswith((".", "~$")) and part != "..") or part.lower() in _CLUTTER
        for part in PurePosixPath(path).parts
    )


def choose_split(where: str, splits: list[str], split: str | None) -> str:
    """The named split; by default `train`, or the only one."""
    if split is None and len(splits) == 1:
        return splits[0]
    if split is None and "train" not in splits:
        raise InputError(f"{where} has the splits {', '.join(splits)}. Name the split to read.")
    if split is not None and split not in splits:
        raise InputError(f"{where} has no split '{split}'. {nearest(split, splits)}")
    return split or "train"


def list_files(entry: str, split: str | None, on_skip: OnSkip) -> list[File]:
    """The files that a path, glob or URL stands for, in the order of their names."""
    if is_url(entry):
        return _remote_files(entry)
    entry = os.path.expanduser(entry)
    root = local_root(entry) or Path(entry)
    if is_glob(entry):
        matches = [Path(match) for match in sorted(glob.glob(entry, recursive=True))]
        if not matches:
            raise InputError(f"No file matches '{entry}'. Check the pattern; ** looks in subfolders.")
        if "**" in entry:  # it has been through the subfolders already
            matches = [match for match in matches if not match.is_dir()] or matches
    elif root.exists():
        if not root.is_dir() and not root.is_file():
            raise InputError(f"{entry} is a pipe or a device. Save it to a file, and give that.")
        matches, root = [root], root if root.is_dir() else root.parent
    else:
        beside = os.listdir(root.parent) if root.parent.is_dir() else []
        hint = nearest(root.name, beside) if beside else ""
        raise InputError(f"{entry} does not exist. {hint if hint.startswith('Did') else 'Check the path.'}")
    files = {}
    for match in matches:
        for path in _walk(match, split, set(), on_skip) if match.is_dir() else [match]:
            if not path.is_file():
                on_skip(Skip(printable(str(path)), None, "a broken link, or not an ordinary file"))
                continue
            status = path.stat()
            name = printable(Path(os.path.relpath(path, root)).as_posix())
            stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
            files[name] = File(name, printable(str(path)), partial(_open, path), status.st_size, stamp)
    return [files[name] for name in sorted(files)]


def printable(name: str) -> str:
    """A file's name with any bytes that are not UTF-8 written as escapes."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _walk(folder: Path, split: str | None, seen: set[Path], on_skip: OnSkip) -> Iterator[Path]:
    pending = [folder]
    while pending:
        here = pending.pop()
        if here.resolve() in seen:  # a link back into the tree
            continue
        seen.add(here.resolve())
        try:
            saved = _saved_dataset(here, split)
            children = sorted(child for child in here.iterdir() if not is_clutter(child.name))
        except OSError as error:
            on_skip(Skip(printable(str(here)), None, f"the folder cannot be read ({error.strerror})"))
            continue
        if saved is not None:
            yield from saved
            continue
        yield from (child for child in children if not child.is_dir())
        pending += reversed([child for child in children if child.is_dir()])


def _saved_dataset(folder: Path, split: str | None) -> list[Path] | None:
    """The shards of a folder that `save_to_disk` or longgen wrote."""
    try:
        if (folder / "dataset_dict.json").is_file():
            splits = json.loads((folder / "dataset_dict.json").read_bytes())["splits"]
            folder = folder / choose_split(str(folder), splits, split)
        elif not ((folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()):
            return None
        state = json.loads((folder / "state.json").read_bytes())
        return [folder / shard["filename"] for shard in state["_data_files"]]
    except (ValueError, KeyError, TypeError, FileNotFoundError) as error:
        raise InputError(f"{folder} is a damaged saved dataset ({error!r}). Save or copy it again.") from None


def public_url(url: str) -> str:
    """A URL without its password or signature."""
    parts = urlsplit(url)
    query = "" if parts.scheme.startswith("http") else parts.query
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query=query).geturl()


def _remote_files(url: str) -> list[File]:
    import fsspec

    shown = public_url(url)
    try:
        system, path = fsspec.core.url_to_fs(url)
        web = url.startswith(("http://", "https://"))
        found: dict[str, dict[str, Any]]
        if not web and glob.has_magic(path):
            found, root = system.glob(path, detail=True), path[: min(_magic_at(path))].rpartition("/")[0]
        elif not web and system.isdir(path):
            found, root = system.find(path, detail=True), path.rstrip("/")
        else:
            found, root = {path: system.info(path)}, None
    except ImportError as error:
        raise InputError(f"Reading {shown} needs another package: {error}") from None
    except Exception as error:  # noqa: BLE001 - each file system raises its own kinds
        cause = "it was not found" if isinstance(error, FileNotFoundError) else str(error).replace(url, shown)
        raise InputError(f"Cannot read {shown}: {cause}. Check the URL and your access to it.") from None
    files = []
    for key, info in sorted(found.items()):
        if root is None:
            name, label = unquote(PurePosixPath(urlsplit(url).path).name) or "index.html", shown
        else:
            name = key.removeprefix(root).lstrip("/")
            label = public_url(system.unstrip_protocol(key))
        if info.get("type") != "directory" and (root is None or not is_clutter(name)):
            opener = partial(system.open, key, "rb", **({"block_size": 0} if web else {}))
            stamp = json.dumps(info, sort_keys=True, default=str)
            if web and not {"ETag", "Last-Modified", "Content-MD5", "Digest"} & set(info):
                stamp = os.urandom(8).hex()  # nothing says whether it changed, so it is read each time
            files.append(File(name, label, opener, info.get("size") or 0, stamp))
    if not files:
        raise InputError(f"No file is at {shown}. Check the URL.")
    return files


def _magic_at(path: str) -> Iterator[int]:
    return (path.index(sign) for sign in "*?[" if sign in path)
