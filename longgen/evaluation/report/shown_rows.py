"""Describes one row for the page's script: its questions, its prompt in pieces, and each model's replies."""

from collections.abc import Sequence
from typing import Any

from longgen.core.rows import Row, RowQuestion
from longgen.evaluation.marking import Mark
from longgen.evaluation.report.comparison import ModelResults, outcome
from longgen.evaluation.report.excerpts import ENDS, SMALLEST_FOLD, Piece, Place, PromptText, evidence_depths, places_of
from longgen.tasks.base.markers import Markers
from longgen.tasks.grading import gold_text

_MOST_MARKERS = 100
_MOST_SEARCHES = 64
_PARTS = ("precision", "recall", "citation")


class _Views:
    """The sets of places that the page can highlight in a row.

    The first are the evidence of each question. Each further one is where the documents have some wrong answer.
    """

    def __init__(self, text: PromptText, evidence: Sequence[list[Place]]) -> None:
        self.places = dict(enumerate(evidence))
        self._text = text
        self._searched: dict[str, int | None] = {}

    def of_answer(self, mark: Mark) -> int | None:
        """Return the view of a wrong answer, or None if the documents do not have it."""
        read = mark.score.read
        if not read or outcome(mark) != "wrong":
            return None
        if read not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[read] = None
            if found := self._text.find(read):
                self._searched[read] = view = len(self.places)
                self.places[view] = found
        return self._searched.get(read)


def _question(question: RowQuestion) -> dict[str, Any]:
    return {
        "text": question.text,
        "gold": gold_text(question.gold),
        "aliases": list(map(str, question.gold.scoring.get("aliases") or ())),
        "about": question.difficulty,
        "evidence": len(question.evidence),
    }


def _answer(mark: Mark, views: _Views) -> dict[str, Any]:
    score = mark.score
    parts = {name: getattr(score, name) for name in _PARTS if getattr(score, name) is not None}
    found = views.of_answer(mark)
    return {"outcome": outcome(mark), "score": score.value, "parts": parts, "read": score.read, "view": found}


def _samples(run: ModelResults, row_id: str, views: _Views) -> list[dict[str, Any]]:
    """Return each of a model's replies to a row, with what it answered to each question."""
    by_sample = zip(*run.marks[row_id].values(), strict=True)
    given = run.predictions.by_id.get(row_id, [None])
    return [
        {"reply": marks[0].reply, "detail": own and own.detail, "answers": [_answer(mark, views) for mark in marks]}
        for marks, own in zip(by_sample, given, strict=True)
    ]


def _is_folded(piece: Piece) -> bool:
    return not piece.shown and (piece.kind == "header" or len(piece.text) >= SMALLEST_FOLD)


def _stored(pieces: Sequence[Piece], *, whole: bool) -> tuple[list[list[Any]], list[str]]:
    """Return the pieces as the script reads them, and the text of those that no view shows.

    Without the whole prompt, neighbours among those are stored as one, so a row's size does not follow its length.
    """
    stored: list[list[Any]] = []
    for piece in pieces:
        text, marked = None if _is_folded(piece) else piece.text, sorted(piece.marked)
        if not whole and not piece.shown and stored and stored[-1][1] is None and stored[-1][4] == marked:
            stored[-1][0] += len(piece.text)
        else:
            stored.append([len(piece.text), text, piece.kind, piece.role, marked, sorted(piece.shown)])
    return stored, [piece.text for piece in pieces if _is_folded(piece)] if whole else []


def describe(
    row: Row, markers: Markers, runs: Sequence[ModelResults], *, sample: bool, whole: bool
) -> tuple[dict[str, Any], list[str]]:
    """Return what the page shows of a row, and the text that its folds open to.

    Args:
        row: The row.
        markers: The headers of its documents.
        runs: The models that were asked it.
        sample: Whether it is one of the dataset's sample rows, which also show their completion and their two ends.
        whole: Whether the page holds all of its prompt.
    """
    questions, text = row.questions if row.is_graded else [], PromptText(row, markers)
    views = _Views(text, [places_of(row, question.evidence) for question in questions])
    described: dict[str, Any] = {
        "tokens": row.n_tokens,
        "questions": [_question(question) for question in questions],
        "runs": [_samples(run, row.id, views) for run in runs],
    }
    if sample:
        turns = [row.reasoning, *(turn["content"] for turn in row.completion)]
        described |= {"completion": "\n\n".join(filter(None, turns)), "depths": evidence_depths(row)[:_MOST_MARKERS]}
    described["pieces"], folded = _stored(text.pieces(views.places | ({ENDS: []} if sample else {})), whole=whole)
    return described, folded
