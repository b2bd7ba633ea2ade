"""What `init`, `preview`, `generate`, `answer`, `filter` and `tasks` print."""

import json
import shlex
import sys
import textwrap
from collections.abc import Mapping
from typing import Any

from longgen.cli.printing import print_histogram, print_notes, print_table
from longgen.scoring.score import NO_REWARD

_EXAMPLE_CHARACTERS = 200


def show_init(result: dict[str, Any]) -> None:
    """Print the tasks that were chosen for each source."""
    _print_corpus(result["corpus"])
    for name in result["corpus"]["sources"]:
        entries = result["config"]["tasks"]
        tasks = dict.fromkeys(
            asker
            for task in entries
            if name in (own if isinstance(own := task.get("corpus", name), list) else [own])
            for asker in task.get("tasks", [task["name"]])
        )
        kind = f" ({result['kinds'][name]})" if name in result["kinds"] else ""
        print(f"{name}{kind}: {', '.join(tasks) or 'no task'}")
    _print_question_counts(result["question_counts"])
    print_notes(result["notes"])
    print(f"Wrote {result['out']}. Read it, and then run:\n  longgen generate {shlex.quote(result['out'])} --out DIR")


def show_preview(result: dict[str, Any]) -> None:
    """Print the example rows and the plan."""
    mark = "\x1b[1;33m{}\x1b[0m" if sys.stdout.isatty() else ">>>{}<<<"
    for example in result["examples"]:
        print(f"===== {example['task']} ({example['source']}) =====")
        if "note" in example:
            print(example["note"], end="\n\n")
            continue
        print("".join(mark.format(p["text"]) if p["evidence"] else p["text"] for p in example["prompt"]).strip())
        print(f"----- completion; the row has {example['n_tokens']:,} tokens -----")
        print(example["completion"] or "(none: plain text)", end="\n\n")
    print("===== plan =====")
    _print_splits(result["splits"])
    _print_corpus(result["corpus"])
    if result["simulated_text"]:
        from longgen.generation.repetition import describe_repetition

        print(describe_repetition(result["simulated_text"]))
    print_notes(result["notes"])
    for what, amount in (result["model"] or {}).items():
        print(f"Model, estimated {what.replace('_', ' ')}: {amount:,}")


def _print_account(account: Mapping[str, Any]) -> None:
    """Print a manifest's `model` entry: its requests, and what was accepted and rejected by task."""
    print(
        f"model {account['name']}: {account['requests']:,} requests, {account['prompt_tokens']:,} tokens read, "
        f"{account['completion_tokens']:,} written"
    )
    columns = ("tried", "accepted", "kept", "missing")
    print_table(
        ("task", *columns), ([task, *(counts[c] for c in columns)] for task, counts in account["tasks"].items())
    )
    for task, counts in account["tasks"].items():
        if forms := counts.get("forms"):
            accepted = (f"{form} {own['accepted']:,} of {own['tried']:,}" for form, own in forms.items())
            print(f"  accepted in {task}: {', '.join(accepted)}")
        if counts["rejected"]:
            print(f"  rejected in {task}: {', '.join(f'{why} {n:,}' for why, n in counts['rejected'].items())}")
        for why, example in counts.get("examples", {}).items():
            print(f"    {why}, as in: {textwrap.shorten(example, _EXAMPLE_CHARACTERS, placeholder=' …')}")


def show_generate(result: dict[str, Any]) -> None:
    """Print what the dataset holds, and which rows are missing."""
    if not result["complete"]:
        print(f"This rank's shards are done. The last rank to finish will complete {result['out']}.")
        return
    manifest = result["manifest"]
    _print_splits(manifest["splits"])
    if rows := sum(manifest["splits"].get("train", {}).get("without_reward", {}).values()):
        print(f"For RL, {rows:,} rows of train have no reward: they are {NO_REWARD}. `filter --has-reward` drops them.")
    _print_corpus(manifest["corpus"])
    if "model" in manifest:
        _print_account(manifest["model"])
    for name, reasons in manifest["missing"].items():
        for reason, rows in reasons.items():
            print(f"MISSING from {name}: {rows:,} rows of {reason}")
    print_notes(result["notes"])
    print(f"Done in {result['seconds']:.1f} s. Load it with:\n  datasets.load_from_disk({result['out']!r})")


def show_answer(result: dict[str, Any]) -> None:
    """Print how many rows were answered, and why the others were not."""
    account = result["manifest"]["model"]
    _print_account(account)
    print(f"{result['answered']:,} rows answered, {result['kept']:,} kept as they were, {result['dropped']:,} dropped.")
    if account["unanswered"]:
        reasons = ", ".join(f"{why} {rows:,}" for why, rows in account["unanswered"].items())
        print(f"Not answered: {reasons}. {result['out']}/failures.log has each reply and its reason.")
    if "no_room" in account["unanswered"]:
        print("Some rows leave too little room for the model's answer. Generate them with a larger reserve.")
    if "unavailable" in account["unanswered"]:
        print("To send the failed requests again, repeat the command with --overwrite. The rest are cached.")
    print_notes(result["notes"])
    print(f"Load it with:\n  datasets.load_from_disk({result['out']!r})")


def show_filter(result: dict[str, Any]) -> None:
    """Print how many rows were kept, and why the others were not."""
    if result["pass_rates"]:
        print("Rows by pass rate, before filtering:")
        print_histogram(result["pass_rates"])
    for name, split in result["splits"].items():
        print(f"{name}: kept {split['kept']:,} of {split['rows']:,} rows")
        for why, rows in split["dropped"].items():
            print(f"  {rows:,} dropped: {why}")
    print_notes(result["notes"])
    print(f"Load it with:\n  datasets.load_from_disk({result['out']!r})")


def _print_options(options: dict[str, Any]) -> None:
    for name, option in options.items():
        print(f"    {name}: {json.dumps(option['default'])}\n        {' '.join(option['help'].split())}")


def show_tasks(result: dict[str, Any]) -> None:
    """Print each task with its options."""
    for task in result["tasks"]:
        traits = [task["kind"], " or ".join(task["sources"]), *(["needs a model"] * task["needs_model"])]
        print(f"{task['name']} ({'; '.join(traits)})\n  {task['summary']}")
        _print_options(task["options"])
        print()
    print("Every task takes:")
    _print_options(result["shared_options"])


def _print_splits(splits: Mapping[str, Mapping[str, Any]]) -> None:
    """Print each split's rows by task and by length, for a plan or a finished dataset."""
    for name, split in splits.items():
        reuse = f"; uses its documents {split['corpus_reuse']:g} times over" if split.get("corpus_reuse") else ""
        print(f"{name}: {split['rows']:,} rows, {split['tokens']:,} tokens{reuse}")
        for source, counts in (split.get("sources") or split.get("corpus_sources") or {}).items():
            size = f"{counts['rows']:,} rows, {counts['tokens']:,} tokens ({counts['tokens'] / split['tokens']:.1%})"
            print(
                f"  {source}: {size}" + (f", {counts['supervised_tokens']:,} supervised" if "sources" in split else "")
            )
        if "tasks" in split:
            print("  " + ", ".join(f"{task} {rows:,}" for task, rows in split["tasks"].items()))
        _print_question_counts(split.get("question_counts"))
        print_histogram({f"up to {edge}": rows for edge, rows in split.get("histogram", {}).items()})


def _print_question_counts(counts: Mapping[str, Mapping[str, int]] | None) -> None:
    if counts:
        listed = ", ".join(f"{task} {count['distinct']:,}" for task, count in counts.items())
        print(f"  distinct questions in the material, about: {listed}")


def _print_corpus(summary: Mapping[str, Any] | None) -> None:
    """Print a corpus's size and its first skips, if there is a corpus."""
    if summary:
        skipped = summary["skipped"]
        print(f"corpus: {summary['documents']:,} documents, {summary['tokens']:,} tokens, {summary['skips']:,} skipped")
        if summary.get("left_out"):
            print("  files left out: " + ", ".join(f"{count:,} {why}" for why, count in summary["left_out"].items()))
        for skip in skipped[:10]:
            print(f"  {skip['file']}{':' + str(skip['line']) if skip['line'] else ''}: {skip['reason']}")
        if summary["skips"] > 10:
            print("  ... `longgen corpus` lists them all")
