"""Answers that are lists. A gold that is not a list, such as "unresolved", is scored as one value."""

from typing import Any

from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.items import score_item, split_items
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import canonical, key


def _matches(item: str, gold: Any) -> bool:
    return score_item(item, gold).value == 1


class SetAnswer(AnswerType):
    """Items in any order. A missing item loses its share of the score, and a wrong one loses all of it."""

    name = "set"
    metric = "recall at full precision"
    ordered = False

    def score(self, text: str, gold: Any) -> Score:
        if not isinstance(gold, list):
            return super().score(text, gold)
        items = list({key(item): item for item in split_items(canonical(text), gold)}.values())
        if not items:
            return UNPARSED
        matches = [next((n for n, wanted in enumerate(gold) if _matches(item, wanted)), None) for item in items]
        recall = len(set(matches) - {None}) / len(gold)
        precision = 1 - matches.count(None) / len(items)
        # Any credit for a list with a wrong item in it would pay for naming every candidate.
        return Score(recall if precision == 1 else 0.0, "ok", precision, recall)


class CitedSetAnswer(SetAnswer):
    """A set of `{"value", "source"}` pairs."""

    name = "cited_set"
    cited = True


class SequenceAnswer(AnswerType):
    """Items that must all be there, in the gold's order."""

    name = "sequence"
    metric = "exact match"

    def score(self, text: str, gold: Any) -> Score:
        if not isinstance(gold, list):
            return super().score(text, gold)
        if not (items := split_items(canonical(text), gold)):
            return UNPARSED
        right = sum(map(_matches, items, gold))
        return Score(float(right == len(items) == len(gold)), "ok", right / len(items), right / len(gold))
