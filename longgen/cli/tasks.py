"""The arguments and the printed output of `longgen tasks`."""

import argparse
import json
from typing import Any

from longgen.cli.common import add_json, emit
from longgen.tasks.registry import tasks

configure = add_json


def _show_options(options: dict[str, Any]) -> None:
    for name, option in options.items():
        print(f"    {name}: {json.dumps(option['default'])}\n        {' '.join(option['help'].split())}")


def _show(result: dict[str, Any]) -> None:
    for task in result["tasks"]:
        traits = [task["kind"], " or ".join(task["sources"]), *(["needs a model"] * task["needs_model"])]
        print(f"{task['name']} ({'; '.join(traits)})\n  {task['summary']}")
        _show_options(task["options"])
        print()
    print("Every task takes:")
    _show_options(result["shared_options"])


def run(args: argparse.Namespace) -> int:
    """List the tasks, print the result, and return the exit status."""
    emit(args, tasks(), _show)
    return 0
