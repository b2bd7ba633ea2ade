"""Finds the names, terms and figures that are worth asking about, and the places where a reader could doubt a match."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex
from stringzilla import contains

from longgen.tasks.real_text.excerpts import Excerpt, lower_case
from longgen.tasks.real_text.search import TextSearch
from longgen.wording.languages import Language

_CAPITALISED = r"\p{Lu}[\p{Lu}\p{Ll}\p{M}]+"
_JOINERS = ("of the", "of", "de la", "del", "de", "du", "von", "van", "da")
_JOINER = f"(?:{'|'.join(_JOINERS)})"
# Only in mid-sentence does a capital mark a name. A pattern here opens with a character, which is quick to search for.
_NAME = regex.compile(
    r"\p{Lu}(?<=[\p{Ll},] .|\p{Lo}\p{M}* .)[\p{Lu}\p{Ll}\p{M}]+"
    rf"(?: (?:{_JOINER} )?{_CAPITALISED})*+(?![\w(/-]|\.\w|[’'][^s ])"
)
_NAME_BEFORE = regex.compile(
    rf"(?r)(?:(?P<word>{_CAPITALISED}(?:-\p{{Ll}}+)?)\s+(?:{_JOINER}\s+)?|\b\p{{Lu}}\p{{Ll}}?\.\s+|\w[-‐/.·・’']|[`_*\\])\Z"
)
_NAME_AFTER = regex.compile(rf"[ \t]*\n?[ \t]*(?<=\s)(?:{_JOINER}\s+)?\p{{Lu}}|[-‐/.·・]\w|[`_*(]")
_YEAR = regex.compile(r"[12](?<![\d\p{Latin}$£€#/:–-].|\d[.,].)(?:(?<=1)[0-9]|0)[0-9]{2}(?![\d\p{Latin}%/:–-]|[.,]\d)")
_FIGURE = regex.compile(
    r"[1-9](?<![\d\p{Latin}/:–-].|\d[., ].)(?:[0-9]{0,2}(?:,[0-9]{3})+|[0-9]{1,5})(?![\d\p{Latin}/:–-]|[., ]\d)"
)
_WORD_IN_PHRASE = regex.compile(r" (?<=\b(\p{Ll}{1,3}) )(\p{Ll}{5,})(?= ?[,.?!]| (\p{Ll}+)\b)")
_SPACED_LETTER = regex.compile(r"[\p{L}\p{M}\d--\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]", regex.V1)
_KATAKANA = regex.compile(r"[\p{Katakana}ー]")
_IN_COMPOUND = regex.compile(r"\w[-‐/.,·・’'_]\||\|[-‐/.·・_]\w|\|,\d")
_APART = ("", " ", "\n", ",", ".")
_MOST_NAME_WORDS = 5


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
        last_word = text.rpartition(" ")[2]
        self._piece = last_word[: max(len(last_word) - 2, 3)] if derived else last_word * (" " in text)
        stem = lower_case(text)
        if not stem[-1].isdigit():
            stem = next((stem.removeprefix(prefix) for prefix in language.prefixes if stem.startswith(prefix)), stem)
            stem = stem[: max(len(stem) - language.ending_letters, 4)]
            stem = stem.removesuffix("s") if len(stem) > 4 else stem
        self._stem = stem

    def places(self, excerpt: Excerpt) -> list[int]:
        """Return every offset in an excerpt at which something like the term starts, or its last word does."""
        found = offsets(excerpt.lower, self._stem)
        return sorted({*found, *offsets(excerpt.text, self._piece)}) if self._piece else found

    def having(self, lower: TextSearch, texts: TextSearch) -> list[int]:
        """Return the numbers of the excerpts in which it has any places, given their texts in lower case and as is."""
        found = lower.having(self._stem)
        return sorted({*found, *texts.having(self._piece)}) if self._piece else found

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

    def uses(self, excerpt: Excerpt) -> Uses:
        """Sort the places of the term in an excerpt into the sure and the doubtful."""
        if not (places := self.places(excerpt)):
            return Uses([], [])
        sure, size = list(self.sure_uses(excerpt)), len(self.text)
        if sure == places:
            return Uses(sure, [])
        inside = {place for at in sure for place in places[bisect_left(places, at) : bisect_left(places, at + size)]}
        return Uses(sure, [place for place in places if place not in inside])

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
        is_joiner = word in _JOINERS or f"{ahead[-2:]} {word}" in _JOINERS
        if space and not rest and word.isalpha() and word.islower() and not is_joiner:
            return True  # the usual case, which needs no slow search backwards
        before = _NAME_BEFORE.match(text, max(start - 40, 0), start)
        return not before or bool(before["word"] and before["word"].lower() in self._language.function_words)


def find_names(text: str, language: Language) -> list[tuple[int, str]]:
    """Return the names in a text, each with its offset. A script without capitals uses its language's own pattern."""
    words = language.function_words
    found = [
        (match.start(), name)
        for match in _NAME.finditer(text)
        if len(name := match.group()) > 3 and len(parts := name.lower().split(" ")) <= _MOST_NAME_WORDS
        if parts[0] not in words and parts[-1] not in words
    ]
    if language.term_pattern:
        matches = [match for match in language.term_pattern.finditer(text) if match[0] not in words]
        # Two that stand side by side are parts of one longer name.
        joined = {
            at
            for one, two in pairwise(matches)
            if text[one.end() : two.start()] == " "
            for at in (one.start(), two.start())
        }
        found += [(match.start(), match[0]) for match in matches if match.start() not in joined]
    return found


def find_years(text: str) -> list[tuple[int, str]]:
    """Return what look like years, each with its offset."""
    return [(match.start(), match[0]) for match in _YEAR.finditer(text)]


def find_figures(text: str) -> list[tuple[int, str]]:
    """Return the whole numbers from 10 up that are no part of a range, a time or a code, each with its offset."""
    return [(match.start(), match[0]) for match in _FIGURE.finditer(text)]


def find_nouns(text: str, language: Language) -> list[tuple[int, str]]:
    """Return lower-case words that stand as nouns do: after an article, and before a function word or a stop."""
    words, articles = language.function_words, language.locale.articles
    return [
        (match.start(2), match[2])
        for match in _WORD_IN_PHRASE.finditer(text)
        if match[1] in articles and match[2] not in words and (match[3] is None or match[3] in words)
        if match[2].removesuffix("s") not in language.general_nouns
    ]
