"""Levels: a list given to a numeric option of a task, as in `hops: [2, 4, 6]`."""

import itertools
import math
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from longgen.core.errors import InputError
from longgen.core.options import Options, union_members

MAX_COMBINATIONS = 256


def _takes_only_numbers(annotation: Any) -> bool:
    members = union_members(annotation)
    types = {
        t for member in members for t in (map(type, get_args(member)) if get_origin(member) is Literal else [member])
    }
    return bool(types) and types <= {int, float}


def combinations(options: type[Options], given: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Return every combination of the levels in a task's entry. An entry without levels has one, which is empty."""
    levels = {
        name: given[name]
        for name, field in options.model_fields.items()
        if name != "weight" and isinstance(given.get(name), list) and _takes_only_numbers(field.annotation)
    }
    for name, values in levels.items():
        if not values or any(values.count(value) > 1 for value in values):
            raise InputError(f"the levels of '{name}' are {values}. List each level once, as in [2, 4].")
    if (count := math.prod(map(len, levels.values()))) > MAX_COMBINATIONS:
        raise InputError(f"its levels make {count:,} combinations, and the limit is {MAX_COMBINATIONS}. List fewer.")
    return [dict(zip(levels, values, strict=True)) for values in itertools.product(*levels.values())]


def with_level(difficulty: Mapping[str, Any], level: Mapping[str, Any]) -> dict[str, Any]:
    """Return a question's difficulty with each option of its level.

    Where the task already records something else under an option's name, the level goes under `NAME_level`.
    """
    merged = dict(difficulty)
    for name, value in level.items():
        recorded = merged.setdefault(name, value)
        if recorded != value or isinstance(recorded, bool):
            merged[f"{name}_level"] = value
    return merged
