"""Tells an answer from what a model says after it: a remark, which is left out, or a second guess, which spoils it."""

import re
from itertools import pairwise

import regex

BULLET = re.compile(r"\s*(?:[-*•–+]|\d{1,2}[.)])\s+")
CORRECTION = (
    r"(?:wait|actually|correction|sorry|oops|on second thoughts?|on reflection|I (?:miscounted|misread|meant?)"
    r"|no(?=[,.!]))"
)
"""A pattern for the words with which a model starts to correct itself."""

# Anything but the words with which a sentence goes on, as in `may be found in` and `perhaps because`. With a capital,
# such a word starts a quotation.
_VALUE = (
    r"(?:(?=(?-i:(?!Doc)[A-Z][a-z]|A [a-z]))|"
    r"(?!(?:I|you|we|it|this|that|there|an?(?= )|in|on|at|by|to|of|due|because|more|less|some|other|not|found|seen"
    r"|worth|doc\w*(?! \d+\W*$)|the (?:text|doc\w*)|(?-i:[a-z]{3,}(?:ed|ful|ant|ent|ary|ly)))(?![^\s.,])))\S"
)
_OPENING = r"(?:\A|(?<=[(\[;—])|(?<=[.!] ))[^\w(\[;—]{0,8}"
_FALSE = r"(?:false|untrue|incorrect|wrong|made up(?! of)|a lie|not (?:true|right|correct|the case))\b"
_NONE_IS_TRUE = r"none of [^.]{1,60} (?:(?:is|are) (?:true|right|correct)|happened)\b"
FALSITY = re.compile(rf"\b(?:{_FALSE}|{_NONE_IS_TRUE}|den(?:y|ies|ied)\b)", re.I)
"""Finds words that call something untrue."""
# Further on in a remark, `this is wrong` is more likely to be about a rival answer.
_DISOWNS = re.compile(
    rf"\({_FALSE}\)|(?:\A\W{{0,8}}|\()(?:{_NONE_IS_TRUE}|"
    r"(?:all (?:of )?)?(?:these|those|this|that|which|it|the above|the following)"
    rf"(?: (?:statement|sentence|quote|bullet|claim)s?)?(?:'s| is| are)(?: all)? {_FALSE})",
    re.I,
)
_SECOND_GUESSES = (
    _DISOWNS.pattern,
    rf"{_OPENING}(?:or|else|if not|alternatively|alternatives?|runner-up|also(?=\W*:)|on second thoughts?)\b",
    rf"{_OPENING}(?:alternat\w+|other|another|second|backup|possible) (?:answer|guess|option|choice|possib\w+)",
    rf"\b(?:maybe|perhaps|possibly|alternatively|otherwise|or else),?(?: (?:it|the answer)(?:'s| is| was))? {_VALUE}",
    # `It could have been 5, but` rules a value out.
    rf"\b(?:could|might|may) (?:also |well |equally |instead )*(?:be|have been(?![^.]*\bbut\b)) {_VALUE}",
    r"\b(?:is|are|seems?|be) (?:also|equally|just as) (?:possible|plausible|likely|a (?:candidate|possibility))\b",
    r"\b(?:(?:al)?though|but) [^.]{1,60} is possible\b",
    r"\b(?:would|could|might) also (?:be (?:right|correct|valid|acceptable)|fit|work)\b",
    r"\b(?:not (?:sure|certain)|unsure|uncertain|unclear|can(?:no|')t (?:tell|decide))\b[^.]{0,200}\bor\b",
    r"\bif [^.]{1,200}, the answer (?:is|would be)\b",
    r"\b(?P<condition>assuming|if)\b[^.]{1,200}(?:;| and) (?:\S+ ){1,4}\(?(?P=condition)\b",
    r"\b(?:that(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct))|I was wrong|scratch that)\b|[—–.] ?no,",
)
_OTHER_ANSWER = re.compile("|".join(_SECOND_GUESSES), re.I)
_HEADED = regex.compile(r"[\W_]{0,8}(\p{L}[\p{L}\p{M}\d ]{1,30}?)[*_]{0,3} ?[:：](?!//|:)")
_SOURCE_HEADING = re.compile(r"(?:source|citation|reference)s?(?: code)?", re.I)
_COURTESY = re.compile(r"\W*(?:hope|I hope|let me know|thanks?|thank you|done)\b.*", re.I)
_ASIDE = re.compile(rf"\s*[*_]*\(.*\)[*_.]*\s*|{_COURTESY.pattern}", re.I)
_MOST_ITEM_WORDS = 6

_ABBREVIATION = r"\b(?:\p{L}|Mr|Mrs|Ms|Dr|Prof|St|Mt|No|Nos|vs|Gen|Gov|Sen|Rep|Rev|Capt|Col|Lt|Jr|Sr|Inc|Co|Ltd)"
_STARTER = r"(?:It|This|That|These|Those|He|She|They|I|We|There|See|Both|Confidence|Sources?|Hope|Or|Maybe|Perhaps)\b"
# A next sentence needs some length, or else it may be the next item of a list.
_SENTENCE_END = regex.compile(
    rf"[.!][\"”')]? +(?={_STARTER}|The \p{{Ll}}+ \S+ )"
    rf"|(?<!{_ABBREVIATION})[.!।][\"”')]? +(?=[\p{{Lu}}\p{{Lo}}][^\s.;]*(?: [^\s.;]+){{3}})"
    r"|。(?=\w{4})"
)
_JOINED_ITEM = re.compile(r"(?<=[.!。]); ")
_PREAMBLE = re.compile(r"(?:I|We|Let|After|Looking|First|To)\b(?:'\w+)? [a-z]")


def offers_another(said: str, gold: str = "") -> bool:
    """Return whether text gives a second guess or takes an answer back, in words that are not the gold's own."""
    found, in_gold = (len(_OTHER_ANSWER.findall(text.replace("’", "'"))) for text in (said, gold))
    return found > in_gold


def disowns(line: str) -> bool:
    """Return whether a remark calls the answer untrue, as `None of these is true` and `False claims:` do."""
    return bool(_DISOWNS.search(line) or (line.rstrip("*_ ").endswith(":") and FALSITY.search(line)))


def is_courtesy(line: str) -> bool:
    """Return whether a line only closes a reply, as `Let me know if you need more` does."""
    return bool(_COURTESY.fullmatch(line))


def look_alike(one: str, other: str) -> bool:
    """Return whether two short texts have figures, capitals and small letters word for word, as rival answers do."""

    def look(text: str) -> list[tuple[bool, bool]]:
        return [(word[0].isdigit(), word[0].isupper()) for word in re.findall(r"\w+(?:[-,.]\w+)*", text)]

    return look(one) == look(other) and one.casefold().strip(" .") != other.casefold().strip(" .")


def names_source(line: str) -> bool:
    """Return whether a line is of the form `Source: R-417`."""
    return bool((heading := _HEADED.match(line)) and _SOURCE_HEADING.fullmatch(heading[1]))


def continues(line: str, first: str) -> bool:
    """Return whether a line is one more item of the answer whose first line is `first`, and not a remark on it."""
    if not any(map(str.isalnum, line)) or _ASIDE.fullmatch(line):
        return False
    if BULLET.match(line) and (BULLET.match(first) or first.rstrip("* ").endswith(":")):
        return True
    if _HEADED.match(line) and not _HEADED.match(first):  # such as `Confidence: high`
        return False
    short = len(line.split()) <= _MOST_ITEM_WORDS + bool(BULLET.match(line))
    return short and not line.rstrip("*_ ").endswith((".", "!", "?", ":", "。"))


def count_sentences(text: str) -> int:
    """Return the number of sentences in a line, as `first_sentences` counts them."""
    return len(_SENTENCE_END.findall(text)) + 1


def split_sentences(text: str) -> list[str]:
    """Return the sentences of a line. A short one may stay with the sentence before it."""
    edges = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(edges)]


def first_sentences(text: str, gold: str) -> str:
    """Return an answer without the sentences beyond the gold's number, unless they give a second guess.

    Where the lines of a list were joined, each line keeps that many.
    """
    count, may_have_preamble = count_sentences(gold), not _PREAMBLE.match(gold)

    def shortened(line: str) -> str:
        ends = list(_SENTENCE_END.finditer(line))[count - 1 :]
        if not ends or (may_have_preamble and _PREAMBLE.match(line)) or offers_another(line[ends[0].start() :]):
            return line
        return line[: ends[0].end()].rstrip()

    return "; ".join(map(shortened, _JOINED_ITEM.split(text)))
