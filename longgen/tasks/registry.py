"""Finds a task by name: a packaged one, an entry point in `longgen.tasks`, or `module:Class`."""

import inspect
import pkgutil
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from longgen.core.errors import InputError, nearest
from longgen.tasks.base.task import Task, TaskOptions
from longgen.tasks.planted import PlantedTask
from longgen.wording.files import Wording
from longgen.wording.groups import Groups
from longgen.wording.languages import LANGUAGES

_FOLDERS = {
    "prose": "clauses figures quote mentions digest speakers versions reconstruction documents",
    "structured": "table_qa code_qa classification tool_log",
    "taught": "document_qa grounded_qa history conflicts document_summary",
    "planted": "needle multi_hop ordinal_recall entity_tracking reconciliation summarisation aggregation timeline",
}
PACKAGED = {name: folder for folder, names in _FOLDERS.items() for name in names.split()}
"""The folder of each packaged task. Its module has the task's name, and its class that name in CamelCase."""


@cache
def _targets() -> dict[str, str]:
    ours = {name: f"longgen.tasks.{PACKAGED[name]}.{name}:{name.title().replace('_', '')}" for name in PACKAGED}
    return ours | {e.name: e.value for e in entry_points(group="longgen.tasks") if e.name not in ours}


def find_task(name: str) -> type[Task[Any]]:
    """Return the class of the task with this name, or of `module:Class`."""
    if name not in _targets() and (":" not in name or ".__main__" in name):
        raise InputError(f"There is no task '{name}'. {nearest(name, _targets())}")
    return _packaged_task(name) if name in PACKAGED else _import_task(name)


def _import_task(name: str) -> type[Task[Any]]:
    try:
        task = pkgutil.resolve_name(_targets().get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot import the task '{name}': {error}. Install it or set PYTHONPATH.") from None
    if not (inspect.isclass(task) and issubclass(task, Task)) or inspect.isabstract(task):
        raise InputError(f"'{name}' is not a task. Make it a subclass of longgen.Task with a draft method.")
    if hasattr(task, "solve") and not task.overrides("derive") and not issubclass(task, PlantedTask):
        raise InputError(f"'{name}' defines solve, which only a PlantedTask has. Subclass longgen.PlantedTask.")
    return task


_packaged_task = cache(_import_task)
"""A user's own task is looked up each time, since a notebook may define it again."""


def wording_of(task: type[Task[Any]], wording: Wording, language: str = "en") -> Groups:
    """Return the groups of the wording files that a task uses."""
    files = [name.replace("{language}", language) for name in task.wording]
    return Groups(wording, ("tasks/common", *([LANGUAGES + language] if task.multilingual else []), *files))


def _describe_options(options: type[TaskOptions]) -> dict[str, dict[str, Any]]:
    def default(field: FieldInfo) -> Any:
        return None if field.is_required() else to_jsonable_python(field.get_default())

    return {
        name: {"default": default(field), "help": field.description or ""}
        for name, field in options.model_fields.items()
        if options is TaskOptions or name not in TaskOptions.model_fields
    }


def tasks() -> dict[str, Any]:
    """List the packaged and installed tasks with their options.

    Returns:
        A dict with `tasks` and `shared_options`, which are the options that every task takes. Each task has its `name`,
        `kind`, `sources`, `summary`, `needs_model` and its own `options`, each with a `default` and `help`.
    """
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
