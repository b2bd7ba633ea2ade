"""Compares the questions that a split asks with the distinct ones that its material holds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from longgen.generation.plan import Slots
from longgen.generation.recipe import Recipe
from longgen.tasks.registry import find_task

QuestionCounts = Mapping[str, Mapping[str, int]]


def count_questions(recipe: Recipe, slots: Slots) -> QuestionCounts:
    """Return the questions `asked` and the `distinct` ones, for each task whose questions can run out."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    distinct: dict[tuple[str, object], int] = {}  # two entries of one task on the same documents share their questions
    split = recipe.config.splits[slots.split]
    for task, pool, lengths in slots.lengths_by_pool():
        entry = recipe.config.tasks[task]
        if recipe.corpus is not None and entry.source == "corpus":
            side, length = recipe.side(slots.split, task, pool), lengths.min() if split.paired else np.median(lengths)
            if (count := find_task(entry.name)(entry).count_questions(recipe.corpus, side, int(length))) is not None:
                distinct[entry.name, side] = max(count, distinct.get((entry.name, side), 0))
                counts[entry.name]["asked"] += (
                    entry.per_context * len(lengths) // (len(split.bands) if split.paired else 1)
                )
    for (name, _), count in distinct.items():
        counts[name]["distinct"] += count
    return {name: dict(count) for name, count in counts.items()}


def notes_on_repeats(split: str, counts: QuestionCounts) -> Iterator[str]:
    """Yield a note for each task that is asked for more questions than its material holds."""
    for name, count in counts.items():
        if count["asked"] > count["distinct"]:
            yield (
                f"The split '{split}' asks {count['asked']:,} questions of {name}, and its material holds about "
                f"{count['distinct']:,} distinct ones, so some will repeat. Add material, or lower the task's weight."
            )
