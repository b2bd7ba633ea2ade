"""Randomness and hashes that do not depend on the process, the worker count or the order of work."""

import json
import random

import numpy as np
import xxhash


def stable_hash(text: str) -> int:
    """Return a 64-bit hash that is the same in every process and release."""
    return xxhash.xxh3_64_intdigest(text.encode("utf-8", "surrogatepass"))


def unit_hash(text: str) -> float:
    """Return `stable_hash` as a number in [0, 1). An item is held out when this is under the holdout share."""
    return (stable_hash(text) >> 11) / 2**53


def fingerprint(value: object) -> str:
    """Return a short digest of anything that JSON can hold."""
    return xxhash.xxh3_128_hexdigest(json.dumps(value, sort_keys=True, default=str).encode())


def seed_sequence(seed: int, *path: int | str) -> np.random.SeedSequence:
    """Return an independent NumPy seed sequence for each path under one seed."""
    return np.random.SeedSequence(np.frombuffer(xxhash.xxh3_128_digest(repr((seed, *path)).encode()), "<u4"))


def stream(seed: int, *path: int | str) -> random.Random:
    """Return an independent Python generator for each path. Its single draws are much cheaper than NumPy's."""
    return random.Random(xxhash.xxh3_128_intdigest(repr((seed, *path)).encode()))
