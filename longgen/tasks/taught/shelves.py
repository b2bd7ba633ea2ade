"""Chooses what a teacher reads: shelves of a few related works, within which facts are joined.

A work is a book with its chapters, or a document that stands alone. The choice never depends on a row's length.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from longgen.core.seeding import stable_hash
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.taught.sentences import Sentences, divided, reading_order

MAX_WORK_TOKENS = 500_000
"""A longer collection counts as separate documents, and a longer document is never read whole."""

_LEAST_PASSAGES, _MOST_WORKS, _NEAREST = 16, 12, 64


@dataclass(frozen=True)
class Shelf:
    """The passages to read of some related works, in reading order."""

    passages: Sequence[Sentences]

    @property
    def documents(self) -> list[int]:
        """The documents that they are in."""
        return list(dict.fromkeys(passage.document for passage in self.passages))


@lru_cache(maxsize=16)
def _collections(corpus: Corpus, side: Side) -> dict[int, tuple[int, ...]]:
    works = (tuple(work.documents.tolist()) for work in corpus.collections_of(side) if work.tokens <= MAX_WORK_TOKENS)
    return {document: work for work in works for document in work}


def work_of(corpus: Corpus, side: Side, document: int) -> tuple[int, ...]:
    """Return the documents of a document's work, in order."""
    return _collections(corpus, side).get(document, (document,))


def spread_out(side: Side, seed: int) -> Iterator[int]:
    """Yield each of a side's documents once, with consecutive ones far apart."""
    return (side.anchor(n, seed) for n in range(len(side.documents)))


def shelves_of(
    corpus: Corpus, side: Side, seed: int, size: int, works: int, stretch: int | None, read: Container[Sentences]
) -> Iterator[Shelf]:
    """Yield shelves of at least `works` works, in passages of `size` tokens that are not `read`.

    Each work comes once: whole, or up to `stretch` of its passages in a row.
    """
    seen: set[int] = set()
    for anchor in spread_out(side, seed):
        parts: list[list[Sentences]] = []
        for document in islice(side.related(anchor), 0 if anchor in seen else _NEAREST):
            if document in seen or not (stretch or corpus.lengths[document] <= MAX_WORK_TOKENS):
                continue
            seen.update(work := work_of(corpus, side, document))
            passages = [passage for own in work for passage in divided(corpus, own, size)]
            start = stable_hash(f"{seed} {corpus.doc_id(work[0])}") % len(passages)
            if unread := [passage for passage in passages[start:] + passages[:start] if passage not in read]:
                parts.append(unread[:stretch])
            if len(parts) >= works and (sum(map(len, parts)) >= _LEAST_PASSAGES or len(parts) >= _MOST_WORKS):
                break
        if parts:
            yield Shelf(sorted((run for part in parts for run in part), key=lambda run: reading_order(corpus, run)))
