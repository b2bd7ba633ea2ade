"""The language that each document is in."""

import numpy as np

from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus
from longgen.wording.languages import Language

_SAMPLE_TOKENS = 300


class DocumentLanguages(Annotation):
    """Gives a document's language by its number, from a sample of its middle. `codes` has those of them all."""

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.codes = arrays["codes"]

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        samples = (corpus.passage(n, _SAMPLE_TOKENS, 0.5).text for n in documents)
        return {"codes": np.array([corpus.languages.of(sample).code for sample in samples])}

    def __getitem__(self, document: int) -> Language:
        return self.corpus.languages.by_code[self.codes[document]]
