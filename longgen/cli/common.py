"""Flags and printing that several commands share."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any

_PYTHON_WORDS = {"None": None, "True": True, "False": False}


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print one JSON object, and the rest on stderr")


def add_out(parser: argparse.ArgumentParser) -> None:
    """Add `--out` and `--overwrite`, for a command that writes a folder."""
    parser.add_argument("--out", required=True, metavar="DIR", help="the folder to write")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace what longgen wrote there before; other files stay"
    )


def add_executor(parser: argparse.ArgumentParser) -> None:
    """Add `--workers` and `--executor`."""
    parser.add_argument("--workers", type=int, metavar="N", help="processes; by default all cores for a large run")
    parser.add_argument("--executor", default="local", help="local (the default) or ray")


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' has no '='. Write it as weight_decay=0.1.")
    try:
        return name, json.loads(f"0{value}" if value[:1] == "." and value[1:2].isdigit() else value)
    except ValueError:
        return name, _PYTHON_WORDS.get(value, value)


def add_trainer_settings(parser: argparse.ArgumentParser) -> None:
    """Add `--set`, for settings of TRL's `SFTConfig`. Its value is a list of pairs."""
    parser.add_argument(
        "--set", action="append", default=[], type=_setting, metavar="KEY=VALUE", help="an SFTConfig setting"
    )


def emit(args: argparse.Namespace, result: Mapping[str, Any], show: Callable[[Any], None]) -> None:
    """Print a result for people with `show`; under `--json` that goes to stderr, and JSON to stdout."""
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        show(result)
    if args.json:
        print(json.dumps(result))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns: the first to the left, the rest to the right. Whole numbers get separators."""
    cells = [list(header), *([f"{c:,}" if isinstance(c, int) else str(c) for c in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        print("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def print_histogram(counts: Mapping[str, int], width: int = 40) -> None:
    """Print one bar per label."""
    top = max(counts.values(), default=0) or 1
    pad = max(map(len, counts), default=0)
    bar = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    for label, count in counts.items():
        print(f"  {label:>{pad}}  {bar * -(-count * width // top):<{width}}  {count:,}")


def add_config(parser: argparse.ArgumentParser) -> None:
    """Add the config argument and `--set`."""
    parser.add_argument("config", metavar="CONFIG", help="a YAML file, or a packaged config such as quickstart")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="override a key, as in splits.train.rows=50"
    )


def print_splits(splits: Mapping[str, Mapping[str, Any]]) -> None:
    """Print each split's rows by task and by length, for a plan or a finished dataset."""
    for name, split in splits.items():
        reuse = f"; uses its documents {split['corpus_reuse']:g} times over" if split.get("corpus_reuse") else ""
        print(f"{name}: {split['rows']:,} rows, {split['tokens']:,} tokens{reuse}")
        for source, own in (split.get("sources") or split.get("corpus_sources") or {}).items():
            size = f"{own['rows']:,} rows, {own['tokens']:,} tokens ({own['tokens'] / split['tokens']:.1%})"
            print(f"  {source}: {size}" + (f", {own['supervised_tokens']:,} supervised" if "sources" in split else ""))
        if "tasks" in split:
            print("  " + ", ".join(f"{task} {rows:,}" for task, rows in split["tasks"].items()))
        print_histogram({f"up to {edge}": rows for edge, rows in split.get("histogram", {}).items()})


def print_corpus(summary: Mapping[str, Any] | None) -> None:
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


def print_notes(notes: Iterable[str]) -> None:
    """Print a result's `notes`, one per line."""
    for note in notes:
        print(f"Note: {note}")
