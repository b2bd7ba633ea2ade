"""Scores replies to stored rows with their tasks' own scorers, one question at a time."""

from statistics import fmean
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import NUMBERED, Gold, Row
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.numbered import write_numbered
from longgen.scoring.result import Score
from longgen.scoring.score import Scorer, as_reward, score_each
from longgen.tasks.base.task import Task
from longgen.tasks.registry import find_task


def answer_type_of(gold: Gold) -> AnswerType:
    """Return the answer type of one question's gold."""
    return find_task(gold.task).answer_type(gold.scoring)


def gold_text(gold: Gold) -> str:
    """Return a row's gold as a reply would write it. One question's comes without its label."""
    answers = [(answer_type_of(part), part.answer) for part in gold.parts]
    return write_numbered(answers, "") if gold.scoring["type"] == NUMBERED else answers[0][0].render(gold.answer)


def substrings(gold: Gold) -> list[str]:
    """Return what a right reply to a row must contain, for a tool that scores by substrings as RULER does."""
    return [text for part in gold.parts for text in answer_type_of(part).substrings(part.answer)]


def score_questions(gold: Gold, reply: str, finish_reason: str | None = None) -> list[Score]:
    """Return the score of a reply on each of a row's questions."""
    return score_each(find_task(gold.task).score, reply, gold.answer, gold.scoring, finish_reason)


def score_gold(gold: Gold, reply: str, finish_reason: str | None = None) -> Score:
    """Return a reply's score on a whole row, which is the mean over its questions."""
    scores = score_questions(gold, reply, finish_reason)
    if len(scores) == 1:
        return scores[0]
    any_read = any(score.status == "ok" for score in scores)
    return Score(fmean(score.value for score in scores), "ok" if any_read else scores[0].status)


def _installed_task(gold: Gold) -> type[Task[Any]] | None:
    """Return a gold's task, or None if it is someone's own, and not installed here."""
    try:
        return find_task(gold.task)
    except InputError:
        return None


def _overlap_types(gold: Gold) -> list[AnswerType]:
    """Return the answer types that score a row by word overlap. A task that overrides `score` has none."""
    if not (task := _installed_task(gold)) or task.overrides("score"):
        return []
    return [kind for kind in map(answer_type_of, gold.parts) if kind.word_overlap]


def is_word_overlap(gold: Gold) -> bool:
    """Return whether any of a row's scores only counts the words that a reply shares with the gold."""
    return bool(_overlap_types(gold))


def needs_judge(gold: Gold) -> bool:
    """Return whether one question's gold is free text. That the documents do not say is scored by code."""
    task = _installed_task(gold)
    return bool(task and gold.answer is not None and not task.overrides("score") and not answer_type_of(gold).provable)


def metric_name(gold: Gold) -> str:
    """Return what results call the score of one question, with a label if it is word overlap."""
    return f"{'word overlap: ' if is_word_overlap(gold) else ''}{answer_type_of(gold).metric}"


def reward_of(task_name: str) -> Scorer:
    """Return the scorer that gives a task's reward. A task that overrides `score` is rewarded by that."""
    task = find_task(task_name)
    return task.score if task.overrides("score") else as_reward(task.score, task.answer_type)


def has_reward(gold: Gold) -> bool:
    """Return whether code can tell a true reply to a row from a false one."""
    return all(answer_type.reward_settings() is not None for answer_type in _overlap_types(gold))


def reward_questions(gold: Gold, reply: str, finish_reason: str | None = None) -> list[Score]:
    """Return the reward of a reply on each of a row's questions, for a row that `has_reward`."""
    return score_each(reward_of(gold.task), reply, gold.answer, gold.scoring, finish_reason)


def proof_grade(row: Row) -> str:
    """Return how far a row's label is proved. One whose question a model reworded is only `checked`."""
    return "checked" if row.meta.reworded else grade_of_gold(row)


def grade_of_gold(row: Row) -> str:
    """Return what a gold can be checked against: the `row`, its `source`, its quotes (`checked`), or nothing."""
    if not (task := _installed_task(row.gold)):
        return row.meta.proof or "reference"
    provable = task.overrides("derive") and all(task.answer_type(gold.scoring).provable for gold in row.gold.parts)
    return row.meta.proof or ("row" if provable else "reference")


def proof_caveats(row: Row) -> set[str]:
    """Return what weakens the proof of any of a row's labels."""
    if not (task := _installed_task(row.gold)):
        return set()
    return set(filter(None, (task.proof_caveat(question.difficulty) for question in row.questions)))
