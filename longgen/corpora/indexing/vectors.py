"""A short vector for each document, by latent semantic analysis or an embedding model.

Vectors are rounded to small whole numbers. Their dot products are then exact in float32, so neighbours do
not depend on the linear algebra library or its threads.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.corpora.indexing.words import TERM_BITS

Vectors = NDArray[np.int8]

_SAMPLE_TERMS = 8_000_000
_SAMPLE_DOCUMENTS = 50_000
_VOCABULARY = 50_000
_BATCH = 2048
_TERM_MASK = (1 << TERM_BITS) - 1


def rounded(vectors: NDArray[np.floating]) -> Vectors:
    """Scale each vector to length 127 and round it to int8."""
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(np.rint(vectors * (127 / np.maximum(norms, 1e-9))), np.int8)


def topic_vectors(
    path: Path, edges: NDArray[np.int64], fit_on: NDArray[np.int64], advance: Callable[[float], object]
) -> Vectors:
    """Return a latent-semantic vector for each document, with topics fitted on a sample of `fit_on`.

    Document n's packed terms are items `edges[n]:edges[n + 1]` of the file at `path`.
    """
    from scipy import sparse

    sizes = np.diff(edges)
    step = max(-(-int(sizes[fit_on].sum()) // _SAMPLE_TERMS), -(-len(fit_on) // _SAMPLE_DOCUMENTS), 1)
    sample = fit_on[::step]

    def read(first: int, last: int) -> NDArray[np.uint32]:
        return np.fromfile(path, np.uint32, edges[last] - edges[first], offset=edges[first] * 4)

    packed = np.concatenate([read(n, n + 1) for n in sample])
    terms, counts = np.unique(packed & _TERM_MASK, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, int((counts > 1).sum()))]
    if not len(kept):
        return np.zeros((len(sizes), 1), np.int8)
    columns = np.full(1 << TERM_BITS, len(kept), np.int32)  # one more column, of no weight, takes the rest
    columns[terms[kept]] = np.arange(len(kept))
    rarity = np.append(np.log((len(sample) + 1) / counts[kept]), 0.0)

    def weighted(packed: NDArray[np.uint32], sizes: NDArray[np.int64]) -> Any:
        where = columns[packed & _TERM_MASK]
        weights = (1 + np.log(packed >> TERM_BITS)) * rarity[where]
        rows = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        weights /= np.maximum(np.sqrt(np.bincount(rows, weights**2)), 1e-9)[rows]
        matrix = sparse.csr_array((weights, where, np.append(0, np.cumsum(sizes))), (len(sizes), len(rarity)))
        matrix.eliminate_zeros()
        return matrix

    basis = _topics(weighted(packed, sizes[sample]), int(np.clip(2 * len(fit_on) ** 0.5, 16, 192)))
    vectors = np.empty((len(sizes), basis.shape[1]), np.int8)
    for first, last in batches(len(sizes), _BATCH):
        vectors[first:last] = rounded(weighted(read(first, last), sizes[first:last]) @ basis)
        advance(last - first)
    return vectors


def batches(count: int, size: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each batch of `size` among `count` items."""
    return ((first, min(first + size, count)) for first in range(0, count, size))


def _topics(matrix: Any, dimensions: int) -> NDArray[np.float64]:
    """Return an orthonormal basis of the leading topics, by subspace iteration.

    Symmetric whitening leaves no sign or rotation to the library's choice, as an SVD or QR would.
    """
    mixes = np.random.default_rng(0).integers(0, 2, (matrix.shape[0], dimensions)) * 2.0 - 1
    for _ in range(5):
        basis = matrix.T @ mixes
        values, axes = np.linalg.eigh(basis.T @ basis)
        strong = values > max(values[-1], 1e-30) * 1e-9
        basis = basis @ (axes[:, strong] / np.sqrt(values[strong]) @ axes[:, strong].T)
        mixes = matrix @ basis
    return np.asarray(basis)
