"""Chooses among the questions that a text allows, so that no gold is a better guess than another."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from longgen.core.sampling import shuffled

_MOST_ADVANTAGE = 0.06
"""How much better than a random guess a cue may do on one text."""
_RAKING_ROUNDS = 30

Key = TypeVar("Key", bound=Hashable)
Option = TypeVar("Option")


def evenly(
    rng: Random,
    options: Mapping[Key, Sequence[Option]],
    candidates: int,
    merit: Callable[[Option], float] = lambda _: 0,
) -> Iterator[Option]:
    """Yield options so that every gold is as likely as any other to come first. `options` lists them by their gold.

    Nothing is yielded if so few of the `candidates` can be the gold that knowing which would beat a random guess.
    Among the options with one gold, those with more `merit` come first.
    """
    if options and 1 / len(options) - 1 / candidates <= _MOST_ADVANTAGE:
        for gold in shuffled(rng, list(options)):
            yield from sorted(shuffled(rng, options[gold]), key=merit, reverse=True)


def at_chance(
    rng: Random, options: Sequence[Option], cues: Sequence[Sequence[bool]], chance: float
) -> Iterator[Option]:
    """Yield options in an order in which each cue is right about the first only by `chance`.

    Each cue says for every option whether some cheap guess would be right. The options are weighted by iterative
    proportional fitting, and nothing is yielded if that leaves any cue clearly better than chance.
    """
    if not options:
        return
    table, weights = np.array(cues), np.ones(len(options))
    for _ in range(_RAKING_ROUNDS):
        weights /= weights.max()
        for right in table:
            if 0 < (share := weights @ right / weights.sum()) < 1:
                weights *= np.where(right, chance / share, (1 - chance) / (1 - share))
    if (table @ weights).max() / weights.sum() <= chance + _MOST_ADVANTAGE:
        keys = [rng.expovariate(1) / weight for weight in np.maximum(weights.round(9), 1e-9).tolist()]
        yield from (options[n] for n in sorted(range(len(options)), key=keys.__getitem__))
