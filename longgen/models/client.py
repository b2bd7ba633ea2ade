"""The one way to ask a model: in batches, with its usage counted, and through a cache of its replies.

Each cached reply is one file, renamed into place. That needs no locks, so it survives `kill -9` and serves several
machines over a shared file system.
"""

import json
import re
import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Self

from longgen.core.atomic_files import write_text
from longgen.core.checksums import is_intact, with_checksum
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint
from longgen.models.backend import Backend, key_without_thinking, request_key
from longgen.models.tokens import Tokenizer

CACHE_VERSION = 1
_FIELDS = {"text": str, "finish_reason": str | None, "prompt_tokens": int, "completion_tokens": int}


def weights_stamp(options: ModelOptions) -> str | None:
    """Return a digest that changes when a model's folder is overwritten, or None if it has no local folder."""
    return None if options.backend == "server" else folder_stamp(options.name)


def folder_stamp(model: str) -> str | None:
    """Return `weights_stamp` for a model's hub name or folder."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return None
    files = sorted((file.name, file.stat()) for file in folder.iterdir() if file.is_file())
    return fingerprint([(name, stat.st_size, stat.st_mtime_ns) for name, stat in files])


def _pointer_file(options: ModelOptions, home: Path) -> Path:
    return home / f"replies-{fingerprint([options.name, weights_stamp(options)])[:12]}"


def cache_folder(options: ModelOptions, home: Path | None) -> Path:
    """Return the folder for a model's replies.

    Two servers may give one name to different weights, so each has its own folder by default. `home`,
    in the run's output, remembers the choice, so a run that resumes at another address keeps its replies.
    """
    stamp = weights_stamp(options)
    if options.cache:
        return Path(options.cache).expanduser() / (stamp or "")
    remembered = home is not None and (pointer := _pointer_file(options, home)).exists()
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


_BACKENDS = {"server": "ServerBackend", "vllm": "VllmBackend", "transformers": "TransformersBackend"}


class ModelClient:
    """A model behind its reply cache. The back end starts at the first request that the cache lacks.

    `usage` counts the requests and tokens that this object sent, and under `cached` the requests that it saved.

    Args:
        options: The model's settings.
        tokenizer: The dataset's tokenizer, for a back end that cannot count with the model's own.
        home: A folder that lasts as long as the run's output, and records which cache folder the run uses.
    """

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer, home: Path | None = None) -> None:
        self.options = options
        self.tokenizer = tokenizer
        self.cache = ReplyCache(cache_folder(options, home))
        self.usage = {"requests": 0, "cached": 0, "prompt_tokens": 0, "completion_tokens": 0}
        self._backend: Backend | None = None
        self._home = home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._backend is not None:
            self._backend.close()
            self._backend = None

    def _started(self) -> Backend:
        if self._backend is None:
            self.cache.folder.mkdir(parents=True, exist_ok=True)  # fail before anything is paid for
            name = self.options.backend
            start = getattr(import_module(f"longgen.models.{name}_backend"), _BACKENDS[name])
            self._backend = start(self.options, self.tokenizer)
        return self._backend

    def _remember(self) -> None:
        """Record the cache folder, but only after a reply, so that a wrong URL leaves no claim on the output."""
        if self._home is not None and not self.options.cache:
            write_text(_pointer_file(self.options, self._home), self.cache.folder.name)
        self._home = None

    def _cached(self, request: Request, key: str) -> Reply | None:
        """Return the stored reply. One that ended by itself with no room to think serves for any room."""
        if (reply := self.cache.get(key)) or not request.thinking_tokens:
            return reply
        earlier = self.cache.get(key_without_thinking(self.options, request))
        return earlier if earlier and earlier.failure != "cut" else None

    def ask(self, requests: Sequence[Request], done: Callable[[float], object] | None = None) -> list[Reply]:
        """Return a reply for each request, in order. `done` is called with the number that have just ended.

        A failed request is a `Reply` with a `failure`. This raises only when the model cannot be used at
        all, and by then every reply that came is in the cache.
        """
        keys = {request: request_key(self.options, request) for request in requests}
        replies = {request: reply for request, key in keys.items() if (reply := self._cached(request, key))}
        missing = [request for request in keys if request not in replies]
        self.usage["cached"] += len(requests) - len(missing)
        if done:
            done(len(requests) - len(missing))
        if replies:
            self._remember()
        lock = threading.Lock()

        def finished(request: Request, reply: Reply) -> None:
            if reply.error is None:
                with lock:
                    self._remember()
                self.cache.put(keys[request], reply)
            with lock:
                replies[request] = reply
                self.usage["requests"] += reply.was_run
                self.usage["prompt_tokens"] += reply.prompt_tokens
                self.usage["completion_tokens"] += reply.completion_tokens
                if done:
                    done(1)

        if missing:
            self._started().run(missing, finished)
        return [replies[request] for request in requests]
