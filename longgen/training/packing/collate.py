"""Batches for training loops other than TRL's: of packed rows, or of rows of similar length."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longgen.core.errors import InputError, check_counts, missing_extra, nearest
from longgen.training.examples.forms import IGNORE

Separation = Literal["positions", "flash", "mask"]


def position_ids(seq_lengths: Sequence[int]) -> NDArray[np.int64]:
    """Return the position ids of a packed row, which restart at 0 with each example.

    Args:
        seq_lengths: The length of each example in the row.

    Returns:
        An int64 array with one position per token.
    """
    edges = cu_seqlens(seq_lengths)
    return np.arange(edges[-1], dtype=np.int64) - np.repeat(edges[:-1], seq_lengths)


def cu_seqlens(seq_lengths: Sequence[int]) -> NDArray[np.int32]:
    """Return the cumulative lengths of a packed row, as FlashAttention's varlen kernels take them.

    Args:
        seq_lengths: The length of each example in the row.

    Returns:
        An int32 array with the offset at which each example starts, and then the row's length.
    """
    return np.cumsum([0, *seq_lengths], dtype=np.int32)


def block_diagonal_mask(seq_lengths: Sequence[int]) -> NDArray[np.bool_]:
    """Return the causal attention mask that keeps a packed row's examples apart.

    Args:
        seq_lengths: The length of each example in the row.

    Returns:
        A square boolean array that is true at [i, j] if token j is in the same example as token i and is not later.
    """
    example = np.repeat(np.arange(len(seq_lengths)), seq_lengths)
    return np.asarray(np.tril(example[:, None] == example[None, :]))


@dataclass(frozen=True)
class PackedCollator:
    """Joins rows into one sequence with no padding, as keyword arguments for a transformers model.

    A row has `input_ids`, and may have `labels` and `seq_lengths`. The batch always has restarting `position_ids` and
    `use_cache=False`, without which transformers ignores the restarts.

    Args:
        separation: What else marks the boundaries. `positions` adds nothing, since transformers' sdpa, eager and flex
            attention build the mask themselves. `flash` adds `cu_seq_lens_q`, `cu_seq_lens_k`, `max_length_q` and
            `max_length_k`. `mask` adds a 4D block-diagonal `attention_mask`, whose size is the square of the batch's
            tokens. It is additive, because eager attention misreads a boolean one.
        dtype: The torch dtype of that mask, which must be the model's. By default float32.
    """

    separation: Separation = "positions"
    dtype: Any = None

    def __post_init__(self) -> None:
        if self.separation not in get_args(Separation):
            hint = nearest(self.separation, get_args(Separation))
            raise InputError(f"There is no separation '{self.separation}'. {hint}")

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        try:
            import torch
        except ImportError:
            raise missing_extra("PackedCollator", "train") from None

        lengths = [n for row in rows for n in _seq_lengths(row)]
        edges = cu_seqlens(lengths)
        ids = np.concatenate([np.asarray(row["input_ids"], np.int64) for row in rows])
        labels = np.concatenate([np.asarray(row.get("labels", row["input_ids"]), np.int64) for row in rows])
        labels[edges[:-1]] = IGNORE  # or an example's first token is predicted from the example before it
        batch = {
            "input_ids": torch.from_numpy(ids)[None],
            "labels": torch.from_numpy(labels)[None],
            "position_ids": torch.from_numpy(position_ids(lengths))[None],
            "use_cache": False,
        }
        if self.separation == "flash":
            batch["cu_seq_lens_q"] = batch["cu_seq_lens_k"] = torch.from_numpy(edges)
            batch["max_length_q"] = batch["max_length_k"] = max(lengths)
        elif self.separation == "mask":
            mask = torch.zeros(len(ids), len(ids), dtype=self.dtype or torch.float32)
            mask.masked_fill_(torch.from_numpy(~block_diagonal_mask(lengths)), torch.finfo(mask.dtype).min)
            batch["attention_mask"] = mask[None, None]
        return batch


def _seq_lengths(row: Mapping[str, Any]) -> list[int]:
    size = len(row["input_ids"])
    lengths = [int(n) for n in row.get("seq_lengths", [size])]
    if sum(lengths) != size or min(lengths) < 1 or len(row.get("labels", row["input_ids"])) != size:
        raise InputError(
            f"A row has {size:,} input_ids, which its labels or seq_lengths (sum {sum(lengths):,}) do not "
            "match. Pass packed rows whole, neither truncated nor padded."
        )
    return lengths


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
        check_counts({"The batch size": batch_size})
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
