"""Solvers that cheat. Each picks among a question's guesses by one cue, and none sees the gold's values."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from longgen.core.rows import Gold
from longgen.drafting.errors import Unsolvable
from longgen.drafting.prompt import Guess, Prompt
from longgen.drafting.task import Task
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.bm25 import bm25
from longgen.verification.prompts import derive, is_same_answer

Cue = Callable[[Guess], Any]


def _cues(prompt: Prompt, guesses: Sequence[Guess], answer_type: AnswerType) -> Iterator[tuple[str, Cue, bool]]:
    """Yield a solver's name, its cue, and whether it takes the highest. After `/` comes the name's variant."""
    mentions = Counter(answer_type.item_key(guess.value) for guess in guesses)
    yield "first_mention/value", lambda guess: guess.start, False
    yield "last_mention/value", lambda guess: guess.start, True
    yield "most_frequent/value", lambda guess: mentions[answer_type.item_key(guess.value)], True
    if any(guess.date for guess in guesses):
        yield "by_date/latest", lambda guess: guess.date, True
        yield "by_date/latest of another kind", lambda guess: guess.date[::-1], True
        yield "by_date/earliest", lambda guess: guess.date or (math.inf,), False
    own = sorted({name for guess in guesses for name in guess.cues})
    for name in own:
        yield name, partial(_own_cue, name), True
    if "bm25/sentence" not in own:
        matches = bm25(prompt.question, {guess.start: prompt.body[guess.start : guess.end] for guess in guesses})
        yield "bm25/sentence", lambda guess: matches[guess.start], True


def _own_cue(name: str, guess: Guess) -> float:
    return guess.cues.get(name, -math.inf)


def _is_right(guesses: Sequence[Guess], cue: Cue, highest: bool, gold: Any, answer_type: AnswerType) -> bool:
    """Return whether a solver gets the gold. It knows the number of items, and lists them by increasing cue."""
    ranked = {answer_type.item_key(guess.value): guess.value for guess in sorted(guesses, key=cue, reverse=highest)}
    chosen = list(ranked.values())[: len(gold) if isinstance(gold, list) else 1]
    return answer_type.comparable(chosen[::-1] if highest else chosen) == answer_type.comparable(gold)


def try_shortcuts(
    task: type[Task[Any]], prompt: Prompt, guesses: Sequence[Guess], gold: Gold, rng: Random
) -> tuple[float, dict[str, float]]:
    """Return a question's chance, and how likely each solver is to get its whole answer right.

    A variant that ends in `+question` uses the question's words, at least to narrow the guesses down.
    """
    answer_type = task.answer_type(gold.scoring)

    def at_random(among: Iterable[Guess]) -> float:
        return answer_type.chance((guess.value for guess in among), gold.answer)

    guesses = list(guesses)
    rng.shuffle(guesses)  # breaks the cues' ties
    right = {"planted_guess/any": at_random(guesses)}
    near = [guess for guess in guesses if guess.near]
    for name, cue, highest in _cues(prompt, guesses, answer_type) if guesses else ():
        right[name] = _is_right(guesses, cue, highest, gold.answer, answer_type)
        right[f"{name}+question"] = _is_right(near, cue, highest, gold.answer, answer_type)
    tenth = len(prompt.body) // 10
    for name, low, high in (("first_tenth", 0, tenth), ("last_tenth", 9 * tenth, len(prompt.body))):
        right[f"{name}/guess"] = at_random(guess for guess in guesses if low <= guess.start < high)
        with suppress(Unsolvable):
            right[f"{name}/solve+question"] = is_same_answer(task, derive(task, prompt.only([(low, high)])), gold)
    return at_random(guess for guess in guesses if guess.plausible), right
