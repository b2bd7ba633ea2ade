"""A simulated log of items changing hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from longgen.core.sampling import between, pick, shuffled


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


def _pile_sizes(items: int, holders: int, *, uneven: bool) -> list[int]:
    """Return how many items each holder gets, most first: as equal as can be, or with `uneven`, as different."""
    piles = holders
    while uneven and piles * (piles + 1) // 2 > items:
        piles -= 1
    steps = list(reversed(range(piles))) if uneven else [0] * piles
    each, spare = divmod(items - sum(steps), piles)
    return [step + each + (n < spare) for n, step in enumerate(steps)] + [0] * (holders - piles)


class CustodySimulation:
    """Writes a log with no question in mind, so that every holder and every item is treated alike.

    Args:
        rng: The random stream.
        items: The items.
        people: Their holders.
        corrections: Whether a statement may be corrected later.
        uneven: Keep the holders' numbers of items different from each other, so that a count is hard to guess.
    """

    def __init__(
        self, rng: Random, items: Sequence[str], people: Sequence[str], *, corrections: bool, uneven: bool
    ) -> None:
        self.log = CustodyLog()
        self._rng, self._items, self._people = rng, items, people
        self._corrections, self._uneven = corrections, uneven

    def run(self, rounds: int, traps: int) -> CustodyLog:
        """Give out the items, make `traps` changes that name them, and then move them all in `rounds` that do not."""
        rng = self._rng
        sizes = _pile_sizes(len(self._items), len(self._people), uneven=self._uneven)
        holders = [who for who, size in zip(shuffled(rng, self._people), sizes, strict=True) for _ in range(size)]
        for item, who in zip(shuffled(rng, self._items), shuffled(rng, holders), strict=True):
            if self._corrections and rng.random() < 0.1:
                self.log.add(CustodyEvent("assign", item, wrong := self._somebody_but(who)))
                self.log.add(CustodyEvent("correct", item, wrong, who))
            else:
                self.log.add(CustodyEvent("assign", item, who))
        for _ in range(traps):
            self._change()
        self._even_out()
        idle = [between(rng, 1, rounds) for _ in range(traps)]
        for number in range(1, rounds + 1):
            self._swap()
            self.exchange_all()
            for _ in range(idle.count(number)):
                self._change_nothing()
        return self.log

    def exchange_all(self) -> None:
        """Pair the holders off at random, and have each pair exchange all that they hold."""
        order = shuffled(self._rng, self._people)
        order += [pick(self._rng, order[:-1])] * (len(order) % 2)
        for one, two in zip(order[::2], order[1::2], strict=True):
            has_one, has_two = self.log.holdings(one), self.log.holdings(two)
            if has_one and has_two:
                self.log.add(CustodyEvent("trade", who=one, whom=two))
            elif has_one or has_two:
                self.log.add(CustodyEvent("move", who=one if has_one else two, whom=two if has_one else one))

    def _somebody_but(self, who: str) -> str:
        return pick(self._rng, [person for person in self._people if person != who])

    def _held(self) -> list[str]:
        return [item for item in self._items if self.log.tenure(item).holder]

    def _change(self) -> None:
        """Hand an item over, approve a proposal, merge two holders' items, or close an item, perhaps for a while."""
        rng, add, held = self._rng, self.log.add, self._held()
        item, draw = pick(rng, held), rng.random()
        holder = self.log.tenure(item).holder
        if draw < 0.25:
            add(CustodyEvent("hand", item, holder, self._somebody_but(holder)))
        elif draw < 0.5:
            add(CustodyEvent("propose", item, self._somebody_but(holder)))
            add(CustodyEvent("approve", item))
        elif draw < 0.8:
            add(CustodyEvent("move", who=holder, whom=self._somebody_but(holder)))
        else:
            add(CustodyEvent("remove", item))
            if len(held) <= len(self._people) or len(held) < len(self._items) or rng.random() < 0.6:
                add(CustodyEvent("reopen", item, pick(rng, self._people)))

    def _even_out(self) -> None:
        """Hand items over until nobody is left without one, or with `uneven`, until the numbers differ again."""
        log, rng = self.log, self._rng
        ranked = sorted(shuffled(rng, self._people), key=lambda who: -len(log.holdings(who)))
        sizes = dict(zip(ranked, _pile_sizes(len(self._held()), len(ranked), uneven=self._uneven), strict=True))
        for taker in shuffled(rng, ranked):
            wanted = sizes[taker] if self._uneven else min(sizes[taker], 1)
            for _ in range(wanted - len(log.holdings(taker))):
                giver = max(ranked, key=lambda who: len(log.holdings(who)) - sizes[who])
                log.add(CustodyEvent("hand", pick(rng, log.holdings(giver)), giver, taker))

    def _swap(self) -> None:
        item = pick(self._rng, held := self._held())
        if others := [other for other in held if self.log.tenure(other).holder != self.log.tenure(item).holder]:
            self.log.add(CustodyEvent("swap", item, other=pick(self._rng, others)))

    def _change_nothing(self) -> None:
        """Add a stale list or a failed proposal. It may name anybody, or the name could be ruled out."""
        item, who = pick(self._rng, self._items), pick(self._rng, self._people)
        if self._rng.random() < 0.6:
            self.log.add(CustodyEvent("recap", item, who))
        else:
            self.log.add(CustodyEvent("propose", item, who))
            self.log.add(CustodyEvent("reject", item))
