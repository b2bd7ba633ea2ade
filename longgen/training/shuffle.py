"""Reorders rows through a spool on disk, so that memory use does not grow with their size."""

import pickle
from collections.abc import Iterator, Mapping
from typing import Any

from longgen.core.errors import LonggenError
from longgen.core.progress import progress
from longgen.training.histogram import Lengths
from longgen.training.spool import Spool


class Shuffle:
    """Reorders rows. Pass each wanted row to `keep`, then iterate to read them back.

    Args:
        spool: Holds the rows in the meantime.
        order: The row numbers in their new order. A number may repeat.
    """

    def __init__(self, spool: Spool, order: Lengths) -> None:
        self._spool = spool
        self._order = order
        self._places = dict.fromkeys(order.tolist(), -1)

    def wants(self, number: int) -> bool:
        """Return whether a row is in the new order."""
        return number in self._places

    def keep(self, number: int, row: Mapping[str, Any]) -> None:
        """Store a row until it is read back."""
        self._places[number] = len(self._spool)
        self._spool.add(pickle.dumps(row, pickle.HIGHEST_PROTOCOL))

    def check_whole(self) -> None:
        """Raise an error if a wanted row was never stored, which means that an input changed."""
        if -1 in self._places.values():
            raise LonggenError("An input changed while it was being read. Repeat the command.")

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with progress("Writing", len(self._order)) as advance:
            for number in self._order:
                yield pickle.loads(self._spool.read([self._places[number]]).data)
                advance(1)
