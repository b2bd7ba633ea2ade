"""Groups a stream of items into batches of about one size."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def in_batches(
    items: Iterable[Item], cost: Callable[[Item], int], size: int, most_items: float = math.inf
) -> Iterator[list[Item]]:
    """Yield the items in order, in batches that each end as soon as they cost `size` or have `most_items`."""
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        if (total := total + cost(item)) >= size or len(batch) == most_items:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
