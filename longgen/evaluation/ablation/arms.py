"""The arms of an ablation: each one's examples, and those that a run trains on within the token budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from longgen.core.errors import InputError, nearest
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint, seed_sequence
from longgen.evaluation.ablation.comparisons import UNTRAINED
from longgen.storage.dataset import open_dataset
from longgen.tasks.base.markers import markers_by_language
from longgen.tasks.model_prompts import evidence_alone
from longgen.training.derived import check_columns_used
from longgen.training.examples.encoding import Encoder
from longgen.training.examples.forms import interpret
from longgen.training.examples.sources import DataSource
from longgen.training.examples.tokenised import Chunk, chunks
from longgen.training.packing.bins import Packs
from longgen.training.packing.pack import Examples, spooled
from longgen.training.spool import open_spool

MOST_DEFAULT_STEPS = 1000


@dataclass(frozen=True)
class Arm:
    """One dataset to train on.

    Attributes:
        name: Its name in the results.
        source: Where its rows come from.
        examples: Its encoded rows.
        fingerprint: A digest of those.
        control_of: For a control, the arm whose questions it asks with only their evidence as context.
    """

    name: str
    source: DataSource
    examples: Examples
    fingerprint: str
    control_of: "Arm | None" = None

    def rows_for(self, tokens: int, seed: int) -> list[int]:
        """Return whole rows in a random order, up to a number of tokens. A control has the rows of its arm."""
        lengths = (self.control_of or self).examples.lengths
        chosen = []
        for row in np.random.default_rng(seed_sequence(seed, "ablate")).permutation(len(lengths)).tolist():
            if lengths[row] <= tokens:
                chosen.append(row)
                tokens -= int(lengths[row])
        return chosen


@dataclass(frozen=True)
class Budget:
    """The tokens and the optimiser steps of every run."""

    tokens: int
    steps: int

    def plan(self, arm: Arm, seed: int) -> Packs:
        """Return the rows of each of a run's steps."""
        rows = arm.rows_for(self.tokens, seed)
        if len(rows) < self.steps:
            raise InputError(
                f"{self.tokens:,} tokens of {arm.source.label} are {len(rows):,} rows, too few for {self.steps:,} "
                "steps. Lower --steps, or raise --tokens."
            )
        return Packs(np.array(rows), np.arange(self.steps + 1) * len(rows) // self.steps)


def choose_budget(arms: Sequence[Arm], tokens: int | None, steps: int | None) -> Budget:
    """Return the budget. By default it has all of the smallest dataset, and steps about as large as the longest row."""
    datasets = [arm for arm in arms if not arm.control_of]
    smallest = min(datasets, key=lambda arm: arm.examples.lengths.sum())
    available = int(smallest.examples.lengths.sum())
    if tokens and tokens > available:
        raise InputError(
            f"--tokens is {tokens:,}, and {smallest.source.label} has only {available:,}. "
            "No row is used twice, so lower --tokens or make more rows."
        )
    tokens = tokens or available
    longest = max(datasets, key=lambda arm: arm.examples.lengths.max())
    if (length := int(longest.examples.lengths.max())) > tokens:
        raise InputError(
            f"{longest.source.label} has a row of {length:,} tokens, more than the budget of {tokens:,}. "
            "No row is cut, so raise --tokens, with larger datasets if need be."
        )
    return Budget(tokens, steps or min(tokens // length, MOST_DEFAULT_STEPS))


def _evidence_only(source: DataSource, encoder: Encoder) -> Iterator[Chunk]:
    """Yield the rows that `chunks` does, in the same order, with each question's context cut to its evidence."""
    if source.manifest.get("form") in ("tokenised", "packed") or not source.manifest:
        raise InputError(f"--control needs rows that mark their evidence, and {source.label} has none. Remove it.")
    markers, any_cut = markers_by_language(open_dataset(source.location).wording()), False
    for example, tokens in source.read(encoder.encode):
        if (row := Row(example.fields)).is_graded:
            prompt = evidence_alone(row, markers.get(row.meta.language, markers["en"]))
            cut = row.updated(prompt=prompt if row.is_chat else prompt[0]["content"])
            tokens, any_cut = encoder.encode(interpret(cut.columns, source.columns)[1]), True
        yield Chunk(tokens, np.array([len(tokens)]), pa.array([example.id], pa.large_string()))
    if not any_cut:
        raise InputError(f"--control needs questions, and {source.label} has none. Remove it.")


def _names(sources: Sequence[DataSource]) -> list[str]:
    """Name each dataset by the end of its path, or by all of it if need be. One that is given again is numbered."""
    names, used = [], Counter([UNTRAINED])
    for source in sources:
        is_ambiguous = any(other.name == source.name and other.label != source.label for other in sources)
        used[name := source.label if is_ambiguous else source.name] += 1
        names.append(name if used[name] == 1 else f"{name} ({used[name]})")
    return names


def read_arms(
    sources: Sequence[DataSource], controls: Sequence[str | Path], encoder: Encoder, near: Path, stack: ExitStack
) -> list[Arm]:
    """Encode each dataset, and each control, into a temporary file on the disk of `near` that lasts with `stack`."""
    arms = []
    for source, name in zip(sources, _names(sources), strict=True):
        examples = spooled(chunks(source, encoder), stack.enter_context(open_spool(near)))
        arms.append(Arm(name, source, examples, source.fingerprint()))
    check_columns_used(sources)
    by_name = {str(Path(arm.source.location)): arm for arm in arms} | {arm.name: arm for arm in arms}
    for wanted in controls:
        if (arm := by_name.get(str(Path(wanted)))) is None:
            raise InputError(
                f"--control is '{wanted}', which is not among the datasets. {nearest(str(wanted), by_name)}"
            )
        if all(other.control_of is not arm for other in arms):
            examples = spooled(_evidence_only(arm.source, encoder), stack.enter_context(open_spool(near)))
            digest = fingerprint([arm.fingerprint, "evidence only"])
            arms.append(Arm(f"{arm.name}, evidence only", arm.source, examples, digest, arm))
    return arms
