"""Puts columns of prose in reading order, on a page that is drawn across them line by line."""

from collections import Counter
from itertools import groupby, pairwise

from longgen.reading.formats.pdf.right_to_left import RIGHT_TO_LEFT
from longgen.reading.formats.pdf.shapes import PageLine, PageText

_FEWEST_LINES = 3
_NARROWEST_COLUMN = 9
"""In times the font size."""
_MOST_GUTTERS = 8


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
    left = [own for line in block if (own := [cell for cell in line if cell.left <= gutter])]
    right = [own for line in block if (own := [cell for cell in line if cell.left > gutter])]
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
        lines = [line for crosses, own in blocks for line in (own if crosses else _one_after_the_other([*own], gutter))]
    return lines
