"""The line items in each report's tables, and which reports are about one company."""

import inspect
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from longgen.index import line_items, period_tables
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus
from longgen.index.line_items import ItemName, ItemNamer, LineItem, label_key
from longgen.index.period_tables import TableFinder
from longgen.wording.table_words import TableWords

_TWO_YEARS = re.compile(r"(?:19|20)\d\d(?:[^\n]{0,40}|[^\n]{0,12}\n[^\n]{0,20}\n?)(?:19|20)\d\d")
_TWO_FIGURES = re.compile(r"\d[)%]? +(?:[|$€£(-] *)*\d[\d,.]*[)%| ]*(?:\n|$)")
_LONGEST_TABLE, _LONGEST_HEADER = 25, 70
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
        absent_year: A year before those of its tables, for which they have no figure, even as an opening balance.
        near_absent_year: The words around its mentions of that year, in lower case.
        items: Its line items.
    """

    document: int
    title: str
    year: int
    absent_year: int
    near_absent_year: frozenset[str]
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
        year, absent_year, near, stored = json.loads(record.tobytes())
        items = [
            item._replace(
                names=[ItemName(*name) for name in item.names],
                figures={int(year): Decimal(figure) for year, figure in item.figures.items()},
                shares=[(kind, whole, ItemName(*name)) for kind, whole, name in item.shares],
            )
            for item in map(LineItem._make, stored)
        ]
        return Report(document, self.corpus.title(document), year, absent_year, frozenset(near), items)


def _read_report(corpus: Corpus, document: int, words: TableWords) -> bytes | None:
    text = corpus.text(document) if corpus.type_of(document) == "prose" else ""
    if not (_TWO_FIGURES.search(text) and _TWO_YEARS.search(text)):
        return None
    namer = ItemNamer(TableFinder(text, words, corpus.languages.of(text).locale.thousands_separator), words)
    if not (items := namer.items()):
        return None
    year = Counter(max(table.years) for table in namer.tables).most_common(1)[0][0]
    earliest = min(min(table.years) for table in namer.tables if any(row.unit is not None for row in table.rows))
    absent = earliest - 2  # the year before the first column has figures, as the opening balances and in changes
    return json.dumps([year, absent, sorted(_words_near(absent, text)), items], default=str).encode()


def _words_near(year: int, text: str) -> set[str]:
    """Return the words in the lines next to a year, and in the many lines below one that could head a column."""
    lines, near = text.split("\n"), set[str]()
    for n, line in enumerate(lines):
        if str(year) in line:
            below = _LONGEST_TABLE if "|" in line or len(line) < _LONGEST_HEADER else 1
            near.update(label_key(" ".join(lines[max(n - 1, 0) : n + below + 1])).split())
    return set(filter(str.isalpha, near))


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
                for one, other in zip(members, members[1:], strict=False)
                if reports[other].year - reports[one].year > 1 or repeated[min(one, other), max(one, other)]
            ]
    groups = {n: [n] for n in range(len(reports))}
    for one, other in pairs:
        if groups[one] is not groups[other]:
            merged = groups[one] + groups[other]
            groups.update(dict.fromkeys(merged, merged))
    distinct = {min(group): group for group in groups.values()}
    return [sorted((reports[n] for n in group), key=lambda report: report.year) for group in distinct.values()]
