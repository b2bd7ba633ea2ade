"""Keeps rows on disk between being read in one order and written in another, so that they need not fit in memory."""

import pickle
import tempfile
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longgen.core.errors import LonggenError
from longgen.core.progress import tracked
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


@contextmanager
def reordered(
    rows: Iterable[tuple[int, Mapping[str, Any]]], order: Lengths, near: Path
) -> Iterator[Iterator[dict[str, Any]]]:
    """Put numbered rows on the disk of `near`, then yield an iterator over them in `order`, which may repeat one."""
    with open_spool(near) as spool:
        places = {}
        for number, row in rows:
            places[number] = len(spool)
            spool.add(pickle.dumps(row, pickle.HIGHEST_PROTOCOL))
        if not places.keys() >= set(order.tolist()):
            raise LonggenError("An input changed while it was being read. Repeat the command.")
        yield (pickle.loads(spool.read([places[number]]).data) for number in tracked(order, "Writing", len(order)))
