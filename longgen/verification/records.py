"""Finds held-out records of a table that training rows show too, under another table's name or with other columns.

Rows show only some of a table's columns, so two different records can look alike by chance. Where they do, records that
differ in just one cell are commoner still. Copies are reported when exact matches outnumber those near misses.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set

from longgen.tasks.base.prompt import ShownRecord

Records = Mapping[str, Set[ShownRecord]]
"""The records that some rows show, by the title of their table."""

_RAREST_CELLS = 2
_MOST_WITH_CELL = 20
"""A held-out record is looked up by its rarest cells, if no more than so many others have them."""
_FEWEST_COMMON_CELLS = 3
_COMMON_COLUMNS = 2 / 3
_HIGHEST_CHANCE = 0.05
_FEWEST_COPIES = 5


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
        # For a held-out table, a training table and a column: the records that were compared on that column too.
        self._matches: dict[tuple[str, str, str], set[ShownRecord]] = defaultdict(set)
        self._near_misses: dict[tuple[str, str, str], set[ShownRecord]] = defaultdict(set)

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
        if differing > 1:
            return
        shares = sorted(self._counts[title][cell] / len(self._held_out[title]) for cell in common)
        if math.prod(shares[1:]) <= _HIGHEST_CHANCE:  # beside the rarest cell, which may be a serial number
            for column, _ in common:
                (self._near_misses if differing else self._matches)[title, train_title, column].add(record)

    def found(self) -> Iterator[str]:
        """Yield a description of each held-out record that has a copy in training.

        Only comparisons on the common column that best tells records apart count, such as an id or a date.
        """
        for title, train_title in {key[:2] for key in self._matches}:
            values = Counter(column for column, _ in self._counts[title])
            common = sorted(values.keys() & (train_columns := self._train_columns[train_title]))
            key = title, train_title, max(common, key=values.__getitem__)
            matches, near_misses = self._matches.get(key, set()), self._near_misses.get(key, set())
            are_alike = len(common) >= _COMMON_COLUMNS * min(len(values), len(train_columns))
            is_clear = len({dict(record)[key[2]] for record in matches}) >= _FEWEST_COPIES
            if are_alike and is_clear and len(matches) >= len(near_misses - matches):
                yield from (f"{title}: {', '.join(value for _, value in record)}" for record in matches)
