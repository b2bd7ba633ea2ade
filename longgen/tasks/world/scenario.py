"""Scenarios: the worlds that simulated documents come from. docs/templates.md describes their files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from longgen.core.errors import InputError, nearest
from longgen.tasks.world.threads import Frame, Speech, Topic, parse_frame
from longgen.wording.files import Wording

COMMON = "scenarios/_common"
CAST = ("host", "guest", "host_name", "guest_name", "subject", "clock")
"""The slots of a title, opening or closing, in the order in which a document gives their values."""

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Texts = Annotated[list[_Text], Field(min_length=1)]
_SPOKEN_LINE = re.compile(r"\{[01]\}: ")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _LayoutSection(_Strict):
    turn: _Text | None = None
    paragraph: _Text | None = None
    open: _Texts
    close: _Texts


class _FormSection(_Strict):
    title: _Text
    layout: str
    topics: _Texts = ["topics", "common"]


class _CommonFile(_Strict):
    pools: dict[str, _Texts]
    layouts: dict[str, _LayoutSection]
    turns_to: _Texts
    acknowledgements: _Texts
    before_statements: _Texts
    before_questions: _Texts
    topics: _Texts


class _ScenarioFile(_Strict):
    description: _Text
    nouns: Annotated[list[Annotated[str, StringConstraints(pattern=r"^\p{Ll}+$")]], Field(min_length=10)]
    forms: Annotated[list[_FormSection], Field(min_length=1)]
    pools: dict[str, _Texts] = {}
    layouts: dict[str, _LayoutSection] = {}
    topics: _Texts
    stories: list[_Text] = []


_Model = TypeVar("_Model", bound=BaseModel)


def _validated(model: type[_Model], keys: Mapping[str, Any], file: str) -> _Model:
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        fault = error.errors()[0]
        pattern = fault["type"] == "string_pattern_mismatch"
        raise InputError(
            f"{file}.yaml, at {'.'.join(map(str, fault['loc']))}: "
            f"{'a noun is one lower-case word' if pattern else fault['msg']}. "
            "docs/templates.md shows a whole scenario."
        ) from None


@dataclass(frozen=True)
class DocumentForm:
    """A type of document. `turn` starts each speaker's line, and a form with none is written in paragraphs."""

    title: Frame
    turn: Frame | None
    paragraph: Frame | None
    openings: list[Frame]
    closings: list[Frame]
    groups: tuple[str, ...]

    @cached_property
    def is_dialogue(self) -> bool:
        """Whether every line reads `First Last: what they say`."""
        lines = [line for frame in (*self.openings, *self.closings) for line in frame.pattern.split("\n")]
        return self.turn is not None and self.turn.pattern == "{0}:" and all(map(_SPOKEN_LINE.match, lines))


@dataclass(frozen=True)
class Scenario:
    """A simulated world. Its wording is parsed when `forms` or `topics` is first read.

    Attributes:
        name: The name of its file, without the suffix.
        description: A plural noun phrase for its documents.
        nouns: The things that people there are in charge of.
    """

    name: str
    description: str
    nouns: tuple[str, ...]
    _file: _ScenarioFile
    _common: _CommonFile

    @property
    def _where(self) -> str:
        return f"scenarios/{self.name}.yaml"

    @cached_property
    def _pools(self) -> dict[str, list[str]]:
        pools = self._common.pools | self._file.pools
        return {name: [" ".join(value.split()) for value in values] for name, values in pools.items()}

    @cached_property
    def topics(self) -> dict[str, list[Topic]]:
        """The parsed topics, by the name of their group."""
        common = f"{COMMON}.yaml"
        speech = Speech(
            **{
                key: [parse_frame(source, common, (), self._pools) for source in getattr(self._common, key)]
                for key in Speech._fields
            }
        )
        groups = {
            "topics": (self._file.topics, self._where),
            "stories": (self._file.stories, self._where),
            "common": (self._common.topics, common),
        }
        return {
            name: [Topic(source, where, self._pools, speech) for source in sources]
            for name, (sources, where) in groups.items()
        }

    @cached_property
    def forms(self) -> list[DocumentForm]:
        """The types of document that the scenario has."""
        return [self._parse_form(form) for form in self._file.forms]

    def _parse_form(self, form: _FormSection) -> DocumentForm:
        layouts = self._common.layouts | self._file.layouts
        groups = [name for name, topics in self.topics.items() if topics]
        for word, known in [(form.layout, list(layouts)), *((group, groups) for group in form.topics)]:
            if word not in known:
                raise InputError(f"{self._where}: a form names '{word}'. {nearest(word, known)}")
        layout = layouts[form.layout]
        where = self._where if form.layout in self._file.layouts else f"{COMMON}.yaml"
        turn, paragraph = (
            parse_frame(source, where, ("speaker", "clock"), {}) if source else None
            for source in (layout.turn, layout.paragraph)
        )
        return DocumentForm(
            parse_frame(" ".join(form.title.split()), self._where, CAST[:-1], self._pools),
            turn,
            paragraph,
            [parse_frame(source, where, CAST, self._pools) for source in layout.open],
            [parse_frame(source, where, CAST, self._pools) for source in layout.close],
            tuple(form.topics),
        )


def load_scenarios(wording: Wording) -> dict[str, Scenario]:
    """Return a scenario for each `scenarios/<name>` file of the wording, by name."""
    common = _validated(_CommonFile, wording[COMMON], COMMON)
    scenarios = {}
    for path in sorted(wording):
        if path.startswith("scenarios/") and path != COMMON:
            file = _validated(_ScenarioFile, wording[path], path)
            name = path.removeprefix("scenarios/")
            scenarios[name] = Scenario(name, file.description, tuple(dict.fromkeys(file.nouns)), file, common)
    return scenarios
