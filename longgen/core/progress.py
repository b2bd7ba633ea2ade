"""Progress on stderr, with a rate and the time left: a live bar on a terminal, or periodic lines in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_QUIET_START_SECONDS = 1.0
_LOG_EVERY_SECONDS = 10.0


@contextmanager
def progress(label: str, total: float | None, unit: str = "rows") -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the amount of work just done. Short work prints nothing."""
    terminal = sys.stderr.isatty()
    with tqdm(
        desc=label,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        leave=False,
        delay=_QUIET_START_SECONDS if terminal else _LOG_EVERY_SECONDS,
        mininterval=0.1 if terminal else _LOG_EVERY_SECONDS,
        maxinterval=_LOG_EVERY_SECONDS,
        miniters=0,
        # A log cannot redraw a bar, so each report is a line.
        bar_format=None if terminal else "{desc}: {n_fmt} of {total_fmt}{unit}, {rate_fmt}, {remaining} left\n",
    ) as bar:
        yield bar.update
