"""Writes an equation on one line, from the MathML of web pages or from Office's own markup."""

from itertools import groupby
from typing import Any

from longgen.reading.formats.markup import setting, tag_of
from longgen.reading.notation import fraction, lowered, raised

_MATHML_SCRIPTS = {
    **dict.fromkeys(("msup", "mover"), (raised,)),
    **dict.fromkeys(("msub", "munder"), (lowered,)),
    **dict.fromkeys(("msubsup", "munderover"), (lowered, raised)),
}
_INVISIBLE_OPERATORS = str.maketrans(dict.fromkeys("\u2061\u2062\u2063\u2064", " "))


def _root(text: str, degree: str) -> str:
    return f"({text}){raised(f'1/{degree}')}" if degree else f"√({text})"


def _joined(parts: list[str]) -> str:
    """Join the parts of a formula, with a space wherever two numbers would run together."""
    parts = list(filter(None, parts))
    return "".join(
        f" {part}" if at and parts[at - 1][-1].isdigit() and part[0].isdigit() else part
        for at, part in enumerate(parts)
    )


def from_mathml(element: Any) -> str:
    """Return a MathML element as text, with the marks that `notation.spell_out` takes."""
    tag = tag_of(element).rpartition(":")[2]
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [from_mathml(child) for child in element]
    if tag in ("mfrac", "mroot") and len(parts) == 2:
        if element.get("linethickness", "").rstrip("ptxem") == "0":
            return ", ".join(parts)
        return fraction(*parts) if tag == "mfrac" else _root(*parts)
    if tag in _MATHML_SCRIPTS and len(parts) == len(_MATHML_SCRIPTS[tag]) + 1:
        base = f"({parts[0]})" if len(element[0]) > 1 and parts[0][-1:] not in ")]}|" else parts[0]
        return base + "".join(place(part) for place, part in zip(_MATHML_SCRIPTS[tag], parts[1:], strict=True))
    if tag == "mfenced":
        return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    if tag in ("mtable", "mtr"):
        return ("; " if tag == "mtable" else ", ").join(parts)
    pieces = [(element.text or "").strip()]
    for child, part in zip(element, parts, strict=True):
        pieces += [part, (child.tail or "").strip()]
    text = _joined(pieces).translate(_INVISIBLE_OPERATORS)
    return _root(text, "") if tag == "msqrt" else f" {text} " if tag in ("mtext", "mspace") else text


def _office_children(element: Any) -> str:
    """Office may split one number over some runs, so only the other parts are kept apart."""
    groups = groupby(element, key=lambda child: tag_of(child) in ("r", "ins", "del"))
    parts = [(are_runs, [from_office(child) for child in children]) for are_runs, children in groups]
    return _joined(["".join(texts) if are_runs else _joined(texts) for are_runs, texts in parts])


def from_office(element: Any) -> str:
    """Return an element of an equation in Word or PowerPoint as text, with the marks for `notation.spell_out`."""
    tag = tag_of(element)
    if tag == "t":
        return element.text or ""
    if tag in ("del", "moveFrom") or tag.endswith("Pr"):
        return ""

    def part(name: str) -> str:
        child = element.find(f"{{*}}{name}")
        return "" if child is None else _office_children(child)

    def sign(name: str, default: str) -> str:
        found = setting(element, f"{tag}Pr/{name}")
        return default if found is None else found

    def each(name: str) -> list[str]:
        return [from_office(child) for child in element.iterfind(f"{{*}}{name}")]

    match tag:
        case "f":
            return (
                f"{part('num')}, {part('den')}" if sign("type", "") == "noBar" else fraction(part("num"), part("den"))
            )
        case "rad":
            return _root(part("e"), part("deg"))
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _limits(part("sub"), part("sup"))
        case "sPre":
            return f" {_limits(part('sub'), part('sup'))}{part('e')}"
        case "nary":
            return f"{sign('chr', '∫')}{_limits(part('sub'), part('sup'))} {part('e')}"
        case "limLow" | "limUpp":
            return part("e") + (lowered if tag == "limLow" else raised)(part("lim"))
        case "func":
            return f"{part('fName')} {part('e')}"
        case "acc" | "bar":
            return part("e") + sign("chr", "\u0302" if tag == "acc" else "\u0305")
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(each("e")) + sign("endChr", ")")
        case "mr":
            return ", ".join(each("e"))
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(each({"m": "mr", "eqArr": "e", "oMathPara": "oMath"}[tag]))
    return _office_children(element)


def _limits(low: str, high: str) -> str:
    return (low and lowered(low)) + (high and raised(high))
