"""Tells whether text in one colour can be seen against another."""

import re
from functools import lru_cache

Colour = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
FAINTEST = 5
"""Colours that differ by no more than this in each of red, green and blue look the same."""

_HEX = re.compile("[0-9A-Fa-f]{6}")


def from_hex(digits: str | None) -> Colour | None:
    """Return the colour that six hexadecimal digits stand for, or None for any other text."""
    if not digits or not _HEX.fullmatch(digits):
        return None
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


@lru_cache(maxsize=1024)
def look_alike(first: Colour | None, second: Colour | None) -> bool:
    """Return whether two colours are both known, and cannot be told apart."""
    if first is None or second is None:
        return False
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]), abs(first[2] - second[2])) <= FAINTEST


def is_dark(colour: Colour) -> bool:
    """Return whether a colour is near to black."""
    return max(colour) < 64
