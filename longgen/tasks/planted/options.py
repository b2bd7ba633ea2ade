"""The options that the planted tasks share, and how a task's size follows the length of its row."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import Field, model_validator

from longgen.core.options import Length
from longgen.core.units import format_length
from longgen.tasks.base.context import Context
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.planted.task import PlantedTask
from longgen.wording.phrasebook import Phrasebook

DECOY_PLOTS = 512
"""Decoy stories follow one of this many plots, which are simulated once. Their names and wording are drawn anew."""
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


class StoryOptions(PlantedOptions):
    """The options of a task whose decoys are whole stories."""

    decoys: float = Field(2, ge=0, le=12)
    """Decoy statements for every 1,024 tokens, told as whole stories like the asked one."""


PlantedOptionsT = TypeVar("PlantedOptionsT", bound=PlantedOptions)


class GrowingTask(PlantedTask[PlantedOptionsT]):
    """A planted task with one option, such as its hops, that `grow_from` raises in longer rows."""

    several_questions = True
    grows: ClassVar[str]
    """The name of that option. It grows up to its field's limit."""

    def most(self, words: Phrasebook) -> int:
        """Return how far the option can grow."""
        limits = type(self.options).model_fields[self.grows].metadata
        return next(int(limit.le) for limit in limits if hasattr(limit, "le"))

    def given_size(self, *, short: bool) -> int:
        """Return the option's value before it grows, in a row that is short or not."""
        return int(getattr(self.options, self.grows))

    def size_in(self, context: Context) -> int:
        """Return the option's value as it has grown for one row. Paired rows all have that of the shortest."""
        size = self.given_size(short=is_short(context))
        grown = self._grown(size, context.shortest)
        return size if grown == size else min(grown, max(self.most(context.words), size))

    def check_options(self, words: Phrasebook, longest: int) -> list[str]:
        """Note where the option stops growing, if that is before a split's longest rows."""
        size = self.given_size(short=False)
        if self._grown(size, longest) <= (most := max(self.most(words), size)):
            return []
        return [f"`{self.grows}` stops growing at {most}, before the rows reach {format_length(longest)}"]

    def _grown(self, size: int, tokens: int) -> int:
        start = self.options.grow_from
        return round(size * (1 + max(math.log2(tokens / start), 0))) if start else size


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
