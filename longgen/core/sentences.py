"""Hashes of a text's long sentences, by which a passage is recognised on the other side of the holdout."""

import re
from collections.abc import Set

from longgen.core.seeding import stable_hash

_BREAK = re.compile(r"[.!?؟।]\s|[\n。！？]")
_SHORTEST_SENTENCE = 50
_FEWEST_SENTENCES = 3


def sentence_hashes(text: str) -> set[int]:
    """Return the hashes of the sentences that are long enough to be unique to one document."""
    sentences = (" ".join(piece.split()).rstrip(".!?") for piece in _BREAK.split(text))
    return {stable_hash(sentence) for sentence in sentences if len(sentence.encode()) >= _SHORTEST_SENTENCE}


def is_mostly_seen(sentences: Set[int], seen: Set[int]) -> bool:
    """Return whether a passage counts as leaked. Boilerplate recurs, so most of its sentences must have been seen."""
    return len(sentences & seen) >= max(_FEWEST_SENTENCES, 0.8 * len(sentences))
