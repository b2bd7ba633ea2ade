"""The length of a text, in a measure that suits every script."""

import re

import regex

_WIDE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_FROM_WIDE_SCRIPTS_UP = re.compile("[\u2e80-\U0010ffff]")


def may_be_wide(text: str) -> bool:
    """Return False, quickly, for most text that has no Chinese or Japanese."""
    return not text.isascii() and bool(_FROM_WIDE_SCRIPTS_UP.search(text))


def width(text: str) -> int:
    """Return a text's length, with a Chinese or Japanese character counted as the three letters it is worth."""
    return len(text) + 2 * len(_WIDE.findall(text)) if may_be_wide(text) else len(text)
