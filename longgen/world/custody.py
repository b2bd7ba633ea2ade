"""A simulated log of items changing hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from longgen.core.sampling import pick, shuffled, two_of


class CustodyEvent(NamedTuple):
    """One event. `action` names its group of phrasings. Where there are both, `who` gives and `whom` receives."""

    action: str
    item: str = ""
    who: str = ""
    whom: str = ""
    other: str = ""


class Tenure(NamedTuple):
    """One period of holding an item, with the indexes of the events that prove it. An empty `holder` is nobody."""

    holder: str
    proof: frozenset[int]


_NOBODY = Tenure("", frozenset())


@dataclass(slots=True)
class CustodyLog:
    """The state after the events so far. `history` has every item's tenures, the present one last."""

    events: list[CustodyEvent] = field(default_factory=list)
    history: dict[str, list[Tenure]] = field(default_factory=dict)
    proposals: dict[str, tuple[str, int]] = field(default_factory=dict)

    def tenure(self, item: str) -> Tenure:
        """Return an item's current tenure."""
        return self.history[item][-1] if item in self.history else _NOBODY

    def holdings(self, who: str) -> list[str]:
        """Return the items that someone holds now."""
        return [item for item, tenures in self.history.items() if tenures[-1].holder == who]

    def add(self, event: CustodyEvent) -> None:
        """Append an event and apply it to the state."""
        n = len(self.events)
        self.events.append(event)
        action, item, who, whom, other = event
        changes: list[tuple[str, str, Iterable[int]]] = []
        if action in ("assign", "reopen", "remove"):
            changes = [(item, who, ())]
        elif action in ("hand", "correct"):
            if action == "correct" and item in self.history:
                self.history[item].pop()
            changes = [(item, whom, ())]
        elif action in ("move", "trade"):
            for giver, taker in [(who, whom), (whom, who)][: 1 + (action == "trade")]:
                changes += [(held, taker, self.tenure(held).proof) for held in self.holdings(giver)]
        elif action == "swap":
            changes = [(item, *self.tenure(other)), (other, *self.tenure(item))]
        elif action == "propose":
            self.proposals[item] = (who, n)
        elif action in ("approve", "reject") and item in self.proposals:
            who, proposed = self.proposals.pop(item)
            changes = [(item, who, [proposed])] if action == "approve" else []
        for item, holder, proof in changes:
            self.history.setdefault(item, []).append(Tenure(holder, frozenset([*proof, n])))


def replay(events: Iterable[CustodyEvent]) -> CustodyLog:
    """Return the log that results from applying the events in order."""
    log = CustodyLog()
    for event in events:
        log.add(event)
    return log


def simulate_custody(
    rng: Random, items: Sequence[str], people: Sequence[str], hops: int, *, corrections: bool
) -> CustodyLog:
    """Simulate a log in which `items[0]` gets a named holder, then moves `hops` times with no new holder named.

    Other items change hands around it, and stale lists and a failed proposal follow its moves.
    """
    log = CustodyLog()
    followed, others = items[0], items[1:]

    def somebody_but(who: str) -> str:
        return pick(rng, [person for person in people if person != who])

    def side_event() -> None:
        item = pick(rng, others)
        holder, last = log.tenure(item).holder, log.events[-1]
        draw = rng.random()
        if corrections and last.action == "assign" and last.item != followed and draw < 0.2:
            log.add(CustodyEvent("correct", last.item, last.who, somebody_but(last.who)))
        elif item in log.proposals and holder:
            passes = draw < 0.7 and log.proposals[item][0] != holder
            log.add(CustodyEvent("approve" if passes else "reject", item))
        elif not holder:
            log.add(CustodyEvent("reopen" if item in log.history else "assign", item, pick(rng, people)))
        elif draw < 0.2:
            log.add(CustodyEvent("remove", item))
        elif draw < 0.45:
            log.add(CustodyEvent("propose", item, somebody_but(holder)))
        else:
            log.add(CustodyEvent("hand", item, holder, somebody_but(holder)))

    def hop() -> None:
        holder = log.tenure(followed).holder
        partners = [item for item in others if log.tenure(item).holder not in ("", holder)]
        draw = rng.random()
        if draw < 0.25 and partners:
            first, second = two_of(rng, [followed, pick(rng, partners)])
            log.add(CustodyEvent("swap", first, other=second))
        elif draw < 0.55 and partners:
            first, second = two_of(rng, [holder, log.tenure(pick(rng, partners)).holder])
            log.add(CustodyEvent("trade", who=first, whom=second))
        else:
            log.add(CustodyEvent("move", who=holder, whom=somebody_but(holder)))

    for item in shuffled(rng, items[:4]):
        log.add(CustodyEvent("assign", item, pick(rng, people)))
    if rng.random() < 0.6:
        holder = log.tenure(followed).holder
        log.add(
            CustodyEvent(
                "correct" if corrections and rng.random() < 0.4 else "hand", followed, holder, somebody_but(holder)
            )
        )
    proposal_at = rng.randrange(hops + 1)
    for step in range(hops + 1):
        if step:
            hop()
        if step == proposal_at:
            log.add(CustodyEvent("propose", followed, somebody_but(log.tenure(followed).holder)))
        for _ in range(1 + (rng.random() < 0.6)):
            side_event()
    endings = [CustodyEvent("reject", followed), CustodyEvent("recap", followed, pick(rng, people))]
    for event in two_of(rng, endings):
        log.add(event)
    return log
