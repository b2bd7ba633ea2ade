"""Chooses the definitions that a row of `code_qa` is built around, so that some names recur in it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from longgen.core.sampling import shuffled
from longgen.reading.syntax.outline import CodePart
from longgen.tasks.real_text.material import Material
from longgen.tasks.structured.code.files import SourceFile
from longgen.tasks.structured.code.neighbourhood import Neighbourhood, Place, across_files

HEADER_TOKENS = 40

_GROUPS = 8
"""A row shows the callers of up to so many names, so that the code does not tell which is asked about."""
_SEEDS_SHARE = 0.9
_CALLEES_SHARE = 0.15
_COMMON = 0.01
_TRAPS = 1
_NAMES_TRIED = 30
_NOT_A_SUMMARY = re.compile(r"TODO|FIXME|XXX|\{@(?:inheritDoc|link)|https?:|[-=*]{4}|^\W|[:,]$")


class Seed(NamedTuple):
    """A name that a question could be about, followed by any between it and its answer, and the answer's places."""

    names: Sequence[str]
    golds: Sequence[Place]

    @property
    def reach(self) -> float:
        """How much evidence it has."""
        return _reach(self.golds)


def is_summary(text: str) -> bool:
    """Return whether some documentation is prose that says what its function does, in a sentence or a few."""
    return 8 <= len(text.split()) <= 60 and not _NOT_A_SUMMARY.search(text)


def _reach(places: Sequence[Place]) -> float:
    """Each function counts for less if its file has another."""
    return (len(set(places)) + 2 * len({file for file, _ in places})) / 3


class Seeds:
    """The definitions that were chosen for the forms of question that a row plans.

    Attributes:
        with_imports: Whether every excerpt shows its file's imports.
        by_form: The seeds of each form.
        chosen: The pieces of each file that must be shown.
        reserved: The seeds' names, which no other piece may have.
        golds: The places of all the seeds' answers.
    """

    def __init__(self, material: Material, near: Neighbourhood, planned: Sequence[str]) -> None:
        self._material, self._near, self._left = material, near, _SEEDS_SHARE * material.budget
        self._groups = -(-_GROUPS // max(len(planned), 1))
        self.with_imports = "importers" in planned
        self.by_form: dict[str, list[Seed]] = defaultdict(list)
        self.chosen: dict[SourceFile, set[CodePart]] = defaultdict(set)
        self.reserved: set[str] = set()
        self.golds: list[Place] = []

    def add(self, form: str, target: int) -> None:
        """Choose definitions that allow a question with about `target` pieces of evidence, if its form needs any."""
        adders = {
            "callers": self._callers,
            "callers_of_callers": self._callers_of_callers,
            "importers": self._importers,
            "docstrings": self._documented,
        }
        if form in adders:
            adders[form](target)

    def imports_of(self, file: SourceFile) -> list[CodePart]:
        """Return the imports that an excerpt of a file shows."""
        return file.imports if self.with_imports else []

    def can_open(self, file: SourceFile) -> bool:
        """Return whether a file's imports leave room in an excerpt."""
        return file.size(*self.imports_of(file)) <= self._near.excerpt_size

    def _take(self, form: str, seed: Seed, others: Sequence[Place] = ()) -> bool:
        """Take a seed's pieces and some others, unless they would not fit or would spoil another seed."""
        new = [own for own in dict.fromkeys([*seed.golds, *others]) if own[1] not in self.chosen.get(own[0], ())]
        opened = {file for file, _ in new} - self.chosen.keys()
        cost = math.fsum(
            [*(f.size(part) for f, part in new), *(HEADER_TOKENS + f.size(*self.imports_of(f)) for f in opened)]
        )
        if (
            cost > self._left
            or self.reserved.intersection(seed.names)
            or self._material.is_overused(seed.names[0], _COMMON)
        ):
            return False
        for file, part in new:
            self.chosen[file].add(part)
        self._left -= cost
        self.golds += seed.golds
        self.reserved.update(seed.names)
        self.by_form[form].append(seed)
        return True

    def _by_nearness(self, sizes: Mapping[str, float], target: int) -> list[str]:
        """Rank names by how near their size comes to a target, with chance enough that no few are always first."""
        usable, rng = [name for name, size in sizes.items() if size > 1], self._material.rng
        return sorted(usable, key=lambda name: 0.7 * rng.random() - min(sizes[name] / target, 1))[:_NAMES_TRIED]

    def _callers(self, target: int) -> None:
        """A function that has the name without calling it comes along as a trap."""
        callers, taken = self._near.callers, 0
        for name in self._by_nearness({name: _reach(own) for name, own in callers.items()}, target):
            traps = list(islice(self._near.mentioning(name), _TRAPS))
            if (taken := taken + self._take("callers", Seed([name], callers[name][:target]), traps)) == self._groups:
                return

    def _callers_of_callers(self, target: int) -> None:
        """Each caller gets one caller of its own, since a function with several would stand out."""
        callers, taken = self._near.callers, 0
        middles = {name: [own for own in found if own[1].name in callers][:target] for name, found in callers.items()}
        outer = {name: [callers[part.name][0] for _, part in found] for name, found in middles.items()}
        spared = self._left * _CALLEES_SHARE * (self._groups > 1)
        self._left -= spared
        for name in self._by_nearness({name: _reach(own) for name, own in outer.items()}, target):
            seed = Seed([name, *(part.name for _, part in middles[name])], outer[name])
            if (taken := taken + self._take("callers_of_callers", seed, middles[name])) == self._groups:
                break
        self._left += spared
        self._take_callees(spared)

    def _take_callees(self, tokens: float) -> None:
        """Take other functions that the chosen ones call, so that being called marks none as the middle of a chain."""
        counts = Counter(name for file, own in self.chosen.items() for part in own for name in file.called(part))
        callees = [own for own in self._near.functions if counts[own[1].name] and own[1].name in self._near.traceable]
        for file, part in sorted(callees, key=lambda own: own[0].size(own[1]) / counts[own[1].name] ** 2):
            cost = file.size(part) + HEADER_TOKENS * (file not in self.chosen)
            if cost <= tokens and part not in self.chosen.get(file, ()) and self.reserved.isdisjoint(file.words(part)):
                self.chosen[file].add(part)
                tokens, self._left = tokens - cost, self._left - cost

    def _importers(self, target: int) -> None:
        importers = defaultdict(list)
        for file in filter(self.can_open, shuffled(self._material.rng, self._near.files)):
            for name in file.imported:
                importers[name].append(file)
        for name in self._by_nearness({name: len(own) for name, own in importers.items() if len(name) > 3}, target):
            if self._take("importers", Seed([name], [(file, file.imports[0]) for file in importers[name][:target]])):
                return

    def _documented(self, target: int) -> None:
        """Twice as many are taken, since some docstrings will prove too much alike."""
        functions = shuffled(self._material.rng, self._near.functions)
        for file, part in across_files([own for own in functions if is_summary(own[0].summary(own[1]))])[: 2 * target]:
            self._take("docstrings", Seed([part.name], [(file, part)]))
