"""The `conflicts` task: where two sources disagree, or that they do not."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from pydantic import Field

from longgen.scoring.calculation import figures_in
from longgen.tasks.taught.facts import REASON, Fact
from longgen.tasks.taught.joins import FactGroup, ShelfFacts, once_each
from longgen.tasks.taught.questions import OpenQuestion, QuestionForm, QuestionOnNote
from longgen.tasks.taught.study import Study
from longgen.tasks.taught.task import TaughtOptions, TaughtTask

_CLAIMS = 4
"""How many facts a note restates."""


class ConflictsOptions(TaughtOptions):
    """The options of `conflicts`."""

    forms: list[Literal["real", "altered", "agreeing"]] | None = Field(None, min_length=1)
    """Ask about the documents' own conflicts, or about a teacher's note with one wrong claim or with none."""


class Conflicts(TaughtTask[ConflictsOptions]):
    """Say where real documents disagree with each other, or with a note that a teacher wrote on them."""

    name = "conflicts"
    kind = "synthesis"
    options_type = ConflictsOptions
    forms = (
        QuestionForm("real", OpenQuestion, passages=2, needs_each=True),
        QuestionForm("altered", QuestionOnNote, needs_each=True),
        QuestionForm("agreeing", QuestionOnNote),
    )

    def groups(self, study: Study, shelf: ShelfFacts, form: str, rng: Random) -> Iterator[FactGroup]:
        return once_each(self._real(shelf, rng), leading=2) if form == "real" else self._notes(shelf, rng, form)

    def _real(self, shelf: ShelfFacts, rng: Random) -> Iterator[FactGroup]:
        """Yield two facts that give different figures for one subject, attribute and time."""
        figures = {fact: found for fact in shelf.facts if (found := figures_in(fact.value).keys())}
        for fact in shelf.in_turns(rng, figures.get):
            for other in (other for other in figures if figures[other].isdisjoint(figures[fact])):
                same_time = shelf.stems(fact.time) == shelf.stems(other.time)
                if same_time and (fact.time or shelf.work(fact) == shelf.work(other)):
                    alike = shelf.overlap(fact.subject, other.subject) * shelf.overlap(fact.attribute, other.attribute)
                    if alike >= 1 / 2 and shelf.is_counterpart(fact, other):
                        yield FactGroup([fact, other])

    def _notes(self, shelf: ShelfFacts, rng: Random, form: str) -> Iterator[FactGroup]:
        """Yield related facts from different passages of one work. Each is as likely as any to be the wrong one."""
        used: set[Fact] = set()
        for first in shelf.in_turns(rng, lambda fact: fact.attribute != REASON):
            free = {
                f for f in shelf.facts if f not in used and f.attribute != REASON and shelf.work(f) == shelf.work(first)
            }
            by_passage = {first.passage: first}
            for fact in shelf.nearest(first, len(free), free.__contains__) if first in free else ():
                by_passage.setdefault(fact.passage, fact)
            if len(facts := shelf.in_order(list(by_passage.values())[:_CLAIMS])) > 1:
                used.update(facts)
                yield FactGroup(facts, changed=rng.choice(facts) if form == "altered" else None)
