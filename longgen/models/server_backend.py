"""The back end for `vllm serve`, or any other OpenAI-compatible server.

When a request keeps failing, a short probe distinguishes a bad row from a dead server. A bad row fails alone, and a
dead server stops the run.
"""

import json
import logging
import re
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import Any

import httpx2

from longgen.core.errors import InputError, LonggenError
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.reasoning import join_reasoning
from longgen.models.backend import Backend, Finished
from longgen.models.connection import KEY_VARIABLE, RESUME, TRANSIENT, Connection, Fault, Stopped
from longgen.models.cut_prompts import CutDetector
from longgen.models.tokens import Tokenizer, load_tokenizer

NEUTRAL_SAMPLING: Mapping[str, Mapping[str, Any]] = {
    # With no reasoning parser, vLLM would also drop the special tokens that show where the reasoning ends.
    "vllm": {"repetition_penalty": 1.0, "top_k": -1, "min_p": 0.0, "skip_special_tokens": False},
    "llamacpp": {"repeat_penalty": 1.0, "top_k": 0, "min_p": 0.0},
}
"""Settings that keep a server from using the model's own defaults, by the `owned_by` in its list of models."""

PROBE_BUDGETS = (1, 16, 1024)
"""Reply tokens to ask for where the reply is not needed. Some hosted models refuse the smaller ones."""

BUDGET_NAMED = re.compile(r"max_(?:\w+_)?tokens|maxOutputTokens|output limit", re.IGNORECASE)

# In the order in which to give them up, if an error names several.
_OPTIONAL = ("response_format", "seed", "top_p", "temperature")


def refused_setting(error: str, body: Mapping[str, Any]) -> str | None:
    """Return the setting that an error names, if the request has it and can do without it.

    A temperature above 1 is more likely out of the server's range, which is for the user to correct.
    """
    named = (name for name in _OPTIONAL if name in body and re.search(rf"\b{name}\b", error, re.IGNORECASE))
    return next((name for name in named if name != "temperature" or body[name] <= 1), None)


def response_format(request: Request) -> dict[str, Any]:
    """Return the part of a body that holds the reply to the request's schema. The prompt asks for that form too."""
    if not request.schema:
        return {}
    schema = {"name": "reply", "schema": json.loads(request.schema)}
    return {"response_format": {"type": "json_schema", "json_schema": schema}}


def stated_window(model: Mapping[str, Any]) -> list[Any]:
    """Return the values in which a server's entry for a model may give its window."""
    meta = model.get("meta")
    in_llama_cpp = meta.get("n_ctx") if isinstance(meta, dict) else None
    return [model.get("max_model_len"), model.get("context_length"), model.get("context_window"), in_llama_cpp]


log = logging.getLogger(__name__)

IN_FLIGHT = 16
PROBE_SECONDS = 60.0
MOST_FAILURES_IN_A_ROW = 32

Patience = tuple[float, int]
"""The seconds to wait for a probe's reply, and how often to send it again."""

_PROBE = Request.of("Say yes.", 1)
_NO_ROOM = re.compile(r"tokens|context", re.IGNORECASE)


class ServerBackend(Backend):
    """Sends requests to a server from several threads, with retries and back-off."""

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer) -> None:
        super().__init__(options, load_tokenizer(options.tokenizer) if options.tokenizer else tokenizer)
        self._url = str(options.base_url)
        self._in_flight = options.concurrency or IN_FLIGHT
        self._connection = Connection(self._url, self._in_flight)
        self._probing = threading.Lock()
        self._counting = threading.Lock()
        self._last_reply = 0.0
        self._failures_in_a_row = 0
        self._budget_key = "max_tokens"
        self._refused: frozenset[str] = frozenset()
        self._probe_budget = PROBE_BUDGETS[0]
        self._neutral: Mapping[str, Any] = {}
        self._cuts = CutDetector(lambda request: self._probe(request, (options.timeout, options.retries)).prompt_tokens)
        self._served: list[str] = []
        self._counts_tokens = False
        self._read_model_list()

    def close(self) -> None:
        self._connection.close()

    def _read_model_list(self) -> None:
        """Learn the model's window. Not every server lists its models, so only an unreachable one is an error."""
        seconds = min(self.options.timeout, PROBE_SECONDS / 4)
        try:
            listed = self._connection.exchange(f"{self._url}/models", None, seconds, min(self.options.retries, 2)).get(
                "data"
            )
        except Fault as fault:
            if fault.fault_type == "unreachable":
                raise self._fatal(fault) from None
            listed = None
        models = [m for m in listed if isinstance(m, dict)] if isinstance(listed, list) else []
        self._served = [str(model.get("id")) for model in models]
        # llama.cpp serves its only model under any name.
        only = models[0] if [model.get("owned_by") for model in models] == ["llamacpp"] else {}
        entry = next((model for model in models if model.get("id") == self.options.name), only)
        self._counts_tokens = entry.get("owned_by") == "vllm"
        self._neutral = NEUTRAL_SAMPLING.get(str(entry.get("owned_by")), {})
        limits = [self.window, *stated_window(entry)]
        self.window = min((limit for limit in limits if isinstance(limit, int) and limit > 0), default=None)
        if self.window is None:
            fix = "Set the model's `window` to have lengths checked before they are sent."
            log.warning("%s does not state the window of '%s'. %s", self._url, self.options.name, fix)

    def _fatal(self, fault: Fault, request: Request = _PROBE) -> LonggenError:
        where = f"The server at {self._url}"
        if fault.fault_type == "forbidden":
            return InputError(f"{where} refused the key ({fault}). Set {KEY_VARIABLE} to a valid one.")
        if fault.fault_type == "missing":
            known = f" It serves: {', '.join(self._served[:10])}." if self._served else ""
            model = f"{'text completion' if request.plain else 'chat'} model '{self.options.name}'"
            return InputError(f"{where} has no {model} ({fault}).{known} Check the name and URL.")
        if fault.fault_type in ("refused", "too_long"):
            fix = " To send no template arguments, add --set sampling.chat_template_kwargs=null."
            return InputError(
                f"{where} refuses every request ({fault}). Check the name and `sampling`."
                + fix * bool(request.template_kwargs)
            )
        fix = {
            "busy": "Wait, or lower `concurrency`.",
            "timeout": "Check that it is alive, or raise `timeout`.",
        }.get(fault.fault_type, "Check the URL, and that the server is running.")
        return LonggenError(f"{where} is not answering: {fault}. {fix} {RESUME}")

    def _exchange(
        self, url: str, body: dict[str, Any], request: Request, probing: Patience | None = None
    ) -> dict[str, Any]:
        seconds, retries = probing or (self.options.timeout, self.options.retries)
        check = partial(read_completion, plain=request.plain) if url.endswith("completions") else dict

        def on_timeout() -> None:
            if not probing:  # a hung server would otherwise cost a timeout for each retry
                self._require_alive(time.monotonic() - seconds, request)

        return self._connection.exchange(url, body, seconds, retries, check=check, on_timeout=on_timeout)

    def _count(self, request: Request) -> int:
        if self._counts_tokens:
            url = f"{self._url.removesuffix('/v1')}/tokenize"
            try:
                counted = self._exchange(url, self.prompt_fields(request), request).get("count")
                if isinstance(counted, int):
                    return counted
            except Fault as fault:
                if fault.fault_type in TRANSIENT:
                    raise
                self._counts_tokens = fault.fault_type == "refused"  # else a proxy passes only /v1 on
        with self._counting:
            return self.count_prompt(request)

    def _body(self, request: Request, budget: int, left_out: frozenset[str]) -> dict[str, Any]:
        body = {**self.prompt_fields(request), self._budget_key: budget, **self._neutral, **self.sampling(request)}
        return {name: value for name, value in (body | response_format(request)).items() if name not in left_out}

    def _complete(
        self, request: Request, budget: int, probing: Patience | None = None, left_out: frozenset[str] = frozenset()
    ) -> Reply:
        """Send a request. If the server refuses a part of it that can change, send it again with that changed."""
        left_out |= self._refused
        body = self._body(request, budget, left_out)
        url = f"{self._url}/completions" if request.plain else f"{self._url}/chat/completions"
        try:
            reply = read_completion(self._exchange(url, body, request, probing), request.plain)
        except Fault as fault:
            # Each of these changes the body, so none can happen twice.
            refused = fault.fault_type == "refused"
            if refused and "max_tokens" in body and "max_completion_tokens' in" in str(fault):
                self._budget_key = "max_completion_tokens"
            elif refused and (setting := refused_setting(str(fault), body)):
                left_out |= {setting}
            elif budget > request.max_tokens and (
                fault.fault_type == "too_long" or (refused and _NO_ROOM.search(str(fault)))
            ):
                budget = request.max_tokens  # its window is unknown, or it counts the prompt otherwise
            else:
                raise
            return self._complete(request, budget, probing, left_out)
        self._last_reply = time.monotonic()
        self._remember_refused(left_out)
        return replace(reply, dropped_settings=tuple(sorted(left_out)))

    def _remember_refused(self, settings: frozenset[str]) -> None:
        """Leave settings out from now on. Only a reply without them shows that they were the cause of an error."""
        with self._counting:
            for setting in sorted(settings - self._refused):
                log.warning("The server at %s refuses `%s`, so requests are sent without it.", self._url, setting)
            self._refused |= settings

    def _probe(self, request: Request, patience: Patience) -> Reply:
        """Send a request whose reply is not needed, with the smallest budget that the server takes."""
        *smaller, largest = (budget for budget in PROBE_BUDGETS if budget >= self._probe_budget)
        for budget in smaller:
            try:
                return self._complete(replace(request, max_tokens=budget), budget, patience)
            except Fault as fault:
                if fault.fault_type != "refused" or not BUDGET_NAMED.search(str(fault)):
                    raise
                self._probe_budget = min(budget + 1, largest)
        return self._complete(replace(request, max_tokens=largest), largest, patience)

    def _unless_cut(self, request: Request, reply: Reply, counted: int) -> Reply:
        """Return the reply, or a failure if the server read only a part of the prompt."""
        if not self._cuts.was_cut(request, counted, reply.prompt_tokens):
            return reply
        detail = (
            f"the server cut a prompt of about {counted:,} tokens to {reply.prompt_tokens:,}. Start it with a larger "
            "window; for Ollama, set OLLAMA_CONTEXT_LENGTH"
        )
        return replace(reply, text="", finish_reason=None, error="too_long", detail=detail)

    def _require_alive(self, since: float, failed: Request) -> None:
        """Stop the run unless the server has replied to anything since then, or does so now."""
        with self._probing:
            if self._last_reply > since:
                return
            probe = replace(_PROBE, plain=failed.plain, template_kwargs=failed.template_kwargs)
            try:
                self._probe(probe, (min(self.options.timeout, PROBE_SECONDS), min(self.options.retries, 1)))
            except Fault as fault:
                self._connection.stopped.set()
                raise self._fatal(fault, probe) from None

    def _answer(self, request: Request) -> Reply:
        try:
            for _, content in request.turns:
                content.encode()
        except UnicodeEncodeError:
            return Reply(error="refused", detail="the prompt holds half a surrogate pair, which no tokenizer reads")
        try:
            counted = self._count(request)
            reply = self.too_long(request, counted)
            reply = reply or self._unless_cut(request, self._complete(request, self.budget(request, counted)), counted)
        except Fault as fault:
            if fault.fault_type == "unreachable":
                raise self._fatal(fault) from None
            # A refusal is about this row if the server has ever replied. After any other fault, it must do so now.
            self._require_alive(0.0 if fault.fault_type in ("refused", "too_long") else time.monotonic(), request)
            if fault.fault_type not in TRANSIENT:
                return Reply(error="too_long" if fault.fault_type == "too_long" else "refused", detail=str(fault))
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                raise self._fatal(fault) from None
            return Reply(error="unavailable", detail=str(fault))
        if reply.error is None:
            self._failures_in_a_row = 0
        return reply

    def run(self, requests: Sequence[Request], finished: Finished) -> None:
        """Send the requests from several threads, and call `finished` as each one ends."""

        def work(request: Request) -> None:
            with suppress(Stopped):
                finished(request, self._answer(request))

        self._connection.stopped.clear()
        # Unlike a ThreadPoolExecutor, this pool lets Ctrl-C or a dead server end the run while requests hang.
        with ThreadPool(min(self._in_flight, len(requests))) as pool:
            try:
                list(pool.imap_unordered(work, requests))
            finally:
                self._connection.stopped.set()


def _parts(parts: Any, part_type: str) -> Any:
    """Join the parts of one type, where content is a list of typed parts. Mistral's API nests its thinking so."""
    if not isinstance(parts, list):
        return parts if part_type == "text" else ""
    return "".join(_parts(part.get(part_type, ""), "text") for part in parts if part.get("type") == part_type)


def _text(message: dict[str, Any]) -> str:
    """Return a message's content, after any reasoning that the server has put in a field of its own."""
    content = message.get("content") or ""
    fields = (message.get("reasoning"), message.get("reasoning_content"), _parts(content, "thinking"))
    if not isinstance(reply := _parts(content, "text"), str):
        raise TypeError
    return join_reasoning(next((field for field in fields if field and isinstance(field, str)), ""), reply)


def read_completion(result: Any, plain: bool) -> Reply:
    """Return the reply in the body of a chat completion, or if `plain`, of a text completion."""
    try:
        choice = result["choices"][0]
        content = _text({"content": choice["text"]} if plain else choice["message"])
        usage = result.get("usage") or {}
        used = [int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens")]
        finish = choice.get("finish_reason")
        if not isinstance(finish, str | None):
            raise TypeError
    except (LookupError, TypeError, AttributeError, ValueError):
        raise httpx2.RemoteProtocolError(f"the reply is not a {'text' if plain else 'chat'} completion") from None
    if finish in ("abort", "error"):
        raise httpx2.RemoteProtocolError(f"the server ended the request with '{finish}'")
    return Reply(content, finish, used[0], used[1])
