"""One slot in, one row out."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from longgen.assemble.fit import Assembler, Fitted, ReserveTooSmall
from longgen.core.errors import InputError, nearest
from longgen.core.model import Reply, Request
from longgen.core.rows import RowSpec
from longgen.core.sampling import pick
from longgen.core.seeding import stable_hash, stream
from longgen.drafting.draft import Draft, Redraw
from longgen.drafting.stage import CorpusStage, Stage, WorldStage
from longgen.drafting.task import Context, Pending, TaskOptions
from longgen.pipeline.recipe import Recipe
from longgen.registry import find_task, wording_of
from longgen.wording.phrasebook import Phrasebook
from longgen.world.names import name_pools
from longgen.world.scenario import Scenario, load_scenarios

DRAWS = 40
"""How often a slot is drawn before it is given up."""
REFILLS = 4
"""How many other fillers one truth is tried with."""

Ask = Callable[[Sequence[Request]], list[Reply]]
Row = dict[str, Any]


def row_id(seed: int, spec: RowSpec) -> str:
    return f"{spec.split}-s{seed}-{spec.index:06}"


def _no_replies(requests: Sequence[Request]) -> list[Reply]:
    raise Pending(requests)


class _Entry:
    """One entry of the config's `tasks`, ready to draft."""

    def __init__(self, options: TaskOptions, recipe: Recipe) -> None:
        self.options = options
        self.task = find_task(options.name)(options)
        self.stream = f"{self.task.name} {options.source}"  # so that one seed gives each task its own values
        groups = wording_of(type(self.task), recipe.wording)
        holdout = recipe.config.corpus.holdout
        self.words = {held_out: Phrasebook(groups, holdout, held_out=held_out) for held_out in (False, True)}
        self.assembler = Assembler(recipe.tokenizer, groups)


class RowMaker:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self._config = recipe.config
        self._entries = [_Entry(options, recipe) for options in recipe.config.tasks]
        self._shortest = {name: split.bands[0].low for name, split in recipe.config.splits.items()}

    @cached_property
    def _scenarios(self) -> dict[str, Scenario]:
        return load_scenarios(self.recipe.wording)

    def _stage(self, entry: _Entry, spec: RowSpec, draw: int, truth: Random, noise: Random) -> Stage:
        held_out, corpus = spec.split != "train", self.recipe.corpus
        pools = name_pools(self._config.corpus.holdout, held_out)
        if entry.options.source == "world":
            name = pick(truth, entry.options.scenarios or sorted(self._scenarios))
            if name not in self._scenarios:
                raise InputError(f"There is no scenario '{name}'. {nearest(name, self._scenarios)}")
            return WorldStage(self._scenarios[name], pools, truth, noise, spec.target_tokens)
        assert corpus is not None
        side = corpus.side(held_out)
        anchor = side.anchor(spec.question, stable_hash(f"{self._config.seed} {spec.split} {draw}") >> 16)
        words, repeat = entry.words[held_out], self._config.corpus.repeat
        return CorpusStage(corpus, side, anchor, words, pools, truth, noise, spec.target_tokens, repeat)

    def draw(self, spec: RowSpec, draw: int, refill: int = 0, ask: Ask = _no_replies) -> Row:
        """One try at a slot: `draw` numbers its truths, and `refill` the fillers for one truth.

        Raises `Redraw` if this try makes no row, and `Pending` if it waits for a model.
        """
        config, entry = self._config, self._entries[spec.task]
        split = config.splits[spec.split]
        truth = stream(config.seed, "truth", entry.stream, spec.split, spec.question, draw)
        noise = stream(config.seed, "filler", entry.stream, spec.split, spec.index, draw, refill)
        stage = self._stage(entry, spec, draw, truth, noise)
        room = (self._shortest[spec.split] if split.paired else spec.target_tokens) - split.reserve
        words = entry.words[spec.split != "train"]
        context = Context(spec, truth, noise, words, stage, room, draw, entry.options.worked, ask)
        draft = entry.task.draft(context)
        fitted = entry.assembler.fit(draft, spec.target_tokens, reserve=split.reserve, worked=context.worked)
        return self._row(spec, draw, stage, draft, fitted)

    def make(self, spec: RowSpec, redraws: Counter[str], *, strict: bool = False) -> Row:
        """Draw a slot until it gives a row, counting the reasons. The last `Redraw` is raised if none does.

        With `strict`, a program's answer that outgrows the reserve is not redrawn.
        """
        return self._search(spec, redraws, strict)[1]

    def _search(self, spec: RowSpec, redraws: Counter[str], strict: bool) -> tuple[int, Row]:
        draw = refill = 0
        shortest = self._shortest[spec.split]
        if self._config.splits[spec.split].paired and spec.target_tokens > shortest:
            # The shortest row of a pair is the hardest to fit, so it settles which question they all pose.
            draw, _ = self._search(replace(spec, target_tokens=shortest), Counter(), strict)
        for left in reversed(range(DRAWS)):
            try:
                return draw, self.draw(spec, draw, refill)
            except Redraw as redraw:
                redraws[redraw.reason] += 1
                if not left or (strict and isinstance(redraw, ReserveTooSmall) and redraw.by_program):
                    raise
                draw, refill = (draw, refill + 1) if redraw.filler_only and refill < REFILLS else (draw + 1, 0)
        raise AssertionError("the last draw returns or raises")

    def _row(self, spec: RowSpec, draw: int, stage: Stage, draft: Draft, fitted: Fitted) -> Row:
        entry, woven = self._entries[spec.task], fitted.woven
        meta: dict[str, Any] = {"source": entry.options.source}
        if entry.options.name != entry.task.name:
            meta["task_class"] = entry.options.name
        row: Row = {
            "id": row_id(self._config.seed, spec),
            "task": entry.task.name,
            "kind": entry.task.kind,
            "n_tokens": fitted.n_tokens,
            "target_tokens": spec.target_tokens,
            "doc_ids": list(woven.doc_ids),
        }
        if not draft.question:
            return row | {"text": woven.messages[0]["content"], "meta": json.dumps(meta)}
        meta |= {
            "scenario": stage.scenario,
            "difficulty": draft.difficulty,
            "scoring": draft.scoring,
            "altered": draft.altered,
            "intro": woven.intro,
            "question": woven.question,
        }
        paired = self._config.splits[spec.split].paired
        return row | {
            "pair_id": f"{spec.split}-s{self._config.seed}-q{spec.question:06}-{draw}" if paired else None,
            "prompt": woven.messages,
            "completion": fitted.completion,
            "answer": json.dumps(fitted.answer, ensure_ascii=False),
            "evidence": woven.evidence,
            "depth": woven.depth,
            "answer_source": draft.answer_source,
            "meta": json.dumps(meta, ensure_ascii=False),
        }
