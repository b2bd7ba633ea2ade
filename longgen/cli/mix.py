"""The arguments and the printed output of `longgen mix`."""

import argparse
from pathlib import Path
from typing import Any

from longgen.cli.common import add_json, add_out, emit, print_notes, print_table
from longgen.cli.reading import DATA_HELP, add_reading, add_seed, reading
from longgen.core.errors import InputError
from longgen.training.mix import mix


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen mix`."""
    parser.add_argument("data", nargs="+", metavar="DATA=SHARE", help=f"{DATA_HELP}; and its share of the tokens")
    parser.add_argument("--tokens", metavar="N", help="such as 50M (default: the most that repeats no row)")
    parser.add_argument("--repeat", action="store_true", help="repeat the rows of a dataset that is too small")
    add_reading(parser)
    add_seed(parser)
    add_out(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    def line(name: str, part: dict[str, Any]) -> list[object]:
        tokens, supervised = part["tokens"], part["supervised_tokens"]
        shares = f"{tokens / result['tokens']:.1%}", f"{supervised / result['supervised_tokens']:.1%}"
        return [name, part["rows"], tokens, shares[0], supervised, shares[1]]

    parts = [*result["sources"].items(), ("total", result)]
    print_table(["Source", "rows", "tokens", "share", "supervised", "share"], [line(*part) for part in parts])
    for name, source in result["sources"].items():
        if source["repeated"]:
            print(f"{source['repeated']:,} rows of {name} are repeats.")
        if defused := source["special_tokens_defused"]:
            print(f"Kept a special token's literal text as text in {defused:,} rows of {name}.")
        if source["held_out_splits"]:
            print(f"Left the held-out splits of {name} where they are: {', '.join(source['held_out_splits'])}.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']} as {result['form']} rows.")


def run(args: argparse.Namespace) -> int:
    """Mix the datasets, print the result, and return the exit status."""
    sources: dict[str | Path, float | str] = {}
    for entry in args.data:
        path, _, share = entry.rpartition("=")
        if not path:
            raise InputError(f"'{entry}' has no share. Write it as {entry}=0.3.")
        if path in sources:
            raise InputError(f"{path} is given twice. Give it once, with its whole share.")
        sources[path] = share
    options = {"tokens": args.tokens, "repeat": args.repeat, "seed": args.seed}
    emit(args, mix(sources, out=args.out, overwrite=args.overwrite, **options, **reading(args)), _show)
    return 0
