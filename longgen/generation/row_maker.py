"""Turns one draw of a planned slot into a row: gives the task its context, fits the draft and fills the columns."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.core.levels import with_level
from longgen.core.model import Pending, Reply, Request
from longgen.core.rows import NUMBERED, Meta, Row, RowSpec, Span
from longgen.core.sampling import pick
from longgen.core.seeding import stable_hash, stream
from longgen.generation.assembly.fit import Assembler, Fitted
from longgen.generation.assembly.formatting import Formatter
from longgen.generation.assembly.late_questions import document_numbers, lengthen, repeatable
from longgen.generation.leak_guard import LeakGuard
from longgen.generation.recipe import Recipe, has_reasoning
from longgen.tasks.base.context import Context, RowSetting
from longgen.tasks.base.draft import Draft
from longgen.tasks.base.markers import GAP, Markers, markers_by_language
from longgen.tasks.base.stage import CorpusFiller, FillerSource, ScenarioFiller
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.registry import find_task, wording_of
from longgen.tasks.world.names import name_pools
from longgen.tasks.world.scenario import Scenario, load_scenarios
from longgen.wording.languages import AUTO, Language, Languages
from longgen.wording.phrasebook import Phrasebook

Ask = Callable[[Sequence[Request]], list[Reply]]


def row_id(seed: int, spec: RowSpec) -> str:
    """Return the id of a slot's row."""
    return f"{spec.split}-s{seed}-{spec.index:06}"


def _no_replies(requests: Sequence[Request]) -> list[Reply]:
    raise Pending(requests)


class _Entry:
    """One entry of the config's `tasks`, ready to draft in one language."""

    def __init__(self, options: TaskOptions, recipe: Recipe, language: Language) -> None:
        self.options, self.language, self.level = options, language, options.chosen_level()
        self.task = find_task(options.name)(options)
        self.stream = f"{self.task.name} {options.source}"  # so that one seed gives each task its own values
        groups = wording_of(type(self.task), recipe.wording, language.code)
        self.markers = Markers(groups)
        holdout = recipe.config.corpus.holdout
        self.words = {held_out: Phrasebook(groups, holdout, held_out=held_out) for held_out in (False, True)}
        formatter = Formatter(recipe.style, has_reasoning(options))
        self.assembler = Assembler(recipe.tokenizer, type(self.task), groups, formatter)


class RowMaker:
    """Makes the rows of one recipe. Keep one per process, so that its parsed wording is reused."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._config = recipe.config
        self._bands = {name: split.bands for name, split in recipe.config.splits.items()}
        self._entries: dict[tuple[int, str], _Entry] = {}

    def __reduce__(self) -> tuple[type["RowMaker"], tuple[Recipe]]:
        return RowMaker, (self.recipe,)

    @cached_property
    def _languages(self) -> Languages:
        return Languages(self.recipe.wording)

    def _entry(self, spec: RowSpec, draw: int) -> _Entry:
        """Return a slot's task in the language that it is asked in."""
        options, code = self._config.tasks[spec.task], self._config.language
        if not self._multilingual[spec.task]:
            code = "en"
        elif code == AUTO:
            assert self.recipe.corpus is not None
            code = self._languages.of(self.recipe.corpus.passage(self._anchor(spec, draw), 2000).text).code
        if (spec.task, code) not in self._entries:
            self._entries[spec.task, code] = _Entry(options, self.recipe, self._languages[code])
        return self._entries[spec.task, code]

    def _anchor(self, spec: RowSpec, draw: int) -> int:
        side = self.recipe.side(spec.split, spec.task, spec.pool)
        return side.anchor(spec.question, stable_hash(f"{self._config.seed} {spec.split} {draw}") >> 16)

    @cached_property
    def _multilingual(self) -> list[bool]:
        return [find_task(options.name).multilingual for options in self._config.tasks]

    @cached_property
    def _scenarios(self) -> dict[str, Scenario]:
        return load_scenarios(self.recipe.wording)

    @cached_property
    def markers(self) -> dict[str, Markers]:
        """The lines that open and close the documents of a prompt, by language."""
        return markers_by_language(self.recipe.wording)

    def shortest(self, spec: RowSpec) -> RowSpec:
        """Return the slot at the shortest length that its question is asked at."""
        paired = self._config.splits[spec.split].paired
        return replace(spec, target_tokens=self._bands[spec.split][0].low) if paired else spec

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
        context, draft = self._draft(spec, draw, refill, ask)
        if callable(draft.questions) and self._config.splits[spec.split].paired:
            # Every row of the pair starts from the same shortest row, so its filler must not depend on the row.
            core_context, core = self._draft(replace(self.shortest(spec), index=-1 - spec.question), draw, 0, ask)
            core.numbers = self._document_numbers(spec, draw)
            fitted = self._fit(core_context, core)
            if spec.target_tokens > core_context.spec.target_tokens:
                numbers = self._document_numbers(spec, draw)
                fitted = self._fit(context, lengthen(core, fitted.layout, draft.filler, numbers, context.noise))
        else:
            fitted = self._fit(context, draft)
        return self._row(context, draft, fitted)

    def _document_numbers(self, spec: RowSpec, draw: int) -> Iterator[int]:
        rng = stream(self._config.seed, "numbers", spec.split, spec.question, draw)
        return document_numbers(rng, self._bands[spec.split][-1].high)

    def _stage(self, entry: _Entry, spec: RowSpec, draw: int, truth: Random, filler_rng: Random) -> FillerSource:
        held_out, corpus = spec.split != "train", self.recipe.corpus
        pools = name_pools(self._config.corpus.holdout, held_out)
        if entry.options.source == "world":
            name = pick(truth, entry.options.scenarios or sorted(self._scenarios))
            if name not in self._scenarios:
                raise InputError(f"There is no scenario '{name}'. {nearest(name, self._scenarios)}")
            return ScenarioFiller(self._scenarios[name], pools, truth, filler_rng, spec.target_tokens)
        assert corpus is not None
        side, anchor = self.recipe.side(spec.split, spec.task, spec.pool), self._anchor(spec, draw)
        words, repeat = entry.words[held_out], self._config.corpus.repeat
        return CorpusFiller(corpus, side, anchor, words, pools, truth, filler_rng, spec.target_tokens, repeat)

    def _is_on_prose(self, spec: RowSpec) -> bool:
        return self.recipe.pools[spec.split][spec.task][spec.pool].types == ("prose",)

    def _guard(self, spec: RowSpec) -> LeakGuard | None:
        """Return the guard for a held-out row on the corpus. Nothing can leak into any other row."""
        if spec.split == "train" or self.recipe.corpus is None or self._config.tasks[spec.task].source != "corpus":
            return None
        return LeakGuard(self.recipe.corpus, is_prose=self._is_on_prose(spec))

    def _draft(self, spec: RowSpec, draw: int, refill: int, ask: Ask) -> tuple[Context, Draft]:
        config, entry = self._config, self._entry(spec, draw)
        truth = stream(config.seed, "truth", entry.stream, spec.split, spec.question, draw)
        filler_rng = stream(config.seed, "filler", entry.stream, spec.split, spec.index, draw, refill)
        stage = self._stage(entry, spec, draw, truth, filler_rng)
        room = self.shortest(spec).target_tokens - config.splits[spec.split].reserve
        words = entry.words[spec.split != "train"]
        split, worked = config.splits[spec.split], entry.options.worked
        numbers = self._document_numbers(spec, draw) if split.paired else None
        measure, count = partial(entry.assembler.measure, worked=worked), self.recipe.tokenizer.count
        setting = RowSetting(split.reserve, entry.language, self._languages, entry.markers, count, measure, numbers)
        context = Context(spec, truth, filler_rng, words, stage, room, draw, worked, ask, None, setting)
        draft = entry.task.draft_row(context)
        if guard := self._guard(spec):
            draft = replace(draft, filler=guard.filler(draft.filler))
        if callable(draft.questions):
            draft = replace(draft, questions=repeatable(draft.questions, truth))
        return context, draft

    def _fit(self, context: Context, draft: Draft) -> Fitted:
        spec = context.spec
        entry, reserve = self._entry(spec, context.redraws), self._config.splits[spec.split].reserve
        fitted = entry.assembler.fit(draft, spec.target_tokens, reserve=reserve, worked=context.worked)
        if guard := self._guard(spec):
            guard.check(fitted.layout, is_plain_text=not fitted.answers)
        return fitted

    def _row(self, context: Context, draft: Draft, fitted: Fitted) -> Row:
        spec, seed = context.spec, self._config.seed
        entry = self._entry(spec, context.redraws)
        options, task = entry.options, entry.task
        corpus = None if context.simulated else context.documents.corpus.source_of(context.documents.anchor)
        meta = Meta(options.source, None if options.name == task.name else options.name, corpus=corpus)
        columns = {
            "id": row_id(seed, spec),
            "task": task.name,
            "kind": task.kind,
            "n_tokens": fitted.n_tokens,
            "target_tokens": spec.target_tokens,
            "doc_ids": fitted.layout.doc_ids,
        }
        if (task.kind == "document") == bool(fitted.answers):
            raise InputError(f"The task '{options.name}' must draft a question, unless its kind is 'document'.")
        if not fitted.answers:
            return Row({**columns, "text": fitted.layout.messages[0]["content"], "meta": meta.to_json()})
        meta = replace(
            meta,
            scenario=context.stage.scenario,
            altered=draft.altered,
            intro=(0, len(draft.intro)),
            language=entry.language.code,
            proof=fitted.answers[0].question.proof,
            difficulty=entry.level,
            any_text=not context.simulated and task.is_on_prose() and not self._is_on_prose(spec),
        )
        paired = self._config.splits[spec.split].paired
        pair_id = f"{spec.split}-s{seed}-q{spec.question:06}-{context.redraws}" if paired else None
        try:
            return Row({**columns, "pair_id": pair_id, "answer_source": draft.answer_source, **_chat(fitted, meta)})
        except TypeError as error:
            raise InputError(f"The task '{options.name}' gave an answer that cannot be stored: {error}.") from None


def _chat(fitted: Fitted, meta: Meta) -> dict[str, Any]:
    """Return the columns that hold a row's prompt, its answers and their evidence. `meta.difficulty` is its level."""
    assert fitted.formatted
    arranged = fitted.formatted.arranged
    places = [
        {(s["message"], s["start"], s["end"]) for evidence in own.evidence for s in fitted.layout.locate(evidence)}
        for own in fitted.answers
    ]
    order = {place: n for n, place in enumerate(sorted(set().union(*places)))}
    parts = arranged.context
    evidence = [
        Span(message=parts[turn].message, start=parts[turn].start + start, end=parts[turn].start + end)
        for turn, start, end in order
    ]
    intro = (parts[0].start, parts[0].start + meta.intro[1])
    meta = replace(meta, intro=intro, question=arranged.question, format=fitted.formatted.stored.to_dict())
    first = fitted.answers[0]
    answer = first.answer
    difficulties = [with_level(own.question.difficulty, meta.difficulty) for own in fitted.answers]
    if len(fitted.answers) == 1:
        meta = replace(meta, scoring=first.scoring, difficulty=difficulties[0], subject=first.question.subject)
    else:
        answer = [own.answer for own in fitted.answers]
        questions = [
            {"span": span, "difficulty": difficulty, "evidence": sorted(order[p] for p in own_places)}
            | ({"subject": answered.question.subject} if answered.question.subject else {})
            for answered, difficulty, span, own_places in zip(
                fitted.answers, difficulties, fitted.question_spans, places, strict=True
            )
        ]
        meta = replace(
            meta, scoring={"type": NUMBERED, "parts": [a.scoring for a in fitted.answers]}, questions=questions
        )
    return {
        **fitted.formatted.columns,
        "answer": json.dumps(answer, ensure_ascii=False),
        "evidence": evidence,
        "depth": _depth(evidence, intro[1], parts[0].end + len(GAP)) if len(parts) == 1 else None,
        "meta": meta.to_json(),
    }


def _depth(evidence: Sequence[Span], start: int, end: int) -> float | None:
    """Return the share of the other text from `start` to `end` that comes before lone evidence."""
    if len(evidence) != 1:
        return None
    before, after = evidence[0]["start"] - start, end - evidence[0]["end"]
    return round(before / (before + after), 4)
