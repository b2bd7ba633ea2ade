"""Dates, amounts and codes as they are written in rows."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from random import Random

from longgen.core.sampling import between, pick
from longgen.wording.locale import ENGLISH

_LETTERS = "BCDFGHJKLMNPRSTVWXZ"
_PAIRS = [one + two for one in _LETTERS for two in _LETTERS]
_FIRST_DAY, _LAST_DAY = date(2012, 1, 1).toordinal(), date(2023, 12, 31).toordinal()

DRAW_VALUE: dict[str, Callable[[Random], str]] = {
    "code": lambda rng: f"{_PAIRS[int(rng.random() * len(_PAIRS))]}-{1000 + int(rng.random() * 9000)}",
    "source": lambda rng: f"{pick(rng, _LETTERS)}-{between(rng, 100, 999)}",
    "number": lambda rng: str(between(rng, 1_000_000, 9_999_999)),
    "money": lambda rng: f"${between(rng, 200, 1999) * 50:,}",
    "count": lambda rng: str(between(rng, 112, 989)),
    "percent": lambda rng: f"{between(rng, 10, 94)}.{between(rng, 1, 9)}%",
}
"""For each type of value, a function that draws one as text."""


@lru_cache(maxsize=8192)
def write_date(day: int) -> str:
    """Write a day's ordinal in words, such as `10 April 2023`."""
    return ENGLISH.write_date(date.fromordinal(day))


def draw_day(rng: Random) -> int:
    """Draw the ordinal of a day from 2012 to 2023."""
    return between(rng, _FIRST_DAY, _LAST_DAY)
