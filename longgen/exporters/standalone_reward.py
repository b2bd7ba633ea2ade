"""Writes longgen's scorers into one Python file that runs where longgen cannot be installed.

verl needs an older transformers than longgen does. The file holds the scorers' own source, so the two cannot disagree.
"""

import ast
import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from longgen.core.errors import InputError
from longgen.core.seeding import fingerprint
from longgen.tasks.registry import PACKAGED, find_task
from longgen.wording.locale import ENGLISH, Locale

_SCORING = "longgen.scoring.score"
_IMPORT = re.compile(r"^from (longgen[\w.]*) import ", re.MULTILINE)

_FILE = """\
\"\"\"The reward function for verl, written by `longgen export`.

It holds a copy of longgen's scorers (Apache-2.0), and needs only the `regex` package, which transformers installs.
\"\"\"

import sys
import types

# The tasks that the copy can score. Any other has a scorer of its own, and needs longgen and the task's module.
_TASKS = {tasks}

_SOURCES = {{}}
{sources}
# The modules' names hold a digest of their source, so they clash with no other copy and no installed longgen.
for _name, _source in _SOURCES.items():
    if _name not in sys.modules:
        sys.modules[_name] = types.ModuleType(_name)
        try:
            exec(compile(_source, _name, "exec"), sys.modules[_name].__dict__)
        except ImportError:
            del sys.modules[_name]
            raise
_scoring = sys.modules[{scoring!r}]


def _reward_of(task):
    if task in _TASKS:
        return _scoring.usual_reward
    from longgen.tasks.grading import reward_of

    return reward_of(task)


def compute_score(data_source, solution_str, ground_truth, extra_info=None, **_):
    \"\"\"Return the reward of a reply, from 0 to 1.\"\"\"
    return _scoring.reward_ground_truth(_reward_of, solution_str, ground_truth)
"""


def has_own_scorer(name: str) -> bool:
    """Return whether scoring a task's rows may take the task's own code. That is assumed if it is not installed."""
    try:
        task = find_task(name)
    except InputError:
        return True
    return task.overrides("score") or bool(task.answer_types)


def _source(module: str) -> str:
    """Return a module's source. The locale's is given its English values, in place of the code that reads them."""
    text = Path(str(import_module(module).__file__)).read_text("utf-8")
    if module != Locale.__module__:
        return text
    nodes = (node for node in ast.parse(text).body if isinstance(node, ast.Import | ast.ImportFrom | ast.ClassDef))
    kept = [statement for statement in map(ast.unparse, nodes) if not _IMPORT.match(statement)]
    return "\n".join([*kept, f"\nENGLISH = {ENGLISH!r}\n"])


def _with_imports(module: str, found: dict[str, str]) -> dict[str, str]:
    """Add a module's source to `found`, after those of the longgen modules that it imports."""
    if module not in found:
        source = _source(module)
        for imported in _IMPORT.findall(source):
            _with_imports(imported, found)
        found[module] = source
    return found


def _literal(source: str) -> str:
    """Quote source code so that it stays readable, where its own quotes allow."""
    quotes = "'" * 3
    return repr(source) if quotes in source else f"r{quotes}\n{source}{quotes}"


def reward_source(tasks: Iterable[str]) -> str:
    """Return a `reward.py` that scores the packaged tasks and these further ones."""
    sources = _with_imports(_SCORING, {})
    prefix = f"_{fingerprint(sources)[:8]}_"
    renamed = {prefix + name: _IMPORT.sub(rf"from {prefix}\1 import ", source) for name, source in sources.items()}
    names = sorted(name for name in {*PACKAGED, *tasks} if not has_own_scorer(name))
    return _FILE.format(
        tasks="[\n" + "".join(f"    {name!r},\n" for name in names) + "]",
        sources="".join(f"\n_SOURCES[{name!r}] = {_literal(source)}\n" for name, source in renamed.items()),
        scoring=prefix + _SCORING,
    )
