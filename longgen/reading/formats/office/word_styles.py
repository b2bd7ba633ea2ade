"""Finds the settings that a Word paragraph or run gets from its styles, and whether its colour hides it."""

import re
import zipfile
from collections.abc import Iterator
from typing import Any

from longgen.reading.formats.colours import BLACK, WHITE, Colour, from_hex, is_dark, look_alike
from longgen.reading.formats.markup import attribute, tag_of
from longgen.reading.formats.office.package import read_part

Settings = dict[str, str]

SHADING, _RUN_SHADING = "shading", "run shading"
"""The settings for the shading of a paragraph and of a run, which have the same tag."""
_NO_SHADING = "none"

_NEEDED = {
    *("vanish", "strike", "dstrike", "vertAlign", "rStyle", "pStyle", "numId", "ilvl", "del", "moveFrom", "sz"),
    *("color", "highlight", "outline", "shadow", "emboss", "imprint", "textOutline", "textFill", "glow"),
}
_LONGEST_CHAIN = 30
"""The most styles that are followed, each based on the next."""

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


def shading_of(shading: Any) -> str:
    """Return the colour of a `shd` element in hexadecimal, or `_NO_SHADING`, or else the name of its pattern."""
    pattern = "nil" if shading is None else attribute(shading, "val") or "clear"
    if pattern == "solid":
        return (attribute(shading, "color") or "auto").replace("auto", "000000")
    if pattern == "clear":
        return (attribute(shading, "fill") or "auto").replace("auto", _NO_SHADING)
    return _NO_SHADING if pattern == "nil" else pattern


def own_settings(properties: Any) -> Settings:
    """Return the settings in a `pPr` or `rPr` element that change the text, by their tags."""
    found: Settings = {}
    for child in () if properties is None else properties:
        if (tag := tag_of(child)) in _NEEDED:
            found[tag] = attribute(child, "val") or "1"
        elif tag == "shd":
            found[_RUN_SHADING if tag_of(properties) == "rPr" else SHADING] = shading_of(child)
        elif tag == "numPr":
            found |= own_settings(child)
    return found


def is_on(settings: Settings, name: str) -> bool:
    """Return whether a setting that can be on or off is on."""
    return settings.get(name, "0") not in ("0", "false", "off")


class WordStyles:
    """The styles of one document."""

    def __init__(self, root: Any) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._found: dict[str | None, Settings] = {None: {}}
        usual = (name for name, style in self._styles.items() if attribute(style, "default") in ("1", "true"))
        self.usual = next((name for name in usual if attribute(self._styles[name], "type") == "paragraph"), None)
        """The style of a paragraph that names none."""
        self.defaults = own_settings(root.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))

    def _chain(self, name: str | None) -> Iterator[Any]:
        """Yield a style, and then each that it is based on."""
        for _ in range(_LONGEST_CHAIN):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = attribute(style.find("{*}basedOn"), "val")

    def has_shading(self, name: str | None) -> bool:
        """Return whether a table's style shades any part of it."""
        return any(shading_of(found) != _NO_SHADING for style in self._chain(name) for found in style.iter("{*}shd"))

    def settings(self, name: str | None) -> Settings:
        """Return the settings of a style, with those of the styles that it is based on."""
        if name not in self._found:
            found: Settings = {}
            for style in self._chain(name):
                found = own_settings(style.find("{*}pPr")) | own_settings(style.find("{*}rPr")) | found
            self._found[name] = found
        return self._found[name]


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
    return behind if shading in (None, _NO_SHADING) else from_hex(shading)


def blends_in(settings: Settings, behind: Colour | None) -> bool:
    """Return whether a run cannot be told from its highlight, its shading or what is behind its paragraph."""
    behind = shaded(shaded(behind, settings.get(SHADING)), settings.get(_RUN_SHADING))
    # Word turns automatic text white on dark shading, though not on a dark highlight.
    colour = from_hex(settings.get("color")) or (WHITE if behind and is_dark(behind) else BLACK)
    behind = from_hex(_HIGHLIGHTS.get(settings.get("highlight", ""))) or behind
    return look_alike(colour, behind) and not any(is_on(settings, name) for name in _EFFECTS)
