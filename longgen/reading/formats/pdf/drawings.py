"""Finds what is drawn on a page besides its text, and leaves out the text that is hidden or struck out."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from longgen.reading.formats.colours import WHITE, look_alike
from longgen.reading.formats.pdf.objects import GROUP, IMAGE, PATH, PageObjects
from longgen.reading.formats.pdf.shapes import Characters, PageBox, PageText
from longgen.reading.formats.pdf.text_layer import TextLayer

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
        notes: The annotations that may cover text.
        redactions: The places that are marked for redaction.
        has_filled_fields: Whether text was typed into a form or over the page, which the text layer lacks.
    """

    box: PageBox
    rules: list[PageBox] = field(default_factory=list)
    backgrounds: list[PageBox] = field(default_factory=list)
    pictures: list[PageBox] = field(default_factory=list)
    notes: list[PageBox] = field(default_factory=list)
    redactions: list[PageBox] = field(default_factory=list)
    has_filled_fields: bool = False

    def rules_between(self, low: float, high: float) -> list[PageBox]:
        """Return the rules whose height on the page is in a range."""
        first, after = bisect_left(self.rules, low, key=_HEIGHT), bisect_left(self.rules, high, key=_HEIGHT)
        return self.rules[first:after] if after - first <= _MOST_NEARBY else []


def _rule(left: float, right: float, height: float) -> PageBox:
    return PageBox(left, height, right, height)


def find_drawings(page: Any, objects: PageObjects) -> Drawings:
    """Return what is drawn on a page of pypdfium2's."""
    from pypdfium2 import raw

    found, handle = Drawings(PageBox(*page.get_bbox())), page.raw
    for drawn, box in objects.others:
        if drawn.group.address:
            continue
        if drawn.type == PATH and box.top - box.bottom <= min(_THICKEST_RULE, box.right - box.left):
            found.rules.append(_rule(box.left, box.right, (box.top + box.bottom) / 2))
        else:
            found.backgrounds.append(box)
            found.pictures += [box] * (drawn.type in (IMAGE, GROUP))
    for index in range(raw.FPDFPage_GetAnnotCount(handle)):
        note = raw.FPDFPage_GetAnnot(handle, index)
        subtype = raw.FPDFAnnot_GetSubtype(note)
        if subtype == raw.FPDF_ANNOT_STRIKEOUT:
            found.rules += [_rule(box.left, box.right, (box.bottom + box.top) / 2) for box in _marked(note)]
        elif subtype == raw.FPDF_ANNOT_REDACT:
            found.redactions += _marked(note)
        elif subtype in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
            key = b"V" if subtype == raw.FPDF_ANNOT_WIDGET else b"Contents"
            found.has_filled_fields |= raw.FPDFAnnot_GetStringValue(note, key, None, 0) > 2
        if subtype not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_WIDGET):
            found.notes += _marked(note)
        raw.FPDFPage_CloseAnnot(note)
    found.rules.sort(key=_HEIGHT)
    return found


def _marked(note: Any) -> list[PageBox]:
    """Return the boxes of the text that an annotation marks, or else its own box."""
    from pypdfium2 import raw

    corners, whole, boxes = raw.FS_QUADPOINTSF(), raw.FS_RECTF(), []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        if not raw.FPDFAnnot_GetAttachmentPoints(note, index, corners):
            break
        xs, ys = (corners.x1, corners.x2, corners.x3, corners.x4), (corners.y1, corners.y2, corners.y3, corners.y4)
        boxes.append(PageBox(min(xs), min(ys), max(xs), max(ys)))
    if boxes or not raw.FPDFAnnot_GetRect(note, whole):
        return boxes
    (left, right), (bottom, top) = sorted((whole.left, whole.right)), sorted((whole.bottom, whole.top))
    return [PageBox(left, bottom, right, top)]


def _touches(span: PageText, box: PageBox) -> bool:
    left, bottom, right, top = box.turned(span.turns) if span.turns else box
    return span.left <= right and span.right >= left and bottom - span.size <= span.baseline <= top


def _lies_on(span: PageText, boxes: list[PageBox]) -> bool:
    """Return whether a span may have one of some boxes behind it. On a page that is full of them, any span may."""
    return len(boxes) > _MOST_NEARBY or any(_touches(span, box) for box in boxes)


def erase(spans: list[PageText], removed: Characters, blanked: Characters) -> int:
    """Take characters out of spans, and return how many. Those in `blanked` leave a space, as they do on the page."""
    count = 0
    for number in removed.keys() | blanked.keys():
        span, gone, blank = spans[number], removed.get(number, ()), blanked.get(number, ())
        words = span.text.rstrip()
        kept = "".join(" " if at in blank else letter for at, letter in enumerate(words) if at not in gone)
        count += len("".join(words.split())) - len("".join(kept.split()))
        ending = span.text[len(words) :]
        span.text = re.sub("  +", " ", kept.rstrip(" ") if ending else kept) + ending
    return count


def find_plainly_hidden(spans: list[PageText], drawings: Drawings) -> Characters:
    """Return the text that is off the page, is too small to read, has no ink, or is white with nothing behind it."""
    shown = {span.baseline for span in spans if _touches(span, drawings.box)}  # a long line may run off the page
    return {
        number: set(range(len(span.text)))
        for number, span in enumerate(spans)
        if span.size < _SMALLEST_LEGIBLE
        or span.baseline not in shown
        or (span.is_unpainted and not _lies_on(span, drawings.pictures))
        or (look_alike(span.colour, WHITE) and not _lies_on(span, drawings.backgrounds))
    }


def find_struck_out(spans: list[PageText], drawings: Drawings, layer: TextLayer) -> Characters:
    """Return the text that has a line through it which starts and ends with it."""
    crossed: dict[PageBox, list[tuple[int, int, float, float]]] = {}
    for number, span in enumerate(spans if drawings.rules else ()):
        heights = (span.baseline + 0.17 * span.size, span.baseline + 0.5 * span.size)
        rules = [rule for rule in drawings.rules_between(*heights) if rule.left < span.right and rule.right > span.left]
        for at in range(len(span.text.rstrip()) if rules and not span.turns else 0):
            left, right = layer.extent(span.start + at, 0)
            for rule in rules:
                if rule.left < (left + right) / 2 < rule.right:
                    crossed.setdefault(rule, []).append((number, at, left, right))
    struck: Characters = {}
    for rule, characters in crossed.items():
        slack = 0.7 * spans[characters[0][0]].size
        left, right = min(crossing[2] for crossing in characters), max(crossing[3] for crossing in characters)
        number, at, _, _ = characters[0]
        is_euro_sign = len(characters) == 1 and spans[number].text[at] == "C"  # as TeX may draw it
        if left - rule.left < slack and rule.right - right < slack and not is_euro_sign:
            for number, at, _, _ in characters:
                struck.setdefault(number, set()).add(at)
    return struck
