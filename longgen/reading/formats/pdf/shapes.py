"""The pieces of a page. Positions are in points, and are turned so that the text runs to the right with y upwards."""

from dataclasses import dataclass
from typing import NamedTuple

from longgen.reading.formats.colours import Colour

BROKEN_WORD = "\ufffe"
"""What PDFium gives for a hyphen at the end of a line."""
CELL_GAP = 0.9
"""A gap that is wider than this many times the font size lies between two cells or columns."""


class PageBox(NamedTuple):
    """A rectangle on a page."""

    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other: "PageBox") -> bool:
        """Return whether two boxes overlap. One whose sides have crossed, as two clips' may, meets nothing."""
        across = self.left < other.right and other.left < self.right and self.left <= self.right
        return across and self.bottom < other.top and other.bottom < self.top and self.bottom <= self.top

    def turned(self, turns: int) -> "PageBox":
        """Return the box as it lies for text that is turned anticlockwise by some quarters."""
        left, bottom, right, top = self
        for _ in range(turns):
            left, bottom, right, top = bottom, -right, top, -left
        return PageBox(left, bottom, right, top)


@dataclass(slots=True)
class PageText:
    """Text on one baseline: a span in one font, or a cell that is made of some spans.

    Attributes:
        text: A span's text ends with the white space that follows it.
        turns: The number of quarters by which it is turned anticlockwise.
        start: The index of its first character in the page's text layer.
        is_unpainted: Whether it is drawn without ink, as is the text that OCR lays over a scan.
        colour: The colour that it is filled with, unless it also has an outline.
        is_faint: Whether it is nearly transparent.
        drawn_by: The address of PDFium's text object.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    turns: int = 0
    start: int = 0
    is_unpainted: bool = False
    colour: Colour | None = None
    is_faint: bool = False
    drawn_by: int = 0


Characters = dict[int, set[int]]
"""Some of a page's characters: for the number of a span, indices in its text."""

PageLine = list[PageText]
"""The cells of one line. A line of prose has one."""


def line_text(line: PageLine) -> str:
    """Return the text of a line's cells."""
    return line[0].text if len(line) == 1 else " ".join(cell.text for cell in line)
