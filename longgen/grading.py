"""Scores replies to stored rows with their tasks' own scorers, one question at a time."""

from statistics import fmean

from longgen.core.errors import InputError
from longgen.core.rows import NUMBERED, Gold, Row
from longgen.registry import find_task
from longgen.scoring.answer_types.base import AnswerType
from longgen.scoring.extract import drop_reasoning
from longgen.scoring.numbered import split_numbered, write_numbered
from longgen.scoring.result import TRUNCATED, Score


def answer_type_of(gold: Gold) -> AnswerType:
    """Return the answer type of one question's gold."""
    return find_task(gold.task).answer_type(gold.scoring)


def gold_text(gold: Gold) -> str:
    """Return a row's gold as a reply would write it. One question's comes without its label."""
    answers = [(answer_type_of(part), part.answer) for part in gold.parts]
    return write_numbered(answers, "") if gold.scoring["type"] == NUMBERED else answers[0][0].render(gold.answer)


def score_questions(gold: Gold, reply: str, finish_reason: str | None = None) -> list[Score]:
    """Return the score of a reply on each of a row's questions."""
    task = find_task(gold.task)
    if gold.scoring["type"] != NUMBERED:
        return [task.score(reply, gold.answer, gold.scoring, finish_reason)]
    parts, text = gold.parts, drop_reasoning(reply)
    if text is None:
        return [TRUNCATED] * len(parts)
    replies = split_numbered(text, len(parts), answer_type_of(parts[0]).locale)
    return [
        task.score(own, part.answer, part.scoring, finish_reason if last or finish_reason != "length" else "stop")
        for part, (own, last) in zip(parts, replies, strict=True)
    ]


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
