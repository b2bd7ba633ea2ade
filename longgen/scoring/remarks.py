"""Tells an answer from what a model says after it: a remark, which is left out, or a second guess, which spoils it."""

import re

import regex

BULLET = re.compile(r"\s*(?:[-*•–+]|\d{1,2}[.)])\s+")
CORRECTION = (
    r"(?:wait|actually|correction|sorry|oops|on second thoughts?|on reflection|I (?:miscounted|misread|meant?)"
    r"|no(?=[,.!]))"
)
"""A pattern for the words with which a model starts to correct itself."""

_VALUE = r"[\W_]{0,4}(?:\d|(?!I\b|Doc)(?-i:[A-Z])|the (?!text|doc))"
_OTHER_ANSWER = re.compile(
    r"\A\W*(?:or|alternatively|(?:alternat\w+|other|another|second|backup|possible) (?:answer|guess|option|possib\w+)"
    r"|alternatives?|also(?=\W*:))\b"
    rf"|\b(?:maybe|perhaps|possibly|alternatively|or else),?(?: it(?:'s| is| was))? {_VALUE}"
    rf"|\b(?:it|that|this|answer) (?:could|might|may) (?:also |well |equally |instead )*(?:be|have been) {_VALUE}"
    r"|\b(?:is|are|seems?) (?:also|equally|just as) (?:possible|plausible|likely)\b"
    r"|\b(?:that(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct))|I was wrong|scratch that)\b",
    re.I,
)
_HEADED = regex.compile(r"[\W_]{0,8}(\p{L}[\p{L}\p{M}\d ]{1,30}?)[*_]{0,3} ?[:：](?!//|:)")
_SOURCE_HEADING = re.compile(r"(?:source|citation|reference)s?(?: code)?", re.I)
_ASIDE = re.compile(r"\s*[*_]*\(.*\)[*_.]*\s*|\W*(?:hope|I hope|let me know|thanks?|thank you)\b.*", re.I)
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


def offers_another(remark: str) -> bool:
    """Return whether what follows an answer gives a second guess, or takes the answer back."""
    return bool(_OTHER_ANSWER.search(remark.replace("’", "'")))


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


def first_sentences(text: str, count: int) -> str:
    """Return an answer without the sentences that follow its first `count`, unless they give a second guess.

    Where the lines of a list were joined, each line keeps that many.
    """

    def shortened(line: str) -> str:
        ends = list(_SENTENCE_END.finditer(line))[count - 1 :]
        if not ends or _PREAMBLE.match(line) or any(offers_another(line[end.end() :]) for end in ends):
            return line
        return line[: ends[0].end()].rstrip()

    return "; ".join(map(shortened, _JOINED_ITEM.split(text)))
