"""What a dataset holds, gathered in one pass over its rows."""

from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from longgen.core.errors import InputError
from longgen.core.progress import progress
from longgen.core.rows import Row
from longgen.core.units import format_length, power_of_two
from longgen.evaluate.questions import DEPTH_BANDS, depth_band
from longgen.reporting.excerpts import Piece, clipped, evidence_depths, excerpt
from longgen.sizing.histogram import doubling_edges, histogram
from longgen.storage.dataset import StoredDataset

_COMPLETION_CHARACTERS = 2000
_MOST_MARKERS = 100


@dataclass(frozen=True)
class SampleRow:
    """A row as the report shows it, with its evidence's depths and its excerpt."""

    id: str
    split: str
    task: str
    tokens: int
    depths: list[float]
    pieces: list[Piece]
    completion: str


@dataclass
class SplitSurvey:
    """One split's statistics and sample rows. `depths` counts evidence by length bucket and by depth band."""

    name: str
    window: int = 0
    lengths: "array[int]" = field(default_factory=lambda: array("q"))
    tasks: Counter[tuple[str, str]] = field(default_factory=Counter)
    depths: dict[int, Counter[str | None]] = field(default_factory=lambda: defaultdict(Counter))
    samples: dict[tuple[str, int], SampleRow] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        """Count a row, and keep it as a sample if it is the first of its task and length bucket."""
        task, bucket = row.task or "external", power_of_two(row.n_tokens)
        self.window = max(self.window, row.target_tokens or bucket)
        self.lengths.append(row.n_tokens)
        self.tasks[row.kind or "external", task] += 1
        depths = evidence_depths(row)
        for depth in depths:
            self.depths[bucket][depth_band(depth)] += 1
        if (task, bucket) not in self.samples and (row.prompt or row.text):
            completion = "\n\n".join(filter(None, [row.reasoning, *(turn["content"] for turn in row.completion)]))
            self.samples[task, bucket] = SampleRow(
                id=row.id or f"row {len(self.lengths)}",
                split=self.name,
                task=task,
                tokens=row.n_tokens,
                depths=depths[:_MOST_MARKERS],
                pieces=list(excerpt(row)),
                completion=clipped(completion, _COMPLETION_CHARACTERS),
            )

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


def survey(dataset: StoredDataset, window: int | None) -> list[SplitSurvey]:
    """Read every row once, and return a survey per split. `window` overrides each split's longest target."""
    surveys = [SplitSurvey(name) for name in dataset.splits]
    with progress("Reading", sum(map(dataset.n_rows, dataset.splits))) as advance:
        for split in surveys:
            for row in map(Row, dataset.rows(split.name)):
                if row.columns.get("n_tokens") is None:
                    raise InputError(
                        f"The rows of {dataset.path} have no n_tokens. Report on the dataset that it was made from, "
                        "or use `longgen lengths`, which reads any dataset."
                    )
                split.add(row)
                advance(1)
            split.window = window or split.window
    return surveys


def choose_samples(surveys: list[SplitSurvey], count: int) -> list[SampleRow]:
    """Choose rows from every task and split in turn: the shortest first, then the longest, then those between."""
    lines = defaultdict(list)
    for split in surveys:
        for (task, _), sample in sorted(split.samples.items()):
            lines[task, split.name].append(sample)
    turns = zip_longest(*([first, *reversed(rest)] for _, (first, *rest) in sorted(lines.items())))
    chosen = [sample for sample in chain.from_iterable(turns) if sample][:count]
    return sorted(chosen, key=lambda sample: (sample.task, sample.split, sample.tokens))
