"""The `aggregation` task: counts, totals and trends over invoices that are described in prose."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any, Literal

from pydantic import Field

from longgen.core.errors import Redraw
from longgen.core.sampling import between, shuffled
from longgen.drafting.blocks import SentenceBlock, spread
from longgen.drafting.context import Context
from longgen.drafting.draft import Draft
from longgen.drafting.errors import Unsolvable
from longgen.families.planted import Candidate, PlantedTask, StoryOptions
from longgen.wording.grammar import Statement, read_day
from longgen.wording.groups import Groups
from longgen.wording.locale import ENGLISH
from longgen.world.names import bare
from longgen.world.values import write_date

AggregationForm = Literal["count", "sum", "top", "trend"]
_NUMERIC_FORMS = ("count", "sum")
_TRIES = 30


class AggregationOptions(StoryOptions):
    """The options of `aggregation`."""

    questions: list[AggregationForm] = Field(["count", "sum", "top", "trend"], min_length=1)
    """Count the invoices, total them, name who billed most, or give the trend over three months."""
    records: int = Field(7, ge=6, le=200)
    """About how many invoices the asked account has."""


@dataclass(slots=True, eq=False)
class _Invoice:
    """One invoice. `billed` is its first amount, and `amount` is the amount after any correction."""

    code: str
    sender: str
    month: int
    amount: int
    billed: int = 0
    void: bool = False


def _draw_invoices(context: Context, rng: Random, size: int) -> list[_Invoice]:
    """Draw an account's invoices, spread over a few senders and three consecutive months."""
    names = context.stage.names
    senders = names.parties(rng, max(size // 2, 1) if size < 8 else 4)
    first_month = between(rng, 1, 10)
    # Senders and months take equal turns, so how often one is mentioned says nothing about its total.
    months = shuffled(rng, [first_month + n % 3 for n in range(size)])
    return [
        _Invoice(names.value(rng, "code"), senders[n % len(senders)], months[n], between(rng, 11, 99) * 10)
        for n in range(size)
    ]


def _draw_changes(rng: Random, size: int) -> list[str]:
    """Draw what later happens to each invoice: `void`, `amend`, or nothing (an empty string)."""
    voids = between(rng, 1, 1 + size // 4) if size > 3 else 0
    changes = ["void"] * voids + ["amend"] * (1 + size // 10 if size > 3 else 0)
    return shuffled(rng, changes + [""] * (size - len(changes)))


def _story(context: Context, rng: Random, item: str, size: int) -> tuple[list[_Invoice], list[SentenceBlock]]:
    """Draw an account. Return its invoices in their final state, and the statements that describe them."""
    say, year = context.words.say, date.fromordinal(context.stage.first_day).year - 1
    invoices = _draw_invoices(context, rng, size)
    changes = _draw_changes(rng, size)
    # Any invoice may be mentioned twice. Otherwise a repeat would show that the invoice is unchanged.
    repeated = shuffled(rng, invoices)[: changes.count("amend")]
    timed = []
    for invoice, change in zip(invoices, changes, strict=True):
        invoice.billed = invoice.amount
        day = write_date(date(year, invoice.month, between(rng, 1, 28)).toordinal())
        slots = {"code": invoice.code, "who": invoice.sender, "item": item, "date": day}
        first = rng.random()
        again, later = sorted((rng.uniform(first, 1), rng.uniform(first, 1)))
        timed.append((first, SentenceBlock(say(rng, "say_entry", value=f"${invoice.amount}", **slots), evidence=True)))
        if invoice in repeated:
            timed.append((again, SentenceBlock(say(rng, "say_entry", value=f"${invoice.amount}", **slots))))
        if change == "void":
            invoice.void = True
            timed.append((later, SentenceBlock(say(rng, "say_void", code=invoice.code), evidence=True)))
        elif change == "amend":
            invoice.amount = 110 + (invoice.amount - 110 + between(rng, 10, 79) * 10) % 890
            text = say(rng, "say_amend", code=invoice.code, value=f"${invoice.amount}")
            timed.append((later, SentenceBlock(text, evidence=True)))
    timed.sort(key=lambda pair: pair[0])
    return invoices, spread(rng, [block for _, block in timed])


def _totals(form: AggregationForm, amounts: Sequence[tuple[_Invoice, int]]) -> Counter[Any]:
    """Add up the amounts by sender, by month or by invoice, whichever the question compares."""
    totals: Counter[Any] = Counter()
    for invoice, amount in amounts:
        totals[invoice.sender if form == "top" else invoice.month if form == "trend" else invoice.code] += amount
    return totals


def _answer(context: Context, form: AggregationForm, totals: Counter[Any]) -> Any:
    """Return the answer that the totals give, or None if they tie or too few are left to compare."""
    if form in _NUMERIC_FORMS:
        return len(totals) if form == "count" else totals.total()
    if len(totals) < 3 or len(set(totals.values())) < len(totals):
        return None
    if form == "top":
        return totals.most_common(1)[0][0]
    a, b, c = (totals[month] for month in sorted(totals))
    shapes = {(True, True): 0, (False, False): 1, (True, False): 2, (False, True): 3}
    return context.words.groups.texts("trends")[shapes[a < b, b < c]]


def _list_totals(form: AggregationForm, totals: Counter[Any]) -> str:
    """Return the totals as a worked answer lists them."""
    return "; ".join(
        f"{ENGLISH.months[key - 1] if form == 'trend' else key}, ${totals[key]:,}" for key in sorted(totals)
    )


class Aggregation(PlantedTask[AggregationOptions]):
    """Count, total or rank invoices that are told in prose, with repeats, cancellations and corrections."""

    name = "aggregation"
    kind = "synthesis"
    options_type = AggregationOptions
    wording = ("tasks/aggregation",)
    several_questions = True

    def draft(self, context: Context) -> Draft:
        """Draw an account, render its invoices as text, ask about them, and add other accounts as decoys."""
        form = context.in_turn(self.options.questions)
        item = context.stage.names.thing(context.truth)
        blocks, totals, answer = self._draw_account(context, form, item)
        numeric = form in _NUMERIC_FORMS
        frame = context.frame(context.say(f"ask_{form}", item=item), "form_number" if numeric else f"form_{form}")
        blocks += self._decoys(context, item)
        return context.draft(
            frame,
            blocks,
            answer,
            "number" if numeric else "text",
            guards=[bare(item)],
            conclusion=context.note("note_totals", totals=_list_totals(form, totals)),
            difficulty={"question": form, "records": self.options.records},
        )

    def _invoice_count(self, rng: Random, form: AggregationForm) -> int:
        """Return the asked account's size. It varies for `count`, and divides evenly among the senders for `top`."""
        size = self.options.records
        if form == "count":
            size = between(rng, size - 3, size + 3)
        elif form == "top":
            size -= size % 2 if size < 8 else size % 4
        return max(size, 4)

    def _draw_account(
        self, context: Context, form: AggregationForm, item: str
    ) -> tuple[list[SentenceBlock], Counter[Any], Any]:
        """Draw accounts until one has a single answer. Return its statements, its totals and that answer."""
        size = self._invoice_count(context.truth, form)
        # A reader who misses the cancellations and corrections should get `top` or `trend` right only at chance.
        careless_is_right = context.in_share(0.3)
        for _ in range(_TRIES):
            invoices, blocks = _story(context, context.truth, item, size)
            totals = _totals(form, [(invoice, invoice.amount) for invoice in invoices if not invoice.void])
            answer = _answer(context, form, totals)
            careless = _answer(context, form, _totals(form, [(invoice, invoice.billed) for invoice in invoices]))
            if answer is not None and (form in _NUMERIC_FORMS or (careless == answer) == careless_is_right):
                return blocks, totals, answer
        raise Redraw("the totals tie, or too few are left")

    def _decoys(self, context: Context, item: str) -> list[SentenceBlock]:
        """Return one invoice of an account with a similar name, and then whole unrelated accounts."""
        truth, names, size = context.truth, context.stage.names, self.options.records
        _, look_alike = _story(context, truth, names.thing(truth, like=item), 1)
        blocks = [SentenceBlock(block.text, truth.random()) for block in look_alike]
        return blocks + context.decoys(
            self.options.decoys, size + 4, lambda rng: _story(context, rng, names.thing(rng), size)[1]
        )

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Apply the cancellations and corrections to the asked account's invoices, then count, total or rank them."""
        question = asked[0]
        entries: dict[str, Statement] = {}
        for s in told:
            own = s.kind == "entry" and s["item"] == question["item"]
            if own and entries.setdefault(s["code"], s).slots != s.slots:
                raise Unsolvable(f"two mentions of invoice {s['code']} differ")
        cancelled = {s["code"] for s in told if s.kind == "void"}
        corrected = {s["code"]: s["value"] for s in told if s.kind == "amend"}
        bills = [(s, _dollars(corrected.get(code, s["value"]))) for code, s in entries.items() if code not in cancelled]
        if question.kind == "count":
            return len(bills)
        if question.kind == "sum":
            return sum(amount for _, amount in bills)
        sums: dict[Any, int] = {}
        for s, amount in bills:
            key = s["who"] if question.kind == "top" else date.fromordinal(read_day(s["date"])).replace(day=1)
            sums[key] = sums.get(key, 0) + amount
        if question.kind == "top":
            leaders = [who for who, total in sums.items() if total == max(sums.values())]
            if len(leaders) > 1:
                raise Unsolvable("two senders tie for the top")
            return leaders[0] if leaders else None
        series = [total for _, total in sorted(sums.items())]
        if len(series) != 3 or series[1] in (series[0], series[2]):
            raise Unsolvable("the invoices do not make three monthly totals that move")
        rising, falling, peak, dip = groups.texts("trends")
        if series[1] in (max(series), min(series)):
            return peak if series[1] == max(series) else dip
        return rising if series[2] > series[0] else falling

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return the senders, the trends, or the running counts or totals of the asked account's entries."""
        question = asked[0]
        own = [s for s in told if s.kind == "entry" and s["item"] == question["item"]]
        if question.kind == "trend":
            return [Candidate(word, own[0]) for word in groups.texts("trends")] if own else []
        found = []
        running = 0
        for s in own:  # the last running count or total is what a reader who misses every trap would answer
            running += 1 if question.kind == "count" else _dollars(s["value"])
            found.append(Candidate(s["who"] if question.kind == "top" else running, s, date=(read_day(s["date"]),)))
        return found


def _dollars(text: str) -> int:
    return int(text.lstrip("$").replace(",", ""))
