"""Finds real sentences with one number, month or name that `reconciliation` can vary between rival sources."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import regex

from longgen.core.documents import Passage
from longgen.core.sampling import between, pick, shuffled
from longgen.tasks.base.stage import CorpusFiller, terms_in
from longgen.wording.locale import ENGLISH

BLANK = "____"
_EXCERPT_TOKENS, _LONG_EXCERPT_TOKENS = 1500, 8000
_DOCUMENTS_SEARCHED = 2000
_SENTENCES_PER_DOCUMENT = 6
_SMALL_CORPUS = 8
_SHORTEST, _LONGEST = 40, 220
_NUMBER = re.compile(r"[1-9](?<![\dA-Za-z.,:/–-].)(?:\d{0,2}(?:,\d{3})+|\d{0,8})(?![\dA-Za-z:/½–-]|[.,]\d)")
_STOPS = frozenset(".。।؟!?")
_MARKUP = re.compile(r'[`*_|<>{}\[\]\\=#@~^"§]|::|://|\.\.|\n\s*\n')
_SEE = re.compile(r"ee (?<=\b[Ss]ee )")
_NUMBERED_PART = regex.compile(
    r"\d(?<=\b(?i:sections?|chapters?|figures?|tables?|pages?|appendix|steps?|rfc|pep)\s+\d)"
)
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = re.compile(rf"(?<= )(?:{'|'.join(_NUMBER_WORDS)})(?= )")
_MONTH = re.compile("|".join(rf"{month}(?<=[a-z,\d] {month})\b" for month in ENGLISH.months if month != "May"))


@dataclass(frozen=True, slots=True)
class Variable:
    """A real sentence with one part that can vary.

    Attributes:
        before: The text before that part, on one line.
        after: The text after it.
        values: The real value and its rivals, in random order.
        passage: The text that the sentence comes from.
        guard: The longest part of the sentence that is the same there, whatever its value and its line breaks.
    """

    before: str
    after: str
    values: list[str]
    passage: Passage
    guard: str


def _rival_number(rng: Random, text: str) -> str:
    """Draw a similar number: a year stays close, a day of the month stays one, and a round figure stays round."""
    number = int(text.replace(",", ""))
    if len(text) == 4 and 1000 <= number <= 2100:
        return str(number + between(rng, -9, 9))
    if number <= 31:
        return str(between(rng, 2, 9) if number < 10 else between(rng, 10, 28))
    digits = len(str(number))
    unit = 10 ** min(digits - len(str(number).rstrip("0")), digits - 2)
    low, high = max(number * 6 // 10, 10 ** (digits - 1)), min(number * 15 // 10, 10**digits - 1)
    rival = between(rng, -(-low // unit), high // unit) * unit
    return f"{rival:,}" if "," in text else str(rival)


def _vary(rng: Random, sentence: str, passage: Passage, names: Sequence[str]) -> Variable | None:
    """Pick a figure, else a month, else a number in words, else a name, and draw its rivals, if there is one."""
    if numbers := [n for n in _NUMBER.findall(sentence) if n != "1"]:
        real = pick(rng, numbers)
        rivals = [_rival_number(rng, real) for _ in range(5)]
    elif month := _MONTH.search(sentence):
        real, rivals = month[0], rng.sample(ENGLISH.months, 4)
    elif word := _NUMBER_WORD.search(sentence):
        real, rivals = word[0], rng.sample(_NUMBER_WORDS, 4)
    elif names and (own := terms_in(sentence)):
        real, rivals = pick(rng, own), [name for name in rng.sample(names, min(len(names), 6)) if name not in sentence]
    else:
        return None
    values = list(dict.fromkeys([real, *rivals]))[:4]
    if len(values) < 3 or sentence.count(real) > 1:
        return None
    before, _, after = " ".join(sentence.split()).partition(real)
    guard = max(sentence.replace(real, "\n").splitlines(), key=len).strip()
    return Variable(before, after, shuffled(rng, values), passage, guard)


def _is_plain_prose(sentence: str) -> bool:
    """Return whether a sentence says something by itself: it has no markup, and is no fragment or cross-reference."""
    # Count bytes, since scripts without spaces need only a third as many characters.
    if len(sentence.encode()) < _SHORTEST or not sentence[0].isalpha() or sentence[0].islower():
        return False
    return not (_MARKUP.search(sentence) or _SEE.search(sentence) or _NUMBERED_PART.search(sentence))


def _quotable(passage: Passage, rng: Random) -> list[str]:
    """Return medium-length sentences in random order. If any end in a full stop, skip the rest as captions."""
    text, cuts = passage.text, passage.cuts.tolist()
    spans = [(start, end) for start, end in zip([0, *cuts], cuts, strict=False) if end - start <= _LONGEST]
    spans = [span for span in spans if text[span[1] - 1] in _STOPS] or spans
    return [text[start:end].strip() for start, end in shuffled(rng, spans)]


def _variables_of(passage: Passage, rng: Random) -> list[Variable]:
    """Return some sentences of a passage to vary, in random order. Names vary only where numbers are scarce."""
    sentences, found = _quotable(passage, rng), dict[str, Variable]()
    for by_name in (False, True):
        names = sorted(set(terms_in(passage.text))) if by_name else []
        for sentence in sentences:
            if len(found) == _SENTENCES_PER_DOCUMENT:
                return shuffled(rng, list(found.values()))
            if sentence not in found and _is_plain_prose(sentence) and (own := _vary(rng, sentence, passage, names)):
                found[sentence] = own
    return shuffled(rng, list(found.values()))


def _excerpts(stage: CorpusFiller, rng: Random) -> Iterator[tuple[int, Passage]]:
    """Yield some of the row's anchor, and then more of other documents.

    Those are drawn at random, since the nearest ones would be the same few for many anchors.
    """
    yield stage.anchor, stage.excerpt(stage.anchor, _EXCERPT_TOKENS)
    documents = stage.side.documents
    for n in rng.sample(range(len(documents)), min(len(documents), _DOCUMENTS_SEARCHED)):
        if (document := int(documents[n])) != stage.anchor:
            yield document, stage.excerpt(document, _LONG_EXCERPT_TOKENS)


def variables(stage: CorpusFiller, rng: Random) -> Iterator[Variable]:
    """Yield sentences to vary. A quoted document is not also filler, unless the corpus is too small to spare it."""
    is_small = len(stage.side.documents) <= _SMALL_CORPUS
    for document, passage in _excerpts(stage, rng):
        found = _variables_of(passage, rng)
        # A document with few such sentences is often passed over, or each of them would be asked about too often.
        if is_small or rng.random() * _SENTENCES_PER_DOCUMENT < len(found):
            if not is_small and stage.side.tokens > 4 * stage.tokens:
                stage.taken.add(document)
            yield from found
