"""The arguments and the printed output of `longgen score`."""

import argparse
from collections.abc import Mapping
from typing import Any

from longgen.cli.common import add_json, emit, print_histogram, print_table
from longgen.evaluation.results import DEFAULT_SHARE, rows_by_pass_rate
from longgen.evaluation.score import score
from longgen.scoring.rewards import NO_REWARD
from longgen.tasks.registry import PACKAGED, find_task

_STATUSES = {
    "unparsed": "gave no single answer",
    "truncated": "ran out of tokens",
    "too_long": "too long for the model's window",
    "error": "failed",
    "missing": "missing",
}


def add_share(parser: argparse.ArgumentParser) -> None:
    """Add `--share`, which defines the effective length."""
    parser.add_argument(
        "--share",
        type=float,
        default=DEFAULT_SHARE,
        help=f"an effective length holds this share of the shortest length's score (default {DEFAULT_SHARE})",
    )


def add_split(parser: argparse.ArgumentParser) -> None:
    """Add `--split`, for a command that works on one held-out split."""
    parser.add_argument("--split", metavar="S", help="by default test, or the only held-out split")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen score`."""
    parser.add_argument("dataset", metavar="DIR", help="the dataset")
    parser.add_argument(
        "predictions", metavar="PREDICTIONS", help='JSONL lines of {"id", "prediction"}, or a folder from `eval`'
    )
    add_split(parser)
    add_share(parser)
    add_json(parser)


def _percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def _scored(cell: Mapping[str, Any] | None) -> str:
    return "-" if cell is None else f"{_percent(cell['score'])} ({100 * cell['low']:.0f}-{100 * cell['high']:.0f})"


def print_results(result: Mapping[str, Any]) -> None:
    """Print the result of `score` or `eval` as tables by kind, task and depth."""
    kinds = result["kinds"]
    print(
        f"{result['name']} on {result['split']}: {_scored(result)}, chance {_percent(result['chance'])}; "
        f"{result['rows']:,} rows, {result['questions']:,} questions"
    )
    print(f"Scores are percentages, with {result['confidence']:.0%} intervals.\n")
    print_table(
        ["", *kinds],
        [
            *([length, *(_scored(k["lengths"].get(length)) for k in kinds.values())] for length in result["lengths"]),
            ["all lengths", *map(_scored, kinds.values())],
            ["chance", *(_percent(kind["chance"]) for kind in kinds.values())],
            [f"effective length ({result['share']:.0%})", *(k["effective_length"]["text"] for k in kinds.values())],
        ],
    )
    print()
    print_table(
        ["task", "rows", "score", "chance", *result["lengths"]],
        (
            [f"{name} (word overlap)" if task["word_overlap"] else name]
            + [task["rows"], _scored(task), _percent(task["chance"])]
            + [_percent(task["lengths"].get(length, {}).get("score")) for length in result["lengths"]]
            for name, task in result["tasks"].items()
        ),
    )
    if result["depths"]:
        print()
        print_table(["depth", "rows", "score"], ([band, c["rows"], _scored(c)] for band, c in result["depths"].items()))
    for name, task in result["tasks"].items():
        by_users_columns = name in PACKAGED and find_task(name).asks_users_questions
        for column, values in task["difficulty"].items() if by_users_columns else ():
            if 1 < len(values) < task["questions"]:
                print()
                print_table([column, "rows", "score"], ([value, c["rows"], _scored(c)] for value, c in values.items()))
    if result["samples"] > 1:
        print(f"\nRows by pass rate, over {result['samples']} samples:")
        print_histogram(rows_by_pass_rate(result["pass_rates"].values()))
        if result["rows_without_reward"]:
            print(f"{result['rows_without_reward']:,} rows have no pass rate, since they are {NO_REWARD}.")
    metrics: dict[str, list[str]] = {}
    for name, task in result["tasks"].items():
        for metric in task["metrics"]:
            metrics.setdefault(metric, []).append(name)
    print("\nMetrics:", *(f"{metric} ({', '.join(names)})" for metric, names in metrics.items()), sep="\n  ")
    if failed := {status: rows for status, rows in result["statuses"].items() if status != "ok"}:
        print("Scored 0 without being a wrong answer:")
        for status, rows in failed.items():
            first = f", such as {result['missing_ids'][0]}" if status == "missing" else ""
            print(f"  {rows:,} {_STATUSES[status]}{first}")


def run(args: argparse.Namespace) -> int:
    """Score the predictions, print the result, and return the exit status: 1 if any is missing or is an error."""
    result = score(args.dataset, args.predictions, split=args.split, share=args.share)
    emit(args, result, print_results)
    return 0 if result["ok"] else 1
