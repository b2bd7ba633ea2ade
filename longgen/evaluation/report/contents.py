"""What a dataset holds, gathered in one pass over its rows."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from longgen.core.errors import InputError
from longgen.core.progress import tracked
from longgen.core.rows import Row
from longgen.core.units import format_length, power_of_two
from longgen.evaluation.eval_questions import DEPTH_BANDS, depth_band
from longgen.evaluation.report.prompt_pieces import evidence_depths
from longgen.storage.dataset import StoredDataset
from longgen.training.buckets import doubling_edges, histogram


@dataclass(frozen=True)
class SampleRow:
    """A row that the report may show. `index` is its place in its split.

    `answered` is false for plain text, and for a question whose gold is that the documents do not say.
    """

    id: str
    split: str
    index: int
    task: str
    tokens: int
    answered: bool


@dataclass
class SplitSurvey:
    """One split's statistics and sample rows. A length bucket is the power of two that a counted length goes up to.

    Attributes:
        tasks: The number of rows by kind and task.
        depths: The number of pieces of evidence, by length bucket and by depth band.
        task_tokens: The number of tokens, by task and by length bucket.
        samples: One row for each task and length bucket.
    """

    name: str
    window: int = 0
    lengths: "array[int]" = field(default_factory=lambda: array("q"))
    tasks: Counter[tuple[str, str]] = field(default_factory=Counter)
    depths: dict[int, Counter[str | None]] = field(default_factory=lambda: defaultdict(Counter))
    task_tokens: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    samples: dict[tuple[str, int], SampleRow] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        """Count a row. The sample of a task and length bucket is its first row with an answer, or else its first."""
        task, bucket, index = row.task or "external", power_of_two(row.n_tokens), len(self.lengths)
        self.window = max(self.window, row.target_tokens or bucket)
        self.lengths.append(row.n_tokens)
        self.tasks[row.kind or "external", task] += 1
        self.task_tokens[task][bucket] += row.n_tokens
        for depth in evidence_depths(row):
            self.depths[bucket][depth_band(depth)] += 1
        kept = self.samples.get((task, bucket))
        if (row.prompt or row.text) and not (kept and kept.answered):
            answered = row.is_graded and any(gold.answer not in (None, [], 0) for gold in row.gold.parts)
            if answered or not kept:
                name = row.id or f"row {index + 1}"
                self.samples[task, bucket] = SampleRow(name, self.name, index, task, row.n_tokens, answered)

    @property
    def bucket_tokens(self) -> dict[int, int]:
        """The number of tokens in each length bucket, from the shortest."""
        return dict(sorted(sum(self.task_tokens.values(), Counter[int]()).items()))

    @property
    def tokens(self) -> int:
        """The total length of the rows."""
        return sum(self.lengths)

    @property
    def over_window(self) -> int:
        """The number of rows that are longer than the window."""
        return sum(length > self.window for length in self.lengths)

    def histogram(self) -> list[dict[str, Any]]:
        """Return power-of-two buckets that reach the window, with the window as one of their edges."""
        lengths = np.array(self.lengths, np.int64)
        longest = max(int(lengths.max()), self.window)
        edges = sorted({*doubling_edges(min(int(lengths.min()), self.window), longest), self.window})
        return [bucket for bucket in histogram(lengths, edges) if bucket["min"] <= longest]

    def coverage(self) -> list[tuple[str, list[int]]]:
        """Return each length bucket's label, with its number of pieces of evidence in each depth band."""
        return [(format_length(n), [bands[band] for band in DEPTH_BANDS]) for n, bands in sorted(self.depths.items())]


def survey(dataset: StoredDataset, splits: Sequence[str], window: int | None) -> list[SplitSurvey]:
    """Read every row once, and return a survey per split. `window` overrides each split's longest target."""
    surveys = [SplitSurvey(name) for name in splits]
    for split in surveys:
        for row in tracked(map(Row, dataset.rows(split.name)), f"Reading {split.name}", dataset.n_rows(split.name)):
            if row.columns.get("n_tokens") is None:
                raise InputError(
                    f"The rows of {dataset.path} have no n_tokens. Report on the dataset that it was made from, "
                    "or use `longgen lengths`, which reads any dataset."
                )
            split.add(row)
        split.window = window or split.window
    return surveys


def choose_samples(surveys: list[SplitSurvey], count: int) -> list[SampleRow]:
    """Choose rows from every task and split in turn: the shortest first, then the longest, then those between.

    Rows with an answer are chosen and listed before the others.
    """
    lines = defaultdict(list)
    for split in surveys:
        for (task, _), sample in sorted(split.samples.items()):
            lines[task, split.name].append(sample)
    turns = zip_longest(*([first, *reversed(rest)] for _, (first, *rest) in sorted(lines.items())))
    chosen = sorted(filter(None, chain.from_iterable(turns)), key=lambda sample: not sample.answered)[:count]
    return sorted(chosen, key=lambda sample: (not sample.answered, sample.task, sample.split, sample.tokens))
