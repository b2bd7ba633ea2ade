"""Makes rows and datasets for tests, and tampers with them."""

import json
import random

import pyarrow as pa

from longgen.core.checksums import with_checksum
from longgen.core.rows import Row
from longgen.generation.drawing import make_row
from longgen.generation.generate import prepare
from longgen.reading.files.shard_hashes import sha256
from longgen.storage.companions import card_header, companion_files
from longgen.storage.dataset import open_dataset
from longgen.storage.shards import read_shard, write_shard
from longgen.tasks.grading import score_gold
from longgen.tasks.registry import find_task
from longgen.verification.prompts import PromptReader, derive
from longgen.verification.shard import Findings, check_label
from longgen.wording.files import load_wording

PLANTED = ("needle", "multi_hop", "ordinal_recall")
WORDS = ["river", "stone", "market", "window", "harvest", "letter", "engine", "valley", "winter", "copper"]
SYNTHESIS = ("entity_tracking", "reconciliation", "summarisation", "aggregation", "timeline")


def make_rows(task, rows=20, lengths=("2k",), split="train", options=None, **config):
    """A task entry's rows, as their columns, each with its prompt as `verify` reads it."""
    splits = {split: {"rows": rows, "lengths": list(lengths), **(options or {})}}
    maker, plans, _ = prepare({"tasks": [task], "splits": splits, **config}, ())
    made, reader = [make_row(maker, spec) for spec in plans[split]], PromptReader(maker.recipe.wording)
    return [(row.columns, reader.read(row)[1] if row.prompt else None) for row in made]


def score_row(row, reply, finish_reason=None):
    """Score a reply to a row that is given as its columns."""
    return score_gold(Row(row).gold, reply, finish_reason)


def label_faults(row, prompt, findings=None):
    """What `verify` finds wrong with a row's label, by check."""
    row = Row(row)
    faults = check_label(row, find_task(row.gold.task), prompt, findings or Findings(""), exact=True)
    return {check: found for check, found in faults.items() if found}


def findings_for(rows):
    """Check that every label of `make_rows` is proved, and return what `verify` measured."""
    findings = Findings("")
    for row, prompt in rows:
        assert not label_faults(row, prompt, findings), row["id"]
    assert findings.resolved == len(rows)
    return findings


def solve(name, text, question):
    """A task's answer to a question on one document."""
    content = f"Read.\n\n[Document 1] A\n\n{text}\n\n[End of documents]\n\n{question}"
    return derive(
        *PromptReader(load_wording()).read(Row({"task": name, "prompt": [{"role": "user", "content": content}]}))
    )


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
    """Let `change` edit the rows of a split's first shard, then make the other files agree with it again."""
    dataset = open_dataset(path)
    shard, entry = dataset.shards(split)[0], dataset.manifest["splits"][split]["shards"][0]
    table = pa.Table.from_batches(list(read_shard(shard)))
    rows = table.to_pylist()
    change(rows)
    write_shard(shard, table.schema, pa.Table.from_pylist(rows, table.schema).to_batches())
    digest = sha256(shard)
    entry.update(
        path=entry["path"].replace(entry["sha256"][:16], digest[:16]), sha256=digest, bytes=shard.stat().st_size
    )
    shard.rename(path / entry["path"])
    save_manifest(path, dataset.manifest)


def save_manifest(path, manifest):
    """Write an edited manifest, with the files that follow from it."""
    files = {**companion_files(manifest), "README.md": card_header(manifest), "manifest.json": with_checksum(manifest)}
    for name, content in files.items():
        (path / name).write_text(content if isinstance(content, str) else json.dumps(content))
