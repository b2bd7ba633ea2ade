"""Gathers the rows that the page's script shows, in compressed blocks that it opens only when they are needed."""

import base64
import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from longgen.core.progress import progress
from longgen.core.rows import Row
from longgen.core.units import format_length
from longgen.evaluation.questions import EvalQuestion
from longgen.evaluation.report.comparison import OUTCOMES, Comparison, outcome
from longgen.evaluation.report.excerpts import ENDS, SMALLEST_FOLD
from longgen.evaluation.report.shown_rows import describe
from longgen.evaluation.report.survey import SampleRow
from longgen.storage.dataset import StoredDataset
from longgen.tasks.base.markers import markers_by_language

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
            marks = (mark for run in comparison.runs for own in run.marks[question.id].values() for mark in own)
            mistaken = any(mark.reply and mark.score.value < 1 for mark in marks)
            lines[mistaken][question.length, question.task].append(question)
    for own in lines.values():
        yield from filter(None, chain.from_iterable(zip_longest(*(own[key] for key in sorted(own)))))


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
            self._read(dataset, split, {sample.index: sample for sample in samples if sample.split == split})
        self._close_block()
        self._sample_order = [self._samples[sample] for sample in samples]
        self.rows, self.whole = len(self._index), len(self._folded)

    def _read(self, dataset: StoredDataset, split: str, samples: dict[int, SampleRow]) -> None:
        scored = self._comparison is not None and split == self._comparison.split
        count = dataset.n_rows(split) if scored else max(samples, default=-1) + 1
        with progress("Gathering the rows", count) as advance:
            for index, row in enumerate(map(Row, islice(dataset.rows(split), count))):
                if (asked := scored and row.is_graded) or index in samples:
                    self._add(row, split, samples.get(index), asked=asked)
                advance(1)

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
            self._close_block()

    def _close_block(self) -> None:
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
