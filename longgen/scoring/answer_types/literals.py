"""Answers that are copied from tables, logs and code, where symbols count: `C#` is not `C++`, nor `_load` `load`."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.items import score_item
from longgen.scoring.result import UNPARSED, Score, score_sequence, score_set
from longgen.scoring.values import canonical, plain_punctuation, with_english_separators, without_remark
from longgen.wording.locale import ENGLISH

_NUMBER_OR_DATE = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?|\d{4}-\d\d-\d\d")
_WRAPPING = " \"'`“”„‘’«»「」✅✓"
_LABEL_OR_UNDERSCORE = re.compile(r"(?i)_{0,3}(?:final )?answer_* ?[:：]_*|_")
_KEPT_UNDERSCORE = "\ue000"
_ITEM_NUMBER = re.compile(r"^(?:and |(?:[^\W\d_]+ )?\d{1,3} ?(?:[.):]|->|[-=→]) +)")


def _bare(text: str) -> str:
    return plain_punctuation(text.replace("**", "").replace("`", "")).lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.。")


class ValueAnswer(AnswerType):
    """One value, stored as text. Quotes and letter case do not count, and a number or date may be in any usual form."""

    name = "value"
    metric = "exact match"

    def parse(self, reply: str, *, cut_short: bool) -> str | Score:
        # Underscores around an answer are otherwise taken for Markdown.
        kept = _LABEL_OR_UNDERSCORE.sub(lambda match: _KEPT_UNDERSCORE if match[0] == "_" else match[0], reply)
        text = super().parse(kept.replace(f"\\{_KEPT_UNDERSCORE}", _KEPT_UNDERSCORE), cut_short=cut_short)
        return text if isinstance(text, Score) else text.replace(_KEPT_UNDERSCORE, "_")

    def score(self, text: str, gold: Any) -> Score:
        return Score(float(self.is_right(text, gold)))

    def is_right(self, text: str, gold: str) -> bool:
        """Return whether one item of a reply gives a value."""
        readings = {text, without_remark(text), _ITEM_NUMBER.sub("", text), re.sub(r"^(__?)(.+)\1$", r"\2", text)}
        if _bare(gold).casefold() in {_bare(reading).casefold() for reading in readings}:
            return True
        numbers = {text} if self.locale is ENGLISH else {text, with_english_separators(text)}
        return bool(_NUMBER_OR_DATE.fullmatch(gold)) and any(score_item(canonical(n), gold).value for n in numbers)

    def items(self, text: str, gold: list[str]) -> list[str]:
        """Split a list at semicolons, or failing that at commas and arrows, unless the gold's items have commas."""
        text = unicodedata.normalize("NFKC", text)
        by_comma = ";" not in text and not any("," in item for item in gold)
        return [item.strip() for item in re.split(r"[,،、]|->|→" if by_comma else ";", text) if _bare(item)]


class ValuesAnswer(ValueAnswer):
    """A set of values. All must be there and no others, as in the result of a query."""

    name = "values"
    json_shape = "[<text>, ...]"
    metric = "exact match of the set"
    ordered = False
    partial_credit = False

    def score(self, text: str, gold: Any) -> Score:
        found = [next((one for one in gold if self.is_right(item, one)), None) for item in self.items(text, gold)]
        score = score_set(found, len(gold))
        return score if self.partial_credit else replace(score, value=float(score.value == 1))


class ValueSequenceAnswer(ValueAnswer):
    """Values that must all be there, in the gold's order and with its repeats."""

    name = "value_sequence"
    json_shape = "[<text>, ...]"

    def score(self, text: str, gold: Any) -> Score:
        items = self.items(text, gold)
        return score_sequence(sum(map(self.is_right, items, gold)), len(items), len(gold))


def _names_function(text: str, gold: str) -> bool:
    name = re.sub(r"\(\)", "", _bare(_ITEM_NUMBER.sub("", without_remark(text))))
    return bool(re.fullmatch(rf"(?:[\w$]+(?:\.|::|#))*{re.escape(gold)}", name))


class FunctionsAnswer(ValuesAnswer):
    """The names of functions, in any order. Letter case counts, and a class or `()` with a name does not."""

    name = "functions"
    names_code = True
    metric = "recall at full precision"
    partial_credit = True

    def is_right(self, text: str, gold: str) -> bool:
        return _names_function(text, gold)


class FunctionMatchingAnswer(ValueAnswer):
    """The name of one function for each text, in order. Each earns its share, if the reply has one for each."""

    name = "function_matching"
    names_code = True
    json_shape = "[<text>, ...]"
    metric = "share of items right"

    def score(self, text: str, gold: Any) -> Score:
        if len(items := self.items(text, gold)) != len(gold):
            return UNPARSED
        share = sum(map(_names_function, items, gold)) / len(gold)
        return Score(share, "ok", share, share)
