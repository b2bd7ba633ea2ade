"""Finds running headers, running footers and page numbers.

Such a line stands apart at the top or the bottom, and recurs at the same height with the same words or with the next
page number. Lines that differ in any other figure, such as the rows of a table or the totals of invoices, never match.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from statistics import median

from longgen.reading.formats.list_numbers import list_number
from longgen.reading.formats.pdf.shapes import PageBox, PageLine, line_text

_PAGE = r"(?:page|p\.|seite|p[aá]gina|стр\.|страница)"
_OF = r"(?: ?/ ?| (?:of|von|de|sur|di|van|из) )\d{1,5}"
_PAGE_NUMBER = re.compile(
    rf"(?:^|[|•·–—] )[-–—(\[]? ?(\d{{1,5}}|[ivxl]{{1,7}})(?:{_OF})? ?[-–—)\]]?(?:$| [|•·–—])"
    rf"|\b{_PAGE} ?(\d{{1,5}})\b|第 ?(\d{{1,5}}) ?[页頁]",
    re.IGNORECASE,
)
_NAMED_PAGE = re.compile(rf"{_PAGE} ?\d+(?:{_OF})?", re.IGNORECASE)
_AMOUNT = re.compile(
    r"[$€£¥₹%]|(?<![\d.])\d+[.,]\d\d(?![.\d])|\d,\d{3}|\b(?:(?:sub)?total|balance|sum)\b.{0,30}\d", re.I
)
_BARE_FIGURE = re.compile(r"[-−]?[\d.,]+")
_ROMAN = {list_number(number, "i"): number for number in range(1, 90)}
_MOST_LINES = 3
_MARGIN = 0.2
"""The share of a page's height, at its top and at its bottom, in which running lines are looked for."""
_FEWEST_PAGES = 3


@dataclass(slots=True)
class _EdgeLine:
    """A line at the top or the bottom of a page.

    Attributes:
        rows: The indices of the lines of its page that lie at its height.
        place: Whether it is at the top, and its distance from that edge of the page.
        offsets: What each of its possible page numbers adds to the index of the page.
    """

    page: int
    rows: list[int]
    place: tuple[bool, float]
    text: str
    offsets: set[int]
    is_heading: bool


def _page_numbers(line: PageLine) -> set[int]:
    words = [match[match.lastindex or 0].lower() for cell in line for match in _PAGE_NUMBER.finditer(cell.text[:200])]
    return {int(word) for word in words if word.isdecimal()} | {_ROMAN[word] for word in words if word in _ROMAN}


def _outer_rows(lines: list[PageLine], box: PageBox, at_top: bool) -> Iterator[tuple[float, list[int]]]:
    """Yield the distance from the edge and the lines of each row that a gap parts from the body of the page."""
    turns = min(line[0].turns for line in lines)
    box = box.turned(turns)
    rows: list[tuple[float, list[int]]] = []
    heights = ((line[0].baseline, at) for at, line in enumerate(lines) if line[0].turns == turns)
    for distance, at in sorted((box.top - height if at_top else height - box.bottom, at) for height, at in heights):
        if rows and distance - rows[-1][0] < 3:
            rows[-1][1].append(at)
        elif len(rows) > _MOST_LINES + 2:
            break
        else:
            rows.append((distance, [at]))
    count = int(len(rows[0][1]) == 1 and bool(_NAMED_PAGE.fullmatch(line_text(lines[rows[0][1][0]]))))
    for number, (distance, indices) in enumerate(rows[:_MOST_LINES], 1):
        gap = rows[number][0] - distance if number < len(rows) else box.top - box.bottom
        if distance < _MARGIN * (box.top - box.bottom) and gap > 1.7 * lines[indices[0]][0].size:
            count = number
    yield from rows[:count]


def _edge_lines(page: int, lines: list[PageLine], box: PageBox, at_top: bool, body_size: float) -> Iterator[_EdgeLine]:
    for distance, rows in _outer_rows(lines, box, at_top):
        cells = [cell for at in rows for cell in lines[at]]
        text, numbers = line_text(cells), _page_numbers(cells)
        figures = sum(bool(_BARE_FIGURE.fullmatch(cell.text)) for cell in cells)
        if figures > 1 or len(text) > 250 or _AMOUNT.search(text):
            return
        offsets = {number - page for number in numbers}
        is_heading = cells[0].size > 1.25 * body_size
        yield _EdgeLine(page, rows, (at_top, distance // 4), "" if figures else text, offsets, is_heading)


def _keys(line: _EdgeLine, shift: int = 0) -> list[tuple[bool, float, int | str]]:
    """Return what a line must share with those of other pages to be a running one."""
    shared: list[int | str] = [*line.offsets, line.text]
    return [(line.place[0], line.place[1] + shift, key) for key in shared if key != ""]


def running_lines(pages: list[tuple[list[PageLine], PageBox]]) -> set[tuple[int, int]]:
    """Return the index of the page and of the line for each running header, running footer and page number."""
    sizes = [line[0].size for lines, _ in pages for line in lines]
    body_size, used = median(sizes or [0]), sum(bool(lines) for lines, _ in pages)
    edges = [
        list(_edge_lines(page, lines, box, at_top, body_size))
        for page, (lines, box) in enumerate(pages)
        for at_top in (True, False)
        if lines
    ]
    seen = Counter(key for edge in edges for line in edge for shift in (-1, 0, 1) for key in _keys(line, shift))
    recurring: defaultdict[tuple[bool, float], set[int]] = defaultdict(set)
    for line in (line for edge in edges for line in edge):
        if any(seen[key] >= _FEWEST_PAGES for key in _keys(line)):
            for shift in (-1, 0, 1):
                recurring[line.place[0], line.place[1] + shift].add(line.page)

    def is_running(line: _EdgeLine) -> bool:
        counts = {key[2]: seen[key] for key in _keys(line)}
        if any(counts[offset] >= max(2, min(_FEWEST_PAGES, used)) for offset in line.offsets):
            return not line.is_heading
        needed = max(_FEWEST_PAGES, 0.9 * used) if line.is_heading else _FEWEST_PAGES
        return counts.get(line.text, 0) >= needed and 2 * len(recurring[line.place]) >= used

    found = {(line.page, row) for edge in edges for line in takewhile(is_running, edge) for row in line.rows}
    return found if len(found) < len(sizes) else set()
