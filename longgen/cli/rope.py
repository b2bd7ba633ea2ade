"""The arguments and the printed output of `longgen rope`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit
from longgen.training.packing.rope import METHODS, rope


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen rope`."""
    parser.add_argument("model", metavar="MODEL", help="a hub name or a folder")
    parser.add_argument("--to", required=True, metavar="N", help="the new window, such as 32k")
    parser.add_argument("--method", choices=METHODS, default="yarn", help="default: yarn")
    parser.add_argument("--trained", metavar="N", help="the old window (default: max_position_embeddings)")
    parser.add_argument("--out", metavar="PATH", help="save the model's config in this folder or .json file")
    parser.add_argument("--overwrite", action="store_true", help="replace a config of the same model")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print(f"{result['method']}: {result['from']:,} to {result['to']:,} tokens, a factor of {result['factor']:g}")
    print("\ntransformers (give these at load time; editing a loaded model's config does nothing):")
    print(f"  AutoModelForCausalLM.from_pretrained(\n      {result['model']!r},")
    for name, value in result["transformers"].items():
        print(f"      {name}={value!r},")
    print(f"  )\n\nvLLM:\n  {result['vllm_command']}")
    for note in result["notes"]:
        print(f"\n{note}")
    if result["out"]:
        print(f"\nSaved {result['out']}. Give it as an object, since a path in `config` is silently ignored:")
        print(f"  from_pretrained({result['model']!r}, config=AutoConfig.from_pretrained({result['out']!r}))")


def run(args: argparse.Namespace) -> int:
    """Work out the scaling, print the result, and return the exit status."""
    result = rope(
        args.model,
        to=args.to,
        method=args.method,
        trained=args.trained,
        out=args.out,
        overwrite=args.overwrite,
    )
    emit(args, result, _show)
    return 0
