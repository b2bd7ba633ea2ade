"""A short vector for each document, by latent semantic analysis or an embedding model.

Vectors are rounded to small whole numbers. Their dot products are then exact in float32, so neighbours do
not depend on the linear algebra library or its threads.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError, first_line, missing_extra
from longgen.index.words import TERM_BITS, Numbers

Vectors = NDArray[np.int8]

_SAMPLE_TERMS = 8_000_000
_SAMPLE_DOCUMENTS = 50_000
_VOCABULARY = 20_000
_LIGHTEST = 0.7
"""A term is dropped from a document if its weight is under this share of the root mean square of the weights there."""
_BATCH = 2048
_ITERATIONS = 4
_TERM_MASK = (1 << TERM_BITS) - 1
_DAMPED = 1 + np.log(np.arange(1 << (32 - TERM_BITS)).clip(1))
"""The weight of a term that a document has so many times."""
_EMBEDDED_TOKENS = 256


def rounded(vectors: NDArray[np.floating]) -> Vectors:
    """Scale each vector to length 127 and round it to int8."""
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(np.rint(vectors * (127 / np.maximum(norms, 1e-9))), np.int8)


def batches(count: int, size: int) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each batch of `size` among `count` items."""
    return ((first, min(first + size, count)) for first in range(0, count, size))


def topic_vectors(
    path: Path, edges: Numbers, fit_on: Numbers, advance: Callable[[float], object], threads: int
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

    runs = np.split(sample, np.flatnonzero(np.diff(sample) > 1) + 1)
    packed = np.concatenate([read(run[0], run[-1] + 1) for run in runs])
    terms, counts = np.unique(packed & _TERM_MASK, return_counts=True)
    kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, int((counts > 1).sum()))]
    if not len(kept):
        return np.zeros((len(sizes), 1), np.int8)
    columns = np.full(1 << TERM_BITS, len(kept), np.uint16)  # one more column, of no weight, takes the rest
    columns[terms[kept]] = np.arange(len(kept))
    rarity = np.append(np.log((len(sample) + 1) / counts[kept]), 0.0)

    def weighted(packed: NDArray[np.uint32], sizes: Numbers) -> Any:
        where, ends = columns.take(packed & _TERM_MASK).astype(np.int32), np.append(0, sizes.cumsum()).astype(np.int32)
        weights = _DAMPED.take(packed >> TERM_BITS) * rarity.take(where)
        weights /= np.maximum(np.sqrt(np.add.reduceat(np.append(weights**2, 0), ends[:-1])), 1e-9).repeat(sizes)
        weights *= weights >= (_LIGHTEST / np.sqrt(sizes.clip(1))).repeat(sizes)
        matrix = sparse.csr_array((weights, where, ends), (len(sizes), len(rarity)))
        matrix.eliminate_zeros()
        # A product jumps about in the dense rows of one side, so it is twice as fast if that is the side with fewer.
        return matrix.tocsc() if len(sizes) < len(rarity) // 2 else matrix

    def project(batch: tuple[int, int]) -> Vectors:
        vectors = rounded(weighted(read(*batch), sizes[slice(*batch)]) @ basis)
        advance(len(vectors))
        return vectors

    basis = _topics(weighted(packed, sizes[sample]), int(np.clip(2 * len(fit_on) ** 0.5, 16, 192)))
    with ThreadPoolExecutor(threads) as pool:  # SciPy's products let other threads run
        return np.concatenate(list(pool.map(project, batches(len(sizes), _BATCH))))


def _topics(matrix: Any, dimensions: int) -> NDArray[np.float64]:
    """Return an orthonormal basis of the leading topics, by subspace iteration."""
    mixes = np.random.default_rng(0).integers(0, 2, (matrix.shape[0], dimensions)) * 2.0 - 1
    for _ in range(_ITERATIONS):
        mixes = _whitened(matrix @ (matrix.T @ mixes))
    return _whitened(matrix.T @ mixes)


def _whitened(columns: NDArray[np.float64]) -> NDArray[np.float64]:
    """Make columns orthonormal. This way leaves no sign or rotation to the library's choice, as an SVD or QR would."""
    values, axes = np.linalg.eigh(columns.T @ columns)
    strong = values > max(values[-1], 1e-30) * 1e-9
    return np.asarray(columns @ (axes[:, strong] / np.sqrt(values[strong]) @ axes[:, strong].T))


def load_embedder(name: str) -> Callable[[Sequence[str]], Vectors]:
    """Return a function that mean-pools a transformers encoder over the start of each text."""
    try:
        import torch
    except ImportError:
        raise missing_extra("corpus.embedding_model", "torch") from None
    from transformers import AutoModel, AutoTokenizer

    device = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        tokenizer = AutoTokenizer.from_pretrained(os.path.expanduser(name), trust_remote_code=False)
        model = AutoModel.from_pretrained(os.path.expanduser(name), trust_remote_code=False)
    except Exception as error:  # noqa: BLE001 - the hub client and each model class raise their own types
        raise InputError(
            f"Cannot load the embedding model '{name}': {first_line(error)}\n"
            "Give a folder, or a hub name such as sentence-transformers/all-MiniLM-L6-v2."
        ) from None
    if model.config.is_encoder_decoder or tokenizer.pad_token is None:
        raise InputError(f"'{name}' is not a sentence-embedding model. Try sentence-transformers/all-MiniLM-L6-v2.")
    model.to(device).eval()
    limit = min(_EMBEDDED_TOKENS, tokenizer.model_max_length)

    def embed(texts: Sequence[str]) -> Vectors:
        batch = tokenizer(list(texts), truncation=True, max_length=limit, padding=True, return_tensors="pt")
        with torch.inference_mode():
            states = model(**batch.to(device)).last_hidden_state.float()
            pooled = (states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        return rounded(np.asarray(pooled.cpu()))

    return embed
