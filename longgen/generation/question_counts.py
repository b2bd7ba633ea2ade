"""Compares the questions that a split asks with the distinct ones that its material holds."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress

import numpy as np

from longgen.core.errors import Redraw
from longgen.core.interleaving import each_alone
from longgen.generation.drawing import make_row
from longgen.generation.plan import Slots
from longgen.generation.row_maker import RowMaker
from longgen.tasks.real_text.proof_tools import QuestionReader
from longgen.tasks.registry import find_task, wording_of

QuestionCounts = Mapping[str, Mapping[str, int]]

_TRIAL_ROWS, _TRIAL_TOKENS = 40, 1024**2
_AMPLE = 10
"""With so many times as many candidates as questions, none is tried."""
_FEWEST_REPEATS = 3


def _distinct_in_trial(maker: RowMaker, slots: Slots, task: int) -> float:
    """Estimate an entry's distinct questions from how often two rows of a sample ask the same one, in any phrasing."""
    table, asked = slots.table, Counter[tuple[str, ...]]()
    numbers = np.flatnonzero(table["task"] == task)
    numbers = np.sort(numbers[np.unique(table["question"][numbers], return_index=True)[1]])[:_TRIAL_ROWS]
    task_class, readers = find_task(maker.recipe.config.tasks[task].name), dict[str, QuestionReader]()
    for number in numbers[table["target"][numbers].cumsum() <= _TRIAL_TOKENS].tolist():
        with suppress(Redraw):
            row = make_row(maker, slots[number])
            if (code := row.meta.language) not in readers:
                readers[code] = QuestionReader(wording_of(task_class, maker.recipe.wording, code))
            for question in (own for alone in each_alone(row, maker.markers[code].end) for own in alone.questions):
                read = readers[code].read(question.text) if question.subject else None
                asked[
                    (read.form, question.subject, read.rest, *sorted(read.slots.values()))
                    if read
                    else (row.id, question.text)
                ] += 1
    repeats = sum(math.comb(times, 2) for times in asked.values())
    return max(math.comb(asked.total(), 2) / repeats, len(asked)) if repeats >= _FEWEST_REPEATS else math.inf


def count_questions(maker: RowMaker, slots: Slots) -> QuestionCounts:
    """Return the questions `asked` and the `distinct` ones, for each task whose questions can run out.

    A task counts its candidates, of which a draft may reject many. So where they are scarce, some rows are tried.
    """
    recipe, counts = maker.recipe, defaultdict[str, Counter[str]](Counter)
    candidates: dict[tuple[str, object], int] = {}  # entries of one task on the same documents share their questions
    entries, split = defaultdict[str, set[int]](set), recipe.config.splits[slots.split]
    for task, pool, lengths in slots.lengths_by_pool():
        entry = recipe.config.tasks[task]
        if recipe.corpus is not None and entry.source == "corpus":
            side, length = recipe.side(slots.split, task, pool), lengths.min() if split.paired else np.median(lengths)
            if (count := find_task(entry.name)(entry).count_questions(recipe.corpus, side, int(length))) is not None:
                candidates[entry.name, side] = max(count, candidates.get((entry.name, side), 0))
                rows = len(lengths) // (len(split.bands) if split.paired else 1)
                counts[entry.name]["asked"] += entry.per_context * rows
                entries[entry.name].add(task)
    for name, count_of in counts.items():
        most = sum(count for (other, _), count in candidates.items() if other == name)
        is_scarce = most < _AMPLE * count_of["asked"]
        tried = sum(_distinct_in_trial(maker, slots, task) for task in entries[name]) if is_scarce else math.inf
        count_of["distinct"] = round(min(most, tried))
    return {name: dict(count) for name, count in counts.items()}


def notes_on_repeats(split: str, counts: QuestionCounts) -> Iterator[str]:
    """Yield a note for each task that is asked for more questions than its material holds."""
    for name, count in counts.items():
        if count["asked"] > count["distinct"]:
            yield (
                f"The split '{split}' asks {count['asked']:,} questions of {name}, and its material holds about "
                f"{count['distinct']:,} distinct ones, so some will repeat. Add material, or lower the task's weight."
            )
