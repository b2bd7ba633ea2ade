"""The `timeline` task: work out events' dates from stated dates and offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.sampling import between, pick, shuffled, some_of
from longgen.tasks.base.blocks import SentenceBlock, spread
from longgen.tasks.base.citations import Citations, run_on
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import GrowingTask, StoryOptions
from longgen.tasks.world.names import bare
from longgen.tasks.world.values import write_date
from longgen.wording.grammar import DATE, THING, Statement, read_day
from longgen.wording.groups import Groups

TimelineForm = Literal["order", "date", "days"]
_BACKWARDS = ("note_minus", "note_last")
_PERIOD = 120
"""The days over which a story's events lie."""
_CLOSE_TOGETHER = 10
"""The days over which events that are to be ordered lie. No one offset or date then says which comes first."""


class TimelineOptions(StoryOptions):
    """The options of `timeline`."""

    forms: list[TimelineForm] = Field(["order", "date", "days"], min_length=1)
    """Order four events, date one, or count the days between two."""
    hops: int = Field(2, ge=2, le=24)
    """How many offsets lie between each asked event and a stated date."""


@dataclass(frozen=True, slots=True)
class _EventChain:
    """Events that are each dated from the one before, back to a stated date.

    Attributes:
        names: The events. Only the last is asked about.
        day: The last one's day, as an ordinal.
        evidence: The statements that give that day.
        traps: An abandoned plan, and any date that is corrected.
        steps: How a worked answer arrives at that day.
    """

    names: list[str]
    day: int
    evidence: list[SentenceBlock]
    traps: list[SentenceBlock]
    steps: list[str]


def _render_stated_date(context: Context, rng: Random, name: str, day: int, wrong: int) -> tuple[list[str], str]:
    """Return a statement of an event's day, then any that it corrects, and the step of a worked answer for it."""
    say, weekdays, how = context.words.say, context.words.groups.texts("weekday"), rng.random()
    slots = {"item": name, "date": write_date(day)}
    if how < 0.35:
        back = between(rng, 2, 6)  # at one day or a whole week back, "last Tuesday" is ambiguous
        today, weekday, written = weekdays[(day + back - 1) % 7], weekdays[(day - 1) % 7], write_date(day + back)
        step = context.note("note_last", weekday=weekday, day=written, number=back, **slots)
        return [say(rng, "say_last", item=name, date=written, today=today, weekday=weekday)], step
    if how < 0.7:
        return [say(rng, "say_on", **slots)], context.note("note_stated", **slots)
    texts = [say(rng, "say_correct", **slots), say(rng, "say_on", item=name, date=write_date(wrong))]
    return texts, context.note("note_stated", **slots)


def _draw_chain(context: Context, rng: Random, names: list[str], last_day: int, period: range) -> _EventChain:
    """Draw and render a chain that ends on a given day. Its other days lie anywhere in the period."""

    def day_apart_from(day: int) -> int:
        while abs((other := pick(rng, period)) - day) <= 1:
            pass
        return other

    say, days = context.words.say, [last_day]
    for _ in names[1:]:
        days.insert(0, day_apart_from(days[0]))
    (stated, *traps), step = _render_stated_date(context, rng, names[0], days[0], day_apart_from(days[0]))
    traps.append(say(rng, "say_planned", item=names[-1], date=write_date(day_apart_from(last_day))))
    evidence, steps = [stated], [step]
    for known, known_day, name, day in zip(names, days, names[1:], days[1:], strict=False):
        early, late, number = *((known, name) if day > known_day else (name, known)), abs(day - known_day)
        evidence.append(say(rng, "say_after", item=late, other=early, number=number))
        note = "note_plus" if day > known_day else "note_minus"
        steps.append(context.note(note, day=write_date(known_day), number=number, date=write_date(day), item=name))
    return _EventChain(names, last_day, [*map(SentenceBlock, evidence)], [*map(SentenceBlock, traps)], steps)


def _story(context: Context, rng: Random, chains: int, hops: int, *, close: bool) -> list[_EventChain]:
    """Draw chains that share no event, so that no statement compares the events that they end in."""
    names = shuffled(rng, context.stage.names.things(rng, chains * (hops + 1), context.words.pool("events")))
    # Far enough back that no document is dated before an event that it mentions.
    end = context.stage.first_day - between(rng, 10, 200)
    period = range(end - _PERIOD, end)
    start = between(rng, 0, _PERIOD - _CLOSE_TOGETHER - 1)
    last_days = some_of(rng, period[start : start + _CLOSE_TOGETHER] if close else period, chains)
    return [_draw_chain(context, rng, names[n::chains], day, period) for n, day in enumerate(last_days)]


def _scatter(rng: Random, chains: Sequence[_EventChain]) -> list[SentenceBlock]:
    return spread(rng, shuffled(rng, [block for chain in chains for block in (*chain.evidence, *chain.traps)]))


def _ask(context: Context, form: TimelineForm, about: Sequence[_EventChain]) -> tuple[str, str, Any, str]:
    """Return the question on the chains' last events, its answer type, its answer and its last worked step."""
    in_order = sorted(about, key=lambda chain: chain.day)
    names, first, last = [chain.names[-1] for chain in in_order], in_order[0].day, in_order[-1].day
    if form == "date":
        return context.say("ask_date", item=names[0]), "date", date.fromordinal(first).isoformat(), ""
    if form == "days":
        step = context.note("note_between", day=write_date(first), date=write_date(last), number=last - first)
        return context.say("ask_days", item=names[1], other=names[0]), "number", last - first, step
    step = context.note("note_dates", dates="; ".join(f"{c.names[-1]}, {write_date(c.day)}" for c in in_order))
    return context.say("ask_order", items="; ".join(chain.names[-1] for chain in about)), "sequence", names, step


def _reasons(chains: Sequence[_EventChain], last_step: str, prose: Citations) -> str:
    """Work out the date of each event from the statements that give it."""
    parts = (
        run_on(prose.say("why_date", item=chain.names[-1]), prose.steps(chain.evidence, chain.steps))
        for chain in sorted(chains, key=lambda chain: chain.day)
    )
    return run_on(*parts, last_step)


class Timeline(GrowingTask[TimelineOptions]):
    """Order events that are told out of order, and reason about their dates."""

    name = "timeline"
    kind = "synthesis"
    options_type = TimelineOptions
    wording = ("tasks/timeline",)
    grows = "hops"
    slots: ClassVar = {"items": rf"{THING}(?:; {THING})*", "today": r"\w+"}
    note_slots: ClassVar = {"day": DATE}

    def draft(self, context: Context) -> Draft:
        """Draw chains of events, render them as text, ask about the dates that they end in, and add decoy chains."""
        truth, options = context.truth, self.options
        form, hops = context.in_turn(options.forms), self.size_in(context)
        chains = _story(context, truth, 4 if form == "order" else 2, hops, close=form == "order")
        blocks, about = _scatter(truth, chains), chains[:1] if form == "date" else chains
        text, answer_type, answer, last_step = _ask(context, form, about)
        for block in (block for chain in about for block in chain.evidence):
            block.evidence = True
        steps = [step for chain in about for step in chain.steps]
        question = Question(
            text,
            answer,
            answer_type,
            instruction=context.say(f"form_{answer_type}"),
            conclusion="\n".join([*steps, last_step]),
            reasons=partial(_reasons, about, last_step),
            difficulty={"question": form, "hops": hops},
        )
        blocks += context.decoys(
            options.decoys, 2 * hops + 5, lambda rng: _scatter(rng, _story(context, rng, 2, hops, close=False))
        )
        return context.draft(question, blocks, guards=[bare(name) for chain in about for name in chain.names])

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Check each sum of a date and an offset, and answer from the dates that the steps arrive at."""
        days: dict[str, int] = {}
        quoted = {read_day(step["date"]) for step in steps if step.kind in ("on", "correct", "last")}
        for step in (step for step in steps if step.kind.startswith("note_") and "date" in step.slots):
            start, sign = read_day(step.slots.get("day", step["date"])), -1 if step.kind in _BACKWARDS else 1
            if start not in quoted and start not in days.values():
                raise Unsolvable(f"a step starts from {write_date(start)}, which none before it gives")
            if start + sign * int(step.slots.get("number", 0)) != read_day(step["date"]):
                raise Unsolvable(f"the sum that gives {step['date']} is wrong")
            days |= {step["item"]: read_day(step["date"])} if "item" in step.slots else {}
        if missing := [name for name in _asked_events(asked[0]) if name not in days]:
            raise Unsolvable(f"no step works out the date of {missing[0]}")
        return _read_answer(asked[0], [days[name] for name in _asked_events(asked[0])])

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Work out the day of each asked event, and return the date, the difference or the order."""
        question = asked[0]
        names = _asked_events(question)
        days = [_day_of(name, told, groups.texts("weekday")) for name in names]
        known = [day for day in days if day is not None]
        return _read_answer(question, known) if len(known) == len(names) else None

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


def _read_answer(question: Statement, days: Sequence[int]) -> Any:
    """Return the date, the difference or the order, given the day of each asked event."""
    if question.kind == "date":
        return date.fromordinal(days[0]).isoformat()
    if question.kind == "days":
        return days[0] - days[1]
    if len(set(days)) < len(days):
        raise Unsolvable("two of the events fall on one day")
    return [name for _, name in sorted(zip(days, _asked_events(question), strict=True))]


def _day_of(name: str, statements: Sequence[Statement], weekdays: Sequence[str]) -> int | None:
    """Follow the offsets outwards from an event, and return the one day that the stated dates imply, if any."""
    offsets = {name: 0}
    queue = [name]
    implied = set()
    for event in queue:
        about = [s for s in statements if event in (s.slots["item"], s.slots.get("other"))]
        corrected = any(s.kind == "correct" for s in about)
        for s in about:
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
