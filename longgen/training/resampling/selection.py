"""Choosing rows to meet quotas, each in rows or in tokens."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.training.buckets import Lengths

MAX_ROWS = 100_000_000
_ROUNDS = 300

Floats = NDArray[np.float64]


def quotas(total: int, shares: Sequence[Fraction]) -> list[int]:
    """Divide `total` into whole numbers by shares, each rounded down or up."""
    whole = [math.floor(share * total) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda n: whole[n] - shares[n] * total)
    for n in by_remainder[: total - sum(whole)]:
        whole[n] += 1
    return whole


def largest_total(available: Sequence[int], shares: Sequence[Fraction]) -> int:
    """Return the largest total for which every supply can meet its share. Empty supplies are ignored."""
    return min((have // share for have, share in zip(available, shares, strict=True) if have and share), default=0)


def nearest_prefix(sizes: Lengths, quota: int) -> int:
    """Return how many of the first rows come closest to a quota in total."""
    return int(np.searchsorted(np.cumsum(sizes) - sizes / 2, quota, side="left"))


def check_size(rows: int) -> None:
    """Raise `InputError` if repeating would give too many rows."""
    if rows > MAX_ROWS:
        raise InputError(f"That would repeat rows to {rows:,}, over the limit of {MAX_ROWS:,}. Ask for less.")


def _spread(supply: Floats, weights: Floats, quota: float) -> Floats:
    """Take `quota` in all, from each supply in proportion to its size and weight, until it runs out."""
    order = np.argsort(-weights)
    have, ordered_weights = supply[order], weights[order]
    used_up = np.cumsum(have) - have
    weight_left = np.cumsum((have * ordered_weights)[::-1])[::-1]
    level = np.max((quota - used_up) / np.maximum(weight_left, 1e-300), where=weight_left > 0, initial=0)
    return np.asarray(supply * np.minimum(level * weights, 1), np.float64)


def allocate(supply: Floats, bucket_quotas: Floats, group_goals: Floats) -> Floats:
    """Return how much to take from each bucket (row) and group (column).

    Bucket quotas are met exactly. Groups come as near their goals as the supply allows, by iterative
    proportional fitting.
    """
    weights = np.ones(supply.shape[1])
    taken = supply
    for _ in range(_ROUNDS):
        taken = np.array([_spread(row, weights, quota) for row, quota in zip(supply, bucket_quotas, strict=True)])
        weights = weights * np.clip(group_goals / np.maximum(taken.sum(axis=0), 1e-9), 0.5, 2)
        weights /= weights.max()
    return taken


def choose(
    buckets: Lengths, groups: Lengths, sizes: Lengths, wanted: Sequence[int], repeat: bool, rng: np.random.Generator
) -> Lengths:
    """Return shuffled row numbers that meet each bucket's quota of `sizes` and keep the groups' shares.

    With `repeat`, a short bucket's rows are all used equally often, give or take once.
    """
    inside = np.flatnonzero(buckets >= 0)
    supply = np.zeros((len(wanted), int(groups.max()) + 1))
    np.add.at(supply, (buckets[inside], groups[inside]), sizes[inside])
    have = supply.sum(axis=1).astype(np.int64)
    quota = np.array(wanted) if repeat else np.minimum(wanted, have)
    copies, rest = np.divmod(np.where(have > 0, quota, 0), np.maximum(have, 1))
    check_size(int(copies[buckets[inside]].sum()))
    shares = np.bincount(groups, sizes) / sizes.sum()
    goals = np.maximum(shares * (copies @ have + rest.sum()) - copies @ supply, 0)
    plan = allocate(supply, rest.astype(np.float64), goals)

    chosen = [np.repeat(inside, copies[buckets[inside]])]
    for bucket in np.flatnonzero(rest):
        rows = rng.permutation(np.flatnonzero(buckets == bucket))
        rows = rows[np.argsort(groups[rows], kind="stable")]
        # Sort rows by how far through their group's allowance they lie, so that any prefix keeps the plan's mix.
        before_group = (np.cumsum(supply[bucket]) - supply[bucket])[groups[rows]]
        middle = np.cumsum(sizes[rows]) - sizes[rows] / 2 - before_group
        rows = rows[np.argsort(middle / np.maximum(plan[bucket, groups[rows]], 1e-12), kind="stable")]
        chosen.append(rows[: nearest_prefix(sizes[rows], int(rest[bucket]))])
    return rng.permutation(np.concatenate(chosen))
