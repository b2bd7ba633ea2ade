"""Reads stored rows back into prompts, and has their tasks work out the answers, and chance, from those."""

import json
import traceback
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any

from longgen.core.errors import InputError
from longgen.core.interleaving import asked_alone, each_alone, questions_in
from longgen.core.rows import Gold, Row, RowQuestion
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.markers import Markers
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.prose import with_answer_wording
from longgen.tasks.base.task import Task
from longgen.tasks.registry import find_task, wording_of
from longgen.wording.files import Wording
from longgen.wording.groups import Groups

_TaskWording = tuple[type[Task[Any]], Groups, Markers, Callable[[Prompt], Prompt]]


class PromptReader:
    """Reads rows with the wording that was saved beside them, since the packaged wording may have changed."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._tasks: dict[tuple[str, str], _TaskWording] = {}

    def _task_of(self, row: Row) -> _TaskWording | None:
        name = row.meta.task_class or row.meta.interleaved.get("asked_by", {}).get("task") or row.task
        language = row.meta.language
        if (name, language) not in self._tasks:
            try:
                task = find_task(name)
                groups = wording_of(task, self._wording, language)
                with_answers = with_answer_wording(groups, language)
                self._tasks[name, language] = task, with_answers, Markers(groups), task.prompt_parser(groups)
            except InputError:
                return None
        return self._tasks[name, language]

    def each_alone(self, row: Row) -> list[Row]:
        """Return an ordinary row for each question that lies among a row's documents, or else the row itself."""
        return each_alone(row, found[2].end) if (found := self._task_of(row)) else [row]

    def read(self, row: Row) -> tuple[type[Task[Any]], Prompt] | None:
        """Return a row's task and its prompt, or None if the task is not installed or its wording was not saved.

        Where the questions lie among the documents, the prompt is that of the last question, asked alone.
        """
        if not (found := self._task_of(row)):
            return None
        task, groups, markers, parse = found
        row = asked_alone(row, questions_in(row)[-1], markers.end) if row.meta.interleaved else row
        prompt = Prompt.of_row(row, groups, markers)
        return task, parse(
            prompt.asking(row.meta.as_the_program_asked(prompt.question)) if row.meta.reworded else prompt
        )


def each_question(row: Row, prompt: Prompt) -> list[tuple[RowQuestion, Prompt]]:
    """Return each of a row's questions with the prompt that asks it alone."""
    if len(row.questions) == 1:
        return [(row.questions[0], prompt)]
    return [(question, prompt.asking(row.meta.as_the_program_asked(question.text))) for question in row.questions]


def derive(task: type[Task[Any]], prompt: Prompt, working: str | None = None) -> Any:
    """Return the answer that a prompt or its worked steps give, as JSON would store it, or raise `Unsolvable`."""
    try:
        return json.loads(json.dumps(task.derive(prompt) if working is None else task.follow_steps(prompt, working)))
    except (LookupError, ValueError, TypeError) as error:  # damaged text, such as a date that does not exist
        raised = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(raised.filename).name}, line {raised.lineno}"
        raise Unsolvable(f"the text cannot be read ({error!r} in {where})") from None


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


def chances(reader: PromptReader, row: Row) -> list[float | None]:
    """Return the expected score of a random pick for each of a row's questions, or None where it is not known."""
    if (found := reader.read(row)) is None or not found[0].overrides("derive"):
        return [None] * len(row.questions)
    return [_chance(found[0], prompt, question.gold) for question, prompt in each_question(row, found[1])]


def _chance(task: type[Task[Any]], prompt: Prompt, gold: Gold) -> float | None:
    answer_type = task.answer_type(gold.scoring)
    if not answer_type.provable:
        return None
    guesses = [guess for guess in task.shortcuts(prompt) if guess.plausible]
    if guesses and guesses[0].part is not None:  # each gap earns its share
        by_part = ([guess.value for guess in guesses if guess.part == n] for n in range(len(gold.answer)))
        return fmean(map(answer_type.chance, by_part, gold.answer))
    return answer_type.chance((guess.value for guess in guesses), gold.answer)
