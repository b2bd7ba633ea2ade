"""Writes a dataset folder that `load_from_disk`, `load_dataset` and streaming all open.

Shards wait in the run's hidden work folder, each beside its receipt, until all are there. `datasets` does not look
into hidden folders, so a half-made dataset never opens as if it were whole.
"""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml

from longgen.core.seeding import fingerprint
from longgen.io.own_output import CARD, CHAT_TEMPLATE, MANIFEST, WORDING, read_object
from longgen.storage.dataset import FORMAT_VERSION
from longgen.storage.files import sha256
from longgen.storage.run import Run
from longgen.storage.shards import write_shard

SHARD_BYTES = 256 * 1024**2
_LIBRARIES = ("longgen", "transformers", "tokenizers", "fastokens", "pyarrow", "numpy", "faker", "sentencex")


@dataclass(frozen=True)
class Receipt:
    """Proof that a shard is finished, with whatever statistics its writer gathered."""

    split: str
    number: int
    rows: int
    bytes: int
    sha256: str
    stats: dict[str, Any] = field(default_factory=dict)


def library_versions() -> dict[str, str]:
    """Return the versions of the libraries that can affect the rows."""
    return {name: metadata.version(name) for name in _LIBRARIES}


def dataset_files(splits: Iterable[str]) -> list[str]:
    """Return the names of the files that a dataset with these splits may have, apart from its shards."""
    own = (f"{split}/{name}" for split in splits for name in ("state.json", "dataset_info.json"))
    return [CARD, MANIFEST, WORDING, CHAT_TEMPLATE, "dataset_dict.json", *own]


@dataclass(frozen=True)
class DatasetWriter:
    """Stages the shards of a run's dataset, and publishes them with a manifest and a card.

    Attributes:
        run: The run, from `open_run`.
        compress: Compress shards with zstd. `load_from_disk` maps plain shards, but reads compressed ones whole.
    """

    run: Run
    compress: bool = False

    def _staged(self, split: str, number: int, suffix: str) -> str:
        return f"{self.run.work_name}/{split}-{number:05}{suffix}"

    def finished_manifest(self) -> dict[str, Any] | None:
        """Return the manifest if this same run has finished here and all its shards are still there, else None."""
        folder = self.run.folder
        manifest = {} if self.run.replacing else read_object(folder.read, MANIFEST)
        try:
            shards = [shard for split in manifest["splits"].values() for shard in split["shards"]]
            whole = all(folder.size(shard["path"]) == shard["bytes"] for shard in shards)
            return manifest if whole and manifest["fingerprint"] == self.run.fingerprint else None
        except (OSError, AttributeError, KeyError, TypeError):
            return None

    def receipt(self, split: str, number: int) -> Receipt | None:
        """Return the receipt of a shard that is already staged, or None."""
        folder = self.run.folder
        try:
            receipt = Receipt(**read_object(folder.read, self._staged(split, number, ".json")))
            return receipt if folder.size(self._staged(split, number, ".shard")) == receipt.bytes else None
        except (FileNotFoundError, TypeError):
            return None

    def write_shard(
        self,
        split: str,
        number: int,
        schema: pa.Schema,
        batches: Iterable[pa.RecordBatch],
        stats: Callable[[], dict[str, Any]] = dict,
    ) -> Receipt:
        """Stage one shard and return its receipt. `stats` is called once `batches` is used up."""
        name = self._staged(split, number, ".shard")
        shard = self.run.folder.path / name
        rows = write_shard(shard, schema, batches, compress=self.compress)
        receipt = Receipt(split, number, rows, shard.stat().st_size, sha256(shard), stats())
        self.run.folder.commit(name)
        self.run.save(self._staged(split, number, ".json"), asdict(receipt))
        return receipt

    def write_split(self, split: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> list[Receipt]:
        """Stage a whole split, starting a new shard about every `SHARD_BYTES`, and return the receipts."""
        source = iter(batches)

        def one_shard(first: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
            size = 0
            for batch in chain([first], source):
                yield batch
                size += batch.nbytes
                if size >= SHARD_BYTES:
                    return

        return [self.write_shard(split, n, schema, one_shard(first)) for n, first in enumerate(source)]

    def stage_dataset(
        self, receipts: Sequence[Receipt], manifest: Mapping[str, Any], card: str, subfolder: str = ""
    ) -> dict[str, Any]:
        """Stage the files that make some shards a dataset, in the output folder or a subfolder of it.

        Returns:
            `manifest` with `format_version`, `fingerprint`, `libraries`, and each split's `rows` and `shards`.
            Splits with no rows are left out.
        """
        staged: dict[str, str] = {}
        splits: dict[str, dict[str, Any]] = {}
        for name in dict.fromkeys(receipt.split for receipt in receipts if receipt.rows):
            own = sorted((r for r in receipts if r.split == name and r.rows), key=lambda r: r.number)
            shards = []
            for n, receipt in enumerate(own):
                # With the hash in its name, `load_dataset` cannot serve a stale cache for this path.
                path = f"{name}/data-{n:05}-of-{len(own):05}-{receipt.sha256[:16]}.arrow"
                shards.append({"path": path, "rows": receipt.rows, "bytes": receipt.bytes, "sha256": receipt.sha256})
                staged[path] = self._staged(name, receipt.number, ".shard")
            given = manifest.get("splits", {}).get(name, {})
            splits[name] = {**given, "rows": sum(r.rows for r in own), "shards": shards}
        about = {"format_version": FORMAT_VERSION, "fingerprint": self.run.fingerprint, "libraries": library_versions()}
        whole = {**about, **manifest, "splits": splits}

        # The card goes first: it names every shard, so `load_dataset` fails until all are in place.
        self.run.stage(posixpath.join(subfolder, CARD), _card_header(splits) + card)
        for path, shard in staged.items():
            self.run.stage_existing(posixpath.join(subfolder, path), shard)
        for name, split in splits.items():
            self.run.stage(posixpath.join(subfolder, name, "dataset_info.json"), {})
            self.run.stage(posixpath.join(subfolder, name, "state.json"), _state(name, split["shards"]))
        if "chat_template_file" in (tokenizer := manifest.get("tokenizer") or {}):
            self.run.stage(posixpath.join(subfolder, CHAT_TEMPLATE), tokenizer["chat_template"])
        self.run.stage(posixpath.join(subfolder, "dataset_dict.json"), {"splits": list(splits)})
        self.run.stage(posixpath.join(subfolder, MANIFEST), whole)
        return whole

    def finish(self, receipts: Sequence[Receipt], manifest: Mapping[str, Any], card: str) -> dict[str, Any]:
        """Publish the dataset with whatever else the run has staged, and return its whole manifest."""
        try:
            whole = self.stage_dataset(receipts, manifest, card)
            self.run.publish()
        except FileNotFoundError:
            # Object storage has no lock, so two ranks can finish together, and one may clear the other's work.
            if (finished := self.finished_manifest()) is None:
                raise
            return finished
        return whole


def _card_header(splits: Mapping[str, Mapping[str, Any]]) -> str:
    files = [{"split": name, "path": [s["path"] for s in split["shards"]]} for name, split in splits.items()]
    header = {"tags": ["longgen"], "configs": [{"config_name": "default", "data_files": files}]}
    return f"---\n{yaml.safe_dump(header, sort_keys=False)}---\n\n"


def _state(split: str, shards: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {
        "_data_files": [{"filename": Path(shard["path"]).name} for shard in shards],
        "_fingerprint": fingerprint([shard["sha256"] for shard in shards])[:16],
        "_format_columns": None,
        "_format_kwargs": {},
        "_format_type": None,
        "_output_all_columns": False,
        "_split": split,
    }
