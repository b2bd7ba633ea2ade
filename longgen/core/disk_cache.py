"""A disk cache for slow results, such as template probes."""

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from longgen.core.atomic_files import write_text
from longgen.core.resources import cache_dir
from longgen.core.seeding import fingerprint


@cache
def _installation() -> str:
    """Return a digest that changes when longgen's code does, or a library that it counts tokens with."""
    walk = os.walk(Path(__file__).parents[1])
    files = sorted(os.path.join(folder, name) for folder, _, names in walk for name in names if name.endswith(".py"))
    libraries = [metadata.version(name) for name in ("transformers", "tokenizers", "fastokens", "jinja2")]
    return fingerprint([libraries, [(file, os.stat(file).st_mtime_ns) for file in files]])


def _checksum(content: str) -> str:
    return fingerprint([_installation(), content])


def recall(question: object, max_age: float = float("inf")) -> Any:
    """Return the remembered answer, or None if it is missing, damaged, too old in seconds, or from other code."""
    with suppress(OSError):
        file = cache_dir("memory", fingerprint(question))
        checksum, _, content = file.read_text("ascii", "replace").partition("\n")
        if time.time() - file.stat().st_mtime < max_age and checksum == _checksum(content):
            return json.loads(content)
    return None


def remember(question: object, answer: object) -> None:
    """Keep an answer that JSON can hold. A cache that cannot be written only makes later runs slower."""
    content = json.dumps(answer)
    with suppress(OSError):
        write_text(cache_dir("memory", fingerprint(question)), f"{_checksum(content)}\n{content}")


def remembered(question: object, work_out: Callable[[], Any]) -> Any:
    """Return the remembered answer, or else work it out and keep it. It must be a list or a dict."""
    if (answer := recall(question)) is None:
        remember(question, answer := work_out())
    return answer
