"""Lists the questions that some reports allow, as a deck of cards for each form of `figures`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from longgen.core.seeding import stable_hash
from longgen.index.annotations.report_tables import Report, ReportTables, companies
from longgen.index.corpus import Corpus
from longgen.index.line_items import ItemName, LineItem, label_key
from longgen.index.side import Side
from longgen.wording.table_words import TableWords

_SMALLEST_BASE = 10
"""With fewer units of its last digit, a figure's rounding would swamp a percentage."""
_SMALLEST_ROUNDED_LEAD = 100
"""A lead between two scales is said in the larger, and must keep three digits."""
_MOST_REPORTS = 3


class Source(NamedTuple):
    """A line item with its report."""

    report: Report
    item: LineItem

    def figure(self, year: int) -> Decimal:
        """Return its figure for a year, in the base unit."""
        return self.item.figures[year] * self.item.scale


class FigureCard(NamedTuple):
    """One question, before it is worded.

    Attributes:
        ask: Its group of phrasings, without `ask_`.
        name: What it calls the line item.
        years: The years that it is about, in order.
        sources: The lines that it needs. For a ratio they are the part and the whole, or else one of each report.
    """

    ask: str
    name: ItemName
    years: Sequence[int]
    sources: Sequence[Source]


def percent(part: Decimal, whole: Decimal) -> Decimal:
    """Return a part as a percentage, to one decimal place."""
    return (100 * part / whole).quantize(Decimal("0.1"), ROUND_HALF_UP) + 0


def _is_printed(answer: Decimal, *reports: Report) -> bool:
    """Return whether a search could find an answer, as a table would print it or as prose rounds it."""
    spellings = {abs(answer), *([percent(abs(answer), Decimal(100_000))] if abs(answer) >= 10_000 else [])}
    return any(spellings & report.printed for report in reports)


def _is_large(figure: Decimal) -> bool:
    return figure.scaleb(-int(figure.as_tuple().exponent)) >= _SMALLEST_BASE


def _best_first(report: Report) -> list[LineItem]:
    """Return the items worth asking about, with those of the statements first, since a figure is asked for once."""
    return sorted((item for item in report.items if not item.is_minor), key=lambda item: not item.is_in_statement)


def _on_one_report(report: Report) -> Iterator[tuple[str, object, FigureCard]]:
    """Yield each question's form, what makes it the same question as another, and its card."""
    for item in _best_first(report):
        source, label, figures = Source(report, item), label_key(item.label), item.figures
        for kind, index, name in item.shares:
            whole = report.items[index]
            for year in figures.keys() & whole.figures.keys():
                part, total = figures[year], whole.figures[year]
                if _is_large(total) and (share := percent(part, total)) > 0 and not _is_printed(share, report):
                    yield "ratio", (label, part, total), FigureCard(kind, name, [year], [source, Source(report, whole)])
        if not item.names:
            continue
        for year, figure in figures.items():
            if figure:
                yield "value", (label, year, figure), FigureCard("value", item.names[0], [year], [source])
        if item.absent_year and figures:
            yield "absent", item.names[0].key(), FigureCard("absent", item.names[0], [item.absent_year], [source])
        years = sorted(figures) if item.unit != "%" else []
        for start, end in pairwise(years):
            old, new = figures[start], figures[end]
            if _is_large(old) and new > 0:
                for ask, change in {"growth": percent(new - old, old), "difference": new - old}.items():
                    if change and not _is_printed(change, report):
                        yield "change", (ask, label, end, new), FigureCard(ask, item.names[0], [start, end], [source])


def _by_name(report: Report) -> dict[ItemName, list[LineItem]]:
    named = defaultdict(list)
    for item in _best_first(report):
        for name in item.names:
            named[name.key()].append(item)
    return named


class _CommonItem(NamedTuple):
    """A line item of several reports. `lines` has, for each report, all the lines that the name stands for."""

    name: ItemName
    reports: Sequence[Report]
    lines: Sequence[Sequence[LineItem]]


def _common_items(reports: Sequence[Report]) -> Iterator[_CommonItem]:
    """Yield the items that have one name and one unit in all of some reports, each under its best such name."""
    named, seen = list(map(_by_name, reports)), set()
    for item in _best_first(reports[-1]):
        name = next((name for name in item.names if all(name.key() in names for names in named)), None)
        if name and (fact := (label_key(item.label), item.figures.get(reports[-1].year))) not in seen:
            seen.add(fact)
            lines = [names[name.key()] for names in named]
            if all(line.unit == item.unit for of_report in lines for line in of_report):
                yield _CommonItem(name, reports, lines)


def _series(common: _CommonItem) -> Iterator[FigureCard]:
    """Yield a question on the years of all the reports, if it needs each, and they agree where they overlap."""
    longest = (max(lines, key=lambda line: len(line.figures)) for lines in common.lines)
    sources = list(map(Source, common.reports, longest))
    figures = {entry for lines in common.lines for line in lines for entry in line.figures.items()}
    uses = Counter(year for source in sources for year in source.item.figures)
    years, by_year = sorted(uses), dict(figures)
    if len(figures) > len(by_year) or len(years) < 3 or len({source.item.scale for source in sources}) > 1:
        return
    is_needed = [any(uses[year] == 1 for year in source.item.figures) for source in sources]
    if all(is_needed) and years[-1] - years[0] + 1 == len(years) and all(by_year[year] for year in years):
        yield FigureCard("series", common.name, years, sources)
        if sources[0].item.unit != "%" and all(_is_large(by_year[year]) for year in years):
            second, best = sorted(by_year[year] / by_year[start] for start, year in pairwise(years))[-2:]
            is_clear = best - max(second, Decimal(1)) > Decimal("0.002")
            if is_clear and not _is_printed(percent(best - 1, Decimal(1)), *common.reports):
                yield FigureCard("best_year", common.name, years, sources)


def _restated(common: _CommonItem) -> Iterator[FigureCard]:
    """Yield a question on each year of both reports, unless its figures differ only in sign or in scale."""
    old, new = sources = [Source(report, lines[0]) for report, lines in zip(common.reports, common.lines, strict=True)]
    for year in sorted(old.item.figures.keys() & new.item.figures.keys()):
        if old.item.scale == new.item.scale and old.figure(year) * new.figure(year) > 0:
            yield FigureCard("agree", common.name, [year], sources)


def _comparison(common: _CommonItem) -> Iterator[FigureCard]:
    """Yield a question on an amount that each company's statements have for its latest year."""
    sources = [Source(report, lines[0]) for report, lines in zip(common.reports, common.lines, strict=True)]
    is_latest = all(max(item.figures, default=0) == report.year for report, item in sources)
    if is_latest and all(item.is_in_statement and item.unit not in ("", "%") for _, item in sources):
        figures = sorted(source.figure(source.report.year) for source in sources)
        scales = {item.scale for _, item in sources}
        least_lead = _SMALLEST_ROUNDED_LEAD * max(scales) if len(scales) > 1 else figures[-2] / 100
        if figures[0] > 0 and figures[-1] - figures[-2] > least_lead:
            yield FigureCard("highest", common.name, [], sources)


def _balanced(cards: Sequence[FigureCard]) -> list[FigureCard]:
    """Return as many questions on which two reports agree as there are on which they differ, in turn."""
    by_verdict: tuple[list[FigureCard], list[FigureCard]] = [], []
    for card in sorted(cards, key=lambda card: stable_hash(f"{card.name} {card.years}")):
        old, new = (source.figure(card.years[0]) for source in card.sources)
        by_verdict[old == new].append(card)
    return [card for pair in zip(*by_verdict, strict=False) for card in pair]


def _runs(items: Sequence[object], longest: int) -> Iterator[slice]:
    """Yield each run of two to `longest` neighbours."""
    return (slice(start, start + n) for n in range(2, longest + 1) for start in range(len(items) - n + 1))


def _line_ups(groups: Sequence[Sequence[Report]]) -> list[Sequence[Report]]:
    """Return the sets of reports to compare. Each has different companies, in years as near as the reports allow."""
    company = {report.document: n for n, group in enumerate(groups) for report in group}
    reports = sorted((report for group in groups for report in group), key=lambda report: report.year)
    runs = [reports[run] for run in _runs(reports, _MOST_REPORTS)]
    runs = [run for run in runs if len({company[report.document] for report in run}) == len(run)]
    nearest = min((run[-1].year - run[0].year for run in runs), default=0)
    return [run for run in runs if run[-1].year - run[0].year == nearest]


class FigureDecks:
    """The questions on one side's reports.

    Attributes:
        cards: The deck of each form, and under `absent` the unanswerable questions.
        sisters: For each report's document, the documents of all its company's reports.
    """

    def __init__(self, reports: Sequence[Report]) -> None:
        self.cards: defaultdict[str, list[FigureCard]] = defaultdict(list)
        for report in reports:
            first: dict[tuple[str, object], FigureCard] = {}
            for form, fact, card in _on_one_report(report):
                first.setdefault((form, fact), card)
            for (form, _), card in first.items():
                self.cards[form].append(card)
        groups = companies(reports)
        self.sisters = {report.document: [r.document for r in group] for group in groups for report in group}
        for group in groups:
            for run in (group[run] for run in _runs(group, _MOST_REPORTS)):
                if all(one.year < other.year for one, other in pairwise(run)):
                    common = list(_common_items(run))
                    self.cards["series"] += (card for item in common for card in _series(item))
                    overlaps = [card for item in common if len(run) == 2 for card in _restated(item)]
                    self.cards["restated"] += _balanced(overlaps)
        for line_up in _line_ups(groups):
            self.cards["compare"] += (card for item in _common_items(line_up) for card in _comparison(item))
        self._by_document: defaultdict[tuple[str, int], list[FigureCard]] = defaultdict(list)
        for form, cards in self.cards.items():
            for card in cards:
                self._by_document[form, card.sources[0].report.document].append(card)

    def starting_in(self, form: str, document: int) -> list[FigureCard]:
        """Return the cards of a form whose first line is in a document."""
        return self._by_document.get((form, document), [])


@lru_cache(maxsize=8)
def decks_of(corpus: Corpus, side: Side) -> FigureDecks:
    """Return the questions on a side's reports. A question names a report by its title, so no other may have that."""
    tables = ReportTables.of(corpus)
    reports = [tables.report(n) for n in sorted({*tables.documents.tolist()} & {*side.documents.tolist()})]
    words = TableWords(corpus.wording)
    names = [words.company_and_year(report.title) or report.title.casefold() for report in reports]
    uses = Counter(names)
    return FigureDecks([report for report, name in zip(reports, names, strict=True) if name and uses[name] == 1])
