"""Writing chosen rows in a new order, through a spool, so that memory does not follow their size."""

import pickle
from collections.abc import Iterator, Mapping
from typing import Any

from longgen.core.errors import LonggenError
from longgen.core.progress import progress
from longgen.sizing.histogram import Lengths
from longgen.sizing.spool import Spool


class Shuffle:
    """`order` lists row numbers, perhaps some of them twice. Offer rows to `keep`, then read them back."""

    def __init__(self, spool: Spool, order: Lengths) -> None:
        self._spool = spool
        self._order = order
        self._places = dict.fromkeys(order.tolist(), -1)

    def wants(self, number: int) -> bool:
        return number in self._places

    def keep(self, number: int, row: Mapping[str, Any]) -> None:
        self._places[number] = len(self._spool)
        self._spool.add(pickle.dumps(row, pickle.HIGHEST_PROTOCOL))

    def check_whole(self) -> None:
        if -1 in self._places.values():
            raise LonggenError("An input changed while it was being read. Repeat the command.")

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with progress("Writing", len(self._order)) as advance:
            for number in self._order:
                yield pickle.loads(self._spool.read([self._places[number]]).data)
                advance(1)
