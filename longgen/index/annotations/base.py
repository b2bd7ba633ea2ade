"""Builds, stores and memory-maps an annotation of a corpus."""

import inspect
import shutil
import sys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any, Self, cast

import numpy as np
from numpy.typing import NDArray

from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.seeding import fingerprint
from longgen.index import store
from longgen.index.corpus import Corpus

Arrays = Mapping[str, NDArray[Any]]

_JOB_TOKENS = 1_000_000
_TOKENS_WORTH_A_WORKER = 4_000_000


class Annotation(ABC):
    """Named arrays of facts about a corpus's documents, kept in its index.

    A subclass defines `annotate`, and methods that look things up in `arrays`. A task lists it in its `annotations`,
    and gets it with `of`. Proofs must not read it, or a mistake here would confirm itself.

    Attributes:
        corpus: The corpus.
        arrays: What `combine` returned, memory-mapped.
    """

    def __init__(self, corpus: Corpus, arrays: Arrays) -> None:
        self.corpus, self.arrays = corpus, arrays

    @classmethod
    @abstractmethod
    def annotate(cls, corpus: Corpus, documents: range) -> Arrays:
        """Return the arrays for some consecutive documents, of any type and on either side. Workers run this."""

    @classmethod
    def combine(cls, corpus: Corpus, parts: Iterable[Arrays]) -> Arrays:
        """Return the arrays to store, given what `annotate` returned, in order. By default they are concatenated."""
        lists = defaultdict(list)
        for part in parts:
            for name, values in part.items():
                lists[name].append(values)
        return {name: np.concatenate(lists.pop(name)) for name in list(lists)}

    @classmethod
    def further_rules(cls, corpus: Corpus) -> list[Any]:
        """Return what the arrays depend on besides this class's file and the languages. A change rebuilds them."""
        return []

    @classmethod
    def of(cls, corpus: Corpus, executor: Executor | None = None) -> Self:
        """Return a corpus's annotation, which is built first if it is missing or damaged."""
        if cls not in corpus.annotations:
            rules = [version("longgen"), inspect.getsource(sys.modules[cls.__module__]), corpus.languages.reading_rules]
            rules += cls.further_rules(corpus)
            folder = corpus.folder / "annotations" / f"{cls.__name__}-{fingerprint(rules)}"
            if store.damaged_file(folder):
                with store.locked(folder.with_suffix(".lock")):
                    if store.damaged_file(folder):
                        cls._build(corpus, folder, executor or Executor())
            arrays = {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}
            corpus.annotations[cls] = cls(corpus, arrays)
        return cast(Self, corpus.annotations[cls])

    @classmethod
    def _build(cls, corpus: Corpus, folder: Path, executor: Executor) -> None:
        ends = corpus.lengths.cumsum()
        edges = [0, *(np.flatnonzero(np.diff(ends // _JOB_TOKENS)) + 1).tolist(), len(corpus)]
        jobs = [range(first, last) for first, last in pairwise(edges)]
        parts = executor.run(
            partial(cls.annotate, corpus), jobs, max_useful_workers=int(ends[-1]) / _TOKENS_WORTH_A_WORKER
        )
        with progress(f"Annotating {cls.__name__.lower()}", len(corpus), "documents") as advance:

            def counted() -> Iterable[Arrays]:
                for job, part in zip(jobs, parts, strict=True):
                    advance(len(job))
                    yield part

            arrays = cls.combine(corpus, counted())
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, values in arrays.items():
            np.save(folder / name, values, allow_pickle=False)
        store.seal(folder)
