"""The arguments and the printed output of `longgen report`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit
from longgen.cli.score import add_share, add_split
from longgen.reporting.page import SAMPLES, report


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen report`."""
    parser.add_argument("dataset", metavar="DIR", help="the dataset")
    parser.add_argument("results", nargs="*", metavar="RESULTS", help="folders from `eval`, or files of predictions")
    parser.add_argument("--out", required=True, metavar="FILE", help="the HTML file to write")
    add_split(parser)
    add_share(parser)
    parser.add_argument("--window", metavar="N", help="the window to draw; by default each split's longest target")
    parser.add_argument("--samples", type=int, default=SAMPLES, metavar="N", help=f"rows to show (default {SAMPLES})")
    parser.add_argument("--audit", type=int, metavar="N", help="rows to verify: about 2M tokens by default, 0 for none")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print(f"Wrote {result['out']} ({result['bytes'] / 1024:,.0f} KiB). Open it in a browser; it needs no network.")


def run(args: argparse.Namespace) -> int:
    """Write the report, print the result, and return the exit status."""
    flags = ("out", "split", "share", "window", "samples", "audit")
    emit(args, report(args.dataset, args.results, **{flag: getattr(args, flag) for flag in flags}), _show)
    return 0
