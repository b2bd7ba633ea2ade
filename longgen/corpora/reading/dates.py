"""Dates as records spell them. One that could be read two ways is never guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

_NUMERIC = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[年./] ?(\d{1,2})[月./] ?(\d{1,2})日?")
_PARTIAL = re.compile(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?")


class When(NamedTuple):
    """`day` is ISO 8601, as precise as the source; `seconds` puts moments in order."""

    day: str
    seconds: float


def _when(moment: datetime, precision: int = 10) -> When:
    zoned = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return When(moment.date().isoformat()[:precision], zoned.timestamp())


def infer_order(values: Iterable[object]) -> str | None:
    """`dmy` or `mdy`, where some of a column's dates can be read only that way."""
    orders = set()
    for value in values:
        if isinstance(value, str) and (match := _NUMERIC.match(value.strip())):
            orders |= {order for order, day in (("dmy", match[1]), ("mdy", match[3])) if int(day) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_date(text: str, order: str | None = None) -> When | None:
    """None where the text is no date, or could be either of two."""
    try:
        if match := _PARTIAL.fullmatch(text):
            return _when(datetime(int(match[1]), int(match[2] or 1), 1), len(text))
        if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", text):  # Unix time, in seconds or milliseconds
            number = float(text)
            return _when(datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC))
        if re.fullmatch(r"[\d.]+", text) and text.count(".") < 2 and not re.fullmatch(r"[12]\d{7}", text):
            return None
        return _written(text, order)
    except (ValueError, OverflowError):
        return None


def _written(text: str, order: str | None) -> When | None:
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
        return _when(datetime.fromisoformat(text))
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
    return _when(one, 4 if one.month != other.month else 7 if one.day != other.day else 10)
