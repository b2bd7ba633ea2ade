"""The arguments and the printed output of `longgen eval`."""

import argparse
from typing import Any

from longgen.cli.answer import add_model
from longgen.cli.common import add_json, add_out, emit, print_notes
from longgen.cli.score import add_share, add_split, print_results
from longgen.evaluation.run import eval


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen eval`."""
    parser.add_argument("dataset", metavar="DIR", help="the dataset")
    add_model(parser, "vllm where it is installed, else transformers", "temperature=0.6, concurrency=4")
    add_out(parser)
    add_split(parser)
    parser.add_argument("--no-context", action="store_true", help="leave the documents out: the closed-book baseline")
    parser.add_argument(
        "--samples", type=int, default=1, metavar="N", help="replies per row, at temperature 1, for its pass rate"
    )
    parser.add_argument("--max-tokens", metavar="N", help="the longest reply; by default the split's reserve, or 512")
    parser.add_argument("--window", metavar="N", help="the model's window, if it states none or to use less of it")
    parser.add_argument("--name", help="what results and reports call this run; by default the model's name")
    add_share(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print_results(result)
    for failure, detail in result["failures"].items():
        print(f"First row that was {failure.replace('_', ' ')}: {detail}")
    if "truncated" in result["statuses"]:
        print(f"Replies were limited to {result['model']['max_tokens']:,} tokens; --max-tokens changes that.")
    if "error" in result["statuses"]:
        print("Repeat the command to send the failed rows again.")
    print_notes(result["notes"])
    usage = result["usage"]
    print(f"{usage['requests']:,} requests sent, {usage['cached']:,} replies reused. Saved in {result['out']}.")


def run(args: argparse.Namespace) -> int:
    """Run and score the model, print the result, and return the exit status: 1 if a request failed."""
    flags = "model out base_url backend split no_context samples max_tokens window name share set overwrite"
    result = eval(args.dataset, **{flag: getattr(args, flag) for flag in flags.split()})
    emit(args, result, _show)
    return 0 if result["ok"] else 1
