"""The `timeline` task: work out events' dates from stated dates and offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate, pairwise
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.sampling import between, shuffled
from longgen.drafting.blocks import SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.families.planted import Candidate, PlantedTask, StoryOptions
from longgen.wording.grammar import THING, Statement, read_day
from longgen.wording.groups import Groups
from longgen.world.names import bare
from longgen.world.values import iso_date, write_date

TimelineForm = Literal["order", "date", "days"]


class TimelineOptions(StoryOptions):
    """The options of `timeline`."""

    questions: list[TimelineForm] = Field(["order", "date", "days"], min_length=1)
    """Order four events, date one, or count the days between two."""
    hops: int = Field(2, ge=2, le=12)
    """How many offsets lie between the asked event and a stated date."""


@dataclass(slots=True)
class _DatedEvent:
    """An event, its day as an ordinal, and the statements that are needed to work that day out."""

    name: str
    day: int
    needs: list[SentenceBlock] = field(default_factory=list)


def _story(
    context: Context, rng: Random, hops: int
) -> tuple[list[_DatedEvent], list[_DatedEvent], list[SentenceBlock]]:
    """Draw two chains of events that each start from a stated date. Return both, and their statements."""
    say, weekdays = context.words.say, context.words.groups.texts("weekday")
    names = context.stage.names.things(rng, hops + 3, context.words.pool("events"))
    # Far enough back that no document is dated before an event that it mentions.
    end = context.stage.first_day - between(rng, 10, 200)
    steps = (between(rng, 2, 19) for _ in range(len(names) + 4))
    days = shuffled(rng, [end - back for back in accumulate(steps)])
    events = [_DatedEvent(name, day) for name, day in zip(names, days, strict=False)]
    blocks: list[SentenceBlock] = []
    chains = events[: hops + 1], events[hops + 1 :]
    for chain in chains:
        root = chain[0]
        how = rng.random()
        if how < 0.35:
            today = root.day + between(rng, 2, 6)  # at one day or a whole week back, "last Tuesday" is ambiguous
            slots = {"today": weekdays[(today - 1) % 7], "weekday": weekdays[(root.day - 1) % 7]}
            root.needs = [SentenceBlock(say(rng, "say_last", item=root.name, date=write_date(today), **slots))]
        elif how < 0.7:
            root.needs = [SentenceBlock(say(rng, "say_on", item=root.name, date=write_date(root.day)))]
        else:
            blocks.append(SentenceBlock(say(rng, "say_on", item=root.name, date=write_date(days.pop()))))
            root.needs = [SentenceBlock(say(rng, "say_correct", item=root.name, date=write_date(root.day)))]
        for known, event in pairwise(chain):
            early, late = sorted((known, event), key=lambda e: e.day)
            text = say(rng, "say_after", item=late.name, other=early.name, number=late.day - early.day)
            event.needs = [*known.needs, SentenceBlock(text)]
        blocks += chain[-1].needs
        blocks.append(SentenceBlock(say(rng, "say_planned", item=chain[-1].name, date=write_date(days.pop()))))
    return *chains, spread(rng, shuffled(rng, blocks))


class Timeline(PlantedTask[TimelineOptions]):
    """Order events that are told out of order, and reason about their dates."""

    name = "timeline"
    kind = "synthesis"
    options_type = TimelineOptions
    wording = ("tasks/timeline",)
    several_questions = True
    slots: ClassVar = {"items": rf"{THING}(?:; {THING})*", "today": r"\w+"}

    def draft(self, context: Context) -> Draft:
        """Draw two chains of events, render them as text, ask about their dates, and add decoy chains."""
        truth, hops = context.truth, self.options.hops
        long, short, blocks = _story(context, truth, hops)
        form = context.in_turn(self.options.questions)
        answer: Any
        if form == "date":
            about, answer_type, answer = [long[-1]], "date", iso_date(long[-1].day)
            question = context.say("ask_date", item=long[-1].name)
        elif form == "days":
            about = sorted((long[-1], short[-1]), key=lambda event: event.day)
            answer_type, answer = "number", about[1].day - about[0].day
            question = context.say("ask_days", item=about[1].name, other=about[0].name)
        else:
            about = truth.sample([*long[-2:], *short], 4)
            answer_type, answer = "sequence", [event.name for event in sorted(about, key=lambda event: event.day)]
            question = context.say("ask_order", items="; ".join(event.name for event in about))
        evidence = list(dict.fromkeys(block for event in about for block in event.needs))
        for block in spread(truth, truth.sample(evidence, len(evidence))):
            block.evidence = True
        frame = context.frame(question, f"form_{answer_type}")
        blocks += context.decoys(self.options.decoys, hops + 6, lambda rng: _story(context, rng, hops)[2])
        dates = "; ".join(f"{e.name}, {write_date(e.day)}" for e in long + short if e.needs[-1].evidence)
        return context.draft(
            frame,
            blocks,
            answer,
            answer_type,
            guards=[bare(event.name) for event in long + short if event.needs[-1].evidence],
            conclusion=context.note("note_dates", dates=dates),
            difficulty={"question": form, "hops": hops},
        )

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Work out the day of each asked event, and return the date, the difference or the order."""
        question = asked[0]
        names = _asked_events(question)
        days = [_day_of(name, told, groups.texts("weekday")) for name in names]
        known = [day for day in days if day is not None]
        if len(known) < len(names):
            return None
        if question.kind == "date":
            return date.fromordinal(known[0]).isoformat()
        if question.kind == "days":
            return known[0] - known[1]
        if len(set(known)) < len(known):
            raise Unsolvable("two of the events fall on one day")
        return [name for _, name in sorted(zip(known, names, strict=True))]

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return the asked events as they are mentioned, every stated date, or every stated offset."""
        names = _asked_events(asked[0])
        found = []
        for s in told:
            named = [name for name in (s["item"], s.slots.get("other")) if name in names]
            day = (read_day(s["date"]),) if "date" in s.slots else ()
            if asked[0].kind == "order":
                found += [Candidate(name, s, date=day) for name in named]
            elif asked[0].kind == "date" and day:
                found.append(Candidate(date.fromordinal(day[0]).isoformat(), s, bool(named), date=day))
            elif asked[0].kind == "days" and s.kind == "after":
                found.append(Candidate(int(s["number"]), s, bool(named)))
        return found


def _asked_events(question: Statement) -> list[str]:
    if question.kind == "order":
        return question["items"].split("; ")
    return [question[slot] for slot in ("item", "other") if slot in question.slots]


def _day_of(name: str, statements: Sequence[Statement], weekdays: Sequence[str]) -> int | None:
    """Follow the offsets outwards from an event, and return the one day that the stated dates imply, if any."""
    offsets = {name: 0}
    queue = [name]
    implied = set()
    for event in queue:
        own = [s for s in statements if event in (s["item"], s.slots.get("other"))]
        corrected = any(s.kind == "correct" for s in own)
        for s in own:
            if s.kind == "after":
                other, sign = (s["other"], -1) if s["item"] == event else (s["item"], 1)
                if other not in offsets:
                    queue.append(other)
                offset = offsets[event] + sign * int(s["number"])
                if offsets.setdefault(other, offset) != offset:
                    raise Unsolvable(f"the offsets around {event} contradict each other")
            elif s.kind == "correct" or (s.kind in ("on", "last") and not corrected):
                day = read_day(s["date"])
                if s.kind == "last":
                    day -= (weekdays.index(s["today"]) - weekdays.index(s["weekday"])) % 7 or 7
                implied.add(day - offsets[event])
    if len(implied) > 1:
        raise Unsolvable(f"the text implies several dates for {name}")
    return implied.pop() if implied else None
