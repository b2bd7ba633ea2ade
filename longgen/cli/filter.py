"""The arguments and the printed output of `longgen filter`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, add_out, emit, print_histogram, print_notes
from longgen.generation.filtering import EASY_TO_HARD, filter


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen filter`."""
    add = parser.add_argument
    add("dataset", metavar="DIR", help="the dataset")
    add("--results", metavar="R", help="the folder of an `eval --samples`, or a file of predictions")
    add("--pass-rate", metavar="LOW-HIGH", help="keep rows with a pass rate in this range, such as 0.25-0.75")
    add("--closed-book", metavar="R", help="drop the rows that this `eval --no-context` answered")
    add("--has-reward", action="store_true", help="keep only rows that have a reward for RL")
    condition = "keep rows by a column or difficulty: task=needle,timeline or 'hops>=4'"
    add("--where", action="append", default=[], metavar="KEY=VALUE", help=condition)
    order = f"sort by pass rate with {EASY_TO_HARD}, or by a column or difficulty; repeat it to break ties"
    add("--order", action="append", default=[], metavar="KEY", help=order)
    add("--split", metavar="S", help="filter only this split, and copy the others")
    add_out(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    if result["pass_rates"]:
        print("Rows by pass rate, before filtering:")
        print_histogram(result["pass_rates"])
    for name, split in result["splits"].items():
        print(f"{name}: kept {split['kept']:,} of {split['rows']:,} rows")
        for why, rows in split["dropped"].items():
            print(f"  {rows:,} dropped: {why}")
    print_notes(result["notes"])
    print(f"Load it with:\n  datasets.load_from_disk({result['out']!r})")


def run(args: argparse.Namespace) -> int:
    """Filter the dataset, print the result, and return the exit status."""
    flags = ("out", "results", "pass_rate", "closed_book", "has_reward", "where", "order", "split", "overwrite")
    emit(args, filter(args.dataset, **{flag: getattr(args, flag) for flag in flags}), _show)
    return 0
