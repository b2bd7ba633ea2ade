"""Measures what each of some texts has in common with the text around a gap."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from longgen.core.spacing import on_one_line
from longgen.index.words import Hashes, Numbers, Words, ngram_hashes

Values = NDArray[np.float64]

_SLOT_BITS = 18
"""An n-gram is known by so many bits of its hash, and looked up in a table. The rare collision is only noise."""
_FIGURE = re.compile(r"\d{1,9}")
_FIGURES_WITHIN = 400
_NEAR_FIGURES = range(-5, 6)
_NEAR_CHARACTERS, _FAR_CHARACTERS = 170, 600
_RUN = 4
_NEXT_WORDS, _NEAR_WORDS, _FAR_WORDS, _WORDS_ON_ONE_SIDE = 12, 30, 100, 80


def _slots(items: Hashes, length: int = 1) -> Numbers:
    return (ngram_hashes(items, length) >> np.uint64(64 - _SLOT_BITS)).view(np.int64)


def _characters(text: str) -> Hashes:
    return np.frombuffer(text.lower().encode("utf-32-le"), "<u4").astype(np.uint64)


class _Ngrams:
    """The distinct n-grams of each of some sequences of words or characters.

    Attributes:
        slots: The n-grams of all the sequences, end to end.
        sizes: How many each sequence has, or 1 if it has none.
    """

    def __init__(self, sequences: Sequence[Hashes], length: int) -> None:
        owners = np.repeat(np.arange(len(sequences)), list(map(len, sequences)))
        slots = _slots(np.concatenate(sequences), length)
        firsts, lasts = owners[: len(slots)], owners[length - 1 :]
        keys = np.sort((firsts << _SLOT_BITS | slots)[firsts == lasts])
        keys = keys[np.diff(keys, prepend=-1) > 0]
        self._count, self._owners = len(sequences), keys >> _SLOT_BITS
        self.slots = keys & (1 << _SLOT_BITS) - 1
        self.sizes = np.maximum(self.sums(np.ones(len(keys))), 1)

    def are_in(self, *others: Numbers) -> NDArray[np.bool_]:
        """Return whether each of `slots` is among some other slots."""
        table = np.zeros(1 << _SLOT_BITS, bool)
        table[np.concatenate(others)] = True
        return np.asarray(table[self.slots])

    def sums(self, values: Values | NDArray[np.bool_]) -> Values:
        """Add up a value for each of `slots`, by sequence."""
        return np.bincount(self._owners, values, self._count).astype(np.float64)


@lru_cache(maxsize=8)
def word_rarity(sample: tuple[str, ...]) -> Values:
    """Return a table of how rare each word is in a corpus's sample: from 0 if every text has it, to 1 if none does."""
    holders = np.bincount(_Ngrams(Words(sample, terms=False).each(), 1).slots, minlength=1 << _SLOT_BITS)
    return np.asarray(1 - np.log(holders + 1) / np.log(len(sample) + 1))


def _word_measures(
    texts: Sequence[Hashes], title: Hashes, before: Hashes, after: Hashes, rarity: Values
) -> dict[str, Values]:
    """A shared word counts for more the rarer it is, both in the corpus and among the texts.

    The wrong options come from one stretch of the document, so what they share with each other is measured too.
    """
    words, pairs = _Ngrams(texts, 1), _Ngrams(texts, 2)
    _, which, holders = np.unique(words.slots, return_inverse=True, return_counts=True)
    in_corpus, among_texts = rarity[words.slots], np.log((len(texts) + 1) / (holders[which] + 0.5))
    weights = in_corpus * among_texts
    ahead, behind, known_pairs = _slots(before), _slots(after), (_slots(before, 2), _slots(after, 2))
    found = {
        "next": words.are_in(ahead[-_NEXT_WORDS:], behind[:_NEXT_WORDS]),
        "near": words.are_in(ahead[-_NEAR_WORDS:], behind[:_NEAR_WORDS]),
        "far": words.are_in(ahead[-_FAR_WORDS:], behind[:_FAR_WORDS]),
        "all": words.are_in(ahead, behind),
        "before": words.are_in(ahead[-_WORDS_ON_ONE_SIDE:]),
        "after": words.are_in(behind[:_WORDS_ON_ONE_SIDE]),
    }
    meeting = (own for text in texts for own in ((before[-1:], text[:1]), (text[-1:], after[:1])))
    joints = _Ngrams(list(map(np.concatenate, meeting)), 2)
    return {
        **{f"{where} words": np.log1p(words.sums(weights * own)) for where, own in found.items()},
        **{f"{where} share": words.sums(found[where]) / words.sizes for where in ("near", "all")},
        "title words": np.log1p(words.sums(in_corpus * words.are_in(_slots(title)))),
        "rare words": words.sums(in_corpus) / words.sizes,
        "words of other texts": np.log1p(words.sums(in_corpus * np.log(holders[which]))),
        "pairs": pairs.sums(pairs.are_in(*known_pairs)) / pairs.sizes,
        "joints": joints.sums(joints.are_in(*known_pairs)).reshape(-1, 2).sum(axis=1),
    }


def _character_measures(texts: Sequence[str], before: str, after: str) -> dict[str, Values]:
    """Runs of characters find shared stems, and shared words in a script without spaces."""
    runs, size = _Ngrams(list(map(_characters, texts)), _RUN), np.sqrt([len(text) + 1 for text in texts])
    around = before[-_FAR_CHARACTERS:], after[:_FAR_CHARACTERS]
    ahead, behind = (_slots(_characters(on_one_line(own)), _RUN) for own in around)
    return {
        "near characters": runs.sums(runs.are_in(ahead[-_NEAR_CHARACTERS:], behind[:_NEAR_CHARACTERS])) / size,
        "far characters": runs.sums(runs.are_in(ahead, behind)) / size,
        "size": np.log(size),
    }


def _figure_measures(texts: Sequence[str], before: str, after: str) -> dict[str, Values]:
    around = _FIGURE.findall(f"{before[-_FIGURES_WITHIN:]} {after[:_FIGURES_WITHIN]}")
    near = {int(figure) + step for figure in around for step in _NEAR_FIGURES}
    figures = list(map(_FIGURE.findall, texts))
    return {
        "near figure": np.array([not near.isdisjoint(map(int, own)) for own in figures], np.float64),
        "any figure": np.array(list(map(bool, figures)), np.float64),
    }


def measure_overlap(texts: Sequence[str], title: str, before: str, after: str, rarity: Values) -> dict[str, Values]:
    """Return each measure, with a value for each text.

    Args:
        texts: The texts that might fill the gap, each on one line.
        title: The document's title.
        before: What is shown before the gap.
        after: What is shown after it.
        rarity: The corpus's `word_rarity`.
    """
    named, ahead, behind, *words = Words([title, before, after, *texts], terms=False).each()
    return (
        _word_measures(words, named, ahead, behind, rarity)
        | _character_measures(texts, before, after)
        | _figure_measures(texts, before, after)
    )
