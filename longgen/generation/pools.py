"""Chooses the documents that each task draws on in each split: those of the sources and types that suit it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from longgen.core.documents import DocumentType
from longgen.generation.config import Config
from longgen.index.corpus import Corpus
from longgen.index.side import Side
from longgen.tasks.base.task import TaskOptions
from longgen.tasks.registry import find_task


class Pool(NamedTuple):
    """Some of a side's documents, and their weight among a task's pools. With no sources or types, it has them all."""

    sources: tuple[str, ...] = ()
    types: tuple[DocumentType, ...] = ()
    weight: float = 1

    def side(self, corpus: Corpus, split: str) -> Side:
        """Return the pool's documents for a split."""
        return corpus.side(split != "train", self.sources, self.types)


Pools = Mapping[str, Mapping[int, Sequence[Pool]]]
"""For each split, the pools of each of its tasks, by the task's number in the config."""


def choose_pools(config: Config, corpus: Corpus | None) -> tuple[Pools, list[str]]:
    """Return every task's pools, and notes on the sources that cannot be used as the config asks."""
    pools: dict[str, dict[int, list[Pool]]] = {name: {} for name in config.splits}
    notes = []
    for split in config.splits:
        for task, entry in config.tasks_of(split).items():
            if corpus and entry.source == "corpus":
                pools[split][task], on_task = _pools_of(entry, split, config, corpus)
                notes += on_task
            else:
                pools[split][task] = [Pool()]
    return pools, list(dict.fromkeys(notes))


def _pools_of(entry: TaskOptions, split: str, config: Config, corpus: Corpus) -> tuple[list[Pool], list[str]]:
    task, named = find_task(entry.name), tuple(entry.corpus or ())
    needed = 1 if config.corpus.repeat else max(band.high for band in config.splits[split].bands)
    weights = {name: weight for name, weight in config.corpus.source_weights().items() if not named or name in named}
    types, notes = task.document_types, []
    if task.is_on_prose():
        prose, everything = (Pool(named, kinds).side(corpus, split).tokens for kinds in (types, ()))
        if prose < min(needed, everything):
            types = ()
            notes.append(f"{task.name} suits prose, but the split '{split}' has too little, so it uses other text too.")
    suited = [Pool((name,), types, weight) for name, weight in weights.items()]
    suited = [pool for pool in suited if any(pool.side(corpus, side).tokens for side in ("train", "test"))]
    if not (able := [pool for pool in suited if pool.side(corpus, split).tokens >= needed]):
        return [Pool(named, types)], notes
    return able, notes + [
        f"The source '{pool.sources[0]}' has too few tokens for {task.name} in the split '{split}', "
        "so its share goes to the others."
        for pool in suited
        if pool not in able
    ]
