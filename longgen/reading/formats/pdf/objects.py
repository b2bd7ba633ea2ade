"""Lists what is drawn on a page in the order of drawing, with what is in its groups, and reads each thing's state."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import repeat
from types import SimpleNamespace
from typing import Any, NamedTuple

from longgen.reading.formats.colours import Colour
from longgen.reading.formats.pdf.shapes import PageBox

_NAMES = {
    "FPDFText_": (
        *("CountRects", "GetCharOrigin", "GetFillColor", "GetFontInfo", "GetFontSize", "GetLooseCharBox"),
        *("GetMatrix", "GetTextObject", "GetUnicode"),
    ),
    "FPDFTextObj_": ("GetTextRenderMode",),
    "FPDFPage_": ("GetObject",),
    "FPDFPageObj_": (
        "GetBounds",
        "GetType",
        "GetClipPath",
        "CountMarks",
        "GetMark",
        "GetStrokeColor",
        "GetStrokeWidth",
    ),
    "FPDFPageObjMark_": ("GetName",),
    "FPDFPath_": ("GetDrawMode",),
    "FPDFClipPath_": ("CountPaths", "CountPathSegments", "GetPathSegment"),
    "FPDFPathSegment_": ("GetPoint",),
}
_GIVE_ADDRESSES = ("Object", "ClipPath", "Mark", "PathSegment")

TEXT, PATH, IMAGE, SHADING, GROUP = 1, 2, 3, 4, 5
"""PDFium's types of object. It calls a group a form."""

EVERYWHERE = PageBox(-math.inf, -math.inf, math.inf, math.inf)
_LAYER_MARK = "OC\0".encode("utf-16-le")
_MOST_CORNERS = 16
"""A clipping path with more points than this is taken to clip nothing."""


class _Address(ctypes.c_void_p):
    """As the type of a result, a subclass stays a pointer, which the next call can be given."""


def _unchecked(function: Any) -> Any:
    result = _Address if function.__name__.endswith(_GIVE_ADDRESSES) else function.restype
    call: Any = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    call.argtypes = None
    return call


@cache
def fast_calls() -> SimpleNamespace:
    """Return the functions without pypdfium2's checks of their arguments, which take longer than the calls do.

    Each argument must therefore be an `int` where PDFium wants an int, and otherwise an object of ctypes.
    """
    from pypdfium2 import raw

    return SimpleNamespace(
        GetObjectFill=_unchecked(raw.FPDFPageObj_GetFillColor),
        **{name: _unchecked(getattr(raw, prefix + name)) for prefix, names in _NAMES.items() for name in names},
    )


def _common(first: PageBox, second: PageBox) -> PageBox:
    return PageBox(*map(max, first[:2], second[:2]), *map(min, first[2:], second[2:]))


class ObjectGroup(NamedTuple):
    """The page, or a group of objects on it.

    Attributes:
        address: That of PDFium's object, or 0 for the page.
        matrix: What takes its positions to the page's, as pypdfium2 holds one. The page has none.
        clip: The part of the page that it may draw on.
    """

    address: int = 0
    matrix: Any = None
    clip: PageBox = EVERYWHERE

    def on_page(self, box: PageBox) -> PageBox:
        """Return where a box in the group lies on the page."""
        return box if self.matrix is None else PageBox(*self.matrix.on_rect(*box))


class PageObject(NamedTuple):
    """Something that is drawn. `order` is higher for what is drawn later."""

    handle: Any
    type: int
    order: int
    group: ObjectGroup


@dataclass
class PageObjects:
    """The objects of one page.

    Attributes:
        texts: The objects that draw text, by their addresses.
        others: Every other object, with its box on the page.
    """

    texts: dict[int, PageObject] = field(default_factory=dict)
    others: list[tuple[PageObject, PageBox]] = field(default_factory=list)
    _clips: dict[object, PageBox] = field(default_factory=dict)
    _is_layer: dict[int, bool] = field(default_factory=dict)
    _edges: list[Any] = field(default_factory=lambda: [(ctypes.c_float * 1)() for _ in PageBox._fields])

    @classmethod
    def of(cls, page: Any) -> "PageObjects":
        """Return the objects of a page of pypdfium2's."""
        from pypdfium2 import raw

        found, count = cls(), raw.FPDFPage_CountObjects(page.raw)
        found._add(map(fast_calls().GetObject, repeat(page.raw), range(count)), ObjectGroup())
        return found

    def _add(self, handles: Iterator[Any], group: ObjectGroup) -> None:
        from pypdfium2 import PdfMatrix, raw

        calls, texts, others = fast_calls(), self.texts, self.others
        for handle in handles:
            drawn = PageObject(handle, calls.GetType(handle), len(texts) + len(others), group)
            if drawn.type == TEXT:
                texts[handle.value] = drawn
            elif box := self.box(drawn):
                others.append((drawn, box))
            if drawn.type == GROUP:
                form = ctypes.cast(handle, raw.FPDF_PAGEOBJECT)
                raw.FPDFPageObj_GetMatrix(form, numbers := raw.FS_MATRIX())
                matrix = PdfMatrix.from_raw(numbers)
                matrix = matrix if group.matrix is None else matrix.multiply(group.matrix)
                members = (raw.FPDFFormObj_GetObject(form, n) for n in range(raw.FPDFFormObj_CountObjects(form)))
                inside = ObjectGroup(handle.value, matrix, self.clip(drawn))
                self._add((ctypes.cast(member, ctypes.c_void_p) for member in members), inside)

    def box(self, drawn: PageObject) -> PageBox | None:
        """Return the box around an object on the page."""
        if not fast_calls().GetBounds(drawn.handle, *self._edges):
            return None
        return drawn.group.on_page(PageBox(*[edge[0] for edge in self._edges]))

    def clip(self, drawn: PageObject) -> PageBox:
        """Return the box outside which none of an object is drawn."""
        calls = fast_calls()
        if (count := calls.CountPaths(clip := calls.GetClipPath(drawn.handle))) <= 0:
            return drawn.group.clip
        key = (drawn.group.address, count, calls.GetPathSegment(clip, count - 1, 0).value)  # objects share their paths
        if key not in self._clips:
            box, (x, y, *_) = drawn.group.clip, self._edges
            for path in range(count):
                if 0 < (size := calls.CountPathSegments(clip, path)) <= _MOST_CORNERS:
                    segments = (calls.GetPathSegment(clip, path, n) for n in range(size))
                    xs, ys = zip(*[(x[0], y[0]) for segment in segments if calls.GetPoint(segment, x, y)], strict=True)
                    box = _common(box, drawn.group.on_page(PageBox(min(xs), min(ys), max(xs), max(ys))))
            self._clips[key] = box
        return self._clips[key]

    def layers(self, drawn: PageObject) -> tuple[int, ...]:
        """Return an address for each mark that puts an object in a layer, which may be switched off."""
        calls, found = fast_calls(), []
        for n in range(calls.CountMarks(drawn.handle)):
            if (mark := calls.GetMark(drawn.handle, ctypes.c_ulong(n))).value not in self._is_layer:
                name, size = ctypes.create_string_buffer(len(_LAYER_MARK)), ctypes.c_ulong(len(_LAYER_MARK))
                calls.GetName(mark, name, size, ctypes.byref(ctypes.c_ulong()))
                self._is_layer[mark.value] = name.raw == _LAYER_MARK
            if self._is_layer[mark.value]:
                found.append(mark.value)
        return tuple(found)


def fill_of(drawn: PageObject) -> Colour | None:
    """Return the colour that a path paints an area with, by filling it or with a thick line, or None if it does not."""
    calls, is_filled, is_stroked, width = fast_calls(), *((ctypes.c_int * 1)() for _ in "fs"), (ctypes.c_float * 1)()
    red, green, blue, opacity = ((ctypes.c_uint * 1)() for _ in "rgba")
    calls.GetDrawMode(drawn.handle, is_filled, is_stroked)
    if is_filled[0]:
        calls.GetObjectFill(drawn.handle, red, green, blue, opacity)
    elif is_stroked[0] and calls.GetStrokeWidth(drawn.handle, width) and width[0] > 3:
        calls.GetStrokeColor(drawn.handle, red, green, blue, opacity)
    else:
        return None
    return red[0], green[0], blue[0]
