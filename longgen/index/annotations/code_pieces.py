"""Cuts a source file into pieces, any of which make an excerpt that still parses, and notes what each does."""

import ast
import json
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from longgen.index.annotations.records import StoredRecord
from longgen.index.corpus import Corpus
from longgen.reading.syntax.languages import language_of, parse
from longgen.reading.syntax.outline import CodePart, outline_of
from longgen.reading.syntax.uses import call_like_uses, imported_names

UNUSABLE, OTHER, IMPORT, FUNCTION = range(4)
"""The types of piece. An unusable one has a syntax error, or is held out and on the training side too."""
COLUMNS = ("type", "tokens", "before", "after", "documentation_start", "documentation_end")
"""A piece's numbers. `before` and `after` count the other members of its class, or are -1 outside any."""

_PYTHON = (3, 11)
_COMMENT_MARKS = re.compile(r"""(?m)^\s*(?:[rRuU]?(?:\"{3}|'{3})|/\*+|//[/!]?|\*(?!/)) ?|(?:\*/|\"{3}|'{3})\s*$""")
_END_OF_SUMMARY = re.compile(r"\n\s*\n|\n\s*(?:[@:]\w|<p>|Args:|Returns:|>>>|```)")
_PART_OF_A_NAME = re.compile(r"(?:(?<![A-Za-z])[a-z]|[A-Z])[a-z]{2,3}")
"""The first letters of each word in a name."""
_NOT_A_SUMMARY = re.compile(r"TODO|FIXME|XXX|\{@(?:inheritDoc|link)|https?:|[-=*]{4}|^\W|[:,]$")
_STEM = re.compile(r"[A-Za-z][a-z]{3,}|[A-Z]{3,}(?![a-z])")
_SHORTEST_DOCUMENTED = 120
"""A shorter function has too little code to tell which docstring is its own."""
_FEWEST_SHARED_STEMS = 3


class CodePiece(NamedTuple):
    """A statement of a file, or of a class at its top level. A class within a class is one piece.

    Attributes:
        text: Its lines, after the line breaks that come before them.
        opening: The lines that open its class. `closing` has those that end it.
        name: A function's name.
        stems: Those of the first paragraph of a function's documentation, with spaces between them.
        encoded_facts: Its `facts` as JSON.
    """

    text: str
    opening: str
    closing: str
    name: str
    stems: str
    encoded_facts: str

    @property
    def facts(self) -> dict[str, Any]:
        """The names that it uses in each `Role`, those under `import`, and any `summary` that could be asked about."""
        return dict(json.loads(self.encoded_facts))


def stems_of(text: str) -> set[str]:
    """Return the stems of a text's longer words, with names split into theirs."""
    return {word[:5].lower() for word in set(_STEM.findall(text))}


def _is_python(text: str) -> bool:
    """Return whether a file suits the parser that proves the labels on Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            if sys.version_info[:2] == _PYTHON:
                symtable.symtable(text, "file", "exec")  # the same parser, without the slow Python objects
            else:
                ast.parse(text, feature_version=_PYTHON)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def hints_at(name: str, text: str) -> bool:
    """Return whether a text, or another name, has a word of a name. A solver could match them without reading code."""
    return any(part.lower() in text.lower() for part in _PART_OF_A_NAME.findall(name) or [name])


def _documentation(text: str, function: CodePart) -> tuple[set[str], str | None]:
    """Return the stems of a function's summary, and the summary if it is prose that its code could be matched with."""
    start, end = function.documentation or (0, 0)
    lines = _COMMENT_MARKS.sub("", _END_OF_SUMMARY.split(text[start:end], 1)[0])
    summary = " ".join(_END_OF_SUMMARY.split(lines.strip(), 1)[0].split())
    stems, code = stems_of(summary), text[function.start : start] + text[end : function.end]
    if not 8 <= summary.count(" ") + 1 <= 60 or _NOT_A_SUMMARY.search(summary) or len(code) <= _SHORTEST_DOCUMENTED:
        return stems, None
    # A name that is an ordinary word is blanked out only at the start, where Go's comments have it.
    described = summary.removeprefix(function.name)  # a question has a blank for the name
    gives_name = hints_at(function.name, described)
    code = code.lower()
    is_apt = sum(stem in code for stem in stems) >= _FEWEST_SHARED_STEMS and not gives_name
    return stems, summary if is_apt and text.count(max(lines.split("\n"), key=len).strip()) == 1 else None


def _described(root: Any, text: str, part: CodePart, language: str) -> tuple[str, str]:
    """Return a piece's `stems` and `encoded_facts`."""
    facts: dict[str, Any] = {}
    for name, role in dict.fromkeys(call_like_uses(root, text, part)):
        facts.setdefault(role, []).append(name)
    if part.type == "import":
        facts["import"] = list(dict.fromkeys(imported_names(root, text, part, language)))
    stems, summary = _documentation(text, part) if part.documentation else ((), None)
    facts |= {"summary": summary} if summary else {}
    return " ".join(sorted(stems)), json.dumps(facts) if facts else "{}"


def pieces_of(corpus: Corpus, document: int) -> Iterator[StoredRecord]:
    """Yield a record for each piece of a file, if its language can be parsed."""
    text, language = corpus.text(document), language_of(corpus.title(document))
    if not language or "\0" in text or (language == "python" and not _is_python(text)):
        return
    root, cuts, end = parse(text, language), corpus.pieces(document), 0
    offsets, tokens = np.append(0, cuts.cuts), np.append(0, cuts.tokens)
    may_leak = corpus.doc_id(document) in corpus.overlapping_ids
    for top in outline_of(root, text):
        opening = closing = ""
        if members := [member for member in top.members if member.type != "comment"]:
            opening = text[top.code_start : top.members[0].start].rstrip()
            closing = text[top.members[-1].end : top.end]
        first = top.end - len(text[top.code_start : top.end].lstrip())
        is_broken = root.has_error and root.descendant_for_byte_range(first, top.end).has_error
        for n, part in enumerate(members or [top] * (top.type != "comment")):
            start = part.start or part.code_start * (part.type != "function")  # a licence often opens a file
            breaks = "\n" if members and not n else "\n" * min(max(text.count("\n", end, start), 1), 3)
            code, end = breaks + text[start : part.end], part.end
            kind = {"function": FUNCTION, "import": IMPORT}.get(part.type, OTHER)
            if is_broken or (may_leak and corpus.is_leaked(code, is_prose=False)):
                kind = UNUSABLE
            low, high = np.interp((start, end), offsets, tokens)
            size = int(high - low) + len(breaks)
            place = (n, len(members) - n - 1) if members else (-1, -1)
            documentation = [at - start + len(breaks) for at in part.documentation] if part.documentation else [0, 0]
            piece = CodePiece(code, opening, closing, part.name, *_described(root, text, part, language))
            yield StoredRecord(piece, (kind, size, *place, *documentation))
