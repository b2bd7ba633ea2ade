"""One question's guesses as arrays: the solvers that pick by a single cue, and the features that a ranker learns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from operator import attrgetter
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.index.bm25 import bm25_of_spans
from longgen.scoring.answer_types.base import AnswerType, chance_among
from longgen.tasks.base.features import HIGHEST_FEATURE, QUESTION_FEATURE, ROW_FEATURE
from longgen.tasks.base.prompt import Guess, Prompt

_FIELDS_OF = attrgetter("value", "start", "end", "near", "plausible", "date", "cues", "features")
_LOWEST_FIRST = ("first_mention/value", "by_date/earliest")
"""The solvers that take the lowest of their cue, whose column is therefore negated."""


@dataclass(frozen=True, slots=True)
class FeatureTable:
    """What the ranker is told of one question's distinct candidates.

    Attributes:
        names: The features' names.
        values: A row of features for each candidate.
        gold: The row of each item of the answer, or -1 for one that is no candidate.
        ordered: Whether the items' order is part of the answer.
        absent: The answer in comparable form, if it is one item that is no candidate, such as "not stated".
    """

    names: Sequence[str]
    values: NDArray[np.float32]
    gold: list[int]
    ordered: bool
    absent: str | None


def _as_matrix(rows: Sequence[Mapping[str, float]]) -> tuple[list[str], NDArray[np.float64]]:
    """Return the names in some mappings, and a matrix with a column for each name. A missing value is NaN."""
    given = list(chain.from_iterable(rows))
    columns = {name: n for n, name in enumerate(sorted(set(given)))}
    matrix = np.full((len(rows), len(columns)), np.nan)
    if given:
        places = np.arange(len(rows)).repeat(list(map(len, rows))), list(map(columns.__getitem__, given))
        matrix[places] = [value for row in rows for value in row.values()]
    return list(columns), matrix


def _ranks(items: Sequence[Any]) -> list[int]:
    places = {item: n for n, item in enumerate(sorted(set(items)))}
    return [places[item] for item in items]


class Candidates:
    """The guesses of one question, or of one gap. Those with equal values are mentions of one candidate.

    The gold is used only to score a pick, and to tell how many items the answer has.

    Args:
        prompt: The prompt.
        guesses: The guesses in random order, which breaks ties.
        gold: The answer.
        answer_type: Its type.
    """

    def __init__(self, prompt: Prompt, guesses: Sequence[Guess], gold: Any, answer_type: AnswerType) -> None:
        self._prompt, self._gold, self._type = prompt, gold, answer_type
        columns = list(zip(*map(_FIELDS_OF, guesses), strict=True)) or [()] * 8
        self._values, starts, ends, self._near, self._plausible, self._dates, cues, features = columns
        self._features, (self._cue_names, self._cues) = features, _as_matrix(cues)
        self._keys = list(map(answer_type.item_key, self._values))
        self._numbers = {key: n for n, key in enumerate(dict.fromkeys(self._keys))}
        self._candidate = np.array(list(map(self._numbers.__getitem__, self._keys)), np.intp)
        self._start, self._end = np.array(starts, np.int64), np.array(ends, np.int64)
        self._mentions = np.bincount(self._candidate)
        self._wanted = [answer_type.item_key(item) for item in (gold if isinstance(gold, list) else [gold])]
        self._right = [self._numbers.get(key, -1) for key in self._wanted]
        self._is_set = isinstance(gold, list) and not answer_type.ordered

    @cached_property
    def _text_scores(self) -> list[float]:
        """For an answer in free text, the score of each guess."""
        return [self._type.score_answer(value, self._gold) for value in self._values]

    def _at_random(self, among: Sequence[bool]) -> float:
        """Return the expected score of a random pick among some guesses: of the answer, or if better, of an item."""
        if not self._type.provable:
            return fmean(list(compress(self._text_scores, among)) or [0])
        if type(self._type).chance is not AnswerType.chance:  # a user's answer type may work it out otherwise
            values = list(compress(self._values, among))
            one_item = fmean(self._type.chance(values, item) for item in self._gold) if self._is_set else 0
            return max(self._type.chance(values, self._gold), one_item)
        if not (keys := set(compress(self._keys, among))):
            return 0.0
        one_item = sum(key in keys for key in self._wanted) / (len(self._wanted) or 1) / len(keys)
        return max(chance_among(keys, self._wanted, ordered=self._type.ordered), one_item * self._is_set)

    def chance(self) -> float:
        """Return the expected score of a random pick among the plausible guesses."""
        return self._at_random(self._plausible)

    def _cue_columns(self) -> tuple[list[str], NDArray[np.float64]]:
        """Return the solvers' names, and a column for each in which it takes the highest. After `/` comes a variant."""
        columns: dict[str, Any] = {
            "first_mention/value": -self._start,
            "last_mention/value": self._start,
            "most_frequent/value": self._mentions[self._candidate],
        }
        if any(self._dates):
            columns["by_date/latest"] = _ranks(self._dates)
            columns["by_date/latest of another kind"] = _ranks([date[::-1] for date in self._dates])
            columns["by_date/earliest"] = np.negative(_ranks([date or (np.inf,) for date in self._dates]))
        if "bm25/sentence" not in self._cue_names:
            starts, firsts, span = np.unique(self._start, return_index=True, return_inverse=True)
            matches = bm25_of_spans(self._prompt.question, self._prompt.body, starts, self._end[firsts])
            columns["bm25/sentence"] = matches[span]
        matrix = np.concatenate([np.array(list(columns.values())).T, np.fmax(self._cues, -np.inf)], axis=1)
        return [*columns, *self._cue_names], matrix

    def _pick(self, names: Sequence[str], cues: NDArray[np.float64], among: Any) -> Iterable[tuple[float, float]]:
        """Return each solver's score with a whole answer, and with one item where that earns its share.

        A solver is told how many items the answer has, and lists them in the rising order of its cue.
        """
        cues, candidate, right = cues[among], self._candidate[among], self._right
        if not len(cues):
            return [(0.0, 0.0)] * len(names)
        if not self._type.provable:
            return [(score, score) for score in np.array(self._text_scores)[among][cues.argmax(axis=0)].tolist()]
        if len(right) == 1:
            return [(float(best == right[0]),) * 2 for best in candidate[cues.argmax(axis=0)].tolist()]
        scores = []
        for name, ranked in zip(names, candidate[(-cues).argsort(axis=0, kind="stable").T].tolist(), strict=True):
            chosen = list(dict.fromkeys(ranked))[: len(right)]
            if self._is_set:
                scores.append((float(sorted(chosen) == sorted(right)), (ranked[0] in right) / (len(right) or 1)))
            else:
                scores.append((float(right == (chosen if name in _LOWEST_FIRST else chosen[::-1])),) * 2)
        return scores

    def try_cues(self) -> dict[str, float]:
        """Return the score of each solver that picks by one cue, or at random.

        A variant that ends in `+question` uses the question's words, at least to narrow the guesses down.
        """
        tenth = len(self._prompt.body) // 10
        right = {
            "planted_guess/any": self._at_random([True] * len(self._keys)),
            "first_tenth/guess": self._at_random((self._start < tenth).tolist()),
            "last_tenth/guess": self._at_random((self._start >= 9 * tenth).tolist()),
        }
        if self._keys:
            names, cues = self._cue_columns()
            on_all = self._pick(names, cues, slice(None))
            on_near = on_all if all(self._near) else self._pick(names, cues, np.array(self._near, np.bool_))
            for name, scores, near in zip(names, on_all, on_near, strict=True):
                right[name], right[f"{name}/one item"] = scores
                right[f"{name}+question"], right[f"{name}/one item+question"] = near
        return right

    def feature_table(self, *, use_question: bool) -> FeatureTable:
        """Return plain features of each candidate. Without `use_question`, none comes from matching its words."""
        absent = self._wanted[0] if self._right == [-1] else None
        names, values = self._describe(use_question) if self._keys else ([], np.zeros((0, 0), np.float32))
        return FeatureTable(names, values, self._right, self._type.ordered, absent)

    def _describe(self, use_question: bool) -> tuple[list[str], NDArray[np.float32]]:
        """Describe each mention, and then take the highest or the sum over the mentions of each candidate."""
        size, count = len(self._prompt.body), len(self._keys)
        place = self._start / size
        highest: dict[str, Any] = {"first position": -place, "last position": place}
        added: dict[str, Any] = {"span length": (self._end - self._start) / self._mentions[self._candidate]}
        if use_question:
            highest |= {"last near": np.where(self._near, place, -1), "plausible": self._plausible}
            added["near"] = self._near
        if any(self._dates):
            years = {date: sum(part / 40**n for n, part in enumerate(date)) or np.nan for date in set(self._dates)}
            highest["latest"] = np.array([years[date] for date in self._dates])
            highest["earliest"] = -highest["latest"]
        for name, column in zip(self._cue_names, self._cues.T, strict=True):
            if use_question or not name.startswith("bm25"):
                highest[name] = column
        names, features = _as_matrix(self._features)
        for name, column in zip(names, features.T, strict=True):
            if use_question or QUESTION_FEATURE not in name:
                (highest if name.startswith((HIGHEST_FEATURE, ROW_FEATURE)) else added)[name] = column
        peaks, sums = np.array(list(highest.values())), np.array(list(added.values()))
        sums[np.isnan(sums)] = 0
        if len(self._numbers) < count:
            order, firsts = self._candidate.argsort(), self._mentions.cumsum() - self._mentions
            peaks, sums = np.fmax.reduceat(peaks[:, order], firsts, 1), np.add.reduceat(sums[:, order], firsts, 1)
        peaks[np.isnan(peaks)] = 0
        peaks[[n for n, name in enumerate(highest) if name in ("first position", "earliest")]] *= -1
        of_candidate = {
            "uses": self._mentions,
            "reach": peaks[1] - peaks[0],
            "length": list(map(len, self._numbers)),
            "is figure": [key.strip('"')[:1].isdigit() for key in self._numbers],
        }
        of_row = {"guesses": count, "guesses by length": count / size, "length": size}
        shared = np.array(list(of_row.values())).repeat(len(self._numbers)).reshape(len(of_row), -1)
        values = np.concatenate([peaks, sums, list(of_candidate.values()), shared], dtype=np.float32)
        return [*highest, *added, *of_candidate, *(ROW_FEATURE + name for name in of_row)], values.T
