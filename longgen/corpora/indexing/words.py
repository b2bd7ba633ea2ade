"""A text's words as hashes, in any script, and what is computed from them."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from longgen.core.seeding import stable_hash, unit_hash

Hashes = NDArray[np.uint64]

TERM_BITS = 22
SIGNATURE_SIZE = 128
_CHUNK = 1 << 18
_STEM = 6
_MOST_TERMS = 1500
_HOLDOUT_RUN = 12
_BASE = 0x9E3779B97F4A7C15
_MIX = np.uint64(0xBF58476D1CE4E5B9)
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = ((0x0E00, 0x0F00), (0x1000, 0x10A0), (0x1780, 0x1800), (0x3040, 0x3100), (0x3400, 0xA000))
_MULTIPLIERS = np.array([[stable_hash(str(n)) >> 32 | 1] for n in range(SIGNATURE_SIZE)], np.uint32)


@cache
def _tables() -> tuple[NDArray[np.uint8], Hashes, Hashes]:
    """Each character's kind (0 between words, 1 in a word, 2 a word by itself), and the base's powers."""
    kinds = np.array([unicodedata.category(chr(code))[0] in "LMN" for code in range(0x10000)], np.uint8)
    for low, high in _UNSPACED:
        kinds[low:high] *= 2
    kinds[0xFFFF] = 2  # stands for all that lie beyond it
    # Lower case can double a text's length, as İ does.
    bases = np.array([[_BASE], [pow(_BASE, -1, 2**64)]], np.uint64)
    powers, inverses = bases.repeat(2 * _CHUNK + 1, axis=1).cumprod(axis=1, dtype=np.uint64)
    return kinds, powers, inverses


def _mixed(values: Hashes) -> Hashes:
    """Scramble an array in place."""
    values ^= values >> np.uint64(29)
    values *= _MIX
    values ^= values >> np.uint64(32)
    return values


def runs(words: Hashes, length: int) -> Hashes:
    """A hash for each run of so many words."""
    count = max(len(words) - length + 1, 0)
    total = words[:count].copy()
    for offset in range(1, length):
        total *= np.uint64(_BASE)
        total += words[offset : offset + count]
    return _mixed(total)


def hash_words(text: str) -> tuple[Hashes, Hashes]:
    """The words in order, in any letter case, and the terms that say what the text is about.

    A term is a word's first letters, or in a script without spaces two or three characters in a row.
    """
    kinds, powers, inverses = _tables()
    words, terms = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
    for at in range(0, len(text), _CHUNK):
        codes = np.frombuffer(f" {text[at : at + _CHUNK].lower()} ".encode("utf-32-le"), "<u4")
        kind = kinds.take(codes, mode="clip")
        inner, alone = kind[1:-1] != 0, kind[1:-1] == 2
        starts = np.flatnonzero(alone | (inner & (kind[:-2] != 1)))
        ends = np.flatnonzero(alone | (inner & (kind[2:] != 1))) + 1
        sums = np.zeros(len(codes) - 1, np.uint64)
        np.cumsum(codes[1:-1] * powers[: len(codes) - 2], out=sums[1:])
        before, scale = sums[starts], inverses[starts]
        words.append(_mixed((sums[ends] - before) * scale))
        single = alone[starts]
        stems = (sums[np.minimum(ends, starts + _STEM)] - before) * scale
        terms.append(_mixed(stems[~single & (ends - starts > 1) & (codes[starts + 1] > ord("9"))]))
        if single.any():
            han = codes[starts + 1] >= 0x3040
            terms += [runs(words[-1][single & han], 2), runs(words[-1][single & ~han], 3)]
    topical = np.concatenate(terms)
    del terms
    return np.concatenate(words), topical


def signature(words: Hashes, fallback: int) -> NDArray[np.uint16]:
    """A MinHash of four-word runs: two texts agree in about the share of runs that they have in common."""
    shingles = runs(words, 4) if len(words) >= 4 else np.array([fallback], np.uint64)
    hashes = (shingles >> np.uint64(32)).astype(np.uint32)
    least = np.full(SIGNATURE_SIZE, 2**32 - 1, np.uint32)
    for at in range(0, len(hashes), 2048):
        np.minimum(least, (_MULTIPLIERS * hashes[at : at + 2048]).min(axis=1), out=least)
    return ((least * np.uint32(0x9E3779B1)) >> np.uint32(16)).astype(np.uint16)


def holdout_hash(words: Hashes, fallback: int) -> float:
    """A number in [0, 1) that follows from a text alone. The text is held out when it is under the holdout share.

    It hashes two MinHashes, so a lightly edited copy nearly always draws the same number, even in another
    corpus. With one, or with short runs, texts that only share boilerplate would often do so too.
    Changing this function moves documents between the sides of every user's corpus.
    """
    hashes = runs(words, _HOLDOUT_RUN) if len(words) >= _HOLDOUT_RUN else np.array([fallback], np.uint64)
    first = hashes.min()
    return unit_hash(f"{first:x} {_mixed(hashes).min():x}")


def count_terms(terms: Hashes) -> NDArray[np.uint32]:
    """The commonest terms, each with its count in the bits above `TERM_BITS`."""
    found, counts = np.unique((terms >> np.uint64(64 - TERM_BITS)).astype(np.uint32), return_counts=True)
    packed = found | (np.minimum(counts, 1023).astype(np.uint32) << np.uint32(TERM_BITS))
    return np.sort(packed)[-_MOST_TERMS:]
