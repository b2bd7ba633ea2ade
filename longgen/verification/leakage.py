"""Leakage between a dataset's splits, and between it and another dataset."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from longgen.core.rows import Row
from longgen.sizing.forms import Chat
from longgen.sizing.sources import DataSource
from longgen.storage.dataset import StoredDataset
from longgen.storage.shards import read_shard
from longgen.verification.traces import Overlap, Traces

_EXAMPLES = 3
_ROWS_AT_ONCE = 1000


def listed_documents(shard: Path) -> Traces:
    """The documents of all a shard's rows. This costs little, so it covers rows outside a sample too."""
    traces = Traces()
    for batch in read_shard(shard):
        if "doc_ids" in batch.schema.names:
            traces.doc_ids.update(batch["doc_ids"].flatten().unique().to_pylist())
    return traces


def foreign_traces(location: str | Path) -> Iterator[Traces]:
    """The text of a dataset that longgen did not write, all its splits, a part at a time."""
    for split in DataSource(location, "train").splits:
        examples = (example for example, _ in DataSource(location, split).read(lambda example: None))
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
    mine, theirs = ((dataset.manifest.get("corpus") or {}).get("fingerprint") for dataset in (one, other))
    return mine is not None and mine == theirs


def describe(held_out: str, train: str, overlap: Overlap, *, ids_agree: bool, only: str = "") -> dict[str, Any]:
    """One comparison's counts, with a few examples of whatever is shared."""
    found = {what: items for what, items in overlap.found(same_corpus=ids_agree).items() if what == (only or what)}
    return {
        "held_out": held_out,
        "train": train,
        "shared": {what: len(items) for what, items in found.items()},
        "examples": {what: items[:_EXAMPLES] for what, items in found.items() if items},
    }
