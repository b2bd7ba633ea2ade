"""The `entity_tracking` task: who holds which item after a series of handovers."""

from collections.abc import Sequence
from dataclasses import dataclass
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
_ANSWER_TYPES = {"now": "text", "as_of": "text", "previous": "text", "all": "set", "count": "number"}
_SPOKEN_ACTIONS = ("assign", "hand", "move")
_SLOTS = list(enumerate(CustodyEvent._fields))[1:]
_TRIES = 200
_LEAST_SPREAD = 0.5


class EntityTrackingOptions(StoryOptions):
    """The options of `entity_tracking`."""

    questions: list[TrackingForm] = Field(["now", "as_of", "previous", "all", "count"], min_length=1)
    """An item's holder now, on a date or before the last change; all that someone holds, or how many."""
    hops: int = Field(2, ge=2, le=20)
    """How often the item moves without its new holder being named beside it."""
    items: int = Field(6, ge=4, le=50)
    """How many items change hands in the story."""
    holders: int = Field(5, ge=3, le=50)
    """How many holders they move between."""


@dataclass(frozen=True, slots=True)
class _CustodyFacts:
    """The hidden facts of one row.

    Attributes:
        items: The items. The question is about the first, or about its holder.
        events: The whole log.
        covered: How many events, from the start, the question covers.
        holder: Who holds the first item after those events.
        answer: A holder, or the list of the items that `holder` holds.
        proof: The indexes of the events that the answer rests on.
    """

    items: list[str]
    events: list[CustodyEvent]
    covered: int
    holder: str
    answer: Any
    proof: frozenset[int]


@dataclass(frozen=True, slots=True)
class _LogStyle:
    """How a row's logs are written: with a date before each event, and with some events as spoken lines."""

    dated: bool
    dialogue: bool


def _answer(log: CustodyLog, form: TrackingForm, item: str, who: str) -> tuple[Any, frozenset[int]]:
    """Return the answer that a log gives, and the indexes of the events that it rests on."""
    if form in ("all", "count"):
        held = log.holdings(who)
        return sorted(held), frozenset().union(*(log.tenure(item).proof for item in held))
    if form != "previous":
        return log.tenure(item)
    tenures = log.history.get(item, [])
    if len(tenures) < 2 or tenures[-1].holder == tenures[-2].holder:
        return "", frozenset()
    return tenures[-2].holder, tenures[-2].proof | tenures[-1].proof


def _is_hard_enough(facts: _CustodyFacts, form: TrackingForm) -> bool:
    """Return whether the evidence is spread out, gives the answer by itself, and has three essential events."""
    events, proof, item, holder = facts.events, facts.proof, facts.items[0], facts.holder
    if len(proof) < 3 or max(proof) - min(proof) < _LEAST_SPREAD * len(events):
        return False
    if _answer(replay(events[n] for n in sorted(proof)), form, item, holder)[0] != facts.answer:
        return False
    essential = 0
    for n in proof:
        without = _answer(replay(events[:n] + events[n + 1 : facts.covered]), form, item, holder)[0]
        essential += len(without) != len(facts.answer) if form == "count" else without != facts.answer
        if essential == 3:
            return True
    return False


def _render(context: Context, rng: Random, events: Sequence[CustodyEvent], style: _LogStyle) -> list[SentenceBlock]:
    """Return one block per event, spread over the row in the events' order."""
    say = context.words.say
    blocks: list[SentenceBlock] = []
    for event in events:
        slots = {slot: event[n] for n, slot in _SLOTS if event[n]}
        spoken = style.dialogue and not style.dated and event.action in _SPOKEN_ACTIONS and rng.random() < 0.5
        text = say(rng, f"say_{event.action}{'__spoken' * spoken}", **slots)
        blocks.append(LineBlock(text) if spoken else SentenceBlock(text))
    spread(rng, blocks)
    if style.dated:
        for block in blocks:
            block.text = f"{say(rng, 'say_stamp', date=context.stage.date_at(block.position))} {block.text}"
    return blocks


def _mark_evidence(context: Context, facts: _CustodyFacts, blocks: Sequence[SentenceBlock]) -> None:
    """Mark the blocks that prove the answer, and note for a worked answer what each one changes."""
    log = CustodyLog()
    for n in sorted(facts.proof):
        before = {item: log.tenure(item).holder for item in facts.items}
        log.add(facts.events[n])
        blocks[n].evidence = True
        if context.worked:
            blocks[n].note = _what_changed(context, before, log)


def _question(context: Context, form: TrackingForm, facts: _CustodyFacts, blocks: Sequence[SentenceBlock]) -> str:
    """Write the question. For `as_of`, its date falls between the last covered event and the next."""
    slots = {"who": facts.holder} if form in ("all", "count") else {"item": facts.items[0]}
    if form == "as_of":
        last, following = (context.stage.day_at(b.position) for b in blocks[facts.covered - 1 : facts.covered + 1])
        slots["date"] = write_date(between(context.truth, last + 1, following - 1))
    return context.say(f"ask_{form}", **slots)


def _evidence_names(facts: _CustodyFacts) -> list[str]:
    """Return the names in the evidence, which real filler must not mention."""
    return sorted({bare(name) for n in facts.proof for name in facts.events[n][1:] if name})


class EntityTracking(PlantedTask[EntityTrackingOptions]):
    """Follow items through handovers, swaps, proposals and corrections, and say who holds what."""

    name = "entity_tracking"
    kind = "synthesis"
    options_type = EntityTrackingOptions
    wording = ("tasks/entity_tracking",)
    several_questions = True

    def draft(self, context: Context) -> Draft:
        """Draw a log of handovers, render it as text, ask who holds what, and add other logs as decoys."""
        options, stage = self.options, context.stage
        form = context.in_turn(options.questions)
        hops = options.hops + (form in ("as_of", "previous"))
        dialogue = context.simulated and not context.shared and context.truth.random() < 0.5
        style = _LogStyle(dated=form == "as_of", dialogue=dialogue)

        facts = self._draw_facts(context, form, hops)
        days = 40 * len(facts.events)
        stage.days = context.shared.notes.setdefault("days", days) if context.shared else days  # a row has one calendar
        blocks = _render(context, context.truth, facts.events, style)
        _mark_evidence(context, facts, blocks)
        frame = context.frame(_question(context, form, facts, blocks), f"form_{_ANSWER_TYPES[form]}")
        blocks += context.decoys(options.decoys, 9 + 3 * hops, lambda rng: self._decoy(context, rng, hops, style))
        return context.draft(
            frame,
            blocks,
            len(facts.answer) if form == "count" else facts.answer,
            _ANSWER_TYPES[form],
            filler=stage.filler(dialogue=style.dialogue),
            guards=[] if context.simulated else _evidence_names(facts),
            difficulty={"question": form, "hops": options.hops},
        )

    def _draw_names(self, context: Context, rng: Random) -> tuple[list[str], list[str]]:
        """Draw the items and the holders of one log."""
        names = context.stage.names
        return names.things(rng, self.options.items), names.parties(rng, self.options.holders)

    def _draw_facts(self, context: Context, form: TrackingForm, hops: int) -> _CustodyFacts:
        """Simulate logs until one makes a hard enough question about the first item or its holder."""
        items, people = self._draw_names(context, context.truth)
        for _ in range(_TRIES):
            log = simulate_custody(context.truth, items, people, hops, corrections=form != "as_of")
            events, covered = log.events, len(log.events)
            if form == "as_of":
                covered = max(log.tenure(items[0]).proof)
                log = replay(events[:covered])
            holder = log.tenure(items[0]).holder
            facts = _CustodyFacts(items, events, covered, holder, *_answer(log, form, items[0], holder))
            if _is_hard_enough(facts, form):
                return facts
        raise Redraw("no log had three events that the answer needs")

    def _decoy(self, context: Context, rng: Random, hops: int, style: _LogStyle) -> list[SentenceBlock]:
        """Draw and render a log of other items and holders."""
        log = simulate_custody(rng, *self._draw_names(context, rng), hops, corrections=not style.dated)
        return _render(context, rng, log.events, style)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Replay the statements, up to the question's date if it has one, and read the answer from the owners."""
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
        """Return every holder or item that is mentioned. Only those linked to the asked subject are plausible."""
        question = asked[0]
        subject = question.slots.get("item") or question["who"]
        events = [s for s in told if s.kind != "stamp"]
        story = {subject}
        for _ in events:  # the question could mean anything that a chain of statements links to its subject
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


def _what_changed(context: Context, before: dict[str, str], log: CustodyLog) -> str:
    """Return a worked answer's note on which items have a new holder, or have left theirs for one that is not shown."""
    gains: dict[str, list[str]] = {}
    losses = []
    for item, holder in before.items():
        if (now := log.tenure(item).holder) and now != holder:
            gains.setdefault(now, []).append(item)
        elif holder and not now:
            losses.append(context.note("note_gave_up", who=holder, item=item))
    gained = [context.note("note_holds", who=who, items=" and ".join(held)) for who, held in gains.items()]
    return " ".join([*gained, *losses])


def _owners(statements: Sequence[Statement], until: int | None) -> dict[str, list[str | None]]:
    """Return each item's successive owners, from the statements dated up to the day `until`."""
    owners: dict[str, list[str | None]] = {}
    offers: dict[str, str] = {}
    today = 0
    for s in statements:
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
