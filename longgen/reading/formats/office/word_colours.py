"""Tells whether a Word run has the colour of what is behind it."""

import re
import zipfile
from typing import Any

from longgen.reading.formats.colours import BLACK, WHITE, Colour, from_hex, is_dark, look_alike
from longgen.reading.formats.markup import attribute
from longgen.reading.formats.office.parts import read_part
from longgen.reading.formats.office.word_styles import NO_SHADING, RUN_SHADING, SHADING, Settings, is_on

_HIGHLIGHTS = {
    "black": "000000",
    "white": "FFFFFF",
    "red": "FF0000",
    "green": "00FF00",
    "blue": "0000FF",
    "yellow": "FFFF00",
    "cyan": "00FFFF",
    "magenta": "FF00FF",
    "lightGray": "C0C0C0",
    "darkGray": "808080",
    "darkRed": "800000",
    "darkGreen": "008000",
    "darkBlue": "000080",
    "darkYellow": "808000",
    "darkCyan": "008080",
    "darkMagenta": "800080",
}
_EFFECTS = ("outline", "shadow", "emboss", "imprint", "textOutline", "textFill", "glow")
_HEADER = re.compile(r"word/(?:header|footer)\d*\.xml")


def _has_floating_shapes(root: Any) -> bool:
    """Return whether a part has a picture or a shape that text may lie on."""
    if any(attribute(anchor, "behindDoc") in ("1", "true") for anchor in root.iter("{*}anchor")):
        return True
    shapes = root.iter("{*}shape", "{*}rect", "{*}group")
    return any("z-index:-" in shape.get("style", "") for shape in shapes)


def page_colour(archive: zipfile.ZipFile, document: Any) -> Colour | None:
    """Return the colour behind a document's text, or None if a picture or a shape may be there."""
    headers = (read_part(archive, name) for name in archive.namelist() if _HEADER.fullmatch(name))
    if _has_floating_shapes(document) or any(map(_has_floating_shapes, headers)):
        return None
    background = document.find("{*}background")
    return WHITE if background is None else None if len(background) else from_hex(attribute(background, "color"))


def shaded(behind: Colour | None, shading: str | None) -> Colour | None:
    """Return the colour that shows once some shading, as `shading_of` gives it, is laid over another."""
    return behind if shading in (None, NO_SHADING) else from_hex(shading)


def blends_in(settings: Settings, behind: Colour | None) -> bool:
    """Return whether a run cannot be told from its highlight, its shading or what is behind its paragraph."""
    behind = shaded(shaded(behind, settings.get(SHADING)), settings.get(RUN_SHADING))
    # Word turns automatic text white on dark shading, though not on a dark highlight.
    colour = from_hex(settings.get("color")) or (WHITE if behind and is_dark(behind) else BLACK)
    behind = from_hex(_HIGHLIGHTS.get(settings.get("highlight", ""))) or behind
    return look_alike(colour, behind) and not any(is_on(settings, name) for name in _EFFECTS)
