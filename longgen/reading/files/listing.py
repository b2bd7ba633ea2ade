"""Listing the files behind a path, glob or URL."""

import glob
import json
import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from urllib.parse import unquote, urlsplit

from longgen.core.errors import InputError, nearest
from longgen.reading.files.limits import OnSkip, Skip
from longgen.reading.files.locations import is_glob, is_url, local_root
from longgen.reading.files.own_output import WORK, OutputFolders, is_single_output
from longgen.reading.files.splits import is_saved_split, saved_shards, saved_splits

log = logging.getLogger(__name__)

_CLUTTER = frozenset({"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"})


@dataclass(frozen=True, slots=True)
class File:
    """A local, remote or archived file that can be opened more than once.

    Attributes:
        name: Its path within the corpus.
        label: How messages name it.
        open: Opens it for reading bytes.
        size: Its size in bytes as it is stored.
        stamp: Text that changes when the file does.
        guesses: The encodings other than UTF-8 that decoding had to guess for it.
        warnings: What its reader may have misread in it.
        hidden: The length of each piece of hidden or struck-out text that its reader left out.
        style_sheets: For a web page, the style sheets that it may use, by their places.
    """

    name: str
    label: str
    open: Callable[[], IO[bytes]]
    size: int = 0
    stamp: str = ""
    guesses: set[str] = field(default_factory=set, compare=False)
    warnings: set[str] = field(default_factory=set, compare=False)
    hidden: list[int] = field(default_factory=list, compare=False)
    style_sheets: Mapping[str, "File"] = field(default_factory=dict, compare=False)

    @property
    def suffix(self) -> str:
        """The format's extension in lower case, ignoring any extension for compression."""
        suffixes = PurePosixPath(self.name.lower()).suffixes
        return next((s for s in reversed(suffixes) if s not in _COMPRESSION_SUFFIXES), "")


_COMPRESSION_SUFFIXES = (".gz", ".gzip", ".zst", ".zstd", ".bz2", ".xz")


def is_clutter(path: str) -> bool:
    """Return whether a path is hidden, or is something that operating systems and tools leave in folders."""
    return any(
        (part.startswith((".", "~$")) and part != "..") or part.lower() in _CLUTTER
        for part in PurePosixPath(path).parts
    )


def list_files(entry: str, split: str | None, on_skip: OnSkip) -> list[File]:
    """Return the files that a path, glob or URL stands for, in the order of their names.

    A walk through a folder, or a glob, passes over longgen's own output, unless there is nothing else.

    Args:
        entry: The path, glob or URL.
        split: The split to take from a saved dataset. By default `train`, or the only one.
        on_skip: Called for each file or folder that cannot be read.
    """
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
    elif root.is_symlink():
        raise InputError(f"{entry} is a symbolic link that leads nowhere, or back to itself. Check the link.")
    else:
        beside = os.listdir(root.parent) if root.parent.is_dir() else []
        hint = nearest(root.name, beside) if beside else ""
        raise InputError(f"{entry} does not exist. {hint if hint.startswith('Did') else 'Check the path.'}")
    files = {}
    for path in _expand(matches, split, on_skip, named=not is_glob(entry)):
        if not path.is_file():
            on_skip(Skip(printable(str(path)), None, "a broken link, or not an ordinary file"))
            continue
        name = printable(Path(os.path.relpath(path, root)).as_posix())
        files[name] = local_file(path, name)
    return [files[name] for name in sorted(files)]


def local_file(path: Path, name: str) -> File:
    """Return the file at a path on this machine, under a name."""
    status = path.stat()
    stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return File(name, printable(str(path)), partial(_open, path), status.st_size, stamp)


def printable(name: str) -> str:
    """Return a file's name with any bytes that are not UTF-8 written as escapes."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _expand(matches: list[Path], split: str | None, on_skip: OnSkip, *, named: bool) -> list[Path]:
    """Return the files in and under `matches`. `named` says that the user gave the one match by its name."""
    if named and (
        not matches[0].is_dir() or (matches[0] / "dataset_dict.json").is_file() or is_saved_split(matches[0])
    ):
        return list(_walk(matches, split, on_skip, lambda path: None))
    folders = OutputFolders(lambda path: Path(path).read_bytes())

    def output_folder(path: Path) -> str | None:
        return folders.owner(Path(os.path.realpath(path)).as_posix()) or folders.owner(path.absolute().as_posix())

    found = {path: output_folder(path) for path in _walk(matches, split, on_skip, output_folder)}
    loose = [path for path, folder in found.items() if folder is None]
    kept = [path for path in loose if not is_single_output(path)] or loose
    if found and not kept:
        return list(_walk(matches, split, on_skip, lambda path: None))
    _note_passed_over({found[path] or str(path) for path in found.keys() - set(kept)})
    return kept


def _note_passed_over(places: set[str]) -> None:
    for place in sorted(places):
        log.warning("Passed over %s, which longgen wrote. To read it, name it as an input.", printable(place))


def _walk(
    matches: list[Path], split: str | None, on_skip: OnSkip, output_folder: Callable[[Path], str | None]
) -> Iterator[Path]:
    """Yield the files in and under `matches`. A saved dataset gives one split's shards, unless longgen wrote it."""
    yield from (match for match in matches if not match.is_dir())
    pending, seen = [match for match in reversed(matches) if match.is_dir()], set[Path]()
    while pending:
        here = pending.pop()
        if here.resolve() in seen:  # a link back into the tree
            continue
        seen.add(here.resolve())
        try:
            children = sorted(child for child in here.iterdir() if not is_clutter(child.name))
            ours = any(output_folder(child) for child in children if child.name in ("dataset_dict.json", "state.json"))
            saved = None if ours else saved_shards(here, split)
        except OSError as error:
            on_skip(Skip(printable(str(here)), None, f"the folder cannot be read ({error.strerror})"))
            continue
        if saved is not None:
            yield from saved
            continue
        yield from (child for child in children if not child.is_dir())
        pending += reversed([child for child in children if child.is_dir()])


def local_files(entry: str | Path) -> list[Path]:
    """Return every file on this machine that reading a path or glob could open, in any split."""
    entry = os.path.expanduser(entry)
    if is_url(entry) or not (glob.glob(entry, recursive=True) if is_glob(entry) else os.path.exists(entry)):
        return []
    if not is_glob(entry) and not os.path.isdir(entry):
        return [Path(entry)]
    splits: Sequence[str | None] = saved_splits(Path(entry)) or [None]
    return [Path(file.label) for split in splits for file in list_files(entry, split, lambda skip: None)]


def file_identities(path: Path) -> set[str]:
    """Return where a file's name lies, and where its content lies if it is a link. Losing either loses the file."""
    return {os.path.join(os.path.realpath(path.parent), path.name), os.path.realpath(path)}


def public_url(url: str) -> str:
    """Return a URL without its password or signature."""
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
    except Exception as error:  # noqa: BLE001 - each file system raises its own types
        cause = "it was not found" if isinstance(error, FileNotFoundError) else str(error).replace(url, shown)
        raise InputError(f"Cannot read {shown}: {cause}. Check the URL and your access to it.") from None
    if root is not None:
        found = _without_own_output(system, found, listed_whole=not glob.has_magic(path))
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


def _without_own_output(system: Any, found: dict[str, Any], *, listed_whole: bool) -> dict[str, Any]:
    """Drop the output folders from a store's listing, unless there is nothing else."""

    def read(key: str) -> bytes:
        if listed_whole and key not in found:  # which saves a request
            raise FileNotFoundError(key)
        return bytes(system.cat_file(key))

    folders = OutputFolders(read)
    owners = {key: folders.owner(key) for key, info in found.items() if info.get("type") != "directory"}
    if not (kept := {key: found[key] for key, owner in owners.items() if owner is None and f"/{WORK}/" not in key}):
        return found
    _note_passed_over({public_url(system.unstrip_protocol(owner)) for owner in owners.values() if owner})
    return kept


def _magic_at(path: str) -> Iterator[int]:
    return (path.index(sign) for sign in "*?[" if sign in path)
