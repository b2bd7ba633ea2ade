"""Reads a number with its sign, scale and unit, such as `$(9.8) million` or `a fall of 12%`, out of a short answer."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from longgen.scoring.measures import CURRENCIES, SCALES, SUFFIXES, TERM, TERMS, UNITS, Unit, any_of
from longgen.scoring.values import in_digits, is_in_doubt, join_digit_groups, plain_punctuation

FALL = (
    r"(?:decreas(?:e|es|ed)|declin(?:e|es|ed)|drop(?:s|ped)?|fall(?:s|en)?|fell|reduc(?:e|ed|tion)|down|loss|deficit"
    r"|outflow|lower|less|fewer)"
)
"""A pattern for the words that can stand for a minus sign."""
RISE = r"(?:increas(?:e|es|ed)|rise[sn]?|rose|gr[eo]w|growth|gain(?:ed)?|up|higher|more)"
"""A pattern for their opposites."""

# Patterns that list every unit are slow to compile, so `re` is left to do that on first use.
_FIGURE = (
    rf"(?i)(?<![a-z\d.])(?P<before>(?:[-+(]|minus |negative |{any_of(CURRENCIES)} ?){{0,4}})"
    r"(?P<number>(?:(?:[1-9]\d{0,2}(?:,\d\d\d?){0,8},\d{3}|[1-9]\d{0,29}|0)(?:\.\d{1,30})?|\.\d{1,30})(?:e[-+]?\d\d?)?)"
    rf"(?![.,]?\d)(?P<after>(?:\)|[ -]?{TERM}| (?:in|of) {TERMS}| \((?:in )?{TERMS}\)){{0,5}})(?![a-z\d])"
)
_TERM = rf"(?<![a-z]){TERM}|{TERM}(?<![a-z])"
_PERIODS = {"hr": "hour", "h": "hour", "mo": "month", "yr": "year", "annum": "year"}
_RATE = re.compile(r"(?<=\S)(?: ?/ ?| an? | per )(hour|hr|h|day|week|month|mo|year|yr|annum)\b(?! \w)")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_DIRECTION = rf"(?P<direction>{FALL}|{RISE})"
_ROUGHLY = r"(?:(?:about|approximately|approx\.?|around|roughly|exactly|in) |[~≈] ?)?"
_OPENING = re.compile(rf"(?:an? )?(?:(?:net )?{_DIRECTION} (?:of |by )?)?{_ROUGHLY}", re.I)
_CLAUSE = re.compile(
    r".*(?:\b(?:is|was|are|were|be|equals|totall?ed|ha[sd]|spent|paid|earned|reported|reached|stood at) |[:=] ?"
    rf"|\b(?:amounted|came|{FALL}|{RISE}) to | (?=(?:{FALL}|{RISE}) (?:of|by) ))",
    re.I,
)
_SUBJECT = re.compile(rf"the (?:\w+ )?{_DIRECTION}\b", re.I)
_CLOSING = re.compile(rf"(?P<words>(?: [a-z]+){{0,3}}?)(?: \(?(?:an? )?(?i:{_DIRECTION})\)?)?")
_SETTING = re.compile(r",? (?:in|for|during|from|between|as of|compared) .*")
_OTHER_NUMBER = re.compile(rf"\b(?!{_YEAR.pattern}\b)\d+\b")  # neither a year, nor part of a name such as Q4
# After a number these do not say what is counted, but make it another answer.
_NO_NOUN = re.compile(
    r"\b(?:[ap]m|bce?|half|halves|thirds?|quarters?|(?:four|fif|six|eigh|ten)ths?|squared|plus|earlier|later"
    r"|\w+(?:illion|illionth|sandth|dredth)s?|no|is|was|unresolved)\b"
)


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number as a text gives it.

    Attributes:
        number: The figure with its sign, and with as many decimals as were written.
        scale: What words such as `million` multiply it by.
        unit: Its currency or its measure, if it has a known one.
        suffix: A small letter such as `m` after the figure, with any space before it. It may be a scale or a unit.
        words: The other words after it, such as `people`, in the singular.
        direction: -1 if the text calls it a fall, 1 if a rise, and otherwise 0.
    """

    number: Decimal
    scale: int = 1
    unit: Unit | None = None
    suffix: str = ""
    words: tuple[str, ...] = ()
    direction: int = 0

    @property
    def size(self) -> Fraction:
        """What the figure is multiplied by to give an amount in the base unit."""
        return self.scale * (self.unit.size if self.unit else Fraction(1))

    @property
    def step(self) -> Fraction:
        """The value of the last digit that was written, before any scale."""
        return Fraction(10) ** int(self.number.as_tuple().exponent)


def scale_and_unit(text: str) -> tuple[int, Unit | None]:
    """Return the scale and the unit that a text such as `USD millions` names. Its `m` is a million."""
    scale, unit = 1, None
    for term in re.findall(_TERM, text.lower()):
        if factor := SCALES.get(term) or SUFFIXES.get(term):
            scale *= factor
        elif unit is None or UNITS[term].variety or UNITS[term].kind != unit.kind:  # `$5 CAD` is in Canadian dollars
            unit = UNITS[term]
    return scale, unit


def _quantity(figure: re.Match[str]) -> Quantity:
    before, written, after = figure["before"].lower(), figure["number"], figure["after"].lower()
    is_year = (before, after) == ("(", ")") and _YEAR.fullmatch(written)
    in_brackets = "(" in before and after.count(")") > after.count("(") and not is_year
    sign = "-" if in_brackets or re.search("-|minus|negative", before) else ""
    suffix = after.replace(")", "") if figure["after"].strip(" )") in SUFFIXES else ""
    scale, unit = scale_and_unit(before if suffix else f"{before} {after}")
    return Quantity(Decimal(sign + written.replace(",", "")), scale, unit, suffix)


def _prepared(text: str) -> str:
    text = _RATE.sub(lambda rate: f" per {_PERIODS.get(rate[1], rate[1])}", plain_punctuation(text))
    return in_digits(join_digit_groups(text)).strip(" \"'`").rstrip(".。!")


def find_quantities(text: str) -> list[Quantity]:
    """Return every figure in a text, with its sign, scale and unit."""
    return list(map(_quantity, re.finditer(_FIGURE, _prepared(text))))


def _direction(*matches: re.Match[str] | None) -> int:
    word = next((match["direction"] for match in matches if match and match["direction"]), None)
    return 0 if word is None else -1 if re.fullmatch(FALL, word, re.I) else 1


def read_quantity(text: str) -> Quantity | None:
    """Return the quantity that a text consists of, or None if it says anything else or is in doubt."""
    text = _prepared(text)
    if not (figure := re.search(_FIGURE, text)) or is_in_doubt(text):
        return None
    opening, closing = _OPENING.fullmatch(text, 0, figure.start()), _CLOSING.fullmatch(text, figure.end())
    if not opening or not closing or _NO_NOUN.search(closing["words"]):
        return None
    words = tuple(word.removesuffix("s") for word in closing["words"].split())
    return replace(_quantity(figure), words=words, direction=_direction(opening, closing))


def read_statement(text: str) -> Quantity | None:
    """Return the one quantity of a sentence such as `Sales were $5 million in 2019`, or of a sum with its result."""
    text = _prepared(text)
    clause = found[0] if (found := _CLAUSE.match(text)) else ""
    ending = _SETTING.search(text, len(clause))
    setting = ending[0] if ending and not re.search(_TERM, ending[0].lower().replace("year", "")) else ""
    around = setting if clause.rstrip().endswith("=") else f"{clause} {setting}"
    if is_in_doubt(text) or _OTHER_NUMBER.search(around):
        return None
    quantity = read_quantity(text[len(clause) :].removesuffix(setting))
    return quantity and replace(quantity, direction=quantity.direction or _direction(_SUBJECT.match(clause)))
