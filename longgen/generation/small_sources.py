"""Divides a source of few documents between training and testing, where the holdout's hash has done so badly."""

from itertools import chain
from typing import Any

import numpy as np

from longgen.index.corpus import Corpus
from longgen.index.fingerprints import Fingerprints, FingerprintSet

_MOST_DOCUMENTS = 80
"""With more, the hash is near enough to its share."""
_FEWEST_TOKENS_TO_TEST = 16 * 1024
_LEAST_HELD_OUT, _AIM, _MOST_HELD_OUT = 0.08, 0.12, 0.35
_SHARE_OF_A_MAIN_DOCUMENT = 0.4
_SHARED_IF_ALIKE = 0.15


def _documents(corpus: Corpus, source: str) -> list[int]:
    """Return a source's documents without copies, or none if they are many or came with their own tests."""
    sides = [corpus.side(held_out, [source], ["prose"]) for held_out in (False, True)]
    if sum(len(side.documents) for side in sides) > _MOST_DOCUMENTS or any(side.questions for side in sides):
        return []
    documents = [n for side in sides for n in side.documents.tolist()]
    has_own_sides = not corpus.test_ids().isdisjoint(map(corpus.doc_id, documents))
    return [] if has_own_sides or any(map(corpus.is_revision, documents)) else documents


def is_one_long_work(corpus: Corpus, source: str) -> bool:
    """Return whether so much of a source is one document that it can be tested only if it is split."""
    lengths = corpus.lengths[_documents(corpus, source)]
    return bool(lengths.sum() >= _FEWEST_TOKENS_TO_TEST and lengths.max() > _SHARE_OF_A_MAIN_DOCUMENT * lengths.sum())


def holdout_keys(corpus: Corpus, source: str) -> dict[str, Any]:
    """Return the keys that leave most of a source for training and some for tests, or none if that is so already.

    Documents that are alike, such as one company's reports, go together: what the sides share is cut from the tests.
    """
    if not (documents := _documents(corpus, source)):
        return {}
    tokens = int(corpus.lengths[documents].sum())
    share, can_test = corpus.side(True, [source], ["prose"]).tokens / tokens, tokens >= _FEWEST_TOKENS_TO_TEST
    if _LEAST_HELD_OUT * can_test <= share <= _MOST_HELD_OUT:
        return {}
    held: set[int] = set()
    for group in _groups_to_hold_out(corpus, documents) if can_test else ():
        so_far, with_it = (corpus.lengths[list(some)].sum() / tokens for some in (held, held.union(group)))
        can_be_named = not any("~" in corpus.doc_id(n) for n in group)  # the index adds that to an id that it changes
        if so_far < _AIM and with_it <= _MOST_HELD_OUT and can_be_named:
            held.update(group)
    return {"held_out": sorted(map(corpus.doc_id, held))} if held else {"train_only": True}


def _groups_to_hold_out(corpus: Corpus, documents: list[int]) -> list[list[int]]:
    """Return the groups of documents that share much wording, those of a middling size first, and then each alone."""
    wording = {n: FingerprintSet.of([Fingerprints.of(corpus.text(n)).hashes]) for n in documents}
    groups: list[list[int]] = []
    for n, own in wording.items():
        least = _SHARED_IF_ALIKE * len(own.hashes)
        alike = [group for group in groups if any(wording[other].has(own.hashes).sum() > least for other in group)]
        groups = [*(group for group in groups if group not in alike), [n, *chain.from_iterable(alike)]]
    middling = np.median(corpus.lengths[documents])
    groups.sort(key=lambda group: abs(corpus.lengths[group].sum() - middling))
    return groups + [[n] for n in documents]
