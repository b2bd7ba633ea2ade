"""Tables, histograms and notes for the terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns: the first to the left, the rest to the right. Whole numbers get separators."""
    cells = [list(header), *([f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        print("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def print_histogram(counts: Mapping[str, int], width: int = 40) -> None:
    """Print one bar per label."""
    top = max(counts.values(), default=0) or 1
    pad = max(map(len, counts), default=0)
    bar = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    for label, count in counts.items():
        print(f"  {label:>{pad}}  {bar * -(-count * width // top):<{width}}  {count:,}")


def print_notes(notes: Iterable[str]) -> None:
    """Print a result's `notes`, one per line."""
    for note in notes:
        print(f"Note: {note}")


def percent(value: float | None) -> str:
    """Return a share as a percentage without its sign, or a dash for None."""
    return "-" if value is None else f"{100 * value:.1f}"
