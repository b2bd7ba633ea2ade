"""Finds which tasks a split's side of the corpus suits, and up to what length, by making trial rows."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from longgen.core.errors import InputError, Redraw
from longgen.core.progress import progress
from longgen.core.rows import RowSpec
from longgen.generation.drawing import make_row
from longgen.generation.recipe import Recipe
from longgen.generation.row_maker import RowMaker
from longgen.tasks.registry import find_task

SHORTEST = 2048
_USUAL_SHORTEST = 4096
_TRIAL_TOKENS = 48 * 1024
_FEWEST_TRIALS = 3
_DRAWS = 20
"""Half of what a real run allows, so that rows which pass here will not be missing there."""
_SUPPLY = {"excerpts": 2, "whole": 1}
"""A side must hold a row so many times over, by the task's `context`."""


class SplitChoice(NamedTuple):
    """The tasks of a split, by their numbers in the config, its lengths, and the source that allows no longer ones."""

    tasks: list[int]
    lengths: list[int]
    limited_by: str

    @property
    def low(self) -> int:
        """The shortest length."""
        return self.lengths[0]

    @property
    def high(self) -> int:
        """The longest length."""
        return self.lengths[-1]


def _can_fill(maker: RowMaker, split: str, task: int, length: int) -> bool:
    recipe, entry = maker.recipe, maker.recipe.config.tasks[task]
    if recipe.corpus is None or (side := recipe.side(split, task, 0)).tokens < _SUPPLY[entry.context] * length:
        return False
    try:
        find_task(entry.name)(entry).check_lengths(recipe.corpus, side, [length])
        for n in range(max(_TRIAL_TOKENS // length, _FEWEST_TRIALS)):
            make_row(maker, RowSpec(split, n, task, length, 0.5, n, n), draws=_DRAWS)
    except (InputError, Redraw):
        return False
    return True


def choose_split(
    recipe: Recipe,
    split: str,
    ways: Sequence[Sequence[int]],
    needed: Mapping[str, Sequence[Sequence[int]]],
    longest: int,
) -> SplitChoice | None:
    """Return the greatest lengths at which every source keeps a task that it needs, or None if no task suits any.

    Args:
        recipe: Has the entries to try, which the other arguments give by their numbers.
        split: The split's name.
        ways: For each task, its entries. The first that passes at the shortest and the longest length is chosen.
        needed: For each source, lists of entries. One must be kept of the first list in which any passes at all.
        longest: The longest length to try.
    """
    maker, tried = RowMaker(recipe), {n for own in ways for n in own}
    can_fill = cache(lambda task, length: task in tried and _can_fill(maker, split, task, length))
    ladder = sorted({longest, *(SHORTEST << n for n in range((longest // SHORTEST).bit_length()))})
    if split == "train" and recipe.corpus and len((side := recipe.corpus.side(False)).documents) == 1:
        ladder = sorted({*ladder, min(side.tokens // 1024 * 1024, longest)})  # a row with nearly all of the document

    def first_to_pass(tasks: Sequence[int], low: int, high: int) -> int | None:
        return next((task for task in tasks if can_fill(task, low) and can_fill(task, high)), None)

    with progress(f"Trying tasks for {split}", len(ways), "tasks") as advance:
        for low in dict.fromkeys([min(_USUAL_SHORTEST, longest), SHORTEST]):
            lengths, limited_by = [length for length in ladder if length >= low], None
            for source, lists in needed.items():
                if tasks := next((tasks for tasks in lists if first_to_pass(tasks, low, low) is not None), None):
                    limited_by = limited_by or source
                    while first_to_pass(tasks, low, lengths[-1]) is None:
                        lengths, limited_by = lengths[:-1], source
            if limited_by:
                kept = []
                for own in ways:
                    kept.append(first_to_pass(own, low, lengths[-1]))
                    advance(1)
                return SplitChoice([task for task in kept if task is not None], lengths, limited_by)
    return None
