"""Flags shared by the commands that read any dataset, whether or not longgen wrote it."""

import argparse
from typing import Any

DATA_HELP = "JSONL, JSON, CSV, Parquet or Arrow; a folder of them; a saved dataset; or a hub name"


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add `--tokenizer`, `--columns` and `--chat-template`."""
    parser.add_argument("--tokenizer", metavar="T", help="a hub name or a folder (default: a longgen dataset's own)")
    parser.add_argument(
        "--columns",
        metavar="A[,B]",
        help="a column of text, messages or ids; or the prompt's, then the answer's (default: detect)",
    )
    parser.add_argument("--chat-template", metavar="FILE", help="a Jinja file to use in place of the tokenizer's")


def add_seed(parser: argparse.ArgumentParser) -> None:
    """Add `--seed`."""
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for choosing and shuffling (default: 0)")


def reading(args: argparse.Namespace) -> dict[str, Any]:
    """Return the flags from `add_reading` as keyword arguments."""
    return {"tokenizer": args.tokenizer, "columns": args.columns, "chat_template": args.chat_template}
