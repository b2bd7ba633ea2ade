"""Writes a dataset folder that `load_from_disk`, `load_dataset` and streaming all open.

Shards wait in the run's hidden work folder, each beside its receipt, until all are there. `datasets` does not look
into hidden folders, so a half-made dataset never opens as if it were whole.
"""

import logging
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from importlib import metadata
from itertools import chain
from typing import Any

import pyarrow as pa

from longgen.core.checksums import CHECKSUM, is_intact, with_checksum
from longgen.reading.files.own_output import CARD, CHAT_TEMPLATE, MANIFEST, WORDING, read_object
from longgen.reading.files.shard_hashes import sha256
from longgen.storage.companions import (
    WORDING_CHECKSUM,
    card_header,
    companion_files,
    damaged_companions,
    wording_checksum,
)
from longgen.storage.dataset import FORMAT_VERSION
from longgen.storage.life_cycle import Run
from longgen.storage.shards import write_shard

log = logging.getLogger(__name__)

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
    of_splits = (f"{split}/{name}" for split in splits for name in ("state.json", "dataset_info.json"))
    return [CARD, MANIFEST, WORDING, CHAT_TEMPLATE, "dataset_dict.json", *of_splits]


@dataclass(frozen=True)
class DatasetWriter:
    """Stages the shards of a run's dataset, and publishes them with a manifest and a card.

    Attributes:
        run: The run, from `open_run`.
        compress: Compress shards with zstd. `load_from_disk` maps plain shards, but reads compressed ones whole.
    """

    run: Run
    compress: bool = False
    _hashes: dict[str, str] = field(default_factory=dict, repr=False)
    _rejected: set[str] = field(default_factory=set, repr=False)

    def _staged(self, split: str, number: int, suffix: str) -> str:
        return f"{self.run.work_name}/{split}-{number:05}{suffix}"

    def trust(self, receipts: Iterable[Receipt]) -> None:
        """Note shards that this run's workers have just hashed, so that they are not read again."""
        self._hashes.update({self._staged(done.split, done.number, ".shard"): done.sha256 for done in receipts})

    def _is_sound(self, name: str, size: int, wanted: str) -> bool:
        if self.run.folder.size(name) == size and name not in self._hashes:
            self._hashes[name] = self.run.folder.sha256(name)
        return self._hashes.get(name) == wanted or self._reject(name)

    def _reject(self, name: str) -> bool:
        if name not in self._rejected:
            self._rejected.add(name)
            log.warning("%s/%s is damaged, so it is made again.", self.run.folder, name)
        self._hashes.pop(name, None)
        return False

    def finished_manifest(self) -> dict[str, Any] | None:
        """Return the manifest if this same run has finished here and all its files are still sound, else None."""
        folder = self.run.folder
        manifest = {} if self.run.replacing else read_object(folder.read, MANIFEST)
        try:
            if manifest["fingerprint"] != self.run.fingerprint or not is_intact(manifest):
                return None
            shards = [shard for split in manifest["splits"].values() for shard in split["shards"]]
            whole = all(self._is_sound(shard["path"], shard["bytes"], shard["sha256"]) for shard in shards)
            for name in damaged_companions(manifest, folder.read, card=False):  # its owner may have rewritten the card
                whole = self._reject(name)
            return manifest if whole else None
        except (OSError, AttributeError, KeyError, TypeError):
            return None

    def receipt(self, split: str, number: int, *, hashed: bool = True) -> Receipt | None:
        """Return the receipt of a shard that is staged and sound, or None. Unless `hashed`, only its size counts."""
        folder, shard, name = self.run.folder, *(self._staged(split, number, end) for end in (".shard", ".json"))
        stored = read_object(folder.read, name)
        try:
            receipt = Receipt(**{key: value for key, value in stored.items() if key != CHECKSUM})
            if not is_intact(stored) or folder.size(shard) != receipt.bytes:
                return None
            if not hashed or self._is_sound(shard, receipt.bytes, receipt.sha256):
                return receipt
        except (FileNotFoundError, TypeError):
            return None
        folder.remove(name)  # so that no other process need hash the shard to find it unfinished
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
        self.run.save(self._staged(split, number, ".json"), with_checksum(asdict(receipt)))
        self.trust([receipt])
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
            filled = sorted((r for r in receipts if r.split == name and r.rows), key=lambda r: r.number)
            shards = []
            for n, receipt in enumerate(filled):
                # With the hash in its name, `load_dataset` cannot serve a stale cache for this path.
                path = f"{name}/data-{n:05}-of-{len(filled):05}-{receipt.sha256[:16]}.arrow"
                shards.append({"path": path, "rows": receipt.rows, "bytes": receipt.bytes, "sha256": receipt.sha256})
                staged[path] = self._staged(name, receipt.number, ".shard")
            given = manifest.get("splits", {}).get(name, {})
            splits[name] = {**given, "rows": sum(r.rows for r in filled), "shards": shards}
        about = {"format_version": FORMAT_VERSION, "fingerprint": self.run.fingerprint, "libraries": library_versions()}
        whole = {**about, **manifest, "splits": splits}
        whole.pop(WORDING_CHECKSUM, None)  # it may have come with another dataset's manifest
        if wording := self.run.read_staged(posixpath.join(subfolder, WORDING)):
            whole[WORDING_CHECKSUM] = wording_checksum(wording)
        whole = with_checksum(whole)

        # The card goes first: it names every shard, so `load_dataset` fails until all are in place.
        self.run.stage(posixpath.join(subfolder, CARD), card_header(whole) + card)
        for path, shard in staged.items():
            self.run.stage_existing(posixpath.join(subfolder, path), shard)
        for name, content in {**companion_files(whole), MANIFEST: whole}.items():
            self.run.stage(posixpath.join(subfolder, name), content)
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
