"""Decides whether a hyphen at the end of a line belongs to its word, from how the rest of the document spells it."""

import re
from itertools import pairwise

from longgen.reading.formats.pdf.shapes import BROKEN_WORD

_BREAK = re.compile(rf"{BROKEN_WORD}\n?")
_PUNCTUATION = "\"'“”‘’«»()[]{}.,;:!?*"
_HALF = re.compile(r"[\w-]{0,60}")
_KEEP_THEIR_HYPHEN = {"self", "non", "well", "half", "cross", "long", "short", "high", "low", "full", "third"}
_ENDINGS = {"able", "age", "ally", "ate", "ed", "ing", "ion", "less", "ment", "ness", "ship", "ward", "wards"}
_ENOUGH_EXAMPLES = 3


def _by_its_look(first: str, second: str, words: set[str]) -> bool:
    """Return whether two halves that the document has nowhere else look like two words."""
    if not (first[-1:].isalpha() and second[:1].isalpha()):
        return True
    if "-" in first + second or first[-1].isupper() != second[0].isupper():
        return True
    first, second = first.lower(), second.lower()
    are_words = len(first) > 3 and len(second) > 2 and first in words and second in words
    return second not in _ENDINGS and (are_words or (first in _KEEP_THEIR_HYPHEN and len(second) > 3))


def join_broken_words(text: str) -> str:
    """Return text in which each word that is broken over two lines is whole, with a hyphen if it has one."""
    pieces = _BREAK.split(text)
    if len(pieces) == 1:
        return text
    unbroken = {word.strip(_PUNCTUATION) for word in set(_BREAK.sub("\0", text).lower().split())}
    words = unbroken | {part for word in unbroken if "-" in word for part in word.split("-")}
    halves = [(_half(before[:-61:-1])[::-1], _half(after)) for before, after in pairwise(pieces)]
    spellings = [
        (f"{first}-{second}".lower() in words, f"{first}{second}".lower() in words) for first, second in halves
    ]
    # A word processor breaks a line only at a hyphen that is already there.
    never_breaks_words = spellings.count((True, False)) >= _ENOUGH_EXAMPLES and (False, True) not in spellings
    parts = [pieces[0]]
    for (first, second), (hyphenated, solid), piece in zip(halves, spellings, pieces[1:], strict=True):
        keeps = hyphenated if hyphenated != solid else never_breaks_words or _by_its_look(first, second, words)
        parts += ["-" * keeps, piece]
    return "".join(parts)


def _half(text: str) -> str:
    match = _HALF.match(text)
    return match[0] if match else ""
