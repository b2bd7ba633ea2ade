"""Finds each document's nearest neighbours, and a tour: an order that keeps similar documents together."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from longgen.core.executors import Executor
from longgen.index.building.link_graph import Ties
from longgen.index.building.vectors import Vectors, batches, rounded
from longgen.index.words import Numbers

NEIGHBOURS = 16
_CANDIDATES = 64
_BLOCK = 4096
_SLACK = 1
_SENT_FROM = 256
"""A smaller block is arranged in less time than it takes to send it to a worker."""
_PAIRS_PER_WORKER = 6 * _BLOCK**2


class Arrangement(NamedTuple):
    """The order and the neighbours of one side's documents.

    Attributes:
        tour: The documents' numbers, with similar ones together. A document's index here is its place.
        neighbours: For each place, the places of its neighbours, with -1 for none.
        spans: For each place, the places at which its group starts and ends.
    """

    tour: Numbers
    neighbours: NDArray[np.int32]
    spans: NDArray[np.int32]


def _blocks(vectors: Vectors, members: Numbers) -> Iterator[Numbers]:
    """Halve a set by two-means until every part is small enough to compare all its pairs."""
    if len(members) <= _BLOCK:
        yield members
        return
    sample = vectors[members[:: len(members) // _BLOCK]].astype(np.float32)
    left = np.arange(len(sample)) % 2 == 0
    for _ in range(12):
        centres = rounded(np.stack([sample[left].sum(0, np.float64), sample[~left].sum(0, np.float64)]))
        axis = centres[0].astype(np.float32) - centres[1]
        left = sample @ axis > 0
    scores = np.concatenate([vectors[members[a:b]] @ axis for a, b in batches(len(members), _BLOCK)])
    order = members[np.argsort(-scores, kind="stable")]
    middle = int(np.clip((scores > 0).sum(), len(members) // 4, len(members) * 3 // 4))
    yield from _blocks(vectors, order[:middle])
    yield from _blocks(vectors, order[middle:])


def _similarities(vectors: Vectors) -> NDArray[np.float32]:
    floats = vectors.astype(np.float32)
    return floats @ floats.T


def _tour(similarities: NDArray[np.float32]) -> Numbers:
    if len(similarities) < 4:
        return np.arange(len(similarities))
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform

    distances = np.subtract(similarities.max(), squareform(similarities, checks=False), dtype=np.float64)
    return np.asarray(leaves_list(linkage(distances, "average")), np.int64)


def _balanced_neighbours(similarities: NDArray[np.float32]) -> Numbers:
    """Choose neighbours rank by rank. A document is in others' top r at most r + 1 times, so none is a hub."""
    count = len(similarities)
    width = min(_CANDIDATES, count - 1)
    everyone = np.arange(count)
    # Ties go to the document that follows soonest, which makes every key differ and spreads the picks.
    keys = np.empty((count, width), np.int64)
    backwards = np.tile(everyone[::-1].astype(np.int32), 2)
    gaps = sliding_window_view(backwards, count)[count - 1 :: -1]  # (row - column) % count
    for first, last in batches(count, 64):
        part = similarities[first:last].astype(np.int32) * _BLOCK
        part += gaps[first:last]
        part[everyone[: last - first], everyone[first:last]] = np.iinfo(np.int32).min
        keys[first:last] = np.sort(np.partition(part, count - width)[:, count - width :])[:, ::-1]
    candidates = (everyone[:, None] - keys % _BLOCK) % count
    unused = np.ones(keys.shape, bool)
    picked = np.zeros(count, np.int64)
    chosen = np.full((count, NEIGHBOURS), -1)
    for rank in range(min(NEIGHBOURS, width)):
        waiting = everyone
        for _ in range(8):
            free = unused[waiting] & (picked[candidates[waiting]] <= rank + _SLACK)
            waiting, column = waiting[free.any(1)], free.argmax(1)[free.any(1)]
            if not len(waiting):
                break
            order = np.argsort(-keys[waiting, column], kind="stable")
            _, first_asked = np.unique(candidates[waiting, column][order], return_index=True)
            won = order[first_asked]
            chosen[waiting[won], rank] = wanted = candidates[waiting[won], column[won]]
            picked[wanted] += 1
            unused[waiting[won], column[won]] = False
            waiting = np.delete(waiting, won)
    return chosen


def _arrange_block(ties: Ties, job: tuple[Numbers, Vectors]) -> tuple[Numbers, Numbers]:
    """Return the tour and the neighbours of a block's documents, by their places in the block."""
    similarities = _similarities(job[1])
    if (added := ties.among(job[0])) is not None:
        similarities += added
    return _tour(similarities), _balanced_neighbours(similarities)


def arrange(
    vectors: Vectors,
    members: Numbers,
    groups: Numbers,
    ties: Ties,
    advance: Callable[[float], object],
    executor: Executor,
) -> Arrangement:
    """Return the tour and the neighbours of `members`.

    `groups` has a key for each member. Neighbours are found within a group, and similar groups are adjacent.
    """
    order = np.argsort(groups, kind="stable")
    parts = np.split(members[order], np.flatnonzero(np.diff(groups[order])) + 1) if len(members) else []
    if len(parts) > 1:
        centres = np.concatenate([rounded(vectors[part].sum(0, np.float64)[None]) for part in parts])
        blocks = _blocks(centres, np.arange(len(parts)))
        parts = [parts[n] for block in blocks for n in block[_tour(_similarities(centres[block]))]]
    result = Arrangement(
        np.empty(len(members), np.int64),
        np.full((len(members), NEIGHBOURS), -1, np.int32),
        np.empty((len(members), 2), np.int32),
    )
    compared: list[Numbers] = []
    at = 0
    for part in parts:
        result.spans[at : at + len(part)] = at, at + len(part)
        compared += _blocks(vectors, part)
        at += len(part)
    useful_workers = 1 + sum(len(block) ** 2 for block in compared) / _PAIRS_PER_WORKER
    jobs = ((block, vectors[block]) for block in compared if len(block) >= _SENT_FROM)
    sent, at = executor.run(partial(_arrange_block, ties), jobs, max_useful_workers=useful_workers), 0
    with closing(sent):
        for block in compared:
            if len(block) > 3:
                tour, near = next(sent) if len(block) >= _SENT_FROM else _arrange_block(ties, (block, vectors[block]))
                result.neighbours[at : at + len(block)] = np.append(at + np.argsort(tour), -1)[near[tour]]
                block = block[tour]
            result.tour[at : at + len(block)] = block
            at += len(block)
            advance(len(block))
    return result
