"""The arguments and the printed output of `longgen preview`."""

import argparse
import sys
from typing import Any

from longgen.cli.common import add_config, add_json, emit, print_corpus, print_notes, print_splits
from longgen.generation.preview import preview
from longgen.generation.repetition import describe_repetition


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen preview`."""
    add_config(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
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
    print_splits(result["splits"])
    print_corpus(result["corpus"])
    if result["simulated_text"]:
        print(describe_repetition(result["simulated_text"]))
    print_notes(result["notes"])
    for what, amount in (result["model"] or {}).items():
        print(f"Model, estimated {what.replace('_', ' ')}: {amount:,}")


def run(args: argparse.Namespace) -> int:
    """Preview the config, print the result, and return the exit status."""
    emit(args, preview(args.config, set=args.set), _show)
    return 0
