"""The one way to ask a model: in batches, with its usage counted, and through a cache of its replies."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Self, TypeVar

from longgen.core.atomic_files import write_text
from longgen.core.errors import RepliesAwaited
from longgen.core.model import ModelOptions, Reply, Request
from longgen.models.backend import Backend, key_without_thinking, request_key
from longgen.models.reply_cache import ReplyCache, cache_folder, pointer_file
from longgen.models.tokens import Tokenizer

Item = TypeVar("Item")
Result = TypeVar("Result")

_BACKENDS = {"server": "ServerBackend", "vllm": "VllmBackend", "transformers": "TransformersBackend"}


def ask_for_each(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield the result of some work with a model on each item.

    If one item waits for batch files, the others are still worked on, so that one round has all their requests.
    """
    awaited = None
    for item in items:
        try:
            result = work(item)
        except RepliesAwaited as waiting:
            awaited = waiting
        else:
            if not awaited:
                yield result
    if awaited:
        raise awaited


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
        self._checker = self
        if checker := options.checker_options():
            self._checker = ModelClient(checker, tokenizer, home)
            self._checker.usage = self.usage

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        for client in dict.fromkeys([self, self._checker]):
            if client._backend is not None:
                if isinstance(error, RepliesAwaited):
                    error.files += client._backend.write_requests()
                client._backend.close()
                client._backend = None

    def _started(self) -> Backend:
        if self._backend is None:
            self.cache.folder.mkdir(parents=True, exist_ok=True)  # fail before anything is paid for
            name = self.options.backend
            module = import_module(f"longgen.models.{name}_backend")
            start = partial(module.BatchBackend, cache=self.cache) if name == "batch" else vars(module)[_BACKENDS[name]]
            self._backend = start(self.options, self.tokenizer)
        return self._backend

    def _remember(self) -> None:
        """Record the cache folder, but only after a reply, so that a wrong URL leaves no claim on the output."""
        if self._home is not None and not self.options.cache:
            write_text(pointer_file(self.options, self._home), self.cache.folder.name)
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
        all or batch files are awaited, and by then every reply that came is in the cache.
        """
        clients = [self._checker if request.by_checker else self for request in requests]

        def ask_one(client: ModelClient) -> Iterator[Reply]:
            return iter(client._ask([r for r, own in zip(requests, clients, strict=True) if own is client], done))

        replies = dict(zip(dict.fromkeys(clients), ask_for_each(ask_one, dict.fromkeys(clients)), strict=True))
        return [next(replies[client]) for client in clients]

    def _ask(self, requests: Sequence[Request], done: Callable[[float], object] | None) -> list[Reply]:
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
