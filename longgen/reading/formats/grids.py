"""Writes a table as lines of cells, so that each value stays in its column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from longgen.reading.files.limits import Unreadable

_BREAK_IN_NUMBERS = re.compile(r"(?<=\d)[ \t]*\n\s*(?=\d)")
MAX_GROWTH = 100
"""How many times longer a table may become when its merged cells are filled in."""


class GridCell(NamedTuple):
    """A cell's text, and the number of columns and rows that it covers."""

    text: str
    columns: int = 1
    rows: int = 1


def _one_line(text: str) -> str:
    if "\n" in text:
        text = _BREAK_IN_NUMBERS.sub("; ", text)
    return " ".join(text.split()).replace(" | ", r" \| ")


def write_grid(rows: Sequence[Sequence[GridCell]]) -> str:
    """Return one line per row, with ` | ` between the cells.

    A cell that is merged downwards is repeated in each row. One that is merged across is followed by empty cells.
    """
    room = MAX_GROWTH * sum(1 + sum(len(cell.text) + 1 for cell in row) for row in rows) + 2000
    lines = []
    from_above: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows):
        from_above = {column: merged for column, merged in from_above.items() if merged[1] > number}
        texts = {column: text for column, (text, _) in from_above.items()}
        column = 0
        for cell in row:
            column = next(free for free in range(column, column + len(texts) + 1) if free not in texts)
            texts[column] = _one_line(cell.text)
            if cell.rows > 1:
                covered = dict.fromkeys(range(column, column + min(cell.columns, room)), ("", number + cell.rows))
                from_above |= {**covered, column: (texts[column], number + cell.rows)}
                room -= len(covered)
            column += max(cell.columns, 1)
        width = max((column + 1 for column, text in texts.items() if text), default=0)
        room -= width + len(texts) + sum(map(len, texts.values()))
        if room < 0:
            raise Unreadable(f"a table's merged cells make it over {MAX_GROWTH} times as long; unmerge them")
        if width and any(cell.text for cell in row):
            lines.append(" | ".join(texts.get(column, "") for column in range(width)).replace("  ", " ").strip())
    return "\n".join(lines)
