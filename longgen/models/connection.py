"""HTTP requests to an OpenAI-compatible server, with its key, a deadline and typed failures."""

import json
import math
import os
import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal

import httpx2

from longgen.core.errors import InputError

KEY_VARIABLE = "OPENAI_API_KEY"
MAX_REPLY_BYTES = 16 * 1024**2
CONNECT_SECONDS = 5.0

FaultType = Literal["unreachable", "timeout", "busy", "broken", "refused", "too_long", "missing", "forbidden"]

_TOO_LONG = re.compile(
    r"context[ _](?:length|window|size)|maximum (?:model |prompt )?length|max_model_len"
    r"|(?:prompt|input)\b[^.]{0,40}\btoo (?:long|large)|input token count|too many (?:input )?tokens"
    r"|`inputs` (?:tokens \+|must have less)",
    re.IGNORECASE,
)


class Fault(Exception):
    """An exchange failed. `wait` is the server's `Retry-After`, in seconds."""

    def __init__(self, fault_type: FaultType, detail: str, wait: float = 0.0) -> None:
        super().__init__(detail)
        self.fault_type = fault_type
        self.wait = wait

    @property
    def transient(self) -> bool:
        """Whether the same request may succeed later."""
        return self.fault_type in ("unreachable", "timeout", "busy", "broken")


def retry_after(header: str) -> float:
    """Parse a `Retry-After` header, a number or an HTTP date, into seconds. Anything else gives 0."""
    try:
        seconds = float(header)
    except ValueError:
        try:
            date = parsedate_to_datetime(header)
        except ValueError:
            return 0.0
        seconds = (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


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


def _message(body: bytes) -> str:
    """Return the message in a server's error response, whatever its shape."""
    found: Any = body.decode("utf-8", "replace")
    try:
        found = json.loads(found)
    except ValueError:
        return str(found)
    from_provider = ""
    for key in ("error", "detail", "message"):
        if isinstance(found, dict):
            if isinstance(about := found.get("metadata"), dict):  # OpenRouter passes the provider's own words on here
                from_provider = str(about.get("raw") or "")
            found = found.get(key, found)
    return f"{found} {from_provider}".strip()


def _error_within(result: dict[str, Any]) -> tuple[int, bytes] | None:
    """Return the status and the body of an error that came in a 200 reply, as OpenRouter's do."""
    choices = result.get("choices")
    first = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
    if not (error := result.get("error") or first.get("error")):
        return None
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else 502, json.dumps({"error": error}).encode()


class Connection:
    """A thread-safe HTTP client. It follows no redirects, so the key is sent to only one place."""

    def __init__(self, connections: int) -> None:
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds a character that no key can have. Set it again.")
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=connections)
        self._client = httpx2.Client(headers=headers, limits=limits)

    def close(self) -> None:
        """Close the open connections."""
        self._client.close()

    def _printable(self, text: str) -> str:
        """Return a server's text as one short line, with the key hidden, since some servers quote it in errors."""
        text = text.replace(self._key, "[key]") if self._key else text
        return " ".join("".join(c if c.isprintable() else " " for c in text[:2000]).split())[:300].rstrip(".")

    def exchange(self, url: str, payload: dict[str, Any] | None, seconds: float) -> dict[str, Any]:
        """POST a JSON object, or GET where there is none, and return the object that comes back."""
        deadline = time.monotonic() + seconds
        body = bytearray()
        try:
            with self._client.stream(
                "GET" if payload is None else "POST",
                url,
                content=None if payload is None else json.dumps(payload).encode(),
                timeout=httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS)),
            ) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx2.ReadTimeout("the reply kept trickling")
                    if len(body) > MAX_REPLY_BYTES:
                        raise Fault("broken", "the reply is over 16 MiB")
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise Fault("unreachable", f"cannot connect ({self._printable(str(error))})") from None
        except httpx2.TimeoutException:
            raise Fault("timeout", f"no reply within {seconds:g} s") from None
        except httpx2.HTTPError as error:
            raise Fault("broken", f"the connection was lost ({self._printable(str(error))})") from None
        if response.status_code != 200:
            raise self._fault(response.status_code, bytes(body), response.headers.get("Retry-After", "0"))
        try:
            result = json.loads(body)
        except ValueError:
            result = None
        if not isinstance(result, dict):
            raise Fault("broken", "the reply is not a JSON object")
        if error_within := _error_within(result):
            raise self._fault(*error_within, response.headers.get("Retry-After", "0"))
        return result

    def _fault(self, status: int, body: bytes, wait: str) -> Fault:
        detail = f"HTTP {status}: {self._printable(_message(body))}".rstrip(": ")
        return Fault(_fault_type(status, body.decode("utf-8", "replace")), detail, retry_after(wait))
