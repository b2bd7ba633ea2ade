"""What `score`, `eval`, `report` and `ablate` print."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from longgen.cli.printing import percent, print_histogram, print_notes, print_table
from longgen.evaluation.ablation.comparisons import (
    MEASURES,
    STYLES,
    describe_estimate,
    group_title,
    is_whole_kind,
    write_estimate,
)
from longgen.evaluation.results import rows_by_pass_rate
from longgen.scoring.score import NO_REWARD
from longgen.tasks.registry import PACKAGED, find_task

_STATUSES = {
    "unparsed": "gave no single answer",
    "truncated": "ran out of tokens",
    "too_long": "too long for the model's window",
    "error": "failed",
    "missing": "missing",
}


def _scored(cell: Mapping[str, Any] | None) -> str:
    return "-" if cell is None else f"{percent(cell['score'])} ({100 * cell['low']:.0f}-{100 * cell['high']:.0f})"


def show_score(result: Mapping[str, Any]) -> None:
    """Print the result of `score` or `eval` as tables by kind, task and depth."""
    kinds = result["kinds"]
    print(
        f"{result['name']} on {result['split']}: {_scored(result)}, chance {percent(result['chance'])}; "
        f"{result['rows']:,} rows, {result['questions']:,} questions"
    )
    print(f"Scores are percentages, with {result['confidence']:.0%} intervals.\n")
    print_table(
        ["", *kinds],
        [
            *([length, *(_scored(k["lengths"].get(length)) for k in kinds.values())] for length in result["lengths"]),
            ["all lengths", *map(_scored, kinds.values())],
            ["chance", *(percent(kind["chance"]) for kind in kinds.values())],
            [f"effective length ({result['share']:.0%})", *(k["effective_length"]["text"] for k in kinds.values())],
        ],
    )
    print()
    print_table(
        ["task", "rows", "score", "chance", *result["lengths"]],
        (
            [f"{name} (word overlap)" if task["word_overlap"] else name]
            + [task["rows"], _scored(task), percent(task["chance"])]
            + [percent(task["lengths"].get(length, {}).get("score")) for length in result["lengths"]]
            for name, task in result["tasks"].items()
        ),
    )
    if result["depths"]:
        print()
        print_table(["depth", "rows", "score"], ([band, c["rows"], _scored(c)] for band, c in result["depths"].items()))
    for task_name, task in result["tasks"].items():
        by_users_columns = task_name in PACKAGED and find_task(task_name).asks_users_questions
        for column, values in task["difficulty"].items() if by_users_columns else ():
            if 1 < len(values) < task["questions"]:
                print()
                print_table([column, "rows", "score"], ([name, c["rows"], _scored(c)] for name, c in values.items()))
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


def show_eval(result: dict[str, Any]) -> None:
    """Print the scores, and what failed."""
    show_score(result)
    for failure, detail in result["failures"].items():
        print(f"First row that was {failure.replace('_', ' ')}: {detail}")
    if "truncated" in result["statuses"]:
        print(f"Replies were limited to {result['model']['max_tokens']:,} tokens; --max-tokens changes that.")
    if "error" in result["statuses"]:
        print("Repeat the command to send the failed rows again.")
    print_notes(result["notes"])
    usage = result["usage"]
    print(f"{usage['requests']:,} requests sent, {usage['cached']:,} replies reused. Saved in {result['out']}.")


def show_report(result: dict[str, Any]) -> None:
    """Print where the page is."""
    print(f"Wrote {result['out']} ({result['bytes'] / 1024:,.0f} KiB). Open it in a browser; it needs no network.")
    print_notes(result["notes"])


def _print_comparison(title: str, results: Mapping[str, Any], measures: Sequence[str]) -> None:
    """Print each arm's means, and then the differences between arms. A star marks one that is clear of 0."""
    known = {measure: results[measure] for measure in measures if results[measure]}
    first = next(iter(known.values()))
    rows = [
        [arm, *(write_estimate(compared["arms"][arm], name) + " " for name, compared in known.items())]
        for arm in first["arms"]
    ]
    for number, pair in enumerate(first["differences"]):
        differences = {name: compared["differences"][number] for name, compared in known.items()}
        figures = (
            write_estimate(difference, name) + ("*" if difference["clear"] else " ")
            for name, difference in differences.items()
        )
        rows.append([f"[{pair['arm']}] - [{pair['against']}]", *figures])
    print(f"\n{title}")
    print_table(["", *(STYLES[name][0] + " " for name in known)], rows)


def show_ablate(result: dict[str, Any]) -> None:
    """Print the arms and their comparisons."""
    sizes = ("rows", "tokens", "supervised_tokens")
    rows = [
        [name, len(arm["runs"]), result["steps"], *(round(fmean(run[key] for run in arm["runs"])) for key in sizes)]
        for name, arm in result["arms"].items()
    ]
    print_table(["arm", "runs", "steps", "rows a run", "tokens", "with loss"], rows)
    if result["out"] is None:
        print(describe_estimate(result["estimate"]))
    else:
        for group in result["groups"]:
            if is_whole_kind(group):
                title = f"{group_title(group)}: {group['questions']:,} questions on {group['contexts']:,} contexts"
                _print_comparison(title, group, MEASURES)
        _print_comparison(f"short text: {result['text']['examples']:,} examples", result["text"], ["loss"])
        print(f"\nIntervals are {result['confidence']:.0%}, and * marks a difference whose interval leaves out 0.")
        print(f"For each test, length and task, run: longgen report {result['out']} --out ablation.html")
    print_notes(result["notes"])
