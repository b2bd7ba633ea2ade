"""What the audit's ranker is told of each candidate in a planted task. No feature is written for one task.

It learns the type of the statements that a candidate stands in, and its slot there. Of other statements it learns only
how many share a value with those, and where: to know that one of them withdraws the candidate would be to do the task.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from longgen.tasks.base.features import HIGHEST_FEATURE, QUESTION_FEATURE, ROW_FEATURE
from longgen.tasks.planted.prompt import Candidate, PlantedPrompt
from longgen.wording.grammar import Statement

_FIGURE = re.compile(r"\$?(\d[\d,]*(?:\.\d+)?)%?")
_MOST_WORDS_IN_A_SMALL_POOL = 12


def _fields(value: object) -> list[tuple[str, str]]:
    return [(name, str(part)) for name, part in value.items()] if isinstance(value, dict) else []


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

    def _describe_row(self, prompt: PlantedPrompt) -> dict[str, float]:
        features: dict[str, float] = {**Counter(f"{s.kind} statements" for s in prompt.stated)}
        features["most candidates level"] = max(self._levels.values(), default=0)
        features |= {QUESTION_FEATURE + role: count for role, count in self._naming_subject.items()}
        for word, slot in self._asked.items():  # such as an ordinal, which tells where to look without being looked for
            pool = prompt.groups.texts(slot) if slot in prompt.groups.names() else []
            if word in pool and len(pool) <= _MOST_WORDS_IN_A_SMALL_POOL:
                features[f"{slot} asked for"] = 1 + pool.index(word)
        return {ROW_FEATURE + name: value for name, value in features.items()}

    def _distance(self, statement: Statement, value: str) -> float:
        """Return how far the nearest statement with some value is, as a share of the row."""
        places = self._places.get(value, [])
        at = bisect_left(places, statement.start)
        nearest = (abs(place - statement.start) for place in places[max(at - 1, 0) : at + 1])
        return min(nearest, default=self._size) / self._size

    def of(self, candidate: Candidate) -> dict[str, float]:
        """Return the features of one mention of a candidate."""
        s, at = candidate.statement, candidate.statement.start / self._size
        role = ".".join([s.kind, *(slot for slot, value in s.slots.items() if value == candidate.value)])
        features = self._row | {
            f"in {role}": 1,
            f"{HIGHEST_FEATURE}place in {role}": at,
            "statements in its document": self._in_document[s.document],
            "candidates level with it": self._levels[candidate.date, candidate.rank],
            **{f"candidates with its {name}": self._fields[name, part] for name, part in _fields(candidate.value)},
        }
        for slot, value in s.slots.items():
            places = self._places[value]
            features[f"uses of {slot}"] = len(places)
            features[f"{HIGHEST_FEATURE}last use of {slot}"] = places[-1] / self._size
            features[f"uses of {slot} after it"] = len(places) - bisect_left(places, s.start + 1)
            if figure := _FIGURE.fullmatch(value):
                amount = float(figure[1].replace(",", ""))
                features[f"{slot} in {role}"] = features[f"{HIGHEST_FEATURE}{slot} in {role}"] = amount
        if named := sum(value in self._asked for value in s.slots.values()):
            features[f"{QUESTION_FEATURE}in {role} with {named} of its words"] = 1
            features[f"{HIGHEST_FEATURE}{QUESTION_FEATURE}place in {role}"] = at
        for value, slot in self._asked.items():
            features[f"{HIGHEST_FEATURE}{QUESTION_FEATURE}closeness to {slot}"] = 1 - self._distance(s, value)
        if isinstance(candidate.value, int):
            features[f"{HIGHEST_FEATURE}value"] = candidate.value
            for counted, count in self._naming_subject.items():
                features[f"{HIGHEST_FEATURE}{QUESTION_FEATURE}value less {counted}"] = candidate.value - count
        return features
