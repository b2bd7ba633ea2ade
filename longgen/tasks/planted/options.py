"""The options that the planted tasks share, and how a task's size follows the length of its row."""

import math
from collections.abc import Mapping
from typing import Any

from pydantic import Field, model_validator

from longgen.core.options import Length
from longgen.core.units import format_length
from longgen.tasks.base.context import Context
from longgen.tasks.base.task import TaskOptions

_SHORT_ROW = 1792
_SHORT_WORKED_ROW = 2816


class PlantedOptions(TaskOptions):
    """The options of a task whose decoys are single statements or small groups of them."""

    decoys: float = Field(3, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, beyond the traps that belong to the question."""
    grow_from: Length | None = Field(None, gt=0)
    """A length, such as 4k. Each doubling beyond it adds the task's hops, records, sources or the like once more."""

    @model_validator(mode="before")
    @classmethod
    def _name_the_new_key(cls, given: Any) -> Any:
        if "questions" in given and "forms" in cls.model_fields:
            raise ValueError("the option 'questions' is now called 'forms'; rename it")
        if "summary_field" in given:
            raise ValueError("'summary_field' belongs under 'corpus'; move it there, and set 'forms: [reference]' here")
        return given

    def grown(self, size: int, tokens: int) -> int:
        """Return what `grow_from` makes of a size in a row of so many tokens."""
        return round(size * (1 + max(math.log2(tokens / self.grow_from), 0))) if self.grow_from else size

    def size_in(self, context: Context, size: int, most: int) -> int:
        """Return a size as it has grown for one row, up to `most`. Paired rows all have that of the shortest."""
        return min(self.grown(size, context.shortest), max(most, size))

    def growth_notes(self, name: str, size: int, most: int, longest: int) -> list[str]:
        """Return a note if the option `name` would outgrow `most` in a split's longest rows."""
        if self.grown(size, longest) <= max(most, size):
            return []
        return [f"`{name}` stops growing at {max(most, size)}, before the rows reach {format_length(longest)}"]


class StoryOptions(PlantedOptions):
    """The options of a task whose decoys are whole stories."""

    decoys: float = Field(2, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, told as whole stories like the asked one."""


def upgraded(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Return a task's entry in a stored config under today's option names. Its corpus already has any summary field."""
    entry = dict(entry)
    if entry["name"] in ("entity_tracking", "aggregation", "timeline") and "questions" in entry:
        entry["forms"] = entry.pop("questions")
    if entry["name"] == "summarisation" and entry.pop("summary_field", None):
        entry["forms"] = entry.get("forms") or ["reference"]
    return entry


def is_short(context: Context) -> bool:
    """Return whether a question has too little room for all its traps, and so gets a smaller story."""
    return context.room < (_SHORT_WORKED_ROW if context.worked else _SHORT_ROW)
