"""The answers of `clauses`: sections, headings, defined terms, and values as a contract writes them."""

import json
import re
import unicodedata
from typing import Any

import regex

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.answer_types.literals import ValuesAnswer
from longgen.scoring.answer_types.real_text import DocumentsAnswer
from longgen.scoring.result import UNPARSED, Score, score_set
from longgen.scoring.values import without_remark

_SECTION = re.compile(r"(?<![A-Za-z\d.])(?:\d+(?:\.\d+)*|[IVX]+(?![A-Za-z]))(?:\.[A-Z](?![A-Za-z]))?")
_ASIDE = re.compile(r"\([^()]*\)|\"[^\"]*\"|“[^“”]*”|\b(?:Abs\.|Absatz|Satz|Nr\.|Do[ck]ument) ?\d+")
_UNSURE = re.compile(r"\b(?:or|maybe|perhaps|possibly|not)\b|\?", re.I)
_TOKEN = regex.compile(r"\d+(?:[.,]\d+)*|\p{L}+|[%\p{Sc}]")
_IN_WORDS_AND_FIGURES = re.compile(r"([^()\d]+)\(([^()]*\d[^()]*)\)(.*)")
_OBJECT = regex.compile(r'\{(?:"(?:[^"\\\n]|\\.)*+"|[^{}"])*+\}')


def _sections_named(text: str, gold: list[str]) -> list[str | None]:
    """Return the gold's item for each section that a text names, or None. A lettered part counts as its section."""
    wanted = {number.removesuffix(".0"): number for number in gold}
    text = _ASIDE.sub(" ", unicodedata.normalize("NFKC", text))
    named = (number.removesuffix(".0") for number in _SECTION.findall(text))
    return [wanted.get(number) or wanted.get(re.sub(r"\.[A-Z]$", "", number)) for number in dict.fromkeys(named)]


def _readings(value: str) -> set[tuple[str, ...]]:
    """Return the words of a value. `thirty (30) days` is read as `thirty days` and as `30 days`."""
    value = unicodedata.normalize("NFKC", value).casefold()
    both = _IN_WORDS_AND_FIGURES.fullmatch(value)
    texts = [f"{both[1]} {both[3]}", f"{both[2]} {both[3]}"] if both else [value]
    texts = [re.sub(r"[.,]00\b|\bus ?(?=\$)", "", re.sub(r"per ?cent|prozent", "%", text)) for text in texts]
    endings = r"(?<=[a-z]{3})(?:s|en|e|n)$|(?<=\d)[.,](?=\d{3}\b)"
    return {tuple(re.sub(endings, "", token) for token in _TOKEN.findall(text)) for text in texts}


class SectionsAnswer(DocumentsAnswer):
    """The numbers of some sections, in any order. What stands in brackets or quotation marks does not count."""

    name = "sections"
    names_documents = False
    json_shape = "[<text>, ...]"

    def score(self, text: str, gold: Any) -> Score:
        if _UNSURE.search(_ASIDE.sub(" ", text)):
            return UNPARSED
        found = _sections_named(text, gold)
        return score_set(found, len(gold)) if found or not self.says_none(text) else Score(0.0)


class HeadingAnswer(AnswerType):
    """A section's heading, which may come with the section's number."""

    name = "heading"
    metric = "exact match of words"

    def score(self, text: str, gold: Any) -> Score:
        unnumbered = re.sub(rf"^\W*(?:\S+ )?{_SECTION.pattern}(?!\w)", "", text)
        said = (_TOKEN.findall(reading.casefold()) for reading in (text, without_remark(text), unnumbered))
        return Score(float(_TOKEN.findall(gold.casefold()) in said))


class DefinedTermsAnswer(ValuesAnswer):
    """Defined terms, in any order, each in the singular or the plural."""

    name = "defined_terms"
    metric = "recall at full precision"
    partial_credit = True

    def is_right(self, text: str, gold: str) -> bool:
        endings = ("", "s", "es", "e", "en", "n", "(s)")
        return any(ValuesAnswer.is_right(self, text, gold + ending) for ending in endings)


class StatedValueAnswer(AnswerType):
    """A period, an amount or a percentage. One that is written in words and in figures may be given in either."""

    name = "stated_value"
    metric = "exact match"

    def score(self, text: str, gold: Any) -> Score:
        said = {reading for part in (text, without_remark(text)) for reading in _readings(part.rstrip(". "))}
        return Score(float(not said.isdisjoint(_readings(gold))))


class SectionValuesAnswer(LongAnswer):
    """A JSON list of `{"section", "value"}` objects, in any order. Other keys, such as `quote`, do not count."""

    name = "section_values"
    metric = "recall at full precision"
    ordered = False
    json_shape = '[{"section": <text>, "value": <text>, "quote": <text>}, …]'

    def write(self, gold: Any) -> str:
        items = ",\n".join(f"  {json.dumps(item, ensure_ascii=False)}" for item in gold)
        return f"```json\n[\n{items}\n]\n```"

    def from_json(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def item_key(self, item: Any) -> str:
        return super().item_key([item["section"], item["value"]] if item else item)

    def substrings(self, gold: Any) -> list[str]:
        return [item["value"] for item in gold]

    def score(self, text: str, gold: Any) -> Score:
        try:
            given = [json.loads(found) for found in _OBJECT.findall(self.after_label(text))]
            said = [(str(item["section"]), _readings(str(item["value"]))) for item in given]
        except (ValueError, KeyError):
            return UNPARSED
        numbers, found = [item["section"] for item in gold], list[int | None]()
        for section, readings in said:
            in_section = (n for n, number in enumerate(numbers) if _sections_named(section, numbers) == [number])
            matches: list[int | None] = [n for n in in_section if readings & _readings(gold[n]["value"])]
            found += matches or [None]
        return score_set(found, len(gold))
