"""The arguments and the printed output of `longgen check-trainer`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, add_trainer_settings, emit, print_table
from longgen.training.packing.check_trainer import DTYPES, check_trainer


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen check-trainer`."""
    parser.add_argument("data", metavar="DIR", help="a packed dataset")
    parser.add_argument("--model", required=True, help="a hub name or a folder")
    add_trainer_settings(parser)
    parser.add_argument("--dtype", choices=DTYPES, default="float32", help="default: float32")
    parser.add_argument("--attention", metavar="NAME", help="such as sdpa, eager or flash_attention_2")
    parser.add_argument("--ab", action="store_true", help="also train briefly, packed and unpacked")
    parser.add_argument("--steps", type=int, default=10, metavar="N", help="steps of each --ab run (default: 10)")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print("Versions:    " + ", ".join(f"{name} {version}" for name, version in result["versions"].items()))
    print("Settings:    " + ", ".join(f"{name}={value!r}" for name, value in result["settings"].items()))
    print(f"Truncation:  {result['truncated_tokens']:,} tokens cut")
    if result["separation"]:
        print(f"Separation:  {result['separation']} ({result['attention']} attention, {result['dtype']})")
        print(f"Batch:       {result['examples']} examples, {result['seams']} seams")
        print(f"Largest logit change, example alone:       {result['alone_difference']:.2g}")
        print(f"Largest logit change, neighbours swapped:  {result['swap_difference']:.2g}")
    if ab := result["ab"]:
        print(f"\n{ab['steps']} steps, {ab['tokens']:,} tokens; {ab['held_out_examples']} examples held out")
        runs = [(n, f"{ab[n]['loss']:.5f}", round(ab[n]["tokens_per_second"])) for n in ("packed", "unpacked")]
        print_table(["", "held-out loss", "tokens/s"], [("before", f"{ab['loss_before']:.5f}", ""), *runs])
    print()
    for note in result["notes"]:
        print(f"Note: {note}")
    for problem in result["problems"]:
        print(f"FAIL: {problem}")
    if result["ok"]:
        print("PASS: examples cannot see each other, and none is cut.")


def run(args: argparse.Namespace) -> int:
    """Check the trainer, print the result, and return the exit status: 1 if it has a problem."""
    result = check_trainer(
        args.data,
        model=args.model,
        settings=dict(args.set),
        dtype=args.dtype,
        attention=args.attention,
        ab=args.ab,
        steps=args.steps,
    )
    emit(args, result, _show)
    return 0 if result["ok"] else 1
