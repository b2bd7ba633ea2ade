"""The shortcut audit: each cheating solver's score on a task, beside chance, and by split, question form and length."""

import heapq
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from longgen.core.seeding import stable_hash
from longgen.verification.candidates import FeatureTable
from longgen.verification.ranker import FEWEST_QUESTIONS, cross_validate

MARGIN = 0.05
"""How far a listed solver may beat chance over a whole task."""
CELL_MARGIN = 0.10
"""How far any solver, the learned one included, may beat a random guess in one split, form or length."""
FEWEST_JUDGED = 100
SHORTCUT, NONE_FOUND, TOO_FEW = "SHORTCUT", "none found", "too few to judge"
_STANDARD_ERRORS = 3
_MOST_CANDIDATES = 200_000
"""The ranker of one form learns from a sample of its questions that has at most so many candidates."""
_WORD_MATCHERS = ("bm25", "text_search", "nearest_neighbour")
SOLVERS = (
    *("no_context", "first_mention", "last_mention", "most_frequent", "bm25"),
    *("first_tenth", "last_tenth", "by_date", "by_rank", "planted_guess"),
)


class AuditCell(NamedTuple):
    """Where a question counts within its task's line. None stands for all forms, or all lengths."""

    split: str
    form: str | None
    length: int | None

    def cells(self) -> list["AuditCell"]:
        """Return the cells of the audit that a question here counts in."""
        return [AuditCell(self.split, *at) for at in ((None, None), (self.form, None), (None, self.length))]


@dataclass(frozen=True, slots=True)
class Attempts:
    """How the cheating solvers did on one question, or on one of its gaps.

    Attributes:
        group: The line of the audit that it counts under.
        is_lookup: Whether matching the question's words is all that it takes.
        finds_words: Whether finding those words is the task, or a fair part of it.
        place: Its split, form and length.
        context: Names its context or its subject. The ranker is never fitted and tested on the same one.
        row: The id of its row.
        name: Tells it from every other question of its row.
        pair: The id of its row's pair, whose other rows ask it again at other lengths.
        question: The question's form, which is all that the `no_context` solver sees.
        answer: The gold, in comparable form.
        chance: The expected score of a random pick.
        right: Each solver variant's expected score.
        table: Its candidates' features, unless its answer is free text.
    """

    group: str
    is_lookup: bool
    finds_words: bool
    place: AuditCell
    context: str
    row: str
    name: str
    pair: str | None
    question: str
    answer: str
    chance: float
    right: Mapping[str, float]
    table: FeatureTable | None


def _no_context(answers: Counter[str]) -> float:
    """Return how many rows are right if each gives the commonest answer of the others with its question form."""
    (_, top), (_, second), *_ = [*answers.most_common(2), ("", 0)]
    rivals = sum(count == second for count in answers.values())
    return top if top - 1 > second else top / (1 + rivals) if top - 1 == second > 0 else 0


class _Sums:
    """The solvers' total scores on some attempts. The ranker's are on those of them that it was tested on.

    Attributes:
        questions: The different questions or gaps. One that a pair asks at several lengths counts once.
        answers: How often each answer is the gold of one of those, by the question's form.
    """

    def __init__(self, is_lookup: bool, finds_words: bool) -> None:
        self.is_lookup, self.finds_words = is_lookup, finds_words
        self.rows = self.attempts = self.questions = self.ranked = 0
        self.chance = 0.0
        self.right: dict[str, float] = defaultdict(float)
        self.learned: dict[str, float] = defaultdict(float)
        self.answers: dict[str, Counter[str]] = defaultdict(Counter)
        self._last_row: str | None = None
        self._paired: set[tuple[str | None, str]] = set()

    def add(self, attempts: Attempts) -> None:
        self.rows, self._last_row = self.rows + (attempts.row != self._last_row), attempts.row
        self.attempts, self.chance = self.attempts + 1, self.chance + attempts.chance
        if (attempts.pair, attempts.name) not in self._paired:
            self._paired.update([(attempts.pair, attempts.name)] if attempts.pair else [])
            self.questions += 1
            self.answers[attempts.question][attempts.answer] += 1
        for name, right in attempts.right.items():
            self.right[name] += right

    def add_ranked(self, scores: Mapping[str, float], chance: float) -> None:
        self.ranked += 1
        for name, score in scores.items():
            self.learned[name] += score - chance

    def solvers(self) -> dict[str, float]:
        """Return each listed solver's mean score, which is that of its best variant.

        A lookup is meant to be solved by matching the question's words, so variants that do so do not count.
        """
        best: dict[str, float] = {"no_context": sum(map(_no_context, self.answers.values())) / self.questions}
        for variant, right in self.right.items():
            if not (self.is_lookup and variant.endswith("+question")):
                name = variant.removesuffix("+question").partition("/")[0]
                best[name] = max(best.get(name, 0), right / self.attempts)
        return {name: round(best[name], 4) for name in dict.fromkeys([*SOLVERS, *sorted(best)]) if name in best}

    def judged(self, solvers: Iterable[str]) -> list[str]:
        return [name for name in solvers if name not in _WORD_MATCHERS or not self.finds_words]


def score_limit(chance: float, margin: float, rows: int) -> float:
    """Return the highest score that is not clearly more than `margin` above chance."""
    limit = min(chance + margin, 1)
    return limit + _STANDARD_ERRORS * math.sqrt(limit * (1 - limit) / rows)


def _verdict(*, is_ok: bool, is_judged: bool) -> str:
    return SHORTCUT if not is_ok else NONE_FOUND if is_judged else TOO_FEW


def _line(sums: _Sums) -> dict[str, Any]:
    """Return how the listed solvers did on a whole task. Here chance is never below the commonest answer's share."""
    commonest = max(sum(sums.answers.values(), Counter[str]()).values())
    chance, solvers = max(sums.chance / sums.attempts, commonest / sums.questions), sums.solvers()
    best = max(solvers[name] for name in sums.judged(solvers))
    return {
        "rows": sums.rows,
        "questions": sums.questions,
        "chance": round(chance, 4),
        "solvers": solvers,
        "gated": sums.judged(solvers),
        "excess": round(best - chance, 4),
        "ok": best <= score_limit(chance, MARGIN, sums.questions),
    }


def _cell(place: AuditCell, sums: _Sums) -> dict[str, Any]:
    """Return how the best listed solver and the ranker did in one split, form or length, beside a random guess."""
    chance, solvers = sums.chance / sums.attempts, sums.solvers()
    best = max(sums.judged(solvers), key=solvers.__getitem__)
    # The ranker may have been tested on a sample, so its score is its lead there added to the chance of all.
    learned = round(chance + max(sums.learned.values()) / sums.ranked, 4) if sums.ranked else None
    listed_ok = solvers[best] <= score_limit(chance, CELL_MARGIN, sums.questions)
    learned_ok = learned is None or learned <= score_limit(chance, CELL_MARGIN, min(sums.ranked, sums.questions))
    is_judged = sums.questions >= FEWEST_JUDGED
    is_ok = not is_judged or (listed_ok and learned_ok)
    return {
        **place._asdict(),
        "rows": sums.rows,
        "questions": sums.questions,
        "chance": round(chance, 4),
        "best_solver": best,
        "best": solvers[best],
        "learned": learned,
        **{name: solvers.get(name) for name in _WORD_MATCHERS},
        "excess": round(max(solvers[best], learned or 0) - chance, 4),
        "judged": is_judged,
        "ok": is_ok,
        "verdict": _verdict(is_ok=is_ok, is_judged=is_judged),
    }


def _forms(cells: Iterable[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    by_form = defaultdict(list)
    for cell in cells:
        by_form[cell["form"]].append(cell)
    return {
        form: {
            "questions": sum(cell["questions"] for cell in splits),
            "excess": max(splits, key=lambda cell: (cell["judged"], cell["excess"]))["excess"],
            "verdict": _verdict(is_ok=all(c["ok"] for c in splits), is_judged=all(c["judged"] for c in splits)),
        }
        for form, splits in by_form.items()
        if form
    }


class _Sample:
    """The questions with the lowest hashes, up to `_MOST_CANDIDATES`, in whatever order they come."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, int, Attempts]] = []  # the highest hash comes first
        self._size, self._below, self._arrivals = 0, math.inf, itertools.count()

    def add(self, attempts: Attempts) -> None:
        if attempts.table and (key := stable_hash(f"{attempts.row} {attempts.name}")) < self._below:
            self._size += (size := len(attempts.table.values) + 1)
            heapq.heappush(self._heap, (-key, next(self._arrivals), size, replace(attempts, right={}, name="")))
            while self._size > _MOST_CANDIDATES:
                negated, _, size, _ = heapq.heappop(self._heap)
                self._size, self._below = self._size - size, -negated

    def questions(self) -> list[Attempts]:
        return [attempts for *_, attempts in sorted(self._heap, reverse=True)]


class Audit:
    """Adds up the solvers' attempts by audit group, and fits a ranker for each split and form of question.

    Rankers never share data across splits, so a sound `train` cannot hide a fault of a held-out split.
    """

    def __init__(self) -> None:
        self._sums: dict[str, dict[AuditCell | None, _Sums]] = defaultdict(dict)
        self._samples: dict[tuple[str, str, str | None], _Sample] = defaultdict(_Sample)

    def add(self, attempts: Attempts) -> None:
        """Count one question's attempts."""
        sums = self._sums[attempts.group]
        for place in (None, *attempts.place.cells()):
            if place not in sums:
                sums[place] = _Sums(attempts.is_lookup, attempts.finds_words)
            sums[place].add(attempts)
        self._samples[attempts.group, attempts.place.split, attempts.place.form].add(attempts)

    def _learn(self) -> None:
        while self._samples:
            if len(questions := self._samples.popitem()[1].questions()) >= FEWEST_QUESTIONS:
                tables = [question.table for question in questions if question.table]
                learned = cross_validate(tables, [question.context for question in questions])
                for question, scores in zip(questions, learned, strict=True):
                    for place in question.place.cells():
                        self._sums[question.group][place].add_ranked(scores, question.chance)

    def notes(self) -> list[str]:
        """Return a warning for each task on which the audit could not have found a shortcut."""
        return [
            f"No guess that the audit was given for {group} is ever right, so it can find no shortcut there. "
            "The task's `shortcuts` should list the gold among its guesses, in the gold's form."
            for group, sums in sorted(self._sums.items())
            if sums[None].questions >= FEWEST_QUESTIONS and not sums[None].right.get("planted_guess/any")
        ]

    def table(self) -> dict[str, dict[str, Any]]:
        """Return each group's line, with its `cells`. `ok` judges the line, and `cells_ok` all its cells.

        The line's `verdict` covers both, and says that none was found only if every split could be judged. `forms` has
        the verdict on each form of question, and the lead over chance in its worst split.
        """
        self._learn()
        table = {}
        for group, sums in sorted(self._sums.items()):
            places = sorted(filter(None, sums), key=lambda cell: (cell.split, cell.length or 0, cell.form or ""))
            cells = [_cell(place, sums[place]) for place in places]
            line, cells_ok = _line(sums[None]), all(cell["ok"] for cell in cells)
            is_judged = all(cell["judged"] for cell in cells if not cell["form"] and not cell["length"])
            verdict = _verdict(is_ok=line["ok"] and cells_ok, is_judged=is_judged)
            table[group] = line | {"cells": cells, "cells_ok": cells_ok, "forms": _forms(cells), "verdict": verdict}
        return table
