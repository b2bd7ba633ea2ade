"""Dates, amounts and codes as they are written in rows."""

from datetime import date
from random import Random

from longgen.core.sampling import between
from longgen.wording.locale import ENGLISH

_LETTERS = "BCDFGHJKLMNPRSTVWXZ"
_PAIRS = [one + two for one in _LETTERS for two in _LETTERS]


def write_date(day: int) -> str:
    """Write a day's ordinal in words, such as `10 April 2023`."""
    return ENGLISH.write_date(date.fromordinal(day))


def draw_day(rng: Random) -> int:
    """Draw the ordinal of a day from 2012 to 2023."""
    return between(rng, date(2012, 1, 1).toordinal(), date(2023, 12, 31).toordinal())


def draw_value(rng: Random, value_type: str) -> str:
    """Draw a value of the type `code`, `source`, `number`, `money`, `count` or `percent`, as text."""
    match value_type:
        case "code":
            letters, number = divmod(int(rng.random() * len(_PAIRS) * 9000), 9000)
            return f"{_PAIRS[letters]}-{1000 + number}"
        case "source":
            return f"{_LETTERS[between(rng, 0, 18)]}-{between(rng, 100, 999)}"
        case "number":
            return str(between(rng, 1_000_000, 9_999_999))
        case "money":
            return f"${between(rng, 200, 1999) * 50:,}"
        case "count":
            return str(between(rng, 112, 989))
        case "percent":
            return f"{between(rng, 10, 94)}.{between(rng, 1, 9)}%"
        case _:
            raise ValueError(f"unknown kind of value: {value_type}")


def iso_date(day: int) -> str:
    """Write a day's ordinal in ISO 8601."""
    return date.fromordinal(day).isoformat()
