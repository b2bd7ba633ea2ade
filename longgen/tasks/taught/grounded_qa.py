"""The `grounded_qa` task: questions on one fact, or on several that lie far apart."""

from collections.abc import Iterator
from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from longgen.tasks.taught.facts import REASON, Fact
from longgen.tasks.taught.grounding import contains_phrase
from longgen.tasks.taught.joins import FactGroup, ShelfFacts, once_each
from longgen.tasks.taught.questions import ComputedQuestion, OpenQuestion, QuestionForm, ShortQuestion, TaughtQuestion
from longgen.tasks.taught.replies import Rejected
from longgen.tasks.taught.shelves import Shelf
from longgen.tasks.taught.study import Study
from longgen.tasks.taught.task import TaughtOptions, TaughtTask

_OFFERED = 4
"""How many further facts the teacher is offered to go with the first."""
_MOST_HOPS = 4


class GroundedQaOptions(TaughtOptions):
    """The options of `grounded_qa`."""

    forms: list[Literal["single", "bridge", "compare", "compute", "why"]] | None = Field(None, min_length=1)
    """The forms of question to take in turn. By default all that `documents` allows."""
    documents: int = Field(1, ge=1, le=8)
    """The fewest documents that a question must need."""
    unanswerable: float = Field(0.1, ge=0, le=1)
    """The most of the questions to ask with their evidence left out."""

    @model_validator(mode="after")
    def _forms_join_facts(self) -> Self:
        if self.documents > 1 and {"single", "why"} & set(self.forms or ()):
            raise ValueError("the forms single and why need only one document; remove them, or `documents`")
        return self


def _has_figure(fact: Fact) -> bool:
    return any(map(str.isdigit, fact.value))


class GroundedQa(TaughtTask[GroundedQaOptions]):
    """Answer a teacher's question on real documents: look up, follow a chain, compare, compute or explain."""

    name = "grounded_qa"
    kind = "retrieval"
    options_type = GroundedQaOptions
    forms = (
        QuestionForm("single", ShortQuestion),
        QuestionForm("bridge", ShortQuestion, passages=2, needs_each=True),
        QuestionForm("compare", OpenQuestion, passages=2, needs_each=True),
        QuestionForm("compute", ComputedQuestion, passages=2, needs_each=True),
        QuestionForm("why", OpenQuestion),
    )

    def chosen_forms(self) -> list[QuestionForm]:
        return [form for form in super().chosen_forms() if form.needs_each or self.options.documents == 1]

    def shelves(self, study: Study) -> list[Shelf]:
        return study.choose_shelves(len(study.rooms), works=max(self.options.documents, 2))

    def slots(self) -> dict[str, object]:
        return {"documents": self.options.documents}

    def groups(self, study: Study, shelf: ShelfFacts, form: str, rng: Random) -> Iterator[FactGroup]:
        if form in ("single", "why"):
            return self._on_one_fact(shelf, rng, is_reason=form == "why")
        groups = self._chains(shelf, rng) if form == "bridge" else self._counterparts(shelf, rng, form == "compute")
        enough = self.options.documents
        return once_each((g for g in groups if len({fact.passage.document for fact in g.facts}) >= enough), leading=2)

    def _on_one_fact(self, shelf: ShelfFacts, rng: Random, *, is_reason: bool) -> Iterator[FactGroup]:
        """Yield each fact. A reason comes with related facts, which may hold its effect or a further cause."""
        for fact in shelf.in_turns(rng, lambda fact: (fact.attribute == REASON) == is_reason):
            related = {other for other in shelf.facts if is_reason and shelf.work(other) == shelf.work(fact)}
            yield FactGroup([fact, *shelf.nearest(fact, 2, related.__contains__)])

    def _chains(self, shelf: ShelfFacts, rng: Random) -> Iterator[FactGroup]:
        """Yield a fact with some whose subject is its value, and with a further hop or two from the first of those."""
        for first in shelf.in_turns(rng):
            if not (seconds := [other for other in shelf.facts if shelf.leads_to(first, other)]):
                continue
            chain = [first, *(seconds := rng.sample(seconds, min(len(seconds), _OFFERED)))[:1]]
            while len(chain) < _MOST_HOPS:
                unused = (fact for fact in shelf.facts if all(fact.passage != own.passage for own in chain))
                if not (following := next((fact for fact in unused if shelf.leads_to(chain[-1], fact)), None)):
                    break
                chain.append(following)
            yield FactGroup(list(dict.fromkeys([first, *seconds, *chain])))

    def _counterparts(self, shelf: ShelfFacts, rng: Random, figures_only: bool) -> Iterator[FactGroup]:
        """Yield a fact with others that give much the same attribute of another subject or time."""
        suits = _has_figure if figures_only else bool
        for fact in shelf.in_turns(rng, suits):
            found = {other for other in shelf.facts if suits(other) and shelf.is_counterpart(fact, other)}
            if figures_only and self.options.documents == 1:  # nobody adds up figures of two unrelated contracts
                found = {other for other in found if shelf.in_one_series(fact, other)}
            if others := shelf.nearest(fact, max(_OFFERED, self.options.documents), found.__contains__):
                yield FactGroup([fact, *others])

    def check(self, shelf: ShelfFacts, question: TaughtQuestion) -> None:
        facts = question.facts
        if len({fact.passage.document for fact in facts}) < self.options.documents:
            raise Rejected("one_document", f"it needs fewer than {self.options.documents} documents: {question.text}")
        if question.form.name != "bridge":
            return
        links = [(fact, other) for fact in facts for other in facts if shelf.leads_to(fact, other)]
        if len(facts) > _MOST_HOPS or {fact for link in links for fact in link} != set(facts):
            raise Rejected("one_hop", f"its facts are not one chain: {question.text}")
        for step in (step for fact, other in links for step in (fact.value, other.subject)):
            if contains_phrase(question.text, step):
                raise Rejected("given_away", f"the question names the step '{step}': {question.text}")
