"""A config's `mix`: the generated `train` split blended with other datasets."""

import math
import posixpath
import shutil
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.core.row_format import AnswerOptions, FormatOptions
from longgen.generation.config import DOCUMENTS, GENERATED, MIXED, Config
from longgen.generation.manifest import write_card
from longgen.generation.plan import Slots
from longgen.generation.recipe import Recipe
from longgen.reading.files.own_output import FAILURES, HELD_OUT, WORDING
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import Run
from longgen.storage.shards import read_shard
from longgen.storage.writer import DatasetWriter, Receipt
from longgen.tasks.prose.documents import DocumentsOptions
from longgen.training.resampling.mix import mix

_LENGTH_MARGIN = 1.07  # rows fall short of their targets by up to 64 tokens in 1k


def _quota(config: Config, name: str) -> int:
    """Return the most tokens that a part of the mix can need.

    Plain text has loss on every token, so its share of the tokens is at most that of the loss. Questions may take all.
    """
    assert config.mix
    if config.mix.by == "loss" and name == GENERATED:
        return config.mix.tokens
    return math.ceil(config.mix.tokens * config.mix_shares[name] / sum(config.mix_shares.values()))


def check_supply(config: Config, train: Slots) -> None:
    """Raise `InputError` if the planned `train` split has too few tokens for its share of the mix."""
    if config.mix and not config.mix.repeat and train.tokens < (quota := _quota(config, GENERATED)):
        raise InputError(
            f"The mix needs {quota:,} generated tokens, and the train split has {train.tokens:,}. "
            f"Set splits.train.tokens to {int(quota * _LENGTH_MARGIN)}, lower mix.tokens, or set mix.repeat: true."
        )


def documents_config(config: Config, part: str) -> Config:
    """Return a config that generates enough plain text for one part of the mix: `documents`, or a named source."""
    assert config.mix
    train = config.splits["train"]
    tokens = int(_quota(config, part) * _LENGTH_MARGIN) + 2 * max(band.high for band in train.bands)
    sized = {"rows": None, "tokens": tokens, "reserve": 0, "tasks": None, "format": AnswerOptions()}
    split = train.model_copy(update=sized)
    sources, mixed = None if part == DOCUMENTS else [part], config.mix.mix_collections
    tasks = [DocumentsOptions(name=DOCUMENTS, source="corpus", corpus=sources, mix_collections=mixed)]
    plain: dict[str, Any] = {"mix": None, "model": None, "format": FormatOptions(), "chat_template_kwargs": {}}
    return config.model_copy(update={"tasks": tasks, "splits": {"train": split}, **plain})


def _copy_split(writer: DatasetWriter, dataset: StoredDataset, split: str, schema: pa.Schema) -> list[Receipt]:
    """Stage a split's shards in the output, adding a `source` column if the schema has one."""

    def fitted(batch: pa.RecordBatch) -> pa.RecordBatch:
        if "source" in schema.names and "source" not in batch.schema.names:
            return batch.append_column("source", pa.array([GENERATED] * batch.num_rows))
        return batch

    shards = enumerate(dataset.shards(split))
    return [writer.write_shard(split, n, schema, map(fitted, read_shard(shard))) for n, shard in shards]


def blend(recipe: Recipe, writer: DatasetWriter) -> dict[str, Any]:
    """Publish the mix of the datasets in the work folder and any others, and return its manifest.

    `datasets` needs the same columns in all splits. So where mixing changes the columns of `train`, the held-out
    splits become a dataset of their own in a folder inside it.
    """
    config, run = recipe.config, writer.run
    assert config.mix
    places = {name: name if name in config.mixed_others else str(run.work / name) for name in config.mix_shares}
    result = mix(
        {places[name]: share for name, share in config.mix_shares.items()},
        out=run.work / MIXED,
        tokenizer=config.tokenizer,
        tokens=config.mix.tokens,
        by=config.mix.by,
        seed=config.seed,
        repeat=config.mix.repeat,
    )
    generated, mixed = open_dataset(places[GENERATED]), open_dataset(run.work / MIXED)
    names = {place: name for name, place in places.items()}
    sources = {names.get(place, place): source for place, source in result["sources"].items()}
    held_out = {name: split for name, split in generated.manifest["splits"].items() if name != "train"}
    base = {key: value for key, value in generated.manifest.items() if key not in ("fingerprint", "libraries")}
    mixed_schema, schema = next(mixed.batches("train")).schema, recipe.schema.append(pa.field("source", pa.string()))
    receipts = _copy_split(writer, mixed, "train", mixed_schema)
    _stage_beside(run, generated)
    kept = [receipt for name in held_out for receipt in _copy_split(writer, generated, name, schema)]
    if mixed_schema == schema:
        receipts += kept
    elif held_out:
        manifest = {**base, "splits": held_out}
        _stage_beside(run, generated, HELD_OUT)
        writer.stage_dataset(kept, manifest, write_card(manifest), HELD_OUT)
        held_out = {}
    before = generated.manifest["splits"]["train"]
    train = {
        "held_out": False,
        "tokens": result["tokens"],
        "supervised_tokens": result["supervised_tokens"],
        "sources": sources,
        "altered": before["altered"],
        "window": max(row["n_tokens"] for row in mixed.rows("train", ["n_tokens"])),
        "generated": {key: value for key, value in before.items() if key != "shards"},
    }
    manifest = {**base, "command": "mix", "form": result["form"], "splits": {"train": train, **held_out}}
    manifest["canary"] = base["canary"] if held_out else None
    return writer.finish(receipts, manifest, write_card(manifest))


def _stage_beside(run: Run, dataset: StoredDataset, subfolder: str = "") -> None:
    """Stage copies of the wording and the model's failures that lie beside a dataset's manifest."""
    for file in (dataset.path / name for name in (FAILURES, WORDING)):
        if file.exists():
            with run.staging(posixpath.join(subfolder, file.name)) as staged:
                shutil.copyfile(file, staged)
