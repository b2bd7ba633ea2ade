"""Gathers the rows that the page's script shows, in compressed blocks that it opens only when they are needed."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from longgen.core.progress import tracked
from longgen.core.rows import Row, RowQuestion
from longgen.core.units import format_length
from longgen.evaluation.eval_questions import EvalQuestion
from longgen.evaluation.marking import Mark
from longgen.evaluation.report.comparison import OUTCOMES, Comparison, ModelResults, outcome
from longgen.evaluation.report.contents import SampleRow
from longgen.evaluation.report.prompt_pieces import (
    ENDS,
    SMALLEST_FOLD,
    Piece,
    Place,
    PromptText,
    evidence_depths,
    places_of,
)
from longgen.storage.dataset import StoredDataset
from longgen.tasks.base.markers import Markers, markers_by_language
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
        {
            "reply": marks[0].reply,
            "detail": prediction and prediction.detail,
            "answers": [_answer(mark, views) for mark in marks],
        }
        for marks, prediction in zip(by_sample, given, strict=True)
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


_BLOCK_ROWS = 32
_BITS = {name: 1 << n for n, name in enumerate(OUTCOMES)}


def _block(value: Any) -> str:
    """Return a value as compressed JSON in base64, in which no user's text can be taken for markup."""
    # A reply can hold half of a surrogate pair, which UTF-8 cannot. JSON reads the escape that replaces it.
    encoded = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")
    return base64.b64encode(zlib.compress(encoded)).decode()


def _by_need(comparison: Comparison) -> Iterator[EvalQuestion]:
    """Yield one question of each row: first of those that a model got wrong, with the tasks and lengths in turn."""
    lines: dict[bool, dict[tuple[int, str], list[EvalQuestion]]] = {True: defaultdict(list), False: defaultdict(list)}
    for question in comparison.questions:
        if not question.part:
            marks = (mark for run in comparison.runs for samples in run.marks[question.id].values() for mark in samples)
            mistaken = any(mark.reply and mark.score.value < 1 for mark in marks)
            lines[mistaken][question.length, question.task].append(question)
    for line in lines.values():
        yield from filter(None, chain.from_iterable(zip_longest(*(line[key] for key in sorted(line)))))


def _kept_whole(samples: Sequence[SampleRow], comparison: Comparison | None, tokens: int) -> set[tuple[str, str]]:
    """Return the split and the id of each row whose whole prompt fits in `tokens`. The samples get at most half."""
    kept = set()
    for_replies = tokens // 2 if comparison else 0
    tokens -= for_replies
    for sample in sorted(samples, key=lambda sample: sample.tokens):
        if sample.tokens <= tokens:
            kept.add((sample.split, sample.id))
            tokens -= sample.tokens
    if comparison:
        tokens += for_replies
        for question in _by_need(comparison):
            if question.length <= tokens and (comparison.split, question.id) not in kept:
                kept.add((comparison.split, question.id))
                tokens -= question.length
    return kept


class PageData:
    """The data of the lists of replies and of sample rows.

    Attributes:
        rows: The number of rows in the lists.
        whole: The number of those whose whole prompt the page holds.
    """

    def __init__(
        self, dataset: StoredDataset, samples: Sequence[SampleRow], comparison: Comparison | None, prompt_tokens: int
    ) -> None:
        self._comparison = comparison
        self._markers = markers_by_language(dataset.wording())
        self._whole = _kept_whole(samples, comparison, prompt_tokens)
        self._lengths = {question.id: question.length for question in comparison.questions} if comparison else {}
        self._index: list[tuple[str, str, str]] = []
        self._entries: list[tuple[int, int, int, int]] = []
        self._samples: dict[SampleRow, int] = {}
        self._blocks: list[str] = []
        self._folded: dict[int, str] = {}
        self._waiting: list[dict[str, Any]] = []
        for split in dataset.splits:
            by_index = {sample.index: sample for sample in samples if sample.split == split}
            scored = comparison is not None and split == comparison.split
            count = dataset.n_rows(split) if scored else max(by_index, default=-1) + 1
            for index, row in enumerate(tracked(map(Row, islice(dataset.rows(split), count)), "Gathering rows", count)):
                if (asked := scored and row.is_graded) or index in by_index:
                    self._add(row, split, by_index.get(index), asked=asked)
        self._blocks.append(_block(self._waiting))
        self._sample_order = [self._samples[sample] for sample in samples]
        self.rows, self.whole = len(self._index), len(self._folded)

    def _add(self, row: Row, split: str, sample: SampleRow | None, *, asked: bool) -> None:
        number, name = len(self._index), sample.id if sample else row.id
        runs = self._comparison.runs if self._comparison and asked else []
        markers, whole = self._markers.get(row.meta.language, self._markers["en"]), (split, name) in self._whole
        described, folded = describe(row, markers, runs, sample=sample is not None, whole=whole)
        self._index.append((name, row.task or "external", format_length(self._lengths[row.id]) if asked else ""))
        if sample:
            self._samples[sample] = number
        if whole:
            self._folded[number] = _block(folded)
        for part in range(len(described["questions"])):
            for model, run in enumerate(runs):
                outcomes = sum({_BITS[outcome(mark)] for mark in run.marks[row.id][part]})
                self._entries.append((model, number, part, outcomes))
        self._waiting.append(described)
        if len(self._waiting) == _BLOCK_ROWS:
            self._blocks.append(_block(self._waiting))
            self._waiting = []

    def to_json(self) -> str:
        """Return the data as `templates/report/data.js` reads it. It has no character that HTML gives a meaning."""
        runs = self._comparison.runs if self._comparison else []
        index = {
            "outcomes": OUTCOMES,
            "models": [{"name": run.name, "noContext": run.predictions.no_context} for run in runs],
            "rows": self._index,
            "entries": self._entries,
            "samples": self._sample_order,
        }
        settings = {"blockRows": _BLOCK_ROWS, "smallestFold": SMALLEST_FOLD, "ends": ENDS}
        return json.dumps({**settings, "index": _block(index), "blocks": self._blocks, "folded": self._folded})
