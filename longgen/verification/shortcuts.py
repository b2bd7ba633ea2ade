"""Tries the solvers that cheat on one question of a row."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from longgen.core.rows import Gold, Row, RowQuestion
from longgen.core.seeding import stable_hash
from longgen.core.units import power_of_two
from longgen.scoring.score import find_answer_type
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.base.prompt import Guess, Prompt
from longgen.tasks.base.task import Task
from longgen.verification.audit import Attempts, AuditCell
from longgen.verification.candidates import Candidates
from longgen.verification.prompts import derive, is_same_answer

_WHICH_DOCUMENT = "which document"


def _shuffled(guesses: Sequence[Guess], seed: str) -> list[Guess]:
    return list(map(guesses.__getitem__, np.random.default_rng(stable_hash(seed)).permutation(len(guesses)).tolist()))


def _try_whole_answers(task: type[Task[Any]], prompt: Prompt, gold: Gold) -> dict[str, float]:
    """Return the scores of the task's own cheap solvers, and of solving the task on a tenth of the text."""
    answer_type, right = task.answer_type(gold.scoring), {}
    for name, answer in task.cheap_answers(prompt).items():
        if task.overrides("score") or answer is None or gold.answer is None:
            right[name] = task.score(answer_type.completion(answer, ""), gold.answer, gold.scoring, None).value
        else:
            right[name] = answer_type.score_answer(answer, gold.answer)
    # Lone evidence is in a given tenth one time in ten, so solving a tenth is a shortcut only for synthesis.
    if answer_type.provable and task.kind != "retrieval":
        tenth = len(prompt.body) // 10
        for name, place in {"first_tenth": (0, tenth), "last_tenth": (9 * tenth, len(prompt.body))}.items():
            with suppress(Unsolvable):
                right[f"{name}/solve+question"] = is_same_answer(task, derive(task, prompt.only([place])), gold)
    return right


def audit_question(
    row: Row, split: str, task: type[Task[Any]], prompt: Prompt, question: RowQuestion
) -> list[Attempts]:
    """Try every solver on one question, or on each of its gaps alone. The list is empty if it is not audited."""
    gold, group = question.gold, task.audit_group(question.difficulty)
    if not group or not ((guesses := task.shortcuts(prompt)) or gold.answer is None):
        return []
    parts: dict[int | None, list[Guess]] = defaultdict(list)
    if guesses and guesses[0].part is not None:
        for guess in guesses:
            parts[guess.part].append(guess)
    answer_type, is_lookup, found = task.answer_type(gold.scoring), task.is_lookup(question.difficulty), []
    form = str(question.difficulty.get("form") or prompt.question_form())
    for part, of_part in (parts or {None: guesses}).items():
        answer, name = gold.answer if part is None else gold.answer[part], f"{question.text} {part or 0}"
        candidates = Candidates(prompt, _shuffled(of_part, f"{row.id} {name}"), answer, answer_type)
        attempts = Attempts(
            group=group,
            is_lookup=is_lookup,
            finds_words=is_lookup or task.finds_words,
            place=AuditCell(split, form, power_of_two(row.target_tokens)),
            context=task.audit_subject(prompt, part or 0) or row.pair_id or row.id,
            row=row.id,
            name=name,
            pair=row.pair_id,
            question=prompt.question_form(),
            answer=answer_type.comparable(answer),
            chance=candidates.chance(),
            right=candidates.try_cues() | (_try_whole_answers(task, prompt, gold) if part is None else {}),
            table=candidates.feature_table(use_question=not is_lookup) if answer_type.provable else None,
        )
        found.append(attempts)
    return found


def audit_gold_documents(
    row: Row, split: str, task: type[Task[Any]], prompt: Prompt, question: RowQuestion
) -> list[Attempts]:
    """For an answer that is a person's text, try the solvers at picking the documents that hold its evidence.

    A document that is to be summarised is named, and must be shown whole, so its length is not held against it.
    """
    starts = [prompt.place(span)[0] for span in question.evidence]
    if not (gold := [d.number for d in prompt.documents if any(0 <= at - d.start < len(d.text) for at in starts)]):
        return []
    with_length, numbers, guesses = task.is_lookup(question.difficulty), find_answer_type({"type": "set"}), []
    for document in prompt.documents:
        features = {"has date": float(document.date is not None), "title length": len(document.title)}
        end = document.start + len(document.text) * with_length
        guesses.append(Guess(document.number, document.start, end, features=features))
    candidates = Candidates(prompt, _shuffled(guesses, f"{row.id} {question.text}"), gold, numbers)
    attempts = Attempts(
        group=f"{task.name} ({_WHICH_DOCUMENT})",
        is_lookup=True,
        finds_words=True,
        place=AuditCell(split, _WHICH_DOCUMENT, power_of_two(row.target_tokens)),
        context=min(document.title for document in prompt.documents if document.number in gold),
        row=row.id,
        name=question.text,
        pair=row.pair_id,
        question=_WHICH_DOCUMENT,
        answer=f"{numbers.comparable(gold)} of {len(guesses)}",
        chance=candidates.chance(),
        right=candidates.try_cues(),
        table=candidates.feature_table(use_question=False),
    )
    return [attempts]
