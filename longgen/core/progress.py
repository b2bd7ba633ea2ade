"""Progress on stderr, with a rate and the time left: a live bar on a terminal, or periodic lines in a log."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_QUIET_START_SECONDS = 1.0
_LOG_EVERY_SECONDS = 10.0


def _layout(has_total: bool, terminal: bool) -> str:
    """Return tqdm's format for a report. A log cannot redraw a bar, so there each report is a line."""
    if not has_total:
        figures = "{n_fmt}{unit}, {rate_noinv_fmt}"
    else:
        figures = "{n_fmt} of {total_fmt}{unit}, {rate_noinv_fmt}, {remaining} left"
    if not terminal:
        return "{desc}: " + figures + "\n"
    return ("{l_bar}{bar}| " if has_total else "{desc}: ") + figures


@contextmanager
def progress(label: str, total: float | None, unit: str = "rows") -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done. Short work prints nothing."""
    terminal = sys.stderr.isatty()
    with tqdm(
        desc=label,
        total=total,
        unit=f" {unit}",
        unit_scale=not (isinstance(total, int) and total < 1000),  # or 5 rows are shown as 5.00
        leave=False,
        delay=_QUIET_START_SECONDS if terminal else _LOG_EVERY_SECONDS,
        mininterval=0.1 if terminal else _LOG_EVERY_SECONDS,
        maxinterval=_LOG_EVERY_SECONDS,
        miniters=0,
        bar_format=_layout(bool(total), terminal),
    ) as bar:
        yield bar.update


def tracked(items: Iterable[Item], label: str, total: float | None = None, unit: str = "rows") -> Iterator[Item]:
    """Yield the items, and report each as done when the next is asked for."""
    with progress(label, total, unit) as advance:
        for item in items:
            yield item
            advance(1)
