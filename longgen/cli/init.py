"""The arguments and the printed output of `longgen init`."""

import argparse
import shlex
from typing import Any

from longgen.cli.common import add_json, emit, print_corpus, print_notes
from longgen.generation.init import init
from longgen.index.survey import DEFAULT_TOKENIZER


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen init`."""
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="folders or files of documents, code, tables or chats")
    add("--out", required=True, metavar="CONFIG", help="the YAML file to write")
    add("--tokenizer", default=DEFAULT_TOKENIZER, metavar="T", help="a hub name or a folder (default: %(default)s)")
    add("--max-length", default="32k", metavar="N", help="the longest row to try for (default: %(default)s)")
    add("--overwrite", action="store_true", help="replace a config that init wrote before, with your edits")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print_corpus(result["corpus"])
    for name in result["corpus"]["sources"]:
        tasks = [task["name"] for task in result["config"]["tasks"] if task["corpus"] == name]
        print(f"{name}: {', '.join(tasks) or 'no task'}")
    print_notes(result["notes"])
    print(f"Wrote {result['out']}. Read it, and then run:\n  longgen generate {shlex.quote(result['out'])} --out DIR")


def run(args: argparse.Namespace) -> int:
    """Write the config, print what is in it, and return the exit status."""
    flags = ("out", "tokenizer", "max_length", "overwrite")
    emit(args, init(args.paths, **{flag: getattr(args, flag) for flag in flags}), _show)
    return 0
