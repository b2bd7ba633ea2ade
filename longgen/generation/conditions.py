"""The conditions of `longgen filter`: a range of pass rates, and comparisons with a row's values."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import Row
from longgen.core.units import parse_length
from longgen.evaluation.eval_questions import difficulties

_CONDITION = re.compile(r"\s*([^\s=!<>]+)\s*(==?|!=|<=?|>=?)\s*+(.*\S)\s*", re.DOTALL)
_RANGE = re.compile(r"\s*(\d*\.?\d+)\s*(?:[-–]\s*(\d*\.?\d+)\s*)?")
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WORDS = {True: ("true", "yes"), False: ("false", "no"), None: ("null", "none")}


def parse_rates(given: str | float | Sequence[float]) -> tuple[float, float]:
    """Read `0.25-0.75`, a single rate, or a pair of numbers, as the lowest and the highest pass rate."""
    text = str(given) if isinstance(given, str | int | float) else "-".join(map(str, given))
    if (match := _RANGE.fullmatch(text)) and (low := float(match[1])) <= (high := float(match[2] or match[1])) <= 1:
        return low, high
    raise InputError(f"--pass-rate is '{text}'. Write LOW-HIGH with rates from 0 to 1, such as 0.25-0.75.")


def row_values(row: Row) -> list[dict[str, Any]]:
    """Return, for each of a row's questions, every value that a key can name.

    A bare key names a column, else a difficulty, else a key of `meta`. `difficulty.KEY` and `meta.KEY` name only those.
    """
    meta = {key: value for key, value in asdict(row.meta).items() if not isinstance(value, dict | list | tuple)}
    shared = {**{f"meta.{key}": value for key, value in meta.items()}, **row.columns}
    return [
        {**meta, **difficulty, **{f"difficulty.{key}": value for key, value in difficulty.items()}, **shared}
        for difficulty in difficulties(row)
    ]


def _number(text: str) -> float | None:
    """Read a number, or a length such as `8k`."""
    with suppress(ValueError):
        return float(text)
    with suppress(InputError):
        return parse_length(text)
    return None


def _equals(value: Any, text: str) -> bool:
    if isinstance(value, list):
        return any(_equals(item, text) for item in value)
    if value is None or isinstance(value, bool):
        return text.lower() in _WORDS[value]
    return value == _number(text) if isinstance(value, int | float) else str(value) == text


@dataclass(frozen=True, slots=True)
class RowCondition:
    """One `--where`, such as `hops>=4` or `task=needle,timeline`."""

    key: str
    relation: str
    text: str

    def __str__(self) -> str:
        return f"{self.key}{self.relation}{self.text}"

    def holds(self, values: Mapping[str, Any]) -> bool:
        """Return whether one question's values meet the condition. A value that it lacks counts as null."""
        value = values.get(self.key)
        if self.relation in _ORDERS:
            limit, is_number = _number(self.text), isinstance(value, int | float) and not isinstance(value, bool)
            return is_number and _ORDERS[self.relation](value, limit)
        choices = (self.text, *map(str.strip, self.text.split(",")))
        return any(_equals(value, choice) for choice in choices) != (self.relation == "!=")


def parse_conditions(given: str | Sequence[str] | Mapping[str, Any]) -> list[RowCondition]:
    """Read `--where` flags, or a mapping from each key to its value or to a list of values."""
    if isinstance(given, Mapping):
        lists = {key: value if isinstance(value, list | tuple) else [value] for key, value in given.items()}
        given = [f"{key}={','.join(map(str, values))}" for key, values in lists.items()]
    conditions = []
    for text in [given] if isinstance(given, str) else given:
        if not (match := _CONDITION.fullmatch(text)):
            raise InputError(f"--where {text} is not a condition. Write KEY=VALUE, or in quotes 'hops>=4'.")
        if match[2] in _ORDERS and _number(match[3]) is None:
            raise InputError(f"--where {text} compares with '{match[3]}'. After {match[2]}, give a number.")
        conditions.append(RowCondition(*match.groups()))
    return conditions
