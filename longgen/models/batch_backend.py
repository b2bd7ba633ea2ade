"""The back end that writes requests to files, and takes their replies from files in a later run."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import httpx2

from longgen.core.errors import InputError, RepliesAwaited
from longgen.core.model import ModelOptions, Reply, Request
from longgen.models.backend import Backend, Finished, request_key
from longgen.models.batch_folder import BatchFolder, SentRequest
from longgen.models.reply_cache import ReplyCache
from longgen.models.server_backend import read_completion, refused_setting, response_format
from longgen.models.tokens import Tokenizer, load_tokenizer

log = logging.getLogger(__name__)

_CHAT, _TEXT = "/v1/chat/completions", "/v1/completions"
_BAD_REQUEST = 400


def _outcome(request: SentRequest, line: dict[str, Any]) -> Reply:
    """Return the reply in a line of a reply file, or why there is none."""
    response = line["response"] if isinstance(line.get("response"), dict) else {}
    status, body = response.get("status_code", 200), response.get("body")
    if status == 200 and not line.get("error"):
        try:
            reply = read_completion(body, plain=request.url == _TEXT)
        except httpx2.RemoteProtocolError as error:
            return Reply(error="unavailable", detail=str(error))
        return replace(reply, dropped_settings=tuple(sorted({"seed", "temperature"} - request.settings.keys())))
    detail = json.dumps(line.get("error") or body, ensure_ascii=False)[:400]
    return Reply(error="refused" if status == _BAD_REQUEST else "unavailable", detail=f"status {status}: {detail}")


class BatchBackend(Backend):
    """Answers from the reply files in the `batch` folder, and gathers the requests that have no reply yet.

    Every sound reply goes into `cache` at once, so a reply file may be deleted after any run that has seen it.
    """

    def __init__(self, options: ModelOptions, tokenizer: Tokenizer, cache: ReplyCache) -> None:
        super().__init__(options, load_tokenizer(options.tokenizer) if options.tokenizer else tokenizer)
        self._path, self._cache = Path(str(options.batch)).expanduser(), cache
        self._failures: dict[str, dict[Path, Reply]] = defaultdict(dict)
        self._refused: set[str] = set()
        self._awaited: dict[str, dict[str, Any]] = {}
        folder = BatchFolder(self._path)
        for request, line in folder.replies():
            if request.model != options.name:
                continue
            if not (reply := _outcome(request, line)).error:
                if not cache.get(request.key):
                    cache.put(request.key, reply)
            elif reply.error == "refused" and (setting := refused_setting(reply.detail, request.settings)):
                self._refused.add(setting)
            else:
                self._failures[request.key][request.file] = reply
        if folder.faults:
            named = "\n".join(f"{file}: {fault}." for file, fault in folder.faults.items())
            raise InputError(
                f"{named}\nEvery sound reply is kept. Download the file again, or move it out of the folder to have "
                "the rest asked for again."
            )

    def _given_up(self, key: str) -> Reply | None:
        """Return a request's last failure, if it was refused twice or has failed in every retry."""
        failures = list(self._failures[key].values())
        if sum(reply.error == "refused" for reply in failures) > 1 or len(failures) > self.options.retries:
            return failures[-1]
        if failures:
            log.warning("A request in %s failed, and is asked again: %s", self._path, failures[-1].detail)
        return None

    def _line(self, request: Request, prompt_tokens: int) -> dict[str, Any]:
        budget = self.budget(request, prompt_tokens)
        body = {**self.prompt_fields(request), **self.sampling(request), **response_format(request)}
        body["max_tokens" if request.plain else "max_completion_tokens"] = budget
        kept = {name: value for name, value in body.items() if name not in self._refused}
        return {"method": "POST", "url": _TEXT if request.plain else _CHAT, "body": kept}

    def run(self, requests: Sequence[Request], finished: Finished) -> None:
        """Call `finished` for the requests that have ended, and raise `RepliesAwaited` if any has not."""
        waits = False
        for request in requests:
            key = request_key(self.options, request)
            if not (reply := self._cache.get(key) or self._given_up(key)):
                tokens = self.count_prompt(request) if self.window else 0
                if not (reply := self.too_long(request, tokens)):
                    self._awaited[key], waits = self._line(request, tokens), True
                    continue
            finished(request, reply)
        if waits:
            raise RepliesAwaited

    def write_requests(self) -> list[Path]:
        """Write the gathered requests, and return the files that wait for replies."""
        # The folder is read again, since a checker or a judge may have written to it.
        return BatchFolder(self._path).write(self._awaited, self._cache.get) if self._awaited else []
