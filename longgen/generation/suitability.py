"""Finds which tasks a split's side of the corpus suits, and up to what length, by making trial rows."""

from collections.abc import Iterable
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
_SUPPLY = 2
"""A side must hold a row so many times over."""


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
    if recipe.corpus is None or (side := recipe.side(split, task, 0)).tokens < _SUPPLY * length:
        return False
    try:
        find_task(entry.name)(entry).check_lengths(recipe.corpus, side, [length])
        for n in range(max(_TRIAL_TOKENS // length, _FEWEST_TRIALS)):
            make_row(maker, RowSpec(split, n, task, length, 0.5, n, n), draws=_DRAWS)
    except (InputError, Redraw):
        return False
    return True


def choose_split(recipe: Recipe, split: str, tasks: Iterable[int], longest: int) -> SplitChoice | None:
    """Return the greatest lengths at which every source that suits any task keeps one, or None if none does.

    Each of `tasks` must name one source as its `corpus`.
    """
    maker, tasks = RowMaker(recipe), list(tasks)
    can_fill = cache(lambda task, length: _can_fill(maker, split, task, length))
    ladder = sorted({longest, *(SHORTEST << n for n in range((longest // SHORTEST).bit_length()))})
    with progress(f"Trying tasks for {split}", len(tasks), "tasks") as advance:
        for low in dict.fromkeys([min(_USUAL_SHORTEST, longest), SHORTEST]):
            reach: dict[str, dict[int, int]] = {}
            for task in tasks:
                if can_fill(task, low):
                    reached = next(length for length in reversed(ladder) if length <= low or can_fill(task, length))
                    reach.setdefault((recipe.config.tasks[task].corpus or [""])[0], {})[task] = reached
                advance(low != SHORTEST or longest == SHORTEST)
            if reach:
                high, source = min((max(by_task.values()), name) for name, by_task in reach.items())
                kept = sorted(
                    task
                    for by_task in reach.values()
                    for task in by_task
                    if by_task[task] >= high and can_fill(task, high)
                )
                return SplitChoice(kept, [length for length in ladder if low <= length <= high], source)
    return None
