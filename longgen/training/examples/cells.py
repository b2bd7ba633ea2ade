"""Parses, cleans and compares the values in other people's columns."""

import ast
import json
import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

_OPENS_LIST = re.compile(r"\s*\[\s*[\[\]{\d-]")


def plain_name(column: str) -> str:
    """Return a column's name in lower case, with underscores for spaces and dashes."""
    return re.sub(r"[\s-]+", "_", column.strip().lower())


def is_empty(value: Any) -> bool:
    """Return whether a value is missing, blank or an empty list."""
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or value != value or (isinstance(value, list) and not value)  # NaN is pandas' blank


def _parsed(text: str) -> Any:
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return text


def as_list(value: Any) -> Any:
    """Parse a list that a cell holds as JSON or as a Python literal. Return any other value as it is."""
    return _parsed(value) if isinstance(value, str) and _OPENS_LIST.match(value) else value


def as_object(value: Any) -> Any:
    """Parse an object that a cell holds as JSON or as a Python literal. Return any other value as it is."""
    parsed = _parsed(value) if isinstance(value, str) and value.lstrip().startswith("{") else value
    return parsed if isinstance(parsed, dict) else value


def without_nulls(value: Any, keep: Collection[str] = ()) -> Any:
    """Return a value without the keys that are null, at any depth, apart from those in `keep`."""
    if isinstance(value, dict):
        return {key: without_nulls(item, keep) for key, item in value.items() if item is not None or key in keep}
    return [without_nulls(item, keep) for item in value] if isinstance(value, list) else value


def map_texts(value: Any, change: Callable[[str], str]) -> Any:
    """Return a value with every text in it changed, at any depth, keys included."""
    if isinstance(value, dict):
        return {map_texts(key, change): map_texts(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_texts(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def common_prefix(a: Sequence[Any], b: Sequence[Any]) -> int:
    """Return the length of two sequences' common prefix."""
    low, high = 0, min(len(a), len(b))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if a[low:middle] == b[low:middle] else (low, middle - 1)
    return low


def check_unicode(value: Any) -> None:
    """Raise `UnicodeEncodeError` if any text in a value holds half of a surrogate pair."""
    if isinstance(value, str) and not value.isascii():
        value.encode()
    elif isinstance(value, dict):
        check_unicode([*value, *value.values()])
    elif isinstance(value, list) and not {int}.issuperset(map(type, value)):
        for item in value:
            check_unicode(item)
