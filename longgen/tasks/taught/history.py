"""The `history` task: how one thing changes through a transcript, a story or a series of reports."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from pydantic import Field

from longgen.tasks.taught.facts import Fact
from longgen.tasks.taught.joins import FactGroup, ShelfFacts
from longgen.tasks.taught.questions import OpenQuestion, QuestionForm, ShortQuestion, TaughtQuestion
from longgen.tasks.taught.sentences import Sentences, reading_order
from longgen.tasks.taught.shelves import Shelf, work_of
from longgen.tasks.taught.study import Study
from longgen.tasks.taught.task import TaughtOptions, TaughtTask

_PASSAGES_PER_QUESTION = 3
_OFFERED = 9
_LATER_FACTS, _LATER_EXCERPTS = 2, 2


class HistoryOptions(TaughtOptions):
    """The options of `history`."""

    forms: list[Literal["now", "as_of", "course"]] | None = Field(None, min_length=1)
    """Ask for the last state, for the state at an earlier point, or for the whole course. By default each in turn."""


def _on_subject(shelf: ShelfFacts, fact: Fact) -> set[Fact]:
    """Return the facts on a fact's subject. Those of another work count only if both say when they hold."""
    return {
        other
        for other in shelf.facts
        if shelf.overlap(fact.subject, other.subject) >= 1 / 2
        if shelf.in_one_series(fact, other)
    }


class History(TaughtTask[HistoryOptions]):
    """Follow one thing as it changes through real documents. A teacher writes the question."""

    name = "history"
    kind = "synthesis"
    options_type = HistoryOptions
    forms = (
        QuestionForm("now", ShortQuestion, passages=2),
        QuestionForm("as_of", ShortQuestion, passages=2),
        QuestionForm("course", OpenQuestion, passages=2),
    )

    def shelves(self, study: Study) -> list[Shelf]:
        """Return whole works, since a change may come in any passage, and need not name its subject."""
        return study.choose_shelves(_PASSAGES_PER_QUESTION * len(study.rooms), whole=True)

    def groups(self, study: Study, shelf: ShelfFacts, form: str, rng: Random) -> Iterator[FactGroup]:
        """Yield the facts on a subject that has several values for one attribute, in reading order."""
        used: set[Fact] = set()
        for fact in shelf.in_turns(rng):
            related = set() if fact in used else _on_subject(shelf, fact)
            if changes := {other for other in related if shelf.is_counterpart(fact, other)}:
                first = shelf.nearest(fact, _OFFERED - 2, changes.__contains__)
                used.update([fact, *first[:2]])
                facts = [
                    fact,
                    *first,
                    *shelf.nearest(fact, _OFFERED - len(first) - 1, (related - changes).__contains__),
                ]
                yield FactGroup(shelf.in_order(facts), subject=f"{fact.subject} ({fact.attribute})")

    def rivals(self, study: Study, shelf: ShelfFacts, question: TaughtQuestion) -> list[Sentences]:
        """Return what comes after the evidence and is on its subject, in case the teacher missed a change there."""
        corpus, last = study.corpus, question.facts[-1]
        work, end = work_of(corpus, study.side, last.passage.document), study.surroundings(last.evidence)[-1]

        def is_later(run: Sentences) -> bool:
            is_after = run.document in work and reading_order(corpus, run) > reading_order(corpus, end)
            return is_after and (run.document != end.document or run.last > end.last)

        later = {fact for fact in _on_subject(shelf, last) if is_later(fact.core)}
        facts = [fact.core for fact in shelf.nearest(last, _LATER_FACTS, later.__contains__)]
        around = study.neighbourhood(shelf.shelf)
        similar = around.search(f"{last.subject} {last.attribute} {last.statement}")(_LATER_EXCERPTS, is_later)
        last_mention = list(filter(is_later, around.having(last.subject)))[-1:]
        return [*(study.surroundings(facts) if facts else ()), *similar, *last_mention]
