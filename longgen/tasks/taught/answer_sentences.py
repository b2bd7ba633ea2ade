"""Finds the sentence of a document that gives a person's answer to a question."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from longgen.core.documents import Passage
from longgen.index.bm25 import bm25

_UNQUOTED = ("yes", "no", "true", "false")
# Only in these scripts does a neighbouring letter show that a match is part of a longer word.
_SPACED_LETTER = r"[0-9A-Za-z\u00c0-\u052f]"


def find_answer(answer: str, text: str) -> list[tuple[int, int]]:
    """Return the places where a text has an answer's words, in any letter case. A bare yes or no has none."""
    if not answer.strip() or answer.lower() in _UNQUOTED:
        return []
    words = r"\s+".join(map(re.escape, answer.split()))
    before = f"(?<!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, answer[0]) else ""
    after = f"(?!{_SPACED_LETTER})" if re.match(_SPACED_LETTER, answer[-1]) else ""
    return [match.span() for match in re.finditer(before + words + after, text, re.IGNORECASE)]


def answer_sentence(question: str, answer: str, passage: Passage) -> tuple[int, int] | None:
    """Return the place of the sentence that has the answer and is most like the question, or None if none has it.

    An answer that runs over the end of a sentence gets all the sentences that it touches.
    """
    text, cuts = passage.text, [0, *passage.cuts.tolist()]
    found = find_answer(answer, text)
    if not (places := sorted({(cuts[bisect_right(cuts, a) - 1], cuts[bisect_left(cuts, b)]) for a, b in found})):
        return None
    return _most_like(question, text, places)


def nearest_sentence(question: str, passage: Passage) -> tuple[int, int]:
    """Return the place of the sentence that is most like the question."""
    return _most_like(question, passage.text, list(pairwise([0, *passage.cuts.tolist()])))


def _most_like(question: str, text: str, places: Sequence[tuple[int, int]]) -> tuple[int, int]:
    scores = bm25(question, {n: text[start:end] for n, (start, end) in enumerate(places)})
    start, end = places[max(scores, key=scores.__getitem__)]
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
