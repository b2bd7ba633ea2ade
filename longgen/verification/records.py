"""Finds held-out records of a table that training rows show too, under another table's name or with other columns.

Rows show only some of a table's columns, so two different records can look alike by chance. Where they do, records that
differ in just one cell are commoner still. Copies are reported when exact matches outnumber those near misses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set

from longgen.drafting.prompt import ShownRecord

Records = Mapping[str, Set[ShownRecord]]
"""The records that some rows show, by the title of their table."""

_RAREST_CELLS = 2
_MOST_WITH_CELL = 20
"""A held-out record is looked up by its rarest cells, if no more than so many others have them."""
_FEWEST_COMMON_CELLS = 3
_COMMON_COLUMNS = 2 / 3
_HIGHEST_CHANCE = 0.05
_FEWEST_COPIES = 3


class RecordOverlap:
    """What some held-out records have in common with those in training, which are added a batch at a time."""

    def __init__(self, held_out: Records) -> None:
        self._held_out = held_out
        self._counts = {
            title: Counter(cell for record in records for cell in record) for title, records in held_out.items()
        }
        self._with_cell: dict[tuple[str, str], list[tuple[str, ShownRecord]]] = defaultdict(list)
        for title, records in held_out.items():
            counts = self._counts[title]
            for record in records:
                for cell in sorted(record, key=lambda cell: (counts[cell], cell))[:_RAREST_CELLS]:
                    self._with_cell[cell] += [(title, record)] * (counts[cell] <= _MOST_WITH_CELL)
        self._train_columns: dict[str, set[str]] = defaultdict(set)
        self._matches: dict[tuple[str, str], set[ShownRecord]] = defaultdict(set)
        self._near_misses: dict[tuple[str, str], set[ShownRecord]] = defaultdict(set)

    def add(self, train: Records, *, same_corpus: bool) -> None:
        """Compare a batch of training records. Within one corpus, a table is never a copy of itself."""
        for train_title, records in train.items():
            if not self._held_out.keys() - ({train_title} if same_corpus else set()):
                continue
            for cells in map(dict, records):
                self._train_columns[train_title].update(cells)
                for title, record in {found for cell in cells.items() for found in self._with_cell.get(cell, ())}:
                    if title != train_title or not same_corpus:
                        self._compare(title, record, train_title, cells)

    def _compare(self, title: str, record: ShownRecord, train_title: str, cells: Mapping[str, str]) -> None:
        common = [cell for cell in record if cell[0] in cells]
        if len(common) < max(min(_FEWEST_COMMON_CELLS, len(record), len(cells)), 2):
            return
        differing = sum(cells[column] != value for column, value in common)
        if differing == 1:
            self._near_misses[title, train_title].add(record)
        elif not differing:  # beside its rarest cell, which may be a serial number, the others must say something
            shares = sorted(self._counts[title][cell] / len(self._held_out[title]) for cell in common)
            if math.prod(shares[1:]) <= _HIGHEST_CHANCE:
                self._matches[title, train_title].add(record)

    def found(self) -> Iterator[str]:
        """Yield a description of each held-out record that has a copy in training."""
        for (title, train_title), matches in self._matches.items():
            columns, train_columns = {column for column, _ in self._counts[title]}, self._train_columns[train_title]
            are_alike = len(columns & train_columns) >= _COMMON_COLUMNS * min(len(columns), len(train_columns))
            if are_alike and len(matches) >= max(_FEWEST_COPIES, len(self._near_misses[title, train_title] - matches)):
                yield from (f"{title}: {', '.join(value for _, value in record)}" for record in matches)
