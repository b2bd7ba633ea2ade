"""The arguments and the printed output of `longgen push`."""

import argparse
from typing import Any

from longgen.cli.common import add_json, emit
from longgen.storage.hub import push


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `longgen push`."""
    parser.add_argument("path", metavar="DIR", help="a dataset that longgen wrote")
    parser.add_argument("repo", metavar="REPO", help="the dataset repository, as owner/name")
    parser.add_argument("--public", action="store_true", help="create a public repository, or allow one that exists")
    add_json(parser)


def _show(result: dict[str, Any]) -> None:
    print(f"Uploaded {result['shards']:,} shards to {result['url']} ({'private' if result['private'] else 'public'}).")


def run(args: argparse.Namespace) -> int:
    """Upload the dataset, print the result, and return the exit status."""
    emit(args, push(args.path, args.repo, public=args.public), _show)
    return 0
