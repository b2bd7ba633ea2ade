"""The standard overlap metrics for free text."""

import string
from collections import Counter

from longgen.scoring.values import words
from longgen.wording.locale import ENGLISH

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def f1(shared: int, given: int, wanted: int) -> float:
    """Return the F1 of `shared` items, among `given` predicted ones and `wanted` gold ones."""
    return 2 * shared / (given + wanted) if shared else 0.0


def token_f1(reply: str, reference: str) -> float:
    """Return SQuAD's F1 over shared words, ignoring case, punctuation and articles."""
    given, wanted = (
        Counter(word for word in words(text.translate(_NO_PUNCTUATION)) if word not in ENGLISH.articles)
        for text in (reply, reference)
    )
    if not wanted:
        return float(reply.casefold().strip() == reference.casefold().strip())
    return f1((given & wanted).total(), given.total(), wanted.total())


def rouge_l(reply: str, reference: str) -> float:
    """Return the ROUGE-L F1, with no stemming, in any script.

    The longest common subsequence is found with one bit for each word of the reference (Hyyrö's method), so
    a reply of 100,000 words takes a fraction of a second.
    """
    given, wanted = words(reply), words(reference)
    if not wanted:
        return float(reply.strip() == reference.strip())
    places: dict[str, int] = {}
    for place, word in enumerate(wanted):
        places[word] = places.get(word, 0) | 1 << place
    row = ones = (1 << len(wanted)) - 1
    for word in given:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & ones
    return f1(len(wanted) - row.bit_count(), len(given), len(wanted))
