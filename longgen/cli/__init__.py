"""The command line. Each command is a module here with `configure(parser)` and `run(args)`.

Only the chosen command is imported, so `longgen --help` stays instant.
"""

import argparse
import atexit
import errno
import gc
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from longgen.core.errors import LonggenError
from longgen.core.executors import collect_garbage_seldom

COMMANDS = {
    "init": "Look at your material, and write a config that suits it.",
    "generate": "Make a dataset from a config. Running it again resumes.",
    "preview": "Check a config, and show its plan and one shortened row per task.",
    "tasks": "List the tasks and their options.",
    "corpus": "Show what is read, skipped and grouped in a set of documents.",
    "verify": "Recount, re-solve and audit a dataset.",
    "answer": "Have a model write a dataset's completions.",
    "lengths": "Compare any dataset's lengths with a window.",
    "balance": "Resample datasets to a length distribution.",
    "mix": "Blend datasets by token share.",
    "pack": "Pack a dataset into windows, with no example cut.",
    "check-trainer": "Prove that the installed trainer keeps packed examples apart.",
    "rope": "Give the position-scaling config for a longer window.",
    "eval": "Run a model on a split and score it.",
    "score": "Score saved predictions.",
    "ablate": "Fine-tune a model on each of several datasets, and compare the results.",
    "filter": "Keep rows by pass rate, column or difficulty, and order them from easy to hard.",
    "report": "Write one self-contained HTML page on a dataset and its results, or on an ablation.",
    "export": "Write a dataset in another tool's format.",
    "push": "Upload a dataset to the Hugging Face Hub.",
}


class _Notes(logging.Handler):
    """Prints each distinct message that the library logs, once, on stderr."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self._seen: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._seen:
            self._seen.add(message)
            print(f"note: {message}", file=sys.stderr)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="longgen",
        description="Long-context datasets at exact token lengths, with proved labels.",
        epilog="Start with: longgen generate quickstart --out out",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv and argv[0] == name:
            module = import_module(f"longgen.cli.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv or ["--help"])


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 0 if fine, 1 for a failed check or missing rows, 2 for bad input."""
    if argv is None:  # this process is the command's own
        collect_garbage_seldom()
        atexit.register(gc.freeze)  # spares Python a last search of every module for garbage
    args = _parse(sys.argv[1:] if argv is None else argv)
    log, notes = logging.getLogger("longgen"), _Notes()
    log.addHandler(notes)
    try:
        return _run(args)
    finally:
        log.removeHandler(notes)


def _run(args: argparse.Namespace) -> int:
    try:
        return int(args.run(args))
    except LonggenError as error:
        print(f"error: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("Interrupted. To go on, repeat the command without --overwrite.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as in `longgen tasks | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        fix = "Free some space" if full else "Check the path and its permissions"
        print(f"error: {error}. {fix}, then repeat the command.", file=sys.stderr)
        return 1 if full else 2
