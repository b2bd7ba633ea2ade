"""Fuzzes one of longgen's parsers. It needs the `fuzz` extra."""

import argparse
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

import atheris

MODULES = ("records", "text", "configs", "replies", "wording", "chats", "documents")
"""Each has `TARGETS`, which maps a target's name to a function that makes its `Target`."""


def main() -> int:
    """Fuzz the target that the arguments name, or give it some saved inputs."""
    parser = argparse.ArgumentParser(prog="python -m scripts.fuzz", description=__doc__)
    parser.add_argument("target", nargs="?", help="leave it out to list the targets")
    parser.add_argument("--minutes", type=float, default=10, help="CPU time to spend (default: 10)")
    parser.add_argument("--timeout", type=float, default=3, help="CPU seconds that make an input a hang (default: 3)")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "longgen-fuzz"))
    parser.add_argument("--replay", type=Path, nargs="+", metavar="FILE", help="show what these inputs cause")
    args = parser.parse_args()
    with atheris.instrument_imports(include=["longgen"] if args.target and not args.replay else ["scripts"]):
        targets = {name: make for own in MODULES for name, make in import_module(f"scripts.fuzz.{own}").TARGETS.items()}
        if args.target not in targets:
            print("\n".join(f"{name}: {make.__doc__}" for name, make in targets.items()))
            return 2 if args.target else 0
        from scripts.fuzz.runner import failure, fuzz

        target = targets[args.target]()
    if not args.replay:
        fuzz(args.target, target, args.folder / args.target, args.minutes, args.timeout)
    errors = {path: error for path in args.replay if (error := failure(target, path.read_bytes(), args.timeout))}
    for path, error in errors.items():
        print(path, "".join(traceback.format_exception(error, limit=-8)), sep="\n")
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main())
