"""Compares the wording of two texts, and tells a change that any reader would count from one that some would not."""

from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from operator import eq

import regex

from longgen.index.text_width import width

_LINK = regex.compile(r"\]\([^)\s]*(?: [^)]*)?\)|https?://\S+")
_NUMBERING = regex.compile(r"(?m)^[\s#>*+-]*(?:(?:\d+(?:\.\d+)*|\p{L}|[ivx]+)[.)]\s+|\d+(?:\.\d+)+\s+)?")
_NOT_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_REFERENCE = regex.compile(r"(?<=\b\p{Lu}\p{Ll}+)(?: (?:\p{Lu}|\d{1,2})\b)+")
_ITEM_IN_SENTENCE = regex.compile(r"\((?:[ivx]+|\p{L}|\d{1,2})\)")
_NOT_SURELY_WORDING = regex.compile(r"(?s)\{[{%].*?[%}]\}|<[^<>]*>|\[[^][]*\]\([^)]*\)|\n(?:---|\*\*\*).*")
_WORD_OR_MARK = regex.compile(r"[\p{L}\p{M}\d'’-]+|.")
_SENTENCE_BREAK = regex.compile(r"\n|[.!?]\s|[。।]")
_CONTEXT_WORDS = 4
_ALIKE_SPELLINGS, _MOST_TYPOS = 0.8, 8
_MOST_BLANK_WORDS, _LEAST_KEPT = 8, 0.6
OPENING = 12
"""The fewest characters that come before a blank."""


@lru_cache(maxsize=4096)
def wording_key(text: str, *, keep_case: bool = False) -> str:
    """Return what stays of a text when links, numbering, punctuation, spacing and letter case are ignored."""
    key = _NOT_WORDS.sub(" ", _NUMBERING.sub("", _LINK.sub(" ", text))).strip()
    return key if keep_case else key.lower()


def sure_wording(text: str) -> str:
    """Return the `wording_key` without markup, links' text and any footer. Readers differ on whether those count."""
    return wording_key(_NOT_SURELY_WORDING.sub(" ", text))


@lru_cache(maxsize=4096)
def _without_references(text: str) -> list[str]:
    return _REFERENCE.sub("", wording_key(_ITEM_IN_SENTENCE.sub("", text), keep_case=True)).lower().split()


def _shared_ends(ours: list[str], theirs: list[str]) -> tuple[int, int]:
    """Return how many items two lists share at their start, and how many of the rest at their end."""
    start = sum(takewhile(bool, map(eq, ours, theirs)))
    return start, sum(takewhile(bool, map(eq, ours[start:][::-1], theirs[start:][::-1])))


def is_minor_change(one: str, other: str) -> bool:
    """Return whether two texts differ only in spelling, numbering and references, as in "Section T" for "Section R"."""
    ours, theirs = _without_references(one), _without_references(other)
    if abs(len(ours) - len(theirs)) + len(set(ours) ^ set(theirs)) > 2 * _MOST_TYPOS:
        return False
    start, end = _shared_ends(ours, theirs)
    ours, theirs = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    edits = (edit for edit in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if edit[0] != "equal")
    pairs = (("".join(ours[a:b]), "".join(theirs[c:d])) for _, a, b, c, d in edits)
    return all(old.isalpha() and SequenceMatcher(None, old, new).ratio() >= _ALIKE_SPELLINGS for old, new in pairs)


def _placed_words(text: str) -> list[regex.Match[str]]:
    """Return the words of a text's `wording_key`, at their places in the text."""

    def blanked(match: regex.Match[str]) -> str:
        return " " * len(match[0])

    return list(_WORD.finditer(_NUMBERING.sub(blanked, _LINK.sub(blanked, text))))


@lru_cache(maxsize=256)
def largest_change(old: str, new: str) -> list[tuple[int, int] | None]:
    """Return where the largest change of wording lies in each of two texts, or None in one that only lacks it.

    A change of a few words comes with the words around it in both, as far as they are in its sentence.
    """
    placed = _placed_words(old), _placed_words(new)
    ours, theirs = ([word[0].lower() for word in words] for words in placed)
    start, end = _shared_ends(ours, theirs)
    matcher = SequenceMatcher(None, ours[start : len(ours) - end], theirs[start : len(theirs) - end], autojunk=False)
    groups = ([edit for edit in group if edit[0] != "equal"] for group in matcher.get_grouped_opcodes(1))
    edits = [(range(group[0][1], group[-1][2]), range(group[0][3], group[-1][4])) for group in groups]
    edit = max(edits, key=lambda edit: len(edit[0]) + len(edit[1]), default=(range(len(ours)), range(len(theirs))))
    margin = _CONTEXT_WORDS * (max(map(len, edit)) < _MOST_BLANK_WORDS)

    def span(text: str, words: list[regex.Match[str]], changed: range) -> tuple[int, int] | None:
        first, last = start + changed.start, start + changed.stop

        def is_joined(n: int) -> bool:
            return 0 < n < len(words) and not _SENTENCE_BREAK.search(text, words[n - 1].end(), words[n].start())

        before = sum(takewhile(bool, map(is_joined, range(first, first - margin, -1))))
        after = sum(takewhile(bool, map(is_joined, range(last, last + margin))))
        shown = words[first - before : last + after]
        return (shown[0].start(), shown[-1].end()) if shown else None

    return list(map(span, (old, new), placed, edit))


def around_change(one: str, other: str) -> tuple[str, str] | None:
    """Return the words that two sentences share before and after the one place where they differ."""
    ours = _WORD_OR_MARK.findall(one)
    start, end = _shared_ends(ours, _WORD_OR_MARK.findall(other))
    before, after = "".join(ours[:start]), "".join(ours[len(ours) - end :])
    middles = [text[len(before) : len(text) - len(after)] for text in (one, other)]
    if width(before) < OPENING or not after or len(before + after) < _LEAST_KEPT * max(len(one), len(other)):
        return None
    whole = all(text[:1].isalnum() and text[-1:].isalnum() and text.count(" ") < _MOST_BLANK_WORDS for text in middles)
    return (before, after) if whole and wording_key(middles[0]) != wording_key(middles[1]) else None
