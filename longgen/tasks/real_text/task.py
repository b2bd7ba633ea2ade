"""The base class of the tasks on real text: gather documents, choose questions that fit, and guard the filler."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.core.sampling import GOLDEN, shuffled
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.errors import Unsuitable
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.real_text.material import BASE_TOKENS, Material, QuestionProposal, excerpt_tokens
from longgen.tasks.real_text.proof_tools import QuestionReader, RealTextPrompt
from longgen.tasks.real_text.series import QuestionSeries, allow_asking_early
from longgen.wording.groups import Groups

_EVIDENCE = 3
"""Pieces of evidence in a row of `BASE_TOKENS`. They grow with the square root of the row's length."""
_LEAST_FILLER = 200
_SENTENCE_CHARACTERS = 160
_MOST_PROPOSALS = 24
_MOST_SENTENCE_TOKENS = 250
_PATIENT_DRAWS = 10
"""For so many draws a row holds out for its planned form, or with several questions, for all of them."""
_DRAWS_FOR_EACH_STEP = 4
"""A row that asks its questions one at a time holds out for all, then for half, and so on, for so many draws each."""
_ROOM_FOR_A_QUESTION = 1000
"""A row that asks its questions one at a time has at most one for so many tokens."""
_TOKENS_OF_SOURCES = 100
_WITH_A_FOLLOW_UP = 0.6


class RealTextOptions(TaskOptions):
    """The options of a task on real text."""

    source: Literal["corpus"] | None = None
    """Only real documents."""
    evidence: int | None = Field(None, ge=1, le=200)
    """About how many pieces of evidence a question needs. By default 3 at 4k, doubling at 4 times the length."""


RealOptionsT = TypeVar("RealOptionsT", bound=RealTextOptions)
MaterialT = TypeVar("MaterialT", bound=Material)


class RealTextTask(Task[RealOptionsT], Generic[RealOptionsT, MaterialT]):
    """A task whose context is the corpus's own text, and whose questions are chosen from what that text allows."""

    sources = ("corpus",)
    multilingual = several_questions = needs_evidence = True
    needs: ClassVar[str]
    """What a corpus must have to suit the task. It follows "it needs" in a message."""
    proof: ClassVar[ModuleType]
    """Its module `NAME_proof`, which has the functions `derive`, `shortcuts` and `cheap_answers`."""
    last_resorts: ClassVar[tuple[str, ...]] = ()
    """Forms that nearly any text allows. They replace another only where no other will do."""

    reads_whole_row: ClassVar[bool] = True
    """Whether a question waits for all the row's documents, and not only for those that it names or rests on."""
    local_forms: ClassVar[tuple[str, ...]] = ()
    """Forms that can be asked as soon as their evidence has been shown, in the middle of a document."""
    prose_tokens: ClassVar[int] = 80
    """About how many tokens an answer in prose has beyond one sentence."""
    evidence_size: ClassVar[float] = 1
    """How long a worked answer is, as a multiple of one that quotes a sentence for each piece of evidence."""

    def __init__(self, options: RealOptionsT) -> None:
        super().__init__(options)
        if options.context == "whole" and not self.is_on_prose():
            raise InputError(f"'context: whole' is for tasks on prose, and {self.name} is not one. Remove it there.")

    @abstractmethod
    def gather(self, context: Context, budget: int) -> MaterialT:
        """Return the row's material, with documents of up to `budget` tokens if the questions share them."""

    @abstractmethod
    def forms(self, material: MaterialT) -> Sequence[str]:
        """Return the forms of question to take in turn, of those that this material could allow."""

    @abstractmethod
    def propose(self, material: MaterialT, form: str) -> Iterator[QuestionProposal]:
        """Yield questions of one form, the preferred first. The first that is new and fits is asked."""

    def follow_up(self, material: MaterialT, earlier: Question) -> Iterator[QuestionProposal]:
        """Yield questions about the answer to an earlier one. Each says what that is, and has its `form`."""
        return iter(())

    def filler(self, material: MaterialT) -> Iterator[Passage]:
        """Return the documents that fill the rest of the row."""
        return material.filler()

    def wanted(self, context: Context) -> int:
        """Return about how many pieces of evidence a question should have."""
        sharing = self.options.per_context if context.setting.asks_in_series else 1
        return evidence_wanted(self.options, context.room // sharing)

    def draft_row(self, context: Context) -> Draft:
        most = max(context.room // _ROOM_FOR_A_QUESTION, 2)
        if context.setting.placing == "together" or self.options.per_context <= most:
            return self.draft(context)
        return type(self)(self.options.model_copy(update={"per_context": most})).draft(context)

    def draft(self, context: Context) -> Draft:
        intro = context.say("intro")
        context.documents.whole = self.options.context == "whole"
        room = context.room - _wording_tokens(context.setting.count_tokens, intro)
        material = self.gather(context, room - self._allowance(context))
        questions = self._ask(material, room - _LEAST_FILLER)
        if len(questions) < self._fewest_questions(context):
            raise Unsuitable(f"these documents allow no good question: {self.name} needs {self.needs}")
        blocks, asks_early = material.arrange(), context.setting.asks_in_series and not self.reads_whole_row
        if asks_early:
            allow_asking_early(material, self.local_forms)
        return Draft(
            self.filler(material),
            intro,
            blocks=blocks,
            questions=questions,
            numbers=context.setting.pair_numbers,
            answer_source="reference" if questions[0].proof == "reference" else "program",
            altered=any(proposal.altered for proposal in material.asked),
            breaks=material.breaks() if asks_early and self.local_forms else (),
        )

    def _ask(self, material: MaterialT, room: int) -> list[Question]:
        """Choose up to `per_context` questions that fit in `room` with their documents. The material gets them too."""
        context, count, forms = material.context, self.options.per_context, self.forms(material)
        series = None if context.setting.placing == "together" else QuestionSeries(material)
        questions: list[Question] = []
        spare = room - sum(material.cost(block.passage) for block in material.blocks)
        for planned in planned_forms(context, forms, count):
            offers = self._offers(material, forms, planned, questions)
            if not (
                chosen := next(filter(None, (self._choose(material, *own, spare, series) for own in offers)), None)
            ):
                break
            if chosen.asked_first and len(questions) + 2 <= count:
                chosen.question.is_repeated = True
                questions.append(chosen.asked_first)
            material.asked.append(chosen)
            questions.append(chosen.question)
            spare -= sum(material.cost(block.passage) for block in chosen.blocks)
            if len(questions) == count:
                break
        return questions

    def _offers(
        self, material: MaterialT, forms: Sequence[str], planned: str, earlier: Sequence[Question]
    ) -> Iterator[tuple[str, Iterator[QuestionProposal]]]:
        """Yield each form to try for the next question, with its proposals. A follow-up names its own form."""
        holds_out = material.context.redraws < _PATIENT_DRAWS and self.options.per_context == 1
        others = [] if holds_out else shuffled(material.rng, forms)
        if material.context.setting.placing == "turns" and earlier and material.rng.random() < _WITH_A_FOLLOW_UP:
            yield "", self.follow_up(material, earlier[-1])
        for form in dict.fromkeys([planned, *sorted(others, key=self.last_resorts.__contains__)]):
            yield form, self.propose(material, form)

    def _fewest_questions(self, context: Context) -> int:
        count, draws = self.options.per_context, context.redraws
        if context.setting.placing == "together":
            return count if draws < _PATIENT_DRAWS else 1
        return max(count >> draws // _DRAWS_FOR_EACH_STEP, 1 if context.setting.asks_in_series else 2)

    def _allowance(self, context: Context) -> int:
        """Return the tokens to keep free for the questions, their answers and a last document of filler."""
        corpus, anchor = context.documents.corpus, context.documents.anchor
        sentence = _SENTENCE_CHARACTERS * corpus.lengths.item(anchor) / corpus.characters(anchor)
        steps = 1.5 * _EVIDENCE * math.sqrt(context.room / BASE_TOKENS) * context.worked * self.evidence_size
        wording = 4 * _wording_tokens(context.setting.count_tokens, context.words.groups.texts("give_numbers")[0])
        each = wording + min(sentence, _MOST_SENTENCE_TOKENS) * (1 + (1 + steps) * (not context.setting.reserve))
        count = self.options.per_context
        if (placing := context.setting.placing) != "together":
            count = min(count, 3 * self._fewest_questions(context) // 2)  # more text may allow more questions
            each += TOKENS_AROUND_A_QUESTION[placing] + self.prose_tokens * context.in_prose
        each += _TOKENS_OF_SOURCES * context.setting.cite * (placing != "together" or not context.setting.reserve)
        questions = min(round(each * count), context.room // 2)
        return wording + questions + max(excerpt_tokens(context.room), _LEAST_FILLER)

    def _choose(
        self,
        material: MaterialT,
        form: str,
        proposals: Iterator[QuestionProposal],
        spare: int,
        series: QuestionSeries | None,
    ) -> QuestionProposal | None:
        """Return the first proposal that is new, fits the row, and keeps its answer within its share of the reserve."""
        context, earlier = material.context, [proposal.question for proposal in material.asked]
        share = (len(earlier) + 1) / self.options.per_context
        reserve = context.setting.reserve
        is_short = self.options.per_context == 1 and not reserve and not context.worked
        for proposed in islice(filter(material.is_new, proposals), _MOST_PROPOSALS):
            question = proposed.question
            question.difficulty = {"form": form, **question.difficulty}
            question.scoring = {**question.scoring, **context.setting.language.locale.scoring_settings()}
            if first := proposed.asked_first:
                first.difficulty, first.scoring = question.difficulty, question.scoring
            left = spare - sum(material.cost(block.passage) for block in proposed.blocks)
            if series:
                if series.take(proposed, left):
                    return proposed
                continue
            if is_short and left >= _LEAST_FILLER:  # measuring takes time, and the fit rejects the rare long one
                return proposed
            asking, answering = context.setting.measure([*earlier, question], [*material.blocks, *proposed.blocks])
            if reserve:
                fits = asking <= left and answering <= reserve * min(1.5 * share, 1)
            else:
                fits = asking + answering <= left
            if fits:
                return proposed
        return None

    @classmethod
    def derive(cls, prompt: Prompt) -> Any:
        return cls.proof.derive(prompt)

    @classmethod
    def shortcuts(cls, prompt: Prompt) -> list[Guess]:
        return list(cls.proof.shortcuts(prompt))

    @classmethod
    def cheap_answers(cls, prompt: Prompt) -> Mapping[str, Any]:
        return dict(cls.proof.cheap_answers(prompt))

    @classmethod
    def prompt_parser(cls, groups: Groups) -> Callable[[Prompt], Prompt]:
        reader = QuestionReader(groups)
        return lambda prompt: RealTextPrompt(**vars(prompt), reader=reader)


@lru_cache(maxsize=1024)
def _wording_tokens(count: Callable[[str], int], text: str) -> int:
    return count(text)


def evidence_wanted(options: RealTextOptions, length: int) -> int:
    """Return about how many pieces of evidence a question should have in a row of some length."""
    return options.evidence or max(round(_EVIDENCE * math.sqrt(length / BASE_TOKENS)), 2)


def planned_form(context: Context, forms: Sequence[str], question: int) -> str:
    """Return the form whose turn it is for one of a row's questions."""
    return forms[(context.spec.ordinal + question) % len(forms)]


def planned_forms(context: Context, forms: Sequence[str], questions: int) -> list[str]:
    """Return the form whose turn it is for each of a row's questions."""
    return [planned_form(context, forms, n) for n in range(questions if forms else 0)]


def even_target(context: Context, question: int, low: int, high: int) -> int:
    """Return a number from `low` to `high` that is spread evenly over the rows, and that a new draw keeps."""
    return low + int((context.spec.ordinal + question * math.e) * GOLDEN % 1 * (high - low + 1))


def instruction(context: Context, *groups: str) -> str:
    """Return the wording of some groups that say how to answer, as one text."""
    return _instruction(context.words.groups, context.setting.language.locale.none, groups)


@lru_cache(maxsize=1024)
def _instruction(wording: Groups, nothing: str, groups: tuple[str, ...]) -> str:
    return " ".join(wording.parse(name, wording.texts(name)[0]).pattern.format(nothing=nothing) for name in groups)


def numbers_of(blocks: Iterable[DocumentBlock]) -> Callable[[Layout], list[int] | None]:
    """Return the gold that lists some documents by their numbers, or says that there is none."""
    listed = list(blocks)
    return lambda layout: sorted(map(layout.document_number, listed)) or None
