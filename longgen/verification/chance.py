"""Chance: what a random pick among the things that a question could mean gets right."""

from statistics import fmean
from typing import Any

from longgen.core.rows import Gold, Row
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.verification.prompts import PromptReader, each_question


def chances(reader: PromptReader, row: Row) -> list[float | None]:
    """Return the expected score of a random pick for each of a row's questions, or None where it is not known."""
    found = reader.read(row)
    if found is None or not found[0].overrides("derive"):
        return [None] * len(row.questions)
    task, prompt = found
    return [_chance(task, own, question.gold) for question, own in each_question(row, prompt)]


def _chance(task: type[Task[Any]], prompt: Prompt, gold: Gold) -> float | None:
    answer_type = task.answer_type(gold.scoring)
    if not answer_type.provable:
        return None
    guesses = [guess for guess in task.shortcuts(prompt) if guess.plausible]
    if guesses and guesses[0].part is not None:  # each gap earns its share
        by_part = ([guess.value for guess in guesses if guess.part == n] for n in range(len(gold.answer)))
        return fmean(map(answer_type.chance, by_part, gold.answer))
    return answer_type.chance((guess.value for guess in guesses), gold.answer)
