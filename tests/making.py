"""Makes rows and datasets for tests, and tampers with them."""

import json
import random
from collections import Counter

import pyarrow as pa

from longgen.pipeline.generate import prepare
from longgen.pipeline.shard import maker_for
from longgen.registry import task_of
from longgen.storage.dataset import open_dataset
from longgen.storage.files import sha256
from longgen.storage.shards import read_shard, write_shard
from longgen.verification.reading import TaskReader

PLANTED = ("needle", "multi_hop", "ordinal_recall")
SYNTHESIS = ("entity_tracking", "reconciliation", "summarisation", "aggregation", "timeline")


def make_rows(task, rows=20, lengths=("2k",), split="train", options=None, **config):
    """A task entry's rows, each with the re-solver's reading of its prompt."""
    splits = {split: {"rows": rows, "lengths": list(lengths), **(options or {})}}
    recipe, plans = prepare({"tasks": [task], "splits": splits, **config}, ())
    made = [maker_for(recipe).make(spec, Counter()) for spec in plans[split]]
    if "text" in made[0]:
        return [(row, None) for row in made]
    reader = TaskReader(task_of(made[0]), recipe.wording)
    return [(row, reader.read(row["prompt"])) for row in made]


def write_corpus(path, texts, **columns):
    records = ({"id": f"d{n}", "text": text, **{k: v[n] for k, v in columns.items()}} for n, text in enumerate(texts))
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return str(path)


def babble(words, count, seed, gap=" "):
    rng = random.Random(seed)
    return gap.join(rng.choice(words) for _ in range(count))


def all_rows(path):
    dataset = open_dataset(path)
    return [row for split in dataset.splits for row in dataset.rows(split)]


def shard_hashes(manifest):
    return {name: [shard["sha256"] for shard in split["shards"]] for name, split in manifest["splits"].items()}


def tamper(path, split, change):
    """Let `change` edit the rows of a split's first shard, then make the manifest's hash right again."""
    dataset = open_dataset(path)
    shard, entry = dataset.shards(split)[0], dataset.manifest["splits"][split]["shards"][0]
    table = pa.Table.from_batches(list(read_shard(shard)))
    rows = table.to_pylist()
    change(rows)
    write_shard(shard, table.schema, pa.Table.from_pylist(rows, table.schema).to_batches())
    entry.update(sha256=sha256(shard), bytes=shard.stat().st_size)
    (path / "manifest.json").write_text(json.dumps(dataset.manifest))
