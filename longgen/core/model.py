"""Requests to a model, its replies, and the config's `model` section."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, JsonValue, ValidationError, field_validator, model_validator

from longgen.core.options import Length, Options
from longgen.core.reasoning import runs_together, split_reasoning
from longgen.core.rows import Message

# These decide how fast replies come and where from, but not what they say.
_LOCATION_OPTIONS = {"backend", "base_url", "batch"}
_TRANSPORT_OPTIONS = {*_LOCATION_OPTIONS, "concurrency", "timeout", "retries", "tensor_parallel", "engine", "cache"}
# The engine options that choose other weights or another way to read them.
_WEIGHTS = ("revision", "quantization", "hf_overrides")
_RESERVED_SAMPLING = {
    *("model", "messages", "temperature", "top_p", "seed", "n", "stream"),
    *("max_tokens", "max_completion_tokens", "response_format", "structured_outputs"),
    "truncate_prompt_tokens",
}
_BROKEN = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_RESERVED_ENGINE = {"model": "name", "tensor_parallel_size": "tensor_parallel", "max_model_len": "window"}


class ModelOptions(Options):
    """The model that writes answers, questions and summaries."""

    name: str = Field(min_length=1)
    """A hub name or folder; for a server, the name that it serves."""
    backend: Literal["vllm", "server", "batch", "transformers"] = "vllm"
    """By default `server` with a `base_url`, `batch` with a `batch`, and else `vllm`, which runs in this process."""
    base_url: str | None = None
    """An OpenAI-compatible server, such as http://127.0.0.1:8000/v1. Its key comes from OPENAI_API_KEY."""
    batch: str | None = None
    """The folder that requests are written to, and replies are read from, in OpenAI's batch format."""
    checker: dict[str, JsonValue] | None = None
    """The settings in which the model that checks questions differs from this one, such as its `name`."""
    window: Length | None = Field(None, gt=0)
    """The most tokens of prompt and reply together. By default, what the engine or server reports."""
    tokenizer: str | None = None
    """Counts prompts for a server other than vLLM. By default the dataset's tokenizer does."""

    temperature: float = Field(0.7, ge=0)
    """The sampling temperature. `eval` has defaults of its own: 0 for one sample, and 1 for several."""
    top_p: float = Field(1.0, gt=0, le=1)
    """Sample from the likeliest tokens that make up this share of the probability."""
    seed: int = 0
    """Each request's own seed follows from this, the request and its try number."""
    sampling: dict[str, JsonValue] = Field(default_factory=dict)
    """More sampling settings, such as `top_k` or `chat_template_kwargs`, passed through."""

    max_tokens: Length = Field(1024, gt=0)
    """The longest reply to ask for, with its reasoning. Only what the row keeps has to fit in the row."""
    tries: int = Field(4, ge=1, le=100)
    """How many answers to ask for before giving a row up."""
    draws: int = Field(8, ge=1, le=100)
    """How many rows `generate` draws for one slot before it reports the slot as missing."""
    sees: Literal["row", "evidence"] = "row"
    """What the model reads to answer: the whole prompt, or the evidence alone."""
    system: str | None = None
    """An instruction on how to answer, which the model reads but the row does not hold."""
    min_score: float | None = Field(None, gt=0, le=1)
    """The score that an answer needs: by default 1, and 0.3 against a free-text reference summary."""
    unanswered: Literal["drop", "keep"] = "drop"
    """Whether a row with no accepted answer is dropped, or keeps the program's answer."""

    concurrency: int | None = Field(None, ge=1, le=4096)
    """Requests in flight at once: by default 16 for a server, and 256 in this process."""
    timeout: float = Field(600, gt=0, le=1_000_000)
    """Seconds to wait for one reply from a server."""
    retries: int = Field(4, ge=0, le=20)
    """How often to send a request again after 429, a server error, a timeout or a lost connection."""
    tensor_parallel: int = Field(1, ge=1)
    """The number of GPUs that the `vllm` back end spreads the model over."""
    engine: dict[str, JsonValue] = Field(default_factory=dict)
    """Keyword arguments for `vllm.LLM`, such as `dtype` or `gpu_memory_utilization`."""
    cache: str | None = None
    """The folder of raw replies. By default, one for this model and server in longgen's cache."""

    @model_validator(mode="before")
    @classmethod
    def _backend_from_location(cls, given: Any) -> Any:
        if isinstance(given, dict) and (given.get("base_url") or given.get("batch")) and "backend" not in given:
            return {**given, "backend": "server" if given.get("base_url") else "batch"}
        return given

    @field_validator("base_url")
    @classmethod
    def _plain_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url.strip())
        if parts.username or parts.password or parts.query:
            raise ValueError("take the login or query out of the URL, and put the key in OPENAI_API_KEY")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write a URL such as http://127.0.0.1:8000/v1")
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return f"{parts.scheme}://{parts.netloc}{path}"

    @model_validator(mode="after")
    def _fits_the_backend(self) -> Self:
        if self.backend == "server" and not self.base_url:
            raise ValueError("the server back end needs a base_url, such as http://127.0.0.1:8000/v1")
        if self.backend != "server" and self.base_url:
            raise ValueError(f"base_url is for the server back end, not '{self.backend}'; remove one of them")
        if (self.backend == "batch") != bool(self.batch):
            raise ValueError("the batch back end, and no other, needs a folder under `batch`, such as requests/")
        if "checker" in (self.checker or {}):
            raise ValueError("a checker has no checker of its own; remove it")
        try:
            self.checker_options()
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, ["checker", *first["loc"]]))
            raise ValueError(f"{where}: {first['msg'].removeprefix('Value error, ')}") from None
        for key in sorted(_RESERVED_SAMPLING & self.sampling.keys()):
            raise ValueError(f"longgen sets '{key}' itself; take it out of sampling")
        if not isinstance(self.sampling.get("chat_template_kwargs"), dict | None):
            raise ValueError("write sampling's chat_template_kwargs as a mapping, such as {enable_thinking: false}")
        for key in sorted(_RESERVED_ENGINE.keys() & self.engine.keys()):
            raise ValueError(f"take '{key}' out of engine, and set '{_RESERVED_ENGINE[key]}' instead")
        if "hf_token" in self.engine:
            raise ValueError("a config is stored with its dataset, so give the hub's key as HF_TOKEN instead")
        return self

    @property
    def source(self) -> str:
        """The `answer_source` of a row that this model wrote."""
        return f"model:{self.name}"

    def checker_options(self) -> "ModelOptions | None":
        """Return the checker's settings, if it is a second model. With a place of its own, it inherits none."""
        if not self.checker:
            return None
        replaced = _LOCATION_OPTIONS if _LOCATION_OPTIONS & self.checker.keys() else set()
        return ModelOptions.model_validate({**self.model_dump(exclude={"checker", *replaced}), **self.checker})

    @property
    def is_local(self) -> bool:
        """Whether the model runs in this process, so that its name may be a folder."""
        return self.backend in ("vllm", "transformers")

    @property
    def uses_batches(self) -> bool:
        """Whether this model or its checker answers through batch files."""
        return any(options and options.batch for options in (self, self.checker_options()))

    def weights(self) -> dict[str, Any]:
        """Return the model's name, with the engine options that change which weights it uses or how."""
        return {"name": self.name, **{key: self.engine[key] for key in _WEIGHTS if key in self.engine}}

    def identity(self) -> dict[str, Any]:
        """Return all the options that can change the rows. A resumed run may change the rest, such as the port."""
        own = {**self.model_dump(mode="json", exclude={*_TRANSPORT_OPTIONS, "checker"}), **self.weights()}
        return own | ({"checker": checker.identity()} if (checker := self.checker_options()) else {})


@dataclass(frozen=True, slots=True)
class Request:
    """One request to a model. Build it with `Request.of`.

    Attributes:
        turns: The role and the content of each message.
        max_tokens: The most tokens that the reply may have.
        schema: A JSON schema for the reply, as text.
        attempt: Requests that differ only in this number are sampled independently.
        greedy: Use temperature 0, whatever the model's options say.
        thinking_tokens: Further tokens for the reply's reasoning, as far as the model's window has room for them.
        template_kwargs: Arguments for the chat template, as JSON text. Those under `sampling` win over them.
        plain: Send the text of the only turn as it is, with no chat template, for the model to continue.
        by_checker: Send it to the config's `checker`, if there is one.
    """

    turns: tuple[tuple[str, str], ...]
    max_tokens: int
    schema: str | None = None
    attempt: int = 0
    greedy: bool = False
    thinking_tokens: int = 0
    template_kwargs: str | None = None
    plain: bool = False
    by_checker: bool = False

    @classmethod
    def of(
        cls,
        messages: str | Iterable[Message],
        max_tokens: int,
        *,
        schema: Mapping[str, Any] | None = None,
        attempt: int = 0,
        greedy: bool = False,
    ) -> "Request":
        """Return a request made from chat messages, or from the text of one user message."""
        if isinstance(messages, str):
            messages = [Message(role="user", content=messages)]
        turns = tuple((message["role"], message["content"]) for message in messages)
        return cls(turns, max_tokens, None if schema is None else json.dumps(schema), attempt, greedy)

    @property
    def messages(self) -> list[Message]:
        """The turns as chat messages."""
        return [Message(role=role, content=content) for role, content in self.turns]


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's reply to a request, or the reason that there is none. Use `content` only if `failure` is None.

    Attributes:
        text: The reply as it came, with any reasoning block.
        finish_reason: Why the model stopped, as the back end reports it.
        prompt_tokens: The length of the prompt.
        completion_tokens: The length of the reply.
        error: Set if the model never replied: `too_long` (the prompt did not fit, or the server cut it), `refused`
            (the server or engine rejected it), `unavailable` (every retry failed) or `out_of_rounds` (a run through
            batch files had used all its rounds).
        detail: More about the error.
        dropped_settings: The settings that the server refused, and that the request was sent without.
    """

    text: str = ""
    finish_reason: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    error: Literal["too_long", "refused", "unavailable", "out_of_rounds"] | None = None
    detail: str = ""
    dropped_settings: tuple[str, ...] = ()

    @property
    def was_run(self) -> bool:
        """Whether the request counts as the model's work. One that was too long does only if the server cut it."""
        return self.error not in ("too_long", "out_of_rounds") or self.prompt_tokens > 0

    @property
    def content(self) -> str:
        """The text without the reasoning that a model may put first. It is empty if the reasoning never ended."""
        return (split_reasoning(self.text).reply or "").strip()

    @property
    def reasoning(self) -> str:
        """The reasoning before the content, without its marks. It is empty if there is none."""
        return split_reasoning(self.text).reasoning

    @property
    def garbled(self) -> bool:
        """Whether the text has a control character or half a surrogate pair, which no row can hold."""
        return bool(_BROKEN.search(self.text))

    @property
    def flaw(self) -> str | None:
        """Why the content cannot go into a row although the model finished it, in words. None if it can."""
        if runs_together(self.content):
            return "nothing shows where its reasoning ends; start the server with a reasoning parser"
        return "it holds a broken character" if self.garbled else None

    @property
    def failure(self) -> str | None:
        """Why the reply cannot be used: its `error`, `cut` if it was truncated, or `empty`. None if it can."""
        if self.error:
            return self.error
        if self.finish_reason not in ("stop", "eos", "eos_token", "end_turn", None):
            return "cut"
        return None if self.content else "empty"


class Pending(Exception):
    """A draft needs replies that are not there yet. It is drawn again once they are."""

    def __init__(self, requests: Sequence[Request]) -> None:
        super().__init__(f"{len(requests)} requests wait for a model")
        self.requests = list(requests)
