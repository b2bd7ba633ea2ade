"""Fingerprints of a text's wording, by which a passage is recognised on the other side of the holdout.

They are the hashes of a quarter of its 12-word sequences. The hash decides which are kept, so two texts keep the same
ones wherever they have the same words, however the lines are wrapped, quoted or punctuated.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longgen.index.words import SEQUENCE_WORDS, Hashes, Numbers, hash_words, ngram_hashes

FEWEST_SHARED = 3
"""A text that shares fewer fingerprints than this has no leaked passage."""
_LEAKED_SHARE = 0.8
_LEAKED_WORDS = 50
_WORD_BYTES = 6
"""The UTF-8 of an English word and its space. Shorter ones, such as Chinese characters, count as part of a word."""


def is_sampled(sequences: Hashes) -> NDArray[np.bool_]:
    """Return which of the hashes of some 12-word sequences are fingerprints."""
    return np.asarray(sequences & np.uint64(3) == 0)


class FingerprintSet:
    """Distinct hashes of sequences of words, kept in increasing order as `hashes`."""

    def __init__(self, hashes: Hashes) -> None:
        self.hashes = hashes

    @classmethod
    def of(cls, parts: Iterable[Hashes]) -> Self:
        """Return the set of all the fingerprints in some arrays."""
        hashes = np.sort(np.concatenate([np.empty(0, np.uint64), *parts]))
        return cls(hashes[np.append(hashes[1:] != hashes[:-1], True)[: len(hashes)]])

    def has(self, hashes: Hashes) -> NDArray[np.bool_]:
        """Return which of some fingerprints are in the set."""
        if not len(self.hashes):
            return np.zeros(len(hashes), bool)
        return np.asarray(self.hashes.take(self.hashes.searchsorted(hashes), mode="clip") == hashes)

    def shared_with(self, hashes: Hashes) -> Hashes:
        """Return those of many fingerprints that are in the set. Sorting them first makes the search much faster."""
        hashes = np.sort(hashes)
        return hashes[self.has(hashes)]


class Fingerprints(NamedTuple):
    """A text's fingerprints in order, the number of each one's first word, and what each of its words counts as."""

    hashes: Hashes
    places: Numbers
    word_weight: float

    @classmethod
    def of(cls, text: str, words: Hashes | None = None) -> Self:
        """Return a text's fingerprints. `words` are the hashes of its words, if they are known already."""
        words = hash_words(text) if words is None else words
        return cls.from_sequences(text, len(words), ngram_hashes(words, SEQUENCE_WORDS))

    @classmethod
    def from_sequences(cls, text: str, word_count: int, sequences: Hashes) -> Self:
        """Return a text's fingerprints, from the hashes of all its 12-word sequences."""
        places = np.flatnonzero(is_sampled(sequences))
        size = len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))
        return cls(sequences[places], places, min(size / max(word_count, 1) / _WORD_BYTES, 1))

    def shared_passages(self, others: FingerprintSet, fewest_words: int) -> Sequence[tuple[int, int]]:
        """Return the first word and the end of each passage of `fewest_words` or more that `others` has too."""
        edges = np.flatnonzero(np.diff(others.has(self.hashes), prepend=False, append=False)).reshape(-1, 2)
        edges = edges[edges[:, 1] - edges[:, 0] >= FEWEST_SHARED]
        spans = zip(
            self.places[edges[:, 0]].tolist(), (self.places[edges[:, 1] - 1] + SEQUENCE_WORDS).tolist(), strict=True
        )
        return [(first, end) for first, end in spans if (end - first) * self.word_weight >= fewest_words]

    def is_leaked(self, training: FingerprintSet, *, is_prose: bool) -> bool:
        """Return whether a held-out text is mostly in the training data or, if it is prose, has a passage that is.

        Code and logs are judged only as a whole, since licences, imports and system prompts recur in them.
        """
        if (shared := training.has(self.hashes).sum()) < FEWEST_SHARED:
            return False
        is_mostly_shared = shared >= _LEAKED_SHARE * len(self.hashes)
        return bool(is_mostly_shared or (is_prose and self.shared_passages(training, _LEAKED_WORDS)))
