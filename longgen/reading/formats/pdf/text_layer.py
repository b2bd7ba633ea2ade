"""Gets the text of a page from PDFium, in spans that have a position and a size."""

import ctypes
import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise, repeat
from typing import Any

from longgen.reading.formats.pdf.objects import fast_calls
from longgen.reading.formats.pdf.shapes import BROKEN_WORD, CELL_GAP, PageBox, PageText

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3]{2,}")
_LAM_ALEF = re.compile("\u0644[\u0622\u0623\u0625\u0627]")

_LINE = re.compile(rf"[^\s{BROKEN_WORD}][^\n{BROKEN_WORD}]*{BROKEN_WORD}?\s*|{BROKEN_WORD}\s*")
_NOT_SPACE = re.compile(r"\S")
_ANY_SPACE = re.compile(r"(?<=\S) +(?=\S)")
_SPACE_BY_A_NUMBER = re.compile(r" (?:(?<=\d ) *(?=\S)|(?<=\S ) *(?=[-−$€£(]?\d))")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ", strict=True))
_TEX_SYMBOLS = {
    **{
        code: (b"CMEX", sign)
        for codes, sign in (("PX", "∑"), ("QY", "∏"), ("RZ", "∫"), ("pqrs", "√"))
        for code in codes
    },
    "0": (b"CMSY", "′"),
    "1": (b"CMSY", "∞"),
}
"""The codes that PDFium gives for some symbols, each with the font of TeX's in which it does so."""
_WIDEST_PROSE = 0.54
"""Text that is wider than this many times its size per character may have gaps in it."""
_NEAR = 128
"""In a line of more characters than this, the end of a span is first looked for among so many."""
_UNPAINTED = (3, 7)
_SMALLEST_SIZE = 1.5
_USUAL_SIZE = 10.0


def _mend_right_to_left(text: str, box_of: Callable[[int], tuple[float, float, float, float]]) -> str:
    """Return a page's text with each right-to-left word mended. `box_of` gives the box of the character at an index.

    PDFium reverses such text letter by letter, which also reverses the letters of a ligature. It does not reverse
    some words at all, such as those that Chrome writes with a glyph for each letter.
    """
    words = {
        word.start(): [
            (PageBox(*box), "".join(text[at] for at in same)) for box, same in groupby(range(*word.span()), box_of)
        ]
        for word in RIGHT_TO_LEFT.finditer(text)
    }
    # Lam and alef join only in that order, so they show whether the ligatures of this page's fonts escape the fault.
    escapes = any(_LAM_ALEF.fullmatch(letters) for glyphs in words.values() for _, letters in glyphs)

    def mended(word: re.Match[str]) -> str:
        glyphs = words[word.start()]
        first, last = glyphs[0][0], glyphs[-1][0]
        if last.left - first.left > abs(last.bottom - first.bottom) and last.right > first.right:
            return "".join(letters for _, letters in reversed(glyphs))
        return "".join(glyph[::-1] if not escapes or _LAM_ALEF.fullmatch(glyph[::-1]) else glyph for _, glyph in glyphs)

    return RIGHT_TO_LEFT.sub(mended, text) if words else text


def _letter_for(control: re.Match[str]) -> str:
    """Return what a control character stands for. It is the code of a glyph that its font does not name."""
    around = control.string[max(control.start() - 1, 0) : control.end() + 1]
    if control[0] in _TEX_LIGATURES and any(map(str.islower, around)):
        return _TEX_LIGATURES[control[0]]
    return BROKEN_WORD if control[0] == "\x02" else "\ufffd"


class TextLayer:
    """The characters of one page, in the order in which they are drawn."""

    def __init__(self, layer: Any) -> None:
        self._layer, self._calls = layer, fast_calls()
        self._handle = ctypes.byref(layer.raw.contents)
        self._numbers = (ctypes.c_float * 6)()
        self._x, self._y = (ctypes.c_double * 1)(), (ctypes.c_double * 1)()
        self._colour = [(ctypes.c_uint * 1)() for _ in "rgba"]
        count = layer.count_chars()
        self.text: str = layer.get_text_range(errors="replace") if count > 0 else ""
        """One character for each index of the layer, so one outside the basic plane may be two surrogates."""
        if len(self.text) != count:
            codes = map(self._calls.GetUnicode, repeat(self._handle), range(count))
            self.text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self.text = _CONTROL.sub(_letter_for, self.text)
        if not self.text.isascii():
            self.text = _mend_right_to_left(self.text, layer.get_charbox)

    def extent(self, index: int, turns: int) -> tuple[float, float]:
        """Return where a character starts and ends along its line."""
        self._calls.GetLooseCharBox(self._handle, index, box := self._numbers)
        if not turns:
            return box[0], box[2]
        turned = PageBox(box[0], box[3], box[2], box[1]).turned(turns)
        return turned.left, turned.right

    def box(self, index: int) -> PageBox:
        """Return the box around a character's ink."""
        return PageBox(*self._layer.get_charbox(index))

    def middle(self, span: PageText, first: int, after: int) -> PageBox:
        """Return the box on the page that the small letters would fill, for a range of a span's characters."""
        edges = [*self.extent(span.start + first, span.turns), *self.extent(span.start + after - 1, span.turns)]
        inset = min(0.15 * span.size, (max(edges) - min(edges)) / 4)
        low, high = span.baseline + 0.05 * span.size, span.baseline + 0.5 * span.size
        return PageBox(min(edges) + inset, low, max(edges) - inset, high).turned(-span.turns % 4)

    def spans(self) -> Iterator[PageText]:
        """Yield the text in pieces that are each in one font and on one line, with no wide gap."""
        for line in _LINE.finditer(self.text):
            for first, after in pairwise([*self._starts(*line.span()), line.end()]):
                span = self._span(first, after)
                if " " in span.text:
                    yield from self._split_at_gaps(span)
                else:
                    yield span

    def _starts(self, start: int, end: int) -> list[int]:
        """Return the indices in a line at which another of PDFium's text objects starts. Each has one rectangle."""
        starts, rectangles = [start], partial(self._calls.CountRects, self._handle)
        for _ in range(rectangles(start, end - start) - 1):
            # Searching for the end of each object takes far fewer calls than asking for the object of each character.
            reach = _NEAR if end - start > _NEAR and rectangles(start, _NEAR) > 1 else end - start
            start += bisect_left(range(reach + 1), 2, key=partial(rectangles, start)) - 1
            if (word := _NOT_SPACE.search(self.text, start, end)) and word.start() > starts[-1]:
                starts.append(word.start())
        return starts

    def _span(self, start: int, end: int) -> PageText:
        calls, handle, text = self._calls, self._handle, self.text[start:end]
        if symbol := _TEX_SYMBOLS.get(text.rstrip()):
            calls.GetFontInfo(handle, start, font := ctypes.create_string_buffer(64), ctypes.c_ulong(64), None)
            text = symbol[1] + text[1:] if symbol[0] in font.value else text
        calls.GetMatrix(handle, start, self._numbers)
        a, b, c, d = self._numbers[:4]
        size = calls.GetFontSize(handle, start)
        if size < 0:
            a, b, size = -a, -b, -size
        turns = (0 if a >= 0 else 2) if abs(a) >= abs(b) else 1 if b > 0 else 3
        size *= abs(a * d - b * c) / (math.hypot(a, b) or 1)
        if not size >= _SMALLEST_SIZE:  # a font of bitmaps has a scale of its own
            box = self._layer.get_charbox(start)
            size = _USUAL_SIZE if max(box[2] - box[0], box[3] - box[1]) > 2 * size else size
        calls.GetCharOrigin(handle, start, self._x, self._y)
        baseline = (self._y[0], -self._x[0], -self._y[0], self._x[0])[turns]
        left, right = self.extent(start, turns)
        if length := len(text.rstrip()) - 1:
            last = self.extent(start + length, turns)
            left, right = min(left, last[0]), max(right, last[1])
        red, green, blue, opacity = self._colour
        has_colour = calls.GetFillColor(handle, start, red, green, blue, opacity)
        mode = calls.GetTextRenderMode(drawn := calls.GetTextObject(handle, start))
        is_filled = has_colour and mode == 0
        is_unpainted = mode in _UNPAINTED or (is_filled and not opacity[0])
        colour, is_faint = ((red[0], green[0], blue[0]), opacity[0] < 16) if is_filled else (None, False)
        return PageText(text, left, right, baseline, size, turns, start, is_unpainted, colour, is_faint, drawn.value)

    def _split_at_gaps(self, span: PageText) -> Iterator[PageText]:
        is_wide = span.right - span.left > _WIDEST_PROSE * span.size * len(span.text.rstrip())
        edges = [span.start]
        for space in (_ANY_SPACE if is_wide else _SPACE_BY_A_NUMBER).finditer(span.text):
            before, after = span.start + space.start() - 1, span.start + space.end()
            if self.extent(after, span.turns)[0] - self.extent(before, span.turns)[1] > CELL_GAP * span.size:
                edges.append(after)
        if len(edges) == 1:
            yield span
        else:
            yield from (self._span(*ends) for ends in pairwise([*edges, span.start + len(span.text)]))
