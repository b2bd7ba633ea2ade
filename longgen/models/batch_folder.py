"""A folder of request and reply files in OpenAI's batch format, which `vllm run-batch` takes too.

longgen writes `requests-001.jsonl` and so on, and changes none of them later. Every other `.jsonl` file there is read
as replies. A request's `custom_id` is its cache key and its file's number, so a reply says which try it belongs to.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.atomic_files import write_text
from longgen.core.batches import in_batches
from longgen.core.errors import InputError

MAX_FILE_REQUESTS = 50_000
MAX_FILE_BYTES = 190_000_000
"""OpenAI's Batch API takes up to so many requests, and 200 MB, in one file."""

_REQUESTS = re.compile(r"requests-(\d+)\.jsonl")


@dataclass(frozen=True, slots=True)
class SentRequest:
    """A line of a request file, without its messages. `key` is the request's cache key."""

    key: str
    file: Path
    model: str
    url: str
    settings: Mapping[str, Any]


def _lines(file: Path) -> Iterator[tuple[int, dict[str, Any] | None]]:
    """Yield each line's number and its object, or None if it is not an object with a `custom_id`."""
    with file.open(encoding="utf-8-sig", errors="surrogateescape", newline="\n") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    found = json.loads(line.encode())
                    yield number, found if isinstance(found["custom_id"], str) else None
            except (ValueError, LookupError, TypeError, RecursionError):
                yield number, None


class BatchFolder:
    """The requests that were written to a folder, and the replies that have come.

    Attributes:
        sent: Every request, by its `custom_id`.
        faults: For each reply file that is damaged or answers other requests, what is wrong, once `replies` has run.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sent: dict[str, SentRequest] = {}
        self.faults: dict[Path, str] = {}
        for file in self._request_files():
            for number, line in _lines(file):
                if not line or not isinstance(body := line.get("body"), dict):
                    raise InputError(
                        f"Line {number} of {file} is not a request as longgen wrote it. Restore the file. If it holds "
                        "replies, give it another name, such as replies-001.jsonl."
                    )
                settings = {name: value for name, value in body.items() if name not in ("messages", "prompt")}
                key = line["custom_id"].partition("-")[0]
                self.sent[line["custom_id"]] = SentRequest(key, file, body.get("model", ""), line["url"], settings)

    def _request_files(self) -> list[Path]:
        return sorted(file for file in self.path.glob("*.jsonl") if _REQUESTS.fullmatch(file.name))

    def replies(self) -> Iterator[tuple[SentRequest, dict[str, Any]]]:
        """Yield each sound line of the reply files, with the request that it answers."""
        for file in sorted({*self.path.glob("[!.]*.jsonl")} - {*self._request_files()}):
            for number, line in _lines(file):
                if not line or not ({"response", "error"} & line.keys()):
                    self.faults.setdefault(file, f"line {number} is not a reply in the batch format")
                elif not (request := self.sent.get(line["custom_id"])):
                    self.faults.setdefault(file, f"line {number} answers no request of this folder")
                else:
                    yield request, line

    def write(self, lines: Mapping[str, Mapping[str, Any]], is_cached: Callable[[str], object]) -> list[Path]:
        """Write requests, given by their cache keys, and return the files that hold them.

        A request in a file with no reply yet, here or in the cache, may be running. So it is not written again.
        """
        answered = {request.file for request, _ in self.replies()}
        for sent in self.sent.values():
            if sent.file not in answered and sent.key not in lines and is_cached(sent.key):
                answered.add(sent.file)
        running = {sent.key: sent.file for sent in self.sent.values() if sent.file not in answered}
        files = sorted({running[key] for key in lines if key in running})
        by_url = defaultdict(list)
        for key in (key for key in lines if key not in running):
            by_url[lines[key]["url"]].append((key, json.dumps(lines[key], ensure_ascii=False)))
        for texts in by_url.values():
            for part in in_batches(texts, lambda pair: len(pair[1].encode()), MAX_FILE_BYTES, MAX_FILE_REQUESTS):
                number = 1 + max((int(file.stem.partition("-")[2]) for file in self._request_files()), default=0)
                files.append(self.path / f"requests-{number:03}.jsonl")
                write_text(files[-1], "".join(f'{{"custom_id": "{key}-{number}", {text[1:]}\n' for key, text in part))
        return files
