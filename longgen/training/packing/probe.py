"""Measuring whether the examples in a trainer's batch can see each other. Importing this needs torch."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from longgen.core.errors import LonggenError

Tokens = NDArray[np.int64]

# Logits for a whole long window would take gigabytes, so an example is compared at this many places.
_PLACES = 64


@dataclass(frozen=True)
class LocatedExample:
    """An example of the dataset, found in a batch at `input_ids[row, start:end]`."""

    row: int
    start: int
    end: int
    labels: Tokens | None

    @property
    def places(self) -> Tokens:
        """The offsets at which logits are compared: the first ones, where a leak is strongest, and a spread."""
        size = self.end - self.start
        spread = np.linspace(0, size - 1, _PLACES // 2, dtype=np.int64)
        return np.union1d(np.arange(min(size, _PLACES // 2)), spread)


def column(dataset: Any, name: str) -> Iterator[Tokens]:
    """Yield each row's list of integers as an array, without the cost of Python lists."""
    for table in dataset.select_columns([name]).with_format("arrow").iter(64):
        for value in table[name]:
            yield value.values.to_numpy().astype(np.int64)


def boundary_column(dataset: Any) -> str | None:
    """Return the name of the column that marks where packed examples start, or None."""
    return next((name for name in ("seq_lengths", "position_ids") if name in dataset.column_names), None)


def examples(dataset: Any) -> Iterator[tuple[Tokens, Tokens | None]]:
    """Yield the ids and labels of each example, with packed rows taken apart."""
    marks = boundary_column(dataset)
    labels = column(dataset, "labels") if "labels" in dataset.column_names else None
    boundaries = column(dataset, marks) if marks else None
    for ids in column(dataset, "input_ids"):
        starts = np.zeros(0, np.int64)
        if boundaries:
            values = next(boundaries)
            starts = np.cumsum(values) if marks == "seq_lengths" else np.flatnonzero(values == 0)
        row_labels = next(labels) if labels else None
        for start, end in pairwise(sorted({0, *starts[starts < len(ids)].tolist(), len(ids)})):
            yield ids[start:end], None if row_labels is None else row_labels[start:end]


def locate(input_ids: Any, known: Iterable[tuple[Tokens, Tokens | None]]) -> list[LocatedExample]:
    """Find the dataset's examples in a batch by their tokens, since a batch that leaks does not mark them."""
    ids = input_ids.cpu().numpy().astype(np.int64)
    rows = [row.tobytes() for row in ids]
    found = []
    for tokens, labels in known:
        needle = tokens.tobytes()
        for number, row in enumerate(rows):
            at = row.find(needle)
            while at >= 0:
                if at % 8 == 0:
                    found.append(LocatedExample(number, at // 8, at // 8 + len(tokens), labels))
                at = row.find(needle, at + 1)
    # A short example may also occur inside a longer one, so the longest are matched first.
    taken = np.zeros(ids.shape, np.bool_)
    placed = []
    for example in sorted(found, key=lambda e: e.start - e.end):
        span = taken[example.row, example.start : example.end]
        if not span.any():
            span[:] = True
            placed.append(example)
    return sorted(placed, key=lambda e: (e.row, e.start))


class _Captured(Exception):
    """Ends a forward pass before the logits of the whole window are built."""


class Probe:
    """Runs batches through the trainer's own `compute_loss`, so the model gets what it gets in training."""

    def __init__(self, trainer: Any) -> None:
        self.trainer = trainer
        model = trainer.accelerator.unwrap_model(trainer.model)
        self.model = model.get_base_model() if hasattr(model, "get_base_model") else model  # under PEFT
        self.model_inputs: dict[str, Any] = {}

    @contextmanager
    def _measuring(self) -> Iterator[None]:
        modes = {module: module.training for module in self.trainer.model.modules()}
        self.trainer.model.eval()  # dropout would differ between passes
        try:
            with torch.no_grad(), self.trainer.accelerator.autocast():
                yield
        finally:
            for module, training in modes.items():
                module.training = training

    def _logits(self, hidden: Any, places: Tokens) -> Any:
        head = self.model.get_output_embeddings()
        return head(hidden[torch.from_numpy(places)].to(head.weight.device)).float().cpu()

    def _hidden(self, batch: Mapping[str, Any]) -> Any:
        captured = []

        def capture(_module: Any, _args: Any, kwargs: dict[str, Any], output: Any) -> None:
            cache_used = isinstance(output, Mapping) and bool(output.keys() & {"cache", "past_key_values"})
            self.model_inputs = {**kwargs, "cache_used": cache_used}
            captured.append(output[0])
            raise _Captured

        inputs = dict(self.trainer._prepare_inputs(dict(batch)))
        if any(getattr(part, "gradient_checkpointing", False) for part in (self.trainer.args, *self.model.modules())):
            inputs["use_cache"] = False  # as checkpointing has it in training mode
        with self.model.base_model.register_forward_hook(capture, with_kwargs=True), suppress(_Captured):
            self.trainer.compute_loss(self.trainer.model, inputs)
        if not captured:
            raise LonggenError(
                "The trainer's compute_loss never called the model's decoder, so its logits cannot be "
                "compared. Check a trainer whose model is a transformers causal language model."
            )
        return captured[0]

    def differences(self, batch: Mapping[str, Any], placed: list[LocatedExample]) -> tuple[float, float]:
        """Return the largest change in a logit when an example is run alone, and when its neighbours are swapped."""
        ids = batch["input_ids"]
        alone, swapped = [0.0], [0.0]
        with self._measuring():
            packed = self._hidden(batch)

            def change(example: LocatedExample, hidden: Any) -> float:
                before = self._logits(packed[example.row, example.start : example.end], example.places)
                return float((self._logits(hidden, example.places) - before).abs().max())

            for example in placed:
                tokens = ids[example.row, example.start : example.end][None].to(packed.device)
                alone.append(change(example, self.model.base_model(input_ids=tokens, use_cache=False)[0][0]))
            # Every other example is swapped at a time, so two passes cover every seam.
            for parity in (0, 1):
                watched = [example for example in placed[1 - parity :: 2] if example.start]
                if watched:
                    hidden = self._hidden({**batch, "input_ids": self._swap(ids, placed[parity::2])})
                    swapped += [change(e, hidden[e.row, e.start : e.end]) for e in watched]
        return float(np.max(alone)), float(np.max(swapped))  # unlike max(), this keeps a NaN

    def _swap(self, ids: Any, replaced: list[LocatedExample]) -> Any:
        """Replace the examples with random tokens. Their last tokens stay, since a model may find seams by EOS."""
        vocabulary = self.model.config.get_text_config().vocab_size
        generator = torch.Generator().manual_seed(0)
        ids = ids.clone()
        for example in replaced:
            size = max(example.end - example.start - 2, 1)
            other = torch.randint(vocabulary // 8, vocabulary // 2, (size,), generator=generator)
            ids[example.row, example.start : example.start + size] = other.to(ids.device)
        return ids
