"""Leakage between a dataset's splits, and between it and another dataset.

Held-out splits are kept in memory as traces, and `train` splits are streamed past them.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from longgen.core.rows import Row
from longgen.models.tokens import Tokenizer
from longgen.reading.files.splits import find_test_files
from longgen.reading.syntax.languages import is_code
from longgen.storage.dataset import StoredDataset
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


def same_corpus(one: StoredDataset, other: StoredDataset) -> bool:
    """Return whether two datasets were made from one corpus, so that their document ids can be compared."""
    mine, theirs = ((dataset.manifest.get("corpus") or {}).get("fingerprint") for dataset in (one, other))
    return mine is not None and mine == theirs


def describe(held_out: str, train: str, overlap: Overlap, *, only: str = "") -> dict[str, Any]:
    """Return one comparison's counts, with a few examples of what is shared. `only` keeps one type of trace."""
    found = {what: items for what, items in overlap.found().items() if what == (only or what)}
    return {
        "held_out": held_out,
        "train": train,
        "shared": {what: len(items) for what, items in found.items()},
        "examples": {what: items[:_EXAMPLES] for what, items in found.items() if items},
    }


def find_leakage(own: DatasetScan, other: DatasetScan | str | None, tokenizer: Tokenizer) -> Iterator[dict[str, Any]]:
    """Yield the result of each comparison. This reads every chosen row of `own` once, and checks it on the way.

    Args:
        own: The dataset that is verified.
        other: A longgen dataset to compare it with, the location of any other dataset, or None.
        tokenizer: The tokenizer of `own`.
    """
    held_out = own.gather(own.held_out, tokenizer)
    other_held_out = other.gather(other.held_out, None) if isinstance(other, DatasetScan) else {}
    ids_agree = isinstance(other, DatasetScan) and same_corpus(own.dataset, other.dataset)
    inside, across = _overlaps(held_out, same_corpus=True), _overlaps(other_held_out, same_corpus=ids_agree)
    # Two training sets may share documents and names, so only their rows are compared. But a lone `train` split
    # may be meant as an eval set, so against a foreign dataset it is compared in full.
    train_rows_only = bool(held_out) or isinstance(other, DatasetScan)

    train = Traces()
    for traces in own.train_traces(tokenizer, traced=bool(held_out) or other is not None):
        _add_to([*inside.values(), *across.values()], traces)
        if other is not None:
            train.merge(Traces(rows=traces.rows) if train_rows_only else traces)

    if own.has_train:
        yield from _against_own_train(inside, other, across)
    if other is not None:
        splits = {**held_out, "train": train} if own.has_train else held_out
        yield from _against_other(_overlaps(splits, same_corpus=ids_agree), other, other_held_out, train_rows_only)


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


def _overlaps(splits: Mapping[str, Traces], *, same_corpus: bool) -> dict[str, Overlap]:
    return {split: Overlap(traces, same_corpus=same_corpus) for split, traces in splits.items()}


def _add_to(overlaps: Iterable[Overlap], traces: Traces) -> None:
    for overlap in overlaps:
        overlap.add(traces)


def _against_own_train(
    inside: Mapping[str, Overlap], other: DatasetScan | str | None, across: Mapping[str, Overlap]
) -> Iterator[dict[str, Any]]:
    """Describe what a train split shares with its held-out splits (`inside`) and with `other`'s (`across`)."""
    for split, overlap in inside.items():
        yield describe(split, "train", overlap)
    if isinstance(other, DatasetScan):
        for split, overlap in across.items():
            yield describe(f"{other.dataset.path}/{split}", "train", overlap)


def _against_other(
    overlaps: Mapping[str, Overlap],
    other: DatasetScan | str,
    other_held_out: Mapping[str, Traces],
    train_rows_only: bool,
) -> Iterator[dict[str, Any]]:
    """Stream the other dataset past each of the verified dataset's splits, and describe what they share."""
    for traces in other_held_out.values():  # two held-out sets may share documents and names, but not rows
        _add_to(overlaps.values(), Traces(rows=traces.rows))
    if isinstance(other, str):
        name, streamed = other, foreign_traces(other)
    else:
        name, streamed = str(other.dataset.path), other.train_traces(None)
    for traces in streamed:
        _add_to(overlaps.values(), traces)
    for split, overlap in overlaps.items():
        only = "rows" if split == "train" and train_rows_only else ""
        yield describe(split, name, overlap, only=only)
