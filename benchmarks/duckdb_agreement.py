"""Checks the answers of a dataset's `table_qa` rows against DuckDB, which reads the prompts' tables by itself.

    python benchmarks/duckdb_agreement.py DIR

DuckDB detects the columns' types, and shares only the reading of the question with `longgen verify`. Needs duckdb.
"""

import argparse
import re
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.real_text.proof_tools import question_of
from longgen.tasks.structured.table_qa_proof import read_key, read_tests
from longgen.verification.prompts import PromptReader, each_question

SIGNS = {"equal": "=", "at_least": ">=", "from": ">=", "at_most": "<=", "until": "<="}


def load(database: Any, name: str, prompt: Prompt, title: str, folder: Path) -> None:
    """Join a table's parts into one file, and have DuckDB read it."""
    parts = [document.text.split("\n") for document in prompt.documents if document.title == title]
    skipped = {"{": 0, "|": 2}.get(parts[0][0][0], 1)
    lines = parts[0][: min(skipped, 1)] + [line for part in parts for line in part[skipped:]]
    if skipped == 2:
        lines = [
            "\t".join(cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]) for line in lines
        ]
    (file := folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    readers = {
        0: "read_json(?, format='nd')",
        1: "read_csv(?, header=true, sep=',', quote='\"')",
        2: "read_csv(?, header=true, sep='\t', quote='')",
    }
    database.execute(f"create or replace table {name} as from {readers[skipped][:-1]}, sample_size=-1)", [str(file)])


def answer(database: Any, prompt: Prompt, folder: Path) -> list[Any]:
    """Return the first column of the result of a question's query."""
    question, tests, source = question_of(prompt), read_tests(prompt), "a"
    load(database, "a", prompt, question["title"], folder)
    if joined := question.form.startswith("joined"):
        load(database, "b", prompt, question["other"], folder)
        source += " join b on " + " and ".join(f'a."{own}" = b."{other}"' for own, other in read_key(question))
    column, other = f'{"b" if joined else "a"}."{question.slots.get("column")}"', f'a."{question.slots.get("other")}"'
    values = (f"distinct {column}", f"and {column} is not null")
    ranking = (column, f"order by {other} desc nulls last limit {question.slots.get('number')}")
    what, rest = {
        "cell": (column, ""),
        **dict.fromkeys(("matching_rows", "joined_values"), values),
        **dict.fromkeys(("row_count", "joined_count"), ("count(*)", "")),
        "sum": (f"sum({column}::decimal(38, 10))", ""),
        "mean": (f"round(avg({column}), 2)", ""),
        "largest_group": (column, f"and {column} is not null group by 1 order by count(*) desc limit 1"),
        "largest_total": (column, f"and {column} is not null group by 1 order by sum({other}) desc nulls last limit 1"),
        **dict.fromkeys(("highest_rows", "latest_rows"), ranking),
    }[question.form]
    where = " and ".join(
        f"""a."{test.column}" {SIGNS[test.name]} '{test.value.replace("'", "''")}'""" for test in tests
    )
    return [row[0] for row in database.execute(f"select {what} from {source} where {where} {rest}").fetchall()]


def comparable(values: Any, ordered: bool) -> list[Any]:
    texts = [
        str(own).lower() if isinstance(own, bool) else str(own)
        for own in (values if isinstance(values, list) else [values])
    ]
    items = [
        str(Decimal(text).normalize()) if re.fullmatch(r"-?\d+(\.\d+)?(E-?\d+)?", text) else text for text in texts
    ]
    return items if ordered else sorted(items)


def compare(path: Path) -> Counter[bool]:
    """Return how many questions DuckDB agrees and disagrees on, and print the latter."""
    dataset, database, counts = open_dataset(path), duckdb.connect(), Counter[bool]()
    reader = PromptReader(dataset.wording())
    with tempfile.TemporaryDirectory() as folder:
        for row in (Row(own) for split in dataset.splits for own in dataset.rows(split) if own["task"] == "table_qa"):
            found = reader.read(row)
            assert found
            for question, prompt in each_question(row, found[1]):
                ordered, result = question.gold.scoring["type"] != "values", answer(database, prompt, Path(folder))
                counts[agrees := comparable(result, ordered) == comparable(question.gold.answer, ordered)] += 1
                if not agrees:
                    print(f"{row.id}: DuckDB gives {result}, and the gold is {question.gold.answer}")
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path)
    outcome = compare(parser.parse_args().dataset)
    print(f"DuckDB agrees on {outcome[True]:,} of {outcome.total():,} questions.")
    raise SystemExit(bool(outcome[False]))
