"""Puts the letters of Arabic and Hebrew words in the order in which they are read."""

import re
from collections.abc import Callable
from itertools import groupby

from longgen.reading.formats.pdf.shapes import PageBox

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3]{2,}")
_LAM_ALEF = re.compile("\u0644[\u0622\u0623\u0625\u0627]")


def mend_right_to_left(text: str, box_of: Callable[[int], tuple[float, float, float, float]]) -> str:
    """Return a page's text with each right-to-left word mended. `box_of` gives the box of the character at an index.

    PDFium reverses such text letter by letter, which also reverses the letters of a ligature. It does not reverse
    some words at all, such as those that Chrome writes with a glyph for each letter.
    """
    words = {
        word.start(): [
            (PageBox(*box), "".join(text[at] for at in same)) for box, same in groupby(range(*word.span()), box_of)
        ]
        for word in RIGHT_TO_LEFT.finditer(text)
    }
    # Lam and alef join only in that order, so they show whether the ligatures of this page's fonts escape the fault.
    escapes = any(_LAM_ALEF.fullmatch(letters) for glyphs in words.values() for _, letters in glyphs)

    def mended(word: re.Match[str]) -> str:
        glyphs = words[word.start()]
        first, last = glyphs[0][0], glyphs[-1][0]
        if last.left - first.left > abs(last.bottom - first.bottom) and last.right > first.right:
            return "".join(letters for _, letters in reversed(glyphs))
        return "".join(own[::-1] if not escapes or _LAM_ALEF.fullmatch(own[::-1]) else own for _, own in glyphs)

    return RIGHT_TO_LEFT.sub(mended, text) if words else text
