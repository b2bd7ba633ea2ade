"""Hashes a text's words, in any script, and computes n-grams, MinHash signatures and term counts from them."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash, unit_hash
from longgen.index.folding import lower

Hashes = NDArray[np.uint64]
Numbers = NDArray[np.int64]

TERM_BITS = 22
SIGNATURE_SIZE = 128
SEQUENCE_WORDS = 12
MOST_TEXTS = 2 ** (32 - TERM_BITS)
_CHUNK = 1 << 18
_BLOCK = 1 << 15
_EMPTY = 2**32 - 1
_STEM = 6
_MOST_TERMS = 1500
_BASE = 0x9E3779B97F4A7C15
_MIX = np.uint64(0xBF58476D1CE4E5B9)
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = ((0x0E00, 0x0F00), (0x1000, 0x10A0), (0x1780, 0x1800), (0x3040, 0x3100), (0x3400, 0xA000))
_MULTIPLIERS = np.array([stable_hash(str(n)) >> 32 | 1 for n in range(SIGNATURE_SIZE)], np.uint32)


@cache
def _tables() -> tuple[NDArray[np.uint8], Hashes, Hashes]:
    """Return each character's class (0 between words, 1 in a word, 2 a word by itself), and the base's powers."""
    classes = np.array([unicodedata.category(chr(code))[0] in "LMN" for code in range(0x10000)], np.uint8)
    for low, high in _UNSPACED:
        classes[low:high] *= 2
    classes[0xFFFF] = 2  # also used for all higher code points
    # Lower case can double a text's length, as İ does.
    bases = np.array([[_BASE], [pow(_BASE, -1, 2**64)]], np.uint64)
    powers, inverses = bases.repeat(2 * _CHUNK + 1, axis=1).cumprod(axis=1, dtype=np.uint64)
    return classes, powers, inverses


def _mixed(values: Hashes) -> Hashes:
    """Scramble an array in place."""
    values ^= values >> np.uint64(29)
    values *= _MIX
    values ^= values >> np.uint64(32)
    return values


def ngram_hashes(words: Hashes, length: int) -> Hashes:
    """Return a hash for each n-gram of `length` words."""
    count = max(len(words) - length + 1, 0)
    total = words[:count].copy()
    for offset in range(1, length):
        total *= np.uint64(_BASE)
        total += words[offset : offset + count]
    return _mixed(total)


def _hash_block(text: str, with_terms: bool) -> tuple[Numbers, Hashes, list[tuple[Numbers, Numbers, Hashes]]]:
    """Return where the words of a text in lower case start, their hashes, and its terms.

    The terms come in sets, each with the numbers of their first words, those of their last words, and their hashes.
    """
    classes, powers, inverses = _tables()
    codes = np.frombuffer(f" {text} ".encode("utf-32-le"), "<u4")
    char_class = classes.take(codes, mode="clip")
    if has_unspaced := char_class.max() == 2:
        inner, alone = char_class[1:-1] != 0, char_class[1:-1] == 2
        starts = np.flatnonzero(alone | (inner & (char_class[:-2] != 1)))
        ends = np.flatnonzero(alone | (inner & (char_class[2:] != 1))) + 1
    else:
        starts, ends = np.flatnonzero(char_class[1:] != char_class[:-1]).reshape(-1, 2).T.copy()
    sums = np.empty(len(codes) - 1, np.uint64)
    sums[0] = 0
    np.cumsum(np.multiply(codes[1:-1], powers[: len(codes) - 2], out=sums[1:]), out=sums[1:])
    before, scale, initials = sums.take(starts), inverses.take(starts), codes[1:].take(starts)
    words = _mixed((sums.take(ends) - before) * scale)
    if not with_terms:
        return starts, words, []
    stems = _mixed((sums.take(np.minimum(ends, starts + _STEM)) - before) * scale)
    spaced = np.flatnonzero((ends - starts > 1) & (initials > ord("9")))
    terms = [(spaced, spaced, stems.take(spaced))]
    if has_unspaced:
        single, han = char_class[1:].take(starts) == 2, initials >= 0x3040
        for places, length in ((np.flatnonzero(single & han), 2), (np.flatnonzero(single & ~han), 3)):
            hashes = ngram_hashes(words[places], length)
            terms.append((places[: len(hashes)], places[length - 1 :], hashes))
    return starts, words, terms


def _blocks(texts: Sequence[str]) -> Iterator[list[tuple[int, str]]]:
    """Yield the texts in lower case with their numbers, in blocks that suit the processor's cache."""
    block: list[tuple[int, str]] = []
    size = 0
    for number, text in enumerate(texts):
        for at in range(0, len(text), _CHUNK):
            chunk = lower(text[at : at + _CHUNK])
            if block and size + len(chunk) > _BLOCK:
                yield block
                block, size = [], 0
            block.append((number, chunk))
            size += len(chunk) + 1
    if block:
        yield block


class Words:
    """The hashes of the words and topic terms of at most `MOST_TEXTS` texts, ignoring case.

    A term is a word's first letters, or in a script without spaces two or three characters in a row. Without
    `terms` they are not worked out, and `commonest_terms` has none.
    """

    def __init__(self, texts: Sequence[str], *, terms: bool = True) -> None:
        words, keyed_terms = [np.empty(0, np.uint64)], [np.empty(0, np.uint32)]
        counts = np.zeros(len(texts), np.int64)
        for block in _blocks(texts):
            numbers, chunks = zip(*block, strict=True)
            starts, hashes, found = _hash_block(" ".join(chunks), terms)
            sizes = np.diff(starts.searchsorted(np.cumsum([0, *(len(chunk) + 1 for chunk in chunks)])))
            np.add.at(counts, list(numbers), sizes)
            owners = np.repeat(np.array(numbers, np.uint32) << np.uint32(TERM_BITS), sizes)
            words.append(hashes)
            for firsts, lasts, term_hashes in found:
                keyed: Any = owners.take(firsts) | (term_hashes >> np.uint64(64 - TERM_BITS)).astype(np.uint32)
                keyed_terms.append(keyed if firsts is lasts else keyed[owners[firsts] == owners[lasts]])
        self._hashes, self._terms = np.concatenate(words), np.concatenate(keyed_terms)
        self._edges = np.append(0, np.cumsum(counts))

    def each(self) -> list[Hashes]:
        """Return each text's words in order."""
        return [self._hashes[start:end] for start, end in pairwise(self._edges.tolist())]

    def sequences(self) -> list[Hashes]:
        """Return the hashes of each text's sequences of `SEQUENCE_WORDS` words, in order."""
        hashes, edges = self._sequences, self._edges.tolist()
        return [hashes[start : max(end - SEQUENCE_WORDS + 1, start)] for start, end in pairwise(edges)]

    @cached_property
    def _sequences(self) -> Hashes:
        return ngram_hashes(self._hashes, SEQUENCE_WORDS)

    def _ngrams(self, length: int, fallbacks: Sequence[int]) -> tuple[Hashes, Numbers]:
        """Return the texts' n-grams end to end, and how many each has. One with too few words has its fallback."""
        sizes = np.maximum(np.diff(self._edges) - length + 1, 0)
        hashes = self._sequences if length == SEQUENCE_WORDS else ngram_hashes(self._hashes, length)
        starts = self._edges[:-1].tolist()
        parts = [
            hashes[start : start + size] if size else np.array([fallback], np.uint64)
            for start, size, fallback in zip(starts, sizes.tolist(), fallbacks, strict=True)
        ]
        return np.concatenate(parts), np.maximum(sizes, 1)

    def signatures(self, fallbacks: Sequence[int]) -> NDArray[np.uint16]:
        """Return a MinHash of each text's 4-grams. Two agree in about the share of 4-grams that their texts share.

        Each 4-gram competes for one of the places. A place that gets none takes the least of them all under a hash of
        its own, so only short texts pay for a hash per place.
        """
        shingles, sizes = self._ngrams(4, fallbacks)
        hashes = (shingles >> np.uint64(32)).astype(np.uint32)
        places = shingles.view(np.int64) & SIGNATURE_SIZE - 1
        places += np.repeat(np.arange(len(sizes)) * SIGNATURE_SIZE, sizes)
        least = np.full((len(sizes), SIGNATURE_SIZE), _EMPTY, np.uint32)
        np.minimum.at(least.reshape(-1), places, hashes)
        if (short := (least == _EMPTY).any(axis=1)).any():
            hashes, starts = hashes[np.repeat(short, sizes)], np.cumsum(sizes[short]) - sizes[short]
            others = np.stack([np.minimum.reduceat(hashes * factor, starts) for factor in _MULTIPLIERS], axis=1)
            least[short] = np.where(least[short] == _EMPTY, others, least[short])
        return ((least * np.uint32(0x9E3779B1)) >> np.uint32(16)).astype(np.uint16)

    def holdout_hashes(self, fallbacks: Sequence[int]) -> list[float]:
        """Return a number in [0, 1) that depends only on each text, which is held out if it is under the holdout share.

        It hashes two MinHashes, so a lightly edited copy nearly always gets the same number, even in another corpus.
        With one MinHash, or with short n-grams, texts that share only boilerplate would often get the same number too.

        Changing this function moves documents between the sides of every user's corpus.
        """
        hashes, sizes = self._ngrams(SEQUENCE_WORDS, fallbacks)
        starts = np.cumsum(sizes) - sizes
        firsts = np.minimum.reduceat(hashes, starts).tolist()
        seconds = np.minimum.reduceat(_mixed(hashes), starts).tolist()
        return [unit_hash(f"{first:x} {second:x}") for first, second in zip(firsts, seconds, strict=True)]

    def commonest_terms(self) -> list[NDArray[np.uint32]]:
        """Return each text's commonest terms, each with its count in the bits above `TERM_BITS`."""
        found, counts = np.unique(self._terms, return_counts=True)
        packed = found & 2**TERM_BITS - 1 | np.minimum(counts, 1023).astype(np.uint32) << TERM_BITS
        edges = (found >> np.uint32(TERM_BITS)).searchsorted(np.arange(len(self._edges), dtype=np.uint32)).tolist()
        parts = (packed[start:end] for start, end in pairwise(edges))
        return [terms if len(terms) <= _MOST_TERMS else np.sort(terms)[-_MOST_TERMS:] for terms in parts]


def hash_words(text: str) -> Hashes:
    """Return the hashes of a text's words in order, ignoring case."""
    return Words([text], terms=False).each()[0]


def locate_words(text: str) -> tuple[Numbers, Hashes]:
    """Return where each of a text's words starts, and its hash, ignoring case."""
    starts, hashes, at = [np.empty(0, np.int64)], [np.empty(0, np.uint64)], 0
    while at < len(text):
        end = text.find(" ", at + _BLOCK, at + _CHUNK) + 1 or at + _CHUNK
        # İ is the one letter that is longer in lower case.
        places, words, _ = _hash_block(lower(text[at:end].replace("İ", "I")), with_terms=False)
        starts.append(places + at)
        hashes.append(words)
        at = end
    return np.concatenate(starts), np.concatenate(hashes)
