"""Requests to an OpenAI-compatible server. The `openai` client sends them, and retries after a passing fault."""

import json
import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any, Literal

import httpx2
import openai

from longgen.core.errors import InputError, LonggenError

KEY_VARIABLE = "OPENAI_API_KEY"
MAX_REPLY_BYTES = 16 * 1024**2
CONNECT_SECONDS = 5.0
LONGEST_RETRY_AFTER_SECONDS = 120
"""The `openai` client waits no longer than this."""
RESUME = "Finished work is kept: repeat the command to go on."

FaultType = Literal["unreachable", "timeout", "busy", "broken", "refused", "too_long", "missing", "forbidden"]

TRANSIENT = ("unreachable", "timeout", "busy", "broken")
"""The faults after which the same request may succeed."""

_TOO_LONG = re.compile(
    r"context[ _](?:length|window|size)|maximum (?:model |prompt )?length|max_model_len"
    r"|(?:prompt|input)\b[^.]{0,40}\btoo (?:long|large)|input token count|too many (?:input )?tokens"
    r"|`inputs` (?:tokens \+|must have less)",
    re.IGNORECASE,
)


class Fault(Exception):
    """A request failed, after any retries."""

    def __init__(self, fault_type: FaultType, detail: str) -> None:
        super().__init__(detail)
        self.fault_type = fault_type


class Stopped(Exception):
    """Another thread has ended the run."""


def _fault_type(status: int, body: str) -> FaultType:
    if status in (401, 402, 403):
        return "forbidden"
    if status in (404, 405, 501) or status < 400:
        return "missing"
    if status == 429:
        return "busy"
    if status == 413 or _TOO_LONG.search(body[:2000]):
        return "too_long"
    return "broken" if status >= 500 or status in (408, 409) else "refused"


def _message(body: str) -> str:
    """Return the message in a server's error response, whatever its shape."""
    found: Any = body
    from_provider = ""
    with suppress(ValueError):
        found = json.loads(body)
    for key in ("error", "detail", "message"):
        if isinstance(found, dict):
            if isinstance(about := found.get("metadata"), dict):  # OpenRouter passes the provider's own words on here
                from_provider = str(about.get("raw") or "")
            found = found.get(key, found)
    return f"{found} {from_provider}".strip()


def _true_outcome(body: str, check: Callable[[dict[str, Any]], object]) -> tuple[int, str]:
    """Return the status and the body that a 200 reply stands for. OpenRouter sends its errors in one."""
    result = None
    with suppress(ValueError):
        result = json.loads(body)
    if not isinstance(result, dict):
        raise httpx2.RemoteProtocolError("the reply is not a JSON object")
    choices = result.get("choices")
    first = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
    if error := result.get("error") or first.get("error"):
        code = str(error.get("code")) if isinstance(error, dict) else ""
        return int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502, json.dumps({"error": error})
    check(result)
    return 200, body


class _StrictHttp(httpx2.Client):
    """Bounds a reply's time and size, and tells the `openai` client which replies are worth another try."""

    caller = threading.local()
    """Each thread's `check` and `on_timeout`, as it gave them to `Connection.exchange`."""
    stopped: threading.Event

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if self.stopped.is_set():
            raise Stopped
        deadline, content = time.monotonic() + request.extensions["timeout"]["read"], bytearray()
        options["stream"] = True
        try:
            with closing(super().send(request, **options)) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if time.monotonic() > deadline:
                        raise httpx2.ReadTimeout("the reply kept trickling")
                    if len(content) > MAX_REPLY_BYTES:
                        raise httpx2.RemoteProtocolError("the reply is over 16 MiB")
        except httpx2.ReadTimeout:
            self.caller.on_timeout()
            raise
        status, body = response.status_code, content.decode("utf-8-sig", "replace")
        status, body = _true_outcome(body, self.caller.check) if status == 200 else (status, body)
        headers = {name: value for name, value in response.headers.items() if name.startswith("retry-after")}
        headers["x-should-retry"] = str(status != 200 and _fault_type(status, body) in TRANSIENT).lower()
        return httpx2.Response(status, headers=headers, text=body, request=request)


class Connection:
    """A thread-safe client for one server. It follows no redirects, so the key is sent to only one place.

    Attributes:
        stopped: While it is set, any further try raises `Stopped`.
    """

    def __init__(self, url: str, connections: int) -> None:
        self._url, self._key = url, os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds a character that no key can have. Set it again.")
        self._http = _StrictHttp(limits=httpx2.Limits(max_connections=None, max_keepalive_connections=connections))
        self._http.stopped = self.stopped = threading.Event()
        self._client = openai.OpenAI(base_url=url, api_key=self._key or "none", http_client=self._http)
        self.close = self._client.close

    def _printable(self, text: str) -> str:
        """Return a server's text as one short line, with the key hidden, since some servers quote it in errors."""
        text = text.replace(self._key, "[key]") if self._key else text
        return " ".join("".join(c if c.isprintable() else " " for c in text[:2000]).split())[:300].rstrip(".")

    def exchange(
        self,
        url: str,
        payload: dict[str, Any] | None,
        seconds: float,
        retries: int,
        *,
        check: Callable[[dict[str, Any]], object] = dict,
        on_timeout: Callable[[], object] = tuple,
    ) -> dict[str, Any]:
        """POST a JSON object, or GET where there is none, and return the object that comes back.

        `check` raises `httpx2.RemoteProtocolError` for a reply that is broken. `on_timeout` may raise to give up.
        """
        self._http.caller.check, self._http.caller.on_timeout = check, on_timeout
        timeout = httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS))
        headers = {} if self._key else {"Authorization": openai.omit}
        options = openai.RequestOptions(timeout=timeout, max_retries=retries, headers=headers)
        send = self._client.get if payload is None else partial(self._client.post, body=payload)
        try:
            return dict(send(url, cast_to=httpx2.Response, options=options).json())
        except openai.APIStatusError as error:
            body, wait = error.response.text, error.response.headers.get("retry-after", "")
            detail = f"HTTP {error.status_code}: {self._printable(_message(body))}".rstrip(": ")
            if wait.isdecimal() and float(wait) > LONGEST_RETRY_AFTER_SECONDS:
                raise LonggenError(
                    f"The server at {self._url} asks to wait {float(wait):,.0f} s ({detail}). {RESUME}"
                ) from None
            raise Fault(_fault_type(error.status_code, body), detail) from None
        except openai.APIConnectionError as error:
            cause = self._printable(str(error.__cause__))
            if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                raise Fault("unreachable", f"cannot connect ({cause})") from None
            if isinstance(error, openai.APITimeoutError):
                raise Fault("timeout", f"no reply within {seconds:g} s") from None
            raise Fault("broken", f"no whole reply came ({cause})") from None
