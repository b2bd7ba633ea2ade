"""The base class of the model back ends, and the cache key and sampling settings that they share."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.reasoning import keep_reasoning_marks, opened_by
from longgen.core.seeding import fingerprint, stable_hash
from longgen.models.tokens import Tokenizer

PROMPT_END = 8
"""How many of a prompt's last tokens to read, to see whether it opens a reasoning block."""

_KWARGS = "chat_template_kwargs"

Finished = Callable[[Request, Reply], None]


def request_key(options: ModelOptions, request: Request) -> str:
    """Return a request's cache key, which covers the model, messages, budget, sampling and try number."""
    asked = [request.turns, request.max_tokens, request.schema, request.attempt]
    if request.plain:
        asked.append("plain")
    if request.thinking_tokens:
        asked += [request.thinking_tokens, options.window]
    return fingerprint([options.weights(), asked, _settings(options, request), options.seed])


def key_without_thinking(options: ModelOptions, request: Request) -> str:
    """Return the key of the same request with no room to think. The two have one seed, and differ only if cut."""
    return request_key(options, replace(request, thinking_tokens=0))


def _settings(options: ModelOptions, request: Request) -> dict[str, Any]:
    settings = dict(options.sampling)
    if request.template_kwargs and isinstance(given := settings.get(_KWARGS, {}), dict):
        settings[_KWARGS] = json.loads(request.template_kwargs) | given
    if request.greedy:
        return {**settings, "temperature": 0.0, "top_p": 1.0}
    return {**settings, "temperature": options.temperature, "top_p": options.top_p}


def prompt_ids(hf: Any, request: Request, **arguments: Any) -> list[int]:
    """Return a request's prompt as a transformers tokenizer encodes it. `arguments` go to its chat template."""
    if request.plain:
        return list(hf.encode(request.turns[0][1], add_special_tokens=True))
    return list(
        hf.apply_chat_template(
            request.messages, tokenize=True, add_generation_prompt=True, return_dict=False, **arguments
        )
    )


class Backend(ABC):
    """A started model. `window` is None where neither the options nor the model state one."""

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer) -> None:
        self.options = options
        self.tokenizer = tokenizer
        self.window: int | None = options.window

    @abstractmethod
    def run(self, requests: Sequence[Request], finished: Finished) -> None:
        """Call `finished` once for each request, as soon as it ends, from any thread.

        A request that fails is a `Reply` with an error. Raise only when no request could succeed.
        """

    def close(self) -> None:  # noqa: B027 - a back end may hold nothing
        """Release the model."""

    def write_requests(self) -> list[Path]:
        """Write the requests for which `run` raised `RepliesAwaited`, and return the files that wait for replies."""
        return []

    def count_prompt(self, request: Request) -> int:
        """Return about how long a request's prompt is, for a model whose own tokenizer is not at hand."""
        if not request.plain:
            with suppress(InputError):  # the dataset's template may refuse a chat that the model's takes
                kwargs = self.template_kwargs(request)
                return self.tokenizer.count_chat(request.messages, generation_prompt=True, kwargs=kwargs)
        text = "".join(content for _, content in request.turns)
        return self.tokenizer.added_to_plain_text + self.tokenizer.count(text)

    def sampling(self, request: Request) -> dict[str, Any]:
        """Return the sampling settings of one request. Its seed has 31 bits, which every server accepts."""
        settings = {key: value for key, value in _settings(self.options, request).items() if key != _KWARGS}
        return {**settings, "seed": stable_hash(key_without_thinking(self.options, request)) >> 33}

    def prompt_fields(self, request: Request) -> dict[str, Any]:
        """Return the part of a request's body that names the model and gives the prompt."""
        if request.plain:
            return {"model": self.options.name, "prompt": request.turns[0][1]}
        kwargs = self.template_kwargs(request)
        chat = {"model": self.options.name, "messages": request.messages}
        return {**chat, "chat_template_kwargs": kwargs} if kwargs else chat

    def template_kwargs(self, request: Request) -> dict[str, Any]:
        """Return the chat template's arguments for one request. There are none if `sampling` sets them to null."""
        return _settings(self.options, request).get(_KWARGS) or {}

    def budget(self, request: Request, prompt_tokens: int) -> int:
        """Return the tokens to ask for: the reply's own, and as many for thinking as the window has room for."""
        wanted = request.max_tokens + request.thinking_tokens
        return wanted if self.window is None else min(wanted, self.window - prompt_tokens)

    def too_long(self, request: Request, prompt_tokens: int) -> Reply | None:
        """Return a failed reply if the prompt and its reply budget exceed the window, and otherwise None."""
        if self.window is None or prompt_tokens + request.max_tokens <= self.window:
            return None
        return Reply(
            error="too_long",
            detail=f"{prompt_tokens:,} tokens of prompt and {request.max_tokens:,} for the reply "
            f"exceed the model's window of {self.window:,}",
        )


def special_tokens(hf: Any) -> set[str]:
    """Return the text of every token that a transformers tokenizer leaves out under `skip_special_tokens`."""
    added = getattr(hf, "added_tokens_decoder", None)
    flagged = [token.content for token in added.values() if token.special] if isinstance(added, dict) else []
    return {*hf.all_special_tokens, *flagged}


def decode_reply(hf: Any, prompt: Sequence[int], written: Sequence[int], *, ended: bool, special: set[str]) -> str:
    """Return the text of the ids that a model wrote after a prompt. If it `ended`, the last is its end token."""
    text = keep_reasoning_marks(hf.decode(written[:-1] if ended else written), special)
    return text if ended else opened_by(hf.decode(prompt[-PROMPT_END:])) + text
