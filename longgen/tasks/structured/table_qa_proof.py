"""The proof and the shortcuts of `table_qa`. The prompt's tables go into SQLite, and the question runs as a query."""

import csv
import json
import re
import sqlite3
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from longgen.reading.files.field_names import fold_name
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt, ShownRecord
from longgen.tasks.real_text.proof_tools import ReadQuestion, lines_of, only_one, question_of
from longgen.wording.groups import Groups

_SQL = {
    "equal": "{} = ?",
    "at_least": "cast({} as real) >= cast(? as real)",
    "at_most": "cast({} as real) <= cast(? as real)",
    "from": "{} >= ?",
    "until": "{} <= ?",
}
_JSON = json.JSONDecoder(parse_int=str, parse_float=str)
_BOOLEANS = {True: "true", False: "false"}
_RULE = re.compile(r"\|(?: --- \|)+")
_QUOTED = '[^"„“”«»「」]+'
_SLOTS = {"column": _QUOTED, "term": _QUOTED, "bound": r"-?\d[\d.-]*"}


class ReadCondition(NamedTuple):
    """One condition of a question. `name` is a key of `_SQL`."""

    column: str
    name: str
    value: str


class ReadTable(NamedTuple):
    """A table's column names, its rows with None for an empty cell, and where each row lies in the prompt."""

    names: list[str]
    rows: Sequence[Sequence[str | None]]
    places: list[tuple[int, int]]


def _cells(lines: list[str]) -> list[list[str]]:
    if lines[0].startswith("|"):
        cells = (re.split(r"(?<!\\)\|", line) if "\\" in line else line.split("|") for line in lines)
        return [[cell.strip().replace("\\|", "|") for cell in row[1:-1]] for row in cells]
    try:
        if len(rows := list(csv.reader(lines))) == len(lines):
            return rows
    except csv.Error as error:
        raise Unsolvable(f"a row cannot be read ({error})") from None
    raise Unsolvable("a row has a quotation mark that is never closed")


@lru_cache(maxsize=8)
def _read(documents: tuple[ShownDocument, ...]) -> ReadTable:
    lines = [line for document in documents for line in lines_of(document)]
    if not lines:
        raise Unsolvable("the table is not in the prompt")
    first = lines[0][0]
    if first.startswith("{"):
        records = [_JSON.decode(line) for line, _, _ in lines]
        names = list(records[0])
        rows = [[_BOOLEANS.get(cell, cell) for cell in map(record.__getitem__, names)] for record in records]
    else:
        lines = [line for line in lines if line[0] != first and not _RULE.fullmatch(line[0])]
        names, *rows = _cells([first, *(line for line, _, _ in lines)])
    if not names or any(len(row) != len(names) for row in rows):
        raise Unsolvable("a row does not have a cell for each column")
    cells = [row if all(row) else [cell or None for cell in row] for row in rows]
    return ReadTable(names, cells, [(start, end) for _, start, end in lines])


def _parts(prompt: Prompt, title: str) -> tuple[ShownDocument, ...]:
    return tuple(document for document in prompt.documents if document.title == title)


def read_table(prompt: Prompt, title: str) -> ReadTable:
    """Return the table that the documents with a title make up."""
    return _read(_parts(prompt, title))


def read_records(prompt: Prompt) -> dict[str, set[ShownRecord]]:
    """Return the records of each of the prompt's tables that can be read, by its title."""
    records = {}
    for title in {document.title for document in prompt.documents}:
        with suppress(Unsolvable, LookupError, ValueError):  # the proof reports a table that is damaged
            names, rows, _ = read_table(prompt, title)
            folded = list(map(fold_name, names))
            records[title] = {
                tuple([(name, cell) for name, cell in zip(folded, row, strict=True) if cell]) for row in rows
            }
    return records


@lru_cache(maxsize=64)
def _condition_pattern(groups: Groups, name: str) -> re.Pattern[str]:
    phrasing = groups.parse(f"where_{name}", groups.texts(f"where_{name}")[0])
    slots = [f"(?P<{slot}>{_SLOTS[slot]})" for slot in phrasing.slots]
    return re.compile(
        "".join(re.escape(text) + slot for text, slot in zip(phrasing.literals, [*slots, ""], strict=True))
    )


def read_tests(prompt: Prompt) -> list[ReadCondition]:
    """Return the conditions of the prompt's question."""

    def read_one(text: str) -> ReadCondition | None:
        for name in _SQL:
            if match := _condition_pattern(prompt.groups, name).fullmatch(text):
                return ReadCondition(match["column"], name, match["term" if name == "equal" else "bound"])
        return None

    text = question_of(prompt)["text"]
    before, joint, after = prompt.groups.fixed("where_both", "text", "other").literals
    inner = text.removeprefix(before).removesuffix(after)
    splits = ([inner[: match.start()], inner[match.end() :]] for match in re.finditer(re.escape(joint), inner))
    for parts in ([text], *splits):
        if len(tests := list(filter(None, map(read_one, parts)))) == len(parts):
            return tests
    raise Unsolvable("the question's conditions are in none of the templates' phrasings")


def read_key(question: ReadQuestion) -> list[tuple[str, str]]:
    """Return the pairs of columns on which a question joins: the main table's, then the other's."""
    return [(left, right or left) for left, right in re.findall(r'"([^"]+)"(?: = "([^"]+)")?', question["terms"])]


class _ExactSum:
    """An aggregate that adds decimals without rounding."""

    def __init__(self) -> None:
        self._total = Decimal()

    def step(self, cell: str | None) -> None:
        self._total += Decimal(cell or 0)

    def finalize(self) -> str:
        return f"{self._total.normalize():f}"


class _Database:
    """The tables that some groups of documents make up, as `t0` and `t1`.

    Attributes:
        columns: For each table, what its columns are called in SQL.
    """

    def __init__(self, *tables: tuple[ShownDocument, ...]) -> None:
        self._sqlite, self.columns = sqlite3.connect(":memory:", check_same_thread=False), list[dict[str, str]]()
        weakref.finalize(self, self._sqlite.close)
        self._sqlite.create_aggregate("exact_sum", 1, _ExactSum)  # type: ignore[arg-type]
        for number, (names, rows, _) in enumerate(map(_read, tables)):
            self._sqlite.execute(f"create table t{number} ({', '.join(f'c{n} text' for n in range(len(names)))})")
            self._sqlite.executemany(f"insert into t{number} values ({', '.join('?' * len(names))})", rows)
            self.columns.append({name: f"t{number}.c{n}" for n, name in enumerate(names)})

    def run(self, query: str, values: Sequence[str]) -> list[Any]:
        """Return a query's rows."""
        try:
            return self._sqlite.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise Unsolvable(f"the query fails ({error})") from None


_database = lru_cache(maxsize=4)(_Database)


def _run(prompt: Prompt, tests: Sequence[ReadCondition], part: str = "true") -> Any:
    """Return the question's answer under some conditions, on the rows of the main table that `part` selects."""
    question = question_of(prompt)
    titles = [question["title"], *([question["other"]] if question.form.startswith("joined") else [])]
    database = _database(*(_parts(prompt, title) for title in titles))
    main, asked, source = database.columns[0], database.columns[-1], "t0"
    if titles[1:]:
        source += " join t1 on " + " and ".join(f"{main[left]} = {asked[right]}" for left, right in read_key(question))
    where = " and ".join([part, *(_SQL[test.name].format(main[test.column]) for test in tests)])

    def select(what: str, rest: str = "") -> list[Any]:
        return database.run(f"select {what} from {source} where {where} {rest}", [test.value for test in tests])

    return _answer(question, asked, select)


def _answer(question: ReadQuestion, columns: dict[str, str], select: Any) -> Any:
    form = question.form
    if form in ("row_count", "joined_count"):
        return select("count(*)")[0][0]
    column = columns[question["column"]]
    if form == "cell":
        return only_one(select(column), "rows that meet the conditions")[0]
    if form in ("matching_rows", "joined_values"):
        return [value for (value,) in select(f"distinct {column}", f"and {column} is not null")] or None
    if form in ("sum", "mean"):
        ((total, count),) = select(f"exact_sum({column}), count({column})")
        if not count:
            raise Unsolvable("no row with a number meets the conditions")
        return total if form == "sum" else str((Decimal(total) / count).quantize(Decimal("0.01"), ROUND_HALF_UP))
    by = columns[question["other"]] if form != "largest_group" else column
    if form.startswith("largest"):
        size = "count(*)" if form == "largest_group" else f"cast(exact_sum({by}) as real)"
        count, rest = 1, f"and {column} is not null and {by} is not null group by 1"
    else:
        size, count, rest = (
            by if form == "latest_rows" else f"cast({by} as real)",
            int(question["number"]),
            f"and {by} is not null",
        )
    first = select(f"{column}, {size}", f"{rest} order by 2 desc limit {count + 1}")
    if len(first) < count or len({size for _, size in first}) < len(first):
        raise Unsolvable("too few rows meet the conditions, or two tie")
    return first[0][0] if form.startswith("largest") else [value for value, _ in first[:count]]


def derive(prompt: Prompt) -> Any:
    """Return the answer that the prompt's tables give."""
    return _run(prompt, read_tests(prompt))


def shortcuts(prompt: Prompt) -> list[Guess]:
    """Return every cell of the column that is asked about, or every possible count."""
    question = question_of(prompt)
    table = read_table(prompt, question["other" if question.form.startswith("joined") else "title"])
    if "column" not in question.slots:
        return [Guess(count, 0, 0, features={"count": count}) for count in range(len(table.rows) + 1)]
    return list(_cell_guesses(question, table))


def _cell_guesses(question: ReadQuestion, table: ReadTable) -> Iterator[Guess]:
    column = table.names.index(question["column"])
    by = table.names.index(question["other"]) if question.form.endswith(("est_rows", "total")) else None
    counts = Counter(row[column] for row in table.rows)
    for row, place in zip(table.rows, table.places, strict=True):
        if value := row[column]:
            cell = "" if by is None else row[by] or ""
            size = (
                {"greatest_value": float(cell.replace("-", "") if question.form == "latest_rows" else cell)}
                if cell
                else {}
            )
            plausible = question.form != "largest_group" or counts[value] > 1
            yield Guess(value, *place, plausible=plausible, cues=size, features={"total": sum(size.values())})


def cheap_answers(prompt: Prompt) -> dict[str, Any]:
    """Return the answers of solvers that drop a condition, or read half the table and perhaps double the result."""
    question, tests = question_of(prompt), read_tests(prompt)
    middle, answers = len(read_table(prompt, question["title"]).rows) // 2, {}
    trials = {f"condition_dropped/{n + 1}": ([*tests[:n], *tests[n + 1 :]], "true") for n in range(len(tests))}
    if question.form != "cell":  # one row is in one half or the other
        trials |= {
            "half_table/first": (tests, f"t0.rowid <= {middle}"),
            "half_table/second": (tests, f"t0.rowid > {middle}"),
        }
    for name, trial in trials.items():
        with suppress(Unsolvable):
            answers[name] = _run(prompt, *trial)
    if question.form in ("row_count", "joined_count", "sum") and (half := answers.get("half_table/first")):
        answers["half_table/doubled"] = f"{2 * Decimal(half):f}"
    return answers
