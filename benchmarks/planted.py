"""The shortcut audit of the planted tasks, by split, length and form of question, as the rows of a table.

    python benchmarks/planted.py --out DIR [TASK ...]

Datasets that are already in DIR are reused, so rows from another release can be audited: generate them there first,
with `--generate-only` and that release on PYTHONPATH. Lengths are not recounted, which is all that `verify` adds.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import longgen

MARGIN = 0.08
NAMES = ["needle", "multi_hop", "ordinal_recall", "entity_tracking", "reconciliation", "summarisation", "aggregation"]
ENTRIES = {name: {"name": name} for name in (*NAMES, "timeline")} | {"latent": {"name": "needle", "latent": True}}


def generate(entry: dict[str, Any], rows: int, length: str, seed: int, out: Path) -> None:
    """Write both splits of one task, half on the starter corpus and half simulated."""
    split, tasks = {"rows": rows, "lengths": [length]}, [{**entry, "source": own} for own in ("corpus", "world")]
    if not out.exists():
        longgen.generate({"seed": seed, "tasks": tasks, "splits": {"train": split, "test": split}}, out=out, workers=1)


def audit(path: Path) -> None:
    """Print a line for each split and form: chance, the best of each type of solver, and the verdict."""
    import reference_solvers

    from longgen.core.rows import Row
    from longgen.storage.dataset import open_dataset
    from longgen.verification.audit import Audit, score_limit
    from longgen.verification.prompts import PromptReader, is_same_answer
    from longgen.verification.shard import Findings, check_label

    dataset, learned, faults = open_dataset(path), Audit(), Counter[str]()
    reader, by_rule = PromptReader(dataset.wording()), defaultdict(Counter)
    for split, row in ((name, Row(own)) for name in dataset.splits for own in dataset.rows(name)):
        (task, prompt), findings = reader.read(row), Findings(split)
        faults.update(check for check, found in check_label(row, task, prompt, findings, exact=True).items() if found)
        faults.update({"steps followed": findings.followed, **findings.caveats})
        for attempts in findings.attempts:
            learned.add(replace(attempts, group=""))
            for name, answer in reference_solvers.answers(task, prompt, Random(row.id)):
                by_rule[split, attempts.place.form][name] += is_same_answer(task, answer, row.gold)
    for cell in (cell for cell in learned.table()[""]["cells"] if cell["form"]):
        rows, chance, rules = cell["questions"], cell["chance"], by_rule[cell["split"], cell["form"]]
        scores = [cell["best"], cell["learned"], max(rules.values()) / rows if rules else None]
        best = max(score for score in scores if score is not None)
        verdict = "SHORTCUT" if best > score_limit(chance, MARGIN, rows) else "over 8" * (best > chance + MARGIN)
        columns = [path.name, cell["form"].removeprefix("policy "), cell["split"], f"{rows:,}"]
        columns += ["" if score is None else f"{100 * score:.1f}" for score in (chance, *scores)]
        print("| " + " | ".join([*columns, f"{100 * (best - chance):+.1f}", cell["best_solver"], verdict]) + " |")
    print(f"{path.name}: {dict(+faults) or 'no faults'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", default=list(ENTRIES), help=f"any of {', '.join(ENTRIES)}")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--rows", type=int, default=1000, help="rows at 4k in each split")
    parser.add_argument("--long-rows", type=int, default=200, help="rows at 32k in each split")
    parser.add_argument("--worked", action="store_true", help="with worked answers, whose steps are then followed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generate-only", action="store_true")
    args = parser.parse_args()
    print("| Rows | Form | Split | Questions | Chance | Listed | Learned | By rule | Lead | Best listed | |")
    for task in args.tasks:
        for rows, length in ((args.rows, "4k"), (args.long_rows, "32k")):
            if rows:
                path = args.out / f"{task}-{length}{'-worked' * args.worked}"
                generate({**ENTRIES[task], "worked": args.worked}, rows, length, args.seed, path)
                if not args.generate_only:
                    audit(path)


if __name__ == "__main__":
    main()
