"""Finds the settings that a Word paragraph or run gets from its styles."""

from typing import Any

from longgen.io.formats.markup import attribute, tag_of

Settings = dict[str, str]

_NEEDED = {"vanish", "strike", "dstrike", "vertAlign", "rStyle", "pStyle", "numId", "ilvl", "del", "moveFrom"}
_LONGEST_CHAIN = 30
"""The most styles that are followed, each based on the next."""


def own_settings(properties: Any) -> Settings:
    """Return the settings in a `pPr` or `rPr` element that change the text, by their tags."""
    found: Settings = {}
    for child in () if properties is None else properties:
        if (tag := tag_of(child)) in _NEEDED:
            found[tag] = attribute(child, "val") or "1"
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

    def settings(self, name: str | None) -> Settings:
        """Return the settings of a style, with those of the styles that it is based on."""
        if name not in self._found:
            found: Settings = {}
            style = self._styles.get(name)
            for _ in range(_LONGEST_CHAIN):
                if style is not None:
                    found = own_settings(style.find("{*}pPr")) | own_settings(style.find("{*}rPr")) | found
                    style = self._styles.get(attribute(style.find("{*}basedOn"), "val") or "")
            self._found[name] = found
        return self._found[name]
