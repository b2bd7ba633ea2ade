"""The arguments and the printed output of `longgen balance`."""

import argparse
import shlex
from typing import Any

from longgen.cli.common import add_json, add_out, emit, print_histogram, print_notes, print_table
from longgen.cli.reading import DATA_HELP, add_reading, add_seed, reading
from longgen.training.balance import UNITS, balance


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen balance`."""
    parser.add_argument("data", nargs="+", metavar="DATA", help=DATA_HELP)
    parser.add_argument(
        "--target",
        required=True,
        metavar="SPEC",
        help="uniform:1k-32k, log:1k-32k, like:PATH, or shares by upper edge: 4k=0.5,16k=0.3,32k=0.2",
    )
    parser.add_argument("--rows", type=int, metavar="N", help="rows to keep (default: as many as meet the target)")
    parser.add_argument("--tokens", metavar="N", help="tokens to keep, such as 50M")
    parser.add_argument("--by", choices=UNITS, help="what the shares are of (default: the size's unit, else rows)")
    parser.add_argument("--repeat", action="store_true", help="repeat rows to fill a short bucket")
    parser.add_argument("--split", metavar="S", help="default: train, or the only one")
    add_reading(parser)
    add_seed(parser)
    add_out(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    by, buckets = result["by"], result["buckets"]
    for title, suffix in (("Before", "_before"), ("After", "")):
        print(f"{title}: {result['rows' + suffix]:,} rows, {result['tokens' + suffix]:,} tokens. By {by}:")
        print_histogram({bucket["label"]: bucket[by + suffix] for bucket in buckets})
        print()
    for grouping, drift in result["drift"].items():
        if len(drift["shares"]) > 1 and result["rows"]:
            shares = [(n, f"{s['before']:.1%}", f"{s['after']:.1%}") for n, s in drift["shares"].items()]
            print_table([f"{grouping.capitalize()} ({drift['moved']:.1%} drift)", "before", "after"], shares)
            print()
    if result["outside_target"]:
        print(f"Left out {result['outside_target']:,} rows that fall in no bucket.")
    if result["repeated"]:
        print(f"{result['repeated']:,} rows are repeats.")
    if defused := result.get("special_tokens_defused"):
        print(f"Kept a special token's literal text as text in {defused:,} rows.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']}." if result["rows"] else "No row fits the target, so no dataset was written.")
    if result["missing"]:
        print()
        short = [(b["label"], b["quota"], b["missing"]) for b in buckets if b["missing"]]
        print_table(["Short bucket", f"quota ({by})", "missing"], short)
    if result["fill_config"]:
        print(f"To make what is missing: longgen generate {shlex.quote(result['fill_config'])} --out DIR")
        print("Then repeat this command with DIR as one more dataset, and with --overwrite.")


def run(args: argparse.Namespace) -> int:
    """Balance the datasets, print the result, and return the exit status: 1 if a bucket could not be filled."""
    options = {name: getattr(args, name) for name in ("target", "rows", "tokens", "by", "repeat", "seed", "split")}
    result = balance(args.data, out=args.out, overwrite=args.overwrite, **options, **reading(args))
    emit(args, result, _show)
    return 1 if result["missing"] else 0
