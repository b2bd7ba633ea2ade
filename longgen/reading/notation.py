"""Writes in plain text what a page shows by position: exponents, indices, fractions and the marks of footnotes.

A reader wraps such text with `raised`, `lowered` or `fraction`, and calls `spell_out` on the result.
There are two steps because the right spelling depends on the text to either side.
Office files store a paragraph as runs, each in one format, and `join_runs` wraps those.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Literal

# Unicode sets these characters aside for a program's own use.
RAISED, LOWERED, NOTE, _FRACTION, END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
_MARK = re.compile("[\ufdd0-\ufdd4]")
_INNERMOST = re.compile("([\ufdd0-\ufdd3])([^\ufdd0-\ufdd4]*)\ufdd4")
_BUILT_FRACTION = re.compile(rf"{RAISED}(\w+){END}[/⁄]{LOWERED}(\w+){END}")
_ONE_TERM = re.compile(r"[-+−–]?(?:\d+(?:\.\d+)?|[^\W\d_]+)|.")
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "º", "ª"}
_DEEPEST = 8
_LONGEST_SCRIPT = 60
"""Longer text that is raised or lowered is small print."""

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


def raised(text: str) -> str:
    """Mark text as a superscript."""
    return f"{RAISED}{text}{END}"


def lowered(text: str) -> str:
    """Mark text as a subscript."""
    return f"{LOWERED}{text}{END}"


def fraction(top: str, bottom: str) -> str:
    """Mark two texts as a fraction."""
    return f"{_FRACTION}{_grouped(top.strip())}/{_grouped(bottom.strip())}{END}"


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _spelled(match: re.Match[str]) -> str:
    mark, whole, text = match[1], match[2], match[2].strip()
    before, after = match.string[max(match.start() - 1, 0) : match.start()], match.string[match.end() : match.end() + 1]
    if not text:
        return whole
    if mark == _FRACTION:
        if after.isalnum() or after in ("(", RAISED, _FRACTION) or before.isalpha():
            return f"({text})"
        return f" {text}" if before.isdigit() else text
    if len(text) > _LONGEST_SCRIPT or "\n" in text:
        return f"{' ' * before.isalnum()}{whole}{' ' * after.isalnum()}"
    if (
        text[0] + text[-1] == "[]"
        or not re.search(r"[\w+−∞-]", text)
        or (before.isdigit() and text in _ORDINAL_ENDINGS)
    ):
        return whole
    spelled = f"[{text}]" if mark == NOTE else f"{'^' if mark == RAISED else '_'}{_grouped(text)}"
    within_formula = text[-1].isdigit() and after.isalpha() and before.strip()  # such as H_2O
    runs_on = after.isalnum() and spelled[-1].isalnum() and not within_formula
    return whole.replace(text, spelled) + " " * (runs_on and whole.endswith(text))


def spell_out(text: str) -> str:
    """Return text with its marked parts written as `10^6`, `H_2O`, `[1]` and `3/4`."""
    if not _MARK.search(text):
        return text
    text = _BUILT_FRACTION.sub(lambda match: fraction(match[1], match[2]), text)
    for _ in range(_DEEPEST):
        text, count = _INNERMOST.subn(_spelled, text)
        if not count:
            break
    return _MARK.sub(" ", text)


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
