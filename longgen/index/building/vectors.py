"""A short vector for each document, by latent semantic analysis or an embedding model.

Vectors are rounded to small whole numbers. Their dot products are then exact in float32, so neighbours do
not depend on the linear algebra library or its threads.
"""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.index.words import TERM_BITS

Vectors = NDArray[np.int8]

_SAMPLE_TERMS = 8_000_000
_SAMPLE_DOCUMENTS = 50_000
_VOCABULARY = 50_000
_BATCH = 2048
_ITERATIONS = 5
_CACHE_BYTES = 4 * 1024**2
_MOST_SLICES = 12
_TERM_MASK = (1 << TERM_BITS) - 1
_DAMPED = 1 + np.log(np.arange(1 << (32 - TERM_BITS)).clip(1))
"""The weight of a term that a document has so many times."""


def rounded(vectors: NDArray[np.floating]) -> Vectors:
    """Scale each vector to length 127 and round it to int8."""
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(np.rint(vectors * (127 / np.maximum(norms, 1e-9))), np.int8)


def topic_vectors(
    path: Path,
    edges: NDArray[np.int64],
    fit_on: NDArray[np.int64],
    advance: Callable[[float], object],
    threads: int = 1,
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

    with path.open("rb", buffering=0) as file:
        parts = []
        for start, size in zip(edges[sample].tolist(), sizes[sample].tolist(), strict=True):
            file.seek(4 * start)
            parts.append(file.read(4 * size))
    packed = np.frombuffer(b"".join(parts), np.uint32)
    del parts
    terms, counts = np.unique(packed & _TERM_MASK, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, int((counts > 1).sum()))]
    if not len(kept):
        return np.zeros((len(sizes), 1), np.int8)
    columns = np.full(1 << TERM_BITS, len(kept), np.int32)  # one more column, of no weight, takes the rest
    columns[terms[kept]] = np.arange(len(kept))
    rarity = np.append(np.log((len(sample) + 1) / counts[kept]), 0.0)

    def weighted(packed: NDArray[np.uint32], sizes: NDArray[np.int64]) -> Any:
        where = columns.take(packed & _TERM_MASK)
        weights = _DAMPED.take(packed >> TERM_BITS) * rarity.take(where)
        ends = np.append(0, np.cumsum(sizes))
        squares = np.add.reduceat(np.append(weights**2, 0), ends[:-1])
        weights /= np.maximum(np.sqrt(squares), 1e-9).repeat(sizes)
        matrix = sparse.csr_array((weights, where, ends.astype(np.int32)), (len(sizes), len(rarity)))
        matrix.eliminate_zeros()
        # A product jumps about in the dense rows of one side, so it is twice as fast if that is the side with fewer.
        return matrix.tocsc() if len(sizes) < len(rarity) // 2 else matrix

    def project(batch: tuple[int, int]) -> Vectors:
        return rounded(weighted(read(*batch), sizes[slice(*batch)]) @ basis)

    with ThreadPoolExecutor(threads) as pool:  # SciPy's products let other threads run
        dimensions = int(np.clip(2 * len(fit_on) ** 0.5, 16, 192))
        basis, vectors = _topics(weighted(packed, sizes[sample]), dimensions, pool, threads), []
        for own in pool.map(project, batches(len(sizes), _BATCH)):
            vectors.append(own)
            advance(len(own))
    return np.concatenate(vectors)


def batches(count: int, size: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each batch of `size` among `count` items."""
    return ((first, min(first + size, count)) for first in range(0, count, size))


def _topics(matrix: Any, dimensions: int, pool: ThreadPoolExecutor, threads: int) -> NDArray[np.float64]:
    """Return an orthonormal basis of the leading topics, by subspace iteration.

    Symmetric whitening leaves no sign or rotation to the library's choice, as an SVD or QR would.
    """
    dense_bytes = min(matrix.shape) * dimensions * np.dtype(np.float64).itemsize
    slices_per_thread = math.ceil(dense_bytes / _CACHE_BYTES / threads)
    slices = min(threads * slices_per_thread, _MOST_SLICES)

    def times(sparse: Any, dense: NDArray[np.float64]) -> NDArray[np.float64]:
        """Multiply by slices of columns that fit the processor's cache, which leaves every sum in the same order."""
        return np.hstack(list(pool.map(sparse.__matmul__, np.array_split(dense, slices, axis=1))))

    mixes = np.random.default_rng(0).integers(0, 2, (matrix.shape[0], dimensions)) * 2.0 - 1
    for left in reversed(range(_ITERATIONS)):
        basis = times(matrix.T, mixes)
        values, axes = np.linalg.eigh(basis.T @ basis)
        strong = values > max(values[-1], 1e-30) * 1e-9
        basis = basis @ (axes[:, strong] / np.sqrt(values[strong]) @ axes[:, strong].T)
        if left:
            mixes = times(matrix, basis)
    return np.asarray(basis)
