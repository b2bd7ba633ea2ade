"""Finds the tables of a report that have a column for each year, with their headings, units, sections and totals.

Whatever cannot be read for certain is left out: a row with too few figures, a label that wraps, a unit in doubt.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from longgen.wording.table_words import CURRENCIES, SCALES, STATEMENTS, TableWords

TextSpan = tuple[int, int]

_FOOTNOTE_MARK = re.compile(
    r" ?\^(?:\((?:\([^()]{1,3}\),? ?)+\)|\([^()]{1,5}\)|\w{1,2})"
    r"|(?<=[^\W\d]) ?(?:\([1-9a-d]\))+(?= *\|)|(?<=[a-z]{3})[1-9](?= \|)| \((?i:(?:see )?notes?) \d\d?\)"
)
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+(?=[^\W_])|(?<=[^\W_])_+(?!\w)|\\(?=[$(])")
_SPACED_NUMBER = re.compile(r"(?<=\| )[-−(]?\d{1,3}(?:\s\d{3})+(?:,\d+)?\)?(?= \||$)")
_SIGNS = "$€£¥₹"
_FIGURE = re.compile(
    rf"(?:[{_SIGNS}] ?)?(?:(?P<minus>[-−–]|\( ?)?[{_SIGNS}]?(?P<digits>\d(?:[\d.,]*\d)?)"
    r"(?P<percent>(?: ?\))? ?%)?(?: ?\))?"
    rf"|[—–-]+(?: ?%)?|N/?[AM])(?: ?[{_SIGNS}](?= *$))?(?= |$)"
)
_YEAR = re.compile(r"(?<!\d)(?<!\d,)(?:19|20)\d\d(?!\d|,\d)")
_NUMERIC_DATE = re.compile(r"(?<!\d)(\d\d?)[./月-] ?(\d\d?)(?!\d)")
_NOTE_NUMBER = re.compile(r"[1-9]\d?(?:[.,]\d\d?)?")
_RULE = re.compile(r"[|: -]*---[|: -]*")
_CAPTION_LINES = 8
_MOST_LINES_BETWEEN_ROWS = 3
_LONGEST_HEADING = 90
_LONGEST_UNWRAPPED = 60
"""A line of more characters without a colon may be the start of the next row's label."""
_LAST_DOUBTFUL_MONTH = 3
"""A year that ends in or before this month is called by its first calendar year in some reports."""


class Printed(NamedTuple):
    """A figure as a cell prints it. `digits` is empty for a dash."""

    digits: str
    is_negative: bool
    is_percent: bool

    def number(self) -> Decimal:
        """Return its value. A last point or comma is a decimal mark unless it could group thousands."""
        whole, decimals = self.digits or "0", ""
        if not re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*|\d+", whole):
            whole, decimals = re.split(r"[.,](?=\d+$)", whole)
        return Decimal("-" * self.is_negative + re.sub(r"\D", "", whole) + f".{decimals}" * bool(decimals))


class TextLine(NamedTuple):
    """A line without its marks, split into the words at its start and the figures at its end."""

    span: TextSpan
    text: str
    label: str
    figures: Sequence[Printed]


@dataclass(slots=True, eq=False)
class TableRow:
    """A row with one figure for each year.

    Attributes:
        line: Its line.
        figures: Its figures, without those in columns of changes.
        section: The line that heads its group of rows, if it has one.
        is_in_section: Whether that group certainly reaches as far as this row.
        is_whole: Whether its label is all on its line, and its figures passed the checks.
        parts: The rows that add up to it.
        unit: A currency's sign, `%`, nothing for a count, or None if that is in doubt.
        scale: What its figures are multiplied by.
    """

    line: TextLine
    figures: Sequence[Printed]
    section: TextLine | None
    is_whole: bool
    is_in_section: bool = False
    parts: list["TableRow"] = field(default_factory=list)
    unit: str | None = None
    scale: int = 1

    @property
    def numbers(self) -> list[Decimal]:
        """Its figures' values, before any scale."""
        return [figure.number() for figure in self.figures]


@dataclass(slots=True, eq=False)
class PeriodTable:
    """A table with a column for each of some years.

    Attributes:
        years: The years, in the order of the columns.
        head: Where its heading, its caption and its header are.
        heading: The heading above it, if it has one.
        statement: Which of `STATEMENTS` that heading names, if any.
        note: The line that gives its scale, which may be a standing note on an earlier page.
        rows: The rows that could be read.
    """

    years: list[int]
    head: TextSpan
    heading: str
    statement: str
    note: TextLine | None
    rows: list[TableRow]


class _HeaderColumns(NamedTuple):
    """What a header has: so many years, perhaps changes or shares after them, and perhaps notes' numbers before."""

    years: int
    has_changes: bool
    has_notes: bool

    def by_year(self, figures: Sequence[Printed]) -> Sequence[Printed]:
        """Return a row's figure for each year, or none if it is not clear which they are, as beside an empty cell."""
        if self.has_notes and _NOTE_NUMBER.fullmatch(figures[0].digits) and not figures[0].is_negative:
            figures = figures[1:]
        amounts, years = [figure for figure in figures if not figure.is_percent], self.years
        if len(figures) == years and len(amounts) in (0, years):
            return [] if self.has_changes and amounts else figures
        if len(amounts) == years and not figures[0].is_percent:
            return amounts
        if self.has_changes and len(amounts) > years and list(figures[: years + 1]) == amounts[: years + 1]:
            first, second, change = (figure.number() for figure in (*amounts[:2], amounts[years]))
            return amounts[:years] if abs(first - second) == abs(change) else []
        return []


def split_lines(text: str) -> list[TextLine]:
    """Return a text's lines, except the rules of Markdown's tables."""
    lines = []
    for found in re.finditer(r"^[^\S\n]*(.*?)[^\S\n]*$", text, re.MULTILINE):
        if not _RULE.fullmatch(found[1]):
            plain = " ".join(_EMPHASIS.sub("", _FOOTNOTE_MARK.sub("", found[1])).split())
            lines.append(TextLine(found.span(1), plain, *_label_and_figures(plain)))
    return lines


def _label_and_figures(line: str) -> tuple[str, list[Printed]]:
    if "|" in line:
        label, _, rest = _SPACED_NUMBER.sub(lambda n: n[0].replace(" ", ""), line).removeprefix("| ").partition("|")
        if line[0] == "|" and _figures(f"{label} {rest}"):
            label, rest = "", f"{label} {rest}"
        return (label.strip(), figures) if (figures := _figures(rest)) else (line, [])
    if line[-1:].isdigit() or line.endswith((")", "%", "—", *_SIGNS)):
        for space in re.finditer(rf"(?:^| )(?=[-−–—(\d{_SIGNS}])", line):
            if figures := _figures(line[space.end() :]):
                return line[: space.start()], figures
    return line, []


def _figures(text: str) -> list[Printed]:
    """Return the figures of a text that has nothing else."""
    text, figures = " ".join(text.replace("|", " ").split()), []
    while text := re.sub(rf"^[{_SIGNS}] (?=[{_SIGNS}])", "", text):
        if not (found := _FIGURE.match(text)) or re.search(r"[.,]{2}", found[0]):
            return []
        figures.append(Printed(found["digits"] or "", bool(found["minus"]), "%" in found[0]))
        text = text[found.end() :].lstrip()
    return figures


class TableFinder:
    """Reads one report.

    Args:
        text: The report.
        words: The words of tables.
        thousands_mark: What separates thousands in the report's language.
    """

    def __init__(self, text: str, words: TableWords, thousands_mark: str) -> None:
        self.text, self.lines, self._words = text, split_lines(text), words
        self._groups_by_spaces = thousands_mark.isspace()
        self._wrong_grouping = re.compile(r"[1-9]\d*,\d{3}" if thousands_mark != "," else r"[1-9]\d*\.\d{3}")

    @cached_property
    def _notes(self) -> list[TextLine]:
        """The lines that name a scale."""
        return [line for line in self.lines if self.scale_in(line.text)]

    @cached_property
    def _is_scaled(self) -> bool:
        return bool(self._notes or self._words["other_scales"].search(self.text))

    def scale_in(self, text: str) -> int | None:
        """Return the first scale that a text names."""
        found = [(match.start(), scale) for key, scale in SCALES.items() if (match := self._words[key].search(text))]
        return min(found)[1] if found else None

    def tables(self) -> Iterator[PeriodTable]:
        """Yield the tables in order."""
        end = 0
        for at, line in enumerate(self.lines):
            if at >= end and _YEAR.search(line.text) and self._is_header(line):
                start, end = at, at + 1
                while start and self._is_header(self.lines[start - 1]):
                    start -= 1
                while end < len(self.lines) and self._is_header(self.lines[end]):
                    end += 1
                if table := self._table(start, end):
                    yield table

    def _is_header(self, line: TextLine) -> bool:
        """Return whether a line has nothing but periods, apart from a unit or the title of the labels' column."""
        text = line.text
        if not text or len(text) > 3 * _LONGEST_HEADING:
            return False
        if "|" in text and _YEAR.search(text) and not _YEAR.search(stub := text.removeprefix("|").partition("|")[0]):
            text = text.replace(stub, "", 1)
        if self.scale_in(text):
            text = re.sub(r"\([^()]*\)", "", text)
        for key in (*SCALES, *CURRENCIES, "month", "period", "change", "notes"):
            text = self._words[key].sub(" ", text)
        text, dates = _NUMERIC_DATE.subn(" ", _YEAR.sub(" ", text)) if _YEAR.search(text) else (text, 0)
        if dates or self._words["month"].search(line.text):
            text = re.sub(r"(?<!\d)[0-3]?\d(?!\d)", " ", text)
        return not re.search(r"\w", text) and bool(re.search(r"\w", line.text)) and not line.text.endswith(".")

    def _years(self, header: str) -> list[int]:
        """Return the years of a header's columns, or none unless each is a whole year with one name."""
        months = [self._words.months[name.lower()] for name in self._words["month"].findall(header)]
        months += [min(map(int, date)) for date in _NUMERIC_DATE.findall(_YEAR.sub(" ", header))]
        if months and (max(months) - min(months) > 1 or min(months) <= _LAST_DOUBTFUL_MONTH):
            return []
        compared = rf"{_YEAR.pattern} (?:{self._words.sources['change']})\.? {_YEAR.pattern}"
        if len(years := list(map(int, _YEAR.findall(header)))) != len(set(years)):
            years = list(map(int, _YEAR.findall(re.sub(compared, "", header, flags=re.IGNORECASE))))
        steps = {later - year for year, later in pairwise(years)}
        return years if steps in ({1}, {-1}) else []

    def _caption(self, start: int) -> tuple[list[TextLine], str]:
        """Return the lines above a header as far as the nearest heading, and that heading."""
        lines: list[TextLine] = []
        for line in (line for line in reversed(self.lines[max(start - 2 * _CAPTION_LINES, 0) : start]) if line.text):
            if len(line.figures) > 1 or "|" in line.text or len(lines) == _CAPTION_LINES:
                break
            lines.insert(0, line)
            title = re.sub(r" ?\([^()]*\)$", "", line.text).lstrip("# ")
            is_titled = all(word[0].isupper() or not word.isalpha() or len(word) < 5 for word in title.split())
            is_short = 3 < len(title) < _LONGEST_HEADING and title[0].isalpha() and not title[0].islower()
            if line.text[0] == "#" or (is_short and is_titled and title[-1] not in ".:,;)”"):
                return lines, title
        return lines, ""

    def _table(self, start: int, end: int) -> PeriodTable | None:
        header, (caption, heading) = self.lines[start:end], self._caption(start)
        header_text = " ".join(line.text for line in header)
        # Only the last sentence above the header is about the table.
        lead = max((n + 1 for n, line in enumerate(caption[:-1]) if line.text.endswith(".")), default=0)
        about = " ".join([heading, *(line.text for line in caption[lead:]), header_text])
        if not (years := self._years(header_text)) or self._words["not_a_year"].search(about):
            return None
        has_changes = "%" in header_text or bool(self._words["change"].search(header_text))
        columns = _HeaderColumns(len(years), has_changes, has_notes=bool(self._words["notes"].search(header_text)))
        if not (rows := self._rows(end, columns)):
            return None
        note = next((line for line in reversed([*caption[lead:], *header]) if self.scale_in(line.text)), None)
        statement = next((name for name in STATEMENTS if self._words[name].fullmatch(heading)), "")
        head = ((caption if heading else caption[lead:]) or header)[0].span[0], header[-1].span[1]
        table = PeriodTable(years, head, heading, statement, note or self._standing_note(head[1]), rows)
        self._add_up(rows, statement)
        is_note_whole = self.scale_in(about) == self.scale_in(note.text if note else "")  # and not over two lines
        if is_note_whole and not self._words["other_scales"].search(about):
            self._set_units(table, is_own_note=note is not None)
        return table

    def _standing_note(self, before: int) -> TextLine | None:
        """Return the last note such as `(amounts in millions)`, which holds for the pages after it."""
        notes = (line for line in reversed(self._notes) if line.span[0] < before)
        return next((line for line in notes if self._words["standing_note"].search(line.text)), None)

    def _ends_table(self, line: TextLine) -> bool:
        if line.figures:
            is_page_number = len(line.figures) == 1 and "|" not in line.text and not line.label
            return is_page_number or bool(_YEAR.fullmatch(line.label)) or self._is_header(line)
        text = line.text.strip("| ")
        is_prose = text.endswith(".") or len(text) > 2 * _LONGEST_UNWRAPPED or self._words["lead_in"].search(text)
        return bool(not text or text[0] in "#_(" or is_prose or "|" in text or self._is_header(line))

    def _rows(self, start: int, columns: _HeaderColumns) -> list[TableRow]:
        rows: list[TableRow] = []
        between: list[TextLine] = []
        section = None
        for line in self.lines[start:]:
            if self._ends_table(line) or len(between) > _MOST_LINES_BETWEEN_ROWS:
                break
            if not line.figures or (len(line.figures) == 1 and "|" not in line.text):
                if rows and not between and line.text.partition(" ")[0].islower():  # the rest of the label above
                    rows[-1].is_whole = False
                between.append(line._replace(label=line.text.strip("| "), figures=[]))
                continue
            headings = self._unwrapped([*between, line])
            is_whole = headings.pop() is line and bool(line.label)
            section, between = headings[-1] if headings else section, []
            if figures := columns.by_year(line.figures):
                # Without cells, `(1)` may be a footnote's mark, and `1 234` one figure.
                is_marked = figures[0].is_negative and len(figures[0].digits) == 1
                is_in_doubt = "|" not in line.text and (is_marked or self._groups_by_spaces)
                rows.append(TableRow(line, figures, section, is_whole and not is_in_doubt))
            elif not rows or len(line.figures) > columns.years:
                break
        return rows

    def _unwrapped(self, lines: Sequence[TextLine]) -> list[TextLine]:
        """Return lines with each that seems to go on from the one before it joined to that."""
        joined = [lines[0]]
        for line in lines[1:]:
            above = joined[-1].label
            is_open = above.endswith(",") or self._words["unfinished"].fullmatch(above.rpartition(" ")[2])
            goes_on = line.label.partition(" ")[0].islower() or not line.label[:1].isalpha()
            if not above.endswith(":") and (is_open or goes_on or len(above) > _LONGEST_UNWRAPPED):
                label = f"{above} {line.label}"
                joined[-1] = TextLine((joined[-1].span[0], line.span[1]), label, label, line.figures)
            else:
                joined.append(line)
        return joined

    def _add_up(self, rows: Sequence[TableRow], statement: str) -> None:
        """Find the parts of each total, and where each section ends. A total that fails in some years is misread."""
        open_rows: list[TableRow] = []
        group: list[TableRow] = []
        for n, row in enumerate(rows):
            is_total = bool(self._words["total"].search(row.line.label))
            if not any(figure.is_percent for figure in row.figures):
                row.parts = _parts_of(row, open_rows, is_total=is_total)
                open_rows = [*open_rows[: len(open_rows) - len(row.parts)], row]
            if not n or row.section is not rows[n - 1].section:
                group = [row] if row.section else []
            elif group:
                group.append(row)
            is_closed = is_total or bool(row.parts)
            is_last = n + 1 == len(rows) or rows[n + 1].section is not row.section
            if group and (is_closed or is_last):
                # Text has lost its indents. Unless the total is the section's own, the section may end before it.
                is_own = row.parts[:1] == group[:1]
                is_bare = is_own and is_total and not self._words["measure"].search(row.line.label)
                members = group[:-1] if is_closed and not is_bare else group
                is_own |= statement == "cash_flow_statement"
                for member in members if is_closed and is_own else members[:2]:
                    member.is_in_section = True
                group = []

    def _set_units(self, table: PeriodTable, *, is_own_note: bool) -> None:
        words, note = self._words, table.note.text if table.note else ""
        scale = self.scale_in(note)
        signs = [next((sign for sign in _SIGNS if sign in row.line.text), "") for row in table.rows]
        named = [sign for key, sign in CURRENCIES.items() if words[key].search(note) or sign in note]
        if len(currencies := set(filter(None, signs)) or set(named)) > 1:
            return
        currency = next(iter(currencies), "")
        # In `shares in thousands`, the scale is not that of the money.
        money_scale = None if words["counted"].search(self._before_scale(note)) else scale
        money_scale = money_scale or (None if self._is_scaled else 1)
        is_plain_money = [
            bool(sign) and not words["rate"].search(f"{row.line.label} {row.section.label if row.section else ''}")
            for sign, row in zip(signs, table.rows, strict=True)
        ]
        amounts = [row for row in table.rows if not any(figure.is_percent for figure in row.figures)]
        in_whole_numbers = any(all(n and not n.as_tuple().exponent for n in row.numbers) for row in amounts)
        for n, row in enumerate(table.rows):
            label, section = row.line.label, row.section.label if row.section and row.is_in_section else ""
            printed = [figure for figure in row.figures if figure.digits]
            has_decimals = any(figure.number().as_tuple().exponent for figure in printed)
            is_grouped = any(re.search(r"[1-9]\d*[.,]\d{3}$", figure.digits) for figure in printed)
            near = f"{label} {row.section.label if row.section else ''}"
            is_counted = words["counted"].search(near)
            if any(self._wrong_grouping.fullmatch(figure.digits) for figure in printed):
                continue
            if any(figure.is_percent for figure in printed):
                row.unit = "%" if all(figure.is_percent for figure in printed) and not is_grouped else None
            elif words["per_share"].search(f"{label} {section}"):
                row.unit = currency if currency and has_decimals and not is_grouped else None
            elif own_scale := self.scale_in(label) or self.scale_in(section):
                row.unit, row.scale = "" if is_counted and not signs[n] else None, own_scale
            elif words["rate"].search(label) or words["per_share"].search(near) or self.scale_in(near):
                continue
            elif not currency:
                has_counts = any(words["counted"].search(other.line.label) for other in table.rows)
                if has_counts and not has_decimals and (is_own_note or not table.note):
                    row.unit, row.scale = "", scale or 1
            elif money_scale and not (has_decimals and (in_whole_numbers or words["rate"].search(near))):
                follows = n and table.rows[n - 1].unit == currency and table.rows[n - 1].section is row.section
                is_between = any(is_plain_money[:n]) and any(is_plain_money[n:])
                is_between |= bool(follows and words["measure"].search(label))
                if signs[n] or (not is_counted and (is_between or table.statement or not any(signs))):
                    row.unit, row.scale = currency, money_scale

    def _before_scale(self, note: str) -> str:
        """Return the last three words before a note's first scale."""
        starts = [found.start() for key in SCALES if (found := self._words[key].search(note))]
        return " ".join(note[: min(starts, default=0)].rpartition("(")[2].split()[-3:])


def _parts_of(row: TableRow, above: Sequence[TableRow], *, is_total: bool) -> list[TableRow]:
    """Return the run of rows at the end of `above` that adds up to a row in every year, if there is one."""
    wanted, sums = row.numbers, [Decimal(0)] * len(row.figures)
    step = min(Decimal(10) ** int(number.as_tuple().exponent) for number in wanted)
    half_right: Sequence[TableRow] = ()
    for count, part in enumerate(reversed(above), 1):
        sums = [total + number for total, number in zip(sums, part.numbers, strict=True)]
        rounding = step * (count // 2) * is_total
        right = [abs(total - number) <= rounding for total, number in zip(sums, wanted, strict=True)]
        if count > 1 and all(right) and any(wanted):
            return list(above[-count:])
        if count > 1 and is_total and any(total == number != 0 for total, number in zip(sums, wanted, strict=True)):
            half_right = [*above[-count:], row]
    for misread in half_right:
        misread.is_whole = False
    return []
