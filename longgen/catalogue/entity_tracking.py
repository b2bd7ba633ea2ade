from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from pydantic import Field

from longgen.core.errors import Redraw
from longgen.core.sampling import between
from longgen.drafting.blocks import LineBlock, SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.families.planted import Candidate, PlantedTask, StoryOptions
from longgen.wording.grammar import Statement, read_day
from longgen.wording.groups import Groups
from longgen.world.custody import CustodyEvent, CustodyLog, replay, simulate_custody
from longgen.world.names import bare
from longgen.world.values import write_date

TrackingForm = Literal["now", "as_of", "previous", "all", "count"]
_TYPES = {"now": "text", "as_of": "text", "previous": "text", "all": "set", "count": "number"}
_SPOKEN = ("assign", "hand", "move")
_SLOTS = list(enumerate(CustodyEvent._fields))[1:]
_TRIES = 200
_LEAST_SPREAD = 0.5


class EntityTrackingOptions(StoryOptions):
    questions: list[TrackingForm] = Field(["now", "as_of", "previous", "all", "count"], min_length=1)
    """An item's holder now, on a date or before the last change; all that someone holds, or how many."""
    hops: int = Field(2, ge=2, le=20)
    """How often the item moves without its new holder being named beside it."""
    items: int = Field(6, ge=4, le=50)
    """How many items change hands in the story."""
    holders: int = Field(5, ge=3, le=50)
    """How many holders they move between."""


def _answer(ledger: CustodyLog, ask: TrackingForm, item: str, who: str) -> tuple[Any, frozenset[int]]:
    """The answer that a log gives, and the events that it rests on."""
    if ask in ("all", "count"):
        held = ledger.holdings(who)
        return sorted(held), frozenset().union(*(ledger.tenure(item).proof for item in held))
    if ask != "previous":
        return ledger.tenure(item)
    tenures = ledger.history.get(item, [])
    if len(tenures) < 2 or tenures[-1].holder == tenures[-2].holder:
        return "", frozenset()
    return tenures[-2].holder, tenures[-2].proof | tenures[-1].proof


class EntityTracking(PlantedTask[EntityTrackingOptions]):
    """Follow items through handovers, swaps, proposals and corrections, and say who holds what."""

    name = "entity_tracking"
    kind = "synthesis"
    options_type = EntityTrackingOptions
    wording = ("tasks/entity_tracking",)

    def draft(self, context: Context) -> Draft:
        options, truth, stage = self.options, context.truth, context.stage
        ask = context.in_turn(options.questions)
        dated, hops = ask == "as_of", options.hops + (ask in ("as_of", "previous"))
        dialogue = context.simulated and truth.random() < 0.5

        def tell(rng: Random, events: Sequence[CustodyEvent]) -> list[SentenceBlock]:
            blocks: list[SentenceBlock] = []
            for event in events:
                slots = {slot: event[n] for n, slot in _SLOTS if event[n]}
                spoken = dialogue and not dated and event.kind in _SPOKEN and rng.random() < 0.5
                text = context.words.say(rng, f"say_{event.kind}{'__spoken' * spoken}", **slots)
                blocks.append(LineBlock(text) if spoken else SentenceBlock(text))
            for block in spread(rng, blocks) if dated else ():
                block.text = f"{context.words.say(rng, 'say_stamp', date=stage.date_at(block.position))} {block.text}"
            return blocks if dated else spread(rng, blocks)

        def decoy(rng: Random) -> list[SentenceBlock]:
            cast = stage.names.things(rng, options.items), stage.names.parties(rng, options.holders)
            return tell(rng, simulate_custody(rng, *cast, hops, corrections=not dated).events)

        items, people = stage.names.things(truth, options.items), stage.names.parties(truth, options.holders)
        events, known, who, answer, proof = self._pose(truth, ask, items, people, hops)
        stage.days = 40 * len(events)
        blocks = tell(truth, events)
        ledger = CustodyLog()
        for n in sorted(proof):
            before = {item: ledger.tenure(item).holder for item in items}
            ledger.add(events[n])
            blocks[n].evidence = True
            if context.worked:
                blocks[n].note = _what_changed(context, before, ledger)
        slots = {"who": who} if ask in ("all", "count") else {"item": items[0]}
        if dated:
            last, following = (stage.day_at(block.position) for block in blocks[known - 1 : known + 1])
            slots["date"] = write_date(between(truth, last + 1, following - 1))
        frame = context.frame(context.say(f"ask_{ask}", **slots), f"form_{_TYPES[ask]}")
        blocks += context.decoys(options.decoys, 9 + 3 * hops, decoy)
        return context.draft(
            frame,
            blocks,
            len(answer) if ask == "count" else answer,
            _TYPES[ask],
            filler=stage.filler(dialogue=dialogue),
            guards=[] if context.simulated else sorted({bare(name) for n in proof for name in events[n][1:] if name}),
            difficulty={"question": ask, "hops": options.hops},
        )

    def _pose(
        self, rng: Random, ask: TrackingForm, items: list[str], people: list[str], hops: int
    ) -> tuple[list[CustodyEvent], int, str, Any, frozenset[int]]:
        """A log, how many of its events the question covers, the final holder, the answer and its evidence.

        The evidence alone must give the answer, and three of its events must each be needed, and they must
        lie far apart.
        """
        for _ in range(_TRIES):
            ledger = simulate_custody(rng, items, people, hops, corrections=ask != "as_of")
            events, known = ledger.events, len(ledger.events)
            if ask == "as_of":
                known = max(ledger.tenure(items[0]).proof)
                ledger = replay(events[:known])
            who = ledger.tenure(items[0]).holder
            answer, proof = _answer(ledger, ask, items[0], who)
            if len(proof) < 3 or max(proof) - min(proof) < _LEAST_SPREAD * len(events):
                continue
            if _answer(replay(events[n] for n in sorted(proof)), ask, items[0], who)[0] != answer:
                continue
            needed = 0
            for n in proof:
                without = _answer(replay(events[:n] + events[n + 1 : known]), ask, items[0], who)[0]
                needed += len(without) != len(answer) if ask == "count" else without != answer
                if needed == 3:
                    return events, known, who, answer, proof
        raise Redraw("no log had three events that the answer needs")

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        question = asked[0]
        owners = _owners(told, read_day(question["date"]) if question.kind == "as_of" else None)
        if "who" in question.slots:
            held = sorted(item for item, line in owners.items() if line[-1] == question["who"])
            return len(held) if question.kind == "count" else held or None
        line = owners.get(question["item"], [None])
        earlier = [owner for owner in line if owner != line[-1]]
        return line[-1] if question.kind != "previous" else earlier[-1] if earlier else None

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        question = asked[0]
        subject = question.slots.get("item") or question["who"]
        events = [s for s in told if s.kind != "stamp"]
        story = {subject}
        for _ in events:  # the question could mean anything that a run of statements links to its subject
            if (grown := story.union(*(s.slots.values() for s in events if story & {*s.slots.values()}))) == story:
                break
            story = grown
        slots = ("item", "other") if "who" in question.slots else ("who", "whom")
        found = [
            Candidate(s[slot], s, subject in s.slots.values(), s[slot] in story)
            for s in events
            for slot in slots
            if slot in s.slots
        ]
        if question.kind != "count":
            return found
        counts, seen = [], set()
        for c in found:  # a count's candidates are the running numbers of distinct items mentioned
            if c.plausible and c.value not in seen:
                seen.add(c.value)
                counts.append(Candidate(len(seen), c.statement, c.near))
        return counts


def _what_changed(context: Context, before: dict[str, str], ledger: CustodyLog) -> str:
    gains: dict[str, list[str]] = {}
    for item, holder in before.items():
        if (now := ledger.tenure(item).holder) and now != holder:
            gains.setdefault(now, []).append(item)
    return " ".join(context.note("note_holds", who=who, items=" and ".join(held)) for who, held in gains.items())


def _owners(told: Sequence[Statement], until: int | None) -> dict[str, list[str | None]]:
    """Each item's successive owners, read from the statements up to a day."""
    owners: dict[str, list[str | None]] = {}
    offers: dict[str, str] = {}
    today = 0
    for s in told:
        today = read_day(s["date"]) if s.kind == "stamp" else today
        if until is not None and today > until:
            continue
        item = s.slots.get("item", "")
        match s.kind:
            case "assign" | "reopen" | "hand" | "remove":
                owners.setdefault(item, []).append(s.slots.get("whom") or s.slots.get("who"))
            case "correct":
                owners[item] = [*owners.get(item, [])[:-1], s["whom"]]
            case "move" | "trade":
                heirs = {s["who"]: s["whom"]} | ({s["whom"]: s["who"]} if s.kind == "trade" else {})
                for line in owners.values():
                    if line[-1] in heirs:
                        line.append(heirs[line[-1]])
            case "swap":
                one, two = (owners.setdefault(name, [None]) for name in (item, s["other"]))
                one.append(two[-1])
                two.append(one[-2])
            case "propose":
                offers[item] = s["who"]
            case "approve" if item in offers:
                owners.setdefault(item, []).append(offers.pop(item))
            case "reject":
                offers.pop(item, None)
    return owners
