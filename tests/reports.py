"""Annual reports of invented companies."""

import random

from layouts import plain_paragraphs, save

SEGMENTS = ("Harbour", "Inland", "Overseas")
COSTS = ("Cost of sales", "Marketing expenses", "Administrative expenses")
ASSETS = ("Cash", "Trade receivables", "Inventories", "Property and equipment")
COMPANIES = {"Alder Mills": ("millions", 2019, 2020, 2021), "Birch Lines": ("thousands", 2020, 2021)}
SCALES = {"millions": 10**6, "thousands": 10**3}


def printed(company, label, year, report):
    """A line's figure as a report prints it. Each report restates the receivables and inventories of the one before."""
    moved = {"Trade receivables": 37, "Inventories": -37}.get(label, 0) * (year < report)
    base = random.Random(f"{company} {label} {year}").randrange(*((5000, 9000) if label in SEGMENTS else (1100, 4000)))
    return base * (100 if COMPANIES[company][0] == "thousands" else 1) + moved


def blocks(company, year):
    """A report as a list of headings (`#`), paragraphs and tables, which are lists of rows."""
    prose = random.Random(f"{company} {year}").sample(plain_paragraphs(), 30)

    def rows(labels, total, years):
        figures = {label: [printed(company, label, y, year) for y in years] for label in labels}
        figures[total] = list(map(sum, zip(*figures.values(), strict=True)))
        return [[label, *(f"${figure:,}" for figure in row)] for label, row in figures.items()]

    note, three, two = f"(in {COMPANIES[company][0]})", range(year, year - 3, -1), (year, year - 1)
    income = [["", *map(str, three)], ["Net sales:", "", "", ""], *rows(SEGMENTS, "Total net sales", three)]
    income += rows(COSTS, "Total expenses", three)
    balance = [["", *map(str, two)], *rows(ASSETS, "Total assets", two)]
    return [
        *(f"# {company} Inc. annual report {year}", *prose[:10]),
        *("## Statements of Income", note, income, *prose[10:20]),
        *("## Balance Sheets", note, balance, *prose[20:]),
    ]


def reports(folder, suffix="md"):
    """Write all the reports, and return the `corpus` of a config."""
    named = {f"{name} {year}": blocks(name, year) for name, (_, *years) in COMPANIES.items() for year in years}
    return save(folder / "reports", named, suffix)
