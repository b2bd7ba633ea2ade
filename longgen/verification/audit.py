"""The shortcut audit: each cheating solver's accuracy on a task, beside chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

MARGIN = 0.05
_STANDARD_ERRORS = 3
SOLVERS = (
    *("no_context", "first_mention", "last_mention", "most_frequent", "bm25"),
    *("first_tenth", "last_tenth", "by_date", "by_rank", "planted_guess"),
)


@dataclass(frozen=True, slots=True)
class Attempts:
    """How the cheating solvers did on one question.

    Attributes:
        group: The line of the audit that it counts under.
        kind: The row's kind.
        question: The question's form, which is all that the `no_context` solver sees.
        answer: The gold, in comparable form.
        chance: The expected score of a random pick.
        right: Each solver variant's probability of being right.
    """

    group: str
    kind: str
    question: str
    answer: str
    chance: float
    right: Mapping[str, float]


@dataclass(slots=True)
class _Sums:
    kind: str
    rows: int = 0
    chance: float = 0.0
    right: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    answers: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def _no_context(answers: Counter[str]) -> float:
    """Return how many rows are right if each gives the commonest answer of the others with its question form."""
    (_, top), (_, second), *_ = [*answers.most_common(2), ("", 0)]
    rivals = sum(count == second for count in answers.values())
    return top if top - 1 > second else top / (1 + rivals) if top - 1 == second > 0 else 0


class Audit:
    """Adds up the solvers' attempts by audit group."""

    def __init__(self) -> None:
        self._groups: dict[str, _Sums] = {}

    def add(self, attempts: Attempts) -> None:
        """Count one question's attempts."""
        sums = self._groups.setdefault(attempts.group, _Sums(attempts.kind))
        sums.rows += 1
        sums.chance += attempts.chance
        sums.answers[attempts.question][attempts.answer] += 1
        for name, right in attempts.right.items():
            sums.right[name] += right

    def table(self) -> dict[str, dict[str, Any]]:
        """Return each group's chance level and solver accuracies, and whether they are within the margin."""
        return {group: _line(group, sums) for group, sums in sorted(self._groups.items())}


def _line(group: str, sums: _Sums) -> dict[str, Any]:
    """Return one group's line of the audit.

    A solver scores as its best variant. A retrieval task is meant to be solved by matching the question's words, so
    variants that use them do not count against it.
    """
    commonest = max(sum(sums.answers.values(), Counter[str]()).values())
    chance = max(sums.chance, commonest) / sums.rows
    best: dict[str, float] = {"no_context": sum(map(_no_context, sums.answers.values()))}
    for variant, right in sums.right.items():
        if sums.kind != "retrieval" or not variant.endswith("+question"):
            name = variant.removesuffix("+question").partition("/")[0]
            best[name] = max(best.get(name, 0), right)
    solvers = {
        name: round(best[name] / sums.rows, 4) for name in dict.fromkeys([*SOLVERS, *sorted(best)]) if name in best
    }
    gated = [name for name in solvers if name != "bm25" or sums.kind != "retrieval" or group.endswith("(latent)")]
    limit = min(chance + MARGIN, 1)
    limit += _STANDARD_ERRORS * math.sqrt(limit * (1 - limit) / sums.rows)
    return {
        "rows": sums.rows,
        "chance": round(chance, 4),
        "solvers": solvers,
        "gated": gated,
        "excess": round(max(solvers[name] for name in gated) - chance, 4),
        "ok": all(solvers[name] <= limit for name in gated),
    }
