"""Finds the settings that a Word paragraph or run gets from its styles."""

from collections.abc import Iterator
from typing import Any

from longgen.reading.formats.markup import attribute, tag_of

Settings = dict[str, str]

SHADING, RUN_SHADING = "shading", "run shading"
"""The settings for the shading of a paragraph and of a run, which have the same tag."""
NO_SHADING = "none"

_NEEDED = {
    *("vanish", "strike", "dstrike", "vertAlign", "rStyle", "pStyle", "numId", "ilvl", "del", "moveFrom", "sz"),
    *("color", "highlight", "outline", "shadow", "emboss", "imprint", "textOutline", "textFill", "glow"),
}
_LONGEST_CHAIN = 30
"""The most styles that are followed, each based on the next."""


def shading_of(shading: Any) -> str:
    """Return the colour of a `shd` element in hexadecimal, or `NO_SHADING`, or else the name of its pattern."""
    pattern = "nil" if shading is None else attribute(shading, "val") or "clear"
    if pattern == "solid":
        return (attribute(shading, "color") or "auto").replace("auto", "000000")
    if pattern == "clear":
        return (attribute(shading, "fill") or "auto").replace("auto", NO_SHADING)
    return NO_SHADING if pattern == "nil" else pattern


def own_settings(properties: Any) -> Settings:
    """Return the settings in a `pPr` or `rPr` element that change the text, by their tags."""
    found: Settings = {}
    for child in () if properties is None else properties:
        if (tag := tag_of(child)) in _NEEDED:
            found[tag] = attribute(child, "val") or "1"
        elif tag == "shd":
            found[RUN_SHADING if tag_of(properties) == "rPr" else SHADING] = shading_of(child)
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
        return any(shading_of(found) != NO_SHADING for style in self._chain(name) for found in style.iter("{*}shd"))

    def settings(self, name: str | None) -> Settings:
        """Return the settings of a style, with those of the styles that it is based on."""
        if name not in self._found:
            found: Settings = {}
            for style in self._chain(name):
                found = own_settings(style.find("{*}pPr")) | own_settings(style.find("{*}rPr")) | found
            self._found[name] = found
        return self._found[name]
