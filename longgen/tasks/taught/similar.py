"""Searches the text around a question's documents for excerpts that could hold a second answer."""

from collections.abc import Callable, Sequence

import numpy as np

from longgen.index.bm25 import bm25_of_spans
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.taught.grounding import word_line
from longgen.tasks.taught.sentences import Sentences, divided
from longgen.tasks.taught.shelves import work_of

NEIGHBOURHOOD_TOKENS = 256 * 1024
"""How much of the nearest other documents is searched. Rows take their filler from the nearest first."""


class Neighbourhood:
    """The works of some documents, and their nearest others, as excerpts of about `size` tokens.

    It is the same for rows of every length. Whatever a row takes from it is either among the most similar excerpts,
    which the checker has read, or less similar than those.
    """

    def __init__(self, corpus: Corpus, side: Side, documents: Sequence[int], size: int) -> None:
        chosen, left = {own: None for n in documents for own in work_of(corpus, side, n)}, NEIGHBOURHOOD_TOKENS
        for other in side.related(documents[0]):
            if left <= 0:
                break
            if other not in chosen:
                chosen[other], left = None, left - int(corpus.lengths[other])
        self._excerpts = [run for document in chosen for run in divided(corpus, document, size)]
        self._texts = [run.text(corpus) for run in self._excerpts]
        self._text, self._edges = "\n".join(self._texts), np.cumsum([0, *(len(text) + 1 for text in self._texts)])
        self._words: list[str] = []

    def search(self, query: str) -> Callable[[int, Callable[[Sentences], bool]], list[Sentences]]:
        """Return a function that gives up to so many excerpts that suit, those that match the query best first."""
        scores = bm25_of_spans(query, self._text, self._edges[:-1], self._edges[1:])
        order = np.argsort(-scores.round(6), kind="stable")[: np.count_nonzero(scores)].tolist()

        def best(count: int, suits: Callable[[Sentences], bool]) -> list[Sentences]:
            found = filter(suits, map(self._excerpts.__getitem__, order))
            return [run for _, run in zip(range(count), found, strict=False)]

        return best

    def having(self, phrase: str) -> list[Sentences]:
        """Return the excerpts that have a phrase's words in a run, in order."""
        self._words = self._words or list(map(word_line, self._texts))
        wanted = word_line(phrase)
        return [run for run, text in zip(self._excerpts, self._words, strict=True) if wanted in text]
