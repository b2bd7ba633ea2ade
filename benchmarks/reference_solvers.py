"""Cheap solvers, each written by rule for one shortcut that the planted tasks of release be654ff had.

They read only a prompt's statements. `verify` does not use them: its ranker must find such shortcuts unaided.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from random import Random
from typing import Any

from longgen.tasks.planted.prompt import Candidate, PlantedPrompt

Solver = Callable[[PlantedPrompt, list[Candidate], Random], Any]
"""Returns an answer, given the prompt and its plausible candidates in random order."""


def lone_landmark(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    uses = Counter(s["landmark"] for s in prompt.stated)
    return min(candidates, key=lambda c: uses[c.statement["landmark"]]).value


def one_statement_fewer(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    """At 4k, a latent row has 17 statements. One with no answer had 16."""
    return None if len(candidates) == 16 else candidates[0].value


def last_bulk_move(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    moves = [c for c in candidates if c.statement.kind in ("move", "trade") and c.value == c.statement["whom"]]
    return max(moves or candidates[:1], key=lambda c: c.statement.start).value


def drop_last_mentioned(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    asked = prompt.asked[0].slots
    last = [s for s in prompt.stated if s["item"] == asked.get("item") or f" {asked.get('name')} " in s["item"]][-1]
    slot = "attribute" if "item" in asked else "item"
    return list({str(c.value): c.value for c in candidates if c.statement[slot] != last[slot]}.values())


def unresolved_on_a_tie(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    for one, two in combinations(candidates, 2):
        if (one.date, one.rank) == (two.date, two.rank) and one.value["value"] != two.value["value"]:
            return "unresolved"
    return candidates[0].value if candidates else None


def direct_offsets(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    """Place each asked event by the offsets that name it, with no dates."""
    days = {name: rng.random() for name in prompt.asked[0]["items"].split("; ")}
    for s in (s for s in prompt.stated if s.kind == "after"):
        both = s["item"] in days and s["other"] in days
        for slot, sign in (("item", 1), ("other", -1)):
            if s[slot] in days:
                days[s[slot]] += sign * int(s["number"]) * (1 if both else 0.5)
    return sorted(days, key=days.__getitem__)


def another_quarter(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    def quarter(start: int) -> int:
        return 4 * start // len(prompt.body)

    asked = prompt.asked[0]
    same = [s for s in prompt.stated if s["attribute"] == asked["attribute"]]
    first = next(quarter(s.start) for s in same if s["item"] == asked["item"])
    return max(candidates, key=lambda c: (c.statement in same, quarter(c.statement.start) != first)).value


def most_untouched(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    uses = Counter(s["code"] for s in prompt.stated)
    untouched = Counter(c.value for c in candidates if uses[c.statement["code"]] == 1)
    return max(candidates, key=lambda c: untouched[c.value]).value


def place_from_ordinal(prompt: PlantedPrompt, candidates: list[Candidate], rng: Random) -> Any:
    """Take the turn where the n-th of four most often lies."""
    nth = prompt.groups.texts("ordinal").index(prompt.asked[0]["ordinal"])
    return sorted(candidates, key=lambda c: c.statement.start)[round(nth / 3 * (len(candidates) - 1))].value


SOLVERS: dict[str, dict[str, list[Solver]]] = {
    "needle": {"country": [lone_landmark, one_statement_fewer]},
    "entity_tracking": {form: [last_bulk_move] for form in ("now", "as_of", "previous")},
    "summarisation": {form: [drop_last_mentioned] for form in ("insights", "decisions")},
    "reconciliation": {"value": [unresolved_on_a_tie]},
    "timeline": {"order": [direct_offsets]},
    "multi_hop": {"value": [another_quarter]},
    "aggregation": {"top": [most_untouched]},
    "ordinal_recall": {"nth": [place_from_ordinal]},
}


def answers(task: Any, prompt: PlantedPrompt, rng: Random) -> Iterator[tuple[str, Any]]:
    """Yield the name and the answer of each solver that applies to a question."""
    candidates = [c for c in task.candidates(prompt.asked, prompt.stated, prompt.groups) if c.plausible]
    rng.shuffle(candidates)
    for solver in SOLVERS[task.name].get(prompt.asked[-1].kind, ()):
        yield solver.__name__, solver(prompt, candidates, rng)
