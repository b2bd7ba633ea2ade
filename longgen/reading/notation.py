"""Writes in plain text what a page shows by position: exponents, indices, fractions and the marks of footnotes.

A reader wraps such text with `raised`, `lowered`, `note_mark` or `fraction`, and calls `spell_out` on the result.
There are two steps because the right spelling depends on the text to either side.
"""

import re

# Unicode sets these characters aside for a program's own use.
RAISED, LOWERED, NOTE, FRACTION, END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
_MARK = re.compile("[\ufdd0-\ufdd4]")
_INNERMOST = re.compile("([\ufdd0-\ufdd3])([^\ufdd0-\ufdd4]*)\ufdd4")
_BUILT_FRACTION = re.compile(rf"{RAISED}(\w+){END}[/⁄]{LOWERED}(\w+){END}")
_ONE_TERM = re.compile(r"[-+−–]?(?:\d+(?:\.\d+)?|[^\W\d_]+)|.")
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "º", "ª"}
_DEEPEST = 8
_LONGEST_SCRIPT = 60
"""Longer text that is raised or lowered is small print."""


def raised(text: str) -> str:
    """Mark text as a superscript."""
    return f"{RAISED}{text}{END}"


def lowered(text: str) -> str:
    """Mark text as a subscript."""
    return f"{LOWERED}{text}{END}"


def note_mark(text: str) -> str:
    """Mark text as the number of a footnote."""
    return f"{NOTE}{text}{END}"


def fraction(top: str, bottom: str) -> str:
    """Mark two texts as a fraction."""
    return f"{FRACTION}{_grouped(top.strip())}/{_grouped(bottom.strip())}{END}"


def _grouped(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _spelled(match: re.Match[str]) -> str:
    mark, whole, text = match[1], match[2], match[2].strip()
    before, after = match.string[max(match.start() - 1, 0) : match.start()], match.string[match.end() : match.end() + 1]
    if not text:
        return whole
    if mark == FRACTION:
        if after.isalnum() or after in ("(", RAISED, FRACTION) or before.isalpha():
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
