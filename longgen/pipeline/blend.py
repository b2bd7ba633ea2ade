"""A config's `mix`: the generated `train` split blended with other datasets."""

import math
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from longgen.config import DOCUMENTS, GENERATED, Config
from longgen.core.errors import InputError
from longgen.drafting.task import TaskOptions
from longgen.inference.ledger import FAILURES
from longgen.pipeline.plan import Slots
from longgen.pipeline.recipe import Recipe
from longgen.sizing.mix import SCHEMAS, mix
from longgen.storage.dataset import WORDING, StoredDataset, open_dataset
from longgen.storage.output import Output, Receipt
from longgen.storage.shards import read_shard

HELD_OUT = "held_out"
_LENGTH_MARGIN = 1.07  # rows fall short of their targets by up to 64 tokens in 1k


def _quota(config: Config, name: str) -> int:
    assert config.mix
    return math.ceil(config.mix.tokens * config.mix.shares[name] / sum(config.mix.shares.values()))


def check_supply(config: Config, train: Slots) -> None:
    if config.mix and not config.mix.repeat and train.tokens < (quota := _quota(config, GENERATED)):
        raise InputError(
            f"The mix needs {quota:,} generated tokens, and the train split has {train.tokens:,}. "
            f"Set splits.train.tokens to {int(quota * _LENGTH_MARGIN)}, lower mix.tokens, or set mix.repeat: true."
        )


def documents_config(config: Config) -> Config:
    """Enough plain text for the mix's share of `documents`."""
    train = config.splits["train"]
    tokens = int(_quota(config, DOCUMENTS) * _LENGTH_MARGIN) + 2 * max(band.high for band in train.bands)
    split = train.model_copy(update={"rows": None, "tokens": tokens, "reserve": 0})
    tasks = [TaskOptions(name=DOCUMENTS, source="corpus")]
    return config.model_copy(update={"tasks": tasks, "splits": {"train": split}, "mix": None, "model": None})


def _adopt(output: Output, dataset: StoredDataset, split: str, schema: pa.Schema) -> list[Receipt]:
    def fitted(batch: pa.RecordBatch) -> pa.RecordBatch:
        if "source" in schema.names and "source" not in batch.schema.names:
            return batch.append_column("source", pa.array([GENERATED] * batch.num_rows))
        return batch

    shards = enumerate(dataset.shards(split))
    return [output.write_shard(split, n, schema, map(fitted, read_shard(shard))) for n, shard in shards]


def blend(recipe: Recipe, output: Output, card: Callable[[Mapping[str, Any]], str]) -> None:
    """Finish `output` from the datasets `generated` and `documents` in its work folder.

    `datasets` needs the same columns in all splits. So where mixing changes the form of `train`, the held-out
    splits become a dataset of their own in a folder inside it.
    """
    config = recipe.config
    assert config.mix
    places = {name: str(output.work / name) if name in (GENERATED, DOCUMENTS) else name for name in config.mix.shares}
    result = mix(
        {places[name]: share for name, share in config.mix.shares.items()},
        out=output.work / "mixed",
        tokenizer=config.tokenizer,
        tokens=config.mix.tokens,
        seed=config.seed,
        repeat=config.mix.repeat,
    )
    own, mixed = open_dataset(places[GENERATED]), open_dataset(output.work / "mixed")
    names = {place: name for name, place in places.items()}
    sources = {names.get(place, place): source for place, source in result["sources"].items()}
    held_out = {name: split for name, split in own.manifest["splits"].items() if name != "train"}
    base = {key: value for key, value in own.manifest.items() if key not in ("fingerprint", "libraries")}
    receipts = _adopt(output, mixed, "train", SCHEMAS[result["form"]])
    beside = [file for file in own.path.iterdir() if file.name in (FAILURES, WORDING)]
    if result["form"] == own.manifest["form"]:
        receipts += [r for name in held_out for r in _adopt(output, own, name, SCHEMAS[result["form"]])]
    elif held_out:
        apart = Output(output.path / HELD_OUT, output.fingerprint, output.compress)
        schema = SCHEMAS[own.manifest["form"]]
        kept = [receipt for name in held_out for receipt in _adopt(apart, own, name, schema)]
        manifest = {**base, "splits": held_out}
        _copy(beside, apart.path)
        apart.finish(kept, manifest, card(manifest))
        held_out = {}
    _copy(beside, output.path)
    before = own.manifest["splits"]["train"]
    train = {
        "held_out": False,
        "tokens": result["tokens"],
        "supervised_tokens": result["supervised_tokens"],
        "sources": sources,
        "altered": before["altered"],
        "window": max(_longest(shard) for shard in mixed.shards("train")),
        "generated": {key: value for key, value in before.items() if key != "shards"},
    }
    manifest = {**base, "command": "mix", "form": result["form"], "splits": {"train": train, **held_out}}
    manifest["canary"] = base["canary"] if held_out else None
    output.finish(receipts, manifest, card(manifest))


def _longest(shard: Path) -> int:
    return max((max(batch["n_tokens"].to_pylist()) for batch in read_shard(shard)), default=0)


def _copy(files: list[Path], folder: Path) -> None:
    for file in files:
        shutil.copyfile(file, folder / file.name)
