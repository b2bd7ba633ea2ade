"""BM25, the standard score for how well a passage matches a query's words."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from longgen.index.words import Hashes, Numbers, Words

_K1, _B = 1.5, 0.75


@lru_cache(maxsize=4)  # a row's several questions are matched with the same passages
def _words_of(texts: tuple[str, ...]) -> tuple[Hashes, Numbers]:
    """Return the words of some texts end to end, and where each text's end."""
    each = Words(texts, terms=False).each()
    return np.concatenate(each), np.cumsum(list(map(len, each)))


def bm25(question: str, passages: Mapping[int, str]) -> dict[int, float]:
    """Return each passage's score for the question, under the passage's own key."""
    if not any(passages.values()) or not len(terms := np.unique(_words_of((question,))[0])):
        return dict.fromkeys(passages, 0.0)
    words, ends = _words_of(tuple(passages.values()))
    # A table of the terms' last 16 bits rules out nearly every other word at once.
    may_match = np.zeros(2**16, np.bool_)
    may_match[terms.astype(np.uint16)] = True
    places = np.flatnonzero(may_match.take(words.astype(np.uint16)))
    term = np.minimum(terms.searchsorted(words[places]), len(terms) - 1)
    cells = (ends.searchsorted(places, "right") * len(terms) + term)[terms[term] == words[places]]
    cells, counts = np.unique(cells, return_counts=True)
    passage, term = np.divmod(cells, len(terms))
    holders, lengths = np.bincount(term)[term], ends - np.append(0, ends[:-1])
    rarity = np.log(1 + (len(ends) - holders + 0.5) / (holders + 0.5))
    damping = _K1 * (1 - _B + _B * lengths[passage] * len(ends) / max(len(words), 1))
    scores = np.bincount(passage, rarity * counts * (_K1 + 1) / (counts + damping), len(ends))
    return dict(zip(passages, scores.tolist(), strict=True))
