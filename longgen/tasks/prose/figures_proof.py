"""The proof and the shortcuts of `figures`.

The generator reads each table from its header down. This starts from every line that has the label, and looks up from
there for the years, the section, the heading and the scale. All the lines that the question could mean must agree.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.real_text.proof_tools import lines_of, only_one
from longgen.wording.groups import Groups
from longgen.wording.table_words import CURRENCIES, LONGEST_QUALIFIER, SCALES, STATEMENTS, TableWords

_MARKER = 0xF0000
"""In a question, this character and those after it stand for the titles of the documents."""
_REPORT = f"[{chr(_MARKER)}-{chr(_MARKER + 0xFFFD)}]"
_SLOTS = {"year": r"\d{4}", "start": r"\d{4}", "report": _REPORT, "reports": f"{_REPORT}(?:.{{0,8}}?{_REPORT})+"}
_NOISE = re.compile(
    r"\^\((?:[^()]|\([^()]*\))*\)|\^\w\w?|[*\\]|\b_+|_+\b| \((?i:notes?|see notes?) \d{1,2}\)"
    r"|(?<=[^\W\d]) ?(?:\([1-9a-d]\))+(?= *\|)|(?<=[a-z]{3})[1-9](?= \|)"
)
_CELL = re.compile(r"[-−–(]?\d(?:[\d.,]*\d)?\)?%?\)?|[—–-]+%?|N/?[AM]")
_YEAR = re.compile(r"(?<![\d,])(?:19|20)\d\d(?!,?\d)|(?<=\d\d,)(?:19|20)\d\d(?![\d,])")
_PLACES = (*STATEMENTS, "total", "heading")
_MOST_LINES_BETWEEN, _CAPTION_LINES, _WRAPS_AFTER = 3, 8, 60


class _Name(NamedTuple):
    """A row's label and what qualifies it, in lower case and without punctuation."""

    label: str
    section: str = ""
    place: str = ""
    place_text: str = ""


class FigureRequest(NamedTuple):
    """A question as it was read back. `names` are the ways to read the name of its line item."""

    ask: str
    reports: Sequence[ShownDocument]
    years: Sequence[int]
    item: str
    names: Sequence[_Name]
    total: str


class _Line(NamedTuple):
    text: str
    label: str
    cells: Sequence[str]
    start: int
    end: int


class _LineReading(NamedTuple):
    """The figures on a line by year, the scale if it can be seen, and the number of its header's last line."""

    figures: dict[int, Fraction]
    scale: int | None
    header: int


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[^\w%]", " ", text.replace("%", " % ")).casefold().split())


class _Wording:
    """The patterns that questions are read back with, and the words of tables."""

    def __init__(self, groups: Groups) -> None:
        self._groups, self.words = groups, TableWords(groups.wording)
        names = [name for name in groups.names() if name.startswith("ask_") and name[4:] in _SOLVERS]
        self.asks = [(name[4:], self.pattern(name, text)) for name in names for text in groups.texts(name)]
        self.asks.sort(key=lambda ask: -len(ask[1].pattern))
        forms = (form for form in (*_PLACES, "section", "group") if groups.file_of(f"in_{form}"))
        self._forms = {
            form: [self.pattern(f"in_{form}", item=f"(?P<item>{run})") for run in (".+", ".+?")] for form in forms
        }
        if groups.file_of("in_front"):
            qualifiers = (rf"(?P<text>\S+(?: \S+){{{n}}})" for n in range(LONGEST_QUALIFIER))
            self._forms["group"] += (self.pattern("in_front", text=text) for text in qualifiers)

    def pattern(self, group: str, phrasing: str = "", /, **slots: str) -> re.Pattern[str]:
        parsed = self._groups.parse(group, phrasing or self._groups.texts(group)[0])
        parts = (slots.get(slot) or f"(?P<{slot}>{_SLOTS.get(slot, '.+?')})" for slot in parsed.slots)
        pattern = "".join(re.escape(text) + part for text, part in zip(parsed.literals, [*parts, ""], strict=True))
        return re.compile(pattern, re.IGNORECASE)

    def with_markers(self, question: str, documents: Sequence[ShownDocument]) -> str:
        """Return a question with a marker for each report that it names, by company and year or by title."""
        markers: dict[str, dict[str, str]] = {}
        for n, document in sorted(enumerate(documents), key=lambda numbered: -len(numbered[1].title)):
            if known := self.words.company_and_year(document.title):
                markers.setdefault(known[0], {})[str(known[1])] = chr(_MARKER + n)
            elif document.title in question:
                for group in filter(self._groups.file_of, ("in_quotes", "plain_report")):
                    question = self.pattern(group, text=re.escape(document.title)).sub(chr(_MARKER + n), question)
        for company in sorted(markers, key=len, reverse=True):
            year = f"(?:{'|'.join(markers[company])})"
            slots = {"company": re.escape(company), "year": year, "years": rf"{year}(?:\D{{1,8}}{year})+"}
            for group in ("annual_reports", "annual_report"):
                for named in re.findall(self.pattern(group, **slots), question):
                    question = question.replace(
                        named, " ".join(map(markers[company].__getitem__, re.findall(year, named)))
                    )
        return question

    def _splits(self, form: str, item: str) -> set[tuple[str, str]]:
        matches = (pattern.fullmatch(item) for pattern in self._forms.get(form, ()))
        return {(found["item"], found.groupdict().get("text", "")) for found in matches if found}

    def names(self, item: str) -> Iterator[_Name]:
        """Yield each way to read an item's name, since a label may itself have a word such as `under`."""
        placed = [(item, "", "")]
        placed += [(rest, place, text) for place in _PLACES for rest, text in sorted(self._splits(place, item))]
        for rest, place, text in placed:
            grouped = sorted(self._splits("group", rest))
            pairs = [(rest, ""), *sorted(self._splits("section", rest)), *grouped, *(pair[::-1] for pair in grouped)]
            yield from (_Name(_plain(label), _plain(section), place, _plain(text)) for label, section in pairs)


_wording = lru_cache(maxsize=32)(_Wording)


def read_request(prompt: Prompt) -> FigureRequest:
    """Return what a prompt's question asks for."""
    wording = _wording(prompt.groups)
    question = wording.with_markers(prompt.question, prompt.documents)
    asked = next(((ask, found) for ask, pattern in wording.asks if (found := pattern.match(question))), None)
    if not asked:
        raise Unsolvable("the question is in none of the templates' phrasings, or its report is not shown")
    slots = asked[1].groupdict()
    reports = [prompt.documents[ord(marker) - _MARKER] for marker in re.findall(_REPORT, asked[1][0])]
    for report in reports:
        only_one(
            [shown for shown in prompt.documents if shown.title == report.title], f"documents titled {report.title}"
        )
    years, item = [int(slots[slot]) for slot in ("start", "year") if slot in slots], slots["item"]
    return FigureRequest(asked[0], reports, years, item, list(wording.names(item)), _plain(slots.get("total", "")))


def _split(text: str) -> tuple[str, list[str]]:
    """Return the words that open a line, and the cells with figures that end it."""
    opening, bar, rest = text.removeprefix("|").partition("|") if "|" in text else ("", "", text)
    if bar:
        rest = re.sub(r"(?<=\| )[-−(]?\d{1,3}( \d{3})+(,\d+)?\)?(?= \||$)", lambda n: n[0].replace(" ", ""), f"|{rest}")
    rest = re.sub(r"(?<=\() | (?=[)%])", "", " ".join(re.sub("[|$€£¥₹]", " ", rest).split()))
    tokens = re.sub(r"(?<!\S)([-−]) (?=\d)", r"\1", rest).split() if re.search("[-−][$€£¥₹]", text) else rest.split()
    cells = list(takewhile(_CELL.fullmatch, reversed(tokens)))[::-1]
    if bar:
        return (opening, cells) if len(cells) == len(tokens) else (text, [])
    return " ".join(tokens[: len(tokens) - len(cells)]), cells


@lru_cache(maxsize=64)
def _lines(document: ShownDocument) -> list[_Line]:
    texts = ((" ".join(_NOISE.sub("", line).split()), start, end) for line, start, end in lines_of(document))
    split = ((text, *_split(text), start, end) for text, start, end in texts if text.strip("|-: "))
    return [_Line(text, _plain(label), cells, start, end) for text, label, cells, start, end in split]


def _number(cell: str) -> Fraction:
    digits = cell.strip("-−–—()%N/AM") or "0"
    groups = re.split("[.,]", digits)
    is_grouped = len(groups[-1]) == 3 and groups[0] != "0" and len(groups[0]) <= 3 and len({*digits} & {*".,"}) == 1
    decimals = 0 if is_grouped or len(groups) == 1 else len(groups[-1])
    return Fraction(int("".join(groups)), 10**decimals) * (-1 if cell[0] in "-−–(" else 1)


class _ReportReader:
    """Finds the figures that a name stands for in one report."""

    def __init__(self, report: ShownDocument, words: TableWords) -> None:
        self._lines, self._words = _lines(report), words

    def _scale(self, text: str) -> int | None:
        starts = {found.start(): scale for name, scale in SCALES.items() if (found := self._words[name].search(text))}
        return starts[min(starts)] if starts else None

    def _before_scale(self, text: str) -> str:
        before = min((self._words[name].split(text)[0] for name in SCALES), key=len)
        return " ".join(before.rpartition("(")[2].split()[-3:])

    def _names_periods(self, line: _Line) -> bool:
        text = re.sub(r"\([^()]*\)", "", line.text) if self._scale(line.text) else line.text
        if "|" in text and _YEAR.search(text) and not _YEAR.search(text.removeprefix("|").split("|")[0]):
            text = text.removeprefix("|").partition("|")[2]
        is_dated = self._words["month"].search(text) or _YEAR.search(text)
        for kind in (*SCALES, *CURRENCIES, "month", "period", "change", "notes"):
            text = self._words[kind].sub(" ", text)
        left = re.findall(r"\w+(?:,\d{3}\b)?", _YEAR.sub(" ", text))
        return not line.text.endswith(".") and all(is_dated and word.isdigit() and int(word) < 32 for word in left)

    def _header(self, row: int) -> range | None:
        """Return the lines with the years above a row, unless prose or another table's header comes first."""
        between = 0
        for n in range(row - 1, -1, -1):
            line = self._lines[n]
            if self._names_periods(line):
                above = takewhile(lambda at: self._names_periods(self._lines[at]), range(n, -1, -1))
                return range(min(above), n + 1)
            between = 0 if len(line.cells) > 1 else between + 1
            text = line.text.strip("| ")
            is_prose = text.endswith(".") or text[0] in "#(" or text.isdigit() or self._words["lead_in"].search(text)
            if between > _MOST_LINES_BETWEEN or (between and (is_prose or ("|" in text and not line.cells))):
                return None
        return None

    def _caption(self, header: range) -> list[_Line]:
        """Return the lines above a header, the nearest first."""
        above = self._lines[max(header.start - _CAPTION_LINES, 0) : header.start][::-1]
        return list(takewhile(lambda line: len(line.cells) < 2 and "|" not in line.text, above))

    def _section(self, row: int, header: range) -> list[str]:
        """Return the nearest heading between a row and its header, as its last line, its last two lines, and so on."""
        for n in range(row - 1, header[-1], -1):
            line, below = self._lines[n], self._lines[n + 1].text.lstrip("| ")
            text = line.text.strip("| ")
            stops_short = text.endswith(",") or self._words["unfinished"].fullmatch(text.split()[-1])
            wraps = not text.endswith(":") and (stops_short or below.split()[0].islower() or len(text) > _WRAPS_AFTER)
            if len(line.cells) < 2 and not wraps:
                firsts = takewhile(lambda at: len(self._lines[at].cells) < 2, range(n, header[-1], -1))
                return [" ".join(part.text for part in self._lines[first : n + 1]) for first in firsts]
        return []

    def _scale_of(self, row: int, header: range, section: str) -> int | None:
        line = self._lines[row]
        has_decimals = any(_number(cell).denominator > 1 or re.search(r"[.,]\d\d?\)?$", cell) for cell in line.cells)
        if "%" in line.cells[0] or (has_decimals and self._words["per_share"].search(f"{line.text} {section}")):
            return 1
        own = [line.text, section, *(self._lines[n].text for n in reversed(header))]
        caption = self._caption(header)
        own += [line.text for line in caption[:1] + list(takewhile(lambda line: line.text[-1] != ".", caption[1:]))]
        if not self._words["counted"].search(f"{line.text} {section}"):  # `shares in thousands` is not about money
            own = [text for text in own if not self._words["counted"].search(self._before_scale(text))]
        standing = (
            line.text for line in self._lines[header.start :: -1] if self._words["standing_note"].search(line.text)
        )
        return next(filter(None, map(self._scale, own)), None) or next(filter(None, map(self._scale, standing)), None)

    def _by_year(self, cells: Sequence[str], header: range) -> dict[int, Fraction]:
        text = " ".join(self._lines[n].text for n in header)
        years = list(dict.fromkeys(map(int, _YEAR.findall(text))))
        has_changes = "%" in text or self._words["change"].search(text)
        if self._words["notes"].search(text) and re.fullmatch(r"[1-9]\d?([.,]\d\d?)?%?", cells[0]):
            cells = cells[1:]
        if len(_YEAR.findall(text)) > len(years) and not has_changes:
            return {}
        cells = cells if "%" in cells[0] else [cell for cell in cells if "%" not in cell]
        fits = len(cells) == len(years) or (has_changes and len(cells) > len(years) and "%" not in cells[0])
        return dict(zip(years, map(_number, cells), strict=False)) if fits and len(years) > 1 else {}

    def _is_in_place(self, name: _Name, header: range) -> bool:
        caption = [line.text for line in self._caption(header)]
        titles = [re.sub(r" ?\([^()]*\)$", "", text).lstrip("# ") for text in caption]
        if self._words["not_a_year"].search(" ".join(caption[:1])) and not caption[0].endswith("."):
            return False
        if name.place == "heading":
            return name.place_text in map(_plain, titles)
        if name.place == "total":
            rows = (n for n, line in enumerate(self._lines) if line.label == name.place_text and line.cells)
            return any(self._header(n) == header for n in rows)
        return not name.place or any(map(self._words[name.place].fullmatch, titles))

    def readings(self, names: Sequence[_Name]) -> Iterator[_LineReading]:
        """Yield a reading of each line that any of some names could mean."""
        labels = {name.label for name in names}
        for n, line in enumerate(self._lines):
            if line.label in labels and len(line.cells) > 1 and (header := self._header(n)):
                sections, figures = self._section(n, header), self._by_year(line.cells, header)
                short = (self._words["breakdown"].sub("", section.rstrip(":： ")) for section in sections)
                meant = [(line.label, section) for section in ("", *map(_plain, short))]
                if figures and any(name[:2] in meant and self._is_in_place(name, header) for name in names):
                    yield _LineReading(figures, self._scale_of(n, header, " ".join(sections[-1:])), header[-1])

    def printed(self) -> Iterator[tuple[Fraction, bool, _Line]]:
        """Yield each figure in any table, with whether it is a percentage, and its line."""
        rows = (line for line in self._lines if len(line.cells) > 1)
        return ((_number(cell), "%" in cell, line) for line in rows for cell in line.cells)


def _figure(readings: Sequence[_LineReading], year: int) -> Fraction:
    """Return the one figure that some lines have for a year, in the base unit."""
    figure = only_one({reading.figures[year] for reading in readings if year in reading.figures}, f"figures for {year}")
    return figure * only_one({reading.scale for reading in readings if reading.scale} or {1}, "scales for that line")


def _readings(prompt: Prompt, request: FigureRequest, report: ShownDocument) -> list[_LineReading]:
    if readings := list(_ReportReader(report, _wording(prompt.groups).words).readings(request.names)):
        return readings
    raise Unsolvable(f"{report.title} has no line '{request.item}' under years, where the question puts it")


def _as_json(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _percent(fraction: Fraction) -> float:
    tenths = int(abs(fraction) * 1000 + Fraction(1, 2))
    return _as_json(Fraction(tenths if fraction > 0 else -tenths, 10))


def _value(prompt: Prompt, request: FigureRequest) -> Any:
    readings, (year,) = _readings(prompt, request, request.reports[0]), request.years
    return _as_json(_figure(readings, year)) if any(year in reading.figures for reading in readings) else None


def _change(prompt: Prompt, request: FigureRequest) -> Any:
    readings = _readings(prompt, request, request.reports[0])
    old, new = (_figure(readings, year) for year in request.years)
    if request.ask == "growth" and min(old, new) <= 0:
        raise Unsolvable("a figure that is not positive has no growth rate")
    return _percent(new / old - 1) if request.ask == "growth" else _as_json(new - old)


def _ratio(prompt: Prompt, request: FigureRequest) -> Any:
    beside_total = [name._replace(place="total", place_text=request.total) for name in request.names if not name.place]
    parts = _readings(prompt, request._replace(names=beside_total), request.reports[0])
    wholes = _readings(prompt, request._replace(item=request.total, names=[_Name(request.total)]), request.reports[0])
    wholes = [whole for whole in wholes if any(whole.header == part.header for part in parts)]
    if (whole := _figure(wholes, request.years[0])) <= 0:
        raise Unsolvable("the total is not positive")
    return _percent(_figure(parts, request.years[0]) / whole)


def _series(prompt: Prompt, request: FigureRequest) -> Any:
    readings = [reading for report in request.reports for reading in _readings(prompt, request, report)]
    figures = {year: _figure(readings, year) for year in range(request.years[0], request.years[1] + 1)}
    if request.ask == "series":
        return list(map(_as_json, figures.values()))
    if min(figures.values()) <= 0:
        raise Unsolvable("a figure that is not positive has no growth rate")
    growth = {year: figure / figures[year - 1] - 1 for year, figure in figures.items() if year - 1 in figures}
    best = only_one([year for year in growth if growth[year] == max(growth.values())], "years of highest growth")
    return [best, _percent(growth[best])]


def _highest(prompt: Prompt, request: FigureRequest) -> Any:
    latest = []
    for report in request.reports:
        readings = _readings(prompt, request, report)
        latest.append((_figure(readings, max(max(reading.figures) for reading in readings)), report.title))
    *_, (second, _), (top, title) = sorted(latest)
    if top == second:
        raise Unsolvable("two reports tie")
    return [(_wording(prompt.groups).words.company_and_year(title) or [title])[0], _as_json(top - second)]


def _agree(prompt: Prompt, request: FigureRequest) -> Any:
    by_report = [_readings(prompt, request, report) for report in request.reports]
    by_report.sort(key=lambda readings: max(max(reading.figures) for reading in readings))
    earlier, later = (_as_json(_figure(readings, request.years[0])) for readings in by_report)
    return "yes" if earlier == later else {"earlier": earlier, "later": later}


_SOLVERS = {
    "value": _value,
    "growth": _change,
    "difference": _change,
    "share": _ratio,
    "margin": _ratio,
    "series": _series,
    "best_year": _series,
    "highest": _highest,
    "agree": _agree,
}


def derive(prompt: Prompt) -> Any:
    """Return the answer, from the lines that have the question's label."""
    request = read_request(prompt)
    return _SOLVERS[request.ask](prompt, request)


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every figure in the reports' tables, in the scale of the line that is asked about."""
    request, words, guesses = read_request(prompt), _wording(prompt.groups).words, []
    for n, report in enumerate(request.reports):
        reader = _ReportReader(report, words)
        scale = next((reading.scale for reading in reader.readings(request.names) if reading.scale), 1)
        for figure, is_percent, line in reader.printed():
            value: Any = _as_json(figure if is_percent else figure * scale)
            is_near = any(line.label == name.label for name in request.names)
            if request.ask == "agree":
                if not is_near:
                    continue
                value = {"earlier": value, "later": value} if n else "yes"
            guesses.append(Guess(value, line.start, line.end, near=is_near))
    return guesses


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answer of a solver that always finds two reports in agreement."""
    return {"no_context/always agree": "yes"} if read_request(prompt).ask == "agree" else {}
