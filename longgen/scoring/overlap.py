"""The standard overlap metrics for free text."""

import re
from collections import Counter
from itertools import pairwise

from longgen.scoring.remarks import FALSITY, look_alike
from longgen.scoring.values import SPELT, canonical, join_digit_groups, terms, without_remark, words
from longgen.wording.locale import ENGLISH

_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
_WITHIN_WORD = re.compile(r"(?<=\w)'(?=\w)|(?<=\b[^\W\d])\.(?=[^\W\d]\b)")  # O'Brien, U.S.
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_IN_DIGITS = {**{w: str(n) for w, n in SPELT.items() if w != "none"}, **{w: str(n) for n, w in enumerate(_ORDINALS, 1)}}
_EITHER = re.compile(r"\b(?:or|vs|versus)\b|(?<=\D)/(?=\D)|[;|]", re.I)
_SIDE_BY_SIDE = re.compile(r" and |\. | \(")
_LISTED = re.compile(r", | and |\. ")
_MOST_ADDED_PARTS = 2  # as in `Austin, Texas, USA`
_NEGATION = re.compile(r"\b(?:not|never|neither)\b|n['’]t\b", re.I)


def f1(shared: int, given: int, wanted: int) -> float:
    """Return the F1 of `shared` items, among `given` predicted ones and `wanted` gold ones."""
    return 2 * shared / (given + wanted) if shared else 0.0


def _tokens(text: str) -> list[str]:
    """Return a short answer's terms without articles, and with one spelling for each number and date."""
    text = join_digit_groups(canonical(text))
    text = _ISO_DATE.sub(lambda day: f"{int(day[3])} {ENGLISH.months[int(day[2]) - 1]} {day[1]}", text)
    tokens: list[str] = []
    found = terms(_WITHIN_WORD.sub("", text))
    for before, term, following in zip(["", *found], found, [*found[1:], ""], strict=False):
        if term in ENGLISH.articles and following:  # the last word of `vitamin A` is no article
            continue
        if SPELT.get(before, 0) >= 20 and 0 < SPELT.get(term, 0) < 10:
            tokens[-1] = str(SPELT[before] + SPELT[term])
        elif (term, following) == ("one", "of"):
            tokens.append(term)
        elif term != "percent" or not _is_number(before):  # the sign is left out too
            tokens.append(_IN_DIGITS.get(term) or _ORDINAL_ENDING.sub("", term))
    return tokens


def _is_number(token: str) -> bool:
    return any(map(str.isdigit, token))


def _has_wrong_number(given: list[str], wanted: list[str]) -> bool:
    """Return whether an answer has none of the gold's numbers, has another in the place of one, or lists several."""
    said, right = set(filter(_is_number, given)), set(filter(_is_number, wanted))
    if not right:
        return False
    listed = pairwise(token for token in given if token not in ("and", "to"))
    rival = any({one, other} & right and {one, other} & (said - right) for one, other in listed)
    return not said & right or bool(said - right and right - said) or rival


def hedges(reply: str, reference: str) -> bool:
    """Return whether a short answer offers alternatives that the gold does not, or is a much longer list."""
    said = without_remark(reply)
    if len(_EITHER.findall(said)) > len(_EITHER.findall(reference)) and not same_answer(said, reference):
        return True
    parts = _SIDE_BY_SIDE.split(said.removeprefix("between "))
    others = [part for part in parts if not same_answer(part, reference)]
    if len(others) < len(parts) and any(look_alike(part, reference) for part in others):
        return True
    return len(_LISTED.findall(said)) > len(_LISTED.findall(reference)) + _MOST_ADDED_PARTS


def same_answer(reply: str, reference: str) -> bool:
    """Return whether two short answers differ only in case, punctuation, articles and the spelling of numbers."""
    given, wanted = _tokens(reply), _tokens(reference)
    if not wanted:
        return canonical(reply).strip(" .\"'") == canonical(reference).strip(" .\"'")
    return "".join(given) == "".join(wanted) and [*filter(_is_number, given)] == [*filter(_is_number, wanted)]


def _contradicts(reply: str, reference: str) -> bool:
    negated = any(denial.search(reply) and not denial.search(reference) for denial in (_NEGATION, FALSITY))
    return negated or _has_wrong_number(_tokens(reply), _tokens(reference))


def contains_answer(reply: str, reference: str) -> bool:
    """Return whether a short answer has the gold's words in a run, and neither denies them nor has a wrong number."""
    given, wanted = (f" {' '.join(_tokens(text))} " for text in (reply, reference))
    return same_answer(reply, reference) or (
        wanted in given and not wanted.isspace() and not _contradicts(reply, reference)
    )


def token_f1(reply: str, reference: str) -> float:
    """Return SQuAD's F1 over shared words, but with signs and symbols kept, and 0 for a wrong number or a denial."""
    if same_answer(reply, reference):
        return 1.0
    if _contradicts(reply, reference):
        return 0.0
    given, wanted = Counter(_tokens(reply)), Counter(_tokens(reference))
    return f1((given & wanted).total(), given.total(), wanted.total())


def rouge_l(reply: str, reference: str) -> float:
    """Return the ROUGE-L F1, with no stemming, in any script.

    The longest common subsequence is found with one bit for each word of the reference (Hyyrö's method), so
    a reply of 100,000 words takes a fraction of a second.
    """
    given, wanted = words(reply), words(reference)
    if not wanted:
        return float(reply.strip() == reference.strip())
    places: dict[str, int] = {}
    for place, word in enumerate(wanted):
        places[word] = places.get(word, 0) | 1 << place
    row = ones = (1 << len(wanted)) - 1
    for word in given:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & ones
    return f1(len(wanted) - row.bit_count(), len(given), len(wanted))
