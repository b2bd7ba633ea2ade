"""Runs a command for a benchmark, and measures it with all its workers."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

LONGGEN = [sys.executable, "-m", "longgen"]


class Measured(NamedTuple):
    """A finished command: its seconds by the clock and of CPU, the peak of its largest process, and its output."""

    seconds: float
    cpu: float
    megabytes: float
    output: str


def run(
    command: Sequence[object], env: Mapping[str, str] | None = None, cwd: Path | None = None, most_status: int = 0
) -> Measured:
    """Run a command to its end. If it is killed, or exits with more than `most_status`, show its output and exit."""
    started, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = 0
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        words = list(map(str, command))
        process = psutil.Popen(words, stdout=out, stderr=errors, env={**os.environ, **(env or {})}, cwd=cwd)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(own.memory_info().rss for own in [process, *process.children()]))
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                process.wait(0.1 if time.monotonic() - started < 10 else 1)
        seconds, after = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        out.seek(0), errors.seek(0)
        if not 0 <= process.returncode <= most_status:
            sys.exit(f"failed: {' '.join(words)}\n{errors.read()[-20_000:]}{out.read()[-20_000:]}")
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Measured(seconds, cpu, peak / 1024**2, out.read())
