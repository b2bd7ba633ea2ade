"""The rows that one row of `table_qa` shows, and the further rows that fill it without meeting any condition."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from longgen.core.documents import Passage
from longgen.core.sampling import between, shuffled
from longgen.index.annotations.records import Numbers
from longgen.index.annotations.tables import TableRows
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.real_text.excerpts import Excerpt, line_evidence
from longgen.tasks.real_text.material import Material, excerpt_tokens, interleave
from longgen.tasks.structured.asking import equal_parts
from longgen.tasks.structured.tables.conditions import Condition, Rows, ShownColumn, is_quotable
from longgen.tasks.structured.tables.rows import (
    StoredTable,
    TableFormat,
    TableWriter,
    WrittenRows,
    tables_of,
    writer_for,
)

_CHILDLESS_SHARE = 0.1
_MOST_DETAILS = 12


class ShownTable:
    """Some rows of one table in documents of about `tokens`. They are numbered from the top, below `size`.

    Attributes:
        columns: Those whose names a question can have.
    """

    def __init__(self, writer: TableWriter, rows: WrittenRows, tokens: int) -> None:
        self.writer, self.rows, self.size, self.title = writer, rows, len(rows.lines), writer.table.schema.title
        self._edges = equal_parts(rows.tokens.cumsum(), tokens)
        self.parts = [Excerpt(writer.passage(rows, first, last)) for first, last in self._edges]
        described = enumerate(zip(writer.names, writer.types, rows.columns, strict=True))
        self.columns = [
            ShownColumn(n, *column) for n, column in described if is_quotable(column[0]) and column[0].isprintable()
        ]

    def key(self) -> list[ShownColumn]:
        """Return the columns on which it joins, as far as a question can name them."""
        by_number = {self.writer.columns[column.number]: column for column in self.columns}
        return [by_number[n] for n in self.writer.table.schema.key if n in by_number]

    def evidence(self, rows: Rows, notes: Iterable[str] = ()) -> list[Evidence]:
        """Return the header and some rows as evidence."""
        firsts, evidence = [first for first, _ in self._edges], []
        for row, note in zip(rows, chain(notes, repeat("")), strict=False):
            part = bisect_right(firsts, row) - 1
            evidence.append(line_evidence(self.parts[part], row - firsts[part], note))
        header = (evidence[0].within if evidence else self.parts[0].block).span(0, len(self.writer.header))
        return [header, *evidence] if self.writer.header else evidence


class _Supply:
    """The rows of a table from some place on, with their details if the table that has those is given.

    Neighbours are taken together, since a sorted table's neighbours have most in common. In a join, no key comes
    twice, and most rows have details.
    """

    def __init__(self, material: "TableMaterial", main: TableWriter, details: TableWriter | None = None) -> None:
        self.main, self.details, self._material, table = main, details, material, main.table
        self._random, self._keys = np.random.default_rng(material.rng.getrandbits(64)), np.zeros(1, np.int64)
        self._next = between(material.rng, 0, table.size - 1)
        self._end = self._next + table.size

    def take(self, tokens: int) -> tuple[WrittenRows, WrittenRows | None, Numbers] | None:
        """Return about `tokens` of rows in random order, their details, and the row that each of those joins."""
        stored, taken, count = self.main.table, [], int(tokens / self.main.row_tokens) + 1
        while tokens > 0 and self._next < self._end:
            records = stored.records(np.arange(self._next, min(self._next + count, self._end)))
            costs = np.full(len(records), self.main.row_tokens)
            if self.details:
                children = np.bincount(self._details_of(records)[1], minlength=len(records))
                is_first = np.zeros(len(records), bool)
                is_first[np.unique(keys := stored.rows.arrays["key"][records], return_index=True)[1]] = True
                is_kept = (children > 0) | (self._random.random(len(records)) < _CHILDLESS_SHARE)
                costs = (costs + children * self.details.row_tokens) * (is_kept & is_first & ~_among(keys, self._keys))
            used = min(int(costs.cumsum().searchsorted(tokens)) + 1, len(records))
            taken.append(records[:used][costs[:used] > 0])
            self._next, tokens = self._next + used, tokens - costs[:used].sum()
            if self.details:
                self._keys, count = np.sort(np.append(self._keys, stored.rows.arrays["key"][taken[-1]])), 2 * count
        if not taken or not len(records := self._random.permutation(np.concatenate(taken))):
            return None
        main = self._write(self.main, records)
        if not self.details:
            return main, None, records[:0]
        details = self._write(self.details, self._random.permutation(self._details_of(main.records)[0]))
        keys = stored.rows.arrays["key"]
        order = keys[main.records].argsort()
        return main, details, order[keys[main.records[order]].searchsorted(keys[details.records])]

    def _details_of(self, records: Numbers) -> tuple[Numbers, Numbers]:
        assert self.details
        rows = self.details.table.rows
        details, owners = rows.details(records, _MOST_DETAILS)
        is_on_side = _among(rows.documents[details], self.details.table.blocks)
        return details[is_on_side], owners[is_on_side]

    def _write(self, writer: TableWriter, records: Numbers) -> WrittenRows:
        rows, end = writer.write(records), self._material.context.setting.markers.end
        return rows[[n for n, line in enumerate(rows.lines) if end not in line]] if end in "".join(rows.lines) else rows


def _among(values: Numbers, ordered: Numbers) -> Numbers:
    """Return which of some values an increasing array has."""
    return np.asarray(ordered.take(ordered.searchsorted(values), mode="clip") == values)


class TableMaterial(Material):
    """The rows of the anchor's table, or of the two that it joins.

    Attributes:
        main: The table whose rows the conditions select.
        details: The table with further rows for each of those, if the row has a question on a join.
        owners: The row of `main` that each of those joins.
        conditions: Those of each question that was proposed, by its text.
    """

    def __init__(self, context: Context, budget: int, table_format: TableFormat, *, join: bool, whole: bool) -> None:
        super().__init__(context, budget)
        self._format, self._tables = table_format, _tables(context)
        self.conditions: dict[str, Sequence[Condition]] = {}
        self.main: ShownTable | None = None
        self.details: ShownTable | None = None
        anchor = self._tables.get(self.stage.corpus.title(self.stage.anchor))
        writers = list(map(self._writer, (join and joined_pair(context)) or filter(None, [anchor])))
        if not writers:
            return
        self._supply = _Supply(self, *writers)
        self._is_whole = whole and len(writers) == 1
        if not (taken := self._supply.take(context.room * 21 // 20 + 100)):
            return
        (main, details, owners), size = taken, budget if self._is_whole else 3 * self.excerpt_tokens // 2
        heading = max(self.cost(Passage.whole(one.table.schema.title, "")) + one.heading_tokens for one in writers)
        costs = main.tokens + np.bincount(owners, details.tokens, len(main.tokens)) if details else main.tokens
        count = int(costs.cumsum().searchsorted(budget - heading * (budget // size + len(writers)), "right"))
        self.main, self.owners = ShownTable(writers[0], main[:count], size), owners[owners < count]
        self._spare = main[count:], details and details[np.flatnonzero(owners >= count).tolist()]
        if details:
            self.details = ShownTable(writers[1], details[np.flatnonzero(owners < count).tolist()], size)
        self.shared = interleave(self.rng, [table.parts for table in (self.main, self.details) if table])

    def _writer(self, table: StoredTable) -> TableWriter:
        columns = table.choose_columns(self.rng, self.budget, self._format)
        return writer_for(table, columns, self._format, self.context.setting.count_tokens)

    def _further(self, supply: _Supply) -> Iterator[tuple[WrittenRows, WrittenRows | None]]:
        """Yield more of a supply's rows and details. A row that has much room to fill takes them in large lots."""
        tokens = max(excerpt_tokens(self.stage.tokens), (self.stage.tokens - self.context.room) // 4)
        while taken := supply.take(tokens):
            yield taken[:2]

    def _harmless(self, rows: WrittenRows) -> WrittenRows:
        """Return those of the main table's rows that meet no question's conditions."""
        met = set[int]()
        for proposal in self.asked:
            found: Rows = range(len(rows.lines))
            for condition in self.conditions[proposal.question.text]:
                found = condition.select(found, rows.columns[condition.column.number])
            met.update(found)
        return rows[[n for n in range(len(rows.lines)) if n not in met]] if met else rows

    def more_rows(self) -> Iterator[Passage]:
        """Return the main table's other rows that meet no question's conditions, and then other tables.

        A table that is shown as one document takes the first of them itself, and stretches to the row's length.
        """
        assert self.main
        lots = ((self._harmless(rows), more) for rows, more in chain([self._spare], self._further(self._supply)))
        if self._is_whole:
            parts, block = [self.main.rows], self.main.parts[0].block
            while sum(rows.tokens.sum() for rows in parts) < self.stage.tokens - 100 and (lot := next(lots, None)):
                parts.append(lot[0])
            block.passage, block.stretch = self.main.writer.passage(WrittenRows.joined(parts)), True
        return chain(self._passages(self._supply, lots), self._other_tables())

    def _other_tables(self) -> Iterator[Passage]:
        shown = {table.title for table in (self.main, self.details) if table}
        for title in shuffled(self.rng, [title for title in self._tables if title not in shown]):
            supply = _Supply(self, self._writer(self._tables[title]))
            yield from self._passages(supply, self._further(supply))

    def _passages(self, supply: _Supply, lots: Iterable[tuple[WrittenRows, WrittenRows | None]]) -> Iterator[Passage]:
        """Where lines are long and alike, only documents of different sizes give a cut at the row's very length."""
        usual = 3 * excerpt_tokens(self.stage.tokens) // 2
        for n, lot in enumerate(lots):
            size = between(self.context.noise, usual // 8, usual) if n else usual
            for writer, rows in zip((supply.main, supply.details), lot, strict=True):
                if writer and rows:
                    yield from (writer.passage(rows, a, b) for a, b in equal_parts(rows.tokens.cumsum(), size))


def _tables(context: Context) -> dict[str, StoredTable]:
    return tables_of(TableRows.of(context.documents.corpus), context.documents.side)


def joined_pair(context: Context) -> tuple[StoredTable, StoredTable] | None:
    """Return the main table and that of its details, if the anchor's table is one of such a pair."""
    tables, title = _tables(context), context.documents.corpus.title(context.documents.anchor)
    mains = tables.values() if title in tables and tables[title].schema.key else ()
    pairs = ((main, tables[main.schema.details]) for main in mains if main.schema.details in tables)
    return next((pair for pair in pairs if tables[title] in pair), None)
