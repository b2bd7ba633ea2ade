"""Answers that point into the real text: documents by their numbers, quotations, speakers, and one choice per gap."""

import re
import unicodedata
from typing import Any

import regex

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.answer_types.short import SequenceAnswer, SetAnswer, TextAnswer
from longgen.scoring.items import write_value
from longgen.scoring.remarks import BULLET, disowns
from longgen.scoring.result import UNPARSED, Score, score_set
from longgen.scoring.values import (
    canonical,
    is_in_doubt,
    join_digit_groups,
    quoted_terms,
    terms,
    without_last_remark,
    without_remark,
    words,
)
from longgen.wording.locale import ENGLISH

_NUMBER = re.compile(r"\d+")
_RANGE = re.compile(r"(\d{1,7}) ?(?:-|–|to|through) ?(\d{1,7})")
_MOST_IN_RANGE = 1000
_QUOTED_TITLE = re.compile(r'"(?!(?:Document )?\d{1,3}")[^"]*"(?!\d)')
_UNSURE = re.compile(r"\b(?:or|maybe|perhaps|possibly|not(?= (?:in )?(?:document )?\d))\b|\?", re.I)
_ITEM_LABEL = regex.compile(r"^\W*(?:[^\W\d]+ ?)?\d{1,3}\W*?[:：.)\]=]\W*(?=\w)|^\W*[^\W\d]+ \d{1,3} (?=\w)")


def _same_words(text: str, gold: str) -> bool:
    said = canonical(text)
    return terms(canonical(gold)) in (terms(said), terms(join_digit_groups(said)))


class DocumentsAnswer(SetAnswer):
    """The numbers of some documents, in any order. Every number in the answer counts as one that is named."""

    name = "documents"
    names_documents = True
    json_shape = "[<document>, ...]"

    def score(self, text: str, gold: Any) -> Score:
        text = without_remark(canonical(text).replace("[", "")).replace(",", ", ")
        text = _QUOTED_TITLE.sub("", text)
        if _UNSURE.search(text):
            return UNPARSED
        named = {int(number) for number in _NUMBER.findall(text)}
        for low, high in (map(int, found) for found in _RANGE.findall(text)):
            named.update(range(low, min(high, low + _MOST_IN_RANGE)))
        if not named:
            return Score(0.0) if self.says_none(text) else UNPARSED
        wanted = set(gold if isinstance(gold, list) else [gold])
        return score_set([number if number in wanted else None for number in named], len(wanted))

    def render(self, gold: Any) -> str:
        return self.locale.none if gold is None else self.write(gold)

    def to_json(self, gold: Any) -> Any:
        return [] if gold is None and self.json_shape.startswith("[") else gold

    def says_none(self, text: str) -> bool:
        said = words(without_remark(text))
        return said in (words(self.locale.none), words(ENGLISH.none)) or super().says_none(text)


class DocumentAnswer(DocumentsAnswer):
    """The number of one document."""

    name = "document"
    json_shape = "<document>"
    metric = "exact match"


class QuotationAnswer(AnswerType):
    """Words from the text. All must be there, in order, and no others. Case and punctuation do not count."""

    name = "quotation"
    metric = "exact match of words"

    def score(self, text: str, gold: Any) -> Score:
        quoted = re.findall(r'["“«„「]([^"“”«»„「」]+)["”»“」]', text)
        readings = [text, without_remark(text)]
        if len(quoted) == 1 and not is_in_doubt(without_remark(text.replace(quoted[0], ""))):
            readings += quoted
        return Score(float(any(_same_words(reading, gold) for reading in readings)))


class SentencesAnswer(LongAnswer):
    """Whole sentences, one on each line, in any order."""

    name = "sentences"
    in_bullets = True
    json_shape = "[<text>, ...]"
    metric = "recall at full precision"
    ordered = False

    def write(self, gold: Any) -> str:
        return "\n".join(f"- {sentence}" for sentence in gold)

    def from_json(self, value: Any) -> str:
        return self.write(map(write_value, value if isinstance(value, list) else [value]))

    def score(self, text: str, gold: Any) -> Score:
        lines = [line for line in self.after_label(text).splitlines() if words(line)]
        items = [line[mark.end() :] for line in lines if (mark := BULLET.match(line))] or lines
        denials = [line for line in lines if not BULLET.match(line) and disowns(line)]
        said, wanted = set(map(quoted_terms, items + denials)), set(map(quoted_terms, gold))
        return score_set([sentence if sentence in wanted else None for sentence in said], len(gold))


class MatchingAnswer(AnswerType):
    """One item for each gap or blank, in order. Each earns its share, provided that the reply has one for each."""

    name = "matching"
    json_shape = "[<text>, ...]"
    metric = "share of items right"

    def score(self, text: str, gold: Any) -> Score:
        text = unicodedata.normalize("NFKC", text)
        text = text if any(without_remark(str(item)) != str(item) for item in gold) else without_last_remark(text)
        items = [item for item in re.split(r";" if ";" in text else r"[,،、](?!\d{3}\b)", text) if words(item)]
        if len(items) != len(gold) and all(len(str(item)) == 1 for item in gold):
            items = re.findall(r"\b[A-Z]\b", text) if not re.search(r"\bor\b|/", text) else []
        if len(items) != len(gold):
            return UNPARSED
        right = sum(
            _same_words(item, str(wanted)) or _same_words(_ITEM_LABEL.sub("", item), str(wanted))
            for item, wanted in zip(items, gold, strict=True)
        )
        return Score(right / len(gold), "ok", right / len(gold), right / len(gold))


class SpeakerAnswer(TextAnswer):
    """A speaker's name. `scoring["long_labels"]` maps labels that add a role to their names, and either is right."""

    name = "speaker"

    def score(self, text: str, gold: Any) -> Score:
        for label, name in self.scoring.get("long_labels", {}).items():
            text = text.replace(label, name)
        if isinstance(gold, str) and "," not in gold and re.search(r"\w, (?!Doc)[A-Z]", without_remark(text)):
            return UNPARSED  # several speakers
        return super().score(text, gold)


class SpeakersAnswer(SpeakerAnswer, SequenceAnswer):
    """Speakers' names in order, each of which is read as in `SpeakerAnswer`."""

    name = "speakers"
    json_shape = "[<text>, ...]"
