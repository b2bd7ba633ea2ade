"""Finds what is drawn on a page besides its text, and leaves out the text that is hidden or struck out."""

import ctypes
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import repeat
from operator import attrgetter
from typing import Any

from longgen.io.formats.pdf.calls import fast_calls
from longgen.io.formats.pdf.shapes import PageBox, PageText
from longgen.io.formats.pdf.text_layer import TextLayer

_HEIGHT = attrgetter("top")
_THICKEST_RULE = 3.0
_SMALLEST_LEGIBLE = 1.0
_MOST_NEARBY = 200
"""The most drawings that one span is compared with. More than this are part of a plot or a map."""


@dataclass
class Drawings:
    """What is drawn on a page.

    Attributes:
        box: The part of the page that is shown.
        rules: The thin horizontal lines, from the bottom up, each with `bottom` and `top` at its middle.
        backgrounds: Whatever else is painted, against which white text may show.
        pictures: The pictures, and the groups of drawings that may hold one.
        has_filled_fields: Whether text was typed into a form or over the page, which the text layer lacks.
    """

    box: PageBox
    rules: list[PageBox] = field(default_factory=list)
    backgrounds: list[PageBox] = field(default_factory=list)
    pictures: list[PageBox] = field(default_factory=list)
    has_filled_fields: bool = False

    def rules_between(self, low: float, high: float) -> list[PageBox]:
        """Return the rules whose height on the page is in a range."""
        first, after = bisect_left(self.rules, low, key=_HEIGHT), bisect_left(self.rules, high, key=_HEIGHT)
        return self.rules[first:after] if after - first <= _MOST_NEARBY else []


def _rule(left: float, right: float, height: float) -> PageBox:
    return PageBox(left, height, right, height)


def find_drawings(page: Any) -> Drawings:
    """Return what is drawn on a page of pypdfium2's."""
    from pypdfium2 import raw

    found, handle = Drawings(PageBox(*page.get_bbox())), page.raw
    calls, edges = fast_calls(), [(ctypes.c_float * 1)() for _ in PageBox._fields]
    for drawn in map(calls.GetObject, repeat(handle), range(raw.FPDFPage_CountObjects(handle))):
        if (own := calls.GetType(drawn)) != raw.FPDF_PAGEOBJ_TEXT and calls.GetBounds(drawn, *edges):
            box = PageBox(*[edge[0] for edge in edges])
            if own == raw.FPDF_PAGEOBJ_PATH and box.top - box.bottom <= min(_THICKEST_RULE, box.right - box.left):
                found.rules.append(_rule(box.left, box.right, (box.top + box.bottom) / 2))
            else:
                found.backgrounds.append(box)
                found.pictures += [box] * (own in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM))
    for index in range(raw.FPDFPage_GetAnnotCount(handle)):
        note = raw.FPDFPage_GetAnnot(handle, index)
        subtype = raw.FPDFAnnot_GetSubtype(note)
        if subtype == raw.FPDF_ANNOT_STRIKEOUT:
            found.rules += _strokes(note)
        elif subtype in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
            key = b"V" if subtype == raw.FPDF_ANNOT_WIDGET else b"Contents"
            found.has_filled_fields |= raw.FPDFAnnot_GetStringValue(note, key, None, 0) > 2
        raw.FPDFPage_CloseAnnot(note)
    found.rules.sort(key=_HEIGHT)
    return found


def _strokes(note: Any) -> Iterator[PageBox]:
    """Yield the lines of an annotation that strikes out text."""
    from pypdfium2 import raw

    corners = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        if raw.FPDFAnnot_GetAttachmentPoints(note, index, corners):
            yield _rule(corners.x1, max(corners.x2, corners.x4), (corners.y1 + corners.y3) / 2)


def _touches(span: PageText, box: PageBox) -> bool:
    left, bottom, right, top = box.turned(span.turns) if span.turns else box
    return span.left <= right and span.right >= left and bottom - span.size <= span.baseline <= top


def _lies_on(span: PageText, boxes: list[PageBox]) -> bool:
    """Return whether a span may have one of some boxes behind it. On a page that is full of them, any span may."""
    return len(boxes) > _MOST_NEARBY or any(_touches(span, box) for box in boxes)


def _erase(span: PageText, indices: set[int] | None = None) -> None:
    """Take some of a span's characters out, or all of them. The white space at its end stays."""
    words = span.text.rstrip()
    kept = "" if indices is None else "".join(own for at, own in enumerate(words) if at not in indices)
    span.text = kept.replace("  ", " ") + span.text[len(words) :]


def erase_hidden(spans: list[PageText], drawings: Drawings) -> bool:
    """Erase text that is off the page, too small to read, or has no ink. Return whether there was any."""
    shown = {span.baseline for span in spans if _touches(span, drawings.box)}  # a long line may run off the page
    hidden = [
        span
        for span in spans
        if span.size < _SMALLEST_LEGIBLE
        or span.baseline not in shown
        or (span.is_unpainted and not _lies_on(span, drawings.pictures))
        or (span.is_white and not _lies_on(span, drawings.backgrounds))
    ]
    for span in hidden:
        _erase(span)
    return bool(hidden)


def erase_struck_out(spans: list[PageText], drawings: Drawings, layer: TextLayer) -> bool:
    """Erase text that has a line through it which starts and ends with it. Return whether there was any."""
    crossed: dict[PageBox, list[tuple[int, int, float, float]]] = {}
    for number, span in enumerate(spans if drawings.rules else ()):
        heights = (span.baseline + 0.17 * span.size, span.baseline + 0.5 * span.size)
        rules = [own for own in drawings.rules_between(*heights) if own.left < span.right and own.right > span.left]
        for at in range(len(span.text.rstrip()) if rules and not span.turns else 0):
            left, right = layer.extent(span.start + at, 0)
            for rule in rules:
                if rule.left < (left + right) / 2 < rule.right:
                    crossed.setdefault(rule, []).append((number, at, left, right))
    struck: dict[int, set[int]] = {}
    for rule, characters in crossed.items():
        slack = 0.7 * spans[characters[0][0]].size
        left, right = min(own[2] for own in characters), max(own[3] for own in characters)
        number, at, _, _ = characters[0]
        is_euro_sign = len(characters) == 1 and spans[number].text[at] == "C"  # as TeX may draw it
        if left - rule.left < slack and rule.right - right < slack and not is_euro_sign:
            for number, at, _, _ in characters:
                struck.setdefault(number, set()).add(at)
    for number, indices in struck.items():
        _erase(spans[number], indices)
    return bool(struck)
