"""The plain sentences that have a year or another whole number."""

import numpy as np

from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.annotations.quotable import Quotable
from longgen.index.corpus import Corpus


class NumericSentences(Annotation):
    """Lists those `sentences` in order, with their `documents`. A few of the numbers are parts of ranges or codes."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.documents, self.sentences = arrays["documents"].data, arrays["sentences"].data

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        found = []
        for n in documents:
            is_digit = np.frombuffer(corpus.text(n).encode("ascii", "replace"), np.uint8) - ord("0") < 10
            pieces = corpus.pieces(n).cuts.searchsorted(np.flatnonzero(is_digit[:-1] & is_digit[1:]), "right")
            sentences = np.flatnonzero(np.bincount(pieces)) + corpus.sentence_bounds(n)[0]
            found.append(sentences[Quotable.of(corpus).flags[sentences]])
        return {"sentences": np.concatenate(found), "documents": np.repeat(documents, list(map(len, found)))}
