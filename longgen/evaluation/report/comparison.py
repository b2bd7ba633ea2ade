"""Scores several models' replies, and arranges the results for the report."""

from collections import Counter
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


def outcome(mark: Mark) -> str:
    """Return a mark's key in `OUTCOMES`."""
    if mark.status != "ok":
        return mark.status
    return "right" if mark.score.value >= 1 else "partial" if mark.score.value > 0 else "wrong"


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


def compare(dataset: StoredDataset, sources: Sequence[str | Path], split: str | None, share: float) -> Comparison:
    """Score each source's replies again, so that every model is judged by the same scorers, and collect them."""
    given = [read_predictions(source) for source in sources]
    chosen, *others = dict.fromkeys(split_of(dataset, predictions, split) for predictions in given)
    if others:
        raise InputError(f"The results are of the splits '{chosen}' and '{others[0]}'. Make a report for each.")
    questions = load_questions(dataset, chosen)
    names = Counter(predictions.name for predictions in given)
    runs = []
    for source, predictions in zip(sources, given, strict=True):
        name = predictions.name if names[predictions.name] == 1 else str(source)
        predictions = with_ids(predictions, questions, chosen)
        marks = mark_all(questions, predictions, chosen)
        by_depth = {
            band: {format_length(length): cell(group) for length, group in grouped(in_band, lambda q: q.length).items()}
            for band, in_band in grouped(marks, lambda q: q.depth).items()
        }
        by_row = {row: grouped(in_row, lambda q: q.part) for row, in_row in grouped(marks, lambda q: q.id).items()}
        runs.append(ModelResults(name, summarise(marks, name, chosen, share), by_depth, by_row, predictions))
    return Comparison(chosen, questions, runs)
