"""Finds where a passage or a heading can be cut out of some documents, with array operations on all of them at once."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longgen.index.corpus import Corpus
from longgen.index.words import Hashes, Numbers

Flags = NDArray[np.bool_]

SHOWN_TOKENS = 140
"""At most how much is shown on each side of a gap's own sentences."""
_STEM, _BOUNDARY_WORDS, _SMALLEST_GROUP, _LONGEST_CUT = 5, 8, 5, 160
_MIX = np.uint64(0x9E3779B97F4A7C15)
_THAI, _KANA = 0x0E00, 0x3040
_PARTICLES = [ord(character) for character in "，、的了在和是のをに"]
_HEADING = re.compile(r"(#* *)([^\W\d_](?:[^\W\d_]|[ \u0900-\u0e7f]){1,78})")


def ranges(starts: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """Return the number of the range, and the value, for each member of some ranges."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + np.repeat(starts - counts.cumsum() + counts, counts)


def hash_rows(*columns: NDArray[Any]) -> Numbers:
    """Return a hash of each row of some columns of whole numbers."""
    total = np.zeros(columns[0].shape, np.uint64)
    for column in columns:
        total = (total + column.astype(np.uint64)) * _MIX
        total ^= total >> np.uint64(29)
    return total.view(np.int64)


def frequencies(keys: NDArray[Any]) -> Numbers:
    """Return how often each of some keys occurs among them."""
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[which]


@cache
def _letters() -> NDArray[np.uint16]:
    """Return each character in lower case, or 0 if it is no part of a word."""
    characters = map(chr, range(0x10000))
    return np.array([ord(c.lower()[0]) * (unicodedata.category(c)[0] in "LMN") for c in characters], np.uint16)


def _find_words(letters: NDArray[np.uint16]) -> tuple[Numbers, Numbers, Hashes]:
    """Return where each word starts and ends, and a hash of its stem.

    A stem is a word's first letters, or a year's decade. In a script without spaces, a word starts at every character.
    """
    starts, ends = np.flatnonzero(np.diff(letters > 0, prepend=False)).reshape(-1, 2).T
    inner = np.flatnonzero(letters >= _THAI)
    inner = inner[((letters[inner] < _THAI + 0x100) | (letters[inner] >= _KANA)) & (letters[inner - 1] > 0)]
    places = starts.searchsorted(inner)
    starts, ends = np.insert(starts, places, inner), np.insert(ends, places, ends[places - 1])
    # Four letters are read as one number.
    fours: Hashes = np.ndarray(len(letters) - 3, np.uint64, letters.data, strides=(2,))[starts]
    initials = fours.astype(np.uint16)
    lengths = np.minimum(ends - starts, np.where(initials >= _KANA, 2, np.where(initials <= ord("9"), 3, _STEM)))
    fours &= np.array([2 ** (16 * min(n, 4)) - 1 for n in range(_STEM + 1)], np.uint64).take(lengths)
    return starts, ends, (fours * _MIX + letters.take(starts + 4) * (lengths == _STEM)) * _MIX >> np.uint64(32)


class JoinedText:
    """Some documents end to end, and then their titles, as arrays over their sentences and their words.

    Attributes:
        documents: Each sentence's document.
        numbers: Each sentence's number in the corpus.
        starts: Where each sentence starts in `text`, with the white space before it. `ends` has its end.
        lows: For each sentence, the first that is shown with it. `highs` has the last.
        titles: For each sentence, where its document's title starts, and where it ends.
        letters: Each character in lower case, or 0 if it is no part of a word. `codes` has them as they are.
        word_starts: Where each word starts. `word_ends` and `stems` have its end and the hash of its stem.
    """

    def __init__(self, corpus: Corpus, documents: Sequence[int]) -> None:
        pieces = [corpus.pieces(n) for n in documents]
        firsts, lasts = np.array([corpus.sentence_bounds(n) for n in documents]).T
        owners, self.numbers = ranges(firsts, lasts - firsts)
        parts = [*map(corpus.text, documents), *map(corpus.title, documents)]
        self.text, self.documents = "\n".join(parts), np.array(documents)[owners]
        origins = np.cumsum([0, *(len(part) + 1 for part in parts)])
        self.titles = origins[len(documents) + owners], origins[len(documents) + owners + 1]
        self.ends = np.concatenate([each.cuts for each in pieces]) + origins[owners]
        self.starts, self.opens = np.append(0, self.ends[:-1]), np.concatenate([each.opens for each in pieces])
        # Documents are set far apart, so that nothing of one is shown with another.
        after = np.concatenate([each.tokens for each in pieces]) + (owners << 32)
        before = np.where(self.numbers > firsts[owners], np.roll(after, 1), owners << 32)
        self.lows, self.highs = before.searchsorted(before - SHOWN_TOKENS), after.searchsorted(after + SHOWN_TOKENS) - 1
        self.codes = np.frombuffer((self.text + "\0" * 8).encode("utf-32-le"), "<u4")
        self.letters = _letters().take(self.codes, mode="clip")
        self.word_starts, self.word_ends, self.stems = _find_words(self.letters)
        self._sums = np.append(np.uint64(0), (self.stems * self.stems).cumsum())

    def hashes(self, starts: Numbers, ends: Numbers) -> Hashes:
        """Return a number for each of some spans, which is the same for those with the same stems."""
        return self._sums[self.word_starts.searchsorted(ends)] - self._sums[self.word_starts.searchsorted(starts)]


class Cuts(NamedTuple):
    """Spans of a `JoinedText`, each with the sentence that it starts in. Those of one group fit each other's places."""

    starts: Numbers
    ends: Numbers
    sentences: Numbers
    groups: Numbers

    def take(self, which: Numbers | Flags) -> "Cuts":
        """Return some of the cuts."""
        return Cuts(*(column[which] for column in self))


class BoundaryWords(NamedTuple):
    """Uses of the commonest short words. A passage may end `before` one, or start `after` it. `keys` says which."""

    before: Numbers
    after: Numbers
    keys: Numbers


def _boundary_words(text: JoinedText, is_wanted: Flags) -> BoundaryWords:
    """Return those of some sentences. Chinese and Japanese have particles, and Thai the spaces between phrases."""
    codes, sizes = text.codes, np.diff(text.word_starts.searchsorted(text.ends), prepend=0)
    short = np.flatnonzero((text.word_ends - text.word_starts <= 4)[: sizes.sum()] & np.repeat(is_wanted, sizes))
    starts, ends = text.word_starts[short], text.word_ends[short]
    is_lower = _letters() == np.arange(0x10000)
    is_lower[: ord("9") + 1] = False
    fits = (codes.take(starts - 1) == ord(" ")) & (codes.take(ends) == ord(" "))
    fits &= is_lower.take(codes.take(starts), mode="clip") & is_lower.take(codes.take(ends + 1), mode="clip")
    wide = np.flatnonzero(codes[: text.ends[-1] - 2] > _THAI)
    particles = wide[np.isin(codes[wide], _PARTICLES) & (codes[wide - 1] > _KANA) & (codes[wide + 1] > _KANA)]
    spaces = wide[(codes[wide] < _THAI + 0x100) & (codes[wide + 1] == ord(" ")) & (codes[wide + 2] > _THAI)] + 1
    words = np.concatenate([text.stems[short[fits]], codes[particles], codes[spaces]])
    known, counts = np.unique(words, return_counts=True)
    commonest = np.sort(known[counts.argsort(kind="stable")[-_BOUNDARY_WORDS:]])
    keys = commonest.searchsorted(words)
    kept = commonest.take(keys, mode="clip") == words
    before, after = (
        np.concatenate([starts[fits] - 1, particles, spaces]),
        np.concatenate([ends[fits], particles, spaces]),
    )
    return BoundaryWords(before[kept], after[kept] + 1, keys[kept])


def _distinct(text: JoinedText, cuts: Cuts) -> Cuts:
    """Sort cuts by group, without those that have the words or a sentence of another. Both would be seen as wrong."""
    cuts = cuts.take(frequencies(hash_rows(cuts.groups, text.hashes(cuts.starts, cuts.ends))) == 1)
    cuts = cuts.take((cuts.groups << 24 | cuts.sentences).argsort())
    is_first, steps = np.diff(cuts.groups << 24 | cuts.sentences, prepend=-2) != 1, np.arange(len(cuts.groups))
    cuts = cuts.take((steps - np.maximum.accumulate(steps * is_first)) % 2 == 0)
    return cuts.take(np.bincount(cuts.groups)[cuts.groups] >= _SMALLEST_GROUP)


def passage_cuts(text: JoinedText, is_plain: Flags, pools: Numbers) -> Cuts:
    """Return cuts from the middle of one sentence to the middle of the next.

    A group has one of the sentences' `pools`, the same word before each cut, and the same word after it.
    """
    is_pair = is_plain & np.roll(is_plain & ~text.opens, -1)
    before, after, keys = _boundary_words(text, is_pair | np.roll(is_pair, 1))
    sentences = text.ends.searchsorted(after)
    low, high = text.starts[sentences], text.ends[sentences]
    off_centre = np.abs(before + after - low - high) * 256 // (high - low)
    # Of a word's uses in a sentence, the most central is kept.
    uses = sentences * _BOUNDARY_WORDS + keys
    found = (uses << 8 | np.minimum(off_centre, 255)).argsort(kind="stable")
    found = found[(np.diff(uses[found], prepend=-1) != 0) & (off_centre[found] < 200)]
    ones, counts = found[is_pair[sentences[found]]], np.bincount(sentences[found], minlength=len(is_pair))
    which, twos = ranges(counts.cumsum()[sentences[ones]], counts[sentences[ones] + 1])
    ones, twos = ones[which], found[twos]
    groups = (pools[sentences[ones]] * _BOUNDARY_WORDS + keys[ones]) * _BOUNDARY_WORDS + keys[twos]
    cuts = Cuts(after[ones], before[twos], sentences[ones], groups)
    # Thai has few places to cut, so its passages may be of any length.
    cuts = cuts.take((cuts.ends - cuts.starts <= _LONGEST_CUT) | (text.codes[cuts.starts] >> 8 == _THAI >> 8))
    return _distinct(text, cuts.take(np.bincount(cuts.groups)[cuts.groups] >= _SMALLEST_GROUP))


def heading_cuts(text: JoinedText, is_plain: Flags) -> Cuts:
    """Return the headings that open a paragraph of prose and have no number, in a group for each document."""
    opens_prose = is_plain & text.opens & ~np.roll(text.opens, -1)
    found = []
    for sentence in np.flatnonzero(text.opens & np.roll(opens_prose, -1) & (text.ends - text.starts < 90)).tolist():
        end = int(text.ends[sentence])
        match = _HEADING.fullmatch(text.text[text.starts[sentence] : end].lstrip())
        # A picture's caption is often given twice.
        if match and len(set(words := match[2].split())) == len(words) < 10:
            found.append((end - len(match[2]), end, sentence, bool(match[1])))
    starts, ends, sentences, is_marked = np.array(found, np.int64).reshape(-1, 4).T
    return _distinct(
        text, Cuts(starts, ends, sentences, 2 * (text.documents[sentences] - text.documents[0]) + is_marked)
    )
