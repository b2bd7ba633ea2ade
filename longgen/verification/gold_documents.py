"""Audits rows whose answer is a person's text: can their gold documents be told from the others without reading?"""

from random import Random
from typing import Any

from longgen.core.rows import Row, RowQuestion
from longgen.core.units import power_of_two
from longgen.scoring.score import find_answer_type
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import Task
from longgen.verification.audit import Attempts, AuditCell
from longgen.verification.features import feature_table
from longgen.verification.shortcuts import at_random, try_cues

_FORM = "which document"
_NUMBERS = find_answer_type({"type": "set"})


def _guess(document: ShownDocument, *, with_length: bool) -> Guess:
    features = {"has date": float(document.date is not None), "title length": float(len(document.title))}
    end = document.start + len(document.text) * with_length
    return Guess(document.number, document.start, end, features=features)


def audit_gold_documents(
    row: Row, split: str, task: type[Task[Any]], prompt: Prompt, question: RowQuestion
) -> list[Attempts]:
    """Try the solvers at picking the documents that hold a question's evidence.

    A document that is to be summarised is named, and must be shown whole, so its length is not held against it.
    """
    starts = [prompt.place(span)[0] for span in question.evidence]
    if not (gold := [d.number for d in prompt.documents if any(0 <= at - d.start < len(d.text) for at in starts)]):
        return []
    guesses = [_guess(document, with_length=task.is_lookup(question.difficulty)) for document in prompt.documents]
    Random(row.id).shuffle(guesses)
    attempts = Attempts(
        group=f"{task.name} ({_FORM})",
        is_lookup=True,
        finds_words=True,
        place=AuditCell(split, _FORM, power_of_two(row.target_tokens)),
        context=min(document.title for document in prompt.documents if document.number in gold),
        row=row.id,
        name=question.text,
        pair=row.pair_id,
        question=_FORM,
        answer=f"{_NUMBERS.comparable(gold)} of {len(guesses)}",
        chance=at_random(guesses, gold, _NUMBERS),
        right=try_cues(prompt, guesses, gold, _NUMBERS),
        table=feature_table(prompt, guesses, gold, _NUMBERS, use_question=False),
    )
    return [attempts]
