"""Composes and checks all the questions of a split's taught tasks, before its first row.

The teacher reads in one round. Each question then takes three more: one to word it, and two to check it. New questions
start in every round, as many as the acceptance so far calls for, so spare ones are shared among all the rows.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import attrgetter
from statistics import fmean
from typing import Any

from longgen.core.model import Request
from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.core.rows import RowSpec
from longgen.core.seeding import stream
from longgen.generation.plan import Slots
from longgen.generation.recipe import Recipe
from longgen.generation.teacher.account import ModelAccount, Rejection
from longgen.generation.teacher.dealing import Rows, deal, in_turns
from longgen.generation.teacher.fact_store import FactStore
from longgen.models.rounds import Exchange, side_by_side
from longgen.tasks.registry import find_task
from longgen.tasks.taught.checking import SIMILAR_ELSEWHERE, SIMILAR_IN_WORK, QuestionCheck
from longgen.tasks.taught.grounding import plain_words
from longgen.tasks.taught.joins import FactGroup, ShelfFacts
from longgen.tasks.taught.placing import FRAME_TOKENS
from longgen.tasks.taught.questions import QuestionForm, TaughtQuestion
from longgen.tasks.taught.replies import PROMPTS, Prompts, Rejected
from longgen.tasks.taught.sentences import Sentences
from longgen.tasks.taught.shelves import Shelf
from longgen.tasks.taught.study import Study
from longgen.tasks.taught.task import TaughtTask
from longgen.tasks.taught.writing import read_question, writing_request
from longgen.wording.groups import Groups

Prepared = dict[tuple[str, int], list[TaughtQuestion]]
"""The questions of each row, by its split and its `RowSpec.question`."""

MOST_READINGS = 4
"""If the facts run out, as much again is read, up to so many times in all."""

_STAGES, _REQUESTS, _RULE_TOKENS = 3, 4, 1500
"""What one question takes at the least. The tokens are those of the requests without their excerpts."""
_EXPECTED_TO_PASS, _WEIGHT_OF_EXPECTATION = 0.85, 4
_STANDARD_DEVIATIONS_TO_SPARE = 1.5
_TRIES_TO_WITHHOLD = 4
"""Few questions have an answer that is rare enough to leave out, so more are tried than are wanted."""


@dataclass
class _Trial:
    """A question on its way through the stages, and the requests that it waits for. `shelf` is its first document."""

    form: QuestionForm
    number: int
    shelf: int
    exchange: Exchange[TaughtQuestion]
    requests: Sequence[Request]
    stage: int = 0


class QuestionBank:
    """The questions of one task entry on one pool of a split.

    Args:
        recipe: The config and its inputs.
        specs: The slots to fill, one for each pair of rows.
    """

    def __init__(self, recipe: Recipe, specs: Sequence[RowSpec]) -> None:
        config, first = recipe.config, specs[0]
        assert recipe.corpus and config.model
        split, entry = config.splits[first.split], config.tasks[first.task]
        task = find_task(entry.name)(entry)
        assert isinstance(task, TaughtTask)
        self.task: TaughtTask[Any] = task
        self._split, self._draws = first.split, config.model.draws
        self._stream = f"{first.split} {entry.name} {first.task} {first.pool}"
        frame = FRAME_TOKENS + TOKENS_AROUND_A_QUESTION[config.row_form(first.split, entry).placing] * entry.per_context
        rooms = {spec.question: spec.target_tokens - split.reserve - frame for spec in specs}
        self._seats = sorted(
            (room // entry.per_context, row) for row, room in rooms.items() for _ in range(entry.per_context)
        )
        self.study = Study(
            recipe.corpus,
            recipe.side(first.split, first.task, first.pool),
            recipe.tokenizer,
            Prompts(Groups(recipe.wording, [PROMPTS]), task.options.max_tokens),
            config.seed,
            config.language,
            task.options.passage,
            [room for room, _ in self._seats],
            split.bands[-1].high,
            first.split != "train",
        )
        self.shelves: list[Shelf] = task.shelves(self.study)
        self._groups: dict[QuestionForm, Iterator[tuple[ShelfFacts, FactGroup]]] = {}
        self._running: list[_Trial] = []
        self._accepted: list[TaughtQuestion] = []
        self._started, self._reached, self._passed = Counter[str](), Counter[object](), Counter[object]()

    def expected_requests(self) -> tuple[int, int]:
        """Return about how many requests, and prompt tokens, wording and checking take if every question passes."""
        forms, window = self.task.chosen_forms(), self.study.window
        requests = fmean(_REQUESTS + form.is_short + 2 * form.needs_each for form in forms)
        excerpts = fmean(
            SIMILAR_IN_WORK + SIMILAR_ELSEWHERE + 3 * (form.passages + form.needs_each) + form.is_short
            for form in forms
        )
        return round(len(self._seats) * requests), round(len(self._seats) * (_RULE_TOKENS + excerpts * window))

    def _trial(
        self,
        shelf: ShelfFacts,
        form: QuestionForm,
        group: FactGroup,
        room: int,
        asked: set[object],
        *,
        may_withhold: bool,
    ) -> Exchange[TaughtQuestion]:
        study, task = self.study, self.task
        [reply] = yield [writing_request(study, form, group, **task.slots())]
        try:
            question = read_question(study, shelf, form, group, reply)
            task.check(shelf, question)
            if question.tokens > room:
                raise Rejected("no_room", f"it needs {question.tokens:,} tokens of a row's {room:,}: {question.text}")
            answer, gist = tuple(plain_words(question.answer)), (form.name, frozenset(question.evidence), group.attempt)
            keys = {gist, (tuple(plain_words(question.text)), answer), *((run, answer) for run in question.evidence)}
            if keys & asked:
                raise Rejected("repeats", f"it has been asked already: {question.text}")
        except Rejected as rejected:
            raise Rejected(rejected.reason, rejected.detail, reply.text) from None
        asked |= keys
        check = QuestionCheck(study, question, study.neighbourhood(shelf.shelf), task.rivals(study, shelf, question))
        return (yield from check.run(may_withhold=may_withhold))

    def _chance(self, form: QuestionForm, stage: int = 0) -> float:
        """Return the share of a form's questions at a stage that will be accepted, going by those before them."""
        prior = _WEIGHT_OF_EXPECTATION
        stages = ((form.name, later) for later in range(stage, _STAGES))
        return math.prod(
            (self._passed[key] + prior * _EXPECTED_TO_PASS) / (self._reached[key] + prior) for key in stages
        )

    def _deal(self) -> tuple[Rows, list[int]]:
        return deal(self.study, self._accepted, self._seats, self.task.unanswerable)

    def _add(self, shelves: Sequence[ShelfFacts]) -> None:
        """Offer the groups of facts on some shelves, a shelf at a time in turn."""

        def groups_of(shelf: ShelfFacts, form: QuestionForm) -> Iterator[tuple[ShelfFacts, FactGroup]]:
            rng = stream(self.study.seed, "questions", f"{self._stream} {form.name}", shelf.shelf.documents[0])
            return ((shelf, group) for group in self.task.groups(self.study, shelf, form.name, rng))

        for form in self.task.chosen_forms() if shelves else ():
            self._groups[form] = in_turns([groups_of(shelf, form) for shelf in shelves])

    def _start(self, asked: set[object], *, is_last_chance: bool) -> None:
        """Start as many trials as should fill the free places, each in the form that is furthest behind."""
        (rows, free), groups = self._deal(), self._groups
        expected: dict[QuestionForm, float] = defaultdict(float, Counter(q.form for q in chain(*rows.values())))
        short, variance = float(len(free)), 0.0
        for trial in self._running:
            expected[trial.form] += (chance := self._chance(trial.form, trial.stage))
            short, variance = short - chance, variance + chance * (1 - chance)
        if is_last_chance:
            short += _STANDARD_DEVIATIONS_TO_SPARE * math.sqrt(variance + max(short, 0) / 2)
        while short > 0 and free:
            most = self._draws * len(self._seats) / max(len(groups), 1)
            if not (forms := [form for form in groups if self._started[form.name] < most]):
                return
            if not (found := next(groups[form := min(forms, key=expected.__getitem__)], None)):
                del groups[form]
                continue
            self._started[form.name] += 1
            turn = self._started[form.name] * 2**0.5 % 1
            may_withhold = form.is_short and turn < _TRIES_TO_WITHHOLD * self.task.unanswerable
            exchange = self._trial(found[0], form, found[1], free[-1], asked, may_withhold=may_withhold)
            self._running.append(
                _Trial(form, self._started.total(), found[0].shelf.passages[0].document, exchange, next(exchange))
            )
            expected[form] += (chance := self._chance(form))
            short -= chance

    def _advance(self, account: ModelAccount) -> Exchange[Sequence[ShelfFacts]]:
        """Take every running trial through one stage. It returns no shelves, so that it can run beside a reading."""
        trials, self._running, name, accepted = self._running, [], self.task.name, {}
        replies = iter((yield [request for trial in trials for request in trial.requests]))
        answered = [(trial, list(islice(replies, len(trial.requests)))) for trial in trials]
        for trial, own in sorted(answered, key=lambda pair: pair[0].shelf):  # so that its text is searched in one go
            for reply in own:
                account.spend(name, reply)
            stage, form = (trial.form.name, trial.stage), trial.form.name
            self._reached[stage] += 1
            try:
                self._running.append(replace(trial, requests=trial.exchange.send(own), stage=trial.stage + 1))
            except Rejected as why:
                rejection = Rejection(why.reason, why.detail, why.reply)
                account.reject(name, f"{self._split}-{form}-{trial.number}", rejection, form=form)
                continue
            except StopIteration as end:
                account.accept(name, form)
                accepted[trial.number] = end.value
            self._passed[stage] += 1
        self._running.sort(key=attrgetter("number"))
        self._accepted += [accepted[number] for number in sorted(accepted)]
        return ()

    def compose(self, store: FactStore, account: ModelAccount, asked: set[object], rounds: int) -> Exchange[Prepared]:
        """Return each row's questions, within so many rounds. `asked` has marks of those that the split has."""
        unread, read, readings = self.shelves, set[Sentences](), 1
        while self._deal()[1] and (unread or self._running):
            shelves, _ = yield from side_by_side([store.read(self.study, unread), self._advance(account)])
            read.update(passage for shelf in unread for passage in shelf.passages)
            unread, rounds = [], rounds - 1
            self._add(shelves)
            if rounds >= _STAGES:
                self._start(asked, is_last_chance=rounds == _STAGES)
            if rounds > _STAGES and not self._groups and readings < MOST_READINGS:
                unread, readings = self.task.shelves(replace(self.study, read=frozenset(read))), readings + 1
        return {(self._split, row): own for row, own in self._deal()[0].items()}


def is_taught(recipe: Recipe, task: int) -> bool:
    """Return whether a task entry's questions come from a bank."""
    return issubclass(find_task(recipe.config.tasks[task].name), TaughtTask)


def question_banks(recipe: Recipe, slots: Slots) -> list[QuestionBank]:
    """Return a bank for each taught task entry and pool of a split."""
    taught = [n for n in range(len(recipe.config.tasks)) if is_taught(recipe, n)]
    shortest: dict[int, RowSpec] = {}
    for spec in (spec for task in taught for spec in slots.longest_of(task, len(slots))):
        shortest[spec.question] = spec
    by_pool = defaultdict(list)
    for spec in shortest.values():
        by_pool[spec.task, spec.pool].append(spec)
    return [QuestionBank(recipe, by_pool[key]) for key in sorted(by_pool)]


def prepare_questions(recipe: Recipe, slots: Slots, account: ModelAccount, rounds: int) -> Exchange[Prepared]:
    """Return the checked questions of a split's rows, within so many rounds."""
    store, asked = FactStore(account), set[object]()
    done = yield from side_by_side(
        [bank.compose(store, account, asked, rounds) for bank in question_banks(recipe, slots)]
    )
    return {row: questions for prepared in done for row, questions in prepared.items()}
