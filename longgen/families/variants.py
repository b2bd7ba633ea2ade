"""Finds real sentences with one number, month or name that `reconciliation` can vary between rival sources."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from longgen.core.documents import Passage
from longgen.core.sampling import between, pick, shuffled
from longgen.drafting.stage import CorpusStage, terms_in
from longgen.wording.locale import ENGLISH

BLANK = "____"
_EXCERPT_TOKENS = 1500
_DOCUMENTS_SEARCHED = 2000
_SENTENCES_PER_DOCUMENT = 6
_SHORTEST, _LONGEST = 40, 220
_NUMBER = re.compile(r"[1-9](?<![\dA-Za-z.,:/–-].)(?:\d{0,2}(?:,\d{3})+|\d{0,8})(?![\dA-Za-z:/½–-]|[.,]\d)")
_STOPS = frozenset(".。।؟!?")
_MONTH = re.compile("|".join(rf"{month}(?<=[a-z,\d] {month})\b" for month in ENGLISH.months if month != "May"))


@dataclass(frozen=True, slots=True)
class Variable:
    """A real sentence, `before + value + after`. `values` holds the real value and its rivals, in random order."""

    before: str
    after: str
    values: list[str]
    passage: Passage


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
    """Pick a number, else a month, else a name in the sentence, and draw its rivals. Return None on failure."""
    if numbers := [n for n in _NUMBER.findall(sentence) if n != "1"]:
        real = pick(rng, numbers)
        rivals = [_rival_number(rng, real) for _ in range(5)]
    elif month := _MONTH.search(sentence):
        real, rivals = month[0], rng.sample(ENGLISH.months, 4)
    elif names and (own := terms_in(sentence)):
        real, rivals = pick(rng, own), [name for name in rng.sample(names, min(len(names), 6)) if name not in sentence]
    else:
        return None
    values = list(dict.fromkeys([real, *rivals]))[:4]
    if len(values) < 3 or sentence.count(real) > 1:
        return None
    before, _, after = sentence.partition(real)
    return Variable(before, after, shuffled(rng, values), passage)


def _quotable(passage: Passage, rng: Random) -> Iterator[str]:
    """Yield medium-length sentences in random order. If any end in a full stop, skip the rest as captions."""
    text, cuts = passage.text, passage.cuts.tolist()
    spans = [(start, end) for start, end in zip([0, *cuts], cuts, strict=False) if end - start <= _LONGEST]
    for start, end in shuffled(rng, [span for span in spans if text[span[1] - 1] in _STOPS] or spans):
        sentence = text[start:end].strip()
        # Count bytes, since scripts without spaces need only a third as many characters.
        if (
            len(sentence.encode()) >= _SHORTEST
            and '"' not in sentence
            and "\n" not in sentence
            and "__" not in sentence
        ):
            yield sentence


def variables(stage: CorpusStage, rng: Random) -> Iterator[Variable]:
    """Yield sentences to vary from the related documents, nearest first. Names vary only where numbers are scarce.

    A document that is quoted is not also filler, unless the corpus is too small to spare it.
    """
    for document in islice(stage.related(), _DOCUMENTS_SEARCHED):
        passage = stage.excerpt(document, _EXCERPT_TOKENS)
        quoted: set[str] = set()
        for by_name, most in ((False, _SENTENCES_PER_DOCUMENT), (True, 2)):
            names = sorted(set(terms_in(passage.text))) if by_name and len(quoted) < most else []
            for sentence in _quotable(passage, rng):
                if len(quoted) >= most:
                    break
                if sentence not in quoted and (variable := _vary(rng, sentence, passage, names)):
                    quoted.add(sentence)
                    if stage.side.tokens > 4 * stage.tokens and len(stage.side.documents) > 8:
                        stage.taken.add(document)
                    yield variable
