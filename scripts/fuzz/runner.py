"""Fuzzes one target for an amount of CPU time, and keeps one input for each place at which it crashes or hangs."""

import logging
import os
import signal
import sys
import time
import traceback
import warnings
from pathlib import Path
from types import FrameType
from typing import NoReturn

import atheris

from longgen.core.errors import InputError
from longgen.reading.files.limits import Unreadable
from scripts.fuzz.mutation import dictionary, mutator
from scripts.fuzz.target import Target


class Hang(BaseException):
    """An input ran out of time. This is no `Exception`, so that no parser catches it."""


def _on_timer(number: int, frame: FrameType | None) -> NoReturn:
    raise Hang


def failure(target: Target, data: bytes, timeout: float) -> BaseException | None:
    """Return the crash or the hang that an input causes, if any. `timeout` is in seconds of CPU time."""
    signal.signal(signal.SIGPROF, _on_timer)
    try:
        signal.setitimer(signal.ITIMER_PROF, timeout)
        try:
            target.parse(data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (InputError, Unreadable):
        return None
    except (Exception, Hang) as error:  # noqa: BLE001 - finding these is the purpose
        return error
    return None


def _name(error: BaseException) -> str:
    """Name a find by its type and by the last line of longgen that it passed, or the first for endless recursion."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if f"{os.sep}longgen{os.sep}" in frame.filename] or frames
    frame = own[0 if isinstance(error, RecursionError) else -1]
    return f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"


def fuzz(name: str, target: Target, folder: Path, minutes: float, timeout: float) -> None:
    """Fuzz a target, and then end the process, with status 1 if there were finds. A later run goes on from `folder`."""
    inputs, finds = folder / "inputs", folder / "finds"
    for own in (inputs, finds):
        own.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (inputs / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    words = dictionary(target.sources, target.words)
    (folder / "words").write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words))
    logging.disable()
    warnings.simplefilter("ignore")
    found: set[str] = set()
    start, runs = time.process_time(), 0

    def try_input(data: bytes) -> None:
        nonlocal runs
        runs += 1
        if (error := failure(target, data, timeout)) and (find := _name(error)) not in found:
            found.add(find)
            (finds / find).write_bytes(data)
            print(f"find: {finds / find}: {error!a:.200}", flush=True)
        if (spent := time.process_time() - start) >= minutes * 60:
            print(f"{name}: {spent / 60:.1f} CPU minutes, {runs:,} runs, {len(found)} finds", flush=True)
            os._exit(bool(found))  # libFuzzer can stop only by the clock on the wall

    flags = [
        *(f"-dict={folder / 'words'}", f"-max_len={target.longest}", f"-artifact_prefix={finds}{os.sep}"),
        *("-rss_limit_mb=4096", "-verbosity=0"),
        "-timeout=900",  # for a hang in compiled code, which the timer cannot interrupt
    ]
    atheris.Setup([sys.argv[0], *flags, str(inputs), str(finds)], try_input, custom_mutator=mutator(words))
    atheris.Fuzz()
