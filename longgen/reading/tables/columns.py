"""Works out a column's type from all its cells, and writes each cell in one standard way."""

import datetime
import json
import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast

from longgen.reading.cleaning import one_line
from longgen.reading.dates import parse_date
from longgen.reading.tables.numbers import MARKS, Number, plain, read_number

MISSING = frozenset(
    ("", "na", "n/a", "n.a.", "nan", "nat", "null", "none", "nil", "-", "--", "–", "—", "?", "\\n", "#n/a", "<na>")
)
"""What stands for no value among numbers, dates or booleans, in lower case. In a column of text it stays as it is."""

_ORDERS = ("dmy", "mdy")
_EXCEL_ERROR = re.compile(r"#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)")
_LIKE_A_DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.] ?\d\d?[-/.] ?\d{4}"
    r"|\d\d?(?:st|nd|rd|th|\.)?[ -][A-Za-z]{3,9}\.?,?[ -]\d{4}"
    r"|[A-Za-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?,? \d{4})(?:[ T]0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:00)?| 12:00(?::00)? AM)?"
)
_NAMES_A_DATE = re.compile(r"(?i)(?:^|[\W_])(?:date|datum|fecha|дата)|日期|日付|_(?:at|on)$")
_DAY_NUMBERS = range(10_000, 73_000)
_REMEMBERED = 4096
_MOSTLY = 0.8

Cell = str | Decimal
"""A cell's text, or its value if the file stores it as a number."""


def as_cell(value: Any) -> Cell:
    """Return a value of any type as a cell. Text is put on one line, and a list or a mapping becomes JSON."""
    if isinstance(value, str):
        return value if value.isalnum() else one_line(value)
    if isinstance(value, bool) or value is None:
        return "" if value is None else str(value).lower()
    if isinstance(value, float):  # 15 digits are all that a float holds for sure, and all that Excel shows
        return Decimal(f"{value:.15g}") if math.isfinite(value) else "" if math.isnan(value) else str(value)
    if isinstance(value, int | Decimal):
        return Decimal(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value)
    return one_line(
        value.decode(errors="backslashreplace")
        if isinstance(value, bytes)
        else json.dumps(value, ensure_ascii=False, default=str)
    )


def _is_missing(text: str) -> bool:
    return text.lower() in MISSING or bool(_EXCEL_ERROR.fullmatch(text))


def _read_date(text: str, order: str) -> str | None:
    match = _LIKE_A_DATE.fullmatch(text)
    date = match and parse_date(match[1], order)
    return date.day if date else None


class Column:
    """One column. Show it every cell with `see`, then call `settle`, and then `write` gives each cell's text.

    Attributes:
        name: Its name. A currency or percent sign that its cells share moves here.
        type: `number`, `date`, `boolean` or `text`.
        marks: The decimal marks with which all its cells are numbers.
        orders: The orders of day and month in which all its cells are dates.
    """

    def __init__(self, name: str) -> None:
        self.name, self.type = name, "text"
        self.marks, self.orders = set(MARKS), set(_ORDERS)
        self._units: set[str] = set()
        self._boolean, self._way = True, ""
        self._filled = self._numbers = 0
        self._like_days = bool(_NAMES_A_DATE.search(name))
        self._ambiguous: str | None = None
        self._not_a_number: str | None = None
        self.see = lru_cache(_REMEMBERED)(self._see)
        self.write = lru_cache(_REMEMBERED)(self._write)

    @property
    def is_empty(self) -> bool:
        """Whether it has had no value."""
        return not self._filled

    def _see(self, cell: Cell) -> None:
        if isinstance(cell, Decimal):
            self._filled, self._numbers, self._boolean = self._filled + 1, self._numbers + 1, False
            self.orders.clear()
            self._like_days &= int(cell) in _DAY_NUMBERS
        elif not _is_missing(cell):
            self._filled += 1
            self._boolean &= cell.lower() in ("true", "false")
            self._like_days &= cell.isdecimal() and len(cell) == 5 and int(cell) in _DAY_NUMBERS
            numbers = {mark: number for mark in MARKS if (number := read_number(cell, mark))}
            dates = {order: date for order in self.orders if (date := _read_date(cell, order))}
            self.marks, self.orders = self.marks & numbers.keys(), set(dates)
            self._units.update(number.unit for number in numbers.values() if number.unit)
            self._numbers += bool(numbers)
            if len(set(numbers.values())) > 1 or len(set(dates.values())) > 1:
                self._ambiguous = self._ambiguous or cell
            if not numbers:
                self._not_a_number = self._not_a_number or cell

    def settle(self, mark: str | None, order: str | None) -> str | None:
        """Choose the type. `mark` and `order` decide where the cells can be read in two ways.

        Returns:
            Why a column that looks like numbers or dates has to stay text, with the fix, or else None.
        """
        if not self._filled or self._boolean:
            self.type = "boolean" if self._filled else "text"
            return None
        if self._like_days:
            return "it seems to hold dates as Excel's day numbers; format them as dates, and save it again"
        for name, ways, given, option in (
            ("number", self.marks, mark, "decimal"),
            ("date", self.orders, order, "date_order"),
        ):
            if len(ways) > 1 and self._ambiguous and not given:
                return f"'{self._ambiguous}' can be read in two ways; set {option}"
            if ways and len(self._units) < 2:
                self.type, self._way = name, given if given in ways else max(ways)
                self.name += "".join(f" ({unit})" for unit in self._units if unit not in self.name)
                return None
        if self._numbers < _MOSTLY * self._filled or re.match(r"0\d|\d{16}", self._not_a_number or ""):
            return None
        return (
            f"'{self._not_a_number}' is not a number" if self._not_a_number else "it mixes decimal marks or currencies"
        )

    def _write(self, cell: Cell) -> str:
        if isinstance(cell, Decimal):
            return plain(cell)
        if self.type == "text":
            return cell
        if _is_missing(cell):
            return ""
        if self.type == "number":
            return cast(Number, read_number(cell, self._way)).digits
        return cast(str, _read_date(cell, self._way)) if self.type == "date" else cell.lower()
