"""A simulated log of items changing hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

from longgen.core.sampling import between, pick, shuffled

CustodyEvent = tuple[str, str, str, str, str]
"""An action, which names its group of phrasings, and its slots `item`, `who`, `whom` and `other`, of which some are
empty. Where there are both, `who` gives and `whom` receives."""

Tenure = tuple[str, int]
"""Who holds an item, or "" for nobody, and the events that prove it: bit `n` stands for the log's event `n`."""

NOBODY: Tenure = ("", 0)


@dataclass(slots=True)
class CustodyLog:
    """The events so far, with each item's `present` tenure, the one `before` it, and any proposal for it."""

    events: list[CustodyEvent] = field(default_factory=list)
    present: dict[str, Tenure] = field(default_factory=dict)
    before: dict[str, Tenure] = field(default_factory=dict)
    proposals: dict[str, Tenure] = field(default_factory=dict)

    def holder(self, item: str) -> str:
        """Return who holds an item now."""
        return self.present.get(item, NOBODY)[0]

    def holdings(self, who: str) -> list[str]:
        """Return the items that someone holds now."""
        return [item for item, (holder, _) in self.present.items() if holder == who]

    def add(self, action: str, item: str = "", who: str = "", whom: str = "", other: str = "") -> None:
        """Append an event and apply it."""
        bit, present, before = 1 << len(self.events), self.present, self.before
        self.events.append((action, item, who, whom, other))
        if action in ("assign", "reopen", "remove", "hand"):
            before[item], present[item] = present.get(item, NOBODY), (whom or who, bit)
        elif action in ("move", "trade"):
            for held, (holder, proof) in present.items():
                if holder == who or (holder == whom and action == "trade"):
                    before[held], present[held] = (holder, proof), (whom if holder == who else who, proof | bit)
        elif action == "swap":
            one, two = before[item], before[other] = present.get(item, NOBODY), present.get(other, NOBODY)
            present[item], present[other] = (two[0], two[1] | bit), (one[0], one[1] | bit)
        elif action == "correct":
            present[item] = whom, bit
        elif action == "propose":
            self.proposals[item] = who, bit
        elif action in ("approve", "reject") and item in self.proposals:
            who, proposed = self.proposals.pop(item)
            if action == "approve":
                before[item], present[item] = present.get(item, NOBODY), (who, proposed | bit)


def replay(events: Iterable[CustodyEvent]) -> CustodyLog:
    """Return the log that results from applying the events in order."""
    log = CustodyLog()
    for event in events:
        log.add(*event)
    return log


@cache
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
                self.log.add("assign", item, wrong := self._somebody_but(who))
                self.log.add("correct", item, wrong, who)
            else:
                self.log.add("assign", item, who)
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
        holding = {holder for holder, _ in self.log.present.values()}
        for one, two in zip(order[::2], order[1::2], strict=True):
            if one in holding and two in holding:
                self.log.add("trade", "", one, two)
            elif one in holding or two in holding:
                self.log.add("move", "", *((one, two) if one in holding else (two, one)))
                holding ^= {one, two}

    def _somebody_but(self, who: str) -> str:
        return pick(self._rng, [person for person in self._people if person != who])

    def _held(self) -> list[str]:
        return [item for item, (holder, _) in self.log.present.items() if holder]

    def _change(self) -> None:
        """Hand an item over, approve a proposal, merge two holders' items, or close an item, perhaps for a while."""
        rng, add, held = self._rng, self.log.add, self._held()
        item, draw = pick(rng, held), rng.random()
        holder = self.log.holder(item)
        if draw < 0.25:
            add("hand", item, holder, self._somebody_but(holder))
        elif draw < 0.5:
            add("propose", item, self._somebody_but(holder))
            add("approve", item)
        elif draw < 0.8:
            add("move", who=holder, whom=self._somebody_but(holder))
        else:
            add("remove", item)
            if len(held) <= len(self._people) or len(held) < len(self._items) or rng.random() < 0.6:
                add("reopen", item, pick(rng, self._people))

    def _even_out(self) -> None:
        """Hand items over until nobody is left without one, or with `uneven`, until the numbers differ again."""
        log, rng, counts = self.log, self._rng, dict.fromkeys(self._people, 0)
        for item in (held := self._held()):
            counts[log.holder(item)] += 1
        if not self._uneven and all(counts.values()):
            return
        ranked = sorted(shuffled(rng, self._people), key=counts.__getitem__, reverse=True)
        sizes = dict(zip(ranked, _pile_sizes(len(held), len(ranked), uneven=self._uneven), strict=True))
        for taker in shuffled(rng, ranked):
            for _ in range((sizes[taker] if self._uneven else min(sizes[taker], 1)) - counts[taker]):
                giver = max(ranked, key=lambda who: counts[who] - sizes[who])
                log.add("hand", pick(rng, log.holdings(giver)), giver, taker)
                counts[giver] -= 1
                counts[taker] += 1

    def _swap(self) -> None:
        holder = self.log.holder(item := pick(self._rng, self._held()))
        if others := [other for other, (who, _) in self.log.present.items() if who and who != holder]:
            self.log.add("swap", item, other=pick(self._rng, others))

    def _change_nothing(self) -> None:
        """Add a stale list or a failed proposal. It may name anybody, or the name could be ruled out."""
        item, who = pick(self._rng, self._items), pick(self._rng, self._people)
        if self._rng.random() < 0.6:
            self.log.add("recap", item, who)
        else:
            self.log.add("propose", item, who)
            self.log.add("reject", item)
