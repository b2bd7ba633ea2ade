"""Remembers what transformers answered, so that a later run need not import it, which takes seconds."""

import json
import os
import time
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import xxhash

from longgen.core.seeding import fingerprint
from longgen.resources import cache_dir

VERSION = 1
"""Raise it whenever a question to transformers, or the form of its answer, changes."""


@cache
def _libraries() -> list[str]:
    return [metadata.version(name) for name in ("transformers", "tokenizers", "fastokens", "jinja2")]


def _file(question: object) -> Path:
    return cache_dir("tokenizers", fingerprint([VERSION, _libraries(), question]))


def recall(question: object, max_age: float = float("inf")) -> Any:
    """Return the remembered answer, or None if it is missing, damaged or over `max_age` seconds old."""
    with suppress(OSError):
        file = _file(question)
        checksum, _, answer = file.read_bytes().partition(b"\n")
        is_fresh = time.time() - file.stat().st_mtime < max_age
        if is_fresh and checksum == xxhash.xxh3_64_hexdigest(answer).encode():
            return json.loads(answer)
    return None


def remember(question: object, answer: object) -> None:
    """Keep an answer for later runs. A cache that cannot be written only makes them slower."""
    file, content = _file(question), json.dumps(answer).encode()
    temporary = file.with_suffix(f".{os.urandom(8).hex()}.tmp")
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        temporary.write_bytes(xxhash.xxh3_64_hexdigest(content).encode() + b"\n" + content)
        temporary.replace(file)
