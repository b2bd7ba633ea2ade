"""What the audit's ranker is told of each candidate in a planted task. No feature is written for one task.

It learns the type of the statements that a candidate stands in, and its slot there. Of other statements it learns only
how many share a value with those, and where: to know that one of them withdraws the candidate would be to do the task.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from longgen.tasks.base.features import HIGHEST_FEATURE, QUESTION_FEATURE, ROW_FEATURE
from longgen.tasks.planted.prompt import Candidate, PlantedPrompt

_FIGURE = re.compile(r"\$?(\d[\d,]*(?:\.\d+)?)%?")
_MOST_WORDS_IN_A_SMALL_POOL = 12
_HIGHEST_QUESTION = HIGHEST_FEATURE + QUESTION_FEATURE


def _fields(value: object) -> list[tuple[str, str]]:
    return [(name, str(part)) for name, part in value.items()] if isinstance(value, dict) else []


@lru_cache(maxsize=4096)
def _slot_features(slot: str, role: str) -> tuple[str, ...]:
    """Return the names of a slot's features: its value's uses, last use and later uses, and its amount twice."""
    uses, amount = f"uses of {slot}", f"{slot} in {role}"
    return uses, f"{HIGHEST_FEATURE}last use of {slot}", f"{uses} after it", amount, HIGHEST_FEATURE + amount


class CandidateFeatures:
    """Describes the candidates of one question.

    Args:
        prompt: The prompt, with its statements.
        candidates: All its candidates.
    """

    def __init__(self, prompt: PlantedPrompt, candidates: Sequence[Candidate]) -> None:
        self._size = len(prompt.body)
        self._asked = {
            part: slot for s in prompt.asked for slot, value in s.slots.items() for part in value.split("; ")
        }
        self._places: dict[str, list[int]] = defaultdict(list)
        for statement in prompt.stated:
            for value in statement.slots.values():
                self._places[value].append(statement.start)
        self._in_document = Counter(statement.document for statement in prompt.stated)
        self._levels = Counter((c.date, c.rank) for c in candidates if c.date or c.rank is not None)
        self._fields = Counter(field for c in candidates for field in _fields(c.value))
        self._naming_subject = Counter(
            f"{s.kind}.{slot}" for s in prompt.stated for slot, value in s.slots.items() if value in self._asked
        )
        self._row = self._describe_row(prompt)
        self._closeness = {
            f"{_HIGHEST_QUESTION}closeness to {slot}": [-math.inf, *self._places.get(value, ()), math.inf]
            for value, slot in self._asked.items()
        }

    def _describe_row(self, prompt: PlantedPrompt) -> dict[str, float]:
        features: dict[str, float] = {**Counter(f"{s.kind} statements" for s in prompt.stated)}
        features["most candidates level"] = max(self._levels.values(), default=0)
        features |= {QUESTION_FEATURE + role: count for role, count in self._naming_subject.items()}
        for word, slot in self._asked.items():  # such as an ordinal, which tells where to look without being looked for
            pool = prompt.groups.texts(slot) if slot in prompt.groups.names() else []
            if word in pool and len(pool) <= _MOST_WORDS_IN_A_SMALL_POOL:
                features[f"{slot} asked for"] = 1 + pool.index(word)
        return {ROW_FEATURE + name: value for name, value in features.items()}

    def of(self, candidate: Candidate) -> dict[str, float]:
        """Return the features of one mention of a candidate."""
        s, size, features = candidate.statement, self._size, self._row.copy()
        role, start, named = s.kind, s.start, 0
        for slot, value in s.slots.items():
            role = f"{role}.{slot}" if value == candidate.value else role
            named += value in self._asked
        features[f"in {role}"], features[f"{HIGHEST_FEATURE}place in {role}"] = 1, start / size
        features["statements in its document"] = self._in_document[s.document]
        features["candidates level with it"] = self._levels.get((candidate.date, candidate.rank), 0)
        for field in _fields(candidate.value):
            features[f"candidates with its {field[0]}"] = self._fields[field]
        for slot, value in s.slots.items():
            places, (uses, last_use, later_uses, amount, highest) = self._places[value], _slot_features(slot, role)
            features[uses], features[last_use] = len(places), places[-1] / size
            features[later_uses] = len(places) - bisect_right(places, start)
            if figure := _FIGURE.fullmatch(value):
                features[amount] = features[highest] = float(figure[1].replace(",", ""))
        if named:
            features[f"{QUESTION_FEATURE}in {role} with {named} of its words"] = 1
            features[f"{_HIGHEST_QUESTION}place in {role}"] = start / size
        for name, marks in self._closeness.items():  # to the nearest statement that has a value from the question
            after = bisect_left(marks, start)
            features[name] = 1 - min(start - marks[after - 1], marks[after] - start, size) / size
        if isinstance(candidate.value, int):
            features[f"{HIGHEST_FEATURE}value"] = candidate.value
            for counted, count in self._naming_subject.items():
                features[f"{_HIGHEST_QUESTION}value less {counted}"] = candidate.value - count
        return features
