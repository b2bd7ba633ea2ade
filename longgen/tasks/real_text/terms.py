"""Finds where an excerpt has a term, and the places where a reader could doubt a match."""

from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import regex
from stringzilla import contains

from longgen.core.spacing import on_one_line
from longgen.index.names import CAPITALISED, JOINER, JOINERS
from longgen.tasks.real_text.excerpts import Excerpt, lower_case
from longgen.wording.languages import Language

_NAME_BEFORE = regex.compile(
    rf"(?r)(?:(?P<word>{CAPITALISED}(?:-\p{{Ll}}+)?)\s+(?:{JOINER}\s+)?|\b\p{{Lu}}\p{{Ll}}?\.\s+|\w[-‐/.·・’']|[`_*\\])\Z"
)
_NAME_AFTER = regex.compile(rf"[ \t]*\n?[ \t]*(?<=\s)(?:{JOINER}\s+)?\p{{Lu}}|[-‐/.·・]\w|[`_*(]| \d\d?\b(?!,\d)")
_SPACED_LETTER = regex.compile(r"[\p{L}\p{M}\d--\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]", regex.V1)
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")
_IN_COMPOUND = regex.compile(r"\w[-‐/.,·・’'_]\||\|[-‐/.·・_]\w|\|,\d")
_APART = ("", " ", "\n", ",", ".")


class Uses(NamedTuple):
    """Where an excerpt has a term beyond doubt, and where it has something that a reader might count as well."""

    sure: list[int]
    doubtful: list[int]


def offsets(text: str, wanted: str) -> list[int]:
    """Return where each occurrence of a string starts."""
    found = []
    at = text.find(wanted) if contains(text, wanted) else -1  # most texts lack it, and `contains` says so far sooner
    while at >= 0:
        found.append(at)
        at = text.find(wanted, at + len(wanted))
    return found


class Phrase:
    """Some words on one line, which a text may have with a line break among them, or another case at their start."""

    def __init__(self, text: str) -> None:
        self._lower, self._longest_word = lower_case(text), max(text[1:].split(" "), key=len)

    def count(self, text: str) -> int:
        """Return how often a text has the phrase. Its longest word rules out most texts at once."""
        return on_one_line(lower_case(text)).count(self._lower) if contains(text, self._longest_word) else 0

    def count_in(self, excerpt: Excerpt) -> int:
        """Do as `count` does for an excerpt, which is put on one line only once."""
        return excerpt.flat.count(self._lower) if contains(excerpt.text, self._longest_word) else 0


class Term:
    """A name, word or figure, with the ways in which two fair readers could differ on a match.

    Another letter case, another ending, a longer name that holds it and a name's last word alone are all doubtful.

    Args:
        text: The term.
        language: The documents' language.
        any_case: Whether the question says that letter case does not matter.
        derived: Whether a word that is made from a name, as Roman is from Rome, is doubtful too.
    """

    def __init__(self, text: str, language: Language, *, any_case: bool = False, derived: bool = False) -> None:
        self.text, self._language, self._any_case = text, language, any_case
        self._uses: dict[Excerpt, Uses] = {}
        self._first_uses: dict[Excerpt, int | None] = {}
        last_word = text.rpartition(" ")[2]
        self._piece = last_word[: max(len(last_word) - 2, 3)] if derived else last_word * (" " in text)
        stem = lower_case(text)
        if not stem[-1].isdigit():
            stem = next((stem.removeprefix(prefix) for prefix in language.prefixes if stem.startswith(prefix)), stem)
            stem = stem[: max(len(stem) - language.ending_letters, 4)]
            stem = stem.removesuffix("s") if len(stem) > 4 else stem
        self._stem, written = stem, text[lower_case(text).find(stem) :][: len(stem)]
        # Searching for the usual spellings is several times as fast as putting a text in lower case.
        self._spellings = tuple({written, stem, stem.upper(), stem.title(), self._piece} - {""})

    def is_near(self, excerpt: Excerpt) -> bool:
        """Return whether an excerpt, or its header, has anything like the term."""
        found = self.places(excerpt) if self._any_case else any(map(contains, repeat(excerpt.text), self._spellings))
        return bool(found) or self.is_in_header(excerpt)

    def is_in_header(self, excerpt: Excerpt) -> bool:
        """Return whether an excerpt's title or date has anything like the term."""
        return self._stem in excerpt.header or bool(self._piece and self._piece in excerpt.passage.title)

    def places(self, excerpt: Excerpt) -> list[int]:
        """Return every offset in an excerpt at which something like the term starts, or its last word does."""
        if self._any_case:
            return sorted({*offsets(excerpt.lower, self._stem), *offsets(excerpt.text, self._piece or "\0")})
        return sorted({at for spelling in self._spellings for at in offsets(excerpt.text, spelling)})

    def is_in_title(self, title: str) -> bool:
        """Return whether a title has anything like the term."""
        return self._stem in lower_case(title) or bool(self._piece and self._piece in title)

    def sure_uses(self, excerpt: Excerpt) -> Iterator[int]:
        """Yield the offsets at which an excerpt has the term beyond doubt."""
        searched, size = excerpt.lower if self._any_case else excerpt.text, len(self.text)
        at = searched.find(self.text)
        while at >= 0:
            if self.stands_alone(excerpt.text, at, at + size):
                yield at
            at = searched.find(self.text, at + size)

    def first_use(self, excerpt: Excerpt) -> int | None:
        """Return the offset of the first sure use in an excerpt, if it has one and its header lacks the term."""
        if excerpt not in self._first_uses:
            self._first_uses[excerpt] = None if self.is_in_header(excerpt) else next(self.sure_uses(excerpt), None)
        return self._first_uses[excerpt]

    def uses(self, excerpt: Excerpt) -> Uses:
        """Sort the places of the term in an excerpt into the sure and the doubtful."""
        if excerpt not in self._uses:
            places, size = self.places(excerpt), len(self.text)
            sure = list(self.sure_uses(excerpt)) if places else []
            doubtful = [] if sure == places else [p for p in places if not any(at <= p < at + size for at in sure)]
            self._uses[excerpt] = Uses(sure, doubtful)
        return self._uses[excerpt]

    def stands_alone(self, text: str, start: int, end: int) -> bool:
        """Return whether a use of the term at these offsets is no part of a longer word or name."""
        for inner, outer in ((text[start], text[max(start - 1, 0) : start]), (text[end - 1], text[end : end + 1])):
            if outer not in _APART and any(
                script.match(inner) and script.match(outer) for script in (_SPACED_LETTER, _KATAKANA)
            ):
                return False
        if not self.text[0].isupper():  # only a capital can continue a name, but any word can be part of a compound
            edges = text[max(start - 2, 0) : start] + "|" + text[end : end + 2]
            return not _IN_COMPOUND.search(edges)
        if _NAME_AFTER.match(text, end):
            return False
        earlier, space, rest = text[max(start - 40, 0) : start].rpartition(" ")
        *_, ahead, word = "", *earlier.rsplit(" ", 2)
        is_joiner = word in JOINERS or f"{ahead[-2:]} {word}" in JOINERS
        if space and not rest and word.isalpha() and word.islower() and not is_joiner:
            return True  # the usual case, which needs no slow search backwards
        before = _NAME_BEFORE.match(text, max(start - 40, 0), start)
        return not before or bool(before["word"] and before["word"].lower() in self._language.function_words)
