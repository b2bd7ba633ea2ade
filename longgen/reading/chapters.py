"""Splits a book into its chapters, and any long text into parts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

_NAMED = re.compile(
    r"(?im)(?<![^\n])(?:#{1,6} )?(?:(?:chapter|kapitel|chapitre|cap[ií]tulo|глава|अध्याय|الفصل|บทที่)\s+"
    r"(?:\d+|[IVXLC]+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|eleven|twelve|twenty)\b"
    r"|第[\d一二三四五六七八九十百]+[章回])[^\n]{0,80}$"
)
_MARKDOWN = re.compile(r"(?ms)^```.*?^```|^(#{1,3}) [^\n]+$")
_UNDERLINED = re.compile(r"(?m)^(?:[=*#-]{3,}\n)?\w[^\n]{0,80}\n([=*#-])\1{2,}$")
_SHORTEST_CHAPTER = 500
"""With fewer characters after it, a heading is a title page's, or a line of the table of contents."""
_PARTS = 32
_SHORTEST_PART, _LONGEST_PART = 6_000, 40_000
_STOP = r"""[.!?。！？]["'”’」)]*"""
_BREAKS = [re.compile(rf"(?:{sign})(?=\S)") for sign in (rf"{_STOP}\n\n", rf"{_STOP} *\n", rf"{_STOP} |。", r"\n", " ")]
"""Where to end a part, best first."""


def _headings(text: str) -> Iterator[list[re.Match[str]]]:
    """Yield the headings of each sort and level that could open the chapters, the likeliest first."""
    yield list(_NAMED.finditer(text))
    marked = [match for match in _MARKDOWN.finditer(text) if match[1]]
    yield from ([match for match in marked if len(match[1]) == level] for level in (1, 2, 3))
    underlined = list(_UNDERLINED.finditer(text))
    yield from ([match for match in underlined if match[1] == sign] for sign in Counter(m[1] for m in underlined))


def split_chapters(text: str) -> list[tuple[str | None, str]]:
    """Return the heading and the text of each chapter. A text with fewer than two is returned whole, with no heading.

    Whatever comes before the first chapter is part of it.
    """
    for headings in _headings(text):
        ends = [*(match.start() for match in headings[1:]), len(text)]
        opening = [at for at, end in zip(headings, ends, strict=False) if end - at.end() >= _SHORTEST_CHAPTER]
        if len(opening) > 1:
            edges = pairwise([0, *(match.start() for match in opening[1:]), len(text)])
            titles = (match[0].strip("#=*- \n") for match in opening)
            return [(title, text[start:end].strip()) for title, (start, end) in zip(titles, edges, strict=True)]
    return [(None, text)]


def split_parts(text: str) -> Iterator[tuple[str | None, str]]:
    """Yield a heading and the text of each chapter, and of each part of one that is far longer than a part should be.

    A text gives about `_PARTS`, unless they would then be very short or very long.
    """
    size = min(max(len(text) // _PARTS, _SHORTEST_PART), _LONGEST_PART)
    for heading, chapter in split_chapters(text):
        edges = [0]
        while len(chapter) - edges[-1] > 2 * size:
            found = (sign.search(chapter, edges[-1] + size, edges[-1] + 3 * size // 2) for sign in _BREAKS)
            edges.append(next((match.end() for match in found if match), edges[-1] + size))
        for number, (start, end) in enumerate(pairwise([*edges, len(chapter)]), 1):
            name = heading if len(edges) == 1 else f"{heading}, part {number}" if heading else f"Part {number}"
            if part := chapter[start:end].strip():
                yield name, part
