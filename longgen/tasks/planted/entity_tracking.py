"""The `entity_tracking` task: who holds which item after a series of handovers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from operator import or_
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.sampling import between, pick
from longgen.tasks.base.blocks import LineBlock, SentenceBlock, spread
from longgen.tasks.base.citations import Citations, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import DECOY_PLOTS, GrowingTask, StoryOptions, is_short
from longgen.tasks.world.custody import NOBODY, CustodyEvent, CustodyLog, CustodySimulation, Tenure, replay
from longgen.tasks.world.names import bare
from longgen.tasks.world.values import write_date
from longgen.wording.grammar import THING, Statement, read_day
from longgen.wording.groups import Groups

TrackingForm = Literal["now", "as_of", "previous", "all", "count"]
_ANSWER_TYPES = {"now": "text", "as_of": "text", "previous": "text", "all": "set", "count": "number"}
_ABOUT_A_HOLDER = ("all", "count")
_SPOKEN_ACTIONS = ("assign", "hand", "move")
_TRAPS = 3
_EARLIER = 1.35
"""The power that moves a log's events earlier. Few of the first, which give the items out, are evidence."""
_DECOY_STATEMENTS = 14


class EntityTrackingOptions(StoryOptions):
    """The options of `entity_tracking`."""

    forms: list[TrackingForm] = Field(["now", "as_of", "previous", "all", "count"], min_length=1)
    """An item's holder now, on a date or before the last change; all that someone holds, or how many."""
    hops: int = Field(2, ge=2, le=20)
    """How often, at least, each item moves without its new holder being named beside it."""
    items: int | None = Field(None, ge=4, le=50)
    """How many items change hands in the story. By default 10, or 6 in a short row."""
    holders: int | None = Field(None, ge=3, le=50)
    """How many holders they move between. By default 6, or 4 in a short row."""


@dataclass(frozen=True, slots=True)
class _CustodyFacts:
    """The hidden facts of one row.

    Attributes:
        events: The whole log.
        covered: How many events, from the start, the question covers.
        subject: The item or the holder that the question names.
        answer: A holder, or the list of the items that the subject holds.
        proof: The indexes of the events that the answer rests on.
    """

    events: list[CustodyEvent]
    covered: int
    subject: str
    answer: Any
    proof: list[int]


@dataclass(frozen=True, slots=True)
class _LogStyle:
    """How a row's logs are written: with a date before each event, and with some events as spoken lines."""

    dated: bool
    dialogue: bool


def _answer(log: CustodyLog, form: TrackingForm, subject: str) -> tuple[Any, int]:
    """Return the answer that a log gives, which may be empty, and the bits of the events that it rests on."""
    if form in _ABOUT_A_HOLDER:
        held = log.holdings(subject)
        return sorted(held), reduce(or_, [log.present[item][1] for item in held], 0)
    holder, proof = log.present.get(subject, NOBODY)
    if form != "previous" or not holder:
        return holder, proof
    earlier, earlier_proof = log.before.get(subject, NOBODY)
    return earlier, earlier_proof | proof


def _choose_subject(rng: Random, log: CustodyLog, form: TrackingForm, subjects: Sequence[str]) -> str:
    """Draw one of the answers that the log can give, each as often as the others, and then a subject that has it."""
    by_answer: dict[str, list[str]] = {}
    for subject in subjects:
        if answer := _answer(log, form, subject)[0]:
            by_answer.setdefault(str(answer), []).append(subject)
    return pick(rng, pick(rng, list(by_answer.values())))


def _draw_facts(rng: Random, story: CustodySimulation, form: TrackingForm, subjects: Sequence[str]) -> _CustodyFacts:
    """Choose a question about a finished log. For `as_of`, the log then goes on."""
    events, covered = story.log.events, len(story.log.events)
    subject = _choose_subject(rng, story.log, form, subjects)
    answer, bits = _answer(story.log, form, subject)
    proof = [n for n in range(covered) if bits >> n & 1]
    if _answer(replay(events[n] for n in proof), form, subject)[0] != answer:
        # The proof brings in another item, and leaves out how that one moved on.
        proof = [n for n in range(covered) if events[n][0] != "recap"]
    if form == "as_of":
        story.exchange_all()
    return _CustodyFacts(events, covered, subject, answer, proof)


def _render(context: Context, rng: Random, events: Sequence[CustodyEvent], style: _LogStyle) -> list[SentenceBlock]:
    """Return one block per event, spread over the row in the events' order."""
    say, may_speak = context.words.say, style.dialogue and not style.dated
    blocks: list[SentenceBlock] = []
    for action, item, who, whom, other in events:
        slots = {"item": item} if item else {}
        if who:
            slots["who"] = who
        if whom or other:
            slots["whom" if whom else "other"] = whom or other
        if may_speak and action in _SPOKEN_ACTIONS and rng.random() < 0.5:
            blocks.append(LineBlock(say(rng, f"say_{action}__spoken", **slots)))
        else:
            blocks.append(SentenceBlock(say(rng, f"say_{action}", **slots)))
    for block in spread(rng, blocks):
        if style.dated:
            block.text = f"{say(rng, 'say_stamp', date=context.stage.date_at(block.position))} {block.text}"
        else:  # a dated log runs on past its question, so its evidence is early enough
            block.position **= _EARLIER
    return blocks


def _what_changed(context: Context, before: Mapping[str, Tenure], log: CustodyLog) -> str:
    """Return a worked answer's note on which items have a new holder, or have left theirs for one that is not shown."""
    gains: dict[str, list[str]] = {}
    losses = []
    for item, (now, _) in log.present.items():
        holder, _ = before.get(item, NOBODY)
        if now and now != holder:
            gains.setdefault(now, []).append(item)
        elif holder and not now:
            losses.append(context.note("note_gave_up", who=holder, item=item))
    gained = [context.note("note_holds", who=who, items=" and ".join(held)) for who, held in gains.items()]
    return " ".join([*gained, *losses])


def _mark_evidence(context: Context, facts: _CustodyFacts, blocks: Sequence[SentenceBlock]) -> None:
    """Mark the blocks that prove the answer, and note for a worked answer what each one changes."""
    log = CustodyLog()
    for n in facts.proof:
        blocks[n].evidence = True
        if context.worked or context.in_prose:
            before = dict(log.present)
            log.add(*facts.events[n])
            blocks[n].note = _what_changed(context, before, log)


def _question(context: Context, form: TrackingForm, facts: _CustodyFacts, blocks: Sequence[SentenceBlock]) -> str:
    """Write the question. For `as_of`, its date falls between the last covered event and the next."""
    slots = {"who" if form in _ABOUT_A_HOLDER else "item": facts.subject}
    if form == "as_of":
        last, following = (context.stage.day_at(b.position) for b in blocks[facts.covered - 1 : facts.covered + 1])
        slots["date"] = write_date(between(context.truth, last + 1, following - 1))
    return context.say(f"ask_{form}", **slots)


def _reasons(form: TrackingForm, facts: _CustodyFacts, blocks: Sequence[SentenceBlock], prose: Citations) -> str:
    """Quote each event that the answer rests on, with what it changes."""
    events = [blocks[n] for n in facts.proof]
    held = prose.say("reason_count", items=prose.join(facts.answer)) if form == "count" and facts.answer else ""
    return run_on(prose.say("why_events"), prose.steps(events, (event.note for event in events)), held)


def _sum_up(context: Context, facts: _CustodyFacts) -> str:
    return context.note("note_total", who=facts.subject, items=" and ".join(facts.answer), number=len(facts.answer))


@cache
def _decoy_log(number: int, corrections: bool) -> list[CustodyEvent]:
    """Return a small log with letters for its items and holders."""
    return CustodySimulation(Random(number), "abcd", "wxyz", corrections=corrections, uneven=False).run(2, 1).events


def _decoy(context: Context, rng: Random, style: _LogStyle) -> list[SentenceBlock]:
    """Render a small log of other items and holders."""
    names = context.stage.names
    cast = dict(zip("abcdwxyz", names.things(rng, 4) + names.parties(rng, 4), strict=True)) | {"": ""}
    log = _decoy_log(between(rng, 1, DECOY_PLOTS), not style.dated)
    events = [(action, cast[item], cast[who], cast[whom], cast[other]) for action, item, who, whom, other in log]
    return _render(context, rng, events, style)


def _evidence_names(facts: _CustodyFacts) -> list[str]:
    """Return the names in the evidence, which real filler must not mention."""
    return sorted({bare(name) for n in facts.proof for name in facts.events[n][1:] if name})


class EntityTracking(GrowingTask[EntityTrackingOptions]):
    """Follow items through handovers, swaps, proposals and corrections, and say who holds what."""

    name = "entity_tracking"
    kind = "synthesis"
    options_type = EntityTrackingOptions
    wording = ("tasks/entity_tracking",)
    grows = "hops"
    note_slots: ClassVar = {"items": rf"{THING}(?: and {THING})*"}

    def draft(self, context: Context) -> Draft:
        """Draw a log of handovers, render it as text, ask who holds what, and add other logs as decoys."""
        options, stage, truth = self.options, context.stage, context.truth
        form = context.in_turn(options.forms)
        hops = self.size_in(context)
        dialogue = context.simulated and not context.shared and truth.random() < 0.5
        style = _LogStyle(dated=form == "as_of", dialogue=dialogue)

        items, people = self._draw_names(context, truth)
        story = CustodySimulation(truth, items, people, corrections=not style.dated, uneven=form == "count")
        story.run(hops + (form == "previous"), traps=1 if is_short(context) else _TRAPS)
        facts = _draw_facts(truth, story, form, people if form in _ABOUT_A_HOLDER else items)

        days = 40 * len(facts.events)
        stage.days = context.shared.notes.setdefault("days", days) if context.shared else days  # a row has one calendar
        blocks = _render(context, truth, facts.events, style)
        _mark_evidence(context, facts, blocks)
        question = Question(
            _question(context, form, facts, blocks),
            len(facts.answer) if form == "count" else facts.answer,
            _ANSWER_TYPES[form],
            instruction=context.say(f"form_{_ANSWER_TYPES[form]}"),
            conclusion=_sum_up(context, facts) if form in _ABOUT_A_HOLDER else "",
            reasons=partial(_reasons, form, facts, blocks),
            difficulty={"question": form, "hops": hops},
        )
        blocks += context.decoys(options.decoys, _DECOY_STATEMENTS, lambda rng: _decoy(context, rng, style))
        guards = [] if context.simulated else _evidence_names(facts)
        return context.draft(question, blocks, guards=guards, filler=stage.filler(dialogue=style.dialogue))

    def _draw_names(self, context: Context, rng: Random) -> tuple[list[str], list[str]]:
        """Draw the items and the holders of the asked log."""
        names, (items, holders) = context.stage.names, (6, 4) if is_short(context) else (10, 6)
        return names.things(rng, self.options.items or items), names.parties(rng, self.options.holders or holders)

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Go by the notes on who gains and who gives up each item, and check any summing up against those."""
        owners: dict[str, list[str | None]] = {}
        for step in steps:
            if step.kind == "note_holds":
                for item in re.split(" and (?=the )", step["items"]):
                    owners.setdefault(item, []).append(step["who"])
            elif step.kind == "note_gave_up":
                owners.setdefault(step["item"], []).append(None)
            elif step.kind == "note_total":
                held = sorted(item for item, line in owners.items() if line[-1] == step["who"])
                if (" and ".join(held), len(held)) != (step["items"], int(step["number"])):
                    raise Unsolvable(f"the last step is not what the others leave with {step['who']}")
        return _read_answer(asked[0], owners)

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Replay the statements, up to the question's date if it has one, and read the answer from the owners."""
        question = asked[0]
        return _read_answer(question, _owners(told, read_day(question["date"]) if question.kind == "as_of" else None))

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return every holder or item that is mentioned, or every count up to the largest holding.

        Only those that are linked to the asked subject are plausible.
        """
        question = asked[0]
        subject = question.slots.get("item") or question["who"]
        events = [s for s in told if s.kind != "stamp"]
        # The question could mean anything that a chain of statements links to its subject.
        story, links = {subject}, [set(s.slots.values()) for s in events]
        while (grown := story.union(*filter(story.intersection, links))) != story:
            story = grown
        if question.kind == "count":
            counts = Counter(line[-1] for line in _owners(events, None).values() if line[-1] in story)
            first = next((s for s in events if subject in s.slots.values()), None)
            return [Candidate(n + 1, first) for n in range(max(counts.values(), default=0))] if first else []
        slots = ("item", "other") if "who" in question.slots else ("who", "whom")
        return [
            Candidate(s[slot], s, subject in s.slots.values(), s[slot] in story)
            for s in events
            for slot in slots
            if slot in s.slots
        ]


def _read_answer(question: Statement, owners: Mapping[str, Sequence[str | None]]) -> Any:
    """Return the answer to a question, given each item's successive owners."""
    if "who" in question.slots:
        held = sorted(item for item, line in owners.items() if line[-1] == question["who"])
        return len(held) if question.kind == "count" else held or None
    line = owners.get(question["item"], [None])
    earlier = [owner for owner in line if owner != line[-1]]
    return line[-1] if question.kind != "previous" else earlier[-1] if earlier else None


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
