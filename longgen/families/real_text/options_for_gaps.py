"""Chooses the wrong options for a gap, so that no measure of overlap with its neighbours points at the right one."""

import math
import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from random import Random

from longgen.core.sampling import shuffled
from longgen.scoring.values import words

WEIGHTS: Mapping[str, Mapping[str, float]] = {
    "passages": {"near": 1.5, "far": 0.3, "all": 0.27, "near grams": 0.45, "far grams": 0.5, "size": -0.35}
    | {"near count": -1.65, "share": -1.7, "figures": 0.6, "has figures": -0.2},
    "passages with any joint": {"near": 1, "far": 0.3, "all": 0.55, "near grams": 0.55, "far grams": 0.5, "size": -0.45}
    | {"near count": -1.2, "share": -4.9, "joints": 2, "figures": 0.8, "has figures": -0.3},
    "headings": {"near": 0.4, "far": -1, "all": 1.45, "near grams": 0.6, "far grams": 0.9, "size": -0.9}
    | {"near count": -2.3, "share": -1.1, "after": 0.9},
}
"""How much each measure says that a text belongs in a gap.

They are the rounded weights of a conditional logistic regression on gaps in encyclopaedia articles. The last two sets
were also fitted on meeting transcripts, and refitted on the options that they chose. Matching options on the weighted
sum leaves a solver less to use than matching on each measure does, which makes the gold the most central option.
"""
_FIGURE = re.compile(r"\d{1,9}")


def _grams(text: str) -> set[str]:
    flat = " ".join(text.lower().split())
    return {flat[n : n + 4] for n in range(len(flat) - 3)}


class _Option:
    def __init__(self, text: str) -> None:
        self.words = words(text)
        self.distinct, self.grams = set(self.words), _grams(text)
        self.figures = {int(figure) for figure in _FIGURE.findall(text)}


_option = lru_cache(maxsize=256)(_Option)
"""A document's gaps are tried one after another, and many have the same candidates."""


class _Surroundings:
    """The text on both sides of a gap."""

    def __init__(self, before: str, after: str) -> None:
        ahead, behind = words(before), words(after)
        self._ahead, self._behind = ahead, behind
        self._words = {
            "near": {*ahead[-25:], *behind[:25]},
            "far": {*ahead[-100:], *behind[:100]},
            "all": {*ahead, *behind},
            "after": set(behind[:80]),
        }
        self._grams = {
            name: _grams(f"{before[-size:]} {after[:size]}") for name, size in (("near grams", 150), ("far grams", 600))
        }
        figures = map(int, _FIGURE.findall(f"{before[-400:]} {after[:400]}"))
        self._figures = {figure + step for figure in figures for step in range(-5, 6)}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {*pairwise(self._ahead), *pairwise(self._behind)}

    def measure(self, option: _Option, rarity: Mapping[str, float], wanted: Container[str]) -> dict[str, float]:
        """Return how much an option has in common with this text, by the `wanted` measures of `WEIGHTS` at least."""
        size, count = math.sqrt(len(option.grams) + 1), math.sqrt(len(option.distinct) + 1)
        shared = {name: option.distinct & own for name, own in self._words.items() if name in wanted}
        measures = {name: math.fsum(map(rarity.__getitem__, own)) / count for name, own in shared.items()}
        for name, own in self._grams.items():
            measures[name] = len(option.grams & own) / size
        if "joints" in wanted:
            joints = ((*self._ahead[-1:], *option.words[:1]), (*option.words[-1:], *self._behind[:1]))
            measures["joints"] = sum(joint in self._pairs for joint in joints)
        return measures | {
            "figures": not option.figures.isdisjoint(self._figures),
            "has figures": bool(option.figures),
            "near count": len(shared["near"]) / count,
            "share": len(shared["all"]) / max(len(option.distinct), 1),
            "size": size,
        }


class Candidates:
    """Texts from one document that are not shown, and so can serve as wrong options for its gaps."""

    def __init__(self, texts: Sequence[str], weights: Mapping[str, float]) -> None:
        self._options, self._weights = {text: _option(text) for text in texts}, weights
        self._holders = Counter(word for option in self._options.values() for word in option.distinct)

    def wrong_options(self, rng: Random, gold: str, before: str, after: str, count: int) -> list[str] | None:
        """Return the `count` texts next to the gold in overlap, with its rank among them random, or else None.

        A gap is used only if every rank is possible, or its overlap itself would tell which rank the gold has.
        """
        options, around = self._options | {gold: _option(gold)}, _Surroundings(before, after)
        holders = self._holders.copy()
        holders.update(options[gold].distinct)
        rarity = {word: math.log((len(options) + 1) / (held + 0.5)) for word, held in holders.items()}

        def overlap(text: str) -> float:
            measures = around.measure(options[text], rarity, self._weights)
            return round(math.fsum(weight * measures[name] for name, weight in self._weights.items()), 6)

        ranked = sorted(shuffled(rng, list(options)), key=overlap)
        at = ranked.index(gold)
        if not count <= at < len(ranked) - count:
            return None
        first = at - rng.randrange(count + 1)
        return [text for text in ranked[first : first + count + 1] if text != gold]
