"""The functions of PDFium's that are called for each span of a page."""

import ctypes
from functools import cache
from types import SimpleNamespace
from typing import Any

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
