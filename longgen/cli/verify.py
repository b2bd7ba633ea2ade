"""The arguments and the printed output of `longgen verify`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit, print_table
from longgen.verification.audit import SOLVERS
from longgen.verification.run import verify

_FAULTS_SHOWN = 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen verify`."""
    parser.add_argument("path", metavar="DIR", help="a dataset that longgen wrote")
    parser.add_argument("--sample", type=int, metavar="N", help="check N random rows; hashes are checked for all")
    parser.add_argument("--against", metavar="OTHER", help="also look for leakage to or from this dataset")
    parser.add_argument("--workers", type=int, metavar="N", help="processes; by default all cores for a large set")
    parser.add_argument("--tokenizer", metavar="T", help="where the dataset's tokenizer is now, if it has moved")
    parser.add_argument("--strict", action="store_true", help="also fail if a shortcut beats chance")
    add_json(parser)


def _show_audit(audit: dict[str, Any]) -> None:
    def cell(line: dict[str, Any], name: str) -> str:
        score = line["solvers"].get(name)
        return "-" if score is None else f"{100 * score:.1f}" if name in line["gated"] else f"({100 * score:.1f})"

    names = list(dict.fromkeys([*SOLVERS, *(name for line in audit.values() for name in line["solvers"])]))
    print("Shortcut audit, % of whole answers right. In brackets: lookup that a retrieval task is meant to allow.")
    print_table(
        ["task", "rows", "chance", *(name.replace("_mention", "").replace("_", " ") for name in names)],
        [
            [task, line["rows"], f"{100 * line['chance']:.1f}", *(cell(line, name) for name in names)]
            for task, line in audit.items()
        ],
    )
    for task, line in audit.items():
        if not line["ok"]:
            print(f"WARNING: on {task}, a shortcut beats chance by {100 * line['excess']:.0f} points.")


def _show(result: dict[str, Any]) -> None:
    if result["audit"]:
        _show_audit(result["audit"])
    for task, evidence in result["evidence"].items():
        print(f"{task}: {evidence['fewest_pieces']}+ pieces of evidence, over {evidence['median_spread']:.0%} of a row")
    for pair in result["leakage"]:
        shared = ", ".join(f"{count:,} {what}" for what, count in pair["shared"].items())
        print(f"{pair['held_out']} shares with {pair['train']}: {shared}")
    print(f"Checked {result['checked']:,} of {result['rows']:,} rows, and re-solved {result['resolved']:,}.")
    for reason, rows in result["not_resolved"].items():
        print(f"  not re-solved: {rows:,} of {reason}")
    for fault in result["faults"][:_FAULTS_SHOWN]:
        print(f"FAULT ({fault['check']}) {fault['split']} {fault['id']}: {fault['detail']}")
    failed = ", ".join(f"{check} {count:,}" for check, count in result["failed"].items())
    print(f"FAILED: {failed}" if failed else "All checks passed.")


def run(args: argparse.Namespace) -> int:
    """Verify the dataset, print the result, and return the exit status: 1 if a check failed."""
    flags = ("sample", "against", "workers", "tokenizer", "strict")
    result = verify(args.path, **{flag: getattr(args, flag) for flag in flags})
    emit(args, result, _show)
    return 0 if result["ok"] else 1
