"""Batches rows of similar length, which pads less than random batches and cannot leak between examples."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from longgen.core.errors import InputError

_BATCHES_SORTED_TOGETHER = 50


class LengthGroupedBatchSampler:
    """A `batch_sampler` for torch's DataLoader. Each epoch gives every row once.

    Rows are shuffled and then sorted within runs of 50 batches, so batches differ between epochs.

    Args:
        lengths: The length of each row in tokens.
        batch_size: The number of rows per batch.
        seed: The seed for shuffling.
    """

    def __init__(self, lengths: ArrayLike, batch_size: int, *, seed: int = 0) -> None:
        if batch_size < 1:
            raise InputError(f"The batch size is {batch_size}. Give 1 or more.")
        self.lengths = np.asarray(lengths, np.int64)
        self.batch_size = batch_size
        self.seed = seed
        self.epoch = 0

    def set_epoch(self, epoch: int) -> None:
        """Set the epoch's number, which gives the next iteration its own shuffle."""
        self.epoch = epoch

    def __len__(self) -> int:
        return -(-len(self.lengths) // self.batch_size)

    def __iter__(self) -> Iterator[list[int]]:
        rng = np.random.default_rng([self.seed, self.epoch])
        rows = rng.permutation(len(self.lengths))
        runs = np.arange(len(rows)) // (self.batch_size * _BATCHES_SORTED_TOGETHER)
        rows = rows[np.lexsort((-self.lengths[rows], runs))]
        for start in rng.permutation(len(self)) * self.batch_size:
            yield rows[start : start + self.batch_size].tolist()
