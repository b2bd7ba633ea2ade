"""Parses the dates in records. An ambiguous date is never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

_NUMERIC = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[年./] ?(\d{1,2})[月./] ?(\d{1,2})日?")
_PARTIAL = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?")


class ParsedDate(NamedTuple):
    """A date that was read. `day` is ISO 8601, as precise as the source, and `seconds` is a timestamp to sort by."""

    day: str
    seconds: float


def _parsed(moment: datetime, precision: int = 10) -> ParsedDate:
    zoned = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return ParsedDate(moment.date().isoformat()[:precision], zoned.timestamp())


def infer_order(values: Iterable[object]) -> str | None:
    """Return `dmy` or `mdy` if some of a column's dates can be read only that way, and otherwise None."""
    orders = set()
    for value in values:
        if isinstance(value, str) and (match := _NUMERIC.match(value.strip())):
            orders |= {order for order, day in (("dmy", match[1]), ("mdy", match[3])) if int(day) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_date(text: str, order: str | None = None) -> ParsedDate | None:
    """Parse a date. Return None if the text is no date, or if day and month are ambiguous and `order` is None."""
    try:
        if match := _PARTIAL.fullmatch(text):
            return _parsed(datetime(int(match[1]), int(match[2] or 1), 1), len(text))
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", text):  # Unix time, in seconds or milliseconds
            number = float(text)
            return _parsed(datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC))
        if re.fullmatch(r"[\d.]+", text) and text.count(".") < 2 and not re.fullmatch(r"[12]\d{7}", text):
            return None
        return _written(text, order)
    except (ValueError, ArithmeticError):  # dateutil does sums with `decimal`
        return None


def _written(text: str, order: str | None) -> ParsedDate | None:
    if match := _NUMERIC.match(text):
        first, sign, second, year = match.groups()
        order = order or infer_order([text]) or ("dmy" if sign == "." or int(first) == int(second) else None)
        if order is None:
            return None
        day, month = (first, second) if order == "dmy" else (second, first)
        full_year = datetime.strptime(year, "%y").year if len(year) == 2 else year
        text = f"{full_year}-{month:0>2}-{day:0>2}{text[match.end() :]}"
    elif match := _YEAR_FIRST.match(text):
        text = f"{match[1]}-{match[2]:0>2}-{match[3]:0>2}{text[match.end() :]}"
    try:
        return _parsed(datetime.fromisoformat(text))
    except ValueError:
        if len(text) > 64:
            return None
    from dateutil import parser

    # What the text leaves out comes from the default, so two defaults show how precise it is.
    one, other = (
        parser.parse(text, default=default, tzinfos=lambda name, offset: offset or 0)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one.year != other.year or str(one.year) not in text:
        return None
    return _parsed(one, 4 if one.month != other.month else 7 if one.day != other.day else 10)
