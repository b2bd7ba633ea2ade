"""What a question says about the quantity that answers it: its scale, its unit and its rounding."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from longgen.scoring.quantities import FALL, RISE, read_quantity
from longgen.scoring.units import SCALES, TERMS, UNITS, any_of
from longgen.scoring.values import in_digits

_PLURAL_UNIT = any_of(name for name in UNITS if name.endswith("s"))
# `in days sales outstanding` names no unit, so any but a scale must end its clause.
_STATED_UNIT = (
    rf"(?:\bin (?:units of )?|\()({TERMS}(?= ?(?:[,.;:?)]|$| and\b))|(?:{TERMS} ?)?{any_of(SCALES)}(?: of {TERMS})?)"
    rf"|\bhow many ({any_of(SCALES)}(?: (?:of )?{TERMS})?|{_PLURAL_UNIT})"
)
_LIST_MARK = re.compile(r"\([a-z]\)")
_DECIMALS = re.compile(r"\b(\d) decimals?\b|\bnearest (?:whole|integer)\b")
_FALL = re.compile(rf"\b{FALL}\b")
_EITHER_WAY = re.compile(rf"\b(?:{RISE}|changed?|difference)\b")
_UNIT_COLUMNS = ("scale", "unit", "units")


@dataclass(frozen=True, slots=True)
class QuestionTerms:
    """How a question wants its quantity. A row keeps these fields in `scoring["quantity"]`.

    Attributes:
        unit: The scale and unit of a gold that does not give its own, such as `usd millions`.
        decimals: The decimal places to round to.
        asks_for_fall: Whether it asks for the size of a fall or a loss, which may be given without a minus sign.
        exact: Whether no rounding is allowed, as for a gold that a program worked out.
    """

    unit: str = ""
    decimals: int | None = None
    asks_for_fall: bool = False
    exact: bool = False


def quantity_settings(question: str, gold: str, columns: Mapping[str, str]) -> dict[str, Any]:
    """Return what a question's `scoring` must hold for its gold to be compared as a quantity. Often that is nothing.

    Args:
        question: The question's text. If it names several units, the last counts.
        gold: Its answer.
        columns: The other fields of its record. A `scale` or a `unit` there counts before the text.
    """
    if not read_quantity(gold):
        return {}
    text = _LIST_MARK.sub("", in_digits(question.lower()))
    given = (value.lower() for name, value in columns.items() if name.lower() in _UNIT_COLUMNS)
    stated = ["", *map("".join, re.findall(_STATED_UNIT, text))]
    rounding = _DECIMALS.search(text)
    terms = QuestionTerms(
        unit=" ".join(value for value in given if re.fullmatch(TERMS, value)) or stated[-1],
        decimals=int(rounding[1] or 0) if rounding else None,
        asks_for_fall=bool(_FALL.search(text)) and not _EITHER_WAY.search(text),
    )
    defaults = asdict(QuestionTerms())
    changed = {name: value for name, value in asdict(terms).items() if value != defaults[name]}
    return {"quantity": changed} if changed else {}
