"""Plans a slot for every row, so that the shares of lengths and tasks are met to within one row.

Slots are first laid out by increasing length. Tasks are assigned along that order in proportion to their weights, and
each task's depths follow the golden-ratio sequence, so every length has its share of every task and depth. Only then
are the slots shuffled.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.core.rows import RowSpec
from longgen.core.sampling import GOLDEN
from longgen.core.seeding import seed_sequence
from longgen.generation.config import MAX_ROWS, Band, Config, SplitOptions
from longgen.generation.pools import Pool

_SLOT = np.dtype(
    [
        ("task", "i4"),
        ("target", "i4"),
        ("depth", "f8"),
        ("question", "i4"),
        ("ordinal", "i4"),
        ("pool", "i2"),
        ("peers", "i4"),
    ]
)


@dataclass(frozen=True)
class Slots:
    """Consecutive slots of a split, from row number `first`.

    Attributes:
        asks: The user's own questions that each slot asks, by its row's number.
        too_long: The ids of those that do not fit, by the length.
    """

    split: str
    first: int
    table: NDArray[np.void]
    asks: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    too_long: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[RowSpec]:
        return (self[n] for n in range(len(self)))

    def __getitem__(self, n: int) -> RowSpec:
        task, target, depth, question, ordinal, pool, peers = self.table[n].tolist()
        index = self.first + n
        return RowSpec(self.split, index, task, target, depth, question, ordinal, pool, self.asks.get(index, ()), peers)

    @property
    def tokens(self) -> int:
        """The sum of the slots' target lengths."""
        return int(self.table["target"].sum(dtype=np.int64))

    def cut(self, tokens: int) -> list["Slots"]:
        """Split the slots into shards of about equal size, none much above `tokens`."""
        ends = self.table["target"].cumsum(dtype=np.int64)
        count = math.ceil(self.tokens / tokens)
        edges = np.unique(ends.searchsorted(np.arange(count + 1) * self.tokens // count, "right")).tolist()
        return [
            Slots(
                self.split, start, self.table[start:end], {n: self.asks[n] for n in range(start, end) if n in self.asks}
            )
            for start, end in pairwise(edges)
        ]

    def lengths_by_pool(self) -> Iterator[tuple[int, int, NDArray[np.int32]]]:
        """Yield the number of a task, that of one of its pools, and the lengths of their slots."""
        for task in np.unique(self.table["task"]).tolist():
            own = self.table[["pool", "target"]][self.table["task"] == task]
            yield from ((task, pool, own["target"][own["pool"] == pool]) for pool in np.unique(own["pool"]).tolist())

    def longest_of(self, task: int, count: int) -> list[RowSpec]:
        """Return a task entry's longest slots."""
        own = np.flatnonzero(self.table["task"] == task)
        return [self[n] for n in own[np.argsort(-self.table["target"][own], kind="stable")[:count]].tolist()]

    def shortest_of(self, task: int, count: int) -> list[RowSpec]:
        """Return a task entry's shortest slots, in an order that cycles through its question forms."""
        own = np.flatnonzero(self.table["task"] == task)
        order = np.lexsort((self.table["ordinal"][own], self.table["target"][own]))
        return [self[n] for n in own[order[:count]].tolist()]


def apportion(weights: Sequence[float], total: int) -> NDArray[np.int64]:
    """Divide `total` into whole numbers in proportion to the weights, each within one of its exact share."""
    exact = np.array(weights, float) * total / sum(weights)
    counts: NDArray[np.int64] = np.floor(exact).astype(np.int64)
    counts[np.argsort(counts - exact, kind="stable")[: total - counts.sum()]] += 1
    return counts


def _mean(band: Band) -> float:
    if band.log and band.high > band.low:
        return (band.high - band.low) / math.log(band.high / band.low)
    return (band.low + band.high) / 2


def _row_counts(name: str, split: SplitOptions) -> list[int]:
    """Return the number of rows in each of a split's length bands."""
    bands = split.bands
    if split.rows:
        return list(apportion([band.weight for band in bands], split.rows))
    assert split.tokens
    total = sum(band.weight for band in bands)
    if split.paired:
        counts = [round(split.tokens / sum(band.low for band in bands))] * len(bands)
    else:
        exact = [split.tokens * band.weight / total / _mean(band) for band in bands]
        counts = [math.floor(rows) for rows in exact]
        missing = split.tokens - sum(rows * _mean(band) for rows, band in zip(counts, bands, strict=True))
        for n in reversed(range(len(bands))):  # round up, longest first, wherever that brings the total nearer
            if exact[n] > counts[n] and missing >= _mean(bands[n]) / 2:
                counts[n] += 1
                missing -= _mean(bands[n])
    if not 0 < sum(counts) <= MAX_ROWS:
        raise InputError(
            f"The split '{name}' comes to {sum(counts):,} rows, and must have 1 to {MAX_ROWS:,}. Change its tokens."
        )
    return counts


def _targets(band: Band, rows: int) -> NDArray[np.int64]:
    """Return one length from the middle of each of `rows` equally likely parts of the band."""
    quantiles = (np.arange(rows) + 0.5) / max(rows, 1)
    low, high = band.low, band.high
    return np.rint(low * (high / low) ** quantiles if band.log else low + (high - low) * quantiles).astype(np.int64)


def _assign_tasks(weights: Sequence[float], sizes: Sequence[int]) -> NDArray[np.int64]:
    """Assign a task to each slot of consecutive bands. Its total, and its count per band, are within one of exact."""
    share = np.array(weights) / sum(weights)
    counts = np.floor(np.outer(sizes, share) + 1e-9).astype(np.int64)
    owed = apportion(weights, sum(sizes)) - counts.sum(axis=0)
    assigned = []
    for run, size in zip(counts, sizes, strict=True):
        # The slots that rounding left over go, one each, to the tasks that are owed the most.
        extra = np.argsort(-owed, kind="stable")[: size - run.sum()]
        run[extra] += 1
        owed[extra] -= 1
        places = np.concatenate([(np.arange(count) + 0.5) / max(count, 1) for count in run])
        assigned.append(np.repeat(np.arange(len(run)), run)[np.argsort(places, kind="stable")])
    return np.concatenate(assigned)


def plan_split(config: Config, name: str, pools: Mapping[int, Sequence[Pool]] | None = None) -> Slots:
    """Return the slots of one split, in their final shuffled order. `pools` divides each task's slots among its own."""
    split, entries = config.splits[name], config.tasks_of(name)
    if not entries:
        raise InputError(f"The corpus suits none of the tasks of the split '{name}'. List others under its 'tasks'.")
    rng = np.random.default_rng(seed_sequence(config.seed, "plan", name))
    counts = _row_counts(name, split)
    targets = np.concatenate([_targets(band, rows) for band, rows in zip(split.bands, counts, strict=True)])
    sizes = counts[:1] if split.paired else counts
    table = np.zeros(sum(sizes), _SLOT)
    table["task"] = np.array(list(entries))[_assign_tasks([entry.weight for entry in entries.values()], sizes)]
    table["question"] = rng.permutation(len(table))
    for task in entries:
        slots, weights = np.flatnonzero(table["task"] == task), [pool.weight for pool in pools[task]] if pools else [1]
        table["pool"][slots] = _assign_tasks(weights, np.diff(slots.searchsorted(np.cumsum([0, *sizes]))).tolist())
        for own in (slots[table["pool"][slots] == pool] for pool in range(len(weights))):
            table["ordinal"][own] = np.arange(len(own)) + rng.integers(1_000_000)
            table["peers"][own] = len(own)
            table["depth"][own] = (rng.random() + np.arange(len(own)) * GOLDEN) % 1
    table = np.tile(table, len(targets) // len(table))
    table["target"] = targets
    return Slots(name, 0, table[rng.permutation(len(table))])
