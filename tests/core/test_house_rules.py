import ast
from collections import Counter
from pathlib import Path

import longgen

PACKAGE = Path(longgen.__file__).parent


def test_no_class_name_means_two_things():
    nodes = (node for file in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert len(names) > 100 and [name for name, count in names.items() if count > 1] == []


def test_each_task_has_a_test_file():
    tested = {file.stem.removeprefix("test_") for file in Path(__file__).parents[1].glob("tasks/test_*.py")}
    assert {task["name"] for task in longgen.tasks()["tasks"]} <= tested
