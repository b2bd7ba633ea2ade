"""The command line. A command calls the public function of its name, and prints the result.

Only the chosen command is imported, so `longgen --help` stays instant.
"""

import argparse
import atexit
import errno
import gc
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from longgen.core.errors import LonggenError, RepliesAwaited
from longgen.core.executors import collect_garbage_seldom

COMMANDS = {
    "init": ("longgen.generation.init", "generation", "Look at your material, and write a config that suits it."),
    "generate": (
        "longgen.generation.generate",
        "generation",
        "Make a dataset from a config. Running it again resumes.",
    ),
    "preview": (
        "longgen.generation.preview",
        "generation",
        "Check a config, and show its plan and one shortened row per task.",
    ),
    "tasks": ("longgen.tasks.registry", "generation", "List the tasks and their options."),
    "corpus": ("longgen.index.survey", "corpus", "Show what is read, skipped and grouped in a set of documents."),
    "verify": ("longgen.verification.run", "verification", "Recount, re-solve and audit a dataset."),
    "answer": ("longgen.generation.answering", "generation", "Have a model write a dataset's completions."),
    "lengths": ("longgen.training.lengths", "training", "Compare any dataset's lengths with a window."),
    "balance": ("longgen.training.resampling.balance", "training", "Resample datasets to a length distribution."),
    "mix": ("longgen.training.resampling.mix", "training", "Blend datasets by token share."),
    "pack": ("longgen.training.packing.pack", "training", "Pack a dataset into windows, with no example cut."),
    "check-trainer": ("longgen.training.packing.check_trainer", "training", "Prove that packed examples stay apart."),
    "rope": ("longgen.training.rope", "training", "Give the position-scaling config for a longer window."),
    "eval": ("longgen.evaluation.evaluate", "evaluation", "Run a model on a split and score it."),
    "score": ("longgen.evaluation.results", "evaluation", "Score saved predictions."),
    "ablate": (
        "longgen.evaluation.ablation.ablate",
        "evaluation",
        "Fine-tune on each of several datasets, and compare.",
    ),
    "filter": ("longgen.generation.filtering", "generation", "Keep and order rows by pass rate, column or difficulty."),
    "report": (
        "longgen.evaluation.report.page",
        "evaluation",
        "Write an HTML page on a dataset, its results or an ablation.",
    ),
    "export": ("longgen.exporters.export", "training", "Write a dataset in another tool's format."),
    "push": ("longgen.storage.push", "training", "Upload a dataset to the Hugging Face Hub."),
}
"""By command: the module that has its function, the `show_` module here that prints its result, and its summary."""


def command_function(command: str) -> Any:
    """Import and return the function that a command calls."""
    return getattr(import_module(COMMANDS[command][0]), command.replace("-", "_"))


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
    commands = parser.add_subparsers(required=True, metavar="COMMAND", dest="command")
    for name, (_, _, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv and argv[0] == name:
            from longgen.cli.flags import add_arguments

            add_arguments(command, command_function(name))
    return parser.parse_args(argv or ["--help"])


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status.

    That is 0 if fine, 1 for a failed check or missing rows, 2 for bad input, and 3 if batch files wait for replies.
    """
    if argv is None:  # this process is the command's own
        collect_garbage_seldom()
        atexit.register(gc.freeze)  # spares Python a last search of every module for garbage
    arguments = vars(_parse(sys.argv[1:] if argv is None else argv))
    log, notes = logging.getLogger("longgen"), _Notes()
    log.addHandler(notes)
    try:
        return _call(arguments.pop("command"), arguments.pop("json"), arguments)
    except RepliesAwaited as awaited:
        print(awaited, file=sys.stderr)
        return awaited.exit_status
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
    finally:
        log.removeHandler(notes)


def _call(command: str, as_json: bool, arguments: dict[str, Any]) -> int:
    """Print a command's result for people. Under `--json` that goes to stderr, and the result itself to stdout."""
    result = command_function(command)(**arguments)
    show = getattr(import_module(f"longgen.cli.show_{COMMANDS[command][1]}"), f"show_{command.replace('-', '_')}")
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        show(result)
    if as_json:
        print(json.dumps(result))
    return 0 if result.get("ok", True) else 1
