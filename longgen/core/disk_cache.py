"""Small answers that took seconds to work out, kept in the cache for later runs."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import xxhash

from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint


@cache
def _installation() -> str:
    """Return a digest that changes when longgen's code does, or a library that it counts tokens with."""
    walk = os.walk(Path(__file__).parents[1])
    files = sorted(os.path.join(folder, name) for folder, _, names in walk for name in names if name.endswith(".py"))
    libraries = [metadata.version(name) for name in ("transformers", "tokenizers", "fastokens", "jinja2")]
    return fingerprint([libraries, [(file, os.stat(file).st_mtime_ns) for file in files]])


def _file(question: object) -> Path:
    return cache_dir("memory", fingerprint(question))


def _checksum(content: bytes) -> bytes:
    return xxhash.xxh3_64_hexdigest(_installation().encode() + content).encode()


def recall(question: object, max_age: float = float("inf")) -> Any:
    """Return the remembered answer, or None if it is missing, damaged, too old in seconds, or from other code."""
    with suppress(OSError):
        file = _file(question)
        checksum, _, content = file.read_bytes().partition(b"\n")
        if time.time() - file.stat().st_mtime < max_age and checksum == _checksum(content):
            return json.loads(content)
    return None


def remember(question: object, answer: object) -> None:
    """Keep an answer that JSON can hold. A cache that cannot be written only makes later runs slower."""
    file, content = _file(question), json.dumps(answer).encode()
    temporary = file.with_suffix(f".{os.urandom(8).hex()}.tmp")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(_checksum(content) + b"\n" + content)
        temporary.replace(file)


def remembered(question: object, work_out: Callable[[], Any]) -> Any:
    """Return the remembered answer, or else work it out and keep it. It must be a list or a dict."""
    if (answer := recall(question)) is None:
        remember(question, answer := work_out())
    return answer
