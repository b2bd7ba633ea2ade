"""The base of the annotations that list what is in structured documents, such as a table's rows."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longgen.core.documents import DocumentType
from longgen.core.seeding import stable_hash
from longgen.index.annotations.base import Annotation, Arrays
from longgen.index.corpus import Corpus

Numbers = NDArray[np.int64]


class StoredRecord(NamedTuple):
    """Some texts, none of which has a NUL, and a number for each of the annotation's `columns`."""

    texts: Sequence[str]
    numbers: Sequence[int] = ()


def key_number(text: str) -> int:
    """Return a hash of a text that fits a record's numbers."""
    return stable_hash(text) >> 1


class Records(Annotation):
    """Records for the documents of one type, numbered through the corpus. Each column is one of the `arrays`.

    Attributes:
        documents: Each record's document.
        firsts: Each document's first record, and then the number of records.
    """

    document_type: ClassVar[DocumentType]
    columns: ClassVar[tuple[str, ...]] = ()

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        super().__init__(corpus, arrays)
        self.documents: Numbers = arrays["documents"]
        self.firsts: Numbers = arrays["firsts"]
        self._text, self._offsets = arrays["text"].data, arrays["offsets"]

    @classmethod
    @abstractmethod
    def records_of(cls, corpus: Corpus, document: int) -> Iterable[StoredRecord]:
        """Yield the records of one document."""

    @classmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        suited = (n for n in documents if corpus.type_of(n) == cls.document_type)
        found = [(n, record) for n in suited for record in cls.records_of(corpus, n)]
        texts = ["\0".join([*record.texts, ""]).encode() for _, record in found]
        numbers = np.array([(n, *record.numbers) for n, record in found], np.int64).reshape(-1, len(cls.columns) + 1)
        return {
            "text": np.frombuffer(b"".join(texts), np.uint8),
            "offsets": np.fromiter(map(len, texts), np.int64),
            **dict(zip(("documents", *cls.columns), numbers.T, strict=True)),
        }

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        arrays = dict(super().combine(corpus, parts))
        arrays["offsets"] = np.append(0, arrays["offsets"].cumsum())
        arrays["firsts"] = arrays["documents"].searchsorted(np.arange(len(corpus) + 1))
        return arrays

    def of_document(self, document: int) -> range:
        """Return the numbers of a document's records."""
        return range(self.firsts[document], self.firsts[document + 1])

    def sizes(self, records: Numbers) -> Numbers:
        """Return how many bytes each of some records has."""
        return np.asarray(self._offsets[records + 1] - self._offsets[records])

    def read(self, records: Numbers | Sequence[int]) -> list[str]:
        """Return the texts of some records in one list."""
        text, numbers = self._text, np.asarray(records, np.int64)
        spans = zip(self._offsets[numbers].tolist(), self._offsets[numbers + 1].tolist(), strict=True)
        return b"".join([text[start:end] for start, end in spans]).decode().split("\0")[:-1]

    def read_run(self, first: int, last: int) -> list[str]:
        """Return the texts of the records `first:last` in one list."""
        return str(self._text[self._offsets[first] : self._offsets[last]], "utf-8").split("\0")[:-1]
