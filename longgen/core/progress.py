"""Progress on stderr, with a rate and the time left: a live line on a terminal, a few lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_START_SECONDS = 1.0
_LOG_EVERY_SECONDS = 10.0


def _line(label: str, done: float, total: float | None, unit: str, elapsed: float) -> str:
    rate = done / elapsed
    speed = f"{rate:,.{0 if rate >= 100 else 1}f} {unit}/s"
    if not total or not done:
        return f"{label}: {done:,.0f} {unit}, {speed}"
    minutes, seconds = divmod(round(max(total - done, 0) / rate), 60)
    return f"{label}: {done / total:.0%} of {total:,.0f} {unit}, {speed}, {minutes}:{seconds:02} left"


@contextmanager
def progress(label: str, total: float | None, unit: str = "rows") -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the amount of work just done. Short work prints nothing."""
    terminal = sys.stderr.isatty()
    start = time.monotonic()
    due = start + _QUIET_START_SECONDS
    done = 0.0
    shown = False

    def advance(amount: float) -> None:
        nonlocal done, due, shown
        done += amount
        now = time.monotonic()
        if now >= due:
            due, shown = now + (0.1 if terminal else _LOG_EVERY_SECONDS), True
            line = _line(label, done, total, unit, now - start)
            print(
                f"\r\x1b[K{line}" if terminal else line,
                end="" if terminal else "\n",
                file=sys.stderr,
                flush=True,
            )

    try:
        yield advance
    finally:
        if shown and terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
