"""What an answer in prose says after its first sentence, for each form of `code_qa`."""

import re
from collections.abc import Sequence

from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import MOST_QUOTED, Citations, bullets, quoted_text
from longgen.tasks.base.prose import shortened

_LONGEST_LINE = 160
_COMMENT = re.compile(r"\s*(?:#|//|/?\*)")
_IMPORT = re.compile(r"\b(?:import|use|require)\b")


def _lines(piece: Evidence) -> list[str]:
    return [line.strip() for line in quoted_text(piece).split("\n") if line.strip() and not _COMMENT.match(line)]


def _line_with(piece: Evidence, name: str, after: str, *, skip: int = 0) -> str:
    """Return the first line of code that has a name, preferably with the pattern `after` behind it."""
    lines, word = _lines(piece), rf"(?<![\w$]){re.escape(name)}(?![\w$])"
    found = (line for pattern in (word + after, word) for line in lines[skip:] + lines if re.search(pattern, line))
    return shortened(next(found, name), name, _LONGEST_LINE)


def _signature(piece: Evidence, name: str) -> str:
    """Return a function's first line, with the following ones that its parameters take."""
    lines, text = _lines(piece), (first := _line_with(piece, name, r"\s*[(<]"))
    for line in lines[lines.index(first) + 1 :] if first in lines else ():
        if text.count("(") <= text.count(")"):
            break
        text += line if text.endswith("(") or line.startswith(")") else f" {line}"
    return text


def definition(name: str, piece: Evidence, prose: Citations) -> str:
    """Quote the signature."""
    return prose.say("why_defined", quote=prose.code(shortened(_signature(piece, name), name, _LONGEST_LINE)))


def default(name: str, parameter: str, piece: Evidence, prose: Citations) -> str:
    """Quote the signature around the parameter."""
    signature = _signature(piece, name)
    found = re.search(rf"\b{re.escape(parameter)}\b[^=]*=[^,]*", signature)
    quote = prose.code(shortened(signature, found[0] if found else name, _LONGEST_LINE))
    return prose.say("why_signature", source=prose.name(piece), quote=quote)


def importers(name: str, pieces: Sequence[Evidence], prose: Citations) -> str:
    """Quote each import. One of several lines is quoted from its start."""

    def line(piece: Evidence) -> str:
        lines, found = _lines(piece), _line_with(piece, name, "")
        before = lines[: lines.index(found) + 1] if found in lines else []
        opening = next(filter(_IMPORT.search, reversed(before)), found)
        quote = found if opening == found else f"{shortened(opening, '', _LONGEST_LINE // 2)} … {found}"
        return prose.fill("passage", source=prose.name(piece), quote=prose.code(quote))

    return bullets(map(line, pieces))


def calls(found: Sequence[tuple[str, str, Evidence]], prose: Citations) -> str:
    """Say where each function calls another, with the line unless there are many."""

    def line(caller: str, called: str, piece: Evidence) -> str:
        said = prose.fill("why_calls", other=prose.code(caller), term=prose.code(called), source=prose.name(piece))
        if len(found) > 2 * MOST_QUOTED:
            return said
        return prose.fill("passage", source=said, quote=prose.code(_line_with(piece, called, r"\s*\(", skip=1)))

    return bullets(line(*call) for call in found)


def docstrings(names: Sequence[str], pieces: Sequence[Evidence], prose: Citations) -> str:
    """Quote the signature of each function."""
    lines = (
        prose.say(
            "why_documented",
            number=number,
            source=prose.name(piece),
            quote=prose.code(shortened(_signature(piece, name), name, _LONGEST_LINE)),
        )
        for number, (name, piece) in enumerate(zip(names, pieces, strict=True), 1)
    )
    return bullets(lines)
