"""Fills the columns that hold a row's prompt, its answers and their evidence."""

import json
from collections.abc import Sequence
from typing import Any

from longgen.core.levels import with_level
from longgen.core.row_format import GAP
from longgen.core.rows import NUMBERED, Meta, Span
from longgen.generation.assembly.fit import Fitted
from longgen.generation.assembly.written import Answered
from longgen.tasks.base.layout import Place

_as_json = json.JSONEncoder(ensure_ascii=False).encode


def _places(fitted: Fitted, answered: Answered) -> set[Place]:
    """Return where a question's evidence lies in the turns of the context."""
    places = {place for evidence in answered.evidence for place in fitted.layout.locate(evidence)}
    return set(map(fitted.interleaved.splice.locate, places)) if fitted.interleaved else places


def _record(fitted: Fitted, level: dict[str, Any], origins: Sequence[tuple[int, int]]) -> dict[str, Any]:
    """Return `meta.interleaved`. `origins` has the stored message and offset at which each turn starts."""
    assert fitted.interleaved

    def stored(place: Place) -> Place:
        message, offset = origins[place[0]]
        return message, offset + place[1], offset + place[2]

    questions = []
    for placed in fitted.interleaved.questions:
        question, answer_type, gold, _ = answered = placed.written.answers[0]
        record: dict[str, Any] = {"in_full": placed.written.asked, "refers": placed.refers}
        if placed.asked and placed.reply:
            record |= {"asked": stored(placed.asked), "reply": stored(placed.reply), "answer": gold}
            record["evidence"] = sorted(map(stored, _places(fitted, answered)))
            record["meta"] = {
                "scoring": dict(answer_type.scoring),
                "difficulty": with_level(question.difficulty, level),
                "subject": question.subject,
                "proof": question.proof,
                "reworded": [(question.text, question.reworded_from)] * bool(question.reworded_from),
            }
        questions.append(record)
    turns = zip(fitted.layout.messages, fitted.interleaved.splice.pieces, strict=True)
    context = [(turn["role"], list(map(stored, pieces))) for turn, pieces in turns]
    return {"kind": fitted.interleaved.kind, "context": context, "questions": questions}


def text_column(fitted: Fitted, level: dict[str, Any], meta: Meta) -> str:
    """Return a row of plain text, and complete `meta` with any questions that it has."""
    if not fitted.interleaved:
        return fitted.layout.messages[0]["content"]
    meta.intro, meta.interleaved = (0, len(fitted.interleaved.intro)), _record(fitted, level, [(0, 0)])
    return fitted.interleaved.splice.messages[0]["content"]


def question_columns(fitted: Fitted, intro: str, level: dict[str, Any], meta: Meta) -> dict[str, Any]:
    """Return those columns, and complete `meta` with what it says of them. `level` is the task entry's."""
    assert fitted.written and fitted.formatted
    answers, (arranged, columns, meta.format) = fitted.written.answers, fitted.formatted
    parts, places = arranged.context, [_places(fitted, answered) for answered in answers]
    if fitted.interleaved:
        places[0].update(fitted.interleaved.further_evidence)
        meta.interleaved = _record(fitted, level, [(message, start) for _, message, start, _ in parts])
    order = {place: n for n, place in enumerate(sorted(set().union(*places)))}
    evidence: list[Span] = [
        {"message": message, "start": offset + start, "end": offset + end}
        for turn, start, end in order
        for _, message, offset, _ in [parts[turn]]
    ]
    first, at, (_, _, opening, ending) = answers[0], arranged.question[0], parts[0]
    intro = fitted.interleaved.intro if fitted.interleaved else intro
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
