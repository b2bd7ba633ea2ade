"""Reads stored rows back into prompts, and has their tasks derive the answers from those."""

import json
from collections.abc import Callable
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import Gold, Row, RowQuestion
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.markers import Markers
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.tasks.registry import find_task, wording_of
from longgen.wording.files import Wording
from longgen.wording.groups import Groups


class PromptReader:
    """Reads rows with the wording that was saved beside them, since the packaged wording may have changed."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._tasks: dict[tuple[str, str], tuple[type[Task[Any]], Groups, Markers, Callable[[Prompt], Prompt]]] = {}

    def read(self, row: Row) -> tuple[type[Task[Any]], Prompt] | None:
        """Return a row's task and its prompt, or None if the task is not installed or its wording was not saved."""
        name, language = row.meta.task_class or row.task, row.meta.language
        if (name, language) not in self._tasks:
            try:
                task = find_task(name)
                groups = wording_of(task, self._wording, language)
                self._tasks[name, language] = task, groups, Markers(groups), task.prompt_parser(groups)
            except InputError:
                return None
        task, groups, markers, parse = self._tasks[name, language]
        return task, parse(Prompt.of_row(row, groups, markers))


def each_question(row: Row, prompt: Prompt) -> list[tuple[RowQuestion, Prompt]]:
    """Return each of a row's questions with the prompt that asks it alone."""
    if len(row.questions) == 1:
        return [(row.questions[0], prompt)]
    return [(question, prompt.asking(question.text)) for question in row.questions]


def derive(task: type[Task[Any]], prompt: Prompt) -> Any:
    """Return the task's answer to a prompt as JSON would store it. Raises `Unsolvable` if it has none."""
    try:
        return json.loads(json.dumps(task.derive(prompt)))
    except (LookupError, ValueError, TypeError) as error:  # damaged text, such as a date that does not exist
        raise Unsolvable(f"the text cannot be read ({error!r})") from None


def is_same_answer(task: type[Task[Any]], derived: Any, gold: Gold) -> bool:
    """Return whether a derived answer is the gold.

    For an answer type that only the task's own `score` knows, that scorer says whether order and spelling matter.
    """
    answer_type = task.answer_type(gold.scoring)
    if answer_type.comparable(derived) == answer_type.comparable(gold.answer):
        return True
    if answer_type.name or not task.overrides("score"):
        return False
    return task.score(answer_type.completion(derived, ""), gold.answer, gold.scoring, None).value == 1
