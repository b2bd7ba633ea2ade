"""The arguments and the printed output of `longgen report`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit, print_notes
from longgen.cli.score import add_share
from longgen.evaluation.report.page import PROMPT_TOKENS, SAMPLES, report


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen report`."""
    parser.add_argument("dataset", metavar="DIR", help="the dataset, or a folder from `ablate`")
    parser.add_argument("results", nargs="*", metavar="RESULTS", help="folders from `eval`, or files of predictions")
    parser.add_argument("--out", required=True, metavar="FILE", help="the HTML file to write")
    parser.add_argument("--split", metavar="S", help="the only split to show; by default all")
    add_share(parser)
    parser.add_argument("--window", metavar="N", help="the window to draw; by default each split's longest target")
    parser.add_argument("--samples", type=int, default=SAMPLES, metavar="N", help=f"sample rows (default {SAMPLES})")
    parser.add_argument("--audit", type=int, metavar="N", help="rows to verify: about 2M tokens by default, 0 for none")
    parser.add_argument(
        "--prompt-tokens",
        default=PROMPT_TOKENS,
        metavar="N",
        help=f"tokens of whole prompts to put in the page, so that their folds open (default {PROMPT_TOKENS})",
    )
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print(f"Wrote {result['out']} ({result['bytes'] / 1024:,.0f} KiB). Open it in a browser; it needs no network.")
    print_notes(result["notes"])


def run(args: argparse.Namespace) -> int:
    """Write the report, print the result, and return the exit status."""
    flags = ("out", "split", "share", "window", "samples", "audit", "prompt_tokens")
    emit(args, report(args.dataset, args.results, **{flag: getattr(args, flag) for flag in flags}), _show)
    return 0
