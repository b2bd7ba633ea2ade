"""Reads numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re
from decimal import Decimal
from typing import NamedTuple

MARKS = (".", ",")
_UNIT = r"[$€£¥₹₽₩%]|(?:US|[RCA])\$|EUR|USD|GBP|CHF|JPY|CNY|INR|kr\.?|zł"
_WRITTEN = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<before>{_UNIT})? ?(?P<inner>-|\()?(?P<digits>[\d.,' ]*\d)"
    rf"(?P<exponent>[eE][-+]?\d\d?)? ?(?P<after>{_UNIT})? ?(?P<last>[-)])?"
)
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ])(?:\d\d(?P=gap))*\d{{3}}(?:(?P=gap)\d{{3}})*)?"
        rf"(?:[{mark}](?P<decimals>\d+))?"
    )
    for mark, other in (MARKS, MARKS[::-1])
}
_SIMPLE = re.compile(r"(?:0|-?[1-9][0-9]{0,14})(\.[0-9]*[1-9])?")
_SAME_SIGNS = str.maketrans("−–’０１２３４５６７８９．，－", "--'0123456789.,-")
_MOST_DIGITS = 15
"""A longer whole number is an identifier, such as a card's."""


class Number(NamedTuple):
    """A number in plain digits, and the currency or percent sign that was written with it."""

    digits: str
    unit: str


def plain(value: Decimal) -> str:
    """Return a number with a decimal point, and with no exponent, separators or trailing zeros."""
    text = f"{value:f}"
    text = text.rstrip("0").removesuffix(".") if "." in text else text
    return "0" if text == "-0" else text


def read_number(text: str, mark: str) -> Number | None:
    """Return the number that a cell holds if `mark` comes before decimals, or None. `007` is a code and no number."""
    if (simple := _SIMPLE.fullmatch(text)) and (mark == "." or not simple[1]):  # as most cells are
        return Number(text, "")
    written = _WRITTEN.fullmatch(text.translate(_SAME_SIGNS))
    digits = written and _DIGITS[mark].fullmatch(written["digits"])
    if not written or not digits or ("(" in (written["open"], written["inner"])) != (written["last"] == ")"):
        return None
    whole = re.sub(r"\D", "", digits["whole"] or "0")
    if len(whole) > _MOST_DIGITS or (written["sign"] == "+" and len(whole) > 8):  # or a phone number
        return None
    if written["exponent"] and not digits["decimals"] and written["exponent"][1] not in "+-":  # a code, such as 12E3
        return None
    negative = written["sign"] == "-" or written["inner"] or written["last"]
    value = Decimal(f"{'-' if negative else ''}{whole}.{digits['decimals'] or 0}{written['exponent'] or ''}")
    return Number(plain(value), written["before"] or written["after"] or "")
