"""The arguments and the printed output of `longgen pack`."""

import argparse
from typing import Any

from longgen.cli.common import add_executor, add_json, add_out, emit, print_notes
from longgen.cli.reading import DATA_HELP, add_reading, add_seed, reading
from longgen.reading.files.own_output import SET_ASIDE
from longgen.training.packing.pack import pack


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen pack`."""
    parser.add_argument("data", metavar="DATA", help=DATA_HELP)
    parser.add_argument("--window", required=True, metavar="N", help="the most tokens in a pack, such as 32k")
    add_reading(parser)
    parser.add_argument("--skip-long", action="store_true", help="set aside examples longer than the window")
    add_seed(parser)
    add_out(parser)
    add_executor(parser)
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print(
        "{examples:,} examples in {packs:,} packs of at most {window:,} tokens, {fill:.2%} full\n"
        "{tokens:,} tokens, of which {supervised_tokens:,} carry loss".format(**result)
    )
    for name, split in result["held_out"].items():
        print(f"{name}: {split['examples']:,} examples, held out and left unpacked")
    if result["set_aside"]:
        print(
            f"Set aside {result['set_aside']:,} examples longer than the window "
            f"({result['set_aside_tokens']:,} tokens); {SET_ASIDE} lists them."
        )
    if result["eos_added"]:
        print(f"Added an EOS token to {result['eos_added']:,} examples.")
    if result["special_tokens_defused"]:
        print(f"Kept a special token's literal text as text in {result['special_tokens_defused']:,} examples.")
    print_notes(result["notes"])
    print(f"Wrote {result['out']}. Train with SFTConfig(max_length=None, packing=False, padding_free=True).")


def run(args: argparse.Namespace) -> int:
    """Pack the dataset, print the result, and return the exit status."""
    options = {name: getattr(args, name) for name in ("window", "skip_long", "seed", "workers", "executor")}
    emit(args, pack(args.data, out=args.out, overwrite=args.overwrite, **options, **reading(args)), _show)
    return 0
