"""Parses, formats and rounds token lengths such as `32k`, and formats times."""

import re

from longgen.core.errors import InputError

MAX_TOKENS = 10**18
_SCALE = {"": 1, "k": 1024, "m": 1024**2, "b": 1024**3, "g": 1024**3}
_LENGTH = re.compile(r"(\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)(\.\d+)?\s*([kmbg]?)", re.IGNORECASE)


def parse_length(value: object) -> int:
    """Read `32k`, `32K`, `32768`, `32_768` or `1.5M` as a positive whole number of tokens."""
    match = _LENGTH.fullmatch(str(value).strip())
    if match:
        whole, fraction, suffix = match.groups()
        number = float(re.sub("[,_]", "", whole) + (fraction or "")) * _SCALE[suffix.lower()]
        if number > MAX_TOKENS:
            raise InputError(f"'{value}' is over the limit of {MAX_TOKENS:.0e} tokens. Write a smaller number.")
        # "32.000" is thirty-two thousand in half the world, so a fraction needs a suffix.
        if number >= 1 and (suffix or fraction in (None, ".0")):
            return round(number)
    raise InputError(f"'{value}' is not a length. Write a positive number of tokens, such as 4096, 32k or 1M.")


def format_length(tokens: int) -> str:
    """Return the shortest exact spelling of a length, such as `32k`, `1M` or `5000`."""
    for suffix, scale in (("M", 1024**2), ("k", 1024)):
        if tokens and tokens % scale == 0:
            return f"{tokens // scale}{suffix}"
    return str(tokens)


def format_duration(seconds: float) -> str:
    """Return a rough time, such as `40 s`, `12 min` or `3.5 h`."""
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


def allowed_shortfall(target_tokens: int) -> int:
    """Return how many tokens a row may fall short of its target under the length rule."""
    return max(64, target_tokens // 400)


def power_of_two(length: int) -> int:
    """Return the least power of two that is at least `length`."""
    return 1 << max(int(length) - 1, 0).bit_length()
