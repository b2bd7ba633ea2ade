"""Finds tasks whose rows ask the same few questions again and again."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from longgen.core.rows import Row, RowQuestion
from longgen.core.seeding import stable_hash
from longgen.core.units import power_of_two
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task

_FEWEST_QUESTIONS = 20
_MOST_REPEATED = 0.25
_MOST_COUNTED = 100_000
"""How many questions of one task and split are kept in memory. The rest are not looked at."""


class QuestionHashes(NamedTuple):
    """Hashes of what a question asks, and of its place in the plan, which the rows of a pair share."""

    task: str
    key: int
    slot: int


def asked_question(row: Row, task: type[Task[Any]], prompt: Prompt, question: RowQuestion) -> QuestionHashes:
    """Return what `RepeatedQuestions` needs to know of one of a row's questions."""
    key = task.question_key(prompt, question.gold.answer)
    if task.asks_users_questions:  # each is meant to be asked once at every length
        key += f" {power_of_two(row.target_tokens)}" * (not row.pair_id)
    return QuestionHashes(row.task, stable_hash(key), stable_hash(f"{row.pair_id or row.id} {question.text}"))


class RepeatedQuestions:
    """Counts the different questions of each task and split. One that is posed at several lengths counts once."""

    def __init__(self) -> None:
        self._keys: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)

    def add(self, split: str, question: QuestionHashes) -> None:
        """Count one question."""
        if len(keys := self._keys[question.task, split]) < _MOST_COUNTED:
            keys[question.slot] = min(question.key, keys.get(question.slot, question.key))

    def notes(self) -> list[str]:
        """Return a warning for each task and split in which over a quarter of the questions repeat another."""
        notes = []
        for (task, split), keys in sorted(self._keys.items()):
            uses = Counter(keys.values())
            if len(keys) >= _FEWEST_QUESTIONS and len(uses) < (1 - _MOST_REPEATED) * len(keys):
                notes.append(
                    f"Of {len(keys):,} questions of {task} in '{split}', only {len(uses):,} differ, and one is asked "
                    f"{max(uses.values()):,} times. Add documents, or ask for fewer rows."
                )
        return notes
