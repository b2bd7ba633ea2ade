"""Answers that are one value, or a list. A gold such as "unresolved" in place of a list is scored as one value."""

import datetime
from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.items import score_item, split_items, write_value
from longgen.scoring.result import Score, score_sequence, score_set
from longgen.scoring.values import canonical, key, with_english_separators
from longgen.wording.locale import ENGLISH


class TextAnswer(AnswerType):
    """A name, code or short phrase."""

    name = "text"
    metric = "exact match"


class NumberAnswer(AnswerType):
    """A number, which a reply may write with separators, a currency sign or in words."""

    name = "number"
    json_shape = "<number>"
    metric = "exact match"

    def write(self, gold: Any) -> str:
        return self.locale.write_number(gold) if isinstance(gold, int | float) else super().write(gold)

    def score(self, text: str, gold: Any) -> Score:
        readings = [text] if self.locale is ENGLISH else [text, with_english_separators(text)]
        return max(map(super().score, readings, [gold] * len(readings)), key=lambda score: score.value)


class DateAnswer(AnswerType):
    """A day, stored as ISO 8601. A reply may write it in any form that cannot be read two ways."""

    name = "date"
    json_shape = '"YYYY-MM-DD"'
    metric = "exact match"

    def write(self, gold: Any) -> str:
        return self.locale.write_date(datetime.date.fromisoformat(gold))


class CitedAnswer(AnswerType):
    """A value with the source that gives it, stored as `{"value", "source"}`."""

    name = "cited"
    json_shape = '{"value": <text>, "source": <text>}'
    cited = True
    metric = "exact match of value and source"
    ordered = False


def _matches(item: str, gold: Any) -> bool:
    return score_item(item, gold).value == 1


class SetAnswer(AnswerType):
    """Items in any order. A missing item loses its share of the score, and a wrong one loses all of it."""

    name = "set"
    json_shape = "[<text>, ...]"
    metric = "recall at full precision"
    ordered = False

    def score(self, text: str, gold: Any) -> Score:
        if not isinstance(gold, list):
            return super().score(text, gold)
        items = {key(item): item for item in split_items(canonical(text), gold)}.values()
        found = [next((n for n, wanted in enumerate(gold) if _matches(item, wanted)), None) for item in items]
        # `2000` and `2,000` are one item in a reply, so they are one in the gold.
        return score_set(found, len({key(canonical(write_value(item))) for item in gold}))


class CitedSetAnswer(SetAnswer):
    """A set of `{"value", "source"}` pairs."""

    name = "cited_set"
    json_shape = f"[{CitedAnswer.json_shape}, ...]"
    cited = True


class SequenceAnswer(AnswerType):
    """Items that must all be there, in the gold's order."""

    name = "sequence"
    json_shape = "[<text>, ...]"
    metric = "exact match"

    def to_json(self, gold: Any) -> Any:
        return [None if item == self.locale.not_stated else item for item in gold] if isinstance(gold, list) else gold

    def score(self, text: str, gold: Any) -> Score:
        if not isinstance(gold, list):
            return super().score(text, gold)
        items = split_items(canonical(text), gold)
        return score_sequence(sum(map(_matches, items, gold)), len(items), len(gold))
