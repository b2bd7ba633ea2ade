"""Names the rows of a report's tables, so that each name has one meaning in the whole report."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from longgen.index.period_tables import PeriodTable, TableFinder, TableRow, TextSpan
from longgen.wording.table_words import TableWords

_LONGEST_LABEL = 90
_UNQUOTABLE = re.compile(r'["“”„«»「」|;:^]|\(\d\)|\$\s?[\d.]|\[…\]')


class ItemName(NamedTuple):
    """How a question names a row.

    Attributes:
        label: The row's label.
        section: The heading of its group of rows, if the name needs it.
        place: What tells its table from others: one of `STATEMENTS`, `total`, `heading`, or nothing.
        place_text: The label of that total, or that heading.
    """

    label: str
    section: str = ""
    place: str = ""
    place_text: str = ""

    def key(self) -> "ItemName":
        """Return the name in a form that is equal for two spellings of it."""
        return ItemName(*map(label_key, self))


class LineItem(NamedTuple):
    """A row that questions can be asked about.

    Attributes:
        label: Its label.
        names: The names that have only this meaning in the report, the best first. It may have none.
        figures: Its figure for each year, as printed and before any scale. Dashes are left out.
        unit: A currency's sign, `%`, or nothing for a count.
        scale: What its figures are multiplied by.
        heading: Its table's heading, if it has one.
        is_in_statement: Whether that table is one of `STATEMENTS`.
        row: Where it is.
        context: Where the note on its scale, the head of its table and its section's heading are.
        total: Where the total is that one of its names has, if any.
        is_outflow: Whether it is a cost or a payment that is printed as negative, and that people give as positive.
        is_minor: Whether it is a remainder or a movement, which people seldom ask about.
        absent_year: The year before its table's first, unless the report may give its figure elsewhere.
        shares: The rows that it can be a part of, each as its kind (`share` or `margin`), its index, and the name.
    """

    label: str
    names: Sequence[ItemName]
    figures: dict[int, Decimal]
    unit: str
    scale: int
    heading: str
    is_in_statement: bool
    row: TextSpan
    context: Sequence[TextSpan]
    total: TextSpan | None
    is_outflow: bool
    is_minor: bool
    absent_year: int | None
    shares: Sequence[tuple[str, int, ItemName]]


def label_key(label: str) -> str:
    """Return a label's words and signs in lower case, without its punctuation."""
    return " ".join(re.findall(r"\w+|%", label.casefold()))


class _PlacedRow(NamedTuple):
    table: PeriodTable
    row: TableRow

    def by_year(self) -> dict[int, tuple[Decimal, bool]]:
        figures = zip(self.table.years, self.row.figures, strict=True)
        return {year: (figure.number(), figure.is_percent) for year, figure in figures}


def _agree(rows: Sequence[_PlacedRow]) -> bool:
    """Return whether rows have one unit, and one figure for each year."""
    figures = {entry for placed in rows for entry in placed.by_year().items()}
    units = {(placed.row.unit, placed.row.scale) for placed in rows if placed.row.unit is not None}
    return len(units) == 1 and len(figures) == len(dict(figures))


class ItemNamer:
    """Makes the line items of one report."""

    def __init__(self, finder: TableFinder, words: TableWords) -> None:
        self._words, self._text, self.tables = words, finder.text, list(finder.tables())
        self._scale_in = finder.scale_in
        self._rows: defaultdict[str, list[_PlacedRow]] = defaultdict(list)
        self._labels = {table: {label_key(row.line.label) for row in table.rows} for table in self.tables}
        for table in self.tables:
            for row in table.rows:
                self._rows[label_key(row.line.label)].append(_PlacedRow(table, row))
        read = {row.line.span for table in self.tables for row in table.rows}
        self._unread: defaultdict[str, list[set[str]]] = defaultdict(list)
        """The figures of the lines in other tables, such as those by quarter or by segment, under their labels."""
        for line in finder.lines if self.tables else ():
            if len(line.figures) > 1 and line.span not in read:
                self._unread[label_key(line.label)].append({figure.digits for figure in line.figures})

    def items(self) -> list[LineItem]:
        """Return the rows whose label and unit are certain, in order."""
        usable = [_PlacedRow(table, row) for table in self.tables for row in table.rows if self._is_usable(row)]
        indices = {placed.row: n for n, placed in enumerate(usable)}
        return [self._item(table, row, indices) for table, row in usable]

    def _is_usable(self, row: TableRow) -> bool:
        label = row.line.label
        is_cut = self._words["unfinished"].fullmatch(label.rpartition(" ")[2]) or label.endswith(",")
        is_clear = self._can_quote(label, row.line.span) and not is_cut and not self._words["vague"].match(label)
        # In a table of shares of revenue, `Net income` is a percentage, which no question would mean by it.
        is_clear &= row.unit != "%" or bool(self._words["percentage"].search(f"{label} {self._certain_section(row)}"))
        return row.is_whole and row.unit is not None and is_clear and not self._words["opening"].search(label)

    def _can_quote(self, text: str, span: TextSpan) -> bool:
        """Return whether a text is fit for quotation marks, and was not broken by a footnote's mark where it stands."""
        is_plain = 1 < len(text) <= _LONGEST_LABEL and text[0] != "(" and not _UNQUOTABLE.search(text)
        return is_plain and text.count("(") == text.count(")") and text in " ".join(self._text[slice(*span)].split())

    def _section(self, row: TableRow) -> str:
        """Return a row's section, with `Net sales by region:` as `Net sales`."""
        return self._words["breakdown"].sub("", row.section.label.rstrip(" :：")).rstrip() if row.section else ""

    def _certain_section(self, row: TableRow) -> str:
        text = self._section(row)
        is_certain = row.section and row.is_in_section and self._can_quote(text, row.section.span)
        return text if is_certain and len(text + row.line.label) <= _LONGEST_LABEL else ""

    def _says_what(self, text: str) -> bool:
        """Return whether a text names something that is measured, unlike `Canada` or `Current`."""
        return bool(self._words["measure"].search(text) or self._words["per_share"].search(text))

    def _is_broken_down(self, total: TableRow) -> bool:
        """Return whether a total says what it is, and is no closing balance, whose parts are movements."""
        return self._says_what(total.line.label) and not self._words["opening"].search(total.parts[0].line.label)

    def _item(self, table: PeriodTable, row: TableRow, indices: dict[TableRow, int]) -> LineItem:
        label, words = row.line.label, self._words
        totals = [total for total in _totals_over(row, table) if total in indices and self._is_broken_down(total)]
        names = [n for n in dict.fromkeys(self._names(table, row, totals[:1])) if self._has_one_meaning(n, row)]
        figures = {year: n for year, f, n in zip(table.years, row.figures, row.numbers, strict=True) if f.digits}
        context = [table.head, *([row.section.span] if row.section else [])]
        context += [table.note.span] if table.note and table.note.span[0] < table.head[0] else []
        is_outflow = max(row.numbers) <= 0 and words["outflow"].search(label) and not words["either_way"].search(label)
        shares = [
            (kind, indices[whole], name)
            for kind, whole in self._wholes(table, row, totals)
            if whole in indices and (name := self._name_beside(row, whole))
        ]
        total = totals[0].line.span if totals else None
        is_minor = words["remainder"].match(label) or any(map(words["movement"].search, (label, self._section(row))))
        # A statement of equity or a roll-forward gives such a figure for the year before, under another name.
        is_carried = words["carried"].search(f"{label} {self._section(row)}")
        heading = table.heading if self._can_quote(table.heading, table.head) else ""
        assert row.unit is not None
        return LineItem(
            *(label, names, figures, row.unit, row.scale, heading, bool(table.statement)),
            *(row.line.span, sorted(context), total, bool(is_outflow), bool(is_minor)),
            *(None if is_carried else min(table.years) - 1, shares),
        )

    def _names(self, table: PeriodTable, row: TableRow, totals: Sequence[TableRow]) -> Iterator[ItemName]:
        """Yield the names that would tell a reader what a row is, the plainest first."""
        label, statement, same_label = row.line.label, table.statement, self._rows[label_key(row.line.label)]
        section, says_what = self._certain_section(row), self._says_what(label)
        # `Inventories` among the cash flows is a change in them, and `Lease liabilities` in a note may be their tax.
        is_result = self._words["total"].match(label) or (row.parts and not statement) or row.unit == "%"
        is_repeated = len({placed.table for placed in same_label}) > 1 or label_key(table.heading) == label_key(label)
        if says_what and (is_result or is_repeated or statement == "income_statement" or self._is_per_share(label)):
            yield ItemName(label)
        runs_on = self._words["unfinished"].fullmatch(section.rpartition(" ")[2])  # as `Cash paid for` does
        needs_section = statement == "cash_flow_statement" and section and (runs_on or not _agree(same_label))
        if says_what and statement and not needs_section:
            yield ItemName(label, "", statement)
        # `Note 8` or `Item 6` heads many tables, so it does not say which is meant.
        has_heading = self._can_quote(table.heading, table.head) and not re.search(r"\d", table.heading)
        by_heading = says_what and has_heading and not statement
        if by_heading and label_key(section) in self._labels[table]:  # the section only names the table's result
            yield ItemName(label, "", "heading", table.heading)
        is_fit = section and not runs_on and not self._scale_in(section)
        if is_fit and (says_what or self._says_what(section) or self._words["counted"].search(section)):
            yield ItemName(label, section)
            yield ItemName(label, section, statement)
        if statement:
            return
        if totals and not section and not self._words["remainder"].match(label):
            yield ItemName(label, "", "total", totals[0].line.label)
        if by_heading and (is_fit or not section):
            yield ItemName(label, section, "heading", table.heading)

    def _is_per_share(self, label: str) -> bool:
        return bool(self._words["per_share"].search(label))

    def _meanings(self, name: ItemName) -> list[_PlacedRow]:
        """Return every row that a name could stand for."""
        label, section, place, text = name.key()

        def is_in_place(table: PeriodTable) -> bool:
            if name.place == "total":
                return text in self._labels[table]
            return label_key(table.heading) == text if place == "heading" else name.place in ("", table.statement)

        rows = [placed for placed in self._rows[label] if section in ("", label_key(self._section(placed.row)))]
        if section:  # `Japan net sales` does not say which words are the section's, if any
            rows += self._rows[f"{label} {section}"] + self._rows[f"{section} {label}"]
            rows += [placed for placed in self._rows[section] if label_key(self._section(placed.row)) == label]
        return [placed for placed in rows if is_in_place(placed.table)]

    def _has_one_meaning(self, name: ItemName, row: TableRow) -> bool:
        digits = {figure.digits for figure in row.figures if figure.digits}
        has_rivals = any(digits.isdisjoint(figures) for figures in self._unread[label_key(name.label)])
        return _agree(self._meanings(name)) and not (has_rivals and name.place in ("", "heading"))

    def _wholes(self, table: PeriodTable, row: TableRow, totals: Sequence[TableRow]) -> Iterator[tuple[str, TableRow]]:
        """Yield the totals that a row is a share of, and the revenue that it can be set against."""
        positive = set(takewhile(_is_all_positive, _totals_over(row, table)))
        totals = [total for total in totals if total in positive and self._words["total"].match(total.line.label)]
        yield from (("share", total) for total in totals[:2])
        above = table.rows[: table.rows.index(row)] if table.statement == "income_statement" else []
        revenues = [other for other in above if self._words["revenue"].fullmatch(other.line.label)]
        for revenue in revenues if self._says_what(row.line.label) else ():
            is_larger = all(whole > part for whole, part in zip(revenue.numbers, row.numbers, strict=True))
            if is_larger and revenue not in totals and (revenue.unit, revenue.scale) == (row.unit, row.scale):
                yield "margin", revenue

    def _name_beside(self, row: TableRow, whole: TableRow) -> ItemName | None:
        """Return a name that is clear in a question which also names another row of the table."""
        for section in ("", self._certain_section(row)):
            meanings = self._meanings(ItemName(row.line.label, section, "total", whole.line.label))
            tables = {placed.table for placed in meanings}
            wholes = [placed for placed in self._rows[label_key(whole.line.label)] if placed.table in tables]
            if _agree(meanings) and _agree(wholes) and (row.unit, row.scale) == (whole.unit, whole.scale):
                return ItemName(row.line.label, section)
        return None


def _totals_over(row: TableRow, table: PeriodTable) -> Iterator[TableRow]:
    """Yield the total that a row is part of, the total that this is part of, and so on."""
    for other in table.rows:
        if row in other.parts:
            yield (row := other)


def _is_all_positive(total: TableRow) -> bool:
    return all(min(part.numbers) >= 0 for part in total.parts)
