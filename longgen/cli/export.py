"""The arguments and the printed output of `longgen export`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit, print_notes
from longgen.exporters.export import FORMATS, export


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen export`."""
    parser.add_argument("dataset", metavar="DIR", help="the dataset")
    parser.add_argument("--format", required=True, metavar="F", help=", ".join(FORMATS))
    parser.add_argument("--out", required=True, metavar="PATH", help="a folder; or a .jsonl or .parquet file")
    parser.add_argument("--split", metavar="S", help="export only this split")
    parser.add_argument("--overwrite", action="store_true", help="replace the files of an earlier export")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    for name, split in result["splits"].items():
        skipped = f"; {split['skipped']:,} rows that cannot be scored are left out" if split["skipped"] else ""
        print(f"{name}: {split['rows']:,} rows in {split['file']}{skipped}")
    if result["other_splits"]:
        print(f"Not exported: {', '.join(result['other_splits'])}. Choose a split with --split.")
    if result["use"]:
        print(result["use"])
    print_notes(result["notes"])


def run(args: argparse.Namespace) -> int:
    """Export the dataset, print the result, and return the exit status."""
    result = export(args.dataset, format=args.format, out=args.out, split=args.split, overwrite=args.overwrite)
    emit(args, result, _show)
    return 0
