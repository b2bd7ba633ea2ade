"""Invents names and codes for one row. None is given out twice, so a decoy never equals the gold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from longgen.core.errors import Redraw
from longgen.core.sampling import pick
from longgen.tasks.world.values import draw_value
from longgen.wording.files import side_of
from longgen.wording.locale import ENGLISH

_TRIES = 200
_LOOK_ALIKE_SHARE = 0.4


@dataclass(frozen=True)
class NamePools:
    """One side's share of Faker's names. `foreign` holds the other side's codenames."""

    first: Sequence[str]
    last: Sequence[str]
    codenames: Sequence[str]
    foreign: frozenset[str]


@cache
def name_pools(holdout: float, held_out: bool) -> NamePools:
    """Return the first names, last names and codenames that one side of the holdout may use."""
    from faker.providers.person import en_GB, en_NZ, en_US

    def plain(*lists: object) -> list[str]:
        names = {str(name) for names in lists for name in names}  # type: ignore[attr-defined]
        return sorted(n for n in names - {*ENGLISH.months, *ENGLISH.weekdays} if re.fullmatch("[A-Z][a-z]{2,10}", n))

    first, last = plain(en_US.Provider.first_names), plain(en_US.Provider.last_names)
    codenames = sorted(set(plain(en_GB.Provider.last_names, en_NZ.Provider.last_names)) - {*first, *last})
    own_first, own_last, own = (side_of(names, holdout, held_out=held_out) for names in (first, last, codenames))
    return NamePools(own_first, own_last, own, frozenset(codenames) - set(own))


class Names:
    """Gives out the invented names and values of one row.

    A thing is "the <term> <noun>". Terms come from `supply`, a batch at a time as the row needs more. A party is a
    person or, if `units` is given, an organisation such as "the Kent office".
    """

    def __init__(
        self, pools: NamePools, supply: Iterator[Sequence[str]], nouns: Sequence[str], units: Sequence[str] = ()
    ) -> None:
        self._pools, self._supply, self._nouns, self._units = pools, supply, nouns, units
        self._terms: list[str] = []
        self._seen: set[str] = set(pools.foreign)
        self._used: set[str] = set()
        self.people: list[str] = []

    def _more_terms(self) -> None:
        for batch in self._supply:
            if fresh := [term for term in dict.fromkeys(batch) if term not in self._seen]:
                self._seen.update(fresh)
                self._terms += fresh
                return

    def exclusive_term(self, rng: Random) -> str:
        """Reserve a term, which later names use only when they ask for it. Call this before drawing any name."""
        if len(self._terms) < 8:
            self._more_terms()
        term = pick(rng, self._terms)
        self._terms.remove(term)
        return term

    def thing(self, rng: Random, *, like: str = "", term: str = "", nouns: Sequence[str] | None = None) -> str:
        """Return a new thing, with the given `term`, or sharing its term or its noun with the thing `like`."""
        nouns, draw = nouns or self._nouns, rng.random
        for attempt in range(_TRIES):
            if len(self._terms) < 8 and not term:
                self._more_terms()
            own, noun = term or self._terms[int(draw() * len(self._terms))], nouns[int(draw() * len(nouns))]
            if like and attempt < 3:
                words = like.split(" ", 2)
                own, noun = (own, words[2]) if draw() < 0.5 else (words[1], noun)
            if (name := f"the {own} {noun}") not in self._used:
                self._used.add(name)
                return name
            if attempt % 4 == 3 and not term:
                self._more_terms()
        raise Redraw("the row needs more names than the templates' nouns can make; lower 'decoys'")

    def things(self, rng: Random, count: int, nouns: Sequence[str] | None = None) -> list[str]:
        """Return new things, some of which have similar names."""
        names: list[str] = []
        for _ in range(count):
            like = pick(rng, names) if names and rng.random() < _LOOK_ALIKE_SHARE else ""
            names.append(self.thing(rng, like=like, nouns=nouns))
        return names

    def parties(self, rng: Random, count: int) -> list[str]:
        """Return new people or organisations, some of which have similar names."""
        if self._units:
            return self.things(rng, count, self._units)
        names: list[str] = []
        for _ in range(count + _TRIES):
            if len(names) == count:
                self.people += names
                return names
            words = [pick(rng, self._pools.first), pick(rng, self._pools.last)]
            if names and rng.random() < _LOOK_ALIKE_SHARE:
                shared = rng.random() < 0.5
                words[shared] = pick(rng, names).split(" ")[shared]
            if (name := " ".join(words)) not in self._used and words[0] != words[1]:
                self._used.add(name)
                names.append(name)
        raise Redraw("the row needs more people than there are names; lower 'decoys' or raise 'holdout'")

    def speakers(self, rng: Random, count: int) -> list[str]:
        """Return people for filler to quote. Their first names differ, since they greet each other by those."""
        firsts = rng.sample(self._pools.first, min(count, len(self._pools.first)))
        names = [f"{first} {pick(rng, self._pools.last)}" for first in firsts]
        return [name for name in names if name not in self._used] or names

    def value(self, rng: Random, value_type: str) -> str:
        """Return a value of a type that `draw_value` knows, which the row has not used yet."""
        for _ in range(_TRIES):
            if (value := draw_value(rng, value_type)) not in self._used:
                self._used.add(value)
                return value
        raise Redraw(f"the row needs more values of kind '{value_type}' than exist; lower 'decoys'")


def bare(name: str) -> str:
    """Return a name without its article, whose case varies, so that it matches in any sentence."""
    return name.removeprefix("the ")
