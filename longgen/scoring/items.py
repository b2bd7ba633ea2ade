"""Writes and scores the single values that answers are made of."""

import re
from collections.abc import Sequence
from typing import Any

from longgen.scoring.quantities import read_quantity, read_statement
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.same_quantity import QuestionTerms, gives_quantity
from longgen.scoring.values import canonical, key, read_value, shape_of
from longgen.wording.locale import ENGLISH, Locale

_SOURCE = re.compile(r"\[([^\[\]]*)\]|\(([^()]*\d[^()]*)\)|\b(?:source|according to|per):? (\S*\d\w*)", re.I)
_SOURCE_WORD = re.compile(r"^(?:source|record|report|doc(?:ument)?|ref)\b[.:]? ?", re.I)
_TIGHT_COMMA = re.compile(r"(?!(?<=[０-９])，[０-９]{3})[，、،] ?|(?<!\d),(?=\S)|,(?=[^\d\s])")
# The question is not at hand, and `3 dropped` may be a count of what was dropped.
_PROGRAM_TERMS = QuestionTerms(asks_for_fall=True, exact=True)


def is_cited(value: object) -> bool:
    """Return whether a gold value is a `{"value", "source"}` pair."""
    return isinstance(value, dict) and value.keys() == {"value", "source"}


def write_value(value: Any, locale: Locale = ENGLISH) -> str:
    """Return any JSON value as one line of text, with `; ` between the items of a list or a mapping."""
    if value is None:
        return locale.not_stated
    if isinstance(value, list | tuple):
        return "; ".join(write_value(item, locale) for item in value)
    if is_cited(value):
        return f"{write_value(value['value'], locale)} [{value['source']}]"
    if isinstance(value, dict):
        return "; ".join(f"{name}: {write_value(item, locale)}" for name, item in value.items())
    return " ".join(str(value).split())


def _judge(text: str, gold: Any) -> tuple[bool | None, bool | None]:
    """Return whether an item's value is right (None if it gives no single value), and whether its source is."""
    if is_cited(gold):
        found = _SOURCE.findall(text)
        cited = [f for f in found if f[0]] or found
        sources = {key(_SOURCE_WORD.sub("", "".join(groups))) for groups in cited}
        wanted = key(_SOURCE_WORD.sub("", canonical(str(gold["source"]))))
        return _judge(_SOURCE.sub("", text).strip(" ,."), gold["value"])[0], sources == {wanted}
    expected = canonical(write_value(gold))
    wanted_number = read_quantity(expected) if shape_of(expected) == "number" and text != expected else None
    if wanted_number and (said := read_quantity(text) or read_statement(text)):
        return bool(gives_quantity(said, wanted_number, _PROGRAM_TERMS)), None
    value = read_value(text, expected)
    return None if value is None else value == key(expected), None


def score_item(text: str, gold: Any) -> Score:
    """Score canonical text against one gold value, and against its source if it is cited."""
    right, sourced = _judge(text, gold)
    if right is None:
        return UNPARSED
    citation = float(sourced) if right and sourced is not None else None
    return Score(float(right and sourced is not False), citation=citation)


def with_plain_commas(text: str, gold: Any) -> str:
    """Return a list with `, ` between its items, where it has another script's comma or one with no space.

    The text stays as it is if such commas may be part of an item: if it has semicolons, or the gold has those commas.
    """
    written = write_value(gold)
    if not (isinstance(gold, list) or ", " in written):
        return text
    text = text if "؛" in written else text.replace("؛", ";")
    return text if _TIGHT_COMMA.search(written) or re.search("[;；]", text) else _TIGHT_COMMA.sub(", ", text)


def split_items(text: str, gold: Sequence[Any]) -> list[str]:
    """Split at semicolons; failing that, at commas, arrows and `and`, unless the gold's items hold them."""
    inside = [canonical(write_value(item)) for item in gold]
    marks = [";"] if ";" in text else [", ", " and ", "->", "→", " then "]
    pattern = "|".join(mark for mark in marks if not any(mark in item for item in inside)) or ";"
    items = (re.sub(r"^(?:and|then|\d{1,2}[.)]) ", "", item.strip()) for item in re.split(pattern, text))
    return [item for item in items if item.strip(". ")]
