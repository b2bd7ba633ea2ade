"""The `aggregation` task: counts, totals and trends over invoices that are described in prose."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from itertools import repeat, starmap
from random import Random
from typing import Any, ClassVar, Literal

from pydantic import Field

from longgen.core.sampling import between, pick, shuffled, some_of
from longgen.tasks.base.blocks import SentenceBlock
from longgen.tasks.base.citations import Citations, bullets, run_on, write_sum
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.planted import Candidate
from longgen.tasks.planted.options import DECOY_PLOTS, GrowingTask, StoryOptions, is_short
from longgen.tasks.world.invoices import Invoice, simulate_account, simulate_busy_account, simulate_contest
from longgen.tasks.world.names import bare
from longgen.tasks.world.values import write_date
from longgen.wording.grammar import CODE, Statement, read_day
from longgen.wording.groups import Groups
from longgen.wording.locale import ENGLISH

AggregationForm = Literal["count", "sum", "top", "trend"]
_NUMERIC_FORMS = ("count", "sum")
_TREND_RANKS = ([[0, 1, 2]], [[2, 1, 0]], [[0, 2, 1], [1, 2, 0]], [[1, 0, 2], [2, 0, 1]])
"""For each word of the group `trends`, how the three months' totals can rank."""


class AggregationOptions(StoryOptions):
    """The options of `aggregation`."""

    forms: list[AggregationForm] = Field(["count", "sum", "top", "trend"], min_length=1)
    """Count the invoices, total them, name who billed most, or give the trend over three months."""
    records: int = Field(7, ge=6, le=200)
    """About how many invoices the asked account has."""


@dataclass(frozen=True, slots=True)
class _Account:
    """An account as it is told.

    Attributes:
        blocks: Its statements.
        groups: The name of each group of its invoices, which is a sender or a month.
        standing: The invoices that are not cancelled, by their codes.
    """

    blocks: list[SentenceBlock]
    groups: list[str]
    standing: dict[str, Invoice]


def _render(context: Context, rng: Random, item: str, invoices: Sequence[Invoice], *, by_month: bool) -> _Account:
    """Give invoices their codes, senders and dates, and tell each before any repeat of it or change to it."""
    say, names, draw = context.words.say, context.stage.names, rng.random
    senders = names.parties(rng, max([3] + [invoice.group + 1 for invoice in invoices]))
    months = range(first_month := between(rng, 1, 10), first_month + 3)
    year = date.fromordinal(context.stage.first_day).year - 1
    firsts = [date(year, month, 1).toordinal() for month in months]
    # Any invoice may be mentioned twice. Otherwise a repeat would show that the invoice is unchanged.
    repeated = some_of(rng, invoices, (len(invoices) + 4) // 10)
    blocks, standing = [], {}
    for invoice in invoices:
        code, first, billed = names.value(rng, "code"), draw(), f"${invoice.billed}"
        who = senders[int(draw() * len(senders)) if by_month else invoice.group]
        day = write_date(firsts[invoice.group if by_month else int(draw() * 3)] + int(draw() * 28))
        entry = say(rng, "say_entry", code=code, who=who, item=item, date=day, value=billed)
        blocks.append(SentenceBlock(entry, first, evidence=True))
        later = []
        if invoice in repeated:
            later.append(SentenceBlock(say(rng, "say_entry", code=code, who=who, item=item, date=day, value=billed)))
        for _ in range(invoice.reminders):
            later.append(SentenceBlock(say(rng, "say_remind", code=code)))
        if invoice.amount != invoice.billed:
            text = say(rng, "say_amend", code=code, value=f"${invoice.amount}")
            later.append(SentenceBlock(text, evidence=not invoice.void))
        if invoice.void:
            later.append(SentenceBlock(say(rng, "say_void", code=code), evidence=True))
        else:
            standing[code] = invoice
        if later:
            for block, share in zip(later, sorted([draw() for _ in later]), strict=True):
                block.position = first + share * (1 - first)
            blocks += later
    groups = [ENGLISH.months[month - 1] for month in months] if by_month else senders
    return _Account(blocks, groups, standing)


def _decoy(context: Context, rng: Random, item: str, invoices: Sequence[Invoice]) -> list[SentenceBlock]:
    """Render an account that is not asked about."""
    blocks = _render(context, rng, item, invoices, by_month=False).blocks
    for block in blocks:
        block.evidence = False
    return blocks


def _other_account(context: Context, rng: Random) -> list[SentenceBlock]:
    return _decoy(context, rng, context.stage.names.thing(rng), _decoy_account(between(rng, 1, DECOY_PLOTS)))


def _usual_account(rng: Random, size: int) -> list[Invoice]:
    return simulate_account(rng, size - (void := _few(rng, size)), void, corrected=_few(rng, size))


@cache
def _decoy_account(number: int) -> list[Invoice]:
    return _usual_account(Random(number), 7)


def _few(rng: Random, size: int) -> int:
    return between(rng, 1, 1 + size // 5)


def _accounts_to_count(context: Context, size: int) -> tuple[list[Invoice], list[Invoice]]:
    """Return an account in which any number of invoices may stand, and one in which as many are cancelled.

    So no tally of the row's entries or cancellations gives the count away.
    """
    rng, most = context.truth, 1 if is_short(context) else 2
    standing = between(rng, 1, size)
    one, other = (simulate_busy_account(rng, count, size - count, most) for count in (standing, size - standing))
    return one, other


def _add_up(context: Context, amounts: Sequence[int]) -> str:
    return context.note("note_sum", terms=" + ".join(f"${amount:,}" for amount in amounts), value=f"${sum(amounts):,}")


def _list_totals(context: Context, totals: Mapping[str, int]) -> str:
    return context.note("note_totals", totals="; ".join(f"{name}, ${total:,}" for name, total in totals.items()))


def _count_or_sum(context: Context, form: AggregationForm, account: _Account) -> tuple[int, list[str]]:
    """Return the number or the total of the invoices that stand, and the last steps of a worked answer."""
    amounts = {code: invoice.amount for code, invoice in account.standing.items()}
    if form == "count":
        return len(amounts), [_list_totals(context, amounts), context.note("note_count", number=len(amounts))]
    return sum(amounts.values()), [_list_totals(context, amounts), _add_up(context, list(amounts.values()))]


def _compare_groups(context: Context, account: _Account) -> list[str]:
    """Return the steps of a worked answer that total each sender or month."""
    if not context.worked:
        return []
    standing = account.standing.values()
    amounts = {name: [i.amount for i in standing if i.group == n] for n, name in enumerate(account.groups)}
    sums = [context.note("note_group", group=name) + " " + _add_up(context, terms) for name, terms in amounts.items()]
    return [*sums, _list_totals(context, {name: sum(terms) for name, terms in amounts.items()})]


def _draw_contest(context: Context, form: AggregationForm, item: str, size: int) -> tuple[_Account, str, list[str]]:
    """Draw the top sender or the trend, and invoices that make it so. Return those, the answer and the last steps."""
    truth, trend = context.truth, context.truth.randrange(len(_TREND_RANKS))
    void = _few(truth, size)
    senders = min(max(size // 4, 3), 6)
    ranks = pick(truth, _TREND_RANKS[trend]) if form == "trend" else shuffled(truth, range(senders))
    invoices = simulate_contest(truth, ranks, max(round((size - void) / len(ranks)), 2), void)
    account = _render(context, truth, item, invoices, by_month=form == "trend")
    if form == "trend":
        answer = context.words.groups.texts("trends")[trend]
        last = context.note("note_trend", trends=answer)
    else:
        answer = account.groups[ranks.index(max(ranks))]
        last = context.note("note_largest", who=answer)
    return account, answer, [*_compare_groups(context, account), last]


def _as_sum(invoices: Sequence[Invoice]) -> str:
    return write_sum([f"${one.amount:,}" for one in invoices], f"${sum(one.amount for one in invoices):,}")


def _reasons(form: AggregationForm, account: _Account, prose: Citations) -> str:
    """Quote the cancellations and corrections, list the invoices that stand, and add them up."""
    entries, changes = dict[str, SentenceBlock](), list[SentenceBlock]()
    for block in (block for block in account.blocks if block.evidence):  # an invoice's entry comes before any change
        code = re.findall(CODE, block.text)[0]
        if entries.setdefault(code, block) is not block and (form != "count" or code not in account.standing):
            changes.append(block)

    def line(code: str, invoice: Invoice) -> str:
        return prose.say("why_invoice", code=code, value=f"${invoice.amount:,}", source=prose.numbers([entries[code]]))

    def group_line(number: int, name: str) -> str:
        own = {code: invoice for code, invoice in account.standing.items() if invoice.group == number}
        where = {"codes": prose.join(own), "source": prose.numbers(entries[code] for code in own)}
        return prose.say("why_group", group=name, sum=_as_sum(list(own.values())), **where)

    changed = run_on(prose.say("why_changes"), prose.steps(changes, repeat(""))) if changes else ""
    if form not in _NUMERIC_FORMS:
        return run_on(changed, prose.say("why_groups"), bullets(starmap(group_line, enumerate(account.groups))))
    total = prose.say("reason_sum", sum=_as_sum(list(account.standing.values()))) if form == "sum" else ""
    return run_on(changed, prose.say("why_standing"), bullets(starmap(line, account.standing.items())), total)


class Aggregation(GrowingTask[AggregationOptions]):
    """Count, total or rank invoices that are told in prose, with repeats, cancellations and corrections."""

    name = "aggregation"
    kind = "synthesis"
    options_type = AggregationOptions
    wording = ("tasks/aggregation",)
    grows = "records"
    note_slots: ClassVar = {"terms": r"\$[\d,]+(?: \+ \$[\d,]+)*", "group": r"[^\n:]+"}

    def draft(self, context: Context) -> Draft:
        """Draw an account, render its invoices as text, ask about them, and add other accounts as decoys."""
        options, truth, names = self.options, context.truth, context.stage.names
        form, size = context.in_turn(options.forms), self.size_in(context)
        item, numeric = names.thing(truth), form in _NUMERIC_FORMS
        look_alike = simulate_account(truth, standing=1, void=0, corrected=0)
        answer: int | str
        if numeric:
            if form == "count":
                invoices, complement = _accounts_to_count(context, size)
                look_alike = look_alike if is_short(context) else complement
            else:
                invoices = _usual_account(truth, size)
            account = _render(context, truth, item, invoices, by_month=False)
            answer, steps = _count_or_sum(context, form, account)
        else:
            account, answer, steps = _draw_contest(context, form, item, size)
        question = Question(
            context.say(f"ask_{form}", item=item),
            answer,
            "number" if numeric else "text",
            instruction=context.say("form_number" if numeric else f"form_{form}"),
            conclusion="\n".join(steps),
            reasons=partial(_reasons, form, account),
            difficulty={"question": form, "records": size},
        )

        blocks = account.blocks + _decoy(context, truth, names.thing(truth, like=item), look_alike)
        blocks += context.decoys(options.decoys, 11, partial(_other_account, context))
        return context.draft(question, blocks, guards=[bare(item)])

    @classmethod
    def follow(cls, asked: Sequence[Statement], steps: Sequence[Statement], groups: Groups) -> Any:
        """Check each sum, and that the totals are those of the quoted invoices, and answer from the totals."""
        question, notes = asked[0], {step.kind: step for step in steps}
        listed = (entry.rpartition(", ") for entry in notes["note_totals"]["totals"].split("; "))
        totals = {name: _dollars(total) for name, _, total in listed}
        if sum(totals.values()) != sum(amount for _, amount in _standing(question, steps)):
            raise Unsolvable("the totals are not those of the invoices that are quoted")
        sums = [step for step in steps if step.kind == "note_sum"]
        for step, total in zip(
            sums, [sum(totals.values())] if question.kind == "sum" else totals.values(), strict=False
        ):
            if not sum(map(_dollars, step["terms"].split(" + "))) == _dollars(step["value"]) == total:
                raise Unsolvable(f"the sum that gives {step['value']} is wrong")
        answer = _read_answer(question, totals, groups)
        for kind, slot in (("note_count", "number"), ("note_largest", "who"), ("note_trend", "trends")):
            if kind in notes and notes[kind][slot] != str(answer):
                raise Unsolvable(f"the last step gives {notes[kind][slot]}, and the totals {answer}")
        return answer

    @classmethod
    def solve(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> Any:
        """Apply the cancellations and corrections to the asked account's invoices, then count, total or rank them."""
        question, totals = asked[0], Counter[Any]()
        for s, amount in _standing(question, told):
            month = date.fromordinal(read_day(s["date"])).replace(day=1)
            totals[s["who"] if question.kind == "top" else month if question.kind == "trend" else s["code"]] += amount
        return _read_answer(question, dict(sorted(totals.items())), groups)

    @classmethod
    def candidates(cls, asked: Sequence[Statement], told: Sequence[Statement], groups: Groups) -> list[Candidate]:
        """Return the senders, the trends, or the running counts or totals of the asked account's entries."""
        question = asked[0]
        entries = [s for s in told if s.kind == "entry" and s["item"] == question["item"]]
        if question.kind == "trend":
            return [Candidate(word, entries[0]) for word in groups.texts("trends")] if entries else []
        found = []
        running = 0
        for s in entries:  # the last running count or total is what a reader who misses every trap would answer
            running += 1 if question.kind == "count" else _dollars(s["value"])
            found.append(Candidate(s["who"] if question.kind == "top" else running, s, date=(read_day(s["date"]),)))
        return found


def _standing(question: Statement, statements: Sequence[Statement]) -> list[tuple[Statement, int]]:
    """Return the asked account's invoices that are not cancelled, each once and with its corrected amount."""
    entries: dict[str, Statement] = {}
    for s in statements:
        is_asked = s.kind == "entry" and s["item"] == question["item"]
        if is_asked and entries.setdefault(s["code"], s).slots != s.slots:
            raise Unsolvable(f"two mentions of invoice {s['code']} differ")
    cancelled = {s["code"] for s in statements if s.kind == "void"}
    corrected = {s["code"]: s["value"] for s in statements if s.kind == "amend"}
    return [(s, _dollars(corrected.get(code, s["value"]))) for code, s in entries.items() if code not in cancelled]


def _read_answer(question: Statement, totals: Mapping[Any, int], groups: Groups) -> Any:
    """Return the answer to a question, given the total of each invoice, of each sender, or of each month in order."""
    series = list(totals.values())
    if question.kind in _NUMERIC_FORMS:
        return len(series) if question.kind == "count" else sum(series)
    if question.kind == "top":
        leaders = [who for who, total in totals.items() if total == max(series)]
        if len(leaders) > 1:
            raise Unsolvable("two senders tie for the top")
        return leaders[0] if leaders else None
    if len(series) != 3 or series[1] in (series[0], series[2]):
        raise Unsolvable("the invoices do not make three monthly totals that move")
    rising, falling, peak, dip = groups.texts("trends")
    if series[1] in (max(series), min(series)):
        return peak if series[1] == max(series) else dip
    return rising if series[2] > series[0] else falling


def _dollars(text: str) -> int:
    return int(text.lstrip("$").replace(",", ""))
