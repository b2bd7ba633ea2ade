"""The shortcut audit, the growth of evidence and the variety of the tasks on real text, as rows of two tables.

    python benchmarks/real_text.py '{paths: [articles.jsonl.gz], group_by: topic}' quote mentions --out DIR

The first argument is a config's `corpus`. Datasets that are already in DIR are reused.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

import longgen
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset
from longgen.tasks.real_text.proof_tools import question_of
from longgen.verification.prompts import PromptReader


def subjects(row: Row, reader: PromptReader) -> set[str]:
    """Return the terms, sentences or sections that a row asks about."""
    found = reader.read(row)
    assert found
    question = question_of(found[1])
    if question.form == "docstrings":
        return set(row.gold.answer)
    if row.task in ("table_qa", "tool_log", "classification"):  # their codes, fields and titles are not what is asked
        asked = {slot: text for slot, text in question.slots.items() if slot != "number"}
        return {str(sorted(asked.items())) if row.task != "classification" or "text" in asked else row.id}
    if row.task == "code_qa":
        return {question["term"]}
    if question.form in ("added", "removed"):
        return set(row.gold.answer)
    if question.form in ("passages", "headings", "majority", "differences"):
        return {row.prompt[0]["content"][span["start"] : span["end"]][:40] for span in row.evidence}
    named = [question.slots[slot] for slot in ("term", "other", "text", "heading") if slot in question.slots]
    return {*named, *re.findall(r'"([^"]+)"', question.slots.get("terms", ""))} or {question["title"]}


def top_share(path: Path, split: str) -> float:
    """Return the share of a split's rows that ask about its most frequent subject."""
    dataset = open_dataset(path)
    reader = PromptReader(dataset.wording())
    counts = Counter(subject for row in dataset.rows(split) for subject in subjects(Row(row), reader))
    return max(counts.values()) / dataset.n_rows(split)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def measure(config: dict[str, Any], out: Path) -> dict[str, Any]:
    longgen.generate(config, out=out, workers=1)
    report: dict[str, Any] = longgen.verify(out, corpus=[], workers=1)
    print(f"{out.name}: {report['resolved']:,} of {report['rows']:,} derived again; faults: {report['failed']}")
    return report


def print_audit(task: str, report: dict[str, Any], path: Path) -> None:
    """Print each split's line, with the form of question on which a solver gains most."""
    cells = [cell for line in report["audit"].values() for cell in line["cells"]]
    for whole in (cell for cell in cells if not cell["form"] and not cell["length"]):
        forms = [cell for cell in cells if cell["split"] == whole["split"] and cell["form"] and cell["judged"]]
        worst = max(forms, key=lambda cell: cell["excess"], default=None)
        columns = [task, whole["split"], f"{whole['questions']:,}"]
        columns += [percent(whole[name]) for name in ("chance", "best", "learned")]
        columns += [percent(whole["nearest_neighbour"] or whole["text_search"] or whole["bm25"])]
        columns += [f"{worst['form']} {100 * worst['excess']:+.1f}" if worst else ""]
        print("| " + " | ".join([*columns, percent(top_share(path, whole["split"]))]) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=yaml.safe_load)
    parser.add_argument("tasks", nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=1000, help="rows at 4k in each split")
    parser.add_argument("--long-rows", type=int, default=60, help="rows at 32k")
    args = parser.parse_args()
    for task in args.tasks:
        config, split = {"corpus": args.corpus, "tasks": [task]}, {"rows": args.rows, "lengths": ["4k"]}
        short = measure({**config, "splits": {"train": split, "test": split}}, args.out / f"{task}-4k")
        print_audit(task, short, args.out / f"{task}-4k")
        if task in short["evidence"]:
            splits = {"train": {"rows": args.long_rows, "lengths": ["32k"]}}
            few, many = (
                own["evidence"][task]
                for own in (short, measure({**config, "splits": splits}, args.out / f"{task}-32k"))
            )
            print(f"| {task} | {few['median_pieces']:g} | {many['median_pieces']:g} | {many['median_spread']:.0%} |")


if __name__ == "__main__":
    main()
