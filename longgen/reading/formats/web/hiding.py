"""The ways in which CSS hides an element with all that is in it."""

import re
from functools import lru_cache
from typing import Any

from longgen.reading.formats.web.css import Style
from longgen.reading.formats.web.parsing import text_size

USUAL_FONT_SIZE = 16.0

_LENGTH = re.compile(r"([-+]?(?:\d{1,12}(?:\.\d{0,12})?|\.\d{1,12}))(px|pt|em|rem|in|cm|mm|vw|vh|%)?")
_PIXELS = {None: 1, "px": 1, "pt": 4 / 3, "rem": USUAL_FONT_SIZE, "in": 96, "cm": 38, "mm": 3.8, "vw": 13, "vh": 8}
_FAR = -900
"""What is moved this many pixels to the left or the top is off the screen."""
_NO_SCALE = re.compile(r"scale[xy]?\(\s*0(?:\.0*)?\s*[,)]")
_MOVED = re.compile(r"translate[xy]?\(\s*([^,)]+)")
_NO_CLIP = re.compile(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)|inset\(\s*(?:50|100)%\s*\)|circle\(\s*0(?:px|%)?\s*\)")
_PANEL = re.compile(r"tab-?(?:pane|content)|accordion|collaps|carousel|slide")


@lru_cache(maxsize=1024)
def pixels(value: str | None, font_size: float = USUAL_FONT_SIZE, whole: float | None = None) -> float | None:
    """Return a length in pixels, or None if it is not known. A percentage is a part of `whole`."""
    if not value or not (match := _LENGTH.fullmatch(value)):
        return None
    number = float(match[1])
    if match[2] == "%":
        return 0.0 if not number else None if whole is None else number * whole / 100
    return number * (font_size if match[2] == "em" else _PIXELS[match[2]])


def _is_far(value: str | None) -> bool:
    return (pixels(value) or 0) <= _FAR


def _is_tiny(value: str | None) -> bool:
    return (size := pixels(value)) is not None and size <= 1


def _is_off_screen(style: Style, has_padding: bool) -> bool:
    # Far to the left and to the right at once is a way to centre.
    is_far = _is_far(style.get("top")) or _is_far(style.get("left")) != _is_far(style.get("right"))
    if is_far and style.get("position") in ("absolute", "fixed", "relative"):
        return True
    moves = [style.get("margin-left"), style.get("margin-top"), *_MOVED.findall(style.get("transform", ""))]
    return not has_padding and any(map(_is_far, moves))


def _has_no_room(style: Style, has_padding: bool, is_inline: bool) -> bool:
    if _NO_CLIP.fullmatch(style.get("clip-path", "")) or _NO_SCALE.search(style.get("transform", "")):
        return True
    is_placed = style.get("position") in ("absolute", "fixed")
    if is_placed and _NO_CLIP.fullmatch(style.get("clip", "")):
        return True
    return (
        (is_placed or not is_inline)
        and not has_padding
        and any(
            style.get(f"overflow-{axis}", style.get("overflow")) in ("hidden", "clip")
            and any(_is_tiny(style.get(name)) for name in (side, f"max-{side}"))
            for axis, side in (("x", "width"), ("y", "height"))
        )
    )


def is_out_of_sight(style: Style, is_inline: bool) -> bool:
    """Return whether a style makes an element transparent, gives it no room, or moves it off the screen.

    One that is animated is taken to come into sight.
    """
    if style.get("animation", "none") != "none" or style.get("transition", "none") != "none":
        return False
    if (opacity := pixels(style.get("opacity"), whole=1)) is not None and opacity <= 0.02:
        return "transform" not in style  # both are set on what a script slides in
    has_padding = any(pixels(part) != 0 for name in style if name.startswith("padding") for part in style[name].split())
    return (
        style.get("content-visibility") == "hidden"
        or _is_off_screen(style, has_padding)
        or _has_no_room(style, has_padding, is_inline)
    )


def only_makes_room(style: Style) -> bool:
    """Return whether a style does no more than set padding, or a size or a margin that hides nothing."""
    return all(
        name.startswith("padding")
        or (name.endswith(("width", "height")) and not _is_tiny(value))
        or (name.startswith("margin") and not value.startswith("-"))
        for name, value in style.items()
    )


def is_indented_away(style: Style) -> bool:
    """Return whether a style indents text off the screen, as is done to show a picture in its place."""
    return _is_far(style.get("text-indent"))


def is_panel(element: Any) -> bool:
    """Return whether an element is the panel of a tab, an accordion or a slide show, which a click shows."""
    return element.get("role") == "tabpanel" or _PANEL.search(element.get("class", "").lower()) is not None


def comes_into_sight(element: Any) -> bool:
    """Return whether an element that is out of sight is a formula's readable copy, or is waiting for a script."""
    if next(element.iter("math", "main"), None) is not None:
        return True
    if not len(element):
        return False
    if any(name.startswith("data-") for name in element.attrib):
        return True
    return element.find(".//h1") is not None and text_size(element) * 2 > text_size(element.getroottree().getroot())
