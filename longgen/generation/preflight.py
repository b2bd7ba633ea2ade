"""Quick checks, before a run starts, that its plan can be met."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from longgen.core.errors import InputError, Redraw
from longgen.core.model import Pending
from longgen.core.rows import RowSpec
from longgen.generation.assembly.fit import ReserveTooSmall, TooShort
from longgen.generation.drawing import DRAWS, make_row
from longgen.generation.plan import Slots
from longgen.generation.recipe import Recipe
from longgen.generation.row_maker import RowMaker
from longgen.index.side import Side
from longgen.tasks.registry import find_task, wording_of
from longgen.wording.phrasebook import Phrasebook

_TRIAL_ROWS = 12
_TRIAL_TOKENS = 32 * 1024
_LONG_TRIAL_ROWS = 2
_DRAWS_IF_OPTIONAL = 20
_MOST_TOKENS_TO_A_QUESTION = 50_000
_STEP = 64
_MATERIAL = {
    "prose": "prose",
    "code": "source code",
    "table": "tables (see corpus.table)",
    "log": "chats with tool calls",
    "labelled": "labelled items (see corpus.label_field)",
}


def corpus_reuse(recipe: Recipe, slots: Slots) -> float | None:
    """Return how many times over a split uses its most used pool. Raise `InputError` if its side is too small."""
    config = recipe.config
    on_corpus = [n for n, entry in enumerate(config.tasks) if entry.source == "corpus"]
    targets = slots.table["target"][np.isin(slots.table["task"], on_corpus)]
    if recipe.corpus is None or not len(targets):
        return None
    side = recipe.corpus.side(slots.split != "train")
    if not side.tokens or not (config.corpus.repeat or side.could_fill(targets.max())):
        fixes = (
            "Let `longgen init` write a config for it, add documents, "
            + ("lower" if slots.split == "train" else "raise")
            + " corpus.holdout"
        )
        raise InputError(
            f"The corpus is too small for the split '{slots.split}': {len(side.documents):,} of its "
            f"{len(recipe.corpus):,} documents fall to that split, with {side.tokens:,} tokens, and a row needs "
            f"{targets.max():,}. {fixes}"
            + (", ask for shorter rows, or set corpus.repeat: true to repeat text." if side.tokens else ".")
        )
    used = Counter[Side]()
    for task, pool, lengths in slots.lengths_by_pool():
        if task in on_corpus:
            used[recipe.side(slots.split, task, pool)] += int(lengths.sum(dtype=np.int64))
    reuse = max([used.total() / side.tokens, *(tokens / own.tokens for own, tokens in used.items() if own.tokens)])
    if (cap := config.corpus.max_reuse) and reuse > cap:
        raise InputError(
            f"The split '{slots.split}' would use its documents {reuse:.2f} times over, and corpus.max_reuse is "
            f"{cap:g}. Add documents, raise the cap, or cut the split to {int(len(slots) * cap / reuse):,} rows."
        )
    return round(reuse, 3)


def _check_documents(recipe: Recipe, slots: Slots, task: int) -> Iterator[str]:
    """Yield a task's notes on its pools in a split. Raise `InputError` if one cannot fill its rows."""
    entry, corpus = recipe.config.tasks[task], recipe.corpus
    if corpus is None or entry.source != "corpus":
        return
    for pool, lengths in ((pool, lengths) for number, pool, lengths in slots.lengths_by_pool() if number == task):
        side, (sources, types, _) = recipe.side(slots.split, task, pool), recipe.pools[slots.split][task][pool]
        where = f"{entry.name} in the split '{slots.split}'" + f" on {', '.join(sources)}" * bool(sources)
        if not side.tokens or not (recipe.config.corpus.repeat or side.could_fill(lengths.max())):
            what = _MATERIAL[types[0]] if len(types) == 1 else "text"
            raise InputError(
                f"{where} needs {lengths.max():,} tokens of {what}, and that side of the holdout has {side.tokens:,}. "
                "Add some, move some there with corpus.held_out or corpus.holdout, or list the split's other `tasks`."
            )
        try:
            if not recipe.config.corpus.repeat:
                notes = find_task(entry.name)(entry).check_lengths(corpus, side, np.unique(lengths).tolist())
                yield from (f"For {where}, {note}." for note in notes)
        except InputError as error:
            raise InputError(f"For {where}, {error}.") from None


def _check_questions(recipe: Recipe, slots: Slots, task: int) -> None:
    """Raise `InputError` if a task has only the few questions that any text has by accident, and would repeat them."""
    entry, corpus = recipe.config.tasks[task], recipe.corpus
    for pool, lengths in ((pool, lengths) for number, pool, lengths in slots.lengths_by_pool() if number == task):
        if corpus and entry.source == "corpus":
            side = recipe.side(slots.split, task, pool)
            count = find_task(entry.name)(entry).count_questions(corpus, side, int(np.median(lengths)))
            fewest = max(min(len(lengths) / 2, side.tokens / _MOST_TOKENS_TO_A_QUESTION), entry.per_context)
            if count is not None and count < fewest:
                raise InputError(f"The split '{slots.split}' has only {count} questions for {len(lengths):,} rows.")


def _check_wording(recipe: Recipe, slots: Slots, task: int) -> Iterator[str]:
    """Yield notes on a task's options that a split cannot meet in full."""
    config, entry = recipe.config, recipe.config.tasks[task]
    if not (longest := slots.longest_of(task, 1)):
        return
    task_class, where = find_task(entry.name), f"For {entry.name} in the split '{slots.split}'"
    if getattr(entry, "grow_from", None) and config.splits[slots.split].paired:
        yield f"The split '{slots.split}' asks the same questions at every length, so `grow_from` goes by its shortest."
    elif not task_class.multilingual:
        groups = wording_of(task_class, recipe.wording)
        words = Phrasebook(groups, config.corpus.holdout, held_out=slots.split != "train")
        yield from (f"{where}, {note}." for note in task_class(entry).check_options(words, longest[0].target_tokens))


def _smallest_target(maker: RowMaker, specs: Sequence[RowSpec], target: int) -> int:
    """Return the first multiple of `_STEP` from `target` at which all these slots fit without a redraw for length."""
    for spec in specs:
        for _ in range(100):
            target += -target % _STEP
            try:
                maker.draw(replace(spec, target_tokens=target), 0)
            except TooShort as short:
                target = max(short.needed, target + 1)
            except Redraw as failure:
                if not failure.filler_only:
                    break
                target += 1  # there is too little filler, as where the evidence must lie in several documents
            except Pending:
                break
            else:
                break
    return target


def _try_entry(maker: RowMaker, slots: Slots, task: int) -> None:
    """Make a task's shortest few rows in a split. Raise `InputError` if the config or the corpus is at fault."""
    tasks = maker.recipe.config.tasks
    specs, where = slots.shortest_of(task, _TRIAL_ROWS), f"{tasks[task].name} in the split '{slots.split}'"
    specs = specs[: max(_TRIAL_TOKENS // specs[0].target_tokens, 1)] if specs else []
    # A task that may give up its share must do so now, if it could not fill its longest rows later.
    for spec in [*specs, *(slots.longest_of(task, _LONG_TRIAL_ROWS) if tasks[task].optional else ())]:
        try:
            make_row(maker, spec, strict=True, draws=_DRAWS_IF_OPTIONAL if tasks[task].optional else DRAWS)
        except Pending:
            break
        except TooShort:
            trials = [own for n in range(len(tasks)) for own in slots.shortest_of(n, _TRIAL_ROWS)]
            raise InputError(
                f"{spec.target_tokens:,} tokens are too few for {where}: its evidence and question are never cut. "
                f"The smallest length that works for this split is about "
                f"{_smallest_target(maker, trials, spec.target_tokens + 1)}."
            ) from None
        except ReserveTooSmall as small:
            raise InputError(
                f"A gold answer of {where} takes {small.needed} tokens, which is more than the reserve. "
                f"Raise splits.{slots.split}.reserve to {2 * small.needed} or so."
            ) from None
        except Redraw as failure:
            raise InputError(
                f"Cannot make a row of {spec.target_tokens:,} tokens for {where}: {failure.reason}."
            ) from None


def try_rows(maker: RowMaker, plans: Mapping[str, Slots]) -> tuple[list[tuple[str, int, str]], list[str]]:
    """Make a few rows of each task in each split. Raise `InputError` if one fails, unless its task is optional.

    Returns:
        For each optional task that failed, the split, its number in the config and the reason; and the tasks' notes.
    """
    failed: list[tuple[str, int, str]] = []
    notes: list[str] = []
    for slots in plans.values():
        for task, entry in enumerate(maker.recipe.config.tasks):
            try:
                notes += _check_documents(maker.recipe, slots, task)
                notes += _check_wording(maker.recipe, slots, task)
                _try_entry(maker, slots, task)
                if entry.optional:
                    _check_questions(maker.recipe, slots, task)
            except InputError as error:
                if not entry.optional:
                    raise
                failed.append((slots.split, task, str(error)))
    return failed, list(dict.fromkeys(notes))
