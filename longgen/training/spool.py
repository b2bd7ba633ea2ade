"""Keeps rows on disk between being read in one order and written in another, so that they need not fit in memory."""

import pickle
import tempfile
from array import array
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longgen.core.errors import LonggenError
from longgen.core.progress import progress
from longgen.training.buckets import Lengths


class Spool:
    """Numbered byte strings in a temporary file. Memory holds only the offset at which each ends."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file: Any = file
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    def add(self, data: bytes | NDArray[Any], sizes: NDArray[np.int64] | None = None) -> None:
        """Append one byte string, or several that are concatenated in `data` and have these `sizes` in bytes."""
        view = memoryview(data).cast("B")  # type: ignore[arg-type]
        end = self._ends[-1]
        self._ends.extend([end + len(view)] if sizes is None else (end + np.cumsum(sizes)).tolist())
        self._file.seek(end)
        while view:
            view = view[self._file.write(view) :]

    def read(self, numbers: ArrayLike) -> NDArray[np.uint8]:
        """Return the byte strings with these numbers, concatenated."""
        ends, wanted = np.frombuffer(self._ends, np.int64), np.asarray(numbers)
        starts = ends[wanted]
        places = [0, *np.cumsum(ends[wanted + 1] - starts).tolist()]
        joined = np.empty(places[-1], np.uint8)
        view = joined.data
        for start, at, end in zip(starts.tolist(), places, places[1:], strict=False):
            self._file.seek(start)
            if self._file.readinto(view[at:end]) != end - at:
                raise OSError("a temporary file was cut short")
        return joined


@contextmanager
def open_spool(near: str | Path) -> Iterator[Spool]:
    """Open a spool on the disk that will hold the output, since the system's temporary folder may be in memory."""
    place = Path(near).absolute()
    folder = next(folder for folder in (place, *place.parents) if folder.is_dir())
    with tempfile.TemporaryFile(buffering=0, dir=folder, prefix=".longgen-") as file:
        yield Spool(file)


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
