"""Finds, from positions and colours alone, the spans of a page that something may hide. Most pages have none."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from longgen.reading.formats.colours import WHITE, look_alike
from longgen.reading.formats.pdf.drawings import Drawings
from longgen.reading.formats.pdf.objects import EVERYWHERE, GROUP, IMAGE, PATH, PageObjects, fill_of
from longgen.reading.formats.pdf.shapes import PageBox, PageText

_THINNEST_COVER = 2.0
_MOST_PAIRS = 4_000_000
"""A page with more spans times shapes than this is quicker to draw than to search."""
_HIGHEST_BAR = 4
"""A picture that is at most this many lines high may be a bar in the colour of the text on it."""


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


def middle_of(span: PageText) -> PageBox:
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


def find_suspects(spans: list[PageText], objects: PageObjects, drawings: Drawings) -> Suspects:
    """Return the spans that are worth looking at in a picture of the page."""
    found = Suspects()
    texts = [objects.texts.get(span.drawn_by) if span.text.strip() else None for span in spans]
    for number, (span, text) in enumerate(zip(spans, texts, strict=True)):
        if text is None or span.is_unpainted:
            continue
        is_clipped = (clip := objects.clip(text)) is not EVERYWHERE and not clip.meets(middle_of(span))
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
    middles = list(map(middle_of, spans)) if shapes or drawings.notes else []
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
