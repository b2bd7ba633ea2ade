"""Scores several models' replies, and arranges the results for the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import Row
from longgen.core.units import format_length
from longgen.evaluate.marking import Mark, mark, split_of
from longgen.evaluate.predictions import read_predictions
from longgen.evaluate.questions import load_questions
from longgen.evaluate.results import cell, grouped, summarise
from longgen.reporting.excerpts import clipped
from longgen.storage.dataset import StoredDataset

MOST_MISTAKES = 16
_REPLY_CHARACTERS = 900


@dataclass(frozen=True)
class ModelResults:
    """One model's results. `by_depth[band][length]` is a score, and `mistakes` samples the `wrong` replies."""

    name: str
    result: dict[str, Any]
    by_depth: dict[str, dict[str, dict[str, Any]]]
    wrong: int
    mistakes: list[Mark]


@dataclass(frozen=True)
class Comparison:
    """All the models' results on one split. `asked` has the questions of each row that is shown as a mistake."""

    split: str
    runs: list[ModelResults]
    asked: dict[str, list[str]]


def _run(name: str, marks: Sequence[Mark], split: str, share: float) -> ModelResults:
    by_depth = {
        band: {format_length(length): cell(group) for length, group in grouped(own, lambda q: q.length).items()}
        for band, own in grouped(marks, lambda q: q.depth).items()
    }
    wrong = [mark for mark in marks if mark.score.value < 1 and mark.status in ("ok", "unparsed", "truncated")]
    in_turn = chain.from_iterable(zip_longest(*grouped(wrong, lambda q: q.task).values()))
    shown = [mark for mark in in_turn if mark][:MOST_MISTAKES]
    mistakes = [Mark(m.question, clipped(m.reply, _REPLY_CHARACTERS), m.score, m.status) for m in shown]
    return ModelResults(name, summarise(marks, name, split, share), by_depth, len(wrong), mistakes)


def compare(dataset: StoredDataset, sources: Sequence[str | Path], split: str | None, share: float) -> Comparison:
    """Score each source's replies again, so that every model is judged by the same scorers, and collect them."""
    given = [read_predictions(source) for source in sources]
    chosen, *others = dict.fromkeys(split_of(dataset, predictions, split) for predictions in given)
    if others:
        raise InputError(f"The results are of the splits '{chosen}' and '{others[0]}'. Make a report for each.")
    questions = load_questions(dataset, chosen)
    names = Counter(predictions.name for predictions in given)
    runs = [
        _run(own.name if names[own.name] == 1 else str(source), mark(questions, own, chosen), chosen, share)
        for source, own in zip(sources, given, strict=True)
    ]
    shown = {mistake.question.id for run in runs for mistake in run.mistakes}
    asked = {
        row.id: [clipped(question.text, _REPLY_CHARACTERS) for question in row.questions]
        for row in map(Row, dataset.rows(chosen))
        if row.id in shown
    }
    return Comparison(chosen, runs, asked)
