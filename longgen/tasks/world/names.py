"""Invents names and codes for one row. None is given out twice, so a decoy never equals the gold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from longgen.core.errors import Redraw
from longgen.core.sampling import pick
from longgen.tasks.world.values import DRAW_VALUE
from longgen.wording.files import side_of
from longgen.wording.locale import ENGLISH

_TRIES = 200
_FEWEST_TERMS = 8
_NAMES_PER_TERM = 16
"""More terms are fetched once a row has given out this many names and values for each."""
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
    first, last, ours = (side_of(names, holdout, held_out=held_out) for names in (first, last, codenames))
    return NamePools(first, last, ours, frozenset(codenames) - set(ours))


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
        self._seen: set[str] = set()
        self._used: set[str] = set()
        self._next_batch_at = 0
        self.people: list[str] = []

    def _more_terms(self) -> None:
        seen, foreign = self._seen, self._pools.foreign
        for batch in self._supply:
            if fresh := [term for term in dict.fromkeys(batch) if term not in seen and term not in foreign]:
                seen.update(fresh)
                self._terms += fresh
                if len(self._terms) >= _FEWEST_TERMS:
                    break
        self._next_batch_at = _NAMES_PER_TERM * len(self._terms)

    def exclusive_term(self, rng: Random) -> str:
        """Reserve a term, which later names use only when they ask for it. Call this before drawing any name."""
        if len(self._terms) < _FEWEST_TERMS:
            self._more_terms()
        term = pick(rng, self._terms)
        self._terms.remove(term)
        return term

    def thing(self, rng: Random, *, like: str = "", term: str = "", nouns: Sequence[str] | None = None) -> str:
        """Return a new thing, with the given `term`, or sharing its term or its noun with the thing `like`."""
        nouns, terms, draw, tries = nouns or self._nouns, self._terms, rng.random, 0
        if len(self._used) >= self._next_batch_at:
            self._more_terms()
        while tries < _TRIES:
            first, noun = term or terms[int(draw() * len(terms))], nouns[int(draw() * len(nouns))]
            if like and tries < 3:
                words = like.split(" ", 2)
                first, noun = (first, words[2]) if draw() < 0.5 else (words[1], noun)
            if (name := f"the {first} {noun}") not in self._used:
                self._used.add(name)
                return name
            if (tries := tries + 1) % 4 == 0 and not term:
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
        """Return a value of a type that `DRAW_VALUE` has, which the row has not used yet."""
        tries = 0
        while (value := DRAW_VALUE[value_type](rng)) in self._used:
            if (tries := tries + 1) == _TRIES:
                raise Redraw(f"the row needs more values of kind '{value_type}' than exist; lower 'decoys'")
        self._used.add(value)
        return value


def bare(name: str) -> str:
    """Return a name without its article, whose case varies, so that it matches in any sentence."""
    return name.removeprefix("the ")
