"""The base class of the tasks whose questions a teacher writes from the facts that it has read.

`generation/teacher/question_bank.py` composes and checks a split's questions before its first row. A draft then only
sets them in their documents.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import Field

from longgen.core.errors import Redraw
from longgen.core.model import Pending
from longgen.core.options import Length
from longgen.index.annotations.sections import Sections
from longgen.scoring.same_quantity import quantity_settings
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.taught.joins import FactGroup, ShelfFacts
from longgen.tasks.taught.placing import Placement, without_clashes
from longgen.tasks.taught.prose import cited_sources, deciding_sentences, short_answer_in_prose
from longgen.tasks.taught.questions import QuestionForm, TaughtQuestion
from longgen.tasks.taught.sentences import Sentences, merged
from longgen.tasks.taught.shelves import Shelf
from longgen.tasks.taught.study import Study


class TaughtOptions(TaskOptions):
    """The options of a task whose questions a teacher writes."""

    source: Literal["corpus"] | None = None
    """Only real documents."""
    passage: Length = Field(1536, ge=64)
    """The most tokens that the teacher reads at once. Tasks with the same value share their reading."""
    max_tokens: Length = Field(1536, ge=32)
    """The budget of each reply. A reasoning model needs several thousand."""


TaughtOptionsT = TypeVar("TaughtOptionsT", bound=TaughtOptions)


class TaughtTask(Task[TaughtOptionsT]):
    """A task that says what to read, which facts to join, and what else must hold of its questions."""

    sources = ("corpus",)
    annotations = (Sections,)
    needs_model = multilingual = several_questions = True
    forms: ClassVar[Sequence[QuestionForm]]
    """Every form that it has. The option `forms` chooses among them."""
    quotes_sources: ClassVar[bool] = True
    """Whether an answer in prose ends with quotes."""

    def chosen_forms(self) -> list[QuestionForm]:
        """Return the forms to take in turn."""
        return [form for form in self.forms if form.name in (getattr(self.options, "forms", None) or [form.name])]

    def shelves(self, study: Study) -> list[Shelf]:
        """Return what the teacher is to read. By default that is a passage for each question."""
        return study.choose_shelves(len(study.rooms))

    @abstractmethod
    def groups(self, study: Study, shelf: ShelfFacts, form: str, rng: Random) -> Iterator[FactGroup]:
        """Yield groups of facts for questions of one form, the most promising first."""

    def slots(self) -> Mapping[str, object]:
        """Return the values that the rules of its forms are filled in with."""
        return {}

    def check(self, shelf: ShelfFacts, question: TaughtQuestion) -> None:
        """Raise `Rejected` if a question is not of its form."""

    def rivals(self, study: Study, shelf: ShelfFacts, question: TaughtQuestion) -> list[Sentences]:
        """Return excerpts that may change a question's answer, for the checker to read beside the most similar."""
        return []

    @property
    def unanswerable(self) -> float:
        """The share of questions to ask without their evidence."""
        return float(getattr(self.options, "unanswerable", 0))

    def draft(self, context: Context) -> Draft:
        """Set the row's checked questions in their documents."""
        if context.prepared is None:
            raise Pending([])
        if not context.prepared:
            raise Redraw("too few questions passed their checks; add documents, or raise model.draws")
        intro, taught = context.say("intro"), without_clashes(context.prepared)
        placement = Placement(context, taught, whole=self.options.context == "whole")
        # In a series, quotes would give other answers away, so they back only an answer that has no prose of its own.
        bare = [own for own in taught if own.form.is_short and not own.explanation]
        quoting = bare if context.setting.asks_in_series else taught
        questions = [self._question(context, placement, own, cited=own in quoting) for own in taught]
        replies = [questions] if context.setting.placing == "together" else [[question] for question in questions]
        if (reserve := context.setting.reserve) and any(
            context.setting.measure(own, placement.blocks)[1] > reserve for own in replies
        ):
            questions = [self._question(context, placement, question, cited=False) for question in taught]
        return Draft(
            placement.filler(),
            intro,
            blocks=placement.blocks,
            questions=questions,
            answer_source="model",
            altered=bool(placement.notes),
        )

    def _question(
        self, context: Context, placement: Placement, taught: TaughtQuestion, *, cited: bool = True
    ) -> Question:
        corpus = context.documents.corpus
        scoring: dict[str, Any] = context.setting.language.locale.scoring_settings()
        passages = len({fact.passage for fact in taught.facts})
        difficulty = {"form": taught.form.name, "passages": passages, "remembered": taught.is_remembered}
        question = Question(taught.text, None, "qa", [], difficulty=difficulty, proof="checked")
        if taught.withheld:
            question.scoring = scoring | {"withheld": list(taught.withheld.values)}
            question.difficulty |= {"form": "unanswerable", "passages": 0}
            return question
        spans = [placement.span(run) for run in dict.fromkeys(merged(taught.evidence))]
        question.answer, question.evidence = taught.answer, [*spans, *filter(None, [placement.notes.get(taught)])]
        question.after = placement.blocks_of(taught)
        rubric = [
            {"fact": point, "quotes": list(dict.fromkeys(run.text(corpus) for fact in facts for run in fact.evidence))}
            for point, facts in taught.rubric
        ]
        question.scoring = scoring | {"rubric": rubric}
        sources = deciding_sentences(corpus, taught) if cited and self.quotes_sources else {}
        reasons = partial(cited_sources, [(placement.span(run), words) for run, words in sources.items()])
        if taught.form.is_short:
            question.scoring |= quantity_settings(taught.text, taught.answer, {})
            question.scoring |= {"aliases": list(taught.aliases)} if taught.aliases else {}
            question.scoring |= {"calculation": taught.calculation} if taught.calculation else {}
            question.conclusion = taught.explanation if context.worked else ""
            short_answer_in_prose(context, question, taught.explanation, reasons)
        else:
            question.answer_type, question.reasons = "rubric", reasons
        return question
