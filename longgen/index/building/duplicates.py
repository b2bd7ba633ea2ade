"""Exact copies, near-duplicates, and overlap with an eval set."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.index.building.vectors import batches
from longgen.index.fingerprints import FingerprintSet
from longgen.index.words import SIGNATURE_SIZE, Hashes, hash_words, ngram_hashes
from longgen.reading.cleaning import normalise
from longgen.reading.files.archives import read_each
from longgen.reading.files.hub import read_hub
from longgen.reading.files.limits import refuse
from longgen.reading.files.listing import File
from longgen.reading.files.records import read_rows, record_format
from longgen.reading.formats import read_document
from longgen.reading.inputs import Input

_NGRAM = 13
_SHORTEST_NGRAM = 8


def cluster_duplicates(keys: Hashes, signatures: NDArray[np.uint16], threshold: float) -> NDArray[np.int64]:
    """Return a cluster number, from 0, per document. Copies and near-duplicates are joined transitively."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    def joined(labels: NDArray[np.int64], left: NDArray[np.int64], right: NDArray[np.int64]) -> Any:
        graph = sparse.coo_array((np.ones(len(left), bool), (labels[left], labels[right])), (len(keys),) * 2)
        return connected_components(graph, directed=False)[1][labels]

    _, labels = np.unique(keys, return_inverse=True)
    bands = signatures.view(np.uint64)  # documents that agree in four values at once are compared in full
    for band in range(bands.shape[1] if threshold < 1 else 0):
        order = np.lexsort((keys, bands[:, band]))
        values = bands[order, band]
        places = np.flatnonzero(values[1:] == values[:-1]) + 1
        left = np.tile(order[places], 2)
        right = np.append(order[places - 1], order[values.searchsorted(values[places])])
        apart = labels[left] != labels[right]
        left, right = left[apart], right[apart]
        if len(left):
            same = [(signatures[left[a:b]] == signatures[right[a:b]]).sum(1) for a, b in batches(len(left), 65536)]
            alike = np.concatenate(same) >= threshold * SIGNATURE_SIZE
            labels = joined(labels, left[alike], right[alike])
    return np.asarray(labels, np.int64)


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
