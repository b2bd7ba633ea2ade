"""Simulated invoices. Whatever a question asks is drawn first and apart from all that a glance at them would show."""

from dataclasses import dataclass
from random import Random

from longgen.core.sampling import between, pick, shuffled, some_of, two_of

_REACH = 28
"""How far, in tens of dollars, an amount lies from its account's mean at most."""


@dataclass(slots=True, eq=False)
class Invoice:
    """One invoice.

    Attributes:
        group: The number of its sender or of its month, whichever a question compares.
        amount: Its dollars, after any correction.
        billed: The dollars that it first gave.
        void: Whether it is cancelled.
        reminders: How often it comes up again with no effect on it.
    """

    group: int
    amount: int
    billed: int
    void: bool = False
    reminders: int = 0


def _near(rng: Random, mean: int) -> int:
    return mean + 10 * between(rng, -_REACH, _REACH)


def _correct(rng: Random, invoice: Invoice, mean: int) -> None:
    """Give an invoice a first amount that differs from its true one."""
    billed = _near(rng, mean)
    invoice.billed = billed + 10 * (billed == invoice.amount)


def _draw_mean(rng: Random) -> int:
    return 10 * between(rng, 40, 65)


def simulate_account(rng: Random, standing: int, void: int, corrected: int) -> list[Invoice]:
    """Return so many invoices that stand, of which some are corrected, and so many that are cancelled."""
    mean = _draw_mean(rng)
    amounts = [_near(rng, mean) for _ in range(standing + void)]
    invoices = [Invoice(between(rng, 0, 2), amount, amount, n >= standing) for n, amount in enumerate(amounts)]
    for invoice in invoices[:corrected]:
        _correct(rng, invoice, mean)
    return shuffled(rng, invoices)


def simulate_busy_account(rng: Random, standing: int, void: int, most: int) -> list[Invoice]:
    """Return invoices that each come up again from one to `most` times, whether they stand or are cancelled.

    Any of them may be corrected or get reminders, so only the cancellations tell how many stand.
    """
    mean, invoices = _draw_mean(rng), simulate_account(rng, standing, void, corrected=0)
    for invoice in invoices:
        invoice.reminders = between(rng, 1, most) - invoice.void
        if invoice.reminders and rng.random() < 0.5:
            _correct(rng, invoice, mean)
            invoice.reminders -= 1
    return invoices


def simulate_contest(rng: Random, ranks: list[int], each: int, void: int) -> list[Invoice]:
    """Return invoices in groups whose totals come in the order of `ranks`, with `each` standing in every group.

    The totals differ by far less than the invoices do, and every group has a correction. So the largest invoice, the
    number of invoices and a total that misses any change all point to the winner only by chance.
    """
    mean, margins, invoices = _draw_mean(rng), sorted(some_of(rng, range(len(ranks) + 2), len(ranks))), []
    for group, rank in enumerate(ranks):
        members = [Invoice(group, mean, mean) for _ in range(each)]
        for _ in range(2 * each):  # move money between two of them, as far as keeps both within reach
            one, two = two_of(rng, members)
            both = one.amount + two.amount
            reach = _REACH - abs(both - 2 * mean) // 20 - 1
            one.amount = both // 20 * 10 + 10 * between(rng, -reach, reach)
            two.amount = both - one.amount
        pick(rng, members).amount += 10 * margins[rank]
        for invoice in members:
            invoice.billed = invoice.amount
        for invoice in some_of(rng, members, 1 + each // 4):
            _correct(rng, invoice, mean)
        invoices += members
    for amount in [_near(rng, mean) for _ in range(void)]:
        invoices.append(Invoice(between(rng, 0, len(ranks) - 1), amount, amount, void=True))
    return shuffled(rng, invoices)
