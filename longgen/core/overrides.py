"""Reads `--set KEY=VALUE` flags. A value is YAML, except where its key takes text."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, get_args, get_origin

from pydantic import BaseModel

from longgen.core.errors import InputError
from longgen.core.options import union_members
from longgen.core.yamlfile import parse_yaml

_QUOTED = re.compile(r"""(?s)'.*'|".*"|[|>][+-]?\n.*""")


def _is_section(annotation: Any) -> bool:
    return get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _types_at(model: type[BaseModel], key: str) -> list[Any]:
    """Return the types that a dotted key may have. There are none for a key that `model` does not declare."""
    types: list[Any] = [model]
    for part in key.split("."):
        inner = [get_args(member)[-1] for member in types if get_origin(member) in (list, dict)]
        fields = [member.model_fields.get(part) for member in types if _is_section(member)]
        types = [member for outer in inner if outer is not Any for member in union_members(outer)]
        types += [member for field in fields if field for member in union_members(field.annotation)]
    return types


def _takes_mapping(annotation: Any) -> bool:
    if get_origin(annotation) is list:
        return any(map(_takes_mapping, union_members(get_args(annotation)[0])))
    return annotation is Any or get_origin(annotation) is dict or _is_section(annotation)


def _value(key: str, given: str, types: Sequence[Any]) -> Any:
    text, where = given.strip(), f"--set {key}"
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    if _QUOTED.fullmatch(text):
        with suppress(InputError):  # as in `"Yes" or "no"`
            return parse_yaml(given, where)
    if types == [str]:
        return text
    if text.startswith(("[", "{")) or any(map(_takes_mapping, types)):
        value = parse_yaml(given, where)
        return text if isinstance(value, str) else value
    takes_list = any(get_origin(member) is list for member in types)
    with suppress(InputError):
        value = parse_yaml(given, where)
        is_text = value is None or isinstance(value, str | dict) or (isinstance(value, list) and not takes_list)
        if not is_text and str not in types:
            return value
    return text


def parse_overrides(
    given: Sequence[str] | Mapping[str, Any], model: type[BaseModel], example: str
) -> Mapping[str, Any]:
    """Parse `--set` flags.

    Args:
        given: The flags' `KEY=VALUE` texts, or a mapping, which is returned as it is.
        model: The options that the keys belong to.
        example: A flag to show if one is malformed.
    """
    if isinstance(given, Mapping):
        return given
    overrides = {}
    for item in [given] if isinstance(given, str) else given:
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"--set {item} has no value. Write KEY=VALUE, such as {example}.")
        overrides[key.strip()] = _value(key, value, _types_at(model, key.strip()))
    return overrides
