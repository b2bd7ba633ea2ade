"""Deals a teacher's accepted questions out to a split's rows."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from operator import attrgetter
from typing import TypeVar

from longgen.core.sampling import GOLDEN
from longgen.tasks.taught.grounding import contains_phrase
from longgen.tasks.taught.questions import TaughtQuestion
from longgen.tasks.taught.study import Study

T = TypeVar("T")
Rows = dict[int, list[TaughtQuestion]]
"""The questions of each row, by its `RowSpec.question`."""


def in_turns(streams: Iterable[Iterator[T]]) -> Iterator[T]:
    """Yield an item of each stream in turn, until all have ended."""
    running = list(streams)
    while running:
        still_running = []
        for items in running:
            for item in islice(items, 1):
                still_running.append(items)
                yield item
        running = still_running


def _can_withhold(study: Study, question: TaughtQuestion, room: int) -> bool:
    """Return whether a question has passed as unanswerable, and what it would then show fits its room."""
    shown = question.withheld.shown if question.withheld else ()
    return bool(question.withheld) and question.tokens + sum(run.tokens(study.corpus) for run in shown) <= room


def _gives_away(question: TaughtQuestion, others: Sequence[TaughtQuestion]) -> bool:
    """Return whether a question has the short answer of another in its row, or the other way round."""
    pairs = chain.from_iterable(((question, other), (other, question)) for other in others)
    return any(one.form.is_short and contains_phrase(other.text, one.answer) for one, other in pairs)


def deal(
    study: Study, accepted: Sequence[TaughtQuestion], seats: Sequence[tuple[int, int]], unanswerable: float
) -> tuple[Rows, list[int]]:
    """Take the forms in turn, and spread each over all the lengths that its questions fit.

    Args:
        study: The material.
        accepted: The questions. Those that the checker knows by heart are taken last.
        seats: For each question that is wanted, its room and its row, in increasing order.
        unanswerable: The most of them to ask without their evidence.

    Returns:
        The questions of each row, and the room in each seat that is still free.
    """
    by_form, rows, free = defaultdict(list), defaultdict[int, list[TaughtQuestion]](list), list(seats)
    for question in sorted(accepted, key=attrgetter("is_remembered")):
        by_form[question.form].append(question)
    ordered = list(enumerate(in_turns(map(iter, by_form.values()))))
    chosen, spare = ordered[: len(seats)], ordered[len(seats) :]
    places: dict[int, tuple[int, int]] = {}
    # The largest go first, since a small question could take the only row that a large one fits.
    for number, question in [*sorted(chosen, key=lambda pair: -pair[1].tokens), *spare]:
        first = bisect_left(free, (question.tokens, 0))
        start = first + int(number * GOLDEN % 1 * (len(free) - first))
        fitting = chain(range(start, len(free)), range(first, start))
        if (place := next((n for n in fitting if not _gives_away(question, rows[free[n][1]])), None)) is not None:
            places[number] = free.pop(place)
            rows[places[number][1]].append(question)
    able = (ordered[n][1] for n, (room, _) in sorted(places.items()) if _can_withhold(study, ordered[n][1], room))
    withheld = set(islice(able, math.ceil(unanswerable * len(places))))
    dealt = {row: [q if q in withheld else replace(q, withheld=None) for q in own] for row, own in rows.items()}
    return dealt, [room for room, _ in free]
