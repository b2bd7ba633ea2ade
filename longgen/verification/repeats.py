"""Finds tasks whose rows ask the same few questions, or ask about one subject, again and again."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from longgen.core.rows import Row, RowQuestion
from longgen.core.seeding import stable_hash
from longgen.core.units import power_of_two
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.base.task import Task
from longgen.verification.audit import score_limit

_FEWEST_QUESTIONS = 20
_MOST_REPEATED = 0.25
_MOST_ON_A_SUBJECT = 0.03
_ROWS_WITHOUT_ALLOWANCE = 500
"""With fewer rows, a subject's share must be over the limit by more than chance would give."""
_MOST_COUNTED = 100_000
"""How many questions of one task and split are kept in memory. The rest are not looked at."""


class QuestionIdentity(NamedTuple):
    """A question's subject, and hashes of what it asks, of its text and of its row. A pair's rows hash alike."""

    task: str
    subject: str
    key: int
    text: int
    row: int


def asked_question(row: Row, task: type[Task[Any]], prompt: Prompt, question: RowQuestion) -> QuestionIdentity:
    """Return what `RepeatedQuestions` needs to know of one of a row's questions."""
    key = task.question_key(prompt, question.gold.answer)
    if task.asks_users_questions:  # each is meant to be asked once at every length
        key += f" {power_of_two(row.target_tokens)}" * (not row.pair_id)
    return QuestionIdentity(row.task, question.subject, *map(stable_hash, (key, question.text, row.pair_id or row.id)))


class RepeatedQuestions:
    """Counts the questions and subjects of each task and split. One that is posed at several lengths counts once."""

    def __init__(self) -> None:
        self._asked: dict[tuple[str, str], dict[tuple[int, int], QuestionIdentity]] = defaultdict(dict)

    def add(self, split: str, question: QuestionIdentity) -> None:
        """Count one question."""
        if len(asked := self._asked[question.task, split]) < _MOST_COUNTED:
            slot = question.row, question.text
            asked[slot] = min(question, asked.get(slot, question))

    def subjects(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Return the commonest subject and its share of the rows, by task and split, where questions name one."""
        table: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        for (task, split), asked in sorted(self._asked.items()):
            about = sorted({(question.subject, question.row) for question in asked.values() if question.subject})
            if uses := Counter(subject for subject, _ in about):
                (commonest, count), rows = uses.most_common(1)[0], len({row for row, _ in asked})
                is_large = rows >= _ROWS_WITHOUT_ALLOWANCE
                limit = _MOST_ON_A_SUBJECT if is_large else score_limit(_MOST_ON_A_SUBJECT, 0, rows)
                table[task][split] = {
                    "rows": rows,
                    "subjects": len(uses),
                    "commonest": commonest,
                    "share": round(count / rows, 4),
                    "ok": rows < _FEWEST_QUESTIONS or count / rows <= limit,
                }
        return dict(table)

    def notes(self) -> list[str]:
        """Return a warning where over a quarter of the questions repeat another, and where one subject is common."""
        notes = []
        for (task, split), asked in sorted(self._asked.items()):
            uses = Counter(question.key for question in asked.values())
            if len(asked) >= _FEWEST_QUESTIONS and len(uses) < (1 - _MOST_REPEATED) * len(asked):
                notes.append(
                    f"Of {len(asked):,} questions of {task} in '{split}', only {len(uses):,} differ, and one is asked "
                    f"{max(uses.values()):,} times. Add documents, or ask for fewer rows."
                )
        return notes + [
            f"Of {line['rows']:,} rows of {task} in '{split}', {line['share']:.1%} ask about {line['commonest']!r}. "
            "Add documents on other subjects, or ask for fewer rows."
            for task, splits in self.subjects().items()
            for split, line in splits.items()
            if not line["ok"]
        ]
