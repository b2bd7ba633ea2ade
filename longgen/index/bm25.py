"""BM25, the standard score for how well a passage matches a query's words."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from longgen.index.words import Numbers, locate_words

_K1, _B = 1.5, 0.75
_words_of = lru_cache(maxsize=1)(locate_words)  # a row's several questions are matched with the same text


def bm25_of_spans(question: str, text: str, starts: Numbers, ends: Numbers) -> NDArray[np.float64]:
    """Return the score for the question of each of some spans of a text, which may overlap."""
    if not (ends > starts).any() or not len(terms := np.unique(locate_words(question)[1])):
        return np.zeros(len(starts))
    places, words = _words_of(text)
    # A table of the terms' last 16 bits rules out nearly every other word at once.
    may_match = np.zeros(2**16, np.bool_)
    may_match[terms.astype(np.uint16)] = True
    hits = np.flatnonzero(may_match.take(words.astype(np.uint16)))
    term = np.minimum(terms.searchsorted(words[hits]), len(terms) - 1)
    is_term = terms[term] == words[hits]
    firsts, lasts = places.searchsorted(starts), places.searchsorted(ends)
    low, high = hits[is_term].searchsorted([firsts, lasts])
    # Each use of a term in each span, and then how often each span has each term.
    span = np.arange(len(starts)).repeat(high - low)
    uses = term[is_term][np.arange(len(span)) - span.searchsorted(span) + low[span]]
    pairs, counts = np.unique(span * len(terms) + uses, return_counts=True)
    span, term = np.divmod(pairs, len(terms))
    holders, lengths = np.bincount(term)[term], lasts - firsts
    rarity = np.log(1 + (len(starts) - holders + 0.5) / (holders + 0.5))
    damping = _K1 * (1 - _B + _B * lengths[span] * len(starts) / (lengths.sum() or 1))
    return np.bincount(span, rarity * counts * (_K1 + 1) / (counts + damping), len(starts)).astype(np.float64)


def bm25(question: str, passages: Mapping[int, str]) -> dict[int, float]:
    """Return each passage's score for the question, under the passage's own key."""
    edges = np.cumsum([0, *(len(passage) + 1 for passage in passages.values())])
    scores = bm25_of_spans(question, " ".join(passages.values()), edges[:-1], edges[1:])
    return dict(zip(passages, scores.tolist(), strict=True))
