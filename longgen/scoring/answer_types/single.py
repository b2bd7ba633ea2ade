"""Answers that are one value."""

import datetime
from typing import Any

from longgen.scoring.answer_types.base import AnswerType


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


class DateAnswer(AnswerType):
    """A day, stored as ISO 8601. A reply may write it in any form that cannot be read two ways."""

    name = "date"
    metric = "exact match"

    def write(self, gold: Any) -> str:
        return self.locale.write_date(datetime.date.fromisoformat(gold))


class CitedAnswer(AnswerType):
    """A value with the source that gives it, stored as `{"value", "source"}`."""

    name = "cited"
    metric = "exact match of value and source"
    ordered = False
