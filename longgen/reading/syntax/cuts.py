"""Finds where source code can be cut: between its definitions."""

import re
from collections.abc import Iterator, Sequence

from longgen.reading.syntax.languages import language_of
from longgen.reading.syntax.outline import CodePart, outline

LONGEST_DEFINITION = 12_000
"""A definition with more characters than this can also be cut between its lines."""

_BEFORE_UNINDENTED = re.compile(r"\S(?=[ \t]*\n\s*\n[^\s})\]])")
_LINE_END = re.compile(r"\S(?=[ \t]*\n)")


def _ends(parts: Sequence[CodePart]) -> Iterator[int]:
    for part in parts:
        yield from _ends(part.members[:-1])
        yield part.end


def code_cuts(text: str, path: str) -> list[int]:
    """Return the increasing offsets at which a file's definitions end. The last is `len(text)`.

    In a language with no parser, a definition ends at a blank line that an unindented line follows.
    """
    if language := language_of(path):
        ends = {end for end in _ends(outline(text, language)) if text[end : end + 1].isspace()}
    else:
        ends = {match.end() for match in _BEFORE_UNINDENTED.finditer(text)}
    cuts = [0]
    for end in sorted({*ends, len(text)}):
        if end - cuts[-1] > LONGEST_DEFINITION:
            cuts += [match.end() for match in _LINE_END.finditer(text, cuts[-1], end)]
        cuts.append(end)
    return cuts[1:]
