"""Scores several models' replies, and arranges the results for the report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.units import format_length
from longgen.evaluation.eval_questions import EvalQuestion, load_questions
from longgen.evaluation.marking import Mark, mark_all, split_of, with_ids
from longgen.evaluation.predictions import Predictions, read_predictions
from longgen.evaluation.results import cell, grouped, summarise
from longgen.storage.dataset import StoredDataset

OUTCOMES = {
    "right": "right",
    "partial": "partly right",
    "wrong": "wrong",
    "unparsed": "no single answer",
    "truncated": "out of tokens",
    "too_long": "too long for the model",
    "error": "request failed",
    "missing": "no prediction",
}
"""The page's words for what became of a reply. They are the statuses, with `ok` divided by score."""


def outcome(own: Mark) -> str:
    """Return a mark's key in `OUTCOMES`."""
    if own.status != "ok":
        return own.status
    return "right" if own.score.value >= 1 else "partial" if own.score.value > 0 else "wrong"


@dataclass(frozen=True)
class ModelResults:
    """One model's results.

    Attributes:
        name: Its name on the page.
        result: What `score` returns.
        by_depth: Its scores by depth band, and then by length.
        marks: By a row's id and then by its question's index, the mark of each sample.
        predictions: What the marks were made from.
    """

    name: str
    result: dict[str, Any]
    by_depth: dict[str, dict[str, dict[str, Any]]]
    marks: dict[str, dict[int, list[Mark]]]
    predictions: Predictions


@dataclass(frozen=True)
class Comparison:
    """All the models' results on one split."""

    split: str
    questions: list[EvalQuestion]
    runs: list[ModelResults]


def _run(name: str, questions: Sequence[EvalQuestion], given: Predictions, split: str, share: float) -> ModelResults:
    given = with_ids(given, questions, split)
    marks = mark_all(questions, given, split)
    by_depth = {
        band: {format_length(length): cell(group) for length, group in grouped(own, lambda q: q.length).items()}
        for band, own in grouped(marks, lambda q: q.depth).items()
    }
    by_row: dict[str, dict[int, list[Mark]]] = defaultdict(dict)
    for own in marks:
        by_row[own.question.id].setdefault(own.question.part, []).append(own)
    return ModelResults(name, summarise(marks, name, split, share), by_depth, dict(by_row), given)


def compare(dataset: StoredDataset, sources: Sequence[str | Path], split: str | None, share: float) -> Comparison:
    """Score each source's replies again, so that every model is judged by the same scorers, and collect them."""
    given = [read_predictions(source) for source in sources]
    chosen, *others = dict.fromkeys(split_of(dataset, predictions, split) for predictions in given)
    if others:
        raise InputError(f"The results are of the splits '{chosen}' and '{others[0]}'. Make a report for each.")
    questions = load_questions(dataset, chosen)
    names = Counter(predictions.name for predictions in given)
    runs = [
        _run(own.name if names[own.name] == 1 else str(source), questions, own, chosen, share)
        for source, own in zip(sources, given, strict=True)
    ]
    return Comparison(chosen, questions, runs)
