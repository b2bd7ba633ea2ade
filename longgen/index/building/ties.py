"""What relates files beside their words: a shared folder, links between them, and links to both from the same pages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.index.building.links import LinkGraph

_FOLDER, _LINKED, _LISTED_TOGETHER, _LISTED_NEAR = 0.15, 0.3, 0.5, 0.5
"""The most that each adds to the similarity of two files, where their words give from -1 to 1."""
_NEAR = 8
_SHORTEST_LIST = 40
"""A page with so many links is an index, in which only those that are near each other have much in common."""
_SCALE = 127**2
"""The similarity of a rounded vector to itself."""


class Ties:
    """The ties among `count` documents.

    Attributes:
        folders: A number for each document's folder, or 0 if it is not a file of its own.
    """

    def __init__(self, graph: LinkGraph, count: int) -> None:
        from scipy import sparse

        numbers = {name: n for n, name in enumerate(dict.fromkeys(graph.folders.values()), 1)}
        self.folders = np.zeros(count, np.int64)
        self.folders[list(graph.folders)] = [numbers[name] for name in graph.folders.values()]
        pairs = np.array([(n, m) for n, own in sorted(graph.edges.items()) for m in own], np.int64).reshape(-1, 2)
        links = sparse.csr_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), (count, count))
        # A link says less the more links its page has, and the more pages link to the same place.
        outgoing, incoming = (sparse.diags_array(np.maximum(links.sum(axis), 1) ** -0.5) for axis in (1, 0))
        self._links = (outgoing @ links @ incoming).tocsr()
        self._cited_by = _unit_rows((outgoing @ links).T.tocsr())
        indexes = [own for _, own in sorted(graph.edges.items()) if len(own) >= _SHORTEST_LIST]
        near = np.array(
            [pair for own in indexes for step in range(1, _NEAR + 1) for pair in zip(own, own[step:], strict=False)],
            np.int64,
        ).reshape(-1, 2)
        listed = sparse.csr_array((np.ones(len(near)), (near[:, 0], near[:, 1])), (count, count))
        self._listed_near = (listed + listed.T).minimum(1).tocsr()

    def among(self, members: NDArray[np.int64]) -> NDArray[np.float32] | None:
        """Return what to add to the similarities of some documents, in whole numbers, or None if none is a file."""
        if not (folders := self.folders[members]).any():
            return None
        links, cited_by = self._links[members][:, members], self._cited_by[members]
        ties = (
            (_LINKED * (links + links.T).sqrt() + _LISTED_TOGETHER * (cited_by @ cited_by.T))
            .astype(np.float32)
            .toarray()
        )
        ties += (_LISTED_NEAR * self._listed_near[members][:, members]).astype(np.float32).toarray()
        ties += np.float32(_FOLDER) * ((folders[:, None] == folders) & (folders > 0))
        return np.asarray(np.rint(ties * _SCALE), np.float32)


def _unit_rows(matrix: Any) -> Any:
    from scipy import sparse

    return (sparse.diags_array(np.maximum(matrix.multiply(matrix).sum(1), 1e-9) ** -0.5) @ matrix).tocsr()
