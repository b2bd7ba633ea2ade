"""Finds the documents that overlap an eval set of the user's, which `corpus.exclude` names."""

from collections.abc import Iterator, Sequence
from typing import Any

from longgen.core.errors import InputError
from longgen.index.fingerprints import FingerprintSet
from longgen.index.words import Hashes, hash_words, ngram_hashes
from longgen.reading.cleaning import normalise
from longgen.reading.files.archives import read_each
from longgen.reading.files.limits import refuse
from longgen.reading.files.listing import File
from longgen.reading.files.records import read_hub, read_rows, record_format
from longgen.reading.formats import read_document
from longgen.reading.inputs import Input

_NGRAM = 13
_SHORTEST_NGRAM = 8


def _strings(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict | list):
            pending += item.values() if isinstance(item, dict) else item


def _eval_texts(entry: Input) -> Iterator[str]:
    source = entry.source

    def read(file: File) -> Iterator[Any]:
        if file_format := record_format(file):
            yield from (row for _, row in read_rows(file, file_format, source.encoding, refuse))
        else:
            yield read_document(file, source.encoding)["text"]

    if entry.files is None:
        rows = (row for _, row in read_hub(source.path, source.subset, source.split))
    else:
        rows = (row for file in entry.files for row in read_each(file, read, refuse))
    return (text for row in rows for text in _strings(row))


class EvalSet:
    """The hashes of every 13-word n-gram in an eval set's strings. A string of 8 to 12 words counts whole."""

    def __init__(self, inputs: Sequence[Input]) -> None:
        found: dict[int, list[Hashes]] = {}
        for entry in inputs:
            for text in _eval_texts(entry):
                words = hash_words(normalise(text))
                if (length := min(len(words), _NGRAM)) >= _SHORTEST_NGRAM:
                    found.setdefault(length, []).append(ngram_hashes(words, length))
        if inputs and not found:
            raise InputError(f"corpus.exclude holds no text of {_SHORTEST_NGRAM} words or more. Check its paths.")
        self._ngrams = {length: FingerprintSet.of(parts) for length, parts in found.items()}

    def overlaps(self, words: Hashes) -> bool:
        """Return whether a text's words share an n-gram with the eval set."""
        return any(len(known.shared_with(ngram_hashes(words, length))) for length, known in self._ngrams.items())
