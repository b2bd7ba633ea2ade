"""Names reports and line items as a person would, for the questions and answers of `figures`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from longgen.index.annotations.report_tables import Report
from longgen.index.line_items import ItemName
from longgen.wording.groups import Groups
from longgen.wording.table_words import LONGEST_QUALIFIER, TableWords

Quote = Callable[[str], str]
_LONGEST_ABBREVIATION = 3
_WORD = re.compile(r"[^\W\d_]+(?:[&.][^\W\d_]+)*")


def in_running_text(label: str, report: Report) -> str:
    """Return a label as the middle of a sentence has it. Names and abbreviations keep their capitals."""
    is_titled = all(word[0].isupper() for word in _WORD.findall(label) if len(word) > _LONGEST_ABBREVIATION)
    owner = _WORD.findall(report.title)[:1]

    def recased(found: re.Match[str]) -> str:
        word, is_first = found[0], label[found.start() - 1 : found.start()] in ("", "(", "/")
        is_shouted = word.isupper() and (label.isupper() or len(word) > _LONGEST_ABBREVIATION)
        is_plain = word.isalpha() and (is_shouted or (word.istitle() and (is_first or is_titled)))
        if word.title() in owner:
            return word.title()
        return word.lower() if is_plain and word not in report.capitalised else word

    return _WORD.sub(recased, label)


class FigureNames:
    """One language's ways to name things.

    Args:
        groups: The task's wording in that language.
        language: The language's code.
    """

    def __init__(self, groups: Groups, language: str) -> None:
        self._words, self._own_words = TableWords(groups.wording), TableWords(groups.wording, language)
        self._pattern = lru_cache(maxsize=None)(lambda group, *slots: groups.fixed(group, *slots).pattern)
        self.company_and_year = lru_cache(maxsize=4096)(self._words.company_and_year)
        self._has_plain_labels, self._has_plain_titles = map(groups.file_of, ("in_group", "plain_report"))

    def fixed(self, group: str, **slots: object) -> str:
        """Fill in a group that has one phrasing."""
        return self._pattern(group, *slots).format_map(slots)

    def quoted(self, text: str) -> str:
        """Return a text in a question's quotation marks."""
        return self.fixed("in_quotes", text=text)

    def reads_plainly(self, label: str) -> bool:
        """Return whether a label says what it measures, in a language that can use it without quotation marks."""
        keys = ("measure", "per_share") if self._has_plain_labels else ()
        return any(self._own_words[key].search(label) for key in keys)

    def label(self, label: str, report: Report, quote: Quote) -> str:
        """Return a label as plain words if it can be, or else in quotes."""
        return in_running_text(label, report) if self.reads_plainly(label) else quote(label)

    def item(self, name: ItemName, report: Report, quote: Quote) -> str:
        """Return a line item's name: `Japan net sales`, or `inventories on the balance sheet`."""
        if name.place == "total":
            return self.fixed("in_total", item=quote(name.label), text=self.label(name.place_text, report, quote))
        item = self._in_section(name, report, quote) if name.section else self.label(name.label, report, quote)
        if name.place == "heading":
            return self.fixed("in_heading", item=item, text=quote(name.place_text))
        return self.fixed(f"in_{name.place}", item=item) if name.place else item

    def _in_section(self, name: ItemName, report: Report, quote: Quote) -> str:
        """Return a label with its section. If only one of them says what is measured, the other qualifies it."""
        detail, measure = sorted(name[:2], key=self.reads_plainly)
        if self.reads_plainly(measure) and not self.reads_plainly(detail) and "(" not in detail:
            item, words = in_running_text(measure, report), _WORD.findall(detail)
            is_name = not report.capitalised.isdisjoint(words) and len(detail.split()) <= LONGEST_QUALIFIER
            is_name &= len(words) == 1 or words[-1:] != [word.lower() for word in words[-1:]]
            if self._own_words["qualifier"].fullmatch(detail) or is_name:
                return self.fixed("in_front", item=item, text=detail if is_name else in_running_text(detail, report))
            if detail == name.label and "(" not in measure:
                return self.fixed("in_group", item=item, text=quote(detail))
        return self.fixed("in_section", item=self.label(name.label, report, quote), text=quote(name.section))

    def owner(self, report: Report) -> str:
        """Return a report's company if its title names one, or else the title."""
        return (self.company_and_year(report.title) or [report.title])[0]

    def reports(self, reports: Sequence[Report]) -> str:
        """Return the name of one report or of several: `Acme's 2020 and 2021 annual reports`."""
        known = [found for report in reports if (found := self.company_and_year(report.title))]
        if len(known) == len(reports) > 1 and len({company for company, _ in known}) == 1:
            return self.fixed("annual_reports", company=known[0][0], years=self._listed([str(y) for _, y in known]))
        return self._listed([self._report(report.title) for report in reports])

    def _report(self, title: str) -> str:
        if known := self.company_and_year(title):
            return self.fixed("annual_report", company=known[0], year=known[1])
        is_plain = self._has_plain_titles and self._words["report"].search(title)
        return self.fixed("plain_report" if is_plain else "in_quotes", text=title)

    def _listed(self, items: Sequence[str]) -> str:
        first = items[0]
        for n, item in enumerate(items[1:], 2):
            first = self.fixed("list_and" if n == len(items) else "list_comma", first=first, second=item)
        return first


figure_names = lru_cache(maxsize=32)(FigureNames)
