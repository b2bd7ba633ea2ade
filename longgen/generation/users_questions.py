"""Deals the user's own questions out to a split's slots: each at most once for a length, and only where it fits."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, permutations

import numpy as np

from longgen.core.errors import InputError
from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.core.rows import RowSpec
from longgen.core.seeding import stream
from longgen.core.units import format_length
from longgen.generation.assembly.fit import TooShort
from longgen.generation.plan import Slots
from longgen.generation.row_maker import RowMaker
from longgen.tasks.registry import find_task

_HEADER_TOKENS = 12
"""What a document's header takes besides its title."""
_ANSWER_TOKENS = 12
"""What a completion takes besides its answer."""
_MARGIN = 32
"""The wording varies from row to row, and the index's token counts are near but not exact."""
_LOOKED_AHEAD = 200
_NAMED = 8


class _Dealer:
    """Hands out the questions of one task's pool, to slots that come in order of length."""

    def __init__(self, maker: RowMaker, first: RowSpec) -> None:
        recipe = maker.recipe
        assert recipe.corpus is not None
        self._corpus, self._count = recipe.corpus, recipe.tokenizer.count
        self._reserve = recipe.config.splits[first.split].reserve
        self._per_row = recipe.config.tasks[first.task].per_context
        self.questions = recipe.side(first.split, first.task, first.pool).questions
        self._tokens = cache(self._tokens_of)
        order = list(range(len(self.questions)))
        stream(recipe.config.seed, "questions", first.split, first.task, first.pool).shuffle(order)
        self._waiting = deque(order)
        placing = recipe.config.row_form(first.split, recipe.config.tasks[first.task]).placing
        self._frame = self._frame_tokens(maker, first) + TOKENS_AROUND_A_QUESTION[placing] * (self._per_row - 1)

    def _tokens_of(self, number: int) -> float:
        """Return what a question and its documents add to a row, or infinity if its answer outgrows the reserve."""
        question = self.questions[number]
        answer = max(map(self._count, question.answers)) + _ANSWER_TOKENS
        if 0 < self._reserve < answer:
            return float("inf")
        documents = (self._corpus.lengths[n] + self._count(self._corpus.title(n)) for n in question.documents)
        shown = int(sum(documents)) + _HEADER_TOKENS * len(question.documents)
        return shown + self._count(question.text) + answer * (not self._reserve)

    def _frame_tokens(self, maker: RowMaker, spec: RowSpec) -> float:
        """Return what a row takes besides that, which the assembler tells when it is asked for a row with no room."""
        for number in (number for number in self._waiting if self._tokens(number) < float("inf")):
            try:
                maker.draw(replace(spec, target_tokens=1, asks=(number,)), 0)
            except TooShort as short:
                return short.needed - self._tokens(number) + _MARGIN * self._per_row
        return 0

    def fits(self, numbers: Sequence[int], length: int) -> bool:
        """Return whether some questions fit in one row of a length."""
        return self._frame + sum(map(self._tokens, numbers)) <= length

    def _go_together(self, numbers: Sequence[int]) -> bool:
        """Return whether some questions have documents of their own, and none holds another's answer."""
        questions = [self.questions[number] for number in numbers]
        return not any(
            set(one.documents) & set(other.documents)
            or any(answer.lower() in other.text.lower() for answer in one.answers)
            for one, other in permutations(questions, 2)
        )

    def deal(self, length: int, rows: int) -> list[tuple[int, ...]]:
        """Return the questions of up to so many rows of one length. Those that have waited longest come first."""
        waiting, hands, too_long = self._waiting, list[tuple[int, ...]](), list[int]()
        while waiting and len(hands) < rows:
            hand, for_later = list[int](), list[int]()
            while waiting and len(hand) < self._per_row and len(for_later) < _LOOKED_AHEAD:
                if not self.fits([number := waiting.popleft()], length):
                    too_long.append(number)
                elif not hand or (self.fits([*hand, number], length) and self._go_together([*hand, number])):
                    hand.append(number)
                else:
                    for_later.append(number)
            waiting.extendleft(reversed(for_later))
            hands += [tuple(hand)] if hand else []
        waiting.extendleft(reversed(too_long))
        waiting.extend(number for hand in hands for number in hand)
        return hands

    def too_long(self, length: int) -> list[str]:
        """Return the ids of the questions that do not fit a length."""
        return [self.questions[n].id for n in range(len(self.questions)) if not self.fits([n], length)]


def deal_questions(maker: RowMaker, slots: Slots) -> tuple[Slots, list[str]]:
    """Return a split's slots with their questions, less those that get none, and notes on what is not asked."""
    config, table = maker.recipe.config, slots.table
    split, asks, kept = config.splits[slots.split], dict[int, tuple[int, ...]](), np.ones(len(table), bool)
    too_long: dict[str, list[str]] = {}
    for task, pool, _ in slots.lengths_by_pool():
        if not find_task(config.tasks[task].name).asks_users_questions:
            continue
        places = np.flatnonzero((table["task"] == task) & (table["pool"] == pool))
        places = places[np.lexsort((table["ordinal"][places], table["target"][places]))].tolist()
        if not (dealer := _Dealer(maker, slots[places[0]])).questions:
            continue  # the task's first row says what is wrong
        hands: list[tuple[int, ...]] = []
        for length, group in groupby(places, key=lambda place: int(table["target"][place])):
            same_length = list(group)
            if not split.paired or length == split.bands[0].low:  # the longer rows of a pair ask what the shortest does
                hands = dealer.deal(length, len(same_length))
            asks |= zip(same_length, hands, strict=False)
            kept[same_length[len(hands) :]] = False
        for band in split.bands[:1] if split.paired else split.bands:
            lengths = table["target"][places]
            longest = int(lengths[lengths <= band.high].max(initial=band.low))
            too_long.setdefault(format_length(band.high), []).extend(dealer.too_long(longest))
    too_long = {length: sorted(set(ids)) for length, ids in too_long.items() if ids}
    notes = list(_notes(slots.split, too_long, len(table), int(kept.sum())))
    if not kept.any():
        raise InputError(f"{notes[0]} No question is left. Ask for longer rows, or for long answers a larger reserve.")
    numbers = np.cumsum(kept) - 1
    return Slots(slots.split, 0, table[kept], {int(numbers[n]): hand for n, hand in asks.items()}, too_long), notes


def _notes(split: str, too_long: Mapping[str, Sequence[str]], planned: int, kept: int) -> Iterator[str]:
    for length, ids in too_long.items():
        more = f" and {len(ids) - _NAMED:,} more, which the manifest lists under too_long" * (len(ids) > _NAMED)
        yield (
            f"{len(ids):,} of your questions are not asked at {length} in the split '{split}', since their documents "
            f"or answers do not fit: {', '.join(ids[:_NAMED])}{more}."
        )
    if kept < planned:
        yield (
            f"The split '{split}' has {kept:,} rows and not {planned:,}, since each of your questions is asked at most "
            "once for a length. Add lengths to get more."
        )
