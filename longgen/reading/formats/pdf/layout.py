"""Arranges a page's lines: columns of prose go in reading order, and tables of figures are written as rows."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from longgen.reading.formats.pdf.shapes import PageLine, PageText, line_text
from longgen.reading.formats.pdf.text_layer import RIGHT_TO_LEFT

_FEWEST_LINES = 3
_NARROWEST_COLUMN = 9
"""In times the font size."""
_MOST_GUTTERS = 8

_FIGURE = re.compile(r"[-+−(<$€£¥ ]{0,3}\.?\d[\d.,:/ ]*(?:e[-+]?\d+)?[%)$€£* ]{0,3}")
_TWO_FIGURES = re.compile(r"\d [-+−]?\d*\.\d|\.\d+ [-+−]?\d")
_DOT_LEADER = ". . . ."
_FEWEST_ROWS = 3
_FEWEST_COLUMNS = 3
_MOST_BETWEEN_ROWS = 3
_FARTHEST_ROW = 3.2
"""In times the font size."""


def _is_wide(cell: PageText) -> bool:
    return cell.right - cell.left > _NARROWEST_COLUMN * cell.size


def _is_prose(cells: list[PageText]) -> bool:
    """Return whether lines fill their column with words and run on from one to the next, unlike a table's."""
    if len(cells) < _FEWEST_LINES:
        return False
    widest = max(cell.right - cell.left for cell in cells)
    full = sum(_is_wide(cell) and cell.right - cell.left > 0.75 * widest for cell in cells)
    running_on = sum(cell.text[0].isalpha() and not cell.text[0].isupper() for cell in cells[1:])
    text = "".join(cell.text for cell in cells)
    return (
        full >= 0.6 * len(cells) and running_on >= 0.4 * len(cells) and sum(map(str.isalpha, text)) > 0.65 * len(text)
    )


def _one_after_the_other(block: list[PageLine], gutter: float) -> list[PageLine]:
    """Return lines that do not cross a gutter as two columns, if they are prose that goes to and fro across it."""
    sides = (cell.left > gutter for line in block for cell in line)
    if sum(one != other for one, other in pairwise(sides)) < 2 * _FEWEST_LINES - 1:
        return block
    left = [cells for line in block if (cells := [cell for cell in line if cell.left <= gutter])]
    right = [cells for line in block if (cells := [cell for cell in line if cell.left > gutter])]
    if not (_is_prose([line[-1] for line in left]) and _is_prose([line[0] for line in right])):
        return block
    return right + left if all(RIGHT_TO_LEFT.search(line[0].text) for line in right[:_FEWEST_LINES]) else left + right


def in_reading_order(lines: list[PageLine]) -> list[PageLine]:
    """Return a page's lines with each column whole. A page that is drawn column by column stays as it is."""
    starts = Counter(cell.left // 2 * 2 for line in lines for cell in line if _is_wide(cell))
    margin = min(starts, default=0) + 5 * _NARROWEST_COLUMN
    gutters = [start - 2 for start, count in starts.most_common(_MOST_GUTTERS) if count > 1 and start > margin]
    for gutter in sorted(gutters):
        blocks = groupby(lines, key=lambda line: any(cell.left < gutter < cell.right for cell in line))
        lines = [
            line for crosses, block in blocks for line in (block if crosses else _one_after_the_other([*block], gutter))
        ]
    return lines


def _blocks(lines: list[PageLine], most_between: int) -> Iterator[list[PageLine]]:
    """Yield the runs of lines that have cells and lie one below the other, and each other line alone.

    A run may have up to `most_between` lines of one cell between two rows, from a cell that wraps or spans some rows.
    """
    start = end = 0
    for at in (at for at, line in enumerate(lines) if len(line) > 1):
        drop = (lines[end - 1][0].baseline - lines[at][0].baseline) / lines[at][0].size
        if start == end or at - end > most_between or not 0 < drop < _FARTHEST_ROW + at - end:
            yield lines[start:end]
            yield from ([line] for line in lines[end:at])
            start = at
        end = at + 1
    yield lines[start:end]
    yield from ([line] for line in lines[end:])


def _holds_figures(block: list[PageLine]) -> bool:
    block = [line for line in block if len(line) > 1]
    if len(block) < _FEWEST_ROWS or max(map(len, block)) < _FEWEST_COLUMNS:
        return False
    if any(_DOT_LEADER in cell.text for line in block for cell in line):  # a table of contents
        return False
    return 2 * sum(any(_FIGURE.fullmatch(cell.text) for cell in line[1:]) for line in block) >= len(block)


def _as_rows(block: list[PageLine]) -> list[PageLine] | None:
    """Return each line as one cell with ` | ` between its columns, or None if the columns are not clear."""
    if any(_TWO_FIGURES.search(cell.text) for line in block for cell in line if not cell.text[-1].isalpha()):
        return None  # some columns are only a space apart, as in a program's output
    width = max(map(len, block))
    columns = list(zip(*(line for line in block if len(line) == width), strict=True))
    lefts, rights = (
        [min(c.left for c in column) for column in columns],
        [max(c.right for c in column) for column in columns],
    )
    if any(right > left for right, left in zip(rights, lefts[1:], strict=False)):
        return None
    rows = []
    for line in block:
        # The first column that a cell overlaps, or else the one before it, whose heading is set to the left.
        places = [max(min(bisect_right(rights, cell.left), bisect_left(lefts, cell.right) - 1), 0) for cell in line]
        is_prose = len(line) == 1 and bisect_left(lefts, line[0].right) - 1 > places[0]
        if is_prose or any(one >= other for one, other in pairwise(places)):
            return None
        texts: dict[int, str] = {}
        for place, cell in zip(places, line, strict=True):
            words, covered = cell.text.split(), bisect_left(lefts, cell.right) - place
            is_run_together = len(words) == covered and not any(place < other < place + covered for other in places)
            texts.update(enumerate(words if is_run_together and _FIGURE.fullmatch(words[-1]) else [cell.text], place))
        text = " | ".join(texts.get(column, "") for column in range(max(texts) + 1)).replace("  ", " ").strip()
        rows.append([replace(line[0], text=text, right=line[-1].right)])
    return rows


def with_tables(lines: list[PageLine]) -> tuple[list[PageLine], bool]:
    """Return a page's lines with its tables written as rows, and whether the columns of any table were unclear."""
    written: list[PageLine] = []
    unclear = False
    for loose in _blocks(lines, _MOST_BETWEEN_ROWS):
        if rows := _as_rows(loose) if _holds_figures(loose) else loose if len(loose) == 1 else None:
            written += rows
            continue
        for block in _blocks(loose, 0):
            rows = _as_rows(block) if _holds_figures(block) else block
            if rows is None:  # spaces are enough for a table that has no empty cells
                counts = {len(line_text(line).split()) for line in block[1:]}
                unclear |= len(set(map(len, block))) > 1 and len(counts) > 1
            written += block if rows is None else rows
    return written, unclear
