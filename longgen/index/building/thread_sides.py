"""Keeps the messages of a thread on one side of the holdout, since replies quote and restate each other."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from longgen.index.store import NEITHER
from longgen.index.words import Hashes, Numbers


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
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    sides, subjects, count = columns["held"].astype(np.int8), columns["subjects"], len(keys)
    answered = np.flatnonzero(np.isin(subjects, subjects[(columns["replies"] == 1) & (subjects != 0)]))
    links = np.concatenate([links, np.stack([answered, subjects[answered]], axis=1)])
    nodes = count + np.unique(links[:, 1], return_inverse=True)[1]
    graph = sparse.coo_array((np.ones(len(links), bool), (links[:, 0], nodes)), (count + len(links),) * 2)
    threads = np.unique(connected_components(graph, directed=False)[1][:count], return_inverse=True)[1]
    order = np.lexsort((keys, columns["replies"], -columns["settled"], -columns["tests"], threads))
    followed = sides[order[np.unique(threads[order], return_index=True)[1]][threads]]
    followed[left_out := (columns["settled"] == 1) & (followed != sides)] = NEITHER
    return followed, {"threads": int((np.bincount(threads) > 1).sum()), "left_out": int(left_out.sum())}
