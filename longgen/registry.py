"""Finds a task by name: a packaged one, an entry point in `longgen.tasks`, or `module:Class`."""

import inspect
import json
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from longgen.core.errors import InputError, nearest
from longgen.drafting.task import Task, TaskOptions
from longgen.scoring.result import Score
from longgen.wording.files import Wording
from longgen.wording.groups import Groups

PACKAGED = (
    "needle",
    "multi_hop",
    "ordinal_recall",
    "document_qa",
    "grounded_qa",
    "entity_tracking",
    "reconciliation",
    "summarisation",
    "aggregation",
    "timeline",
    "document_summary",
    "documents",
)


@cache
def _targets() -> dict[str, str]:
    own = {name: f"longgen.catalogue.{name}:{name.title().replace('_', '')}" for name in PACKAGED}
    return own | {e.name: e.value for e in entry_points(group="longgen.tasks") if e.name not in own}


@cache
def find_task(name: str) -> type[Task[Any]]:
    if name not in _targets() and (":" not in name or ".__main__" in name):
        raise InputError(f"There is no task '{name}'. {nearest(name, _targets())}")
    try:
        task = pkgutil.resolve_name(_targets().get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot import the task '{name}': {error}. Install it or set PYTHONPATH.") from None
    if not (inspect.isclass(task) and issubclass(task, Task)) or inspect.isabstract(task):
        raise InputError(f"'{name}' is not a task. Make it a subclass of longgen.Task with a draft method.")
    return task


def task_of(row: Mapping[str, Any]) -> type[Task[Any]]:
    """The task that made a stored row. One that was named as `module:Class` left that name in `meta`."""
    return find_task(json.loads(row["meta"] or "{}").get("task_class", row["task"]))


def wording_of(task: type[Task[Any]], wording: Wording) -> Groups:
    return Groups(wording, ("tasks/common", *task.wording))


def score_row(row: Mapping[str, Any], reply: str, finish_reason: str | None = None) -> Score:
    """Score a reply to a stored row with its task's scorer."""
    answer, scoring = json.loads(row["answer"]), json.loads(row["meta"])["scoring"]
    return task_of(row).score(reply, answer, scoring, finish_reason)


def _describe_options(options: type[TaskOptions]) -> dict[str, dict[str, Any]]:
    return {
        name: {"default": None if field.is_required() else field.get_default(), "help": field.description or ""}
        for name, field in options.model_fields.items()
        if options is TaskOptions or name not in TaskOptions.model_fields
    }


def tasks() -> dict[str, Any]:
    """List the tasks with their own options, and the options that all share."""
    listed = []
    for name in _targets():
        task = find_task(name)
        listed.append(
            {
                "name": name,
                "kind": task.kind,
                "sources": list(task.sources),
                "summary": (task.__doc__ or "").strip().partition("\n")[0],
                "needs_model": task.needs_model,
                "options": {} if task.options_type is TaskOptions else _describe_options(task.options_type),
            }
        )
    return {"tasks": listed, "shared_options": _describe_options(TaskOptions)}
