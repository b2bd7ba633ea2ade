"""The arguments and the printed output of `longgen lengths`."""

import argparse
import textwrap
from typing import Any

from longgen.cli.common import add_json, emit, print_histogram, print_notes, print_table
from longgen.cli.reading import DATA_HELP, add_reading, reading
from longgen.training.lengths import lengths


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen lengths`."""
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--window", required=True, metavar="N", help="the training window, such as 32k")
    add_reading(parser)
    parser.add_argument("--split", metavar="S", help="default: train, or the only one")
    parser.add_argument("--batch-size", type=int, default=8, metavar="N", help="of grouped batches (default: 8)")
    parser.add_argument("--plot", metavar="FILE", help="draw the histogram to a .png, .svg or .pdf file")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print("{rows:,} rows, {tokens:,} tokens ({split}; read as {0})".format(", ".join(result["forms"]), **result))
    for unit in ("rows", "tokens"):
        print(f"\nBy {unit}")
        print_histogram({bucket["label"]: bucket[unit] for bucket in result["histogram"]})
    names = ("min", "p50", "p90", "p95", "p99", "max")
    print()
    print_table(["", *names], [["tokens", *(result[name] for name in names)]])
    print("\nOver {window:,}: {over_window:,} rows, which would lose {tokens_lost:,} tokens\n".format(**result))
    ways = {
        "padded": "padded to the window",
        "grouped": f"grouped by length, {result['batch_size']} a batch",
        "packed": "packed",
    }
    print_table(["Batching", "waste"], [(text, f"{result['waste'][name]:.1%}") for name, text in ways.items()])
    print()
    print_notes(result["notes"])
    if result["plot"]:
        print(f"Drew {result['plot']}.")
    print(textwrap.fill(result["verdict"], 100))


def run(args: argparse.Namespace) -> int:
    """Measure the dataset, print the result, and return the exit status."""
    options = {"window": args.window, "split": args.split, "batch_size": args.batch_size, "plot": args.plot}
    emit(args, lengths(args.data, **options, **reading(args)), _show)
    return 0
