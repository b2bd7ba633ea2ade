"""Agreements between invented parties. All have the same sections, with their own periods, amounts and recitals."""

import random

from layouts import plain_paragraphs, save

TRADES = ("Timber", "Grain", "Coal", "Wool", "Glass", "Paper")


def values(trade):
    rng = random.Random(trade)
    notice, payment, cure, audit = (f"{days} days" for days in rng.sample(range(10, 99), 4))
    cap, interest = f"${rng.randrange(100, 900)},000", f"{rng.randrange(2, 9)}%"
    return {"notice": notice, "payment": payment, "cure": cure, "audit": audit, "cap": cap, "interest": interest}


_SECTIONS = """
## 1. Definitions
1.1 "Goods" means the {trade} that the Seller makes at its works, in the grades that the parties have agreed.
1.2 "Order" means a written request for Goods, which names the grade, the weight and the place of delivery.
1.3 "Price" means the sum that the Buyer owes for the Goods in an Order, without any tax or cost of carriage.
## 2. Supply
2.1 Delivery. The Seller shall deliver each Order to the place that it names, and shall bear the risk until then.
2.2 Inspection. The Buyer may reject any Goods that are unsound, by writing to the Seller as Section 5.1 requires.
2.3 Records. The Seller shall keep true books of all that it supplies, and shall open them as Section 3.3 allows.
## 3. Money
3.1 Invoices. The Buyer shall pay the Price within {payment} of an invoice, unless it has acted under Section 2.2.
3.2 Late Payment. A sum that is overdue under Section 3.1 bears interest at {interest}, which the Buyer shall add to it.
3.3 Audit. The Buyer may have the books of the Seller examined at its own cost, after a warning of {audit}.
## 4. Ending
4.1 Breach. A party may end this Agreement if the other breaks Section 2.1 or 3.1 and has not made good within {cure}.
4.2 Liability. Neither party owes the other more than {cap}, save under Section 7 of the Sale of Goods Act.
4.3 Survival. Sections 3.1 through 3.3 stay in force after this Agreement ends, for whatever reason that may be.
## 5. General
5.1 Notices. A letter from one party to the other must go to its head office, and takes effect after {notice}.
5.2 Assignment. Neither party may pass on its rights or its duties to anyone without the consent of the other.
5.3 Whole Agreement. This is all that the parties have agreed, and it replaces whatever they said or wrote before.
"""


def blocks(trade):
    """An agreement as a list of headings (`#`) and paragraphs."""
    sections = _SECTIONS.format(trade=trade.lower(), **values(trade)).strip().split("\n")
    parties = 'This Agreement is between Alder Mills (the "Seller") and Birch Lines (the "Buyer").'
    recitals = random.Random(trade).sample(plain_paragraphs(), 14)
    return [f"# {trade} Supply Agreement", parties, *recitals, *sections]


def contracts(folder, suffix="md"):
    """Write all the agreements, and return the `corpus` of a config."""
    return save(folder / "contracts", {trade: blocks(trade) for trade in TRADES}, suffix)
