"""`table_qa`: lookups, filters, totals, groups, rankings and joins over a real table's rows."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import accumulate, cycle, islice
from types import ModuleType
from typing import Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.index.annotations.tables import TableRows
from longgen.reading.tables.numbers import plain
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.context import Context
from longgen.tasks.base.prompt import Prompt, ShownRecord
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, even_target, planned_forms
from longgen.tasks.structured import table_qa_proof as table_proof
from longgen.tasks.structured.asking import ask
from longgen.tasks.structured.tables import queries
from longgen.tasks.structured.tables.conditions import Condition, Rows, SelectedRows, ShownColumn, selections
from longgen.tasks.structured.tables.material import ShownTable, TableMaterial, joined_pair
from longgen.tasks.structured.tables.queries import Query
from longgen.tasks.structured.tables.reasons import TableReasons
from longgen.tasks.structured.tables.rows import TableFormat

TableForm = Literal[
    "cell",
    "matching_rows",
    "row_count",
    "sum",
    "mean",
    "largest_group",
    "largest_total",
    "highest_rows",
    "latest_rows",
    "joined_values",
    "joined_count",
]
_JOINS = ("joined_values", "joined_count")
_HOW_TO_ANSWER = {
    **dict.fromkeys(("cell", "largest_group", "largest_total"), ("value", "give_value")),
    **dict.fromkeys(("matching_rows", "joined_values"), ("values", "give_values")),
    **dict.fromkeys(("row_count", "joined_count"), ("number", "give_count")),
    **dict.fromkeys(("highest_rows", "latest_rows"), ("value_sequence", "give_in_order")),
    "sum": ("value", "give_total"),
    "mean": ("value", "give_mean"),
}
"""Each form's answer type, and the group that says how to write it."""
_RANKED = 3
_MIDDLES = (0.43, 0.47, 0.5, 0.53, 0.57)
"""Where the middle of the table may lie among the rows that were taken first, once the filler has joined them."""
_FEWEST_SHOWN = 8
_TRIES = 12
_SEARCHES = 12
_WINNERS_BY_TOTAL = 24
"""So many are tried, since one large amount usually decides alone, which is a shortcut."""
_SMALL_TOTAL = 30
_COMMONEST_SHARE = 0.2
"""In a list of a column's values, one that more of its rows have would be a good guess."""


class TableQaOptions(RealTextOptions):
    """The options of `table_qa`."""

    forms: list[TableForm] = Field([form for form in get_args(TableForm) if form != "largest_total"], min_length=1)
    """One cell; the values, count, sum or mean of the matching rows; their largest group; their top three by a number
    or a date; or the values or count of the rows that they join. Joins are asked only of tables that have one."""
    formats: list[TableFormat] = Field(["csv", "markdown", "json"], min_length=1)
    """How the tables are written. Each row draws one."""
    in_parts: float = Field(0.5, ge=0, le=1)
    """The share of rows whose table is spread over several documents. Joins and paired rows always are."""


class _Draw(NamedTuple):
    """A question before it is worded. Its answer is from the column `asked`, or its evidence has some `details`."""

    selection: SelectedRows
    query: Query
    slots: dict[str, object]
    asked: ShownColumn | None = None
    details: Rows = ()


class _TableQuestions:
    """Draws the questions of each form on one row's tables. `wanted` is about how many rows one should select."""

    def __init__(self, material: TableMaterial, table: ShownTable, wanted: int) -> None:
        self._material, self._table, self._rng, self._wanted = material, table, material.rng, wanted
        self._columns = shuffled(self._rng, table.columns)
        self._varied = _varied(self._columns)

    def _size(self, low: int, high: int) -> int:
        """Return a number of rows from `low` to `high`, or fewer if the table is short."""
        most = max(self._table.size // 2, 2)
        return even_target(self._material.context, len(self._material.asked), min(low, most), min(high, most))

    def _about(self, low: int, high: int) -> range:
        return range(size := self._size(low, high), size + size // 3 + 2)

    def _found(
        self, sizes: range, *asked: ShownColumn, seeds: Rows = (), tries: int = _TRIES
    ) -> Iterator[SelectedRows]:
        """Yield selections by columns other than those that are `asked` about."""
        return selections(self._rng, [column for column in self._columns if column not in asked], sizes, tries, seeds)

    def _rows_of_any_value(self, column: ShownColumn, fewest: int) -> Iterator[tuple[str, list[int]]]:
        """Yield values with their rows in random order. A common value is no likelier than a rare one."""
        for value in shuffled(self._rng, [value for value, count in column.counts.items() if count >= fewest]):
            yield value, shuffled(self._rng, Condition(column, "equal", value).select())

    def cell(self) -> Iterator[_Draw]:
        for column in sorted(self._columns, key=lambda column: -min(len(column.counts), 2 * _FEWEST_SHOWN)):
            for _, rows in islice(self._rows_of_any_value(column, 1), 3):
                for found in self._found(range(1, 2), column, seeds=rows[:1]):
                    yield _Draw(found, partial(queries.cell, column), {"column": column.name}, column)

    def matching_rows(self) -> Iterator[_Draw]:
        for column in self._varied[:2]:
            for found in self._found(self._about(self._wanted, 2 * self._wanted), column):
                if len(queries.values(column, found.rows) or ()) > 2:
                    yield _Draw(found, partial(queries.values, column), {"column": column.name}, column)

    def row_count(self) -> Iterator[_Draw]:
        """One row would be a lookup, so its share goes to the count of none."""
        count = size if (size := self._size(1, 6 * self._wanted + 2)) > 1 else 0
        return (_Draw(found, len, {}) for found in self._found(range(count, count + 1), tries=2 * _TRIES))

    def sum(self, query: Callable[[ShownColumn, Rows], str | None] = queries.total) -> Iterator[_Draw]:
        """Small numbers have few totals, so each row has its own least one."""
        least = even_target(self._material.context, len(self._material.asked), 0, _SMALL_TOTAL)
        for column in (column for column in self._columns if column.is_amount):
            for found in self._found(self._about(self._wanted + 1, 6 * self._wanted), column):
                cells = queries.cells(column, found.rows)
                is_small = all(map(str.isdecimal, cells)) and sum(map(int, cells)) < least
                if len(set(cells)) > 2 and 2 * cells.count("0") <= len(cells) and not is_small:
                    yield _Draw(found, partial(query, column), {"column": column.name})

    def mean(self) -> Iterator[_Draw]:
        return self.sum(queries.mean)

    def largest_group(self, amount: ShownColumn | None = None) -> Iterator[_Draw]:
        """The winner is drawn first, and then conditions that two of its rows meet."""
        sizes, others = range(self._wanted + 2, 5 * self._wanted + 1), [amount] if amount else []
        for column in [column for column in self._varied if column.type == "text"][:2]:
            query = partial(queries.largest_group, column, amount)
            slots: dict[str, object] = {"column": column.name, **({"other": amount.name} if amount else {})}
            for value, rows in islice(self._rows_of_any_value(column, 2), _WINNERS_BY_TOTAL if amount else 2):
                for found in self._found(sizes, column, *others, seeds=rows[:2], tries=_TRIES // 2):
                    totals = queries.group_totals(column, amount, found.rows)
                    if len(totals) > 1 and totals[0][0] == value and totals[0][1] > 0:
                        yield _Draw(found, query, slots, column)

    def largest_total(self) -> Iterator[_Draw]:
        return (draw for column in self._columns if column.is_amount for draw in self.largest_group(column))

    def highest_rows(self, by_type: str = "number") -> Iterator[_Draw]:
        for by in [column for column in self._varied if column.type == by_type and column.is_ordered][:1]:
            for column in [column for column in self._varied if column is not by][:1]:
                slots = {"column": column.name, "other": by.name, "number": _RANKED}
                for found in self._found(self._about(self._wanted + 2, 3 * self._wanted), column, by, tries=2 * _TRIES):
                    yield _Draw(found, partial(queries.top, column, by, _RANKED), slots, column)

    def latest_rows(self) -> Iterator[_Draw]:
        return self.highest_rows("date")

    def _joined(self, sizes: range, query: Query, tries: int) -> Iterator[_Draw]:
        """Yield selections that the details alone cannot test, each with a query on the details that it joins."""
        if not (details := self._material.details):
            return
        pairs, owners = list(zip(self._table.key(), details.key(), strict=False)), self._material.owners.tolist()
        if not len(self._table.key()) == len(details.key()) == len(details.writer.table.schema.key):
            return

        def join(rows: Rows) -> Rows:
            chosen = set(rows)
            return [row for row, owner in enumerate(owners) if owner in chosen]

        names = (dict.fromkeys(f'"{column.name}"' for column in pair) for pair in pairs)
        slots: dict[str, object] = {"other": details.title, "terms": ", ".join(map(" = ".join, names))}
        for found in self._found(sizes, *self._table.key(), tries=tries):
            yield _Draw(found, lambda rows: query(join(rows)), slots, None, join(found.rows))

    def joined_values(self) -> Iterator[_Draw]:
        details, sizes = self._material.details, range(max(self._wanted // 2, 2), self._wanted + 2)
        columns = [column for column in details.columns if column not in details.key()] if details else []
        for column in _varied(shuffled(self._rng, columns))[:2]:
            for draw in self._joined(sizes, partial(queries.values, column), _TRIES):
                if len(queries.values(column, draw.details) or ()) > 2:
                    yield draw._replace(slots={**draw.slots, "column": column.name}, asked=column)

    def joined_count(self) -> Iterator[_Draw]:
        count = even_target(self._material.context, len(self._material.asked), 3, 6 * self._wanted + 1)
        each = max(len(self._material.owners) / self._table.size, 1)
        sizes = range(max(round(0.7 * count / each), 2), max(round(1.3 * count / each), 2) + 2)
        for draw in self._joined(sizes, len, 2 * _TRIES):
            if abs(len(draw.details) - count) <= 1 and len(draw.details) != len(draw.selection.rows):
                yield draw


def _varied(columns: Sequence[ShownColumn]) -> list[ShownColumn]:
    """Return the columns in which no value is common, with those of text first."""
    varied = [one for one in columns if one.counts and max(one.counts.values()) <= _COMMONEST_SHARE * len(one.cells)]
    return sorted(varied, key=lambda column: column.type != "text")


def _comparable(answer: Any) -> Any:
    return set(answer) if isinstance(answer, list) else answer


def _has_no_shortcut(draw: _Draw, gold: Any, size: int) -> bool:
    """Return whether the answer needs each condition and both halves of the table, and is not twice one half's."""
    rows, gold = draw.selection.rows, _comparable(gold)
    for middle in {bisect_left(rows, round(share * size)) for share in _MIDDLES} if len(rows) > 1 else ():
        first, second = _comparable(draw.query(rows[:middle])), _comparable(draw.query(rows[middle:]))
        if gold in (first, second) or (first is not None and first == second):
            return False
    return all(_comparable(draw.query(wider)) != gold for wider in draw.selection.with_one_dropped())


def _working(context: Context, form: str, draw: _Draw, table: ShownTable, gold: Any) -> tuple[list[str], str]:
    """Return what a worked answer notes at each row that it quotes, and its conclusion."""
    note, rows, named = context.note, draw.selection.rows, {column.name: column for column in table.columns}
    if form in ("row_count", "joined_count"):
        counted = [note("note_running_count", number=n + 1) for n in range(gold)]
        return counted, note("note_no_row") * (form == "row_count")
    if form in ("cell", "matching_rows", "joined_values"):
        return [], note("note_no_row") * (form == "matching_rows")
    column, other = named[str(draw.slots["column"])], named.get(str(draw.slots.get("other", "")))
    if form in ("sum", "mean"):
        totals = [plain(total) for total in accumulate(Decimal(column.cells[row] or 0) for row in rows)]
        divided = note("note_mean", other=totals[-1], number=len(queries.cells(column, rows)), term=gold)
        return [note("note_running_total", number=n) for n in totals], divided if form == "mean" else note(
            "note_no_row"
        )
    if form.startswith("largest"):
        groups = (f"{name} {plain(Decimal(total))}" for name, total in queries.group_totals(column, other, rows))
        return [], note("note_by_group", terms=", ".join(groups))
    assert other
    order = (f"{column.cells[row]} ({other.cells[row]})" for row in queries.ranked(other, rows)[:_RANKED])
    return [], note("note_ranked", terms=", ".join(order))


def _reasons(form: str, draw: _Draw, table: ShownTable, evidence: Sequence[Evidence]) -> TableReasons:
    """The evidence has each table's header, if its format has one, and then its rows."""
    rows, named, first = (
        draw.selection.rows,
        {column.name: column for column in table.columns},
        bool(table.writer.header),
    )
    column, other = (named.get(str(draw.slots.get(slot))) for slot in ("column", "other"))
    if form == "row_count":
        column = max(table.columns, key=lambda column: (len(set(queries.cells(column, rows))), column.type == "date"))
    joined = evidence[len(evidence) - len(draw.details) :]
    return TableReasons(form, rows, evidence[first : first + len(rows)], joined, column, other)


def _where(context: Context, conditions: Sequence[Condition]) -> str:
    groups = context.words.groups
    texts = []
    for column, test, value in conditions:
        slot = "term" if test == "equal" else "bound"
        texts.append(groups.fixed(f"where_{test}", "column", slot).pattern.format(column=column.name, **{slot: value}))
    both = groups.fixed("where_both", "text", "other").pattern
    return both.format(text=texts[0], other=texts[1]) if texts[1:] else texts[0]


class TableQa(RealTextTask[TableQaOptions, TableMaterial]):
    """Query a real table: look up, filter, count, add, group, rank and join its rows."""

    name = "table_qa"
    kind = "synthesis"
    options_type = TableQaOptions
    document_types = ("table",)
    annotations = (TableRows,)
    needs = "a table (see corpus.table) with several columns, in some of which values recur, and with dozens of rows"
    proof: ClassVar[ModuleType] = table_proof
    finds_words = True
    evidence_size = 4

    @classmethod
    def records(cls, prompt: Prompt) -> dict[str, set[ShownRecord]]:
        return table_proof.read_records(prompt)

    def gather(self, context: Context, budget: int) -> TableMaterial:
        joins = any(form in _JOINS for form in planned_forms(context, self._forms(context), self.options.per_context))
        whole = context.truth.random() >= self.options.in_parts and context.setting.pair_numbers is None
        return TableMaterial(context, budget, pick(context.truth, self.options.formats), join=joins, whole=whole)

    def _forms(self, context: Context) -> list[str]:
        can_join = joined_pair(context) is not None
        return [form for form in self.options.forms if can_join or form not in _JOINS]

    def forms(self, material: TableMaterial) -> Sequence[str]:
        return self._forms(material.context) if material.main and material.main.size >= _FEWEST_SHOWN else []

    def propose(self, material: TableMaterial, planned: str) -> Iterator[QuestionProposal]:
        """A table that does not allow the form is asked another, since its next rows seldom would."""
        context, main = material.context, material.main
        assert main
        questions = _TableQuestions(material, main, self.wanted(context))
        forms = dict.fromkeys([planned, *sorted(shuffled(material.rng, self.options.forms), key="cell".__eq__)])
        searches = islice(cycle(forms), _SEARCHES)  # where there are few forms, each is searched for again
        for form, draw in ((name, draw) for name in searches for draw in getattr(questions, name)()):
            conditions, rows = draw.selection
            if (gold := draw.query(rows)) is None or not _has_no_shortcut(draw, gold, main.size):
                continue
            if draw.asked and not all(map(draw.asked.can_quote, gold if isinstance(gold, list) else [gold])):
                continue
            notes, conclusion = _working(context, form, draw, main, gold) if context.worked else ([], "")
            if material.details and draw.details:
                evidence = main.evidence(rows) + material.details.evidence(draw.details, notes)
            else:  # where no row meets both conditions, some that meet the first show it
                evidence = main.evidence(rows or conditions[0].select()[: self.wanted(context)], notes)
            where, how = _where(context, conditions), (*_HOW_TO_ANSWER[form], "rule_table")
            question = ask(context, form, gold, evidence, how, title=main.title, text=where, **draw.slots)
            question.conclusion, question.subject = conclusion, f"{main.title}: {where}"
            question.reasons = _reasons(form, draw, main, evidence) if context.in_prose else None
            question.difficulty, material.conditions[question.text] = {"form": form}, conditions
            yield QuestionProposal(question, [frozenset(rows)])

    def filler(self, material: TableMaterial) -> Iterator[Passage]:
        return material.more_rows()
