"""What an answer in prose says after its first sentence, for each form of `table_qa`."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from longgen.reading.tables.numbers import plain
from longgen.tasks.base.blocks import Evidence
from longgen.tasks.base.citations import Citations, run_on, write_sum
from longgen.tasks.base.prose import as_inner_text
from longgen.tasks.structured.tables import queries
from longgen.tasks.structured.tables.conditions import Rows, ShownColumn

_MOST_LISTED = 60
_MOST_GROUPS = 6
_LONGEST_ROW = 400


@dataclass(frozen=True, slots=True)
class TableReasons:
    """The rows that a question selects, and what it does with them.

    Attributes:
        form: The form of the question.
        rows: The rows that meet its conditions.
        lines: Where each of them is.
        joined: Where the rows of another table are that they join, if any.
        column: The column that the answer comes from. For a count, one that tells the rows apart.
        other: The column that they are ranked or totalled by.
    """

    form: str
    rows: Rows
    lines: Sequence[Evidence]
    joined: Sequence[Evidence]
    column: ShownColumn | None
    other: ShownColumn | None

    def __call__(self, prose: Citations) -> str:
        """Return where the rows are, and how they give the answer."""
        if not self.rows:
            return prose.say("why_no_row")
        if self.form == "cell":
            return prose.cite("why_row", self.lines[0], most=_LONGEST_ROW)
        if self.form == "row_count":
            return run_on(prose.count_by_document(self.lines), self._values(prose, self.column, self.rows))
        found = prose.say("why_rows", number=len(self.rows), sources=prose.names(self.lines))
        if self.joined:
            joined = prose.say("why_joined", number=len(self.joined), sources=prose.names(self.joined))
            return run_on(found, joined)
        return run_on(found, self._working(prose))

    def _values(self, prose: Citations, column: ShownColumn | None, rows: Rows) -> str:
        if not column or not 0 < len(cells := queries.cells(column, rows)) == len(rows) <= _MOST_LISTED // 3:
            return ""
        return prose.say("why_values", column=as_inner_text(column.name), terms=prose.join(map(as_inner_text, cells)))

    def _working(self, prose: Citations) -> str:
        column, other, rows = self.column, self.other, self.rows
        assert column
        if self.form in ("sum", "mean"):
            cells, total = queries.cells(column, rows), queries.total(column, rows)
            steps = [prose.say("why_empty", number=len(cells), column=as_inner_text(column.name))] * (
                len(cells) < len(rows)
            )
            steps += [prose.say("reason_sum", sum=write_sum(cells, total))] * (len(cells) <= _MOST_LISTED)
            if self.form == "mean":
                mean = queries.mean(column, rows)
                sign = "=" if Decimal(mean or 0) * len(cells) == Decimal(total or 0) else "≈"
                steps.append(prose.say("why_mean", sum=f"{total} ÷ {len(cells)} {sign} {mean}"))
            return run_on(*steps)
        if self.form.startswith("largest"):
            totals = queries.group_totals(column, other, rows)[:_MOST_GROUPS]
            terms = prose.tally((as_inner_text(name), plain(Decimal(total))) for name, total in totals)
            return prose.say("why_totals" if other else "why_counts", terms=terms)
        if not other:  # a list of values, some of which may be in several rows
            counts = [
                (as_inner_text(name), count) for name, count in queries.group_totals(column, None, rows) if count > 1
            ]
            return prose.say("why_repeated", terms=prose.tally(counts)) if counts else ""
        ranked = queries.ranked(other, rows)[:4]
        terms = prose.tally(
            (as_inner_text(column.cells[row] or "–"), as_inner_text(other.cells[row])) for row in ranked
        )
        return prose.say("why_ranked", column=as_inner_text(other.name), terms=terms)
