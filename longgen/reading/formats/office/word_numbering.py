"""Counts the numbers of clauses, headings and list items, which Word shows but does not store."""

import re
from dataclasses import dataclass, replace
from typing import Any

from longgen.reading.formats.list_numbers import list_number
from longgen.reading.formats.markup import attribute, integer, setting
from longgen.reading.formats.office.word_styles import Settings

_STYLES = {
    "decimal": "1",
    "decimalZero": "01",
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
}
_PLACEHOLDER = re.compile("%([1-9])")
_LEVELS = range(9)
_LONGEST_LABEL = 200
_MOST_ALPHABETS = 30


@dataclass(frozen=True)
class _ListLevel:
    """One level of a list.

    Attributes:
        style: Word's name for how the number is written.
        label: What is shown, in which `%1` stands for the number of the first level.
        restart: An item of the first so many levels makes this one start again.
        is_legal: Whether the levels above are shown in digits, whatever their style.
        paragraph_style: The style whose paragraphs are at this level.
    """

    style: str = "bullet"
    label: str = ""
    start: int = 1
    restart: int = len(_LEVELS)
    is_legal: bool = False
    paragraph_style: str | None = None


def _levels(parent: Any, path: str) -> dict[int, _ListLevel]:
    return {
        integer(attribute(level, "ilvl"), 0): _ListLevel(
            attribute(level.find(".//{*}numFmt"), "val") or "decimal",
            setting(level, "lvlText") or "",
            integer(setting(level, "start"), 0),
            integer(setting(level, "lvlRestart"), len(_LEVELS)),
            level.find("{*}isLgl") is not None and setting(level, "isLgl") not in ("0", "false"),
            setting(level, "pStyle"),
        )
        for level in (() if parent is None else parent.iterfind(path))
    }


def in_word_style(number: int, style: str, warnings: set[str]) -> str:
    """Return a number in one of Word's styles. One that is not known gives digits, and a warning."""
    if style not in _STYLES:
        warnings.add(f"its numbering in the style '{style[:40]}' was read as 1, 2, 3")
    if style.endswith("Letter") and 0 < number <= 26 * _MOST_ALPHABETS:  # after z come aa, bb and cc
        return list_number((number - 1) % 26 + 1, _STYLES.get(style, "a")) * ((number + 25) // 26)
    return list_number(number, _STYLES.get(style, "1"))


class WordNumbering:
    """The lists of one document, and how far each has counted."""

    def __init__(self, root: Any, warnings: set[str]) -> None:
        self._warnings = warnings
        self._definitions = {
            attribute(element, "abstractNumId"): element for element in root.iterfind("{*}abstractNum")
        }
        self._of_style = {setting(element, "styleLink"): name for name, element in self._definitions.items()}
        self._lists = {attribute(element, "numId"): element for element in root.iterfind("{*}num")}
        self._opened: dict[str, tuple[dict[int, _ListLevel], dict[int, int], set[int]]] = {}
        self._counts: dict[str | None, dict[int, int]] = {}

    def _open(self, name: str) -> tuple[dict[int, _ListLevel], dict[int, int], set[int]]:
        """Return a list's levels, its counts, and the levels at which it starts afresh.

        Lists with the same definition share their counts, so one goes on where the last stopped.
        """
        numbered = self._lists.get(name)
        definition = setting(numbered, "abstractNumId")
        if linked := setting(self._definitions.get(definition), "numStyleLink"):
            definition = self._of_style.get(linked, definition)
        levels = _levels(self._definitions.get(definition), "{*}lvl") | _levels(numbered, "{*}lvlOverride/{*}lvl")
        afresh = set()
        for change in () if numbered is None else numbered.iterfind("{*}lvlOverride"):
            depth = integer(attribute(change, "ilvl"), 0)
            if depth in levels and (start := setting(change, "startOverride")):
                levels[depth] = replace(levels[depth], start=integer(start, 1))
                afresh.add(depth)
        return levels, self._counts.setdefault(definition, {}), afresh

    def next_label(self, paragraph: Settings) -> str:
        """Count a paragraph, and return its number or a dash. The result is empty if it is in no list."""
        if (name := paragraph.get("numId", "0")) == "0":
            return ""
        if name not in self._opened:
            self._opened[name] = self._open(name)
        levels, counts, afresh = self._opened[name]
        of_style = (depth for depth, tier in levels.items() if tier.paragraph_style == paragraph.get("pStyle", ""))
        depth = integer(paragraph.get("ilvl"), next(of_style, 0))
        if depth not in levels or depth not in _LEVELS:
            return "-"
        level = levels[depth]
        counts[depth] = counts[depth] + 1 if depth in counts and depth not in afresh else level.start
        afresh.discard(depth)
        for other, tier in levels.items():
            if other < depth:
                counts.setdefault(other, tier.start)
            elif depth < other and depth < tier.restart:
                counts.pop(other, None)

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            tier = levels.get(at, _ListLevel())
            if tier.style in ("none", "bullet"):
                return ""
            style = "decimal" if level.is_legal and tier.style != "decimalZero" else tier.style
            return in_word_style(counts.get(at, tier.start), style, self._warnings)

        if level.style == "bullet" or len(level.label) > _LONGEST_LABEL:
            return "-"
        return _PLACEHOLDER.sub(number, level.label).strip()
