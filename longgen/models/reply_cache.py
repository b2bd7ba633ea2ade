"""The cache of a model's replies.

Each reply is one file, renamed into place. That needs no locks, so it survives `kill -9` and serves several machines
over a shared file system.
"""

import json
import re
from pathlib import Path

from longgen.core.atomic_files import write_text
from longgen.core.checksums import is_intact, with_checksum
from longgen.core.model import ModelOptions, Reply
from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint

CACHE_VERSION = 1
_FIELDS = {"text": str, "finish_reason": str | None, "prompt_tokens": int, "completion_tokens": int}


def weights_stamp(options: ModelOptions) -> str | None:
    """Return a digest that changes when a model's folder is overwritten, or None if it has no local folder."""
    return folder_stamp(options.name) if options.is_local else None


def folder_stamp(model: str) -> str | None:
    """Return `weights_stamp` for a model's hub name or folder."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return None
    files = sorted((file.name, file.stat()) for file in folder.iterdir() if file.is_file())
    return fingerprint([(name, stat.st_size, stat.st_mtime_ns) for name, stat in files])


def pointer_file(options: ModelOptions, home: Path) -> Path:
    """Return the file in a run's work folder that names its cache folder."""
    return home / f"replies-{fingerprint([options.name, weights_stamp(options)])[:12]}"


def cache_folder(options: ModelOptions, home: Path | None) -> Path:
    """Return the folder for a model's replies.

    Two servers may give one name to different weights, so each has its own folder by default. `home`,
    in the run's output, remembers the choice, so a run that resumes at another address keeps its replies.
    """
    stamp = weights_stamp(options)
    if options.cache:
        return Path(options.cache).expanduser() / (stamp or "")
    remembered = home is not None and (pointer := pointer_file(options, home)).exists()
    if remembered and re.fullmatch(r"[A-Za-z0-9-]+", earlier := pointer.read_text("utf-8", "replace")):
        return cache_dir("replies", earlier)
    model = re.sub(r"[^A-Za-z0-9]+", "-", options.name)[-60:].strip("-")
    served = fingerprint([options.name, stamp, options.base_url or options.backend])[:12]
    return cache_dir("replies", f"{model}-{served}")


class ReplyCache:
    """A folder of replies, with one JSON file per request key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, key: str) -> Path:
        return self.folder / key[:2] / f"{key[2:]}.json"

    def get(self, key: str) -> Reply | None:
        """Return the stored reply, or None. A damaged file counts as missing, and is later rewritten."""
        try:
            stored = json.loads(self._path(key).read_bytes())
            sound = (
                stored["version"] == CACHE_VERSION
                and is_intact(stored)
                and all(isinstance(stored[name], value_type) for name, value_type in _FIELDS.items())
            )
            dropped = tuple(map(str, stored.get("dropped_settings", ())))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None
        return Reply(**{name: stored[name] for name in _FIELDS}, dropped_settings=dropped) if sound else None

    def put(self, key: str, reply: Reply) -> None:
        """Store a reply atomically."""
        stored: dict[str, object] = {"version": CACHE_VERSION, **{name: getattr(reply, name) for name in _FIELDS}}
        if reply.dropped_settings:
            stored["dropped_settings"] = reply.dropped_settings
        write_text(self._path(key), json.dumps(with_checksum(stored)))
