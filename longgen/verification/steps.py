"""Checks that the steps of a program's worked answer lead to its gold."""

import json
import re
from collections.abc import Iterator
from typing import Any

from longgen.core.rows import Gold, Row
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.verification.prompts import is_same_answer

_STEP = re.compile(r"^(\d+)\. .*", re.MULTILINE)


def workings(row: Row) -> list[str]:
    """Return the numbered steps for each of a row's questions, or nothing if a program did not work them out."""
    found: list[list[str]] = []
    for step in _STEP.finditer(row.working) if row.answer_source == "program" else ():
        if step[1] == "1" or not found:
            found.append([])
        found[-1].append(step[0])
    return ["\n".join(steps) for steps in found + [[]] * (len(row.questions) - len(found))] if found else []


def check_steps(task: type[Task[Any]], prompt: Prompt, gold: Gold, working: str) -> Iterator[str]:
    """Check that each step follows from those before it, and that together they give the gold."""
    comparable = task.answer_type(gold.scoring).comparable
    try:
        if not is_same_answer(task, reached := json.loads(json.dumps(task.follow_steps(prompt, working))), gold):
            yield f"its steps lead to {comparable(reached)}, and the stored answer is {comparable(gold.answer)}"
    except Unsolvable as error:
        yield f"its steps do not lead to an answer: {error}"
    except (LookupError, ValueError, TypeError) as error:
        yield f"its steps cannot be read ({error!r})"
