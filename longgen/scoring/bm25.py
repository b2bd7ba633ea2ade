"""BM25, the standard score for how well a passage matches a query's words."""

import math
import re
from collections import Counter

_WORD = re.compile(r"\w+")
_K1, _B = 1.5, 0.75


def bm25(question: str, passages: dict[int, str]) -> dict[int, float]:
    """Return each passage's score for the question, under the passage's own key."""
    words = {start: Counter(_WORD.findall(text.lower())) for start, text in passages.items()}
    mean = sum(counts.total() for counts in words.values()) / len(words) or 1
    scores = dict.fromkeys(words, 0.0)
    for term in sorted(set(_WORD.findall(question.lower()))):
        holders = [start for start, counts in words.items() if term in counts]
        rarity = math.log(1 + (len(words) - len(holders) + 0.5) / (len(holders) + 0.5))
        for start in holders:
            count, length = words[start][term], words[start].total()
            scores[start] += rarity * count * (_K1 + 1) / (count + _K1 * (1 - _B + _B * length / mean))
    return scores
