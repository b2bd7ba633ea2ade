"""The line items in each report's tables, and which reports are about one company."""

import inspect
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np

from longgen.index import line_items, period_tables
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus
from longgen.index.line_items import ItemName, ItemNamer, LineItem, label_key
from longgen.index.period_tables import Printed, TableFinder
from longgen.wording.table_words import TableWords

_TWO_YEARS = re.compile(r"(?:19|20)\d\d(?:[^\n]{0,40}|[^\n]{0,12}\n[^\n]{0,20}\n?)(?:19|20)\d\d")
_TWO_FIGURES = re.compile(r"\d[)%]? +(?:[|$€£(-] *)*\d[\d,.]*[)%| ]*(?:\n|$)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LONGEST_TABLE, _LONGEST_HEADER = 60, 70
_STEM, _SHORTEST_STEM = 5, 3
_REPORTS_KEPT = 512
_FEWEST_REPEATED = 8
_SMALLEST_TELLING = 1000
"""A smaller figure may be in two companies' reports by chance."""


class Report(NamedTuple):
    """A document with line items.

    Attributes:
        document: Its number.
        title: Its title.
        year: The year that most of its tables end with.
        printed: Every number in its text, and each with more decimals also rounded to one.
        capitalised: The words of its labels that it never has in lower case, such as names.
        items: Its line items.
    """

    document: int
    title: str
    year: int
    printed: frozenset[Decimal]
    capitalised: frozenset[str]
    items: Sequence[LineItem]


class ReportTables(Annotation):
    """Gives each report by its document's number. `documents` lists the reports."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.documents, self._ends = arrays["documents"], arrays["sizes"].cumsum()
        self.report = lru_cache(_REPORTS_KEPT)(self._report)

    @classmethod
    def further_rules(cls, corpus: Corpus) -> list[Any]:
        return [TableWords(corpus.wording).sources, *map(inspect.getsource, (period_tables, line_items))]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        words = TableWords(corpus.wording)
        found = {n: record for n in documents if (record := _read_report(corpus, n, words))}
        return {
            "documents": np.array(list(found), np.int64),
            "sizes": np.array(list(map(len, found.values())), np.int64),
            "records": np.frombuffer(b"".join(found.values()), np.uint8),
        }

    def _report(self, document: int) -> Report:
        at = int(self.documents.searchsorted(document))
        record = self.arrays["records"][self._ends[at] - self.arrays["sizes"][at] : self._ends[at]]
        year, printed, capitalised, stored = json.loads(record.tobytes())
        items = [
            item._replace(
                names=[ItemName(*name) for name in item.names],
                figures={int(year): Decimal(figure) for year, figure in item.figures.items()},
                shares=[(kind, whole, ItemName(*name)) for kind, whole, name in item.shares],
            )
            for item in map(LineItem._make, stored)
        ]
        numbers = frozenset(map(Decimal, printed))
        return Report(document, self.corpus.title(document), year, numbers, frozenset(capitalised), items)


def _read_report(corpus: Corpus, document: int, words: TableWords) -> bytes | None:
    text = corpus.text(document) if corpus.type_of(document) == "prose" else ""
    if not (_TWO_FIGURES.search(text) and _TWO_YEARS.search(text)):
        return None
    namer = ItemNamer(TableFinder(text, words, corpus.languages.of(text).locale.thousands_separator), words)
    if not (items := namer.items()):
        return None
    year = Counter(max(table.years) for table in namer.tables).most_common(1)[0][0]
    near = {absent: _lines_near(absent, text) for absent in {item.absent_year for item in items} if absent}
    items = [
        item._replace(absent_year=None) if _may_be_in(near.get(item.absent_year or 0, []), item) else item
        for item in items
    ]
    named = {word for item in items for name in [ItemName(item.label), *item.names] for word in _words(" ".join(name))}
    of_any_table = (word for word in named if any(words[key].fullmatch(word) for key in ("measure", "total", "rate")))
    common = {*_words(text), *(word.lower() for word in of_any_table if word.istitle())}
    capitalised = sorted(word for word in named if word.lower() not in common)
    return json.dumps([year, sorted(_numbers(text)), capitalised, items], default=str).encode()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text)


def _numbers(text: str) -> set[Decimal]:
    numbers = {Printed(digits, False, False).number() for digits in _NUMBER.findall(text) if len(digits) < 20}
    return numbers | {number.quantize(Decimal("0.1"), ROUND_HALF_UP) for number in numbers}


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s")[:_STEM] for word in _words(text.casefold()) if len(word) >= _SHORTEST_STEM}


def _lines_near(year: int, text: str) -> list[set[object]]:
    """Return the stems and numbers of each two lines next to a year, or below one that could head a column."""
    lines, near = text.split("\n"), set[int]()
    for n, line in enumerate(lines):
        if str(year) in line:
            near.update(range(max(n - 1, 0), n + (_LONGEST_TABLE if "|" in line or len(line) < _LONGEST_HEADER else 2)))
    return [{*_stems(pair), *_numbers(pair)} for pair in (" ".join(lines[n : n + 2]) for n in near)]


def _may_be_in(lines: Sequence[set[object]], item: LineItem) -> bool:
    """Return whether some line has half of the words of an item's label, or under any label, its earliest figure."""
    stems, earliest = _stems(item.label), {abs(item.figures[year]) for year in sorted(item.figures)[:1]}
    return any(2 * len(stems & line) >= len(stems) or earliest & line for line in lines)


def companies(reports: Sequence[Report]) -> list[list[Report]]:
    """Group reports by company, and put each group in order of year.

    Two reports are one company's if one repeats the other's figures. They are too if their titles differ only in their
    digits, unless they cover the same year and repeat nothing.
    """
    holders: defaultdict[tuple[str, int, Decimal], set[int]] = defaultdict(set)
    by_title: defaultdict[str, list[int]] = defaultdict(list)
    for n, report in enumerate(reports):
        by_title[label_key(re.sub(r"[\d_]+", " ", report.title))].append(n)
        for item in report.items:
            for year, figure in item.figures.items():
                if abs(figure) >= _SMALLEST_TELLING or figure % 1:
                    holders[label_key(item.label), year, figure].add(n)
    repeated = Counter(pair for members in holders.values() for pair in combinations(sorted(members), 2))
    pairs = [pair for pair, count in repeated.items() if count >= _FEWEST_REPEATED]
    for title, members in by_title.items():
        if title and len({reports[n].year for n in members}) == len(members):
            members.sort(key=lambda n: reports[n].year)
            pairs += [
                (one, other)
                for one, other in pairwise(members)
                if reports[other].year - reports[one].year > 1 or repeated[min(one, other), max(one, other)]
            ]
    groups = {n: [n] for n in range(len(reports))}
    for one, other in pairs:
        if groups[one] is not groups[other]:
            merged = groups[one] + groups[other]
            groups.update(dict.fromkeys(merged, merged))
    distinct = {min(group): group for group in groups.values()}
    return [sorted((reports[n] for n in group), key=lambda report: report.year) for group in distinct.values()]
