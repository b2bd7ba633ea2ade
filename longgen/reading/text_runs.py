"""Joins the runs of a paragraph. A run is a piece of text in one format."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Literal

from longgen.reading.notation import lowered, raised

Placement = Literal["plain", "raised", "lowered", "left out"]
TextRun = tuple[Placement, str]
SCRIPTS: dict[str | None, Placement] = {"superscript": "raised", "subscript": "lowered"}
"""The placement for each value of `vertAlign`, in Word and Excel."""

# The Symbol font shows these at the codes of other characters. Office stores such a code plus 0xF000.
_SYMBOL_FONT = {
    **dict(zip("abgdezhqiklmnxoprstufcyw", "αβγδεζηθικλμνξοπρστυφχψω", strict=True)),
    **dict(zip("GDQLXPSFYW", "ΓΔΘΛΞΠΣΦΨΩ", strict=True)),
    **dict(zip("-£¥°±³´·¸¹º»Ö®¬", "−≤∞°±≥×•÷≠≡≈√→←", strict=True)),
    **{same: same for same in " !#%&()+,./0123456789:;<=>?[]_{|}"},
}
_FROM_SYMBOL_FONT = {0xF000 + ord(code): shown for code, shown in _SYMBOL_FONT.items()}
_SYMBOL_CODE = re.compile("[0-9A-Fa-f]{1,4}")


def from_symbol_font(text: str) -> str:
    """Return text that is set in the Symbol font as the characters that it shows, such as ± and μ."""
    return text.translate(_FROM_SYMBOL_FONT)


def symbol(font: str | None, code: str | None) -> str:
    """Return the character at a hexadecimal code of a font, or U+FFFD if it is not known."""
    number = int(code, 16) if code and _SYMBOL_CODE.fullmatch(code) else 0
    return _FROM_SYMBOL_FONT.get(number | 0xF000, "\ufffd") if font == "Symbol" else "\ufffd"


def join_runs(runs: Iterable[TextRun], hidden: list[int] | None = None) -> str:
    """Return the text of some runs, with the marks that `notation.spell_out` takes.

    The length of each piece that is left out is added to `hidden`.
    """
    parts: list[str] = []
    after_gap = False
    for placement, group in groupby((run for run in runs if run[1]), key=itemgetter(0)):
        text = "".join(map(itemgetter(1), group))
        if placement == "plain":
            parts.append(text.lstrip(" ") if after_gap and parts and parts[-1].endswith(" ") else text)
        elif placement != "left out":
            parts.append(raised(text) if placement == "raised" else lowered(text))
        elif hidden is not None:
            hidden.append(len(text.strip()))
        after_gap = placement == "left out"
    return "".join(parts).strip()
