"""Turns one draw of a planned slot into a row: gives the task its context, fits the draft and fills the columns."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import tee
from random import Random
from typing import TYPE_CHECKING, Any

from longgen.core.errors import InputError, nearest
from longgen.core.model import Pending, Reply, Request
from longgen.core.rows import Meta, Row, RowSpec
from longgen.core.sampling import pick
from longgen.core.seeding import stable_hash, stream
from longgen.generation.assembly.answer_formats import JsonQuestionWriter, ProseQuestionWriter
from longgen.generation.assembly.columns import question_columns, text_column
from longgen.generation.assembly.conversation import Conversation
from longgen.generation.assembly.fit import Assembler, Fitted
from longgen.generation.assembly.formatting import Formatter
from longgen.generation.assembly.in_text import QuestionsInText
from longgen.generation.assembly.interleaver import Interleaver, InterleavingTools
from longgen.generation.assembly.key_chains import KeyChains, with_decoys
from longgen.generation.assembly.late_questions import document_numbers, lengthen, repeatable
from longgen.generation.assembly.questions import QuestionWriter
from longgen.generation.assembly.single_questions import SingleQuestionWriter
from longgen.generation.config import DOCUMENTS
from longgen.generation.leak_guard import LeakGuard
from longgen.generation.recipe import Recipe, has_reasoning
from longgen.index.side import Side
from longgen.tasks.base.context import Context, RowSetting
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.markers import Markers, markers_by_language
from longgen.tasks.base.prose import with_answer_wording
from longgen.tasks.base.stage import CorpusFiller, FillerSource, ScenarioFiller
from longgen.tasks.registry import find_task, wording_of
from longgen.tasks.world.names import name_pools
from longgen.tasks.world.scenario import Scenario, load_scenarios
from longgen.wording.languages import AUTO, Language, Languages
from longgen.wording.phrasebook import Phrasebook

if TYPE_CHECKING:
    from longgen.tasks.taught.questions import TaughtQuestion

Ask = Callable[[Sequence[Request]], list[Reply]]
_WRITERS = {"line": QuestionWriter, "prose": ProseQuestionWriter, "json": JsonQuestionWriter}
_INTERLEAVERS: dict[str, type[Interleaver]] = {"turns": Conversation, "in_text": QuestionsInText, "hidden": KeyChains}
_DECOYS, _DRAWS_APART = 3, 1000


def row_id(seed: int, spec: RowSpec) -> str:
    """Return the id of a slot's row."""
    return f"{spec.split}-s{seed}-{spec.index:06}"


def _no_replies(requests: Sequence[Request]) -> list[Reply]:
    raise Pending(requests)


class RowMaker:
    """Makes the rows of one recipe. Keep one per process, so that its parsed wording is reused.

    Attributes:
        recipe: The config and its inputs.
        prepared: The questions that a teacher wrote, once it has.
    """

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.prepared: Mapping[tuple[str, int], Sequence[TaughtQuestion]] | None = None
        self._shortest = {name: split.bands[0].low for name, split in recipe.config.splits.items() if split.paired}
        self._drafters: dict[tuple[str, int, int, str], _Drafter] = {}

    def __reduce__(self) -> tuple[type["RowMaker"], tuple[Recipe]]:
        return RowMaker, (self.recipe,)

    @cached_property
    def languages(self) -> Languages:
        """The languages of the wording."""
        return Languages(self.recipe.wording)

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        """The scenarios of the wording, by name."""
        return load_scenarios(self.recipe.wording)

    @cached_property
    def markers(self) -> dict[str, Markers]:
        """The lines that open and close the documents of a prompt, by language."""
        return markers_by_language(self.recipe.wording)

    @cached_property
    def _language_codes(self) -> list[str]:
        config = self.recipe.config
        return [config.language if find_task(options.name).multilingual else "en" for options in config.tasks]

    def shortest(self, spec: RowSpec) -> RowSpec:
        """Return the slot at the shortest length that its question is asked at."""
        return replace(spec, target_tokens=self._shortest[spec.split]) if spec.split in self._shortest else spec

    def draw(self, spec: RowSpec, draw: int, refill: int = 0, ask: Ask = _no_replies) -> Row:
        """Make one attempt at a slot.

        Args:
            spec: The slot.
            draw: Numbers the slot's attempts at a question.
            refill: Numbers the fillers that one question is tried with.
            ask: Gives a model's replies.

        Raises:
            Redraw: This attempt makes no row.
            Pending: The task waits for a model.
        """
        drafter = self._drafter(spec, draw)
        context, draft = drafter.draft(spec, draw, refill, ask)
        return drafter.row(context, draft, drafter.fit(context, draft))

    def draw_in_steps(self, spec: RowSpec, draw: int, refill: int) -> Generator[list[Request], Any, Row]:
        """Do what `draw` does with no model, and pause after each step with a list of no requests."""
        drafter = self._drafter(spec, draw)
        context, draft = drafter.draft(spec, draw, refill, _no_replies)
        yield []
        fitted = drafter.fit(context, draft)
        yield []
        return drafter.row(context, draft, fitted)

    def questions_of(self, spec: RowSpec) -> "Sequence[TaughtQuestion] | None":
        """Return the questions that the teacher wrote for a slot, or None if it has not run."""
        return None if self.prepared is None else self.prepared.get((spec.split, spec.question), ())

    def anchor(self, side: Side, spec: RowSpec, draw: int) -> int:
        """Return the document that a draw is built around."""
        if questions := self.questions_of(spec):
            return questions[0].facts[0].passage.document
        return side.anchor(spec.question, stable_hash(f"{self.recipe.config.seed} {spec.split} {draw}") >> 16)

    def _drafter(self, spec: RowSpec, draw: int) -> "_Drafter":
        recipe, code = self.recipe, self._language_codes[spec.task]
        if code == AUTO:
            assert recipe.corpus is not None
            anchor = self.anchor(recipe.side(spec.split, spec.task, spec.pool), spec, draw)
            code = self.languages.of(recipe.corpus.passage(anchor, 2000).text).code
        if (key := (spec.split, spec.task, spec.pool, code)) not in self._drafters:
            self._drafters[key] = _Drafter(self, spec, self.languages[code])
        return self._drafters[key]


class _Drafter:
    """Makes the rows of the split, the task entry and the pool that `spec` names, in one language."""

    def __init__(self, maker: RowMaker, spec: RowSpec, language: Language) -> None:
        recipe, config, held_out = maker.recipe, maker.recipe.config, spec.split != "train"
        self._maker, self._seed, self._repeat = maker, config.seed, config.corpus.repeat
        self._options, self._split = config.tasks[spec.task], config.splits[spec.split]
        self._task, self._level = find_task(self._options.name)(self._options), self._options.chosen_level()
        self._longest = self._split.bands[-1].high
        self._stream = f"{self._task.name} {self._options.source} {spec.split}"  # each task gets its own values
        groups = wording_of(type(self._task), recipe.wording, language.code)
        self._name_pools = name_pools(config.corpus.holdout, held_out)
        (form, placing, cite), markers = config.row_form(spec.split, self._options), Markers(groups)
        answer_wording = with_answer_wording(groups, language.code)
        is_printed = placing == "in_text" and answer_wording.file_of("chat_voice")
        avoid = answer_wording.texts("chat_voice")[0] if is_printed else ""
        self._words = Phrasebook(groups, config.corpus.holdout, held_out=held_out, avoid=avoid)
        self._in_prose, thinks = form == "prose", bool(recipe.style.reasoning_field)
        writer = _WRITERS[form](type(self._task), answer_wording, worked=self._options.worked, thinks=thinks, cite=cite)
        formatter = Formatter(recipe.style, has_reasoning=has_reasoning(self._options))
        self._assembler = Assembler(recipe.tokenizer, writer, markers, formatter)
        count, measure, singly = recipe.tokenizer.count, self._assembler.measure, SingleQuestionWriter(writer)
        self._setting = RowSetting(
            self._split.reserve,
            language,
            maker.languages,
            markers,
            count,
            measure,
            None,
            form,
            answer_wording,
            placing,
            cite,
            singly.try_out,
        )
        self._tools = InterleavingTools(singly, markers, answer_wording, count, not self._task.multilingual)
        self._corpus = recipe.corpus if self._options.source == "corpus" else None
        self._guard, self._any_text = None, False
        if self._corpus:
            pool = recipe.pools[spec.split][spec.task][spec.pool]
            self._side, is_prose = pool.side(self._corpus, spec.split), pool.types == ("prose",)
            self._any_text = self._task.is_on_prose() and not is_prose
            if held_out and self._corpus.overlapping_ids:  # nothing can leak into any other row
                self._guard = LeakGuard(self._corpus, is_prose=is_prose)

    def fit(self, context: Context, draft: Draft) -> Fitted:
        """Fit a draft to its slot's length."""
        spec, draw = context.spec, context.redraws
        if not (callable(draft.questions) and self._split.paired):
            return self._finish(context, spec, draft)
        # Every row of the pair starts from the same shortest row, so its filler must not depend on the row.
        shortest = replace(self._maker.shortest(spec), index=-1 - spec.question)
        core_context, core = self.draft(shortest, draw, 0, context.ask)
        core.numbers = self._document_numbers(spec, draw)
        if spec.target_tokens <= shortest.target_tokens:
            return self._finish(context, core_context.spec, core)
        fitted, numbers = self._fit(core_context.spec, core), self._document_numbers(spec, draw)
        return self._finish(context, spec, lengthen(core, fitted.layout, draft.filler, numbers, context.noise))

    def _finish(self, context: Context, spec: RowSpec, draft: Draft) -> Fitted:
        """Fit a draft, and if a model is to reword its questions, fit it again with the new words."""
        if not self._options.reword:
            return self._fit(spec, draft)
        from longgen.generation.teacher.rewording import Reworder, with_new_words

        recipe, (filler, same_filler) = self._maker.recipe, tee(draft.filler)
        numbers, same_numbers = tee(draft.numbers) if draft.numbers else (None, None)
        fitted = self._fit(spec, replace(draft, filler=filler, numbers=numbers))
        assert recipe.config.model
        reword = Reworder(recipe.wording, recipe.config.model.max_tokens, self._setting.language.code, fitted.layout)
        texts = reword(fitted.answers, context.ask)
        return self._fit(spec, with_new_words(replace(draft, filler=same_filler, numbers=same_numbers), texts))

    def _document_numbers(self, spec: RowSpec, draw: int) -> Iterator[int]:
        rng = stream(self._seed, "numbers", spec.split, spec.question, draw)
        return document_numbers(rng, self._longest)

    def _filler_source(self, spec: RowSpec, draw: int, truth: Random, noise: Random) -> FillerSource:
        pools, tokens = self._name_pools, spec.target_tokens
        if self._corpus:
            anchor = self._maker.anchor(self._side, spec, draw)
            whole = self._options.context == "whole"
            return CorpusFiller(
                self._corpus, self._side, anchor, self._words, pools, truth, noise, tokens, self._repeat, whole=whole
            )
        scenarios = self._maker.scenarios
        if (name := pick(truth, self._options.scenarios or sorted(scenarios))) not in scenarios:
            raise InputError(f"There is no scenario '{name}'. {nearest(name, scenarios)}")
        return ScenarioFiller(scenarios[name], pools, truth, noise, tokens)

    def draft(self, spec: RowSpec, draw: int, refill: int, ask: Ask) -> tuple[Context, Draft]:
        """Give the task its context, and return that with its draft."""
        context, draft = self._draft(spec, draw, refill, ask)
        if self._options.hidden_question and not self._task.several_questions:
            others = (self._draft(spec, draw + _DRAWS_APART * (n + 1), 0, ask)[1] for n in range(_DECOYS))
            draft = with_decoys(draft, list(others))
        return context, draft

    def _draft(self, spec: RowSpec, draw: int, refill: int, ask: Ask) -> tuple[Context, Draft]:
        truth = stream(self._seed, "truth", self._stream, spec.question, draw)
        noise = stream(self._seed, "filler", self._stream, spec.index, draw, refill)
        source, setting = self._filler_source(spec, draw, truth, noise), self._setting
        if self._split.paired:
            setting = replace(setting, pair_numbers=self._document_numbers(spec, draw))
        room = self._maker.shortest(spec).target_tokens - setting.reserve
        worked, words = self._options.worked, self._words
        context = Context(spec, truth, noise, words, source, room, draw, worked, ask, None, setting, self._in_prose)
        context.prepared = self._maker.questions_of(spec)
        draft = self._task.draft_row(context)
        if self._guard:
            draft = replace(draft, filler=self._guard.filler(draft.filler))
        if callable(draft.questions):
            draft = replace(draft, questions=repeatable(draft.questions, truth))
        return context, draft

    def _fit(self, spec: RowSpec, draft: Draft) -> Fitted:
        interleaver = None
        if kind := _INTERLEAVERS.get(self._setting.placing):
            seed = stable_hash(f"{self._seed} {self._stream} {spec.question}")
            draft = (interleaver := kind(draft, self._tools, seed)).draft
        fitted = self._assembler.fit(draft, spec.target_tokens, self._split.reserve, interleaver)
        if self._guard:
            self._guard.check(fitted.layout, is_plain_text=not fitted.answers)
        return fitted

    def row(self, context: Context, draft: Draft, fitted: Fitted) -> Row:
        """Fill the columns."""
        spec, name, task = context.spec, self._options.name, self._task
        if (task.kind == "document") == bool(fitted.answers):
            raise InputError(f"The task '{name}' must draft a question, unless its kind is 'document'.")
        corpus = self._corpus.source_of(context.documents.anchor) if self._corpus else None
        meta = Meta(self._options.source, None if name == task.name else name, corpus=corpus)
        columns: dict[str, Any] = {
            "id": row_id(self._seed, spec),
            "task": task.name,
            "kind": task.kind,
            "n_tokens": fitted.n_tokens,
            "target_tokens": spec.target_tokens,
            "doc_ids": fitted.layout.doc_ids,
        }
        if fitted.answers:
            meta.scenario, meta.altered, meta.any_text = context.stage.scenario, draft.altered, self._any_text
            meta.language = self._setting.language.code
        try:
            if fitted.written:
                pair_id = f"{spec.split}-s{self._seed}-q{spec.question:06}-{context.redraws}"
                columns |= question_columns(fitted, draft.intro, self._level, meta)
                columns |= {"pair_id": pair_id if self._split.paired else None, "answer_source": draft.answer_source}
            else:
                columns["text"] = text_column(fitted, self._level, meta)
            if meta.interleaved:
                model = self._maker.recipe.config.model
                source = model.source if model and draft.answer_source == "model" else draft.answer_source
                meta.interleaved["asked_by"] = {"task": task.name, "kind": task.kind, "answer_source": source}
            if self._options.in_text:
                columns |= {"task": DOCUMENTS, "kind": "document"}
            return Row({**columns, "meta": meta.to_json()}, meta)
        except TypeError as error:
            raise InputError(f"The task '{name}' gave an answer that cannot be stored: {error}.") from None
