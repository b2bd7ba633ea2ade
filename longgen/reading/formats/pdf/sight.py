"""Finds the characters that cannot be seen, by drawing part of a page with and without the text that is in doubt.

Where the two pictures are the same, the text leaves no mark. That holds whatever hides it: a shape, a picture, an
annotation, its colour, a clipping path or a layer that is switched off.
"""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.reading.formats.colours import FAINTEST, WHITE, is_dark, look_alike
from longgen.reading.formats.pdf.drawings import Drawings
from longgen.reading.formats.pdf.objects import EVERYWHERE, GROUP, IMAGE, PATH, PageObjects, fill_of
from longgen.reading.formats.pdf.shapes import Characters, PageBox, PageText
from longgen.reading.formats.pdf.text_layer import TextLayer

_THINNEST_COVER = 2.0
_MOST_PAIRS = 4_000_000
"""A page with more spans times shapes than this is quicker to draw than to search."""
_HIGHEST_BAR = 4
"""A picture that is at most this many lines high may be a bar in the colour of the text on it."""

_Pixels = NDArray[np.uint8]

_WORD = re.compile(r"\S*\w\S*")
_SCALE = 2.0
_MOST_PIXELS = 12_000_000
_MOST_PASSES = 4
_FLATTEST_PRINT = 24
"""In a picture of a printed word, the lightest and the darkest pixel differ by more than this."""
_SCANNED_SHARE = 0.8
"""If pictures lie over this share of a page's text, they are its scan."""


@dataclass
class Suspects:
    """The numbers of some of a page's spans.

    Attributes:
        doubtful: Those that are clipped, faint, in the colour of what is behind them, or covered.
        covered: Those over which something is drawn.
        under_pictures: Those over which a picture is drawn.
        switchable: Those of each layer and each group, which may be switched off as a whole.
    """

    doubtful: set[int] = field(default_factory=set)
    covered: set[int] = field(default_factory=set)
    under_pictures: set[int] = field(default_factory=set)
    switchable: defaultdict[object, list[int]] = field(default_factory=lambda: defaultdict(list))


def _middle_of(span: PageText) -> PageBox:
    """Return the line on the page that runs through the middle of a span's small letters."""
    height = span.baseline + 0.25 * span.size
    line = PageBox(span.left, height, span.right, height)
    return line.turned(4 - span.turns) if span.turns else line


def _as_array(boxes: list[PageBox]) -> NDArray[np.float64]:
    return np.fromiter(chain.from_iterable(boxes), np.float64).reshape(-1, 4)  # far quicker than `np.array` here


def _overlaps(middles: list[PageBox], boxes: list[PageBox]) -> Iterator[tuple[int, int]]:
    """Yield the index of a span and that of a box, for each pair that overlaps."""
    if middles and boxes:
        first, second = _as_array(middles)[:, None], _as_array(boxes)[None]
        pairs = ((first[..., :2] < second[..., 2:]) & (first[..., 2:] > second[..., :2])).all(axis=2)
        yield from ((span, box) for span, box in np.argwhere(pairs).tolist())


def _find_suspects(spans: list[PageText], objects: PageObjects, drawings: Drawings) -> Suspects:
    """Return the spans that are worth looking at in a picture of the page."""
    found = Suspects()
    texts = [objects.texts.get(span.drawn_by) if span.text.strip() else None for span in spans]
    for number, (span, text) in enumerate(zip(spans, texts, strict=True)):
        if text is None or span.is_unpainted:
            continue
        is_clipped = (clip := objects.clip(text)) is not EVERYWHERE and not clip.meets(_middle_of(span))
        if is_clipped or span.is_faint or look_alike(span.colour, WHITE):
            found.doubtful.add(number)
        if (layers := objects.layers(text)) or text.group.address:
            found.switchable[text.group.address, layers].append(number)

    shapes = [
        (drawn, box)
        for drawn, box in objects.others
        if drawn.type != GROUP and min(box.right - box.left, box.top - box.bottom) >= _THINNEST_COVER
    ]
    if len(shapes) * len(spans) > _MOST_PAIRS:
        found.doubtful.update(number for number, text in enumerate(texts) if text and not spans[number].is_unpainted)
        shapes = []
    middles = list(map(_middle_of, spans)) if shapes or drawings.notes else []
    fill = cache(lambda at: fill_of(shapes[at][0]))
    on_scan: set[int] = set()
    for number, at in _overlaps(middles, [box for _, box in shapes]):
        span, text, (shape, box) = spans[number], texts[number], shapes[at]
        if text is None or (shape.type == PATH and fill(at) is None):
            continue
        if span.is_unpainted:  # what can be seen of it is the scan, wherever that comes in the order
            if number in on_scan:
                found.covered.add(number)
            elif shape.type == IMAGE:
                on_scan.add(number)
        elif shape.order > text.order:
            found.covered.add(number)
            found.under_pictures.update([number] if shape.type == IMAGE else [])
        elif look_alike(fill(at), span.colour) if shape.type == PATH else _is_bar(box, span):
            found.doubtful.add(number)
    found.covered.update(number for number, _ in _overlaps(middles, drawings.notes) if texts[number])
    found.doubtful |= found.covered
    return found


def _is_bar(box: PageBox, span: PageText) -> bool:
    return min(box.right - box.left, box.top - box.bottom) < _HIGHEST_BAR * span.size


def _around(boxes: Iterable[PageBox]) -> PageBox:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return PageBox(min(lefts), min(bottoms), max(rights), max(tops))


def _padded(box: PageBox, room: float) -> PageBox:
    return PageBox(box.left - room, box.bottom - room, box.right + room, box.top + room)


class _Window:
    """A part of a page, which can be drawn."""

    def __init__(self, page: Any, whole: PageBox, part: PageBox) -> None:
        self._page, self._whole = page, whole
        left, right = max(part.left, whole.left), min(part.right, whole.right)
        bottom, top = max(part.bottom, whole.bottom), min(part.top, whole.top)
        width, height = max(right - left, 1), max(top - bottom, 1)
        scale = min(_SCALE, math.sqrt(_MOST_PIXELS / (width * height)), 30_000 / max(width, height))
        sides = (max(whole.right - whole.left, 1), max(whole.top - whole.bottom, 1))
        self._page_size = [math.ceil(side * scale) for side in sides]
        self._scales = [size / side for size, side in zip(self._page_size, sides, strict=True)]
        self._corner = (int((left - whole.left) * self._scales[0]), int((whole.top - top) * self._scales[1]))
        self._size = (math.ceil(width * scale) + 1, math.ceil(height * scale) + 1)

    def draw(self, without: Sequence[Any] = ()) -> _Pixels:
        """Return a picture of the window, as rows of pixels, with some of PDFium's objects left out."""
        from pypdfium2 import PdfBitmap, raw

        left_out = [ctypes.cast(handle, raw.FPDF_PAGEOBJECT) for handle in without]
        with closing(PdfBitmap.new_native(*self._size, raw.FPDFBitmap_BGR)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, *self._size)
            for drawn in left_out:
                raw.FPDFPageObj_SetIsActive(drawn, False)
            x, y = self._corner
            raw.FPDF_RenderPageBitmap(bitmap, self._page, -x, -y, *self._page_size, 0, raw.FPDF_ANNOT)
            for drawn in left_out:
                raw.FPDFPageObj_SetIsActive(drawn, True)
            return np.array(bitmap.to_numpy())

    def crop(self, picture: _Pixels, box: PageBox) -> _Pixels:
        """Return the pixels of a picture that lie in a box on the page. There are none if it is off the page."""
        left, right = ((x - self._whole.left) * self._scales[0] - self._corner[0] for x in (box.left, box.right))
        top, bottom = ((self._whole.top - y) * self._scales[1] - self._corner[1] for y in (box.top, box.bottom))
        if not self._whole.meets(box):
            return picture[:0]
        return picture[_within(top, bottom), _within(left, right)]


def _within(start: float, end: float) -> slice:
    """Return the pixels that lie mostly in a range, or for a narrow range all that it touches."""
    first, after = (round(start), round(end)) if end - start > 3 else (math.floor(start), math.floor(end) + 1)
    return slice(max(first, 0), max(after, 0))


def _core(box: PageBox, letter: str, turns: int) -> PageBox:
    """Return the part of a character that must show for it to be read. The tips of a word may stick out of a box."""
    if not (letter.isascii() and letter.isalnum()):
        return box
    across, up = (box.right - box.left) * 0.25 * (turns % 2), (box.top - box.bottom) * 0.25 * (1 - turns % 2)
    return PageBox(box.left + across, box.bottom + up, box.right - across, box.top - up)


def _is_flat(pixels: _Pixels) -> bool:
    return bool(pixels.size and np.ptp(pixels.reshape(-1, 3), axis=0).max() <= _FLATTEST_PRINT)


class _Inspection:
    def __init__(
        self, page: Any, spans: list[PageText], layer: TextLayer, objects: PageObjects, drawings: Drawings
    ) -> None:
        self._page, self._spans, self._layer, self._objects, self._box = page, spans, layer, objects, drawings.box
        self._suspects = _find_suspects(spans, objects, drawings)

    def unseen(self) -> Characters:
        spans, suspects = self._spans, self._suspects
        if not suspects.doubtful and not suspects.switchable:
            return {}
        self._page.set_rotation(0)  # only in memory; positions are those of the unturned page
        doubtful = set(suspects.doubtful)
        for numbers in suspects.switchable.values():
            # One span shows whether its whole layer is on.
            if (others := [n for n in numbers if n not in doubtful]) and self._without_ink(others[:1]):
                doubtful.update(others)
        scanned = {n for n in doubtful if spans[n].is_unpainted}
        sizes = [len(span.text.strip()) for span in spans]
        if sum(sizes[n] for n in suspects.under_pictures) > _SCANNED_SHARE * sum(sizes):
            scanned |= suspects.under_pictures
        found = self._blank_in_scan(sorted(scanned)) if scanned else {}
        for numbers in self._passes(sorted(doubtful - scanned)):
            found |= self._without_ink(numbers)
        return found

    def _passes(self, numbers: list[int]) -> list[list[int]]:
        """Divide spans so that those which lie on top of each other are looked at separately."""
        passes: list[list[int]] = [[] for _ in range(_MOST_PASSES)]
        taken: dict[tuple[int, int], dict[int, int]] = {}
        """For each small square of the page, the text object that each pass has in it."""
        for number in numbers:
            span, middle = self._spans[number], _middle_of(self._spans[number])
            cells = list(self._squares(middle, span))
            free = (
                at
                for at in range(_MOST_PASSES)
                if all(taken.get(cell, {}).get(at, span.drawn_by) == span.drawn_by for cell in cells)
            )
            passes[at := next(free, 0)].append(number)
            for cell in cells:
                taken.setdefault(cell, {})[at] = span.drawn_by
        return [numbers for numbers in passes if numbers]

    def _squares(self, middle: PageBox, span: PageText) -> Iterator[tuple[int, int]]:
        along, across = -2.0, min(0.2 * span.size, 10)  # the ends are spared, since neighbours touch there
        wide, high = (across, along) if span.turns % 2 else (along, across)
        left, right = max(middle.left - wide, self._box.left), min(middle.right + wide, self._box.right)
        bottom, top = max(middle.bottom - high, self._box.bottom), min(middle.top + high, self._box.top)
        if left <= right and bottom <= top and (right - left) * (top - bottom) < 1e5:
            for x in range(int(left // 4), int(right // 4) + 1):
                yield from ((x, y) for y in range(int(bottom // 4), int(top // 4) + 1))

    @cached_property
    def _repeats(self) -> list[Any]:
        """The objects that no span is from. Of a text that is drawn twice in one place, PDFium gives only the first."""
        used = {span.drawn_by for span in self._spans}
        return [text.handle for address, text in self._objects.texts.items() if address not in used]

    def _window(self, numbers: Sequence[int]) -> _Window:
        spans = [self._spans[number] for number in numbers]
        return _Window(self._page, self._box, _around(_padded(_middle_of(span), 1.5 * span.size) for span in spans))

    def _without_ink(self, numbers: Sequence[int]) -> Characters:
        """Return the characters of some spans that make no difference to the page."""
        window, found = self._window(numbers), Characters()
        whole = window.draw()
        rest = window.draw([*(self._objects.texts[self._spans[n].drawn_by].handle for n in numbers), *self._repeats])
        ink = np.maximum(whole, rest) - np.minimum(whole, rest)
        for number in numbers:
            span = self._spans[number]
            for at, letter in enumerate(span.text):
                if letter.isspace() or not letter.isprintable():
                    continue
                box = self._layer.box(span.start + at)
                if min(box.right - box.left, box.top - box.bottom) > 0.05:
                    pixels = window.crop(ink, _core(box, letter, span.turns))
                    is_unseen = pixels.size and pixels.max() <= FAINTEST
                else:  # no font on this machine can draw it, so only a black box is a sure sign
                    pixels = window.crop(whole, self._layer.middle(span, at, at + 1))
                    is_unseen = number in self._suspects.covered and _is_flat(pixels) and is_dark(tuple(pixels[0, 0]))
                if is_unseen:
                    found.setdefault(number, set()).add(at)
        return found

    def _blank_in_scan(self, numbers: Sequence[int]) -> Characters:
        """Return the words that OCR found in a scan, where the page now shows a plain colour."""
        window, found = self._window(numbers), Characters()
        picture = window.draw()
        for number in numbers:
            span = self._spans[number]
            for word in _WORD.finditer(span.text):
                if _is_flat(window.crop(picture, self._layer.middle(span, *word.span()))):
                    found.setdefault(number, set()).update(range(*word.span()))
        return found


def _redacted(spans: list[PageText], layer: TextLayer, redactions: list[PageBox]) -> Iterator[tuple[int, int]]:
    for number, span in enumerate(spans if redactions else ()):
        near = [box for box in redactions if box.meets(_middle_of(span))]
        for at in range(len(span.text.rstrip()) if near else 0):
            left, bottom, right, top = layer.middle(span, at, at + 1)
            x, y = (left + right) / 2, (bottom + top) / 2
            if any(box.meets(PageBox(x, y, x, y)) for box in near):
                yield number, at


def find_unseen(
    page: Any, spans: list[PageText], layer: TextLayer, objects: PageObjects, drawings: Drawings
) -> Characters:
    """Return the characters that leave no mark on the page, or that are marked for redaction."""
    found = _Inspection(page, spans, layer, objects, drawings).unseen()
    for number, at in _redacted(spans, layer, drawings.redactions):
        found.setdefault(number, set()).add(at)
    return found
