"""Finds the documents that must stay on one side of the holdout: copies, near-duplicates and threads."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from longgen.index.building.vectors import batches
from longgen.index.store import NEITHER
from longgen.index.words import SIGNATURE_SIZE, Hashes, Numbers


def _components(count: int, left: Numbers, right: Numbers) -> Numbers:
    """Return a number for each of `count` nodes, which it shares with all that the edges connect it to."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    graph = sparse.coo_array((np.ones(len(left), bool), (left, right)), (count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def cluster_duplicates(keys: Hashes, signatures: NDArray[np.uint16], threshold: float) -> Numbers:
    """Return a cluster number, from 0, per document. Copies and near-duplicates are joined transitively."""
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
            labels = _components(len(keys), labels[left[alike]], labels[right[alike]])[labels]
    return np.asarray(labels, np.int64)


def sides_by_thread(
    columns: Mapping[str, Numbers], keys: Hashes, links: Numbers
) -> tuple[NDArray[np.int8], dict[str, int]]:
    """Return each document's side, and the counts of `threads` and of their messages that are `left_out`.

    A thread takes the side of the message that opens it, so it stays there as replies are added. A message whose side
    is settled by name comes before that one, and is left out if another such message puts the thread on the other side.

    Args:
        columns: The arrays in `ENTRY_NUMBERS`.
        keys: A hash of each document's text.
        links: Pairs of a document's number and a number that it shares with other messages of its thread.
    """
    sides, subjects, count = columns["held"].astype(np.int8), columns["subjects"], len(keys)
    answered = np.flatnonzero(np.isin(subjects, subjects[(columns["replies"] == 1) & (subjects != 0)]))
    links = np.concatenate([links, np.stack([answered, subjects[answered]], axis=1)])
    nodes = count + np.unique(links[:, 1], return_inverse=True)[1]
    threads = np.unique(_components(count + len(links), links[:, 0], nodes)[:count], return_inverse=True)[1]
    order = np.lexsort((keys, columns["replies"], -columns["settled"], -columns["tests"], threads))
    followed = sides[order[np.unique(threads[order], return_index=True)[1]][threads]]
    followed[left_out := (columns["settled"] == 1) & (followed != sides)] = NEITHER
    return followed, {"threads": int((np.bincount(threads) > 1).sum()), "left_out": int(left_out.sum())}
