"""Decides whether an answer gives the gold's quantity, by value, unit and rounding."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any

from longgen.scoring.measures import CURRENCIES, SCALES, SUFFIXES, TERMS, UNITS, any_of
from longgen.scoring.quantities import (
    FALL,
    RISE,
    Quantity,
    find_quantities,
    read_quantity,
    read_statement,
    scale_and_unit,
)
from longgen.scoring.values import in_digits, is_in_doubt, without_remark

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


_FEWEST_DIGITS = 3
"""The digits that an answer must keep if it is rounded further than the gold."""
_MOST_ROUNDED_OFF = Fraction(1, 20)
"""The share by which an answer may differ from a whole number, so that 600,000 is not `1 million`."""
_DESCRIBES_A_MEASURE = re.compile(r"long|wide|high|tall|deep|old|in total|of \w+(?: \w+)?")
_RESTATED = re.compile(r"(.+) \((.+)\)\.?")


def _is_money(quantity: Quantity) -> bool:
    return quantity.unit in CURRENCIES.values()


def _without_suffix(quantity: Quantity, other: Quantity) -> Quantity:
    """Read a suffix such as `m` as a scale or as a unit, going by the quantity that it is compared with."""
    if not (letters := quantity.suffix.strip()):
        return quantity
    unit, other_unit = UNITS.get(letters), other.unit or UNITS.get(other.suffix.strip())
    if unit and not quantity.unit and other.scale == 1:
        stands_apart = letters != quantity.suffix and not other.suffix
        if unit.converts_to(other_unit) if other_unit else stands_apart:
            return replace(quantity, unit=unit, suffix="")
    return replace(quantity, scale=SUFFIXES[letters], suffix="")


def _sizes(said: Quantity, gold: Quantity) -> Iterator[tuple[Fraction, Fraction]]:
    """Yield what each of the two figures is multiplied by, for each way to read a unit that only one of them names."""
    if not (said.unit and gold.unit):
        yield Fraction(said.scale), Fraction(gold.scale)
    kinds = {unit.kind for unit in (said.unit, gold.unit) if unit}
    if said.unit.converts_to(gold.unit) if said.unit and gold.unit else kinds == {"ratio"}:  # 0.36 is 36%
        yield said.size, gold.size


def _rounds_to(precise: Fraction, rounded: Fraction, step: Fraction) -> bool:
    return -step / 2 <= precise - rounded < step / 2


def _same_size(said: Quantity, gold: Quantity, sizes: tuple[Fraction, Fraction], terms: QuestionTerms) -> bool:
    """Return whether two quantities are equal apart from their signs, to the digits that count."""
    given, wanted = abs(Fraction(said.number)) * sizes[0], abs(Fraction(gold.number)) * sizes[1]
    if given == wanted or terms.exact:
        return given == wanted
    if terms.decimals is not None:
        step = sizes[1] / 10**terms.decimals
        return _rounds_to(given, (wanted + step / 2) // step * step, step)
    if (said_step := said.step * sizes[0]) > (gold_step := gold.step * sizes[1]):
        return len(said.number.as_tuple().digits) >= _FEWEST_DIGITS and _rounds_to(wanted, given, said_step)
    is_count = gold.scale == 1 and not gold.unit
    if gold.step >= 1 and (is_count or abs(given - wanted) > wanted * _MOST_ROUNDED_OFF):
        return False
    return _rounds_to(given, wanted, gold_step)


def _signs(quantity: Quantity, terms: QuestionTerms) -> set[bool]:
    """Return whether a quantity is negative. Where a fall is asked for, `a fall of 5` can be either 5 or -5."""
    written = quantity.number < 0
    return {written} if quantity.direction >= 0 else {True, written or not terms.asks_for_fall}


def _same_value(said: Quantity, gold: Quantity, terms: QuestionTerms) -> bool:
    wanted_direction = gold.direction or -terms.asks_for_fall
    if said.direction * wanted_direction < 0 or (gold.number and not _signs(said, terms) & _signs(gold, terms)):
        return False
    scale, unit = scale_and_unit(terms.unit)
    lacks_scale = gold.scale == 1 and not gold.suffix
    gold = replace(gold, scale=scale if lacks_scale else gold.scale, unit=gold.unit or unit)
    said, gold = _without_suffix(said, gold), _without_suffix(gold, said)
    # Asked for millions, an answer may give the number of millions or the whole amount.
    readings = [said, replace(said, scale=scale)] if said.scale == 1 and scale > 1 else [said]
    return any(_same_size(reading, gold, sizes, terms) for reading in readings for sizes in _sizes(reading, gold))


def _same_thing(said: Quantity, gold: Quantity) -> bool | None:
    """Return whether two quantities count the same thing, or None if their words leave that open."""
    if said.words == gold.words:
        return True
    if not gold.words and (not gold.unit or _is_money(gold) or gold.unit.kind == "ratio"):
        return True
    if not gold.words and said.unit and _DESCRIBES_A_MEASURE.fullmatch(" ".join(said.words)):
        return True
    if not said.words and len(gold.words) == 1 and (gold.unit or not said.unit):
        return True
    given, wanted = ({UNITS.get(word, word) for word in side.words} | {side.unit} - {None} for side in (said, gold))
    return None if given & wanted or not given else False


def gives_quantity(said: Quantity, gold: Quantity, terms: QuestionTerms) -> bool | None:
    """Return whether one quantity is the gold, or None if the value is right and the words after it differ a little."""
    return _same_value(said, gold, terms) and _same_thing(said, gold)


def _without_restatement(text: str) -> str:
    """Drop brackets that give the same amount again, as in `$1,200 million ($1.2 billion)`."""
    if found := _RESTATED.fullmatch(text):
        first, second = read_statement(found[1]), read_quantity(found[2])
        if first and second and gives_quantity(first, second, QuestionTerms()):
            return found[1]
    return text


def same_quantity(text: str, gold_text: str, terms: QuestionTerms) -> bool | None:
    """Return whether a short answer gives the gold's quantity.

    It is None if the gold is no quantity, or if the answer has the right value among words that code cannot judge.
    """
    if not (gold := read_quantity(gold_text)):
        return None
    for reading in dict.fromkeys([text, _without_restatement(text), without_remark(text)]):
        if said := read_quantity(reading) or read_statement(reading):
            return gives_quantity(said, gold, terms)
    if not (found := find_quantities(text)):
        return None
    is_given = any(_same_value(said, gold, terms) for said in found)
    return None if is_given and not is_in_doubt(without_remark(text)) else False
