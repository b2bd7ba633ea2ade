"""Hashes a text's words, in any script, and computes n-grams, MinHash signatures and term counts from them."""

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
_HOLDOUT_NGRAM = 12
_BASE = 0x9E3779B97F4A7C15
_MIX = np.uint64(0xBF58476D1CE4E5B9)
# Thai, Lao, Myanmar, Khmer, kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = ((0x0E00, 0x0F00), (0x1000, 0x10A0), (0x1780, 0x1800), (0x3040, 0x3100), (0x3400, 0xA000))
_MULTIPLIERS = np.array([[stable_hash(str(n)) >> 32 | 1] for n in range(SIGNATURE_SIZE)], np.uint32)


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


def hash_words(text: str) -> tuple[Hashes, Hashes]:
    """Return the hashes of a text's words in order, ignoring case, and the hashes of its topic terms.

    A term is a word's first letters, or in a script without spaces two or three characters in a row.
    """
    classes, powers, inverses = _tables()
    words, terms = [np.empty(0, np.uint64)], [np.empty(0, np.uint64)]
    for at in range(0, len(text), _CHUNK):
        codes = np.frombuffer(f" {text[at : at + _CHUNK].lower()} ".encode("utf-32-le"), "<u4")
        char_class = classes.take(codes, mode="clip")
        inner, alone = char_class[1:-1] != 0, char_class[1:-1] == 2
        starts = np.flatnonzero(alone | (inner & (char_class[:-2] != 1)))
        ends = np.flatnonzero(alone | (inner & (char_class[2:] != 1))) + 1
        sums = np.zeros(len(codes) - 1, np.uint64)
        np.cumsum(codes[1:-1] * powers[: len(codes) - 2], out=sums[1:])
        before, scale = sums[starts], inverses[starts]
        words.append(_mixed((sums[ends] - before) * scale))
        single = alone[starts]
        stems = (sums[np.minimum(ends, starts + _STEM)] - before) * scale
        terms.append(_mixed(stems[~single & (ends - starts > 1) & (codes[starts + 1] > ord("9"))]))
        if single.any():
            han = codes[starts + 1] >= 0x3040
            terms += [ngram_hashes(words[-1][single & han], 2), ngram_hashes(words[-1][single & ~han], 3)]
    topical = np.concatenate(terms)
    del terms
    return np.concatenate(words), topical


def signature(words: Hashes, fallback: int) -> NDArray[np.uint16]:
    """Return a MinHash of the 4-grams. Two signatures agree in about the share of 4-grams that the texts share."""
    shingles = ngram_hashes(words, 4) if len(words) >= 4 else np.array([fallback], np.uint64)
    hashes = (shingles >> np.uint64(32)).astype(np.uint32)
    least = np.full(SIGNATURE_SIZE, 2**32 - 1, np.uint32)
    for at in range(0, len(hashes), 2048):
        np.minimum(least, (_MULTIPLIERS * hashes[at : at + 2048]).min(axis=1), out=least)
    return ((least * np.uint32(0x9E3779B1)) >> np.uint32(16)).astype(np.uint16)


def holdout_hash(words: Hashes, fallback: int) -> float:
    """Return a number in [0, 1) that depends only on a text. The text is held out if it is under the holdout share.

    It hashes two MinHashes, so a lightly edited copy nearly always gets the same number, even in another corpus. With
    one MinHash, or with short n-grams, texts that share only boilerplate would often get the same number too.

    Changing this function moves documents between the sides of every user's corpus.
    """
    hashes = ngram_hashes(words, _HOLDOUT_NGRAM) if len(words) >= _HOLDOUT_NGRAM else np.array([fallback], np.uint64)
    first = hashes.min()
    return unit_hash(f"{first:x} {_mixed(hashes).min():x}")


def count_terms(terms: Hashes) -> NDArray[np.uint32]:
    """Return the commonest terms, each with its count in the bits above `TERM_BITS`."""
    found, counts = np.unique((terms >> np.uint64(64 - TERM_BITS)).astype(np.uint32), return_counts=True)
    packed = found | (np.minimum(counts, 1023).astype(np.uint32) << np.uint32(TERM_BITS))
    return np.sort(packed)[-_MOST_TERMS:]
