"""Joins the facts of a shelf into groups, on each of which the teacher is asked for one question.

Code finds facts that belong together and lie in different passages. The teacher takes those that make a good
question, or declines.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from longgen.core.sampling import shuffled
from longgen.index.corpus import Corpus
from longgen.tasks.taught.facts import REASON, Fact
from longgen.tasks.taught.grounding import contains_phrase, plain_words
from longgen.tasks.taught.shelves import Shelf

_STEM = 6


@dataclass(frozen=True)
class FactGroup:
    """The facts that are offered for one question.

    Attributes:
        facts: The facts, in the order in which they are shown.
        subject: What the question is to be about, if code chose that.
        changed: For a conflict that the teacher makes, the fact that it is to get wrong.
        whole: The documents that a row must show whole.
        attempt: Groups that differ only in this number get questions of their own.
    """

    facts: Sequence[Fact]
    subject: str = ""
    changed: Fact | None = None
    whole: Sequence[int] = ()
    attempt: int = 0


class ShelfFacts:
    """The facts that were read on one shelf, in reading order, and how they relate."""

    def __init__(self, corpus: Corpus, shelf: Shelf, facts: Iterable[Fact]) -> None:
        self.corpus, self.shelf = corpus, shelf
        places = {passage: n for n, passage in enumerate(shelf.passages)}
        self.facts = sorted(facts, key=lambda fact: (places[fact.passage], fact.evidence))
        self._places = {fact: n for n, fact in enumerate(self.facts)}
        language = corpus.languages.of(shelf.passages[0].text(corpus))
        self._ignored = {*language.function_words, *corpus.languages["en"].function_words, "s"}
        self.stems = cache(self._stems)
        """Gives the starts of a text's words, apart from function words."""
        uses = Counter(stem for fact in self.facts for stem in self._topic(fact))
        self._weights = {stem: math.log(1 + len(self.facts) / count) for stem, count in uses.items()}

    def _stems(self, text: str) -> frozenset[str]:
        kept = (word for word in plain_words(text) if word not in self._ignored)
        return frozenset(word if word.isdigit() else word.removesuffix("s")[:_STEM] for word in kept)

    def _topic(self, fact: Fact) -> frozenset[str]:
        return self.stems(fact.statement) | self.stems(fact.attribute)

    def overlap(self, one: str, other: str) -> float:
        """Return the share of two phrases' words that both have."""
        first, second = self.stems(one), self.stems(other)
        return len(first & second) / max(len(first | second), 1)

    def work(self, fact: Fact) -> int:
        """Return a number that only the facts of one work share."""
        return self.corpus.place_in_work(fact.passage.document)[0]

    def in_one_series(self, fact: Fact, other: Fact) -> bool:
        """Return whether two facts are of one work, or are dated facts on one subject, as in two annual reports."""
        is_dated = bool(fact.time and other.time) and self.overlap(fact.subject, other.subject) >= 1 / 2
        return is_dated or self.work(fact) == self.work(other)

    def in_order(self, facts: Iterable[Fact]) -> list[Fact]:
        """Return facts in reading order."""
        return sorted(facts, key=self._places.__getitem__)

    def in_turns(self, rng: Random, suits: Callable[[Fact], object] = bool) -> list[Fact]:
        """Return the facts that suit, with every passage's most important before any passage's second."""
        taken, turns = Counter[object](), {}
        for fact in sorted(filter(suits, self.facts), key=lambda fact: fact.rank):
            turns[fact] = taken[fact.passage]
            taken[fact.passage] += 1
        return sorted(shuffled(rng, list(turns)), key=turns.__getitem__)

    def nearest(self, fact: Fact, count: int, suits: Callable[[Fact], object]) -> list[Fact]:
        """Return up to `count` other facts that suit, those that are most like `fact` first."""

        def likeness(other: Fact) -> float:
            shared, topic = self._topic(fact) & self._topic(other), self._topic(other)
            alike = math.fsum(map(self._weights.__getitem__, shared)) / math.sqrt(len(topic) + 1)
            return round(alike * (1 + 2 * self.overlap(fact.attribute, other.attribute)), 9)

        others = (other for other in self.facts if other is not fact and suits(other))
        return sorted(others, key=likeness, reverse=True)[:count]

    def is_counterpart(self, fact: Fact, other: Fact) -> bool:
        """Return whether another passage gives another value for much the same attribute."""
        if other.passage == fact.passage or REASON in (fact.attribute, other.attribute):
            return False
        return self.overlap(fact.attribute, other.attribute) >= 1 / 3 and self.overlap(fact.value, other.value) < 1

    def leads_to(self, fact: Fact, other: Fact) -> bool:
        """Return whether a fact's value is the subject of one in another passage.

        In another work, a name such as `the Company` means something else, unless that work has it in its title.
        """
        if other.passage == fact.passage or self.overlap(fact.value, other.subject) < 2 / 3:
            return False
        is_new = self.overlap(fact.subject, other.subject) < 1 / 2 and self.overlap(fact.subject, other.value) < 1 / 2
        title = self.corpus.title(other.passage.document)
        return is_new and (self.work(fact) == self.work(other) or contains_phrase(title, other.subject))


def once_each(groups: Iterable[FactGroup], leading: int = 1) -> Iterator[FactGroup]:
    """Pass over a group if one of its `leading` facts led an earlier one, since it would get the same question."""
    used: set[Fact] = set()
    for group in groups:
        if used.isdisjoint(group.facts[:leading]):
            used.update(group.facts[:leading])
            yield group
