"""Chooses among the questions that a text allows, so that no gold is a better guess than another."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from longgen.core.sampling import shuffled

_MOST_ADVANTAGE = 0.06
"""How much better than a random guess a cue may do on one text."""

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
