"""Answers that are one value."""

import datetime
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.result import Score
from longgen.scoring.values import with_english_separators
from longgen.wording.locale import ENGLISH


class TextAnswer(AnswerType):
    """A name, code or short phrase."""

    name = "text"
    metric = "exact match"


class NumberAnswer(AnswerType):
    """A number, which a reply may write with separators, a currency sign or in words."""

    name = "number"
    metric = "exact match"

    def write(self, gold: Any) -> str:
        return self.locale.write_number(gold) if isinstance(gold, int | float) else super().write(gold)

    def score(self, text: str, gold: Any) -> Score:
        readings = [text] if self.locale is ENGLISH else [text, with_english_separators(text)]
        return max(map(super().score, readings, [gold] * len(readings)), key=lambda score: score.value)


class DateAnswer(AnswerType):
    """A day, stored as ISO 8601. A reply may write it in any form that cannot be read two ways."""

    name = "date"
    metric = "exact match"

    def write(self, gold: Any) -> str:
        return self.locale.write_date(datetime.date.fromisoformat(gold))


class CitedAnswer(AnswerType):
    """A value with the source that gives it, stored as `{"value", "source"}`."""

    name = "cited"
    cited = True
    metric = "exact match of value and source"
    ordered = False
