"""`table_qa`: lookups, filters, totals, groups, rankings and joins over a real table's rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from itertools import accumulate, chain
from types import ModuleType
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.sampling import pick, shuffled
from longgen.reading.tables.numbers import plain
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Question
from longgen.tasks.base.prompt import Prompt, ShownRecord
from longgen.tasks.real_text.balance import evenly
from longgen.tasks.real_text.material import QuestionProposal
from longgen.tasks.real_text.task import RealTextOptions, RealTextTask, even_target, instruction, planned_forms
from longgen.tasks.structured import table_qa_proof as table_proof
from longgen.tasks.structured.tables import queries
from longgen.tasks.structured.tables.conditions import Condition, ShownColumn, find_conditions, selected
from longgen.tasks.structured.tables.material import TableMaterial, joined_pair
from longgen.tasks.structured.tables.queries import Query, Rows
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
_MIDDLES = (0.45, 0.5, 0.55)
"""Where the middle of the table may lie among the rows that were taken first, once the filler has joined them."""
_FEWEST_SHOWN = 8
_COMMONEST_SHARE = 0.2
"""In a list of a column's values, one that more of its rows have would be a good guess."""


class TableQaOptions(RealTextOptions):
    """The options of `table_qa`."""

    forms: list[TableForm] = Field(list(get_args(TableForm)), min_length=1)
    """One cell; the values, count, sum or mean of the matching rows; their largest group; their top three by a number
    or a date; or the values or count of the rows that they join. Joins are asked only of tables that have one."""
    formats: list[TableFormat] = Field(["csv", "markdown", "json"], min_length=1)
    """How the tables are written. Each row draws one."""
    in_parts: float = Field(0.5, ge=0, le=1)
    """The share of rows whose table is spread over several documents. Joins and paired rows always are."""


@dataclass(frozen=True, slots=True)
class _Draw:
    """A question before it is worded. `rows` meet its conditions, and `slots` fill its phrasing."""

    conditions: Sequence[Condition]
    rows: Rows
    query: Query
    slots: dict[str, object] = field(default_factory=dict)
    notes: Sequence[str] = ()
    conclusion: str = ""
    details: Rows = ()


class _TableQuestions:
    """Draws the questions of each form on one row's tables. `wanted` is about how many rows one should select."""

    def __init__(self, material: TableMaterial, wanted: int) -> None:
        self._material, self._table, self._rng, self._wanted = material, material.main, material.rng, wanted
        self._note = material.context.note
        self._columns = shuffled(self._rng, self._table.columns)
        self._amounts = [column for column in self._columns if column.is_amount]
        self._names = [column for column in self._columns if column.type == "text" and len(column.counts) > 1]

    def _size(self, low: int, high: int) -> int:
        """Return a number of rows from `low` to `high`, or fewer if the table is short."""
        most = max(len(self._table.rows) // 2, 2)
        return even_target(self._material.context, len(self._material.asked), min(low, most), min(high, most))

    def _found(self, sizes: range, *asked: ShownColumn, seeds: Rows = ()) -> Iterator[tuple[list[Condition], Rows]]:
        """Yield conditions on columns other than those that are `asked` about."""
        columns = [column for column in self._table.columns if column not in asked]
        return find_conditions(self._rng, columns, self._table.rows, sizes, seeds)

    def _about(self, low: int, high: int) -> range:
        return range(size := self._size(low, high), size + size // 3 + 2)

    def cell(self) -> Iterator[_Draw]:
        """The value is drawn first, so that a common one is no likelier than a rare one."""
        for column in sorted(self._columns, key=lambda own: -min(len(own.rows_by_value), _FEWEST_SHOWN)):
            for value in shuffled(self._rng, list(column.rows_by_value))[:3]:
                for conditions, rows in self._found(range(1, 2), column, seeds=column.rows_by_value[value]):
                    yield _Draw(conditions, rows, partial(queries.cell, column), {"column": column.name})

    def matching_rows(self) -> Iterator[_Draw]:
        for column in _varied(self._columns):
            for conditions, rows in self._found(self._about(self._wanted, 2 * self._wanted), column):
                if len(queries.values(column, rows) or ()) > 2:
                    conclusion = self._note("note_no_row")
                    yield _Draw(
                        conditions, rows, partial(queries.values, column), {"column": column.name}, (), conclusion
                    )

    def row_count(self) -> Iterator[_Draw]:
        """One row would be a lookup, so its share goes to the count of none."""
        count = size if (size := self._size(1, 6 * self._wanted + 2)) > 1 else 0
        for conditions, rows in self._found(range(count, count + 1)):
            yield _Draw(conditions, rows, len, {}, self._counted(rows), self._note("note_no_row"))

    def _counted(self, rows: Rows) -> list[str]:
        return [self._note("note_running_count", number=n) for n, _ in enumerate(rows, 1)]

    def sum(self, query: Callable[[ShownColumn, Rows], str | None] = queries.total) -> Iterator[_Draw]:
        for column in self._amounts:
            for conditions, rows in self._found(self._about(self._wanted + 1, 4 * self._wanted), column):
                if len(set(amounts := queries.amounts(column, rows))) > 2 and 2 * amounts.count(Decimal()) <= len(
                    amounts
                ):
                    totals = [plain(own) for own in accumulate(Decimal(column.of(row) or 0) for row in rows)]
                    notes = [self._note("note_running_total", number=own) for own in totals]
                    divided = self._note("note_mean", other=totals[-1], number=len(amounts), term=query(column, rows))
                    conclusion = divided if query is queries.mean else self._note("note_no_row")
                    yield _Draw(conditions, rows, partial(query, column), {"column": column.name}, notes, conclusion)

    def mean(self) -> Iterator[_Draw]:
        return self.sum(queries.mean)

    def largest_group(self, amount: ShownColumn | None = None) -> Iterator[_Draw]:
        """The winner is drawn evenly among the values that win under any conditions."""
        for column in self._names[:4]:
            query, by_gold = partial(queries.largest_group, column, amount), defaultdict(list)
            sizes = range(self._wanted + 2, 5 * self._wanted + 1)
            # Conditions come from a row of each value equally often, so that rare values win too.
            seeds = [
                pick(self._rng, own)
                for own in column.rows_by_value.values()
                for _ in range(4)
                if amount or len(own) > 1
            ]
            searches = (self._found(sizes, column, *filter(None, [amount]), seeds=seeds) for _ in range(3))
            for conditions, rows in chain.from_iterable(searches):
                repeats = len(set(map(column.of, rows))) < len(rows)
                if repeats and (gold := query(rows)) and _all_matter(self._table.rows, conditions, query):
                    by_gold[gold].append((conditions, rows))
            candidates = [value for value, count in column.counts.items() if amount or count > 1]
            for conditions, rows in evenly(self._rng, by_gold, len(candidates)):
                totals = ", ".join(
                    f"{name} {plain(Decimal(own))}" for name, own in queries.group_totals(column, amount, rows)
                )
                slots: dict[str, object] = {"column": column.name, **({"other": amount.name} if amount else {})}
                yield _Draw(conditions, rows, query, slots, (), self._note("note_by_group", terms=totals))

    def largest_total(self) -> Iterator[_Draw]:
        return self.largest_group(self._amounts[0]) if self._amounts else iter(())

    def highest_rows(self, by_type: str = "number") -> Iterator[_Draw]:
        for by in [column for column in self._columns if column.type == by_type and column.is_ordered][:2]:
            for column in [own for own in _varied(self._columns) if own is not by][:2]:
                query = partial(queries.top, column, by, _RANKED)
                for conditions, rows in self._found(self._about(self._wanted + 2, 3 * self._wanted), column, by):
                    order = ", ".join(f"{column.of(row)} ({by.of(row)})" for row in queries.ranked(by, rows)[:_RANKED])
                    slots = {"column": column.name, "other": by.name, "number": _RANKED}
                    yield _Draw(conditions, rows, query, slots, (), self._note("note_ranked", terms=order))

    def latest_rows(self) -> Iterator[_Draw]:
        return self.highest_rows("date")

    def _joined(self, sizes: range) -> Iterator[tuple[list[Condition], Rows, Query, dict[str, object]]]:
        """Yield conditions that the details alone cannot test, their rows, the join, and its slots."""
        main, details = self._table, self._material.details
        if details is None or any(
            own.stored.names[n] not in {c.name for c in own.columns} for own in (main, details) for n in own.stored.key
        ):
            return
        keyed = [(details.key_of(row), row) for row in details.rows]

        def join(rows: Rows) -> Rows:
            keys = set(map(main.key_of, rows))
            return [row for key, row in keyed if key in keys]

        pairs = zip(main.stored.key, details.stored.key, strict=True)
        names = (dict.fromkeys([main.stored.names[own], details.stored.names[other]]) for own, other in pairs)
        key = ", ".join(" = ".join(f'"{name}"' for name in own) for own in names)
        for conditions, rows in self._found(sizes, *(own for own in main.columns if own.number in main.stored.key)):
            yield conditions, rows, join, {"other": details.title, "terms": key}

    def joined_values(self) -> Iterator[_Draw]:
        details = self._material.details
        columns = [own for own in details.columns if own.number not in details.stored.key] if details else []
        for column in sorted(_varied(shuffled(self._rng, columns)), key=lambda own: own.type != "text"):
            for conditions, rows, join, slots in self._joined(range(max(self._wanted // 2, 2), self._wanted + 1)):
                if len(queries.values(column, join(rows)) or ()) > 2:
                    query = partial(_through, join, partial(queries.values, column))
                    yield _Draw(conditions, rows, query, {**slots, "column": column.name}, details=join(rows))

    def joined_count(self) -> Iterator[_Draw]:
        count = even_target(self._material.context, len(self._material.asked), 2, 6 * self._wanted + 1)
        for _ in range(4):
            for conditions, rows, join, slots in self._joined(range(2, max(count // 2, 3) + 1)):
                if len(details := join(rows)) == count != len(rows):
                    yield _Draw(
                        conditions, rows, partial(_through, join, len), slots, self._counted(details), "", details
                    )


def _through(join: Query, query: Query, rows: Rows) -> Any:
    return query(join(rows))


def _varied(columns: Sequence[ShownColumn]) -> list[ShownColumn]:
    """Return the columns in which no value is common, with those of text first."""
    varied = [
        own for own in columns if own.counts and max(own.counts.values()) <= _COMMONEST_SHARE * own.counts.total()
    ]
    return sorted(varied, key=lambda own: own.type != "text")


def _all_matter(shown: Rows, conditions: Sequence[Condition], query: Query) -> bool:
    """Return whether leaving out any one condition would change the answer."""
    gold = _comparable(query(selected(shown, conditions)))
    others = ([own for own in conditions if own is not left_out] for left_out in conditions)
    return all(_comparable(query(selected(shown, rest))) != gold for rest in others)


def _comparable(answer: Any) -> Any:
    return set(answer) if isinstance(answer, list) else answer


def _needs_both_halves(shown: Rows, draw: _Draw) -> bool:
    """Return whether neither half of the table gives the answer, nor gives it when its count or sum is doubled."""
    gold = _comparable(draw.query(draw.rows))
    for share in _MIDDLES:
        upper = set(shown[: round(share * len(shown))])
        first, second = (
            _comparable(draw.query([row for row in draw.rows if (row in upper) == own])) for own in (True, False)
        )
        if gold in (first, second) or (first is not None and first == second):
            return False
    return True


def _where(context: Context, conditions: Sequence[Condition]) -> str:
    groups = context.words.groups
    texts = [
        groups.fixed(f"where_{own.test}", "column", slot).pattern.format(column=own.column.name, **{slot: own.value})
        for own in conditions
        for slot in ["term" if own.test == "equal" else "bound"]
    ]
    return (
        groups.fixed("where_both", "text", "other").pattern.format(text=texts[0], other=texts[1])
        if texts[1:]
        else texts[0]
    )


class TableQa(RealTextTask[TableQaOptions, TableMaterial]):
    """Query a real table: look up, filter, count, add, group, rank and join its rows."""

    name = "table_qa"
    kind = "synthesis"
    options_type = TableQaOptions
    document_types = ("table",)
    needs = "a table (see corpus.table) with several columns, in some of which values recur, and with dozens of rows"
    proof: ClassVar[ModuleType] = table_proof
    finds_words = True
    last_resorts = ("cell",)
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
        return self._forms(material.context) if len(material.main.rows) >= _FEWEST_SHOWN else []

    def propose(self, material: TableMaterial, form: str) -> Iterator[QuestionProposal]:
        context, main = material.context, material.main
        for draw in getattr(_TableQuestions(material, self.wanted(context)), form)():
            if (gold := draw.query(draw.rows)) is None or not _all_matter(main.rows, draw.conditions, draw.query):
                continue
            if len(draw.rows) > 1 and not _needs_both_halves(main.rows, draw):
                continue
            if material.details and draw.details:
                evidence = main.evidence(draw.rows) + material.details.evidence(draw.details, draw.notes)
            else:  # where no row meets both conditions, some that meet the first show it
                evidence = main.evidence(
                    draw.rows or selected(main.rows, draw.conditions[:1])[: self.wanted(context)], draw.notes
                )
            text = context.say(f"ask_{form}", title=main.title, text=_where(context, draw.conditions), **draw.slots)
            answer_type, how = _HOW_TO_ANSWER[form]
            material.conditions[text] = draw.conditions
            question = Question(
                text, gold, answer_type, evidence, instruction(context, how, "rule_table"), draw.conclusion
            )
            yield QuestionProposal(question, [frozenset(draw.rows)])

    def filler(self, material: TableMaterial) -> Iterator[Passage]:
        return material.more_rows()
