"""Hashes of a text's long sentences, by which a passage is recognised on the other side of the holdout."""

import re
from collections.abc import Set

from xxhash import xxh3_64_intdigest

_BREAK = re.compile(r"[.!?؟।\n。！？](?:(?<=[\n。！？])|\s)")
_SHORTEST_SENTENCE = 50
_FEWEST_SENTENCES = 3


def on_one_line(text: str) -> str:
    """Return a text with each run of white space as one space, and none at its ends."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def sentence_hashes(text: str) -> set[int]:
    """Return the hashes of the sentences that are long enough to be unique to one document."""
    pieces = [piece for piece in _BREAK.split(text) if len(piece) >= _SHORTEST_SENTENCE or not piece.isascii()]
    sentences = [on_one_line(piece).rstrip(".!?").encode("utf-8", "surrogatepass") for piece in pieces]
    return {xxh3_64_intdigest(sentence) for sentence in sentences if len(sentence) >= _SHORTEST_SENTENCE}


def is_mostly_seen(sentences: Set[int], seen: Set[int]) -> bool:
    """Return whether a passage counts as leaked. Boilerplate recurs, so most of its sentences must have been seen."""
    return len(sentences & seen) >= max(_FEWEST_SENTENCES, 0.8 * len(sentences))
