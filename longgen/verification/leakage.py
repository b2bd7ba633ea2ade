"""Leakage between a dataset's splits, and between it and another dataset.

Held-out splits are kept in memory as traces, and `train` splits are streamed past them.
"""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from longgen.core.rows import Row
from longgen.models.tokens import Tokenizer
from longgen.reading.files.splits import find_test_files
from longgen.reading.syntax.languages import is_code
from longgen.training.examples.chats import Chat
from longgen.training.examples.sources import DataSource
from longgen.verification.scan import DatasetScan
from longgen.verification.sources import SourceDocuments
from longgen.verification.traces import Overlap, Traces

_EXAMPLES = 3
_ROWS_AT_ONCE = 1000


def foreign_traces(location: str | Path) -> Iterator[Traces]:
    """Yield the traces of every split of a dataset that longgen did not write, in batches of rows."""
    for split in DataSource(location, "train").splits:
        examples = (example for example, _ in DataSource(location, split).read(lambda content: None))
        while part := list(islice(examples, _ROWS_AT_ONCE)):
            traces = Traces()
            for example in part:
                content = example.content
                if isinstance(content, Chat):
                    content = "\n\n".join(str(message.get("content") or "") for message in content.messages)
                if isinstance(content, str):
                    traces.add(Row({"id": example.id, "text": content}), None)
            yield traces


def _overlaps(splits: Mapping[str, Traces], *, same_corpus: bool) -> dict[str, Overlap]:
    return {split: Overlap(traces, same_corpus=same_corpus) for split, traces in splits.items()}


def _describe(held_out: str, train: str, overlap: Overlap, *, rows_only: bool = False) -> dict[str, Any]:
    """Return one comparison's counts, with a few examples of what is shared."""
    found = {what: items for what, items in overlap.found().items() if what == "rows" or not rows_only}
    return {
        "held_out": held_out,
        "train": train,
        "shared": {what: len(items) for what, items in found.items()},
        "examples": {what: items[:_EXAMPLES] for what, items in found.items() if items},
    }


def find_leakage(scan: DatasetScan, other: DatasetScan | str | None, tokenizer: Tokenizer) -> Iterator[dict[str, Any]]:
    """Yield the result of each comparison. This reads every chosen row of `scan` once, and checks it on the way.

    Args:
        scan: The dataset that is verified.
        other: A longgen dataset to compare it with, the location of any other dataset, or None.
        tokenizer: The tokenizer of `scan`.
    """
    held_out, other_held_out, same_corpus = scan.held_out_traces(tokenizer), {}, False
    other_name, other_train = str(other), foreign_traces(str(other))
    if isinstance(other, DatasetScan):
        other_name, other_train = str(other.dataset.path), other.train_traces(None)
        other_held_out = {f"{other_name}/{split}": traces for split, traces in other.held_out_traces(None).items()}
        mine, theirs = ((one.dataset.manifest.get("corpus") or {}).get("fingerprint") for one in (scan, other))
        same_corpus = mine is not None and mine == theirs
    # Two training sets may share documents and names, so only their rows are compared. But a lone `train` split
    # may be meant as an eval set, so against a foreign dataset it is compared in full.
    train_rows_only = bool(held_out) or isinstance(other, DatasetScan)

    train = Traces()
    with_train = _overlaps(held_out, same_corpus=True) | _overlaps(other_held_out, same_corpus=same_corpus)
    for traces in scan.train_traces(tokenizer, traced=bool(held_out) or other is not None):
        for overlap in with_train.values():
            overlap.add(traces)
        if other is not None:
            train.merge(Traces(rows=traces.rows) if train_rows_only else traces)
    if "train" in scan.dataset.splits:
        yield from (_describe(split, "train", overlap) for split, overlap in with_train.items())
        held_out["train"] = train

    if other is not None:
        with_other = _overlaps(held_out, same_corpus=same_corpus)
        # Two held-out sets, too, may share documents and names, but not rows.
        for traces in chain((Traces(rows=traces.rows) for traces in other_held_out.values()), other_train):
            for overlap in with_other.values():
                overlap.add(traces)
        for split, overlap in with_other.items():
            yield _describe(split, other_name, overlap, rows_only=split == "train" and train_rows_only)


def trained_test_documents(scan: DatasetScan, sources: SourceDocuments | None) -> list[str]:
    """Return the ids of the training documents that come from a test file of the user's own.

    The corpus says which those are. Without it, they are the ones whose ids name such a file.
    """
    trained = scan.doc_ids.get("train", set())
    if sources:
        return sorted(trained & sources.test_ids())
    files = {name: str(name).rpartition("#")[0] or str(name) for ids in scan.doc_ids.values() for name in ids}
    listed = (scan.dataset.manifest.get("corpus") or {}).get("test_files")
    if listed is None:  # the manifest does not list them
        listed = [name for name in find_test_files(sorted(set(files.values()))) if not is_code(name)]
    tests = set(listed)
    return sorted(name for name in trained if files[name] in tests)
