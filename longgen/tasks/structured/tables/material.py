"""The rows that one row of `table_qa` shows, and the further rows that fill it without meeting any condition."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np

from longgen.core.batches import in_batches
from longgen.core.documents import Passage
from longgen.core.sampling import shuffled
from longgen.reading.tables.joins import key_of
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence
from longgen.tasks.real_text.material import Material, deal, excerpt_tokens
from longgen.tasks.structured.tables.conditions import Condition, ShownColumn, is_quotable
from longgen.tasks.structured.tables.rows import StoredTable, TableFormat, TableRow, TableWriter

_MOST_COLUMNS = 10
_FEWEST_ROWS = 30
"""Long columns are left out until the row has room for so many of the table's rows."""
_BLOCKS_AT_ONCE = 3
_CHILDLESS_SHARE = 0.1
_MOST_DETAILS = 12
_MOST_PASSED_OVER = 5000


class ShownTable:
    """Some columns and rows of one table.

    Attributes:
        rows: Its rows in the prompt, from top to bottom, once `place` was called.
        supply: Its rows that were not taken yet.
    """

    def __init__(self, material: Material, blocks: Sequence[int], table_format: TableFormat) -> None:
        self._material, self.stored = material, StoredTable(material.stage.corpus, blocks[0])
        self.title = self.stored.title
        self._numbers = self._choose_columns(self.stored.rows(blocks[0]))
        self.writer = TableWriter(self.stored, self._numbers, table_format)
        self.supply = self._supply(blocks)
        self.rows: list[TableRow] = []
        self.columns: list[ShownColumn] = []
        self.parts: list[Excerpt] = []
        self._places: dict[TableRow, tuple[Excerpt, int]] = {}

    def _choose_columns(self, sample: Sequence[TableRow]) -> list[int]:
        key, names = self.stored.key, self.stored.names
        filled = [n for n in range(len(names)) if n not in key and any(row.cells[n] for row in sample)]
        others = shuffled(self._material.rng, filled)[: max(_MOST_COLUMNS - len(key), 2)]
        widths = {n: np.mean([len(row.cells[n]) for row in sample]) for n in others}
        others.sort(key=widths.__getitem__)
        while len(others) > 2 and sum(widths[n] for n in others) > 2 * self._material.budget / _FEWEST_ROWS:
            others.pop()
        return sorted([*key, *others]) or [0]

    def _supply(self, blocks: Sequence[int]) -> Iterator[TableRow]:
        """Neighbouring blocks are read together, since a sorted table's neighbours have most in common."""
        end = self._material.context.setting.markers.end
        for start in range(0, len(blocks), _BLOCKS_AT_ONCE):
            rows = [row for block in blocks[start : start + _BLOCKS_AT_ONCE] for row in self.stored.rows(block)]
            yield from (row for row in shuffled(self._material.rng, rows) if end not in "".join(row.cells))

    def key_of(self, row: TableRow) -> str:
        """Return a row's key."""
        return key_of(row.cells, self.stored.key)

    def cost(self, row: TableRow) -> int:
        """Return the tokens of a row's line."""
        return self._material.line_cost(self.writer.line(row))

    def passage(self, rows: Sequence[TableRow]) -> Passage:
        """Return some rows under the table's header. The header is part of the first piece, so it is never alone."""
        lines = list(map(self.writer.line, rows))
        lines[0] = "\n".join(filter(None, [self.writer.header, lines[0]]))
        return self._material.lines(self.title, lines, [row.block for row in rows])

    def place(self, tokens: int) -> None:
        """Shuffle the rows that were taken, and cut them into documents of about `tokens`."""
        self.rows = shuffled(self._material.rng, self.rows)
        for batch in in_batches(self.rows, self.cost, tokens):
            self.parts.append(part := Excerpt(self.passage(batch)))
            self._places |= {row: (part, n) for n, row in enumerate(batch)}
        named = (n for n in self._numbers if is_quotable(self.stored.names[n]) and self.stored.names[n].isprintable())
        self.columns = [ShownColumn(n, self.stored.names[n], self.stored.types[n], self.rows) for n in named]

    def evidence(self, rows: Sequence[TableRow], notes: Iterable[str] = ()) -> list[Evidence]:
        """Return the header and some rows as evidence."""
        header = (
            [self._places[(rows or self.rows)[0]][0].block.span(0, len(self.writer.header))]
            if self.writer.header
            else []
        )
        return header + [
            line_evidence(*self._places[row], note) for row, note in zip(rows, chain(notes, repeat("")), strict=False)
        ]


class TableMaterial(Material):
    """The rows of the anchor's table, or of the two that it joins.

    Attributes:
        main: The table whose rows the conditions select.
        details: The table with further rows for each of those, if the row has a question on a join.
        conditions: Those of each question that was proposed, by its text.
    """

    def __init__(self, context: Context, budget: int, table_format: TableFormat, *, join: bool, whole: bool) -> None:
        super().__init__(context, budget)
        self._format, self._blocks = table_format, blocks_by_table(context)
        self.conditions: dict[str, Sequence[Condition]] = {}
        pair = joined_pair(context) if join else None
        self.main = self._table(pair[0] if pair else self.stage.corpus.title(self.stage.anchor))
        self.details = self._table(pair[1]) if pair else None
        tables = [table for table in (self.main, self.details) if table]
        self._is_whole = whole and not pair
        size = budget if self._is_whole else 3 * self.excerpt_tokens // 2
        heading = max(self.cost(Passage.whole(table.title, table.writer.header)) for table in tables)
        self._take(budget - heading * (budget // size + len(tables)))
        for table in tables:
            table.place(size)
        self.shared = deal(self.rng, [table.parts for table in tables])

    def _table(self, title: str) -> ShownTable:
        blocks = self._blocks[title]
        start = blocks.index(self.stage.anchor) if self.stage.anchor in blocks else self.rng.randrange(len(blocks))
        return ShownTable(self, blocks[start:] + blocks[:start], self._format)

    def _take(self, left: int) -> None:
        """In a join, each key is shown once in the main table, and most of its rows have details."""
        keys = set()
        for row in islice(self.main.supply, 20 * max(left, 0)):
            more: list[TableRow] = []
            if self.details:
                more = list(islice(self.details.stored.rows_with_key(key := self.main.key_of(row)), _MOST_DETAILS))
                if key in keys or "" in key.split("\0") or (not more and self.rng.random() > _CHILDLESS_SHARE):
                    continue
                keys.add(key)
            if (left := left - self.main.cost(row) - sum(self.details.cost(own) for own in more if self.details)) < 0:
                return
            self.main.rows.append(row)
            if self.details:
                self.details.rows += more

    def _harmless_rows(self) -> Iterator[TableRow]:
        asked = [self.conditions[own.question.text] for own in self.asked]
        keys, passed_over = set(map(self.main.key_of, self.main.rows)) if self.details else set(), 0
        for row in self.main.supply:
            if self.main.key_of(row) not in keys and not any(all(own.holds(row) for own in both) for both in asked):
                passed_over = 0
                yield row
            elif (passed_over := passed_over + 1) == _MOST_PASSED_OVER:
                return

    def more_rows(self) -> Iterator[Passage]:
        """Return the main table's other rows that meet no question's conditions, and then other tables.

        A table that is shown as one document takes the first of them itself, and stretches to the row's length.
        """
        rows, size = self._harmless_rows(), excerpt_tokens(self.stage.tokens)
        if self._is_whole and len(self.main.parts) == 1:
            block = self.main.parts[0].block
            more = next(in_batches(rows, self.main.cost, self.stage.tokens - self.cost(block.passage)), [])
            block.passage, block.stretch = self.main.passage([*self.main.rows, *more]), True
        shown = {table.title for table in (self.main, self.details) if table}
        others = map(self._table, [title for title in shuffled(self.rng, list(self._blocks)) if title not in shown])
        own = (
            self._with_details(rows, self.details)
            if self.details
            else map(self.main.passage, in_batches(rows, self.main.cost, size))
        )
        return chain(
            own, (table.passage(batch) for table in others for batch in in_batches(table.supply, table.cost, size))
        )

    def _with_details(self, rows: Iterable[TableRow], details: ShownTable) -> Iterator[Passage]:
        """Yield further parts of both tables, in the proportion that they have in the rest of the row."""
        pairs = (
            (row, list(islice(details.stored.rows_with_key(self.main.key_of(row)), _MOST_DETAILS))) for row in rows
        )
        kept = (pair for pair in pairs if pair[1] or self.rng.random() < _CHILDLESS_SHARE)
        for batch in in_batches(kept, lambda pair: sum(map(details.cost, pair[1])), excerpt_tokens(self.stage.tokens)):
            yield self.main.passage([row for row, _ in batch])
            if more := [row for _, own in batch for row in own]:
                yield details.passage(shuffled(self.rng, more))


def blocks_by_table(context: Context) -> dict[str, list[int]]:
    """Return the blocks that each table has on the row's side, in order, by its title."""
    corpus = context.documents.corpus
    return {
        corpus.title(own.documents[0]): own.documents.tolist() for own in corpus.collections_of(context.documents.side)
    }


def joined_pair(context: Context) -> tuple[str, str] | None:
    """Return the titles of the main table and of its details, if the anchor's table is one of such a pair."""
    corpus, blocks = context.documents.corpus, blocks_by_table(context)
    anchor = StoredTable(corpus, context.documents.anchor)
    tables = (StoredTable(corpus, own[0]) for own in blocks.values()) if anchor.key else ()
    pairs = ((table.title, table.details) for table in tables if table.details and table.details in blocks)
    return next((pair for pair in pairs if anchor.title in pair), None)
