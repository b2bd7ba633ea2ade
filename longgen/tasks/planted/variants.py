"""Finds real sentences with one number, month or name that `reconciliation` can vary between rival sources."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from random import Random

import regex

from longgen.core.documents import Passage
from longgen.core.sampling import between, pick, shuffled, some_of
from longgen.index.names import find_names
from longgen.tasks.base.stage import CorpusFiller
from longgen.wording.locale import ENGLISH

BLANK = "____"
_EXCERPT_TOKENS, _LONG_EXCERPT_TOKENS = 1500, 8000
_DOCUMENTS_SEARCHED = 2000
_SENTENCES_PER_DOCUMENT = 6
_SMALL_CORPUS = 8
_TOURS = 63
_SHORTEST, _LONGEST = 40, 220
# A pattern here opens with its rarest character, which the engine can search for quickly.
_NUMBER = re.compile(r"[1-9](?<![\dA-Za-z.,:/–-].)(?:\d{0,2}(?:,\d{3})+|\d{0,8})(?![\dA-Za-z:/½–-]|[.,]\d)")
_STOPS = frozenset(".。।؟!?")
_MARKUP = re.compile(r'[`*_|<>{}\[\]\\=#@~^"§]|::|://|\.\.|\n\s*\n')
_SEE = re.compile(r"ee (?<=\b[Ss]ee )")
_NUMBERED_PART = regex.compile(
    r"\d(?<=\b(?i:sections?|chapters?|figures?|tables?|pages?|appendix|steps?|rfc|pep)\s+\d)"
)
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER_WORD = re.compile(rf" ({'|'.join(_NUMBER_WORDS)})(?= )")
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


def _rival_numbers(rng: Random, text: str) -> list[str]:
    """Draw similar numbers: a year stays close, a day of the month stays one, and a round figure stays round."""
    number, unit = int(text.replace(",", "")), 1
    if len(text) == 4 and 1000 <= number <= 2100:
        low, high = number - 9, number + 9
    elif number <= 31:
        low, high = (2, 9) if number < 10 else (10, 28)
    else:
        digits = len(str(number))
        unit = 10 ** min(digits - len(str(number).rstrip("0")), digits - 2)
        low, high = max(number * 6 // 10, 10 ** (digits - 1)), min(number * 15 // 10, 10**digits - 1)
    return [format(between(rng, -(-low // unit), high // unit) * unit, "," * ("," in text)) for _ in range(5)]


def _numbers_in(sentence: str) -> list[str]:
    """Return a sentence's figures, or else its months, or else its numbers in words."""
    figures = [figure for figure in _NUMBER.findall(sentence) if figure != "1"]
    return figures or _MONTH.findall(sentence) or _NUMBER_WORD.findall(sentence)


def _one_word_names(stage: CorpusFiller, text: str) -> list[str]:
    return [name for _, name in find_names(text, stage.corpus.languages.by_code["en"]) if name.isalpha()]


def _vary(
    rng: Random, sentence: str, passage: Passage, names: Sequence[str], present: Sequence[str]
) -> Variable | None:
    """Pick one of the parts that are `present` in a sentence, and draw its rivals, from `names` if there are any."""
    if sentence.count(real := pick(rng, present)) > 1 or not _is_plain_prose(sentence):
        return None
    if names:
        rivals = [name for name in some_of(rng, names, min(len(names), 6)) if name not in sentence]
    elif real[0].isdigit():
        rivals = _rival_numbers(rng, real)
    else:
        rivals = some_of(rng, _NUMBER_WORDS if real.islower() else ENGLISH.months, 4)
    if len(values := list(dict.fromkeys([real, *rivals]))[:4]) < 3:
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


def _variables_of(stage: CorpusFiller, passage: Passage, rng: Random) -> Iterator[Variable]:
    """Yield a passage's sentences to vary, in random order. Names vary only once the numbers have run out."""
    text, cuts = passage.text, passage.cuts.tolist()
    spans = [(start, end) for start, end in zip([0, *cuts], cuts, strict=False) if end - start <= _LONGEST]
    spans = [span for span in spans if text[span[1] - 1] in _STOPS] or spans  # the rest are likely captions
    used = set()
    for find in (_numbers_in, partial(_one_word_names, stage)):
        left, names = spans.copy(), [] if find is _numbers_in else sorted(set(find(text)))
        while left and (names or find is _numbers_in):
            sentence = text[slice(*left.pop(int(rng.random() * len(left))))].strip()
            if sentence in used or not (present := find(sentence)):
                continue
            if variable := _vary(rng, sentence, passage, names, present):
                used.add(sentence)
                yield variable


def variables(stage: CorpusFiller, rng: Random) -> Iterator[Variable]:
    """Yield sentences to vary, from the row's anchor and then from documents all over the corpus.

    The nearest would be the same few for many anchors. A quoted document is not also filler, unless the corpus is too
    small to spare it.
    """
    count, salt = len(stage.side.documents), between(rng, 0, _TOURS)
    is_small, start = count <= _SMALL_CORPUS, between(rng, 0, count)
    others = (stage.side.anchor(start + n, salt) for n in range(min(count, _DOCUMENTS_SEARCHED)))
    for document in chain([stage.anchor], filter(stage.anchor.__ne__, others)):
        tokens = _EXCERPT_TOKENS if document == stage.anchor else _LONG_EXCERPT_TOKENS
        found = islice(_variables_of(stage, stage.excerpt(document, tokens), rng), _SENTENCES_PER_DOCUMENT)
        # A document with few such sentences is often passed over, or each of them would be asked about too often.
        first = list(islice(found, least := between(rng, 1, _SENTENCES_PER_DOCUMENT)))
        if is_small or len(first) == least:
            if not is_small and stage.side.tokens > 4 * stage.tokens:
                stage.taken.add(document)
            yield from chain(shuffled(rng, first), found)
