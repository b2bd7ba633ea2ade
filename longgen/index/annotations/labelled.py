"""The labelled items, each on one line, and the members of each class."""

from collections.abc import Iterator

import numpy as np
import regex

from longgen.index.annotations.records import Numbers, Records, StoredRecord, key_number
from longgen.index.corpus import Corpus
from longgen.index.side import Side

_NOT_IN_WORD = regex.compile(r"[^\p{L}\p{M}\d]+")


class LabelledItems(Records):
    """A record for each item, with its document's id and its text. One with `=>`, which marks a label, has none.

    Its columns are its `tokens`, and a hash of its `letters` and digits.
    """

    document_type = "labelled"
    columns = ("tokens", "letters")

    @classmethod
    def records_of(cls, corpus: Corpus, document: int) -> Iterator[StoredRecord]:
        if "=>" not in (text := " ".join(corpus.text(document).split())):
            letters = key_number(_NOT_IN_WORD.sub("", text.lower()))
            yield StoredRecord([corpus.doc_id(document), text], [corpus.lengths[document], letters])

    def classes(self, side: Side, source: str | None, longest: int) -> tuple[Numbers, Numbers]:
        """Return a side's items of up to `longest` tokens from one source, class by class, and where each class starts.

        The last start is their number. A class's items are in no order, and no two items have the same words.
        """
        corpus, letters = self.corpus, self.arrays["letters"]
        documents = [n for n in side.documents.tolist() if corpus.source_of(n) == source]
        items = np.flatnonzero(np.isin(self.documents, documents) & (self.arrays["tokens"] <= longest))
        items = items[np.unique(letters[items], return_index=True)[1]]
        items = items[np.argsort(corpus.labels[self.documents[items]], kind="stable")]
        return items, np.flatnonzero(np.diff(corpus.labels[self.documents[items]], prepend=-1, append=-1))
