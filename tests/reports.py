"""Annual reports of invented companies, as the blocks of a document and as files in each format."""

import html
import random

from real_text import addresses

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
    paragraphs = [p for text in addresses().values() for p in text.split("\n\n") if 300 < len(p) < 500]
    plain = [p for p in paragraphs if p.isascii() and p.endswith(".") and not any(map(str.isdigit, p))]
    prose = random.Random(f"{company} {year}").sample(plain, 30)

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


def as_markdown(parts):
    def table(rows):
        return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])

    return "\n\n".join(part if isinstance(part, str) else table(part) for part in parts)


def as_html(parts):
    def element(part):
        if isinstance(part, list):
            return f"<table>{''.join('<tr><td>' + '</td><td>'.join(row) + '</td></tr>' for row in part)}</table>"
        tag = f"h{part.count('#')}" if part.startswith("#") else "p"
        return f"<{tag}>{html.escape(part.lstrip('# '))}</{tag}>"

    return f"<html><body>{''.join(map(element, parts))}</body></html>"


def reports(folder):
    """Write all the reports as Markdown, and return the `corpus` of a config."""
    (folder / "reports").mkdir()
    for company, (_, *years) in COMPANIES.items():
        for year in years:
            (folder / "reports" / f"{company} {year}.md").write_text(as_markdown(blocks(company, year)))
    return {"paths": [str(folder / "reports")], "holdout": 0}
