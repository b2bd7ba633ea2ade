"""Scores replies to stored rows with their tasks' own scorers, one question at a time."""

from statistics import fmean

from longgen.core.errors import InputError
from longgen.core.rows import NUMBERED, Gold, Row
from longgen.registry import find_task
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.numbered import write_numbered
from longgen.scoring.result import Score
from longgen.scoring.whole_reply import score_each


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


def proof_grade(row: Row) -> str:
    """Return what a row's label can be checked against: the `row` itself, its `source`, or nothing (`reference`)."""
    try:
        task = find_task(row.gold.task)
    except InputError:  # someone's own task, which is not installed here
        return row.meta.proof or "reference"
    provable = task.can_derive() and all(task.answer_type(gold.scoring).provable for gold in row.gold.parts)
    return row.meta.proof or ("row" if provable else "reference")


def proof_caveats(row: Row) -> set[str]:
    """Return what weakens the proof of any of a row's labels."""
    try:
        task = find_task(row.gold.task)
    except InputError:
        return set()
    return set(filter(None, (task.proof_caveat(question.difficulty) for question in row.questions)))
