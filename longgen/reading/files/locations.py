"""Distinguishes paths, globs, URLs and hub datasets' names."""

import errno
import glob
import os
import re
from itertools import takewhile
from pathlib import Path

from longgen.core.errors import InputError

_HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]*/\w[\w.-]*")
_FILE_ENDING = re.compile(
    r"\.(jsonl?|ndjson|[ct]sv|xlsx|parquet|arrow|txt|md|rst|html?|pdf|docx|pptx|epub|mbox|vtt|srt|gz|zst|bz2|xz|zip)$",
    re.IGNORECASE,
)


def is_url(entry: str) -> bool:
    """Return whether an entry is a URL."""
    return "://" in entry


def is_glob(entry: str) -> bool:
    """Return whether an entry has wildcards and is not the literal name of a file."""
    return glob.has_magic(entry) and not os.path.lexists(entry)


def is_hub_name(entry: str, base: Path = Path()) -> bool:
    """Return whether an entry looks like `owner/name`, has no file suffix, and names no local folder `owner`."""
    if not _HUB_NAME.fullmatch(entry) or _FILE_ENDING.search(entry):
        return False
    return not (base / entry.partition("/")[0]).is_dir()


def hub_revision(name: str) -> str | None:
    """Return a dataset's current commit, or None if the hub cannot be reached or does not know it."""
    from huggingface_hub import HfApi

    try:
        return HfApi().dataset_info(name, timeout=10).sha
    except Exception:  # noqa: BLE001 - any problem is reported when the dataset is read
        return None


def anchored(entry: str, base: Path) -> str:
    """Return an entry that is relative to `base` as an absolute path. URLs and hub names are unchanged."""
    if is_url(entry) or is_hub_name(entry, base):
        return entry
    if "\\" in entry and not os.path.lexists(base / entry):  # written on Windows
        entry = entry.replace("\\", "/")
    path = os.path.abspath(base / os.path.expanduser(entry))
    if glob.has_magic(entry) and not os.path.lexists(path):
        return os.path.join(glob.escape(os.path.abspath(base)), os.path.expanduser(entry))
    return path


def expand_home(path: str | Path) -> Path:
    """Return a path with any `~` at its start expanded. Raise `InputError` if it names a user who does not exist."""
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise InputError(f"{path} starts with the home folder of an unknown user. Write ~/ for your own.") from None


def refuse_link_loop(path: Path, flag: str) -> None:
    """Raise `InputError` if a path is, or lies under, a symbolic link that leads back to itself."""
    try:
        os.stat(os.path.realpath(path))
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise InputError(f"{path} leads into a loop of symbolic links. Give {flag} another place.") from None


def local_root(entry: str) -> Path | None:
    """Return the file or folder that an entry names, or the folder where its glob starts. None if it is remote."""
    if is_url(entry) or is_hub_name(entry):
        return None
    path = Path(os.path.expanduser(entry))
    if not is_glob(str(path)):
        return path
    literal = takewhile(lambda part: not glob.has_magic(re.sub(r"\[[*?[]\]", "", part)), path.parts)
    return Path(*(re.sub(r"\[([*?[])\]", r"\1", part) for part in literal))
