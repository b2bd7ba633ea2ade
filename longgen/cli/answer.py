"""The arguments and the printed output of `longgen answer`."""

import argparse
from collections.abc import Mapping
from typing import Any

from longgen.cli.common import add_json, add_out, emit, print_notes, print_table


def add_model(parser: argparse.ArgumentParser, backends: str, settings: str) -> None:
    """Add the flags that choose a model. `backends` and `settings` complete their help."""
    parser.add_argument("--model", required=True, metavar="M", help="a hub name or folder, or the name a server serves")
    parser.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server; its key is in OPENAI_API_KEY")
    parser.add_argument("--backend", help=f"without --base-url: {backends}")
    examples = f"a model setting, such as {settings} or engine.dtype=bfloat16"
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=examples)


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen answer`."""
    parser.add_argument("path", metavar="DIR", help="a dataset, best made with a reserve")
    add_model(parser, "vllm (the default) or transformers", "tries=8, sees=evidence, unanswered=keep")
    add_out(parser)
    parser.add_argument("--split", action="append", default=[], dest="splits", metavar="S", help="answer only these")
    parser.add_argument("--task", action="append", default=[], dest="tasks", metavar="T", help="answer only these")
    parser.add_argument("--tokenizer", metavar="T", help="where the dataset's tokenizer is, if it has moved")
    add_json(parser)


def print_account(account: Mapping[str, Any]) -> None:
    """Print a manifest's `model` entry: its requests, and what was accepted and rejected by task."""
    print(
        f"model {account['name']}: {account['requests']:,} requests, {account['prompt_tokens']:,} tokens read, "
        f"{account['completion_tokens']:,} written"
    )
    columns = ("tried", "accepted", "kept", "missing")
    print_table(("task", *columns), ([task, *(own[c] for c in columns)] for task, own in account["tasks"].items()))
    for task, own in account["tasks"].items():
        if own["rejected"]:
            print(f"  rejected in {task}: {', '.join(f'{why} {n:,}' for why, n in own['rejected'].items())}")


def _show(result: dict[str, Any]) -> None:
    account = result["manifest"]["model"]
    print_account(account)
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


def run(args: argparse.Namespace) -> int:
    """Have a model answer the dataset, print the result, and return the exit status: 1 if a row was dropped."""
    from longgen.generation.answering import answer

    flags = ("model", "out", "base_url", "backend", "splits", "tasks", "tokenizer", "set", "overwrite")
    result = answer(args.path, **{flag: getattr(args, flag) for flag in flags})
    emit(args, result, _show)
    return 0 if result["ok"] else 1
