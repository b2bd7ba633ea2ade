"""Fills the columns that hold a row's prompt, its answers and their evidence."""

import json
from collections.abc import Sequence
from typing import Any

from longgen.core.levels import with_level
from longgen.core.row_format import GAP
from longgen.core.rows import NUMBERED, Meta, Span
from longgen.generation.assembly.fit import Fitted

_as_json = json.JSONEncoder(ensure_ascii=False).encode


def question_columns(fitted: Fitted, intro: str, level: dict[str, Any], meta: Meta) -> dict[str, Any]:
    """Return those columns, and complete `meta` with what it says of them. `level` is the task entry's."""
    assert fitted.written and fitted.formatted
    answers, (arranged, columns, meta.format) = fitted.written.answers, fitted.formatted
    parts, locate = arranged.context, fitted.layout.locate
    places = [{place for evidence in answered.evidence for place in locate(evidence)} for answered in answers]
    order = {place: n for n, place in enumerate(sorted(set().union(*places)))}
    evidence: list[Span] = [
        {"message": message, "start": offset + start, "end": offset + end}
        for turn, start, end in order
        for _, message, offset, _ in [parts[turn]]
    ]
    first, at, (_, _, opening, ending) = answers[0], arranged.question[0], parts[0]
    meta.intro, meta.question = (opening, opening + len(intro)), arranged.question
    meta.proof = first.question.proof
    if first.question.reworded_from:
        meta.reworded = [(question.text, question.reworded_from) for question, *_ in answers]
    if len(answers) == 1:
        answer, meta.scoring, meta.subject = first.answer, dict(first.answer_type.scoring), first.question.subject
        meta.difficulty = with_level(first.question.difficulty, level)
    else:
        answer, meta.difficulty = [answered.answer for answered in answers], level
        meta.scoring = {"type": NUMBERED, "parts": [dict(answered.answer_type.scoring) for answered in answers]}
        meta.questions = [
            {
                "span": (at + start, at + end),
                "difficulty": with_level(question.difficulty, level),
                "evidence": sorted(map(order.__getitem__, its_places)),
                **({"subject": question.subject} if question.subject else {}),
            }
            for (question, *_), (start, end), its_places in zip(answers, fitted.written.spans, places, strict=True)
        ]
    depth = _depth(evidence, meta.intro[1], ending + len(GAP)) if len(parts) == 1 else None
    return {**columns, "answer": _as_json(answer), "evidence": evidence, "depth": depth}


def _depth(evidence: Sequence[Span], start: int, end: int) -> float | None:
    """Return the share of the other text from `start` to `end` that comes before lone evidence."""
    if len(evidence) != 1:
        return None
    before, after = evidence[0]["start"] - start, end - evidence[0]["end"]
    return round(before / (before + after), 4)
