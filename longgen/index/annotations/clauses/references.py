"""Finds the places where a document cites a section by its number."""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import regex

from longgen.index.annotations.clauses.outline import ROMAN, Key, key_of
from longgen.wording.clause_patterns import ClausePatterns

Reach = Literal["inside", "outside", "unclear"]
_NAME = regex.compile(r"\p{Lu}\p{Ll}+(?: +\p{Lu}\p{Ll}+)+")
_PAGE_NUMBER = regex.compile(r"\s*\d+\n\n")
_TITLE_CHARACTERS = 800


class Citation(NamedTuple):
    """One number in a reference, or one range of numbers.

    Attributes:
        start: Where its number starts.
        end: Where that ends, or the last number of its range.
        number: The number as written.
        first: Its parts.
        last: Those of the range's last number, or else `first`.
        has_part: Whether it names a part of the section, as `7.2(b)` does.
        word: The first letters of the word before it, in lower case.
        reach: Whether it points into this document, into a law or another document, or perhaps either.
        reference: The start and end of the whole reference, which may list several, with the words that show its reach.
    """

    start: int
    end: int
    number: str
    first: Key
    last: Key
    has_part: bool
    word: str
    reach: Reach
    reference: tuple[int, int]


@cache
def _patterns(words: ClausePatterns) -> tuple[regex.Pattern[str], ...]:
    number = rf"(?P<number>(?:\d{{1,4}}(?:\.\d+)*+|{ROMAN})(?:\.[A-Z]\b)?)(?!\d)"
    letters = rf"\.? ?\(\w{{1,4}}\)|(?<=\)),?\s+(?:{words.joiner}\s+)?\(\w\)"
    part = rf"(?P<part>(?:[a-z]\b|\.\w{{1,2}}\b|{letters}|\s+{words.part})*)"
    item = rf"{number}{part}(?:\.(?=,|\s+(?:{words.joiner}|\p{{Ll}})))?(?:\s*\([\"“]?\p{{Lu}}[^()]{{3,90}}\))?"
    space = r"(?:[^\S\n]*\n)?[^\S\n]*"
    link = rf"[,;]?{space}{words.joiner}(?=\s)|[,;]|{space}(?:{words.through}(?=\s)|[-–])"
    value = f"{words.period}|{words.amount}|{words.percentage}"
    more = rf"(?P<link>{link}){space}(?:{words.section}\s*|(?!{value})){item}"
    return (
        regex.compile(rf"(?<!\w)(?P<word>{words.section})\s*{item}(?:{more})*"),
        regex.compile(rf"\s*(?:{words.through}|[-–])"),
        regex.compile(words.law_after),
        regex.compile(rf"(?r){words.law_before},?\s*"),
        regex.compile(words.elsewhere_after),
        regex.compile(rf"(?r){words.elsewhere_before},?\s*"),
    )


def _names_another(text: str, place: int, words: ClausePatterns) -> bool:
    """Return whether a name of several words starts at about a place, and the document never calls itself so."""
    if not (name := _NAME.match(text, place - 1)):
        return False
    spaced = r"\s+".join(name[0].split())
    is_title = regex.search(rf"(?i){spaced}", text, endpos=_TITLE_CHARACTERS)
    return not is_title and not regex.search(rf"(?i)\b{words.this}\s+{spaced}", text)


def find_citations(text: str, words: ClausePatterns) -> Iterator[Citation]:
    """Yield what each reference cites. A section's own label, such as `Article 2`, is among them."""
    reference, through, law_after, law_before, elsewhere_after, elsewhere_before = _patterns(words)
    for match in reference.finditer(text):
        start, end = match.span()
        before = (text, max(start - 30, 0), start)
        reach: Reach = "inside"
        if sign := law_after.match(text, end) or law_before.match(*before):
            reach = "outside"
        elif sign := elsewhere_after.match(text, end) or elsewhere_before.match(*before):
            reach = "outside" if _names_another(text, sign.end(), words) else "unclear"
        elif _PAGE_NUMBER.fullmatch(text, match.end("word"), end + 2):
            reach = "unclear"
        if sign:
            start, end = min(start, sign.start()), max(end, sign.end())
        word, found = match["word"].lower()[:3].replace("§§", "§"), list[Citation]()
        items = zip(match.spans("number"), match.captures("part"), ["", *match.captures("link")], strict=True)
        for (first, last), part, link in items:
            key = key_of(number := text[first:last])
            if through.match(link):
                is_range = key > found[-1].first and len(key) == len(found[-1].first)
                found[-1] = found[-1]._replace(end=last, last=key, reach=reach if is_range else "unclear")
            else:
                found.append(Citation(first, last, number, key, key, bool(part), word, reach, (start, end)))
        yield from found
