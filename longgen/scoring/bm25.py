"""BM25, the standard score for how well a passage matches a query's words."""

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache

_WORD = re.compile(r"\w+")
_K1, _B = 1.5, 0.75


@lru_cache(maxsize=512)  # several questions, and several solvers, read one row's documents
def _counts(text: str) -> tuple[Counter[str], int]:
    words = _WORD.findall(text.lower())
    return Counter(words), len(words)


def bm25(question: str, passages: dict[int, str]) -> dict[int, float]:
    """Return each passage's score for the question, under the passage's own key."""
    counted = {start: _counts(text) for start, text in passages.items()}
    mean = sum(length for _, length in counted.values()) / len(counted) or 1
    terms, holders = set(_WORD.findall(question.lower())), defaultdict(list)
    for start, (counts, _) in counted.items():
        for term in counts.keys() & terms:
            holders[term].append(start)
    scores = dict.fromkeys(counted, 0.0)
    for term, starts in sorted(holders.items()):
        rarity = math.log(1 + (len(counted) - len(starts) + 0.5) / (len(starts) + 0.5))
        for start in starts:
            count, length = counted[start][0][term], counted[start][1]
            scores[start] += rarity * count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length / mean))
    return scores
