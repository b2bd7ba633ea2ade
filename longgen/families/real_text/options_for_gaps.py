"""Chooses the wrong options for a gap, so that no measure of overlap with its neighbours points at the right one."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from longgen.scoring.values import words

_NEAR, _FAR = 150, 600
"""The characters on each side of a gap that overlap is measured with."""
_MEASURES = 5


def _grams(text: str) -> set[str]:
    flat = " ".join(text.lower().split())
    return {flat[n : n + 4] for n in range(len(flat) - 3)}


class Candidates:
    """Texts from one document that are not shown, and so can serve as wrong options for its gaps."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = list(dict.fromkeys(texts))
        self._words, self._grams = [set(words(text)) for text in self.texts], [_grams(text) for text in self.texts]
        self._holders = Counter(word for own in self._words for word in own)

    def _measures(self, gold: str, before: str, after: str) -> NDArray[np.float64]:
        """Return a row of overlaps for each text, and last for the gold, in units of their spread."""
        near, far = (f"{before[-size:]} {after[:size]}" for size in (_NEAR, _FAR))
        near_words, far_words, all_words = (set(words(text)) for text in (near, far, f"{before} {after}"))
        near_grams, far_grams = _grams(near), _grams(far)

        def rare(shared: set[str]) -> float:
            return math.fsum(math.log((len(self.texts) + 2) / (self._holders[word] + 1.5)) for word in shared)

        rows = [
            [
                *(rare(own & around) / math.sqrt(len(own) + 1) for around in (near_words, far_words, all_words)),
                *(len(grams & around) / math.sqrt(len(grams) + 1) for around in (near_grams, far_grams)),
            ]
            for own, grams in zip([*self._words, set(words(gold))], [*self._grams, _grams(gold)], strict=True)
        ]
        table = np.array(rows)
        return np.asarray(table / (table.std(axis=0) + 1e-9))

    def wrong_options(self, rng: Random, gold: str, before: str, after: str, count: int) -> list[str] | None:
        """Return `count` texts among which the gold's rank in overlap is random, or None if that cannot be done.

        A gap is used only if every rank is possible, or its overlap itself would tell which rank the gold has.
        """
        table = self._measures(gold, before, after)
        differences = table[:-1] - table[-1]
        lengths = np.abs(np.log([len(text) / len(gold) for text in self.texts]))
        distances = np.abs(differences).mean(axis=1) + 2 * lengths
        nearest = [n for n in np.argsort(distances, kind="stable").tolist() if self.texts[n] != gold]
        above = [n for n in nearest if differences[n].sum() > 0 and (differences[n] >= 0).sum() >= _MEASURES - 1]
        below = [n for n in nearest if differences[n].sum() < 0 and (differences[n] <= 0).sum() >= _MEASURES - 1]
        if min(len(above), len(below)) < count:
            return None
        rank = rng.randrange(count + 1)
        return [self.texts[n] for n in above[:rank] + below[: count - rank]]
