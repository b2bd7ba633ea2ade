"""A digest of the source code of a task from outside longgen, so that editing the task changes a run's fingerprint."""

import ast
import inspect
import os
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from longgen.core.seeding import fingerprint
from longgen.tasks.base.task import Task

_INSTALLED = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})


@cache
def code_digest(task: type[Task[Any]]) -> str | None:
    """Return a digest of the modules that define a task, and of the user's own modules that they import.

    It is None for a packaged task. It is cached by class, so it goes on describing the code that was loaded.
    """
    classes = [cls for cls in (*task.__mro__, *task.options_type.__mro__) if _is_users(cls.__module__, task)]
    sources: dict[str, str] = {}
    pending = [cls.__module__ for cls in classes]
    while pending:
        if (name := pending.pop()) not in sources and _is_users(name, task):
            sources[name] = _source(name) or _bytecode(classes)
            pending += _imports(name)
    return fingerprint(sources) if sources else None


def _is_users(module: str, task: type[Task[Any]]) -> bool:
    """Whether a module is in the task's own package, or else lies outside Python and its installed libraries."""
    package, file = module.partition(".")[0], getattr(sys.modules.get(module), "__file__", None)
    is_tasks = package == task.__module__.partition(".")[0]
    return package != "longgen" and (is_tasks or (file is not None and not file.startswith(_INSTALLED)))


def _source(module: str) -> str:
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return (
        Path(file).read_bytes().decode("utf-8-sig", "replace") if file.endswith(".py") and os.path.isfile(file) else ""
    )


def _bytecode(classes: Sequence[type]) -> str:
    """Stands in for the source of classes that were defined in a notebook."""

    def describe(value: Any) -> Any:
        code = getattr(getattr(value, "__func__", value), "__code__", value)
        if inspect.iscode(code):
            return [code.co_code.hex(), code.co_names, [describe(constant) for constant in code.co_consts]]
        return value if isinstance(value, str | int | float) else None

    return fingerprint([{name: describe(value) for name, value in vars(cls).items()} for cls in classes])


def _imports(module: str) -> Iterator[str]:
    """Yield the names of the modules that a module's import statements could refer to."""
    try:
        tree = ast.parse(_source(module))
    except SyntaxError:  # it was edited after it was loaded
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):
                base = resolve_name("." * node.level + (node.module or ""), sys.modules[module].__package__)
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
