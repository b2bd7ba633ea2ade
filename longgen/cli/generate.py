"""The arguments and the printed output of `longgen generate`."""

import argparse
from typing import Any

from longgen.cli.answer import print_account
from longgen.cli.common import (
    add_config,
    add_executor,
    add_json,
    add_out,
    emit,
    print_corpus,
    print_notes,
    print_splits,
)
from longgen.generation.generate import generate
from longgen.scoring.rewards import NO_REWARD


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen generate`."""
    add_config(parser)
    add_out(parser)
    add_executor(parser)
    parser.add_argument("--rank", type=int, metavar="R", help="this job's number, from 0, among --world-size jobs")
    parser.add_argument("--world-size", type=int, metavar="W", help="how many jobs share the run and its folder")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    if not result["complete"]:
        print(f"This rank's shards are done. The last rank to finish will complete {result['out']}.")
        return
    manifest = result["manifest"]
    print_splits(manifest["splits"])
    if rows := sum(manifest["splits"].get("train", {}).get("without_reward", {}).values()):
        print(f"For RL, {rows:,} rows of train have no reward: they are {NO_REWARD}. `filter --has-reward` drops them.")
    print_corpus(manifest["corpus"])
    if "model" in manifest:
        print_account(manifest["model"])
    for name, reasons in manifest["missing"].items():
        for reason, rows in reasons.items():
            print(f"MISSING from {name}: {rows:,} rows of {reason}")
    print_notes(result["notes"])
    print(f"Done in {result['seconds']:.1f} s. Load it with:\n  datasets.load_from_disk({result['out']!r})")


def run(args: argparse.Namespace) -> int:
    """Generate the dataset, print the result, and return the exit status: 1 if planned rows are missing."""
    flags = ("out", "workers", "set", "executor", "rank", "world_size", "overwrite")
    result = generate(args.config, **{flag: getattr(args, flag) for flag in flags})
    emit(args, result, _show)
    return 0 if result["ok"] else 1
