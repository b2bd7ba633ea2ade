"""Writes and scores the single values that answers are made of."""

import re
from collections.abc import Sequence
from typing import Any

from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import canonical, key, read_value
from longgen.wording.locale import ENGLISH, Locale

_SOURCE = re.compile(r"\[([^\[\]]*)\]|\(([^()]*\d[^()]*)\)|\b(?:source|according to|per):? (\S*\d\w*)", re.I)
_SOURCE_WORD = re.compile(r"^(?:source|record|report|doc(?:ument)?|ref)\b[.:]? ?", re.I)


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
    value = read_value(text, expected)
    return None if value is None else value == key(expected), None


def score_item(text: str, gold: Any) -> Score:
    """Score canonical text against one gold value, and against its source if it is cited."""
    right, sourced = _judge(text, gold)
    if right is None:
        return UNPARSED
    citation = float(sourced) if right and sourced is not None else None
    return Score(float(right and sourced is not False), citation=citation)


def split_items(text: str, gold: Sequence[Any]) -> list[str]:
    """Split at semicolons; failing that, at commas, arrows and `and`, unless the gold's items hold them."""
    inside = [canonical(write_value(item)) for item in gold]
    marks = [";"] if ";" in text else [", ", " and ", "->", "→", " then "]
    pattern = "|".join(mark for mark in marks if not any(mark in item for item in inside)) or ";"
    items = (re.sub(r"^(?:and|then|\d{1,2}[.)]) ", "", item.strip()) for item in re.split(pattern, text))
    return [item for item in items if item.strip(". ")]
