"""Writing a dataset folder that `load_from_disk`, `load_dataset` and streaming all open.

Shards wait in the hidden `.longgen/` folder, each beside its receipt, until all are there. `datasets`
does not look into hidden folders, so a half-made dataset never opens as if it were whole.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml
from filelock import FileLock, Timeout

from longgen.core.errors import InputError
from longgen.core.seeding import fingerprint
from longgen.storage.dataset import FORMAT_VERSION, MANIFEST
from longgen.storage.files import sha256, write_json, write_text
from longgen.storage.shards import write_shard

WORK = ".longgen"
SHARD_BYTES = 256 * 1024**2
_LIBRARIES = ("longgen", "transformers", "tokenizers", "fastokens", "pyarrow", "numpy", "faker", "sentencex")
_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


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
    return {name: metadata.version(name) for name in _LIBRARIES}


@dataclass(frozen=True)
class Output:
    """A dataset folder that is being written for the run with this fingerprint.

    `load_from_disk` maps plain shards into memory, but has to read compressed ones whole.
    """

    path: Path
    fingerprint: str
    compress: bool = False

    @property
    def work(self) -> Path:
        """The run's scratch folder. It is deleted when the dataset is complete."""
        return self.path / WORK / self.fingerprint

    def _staged(self, split: str, number: int) -> Path:
        return self.work / f"{split}-{number:05}.shard"

    # A folder in object storage overrides the next five.

    def _read(self, path: Path) -> Any:
        return json.loads(path.read_bytes())

    def _size(self, path: Path) -> int:
        return path.stat().st_size

    def _keep(self, path: Path) -> None:
        """A file is whole, and belongs to the dataset or its run."""

    def _publish(self, staged: Path, final: Path) -> None:
        """Keep the staged copy until the manifest is written, so an interruption here loses nothing."""
        final.parent.mkdir(exist_ok=True)
        final.unlink(missing_ok=True)
        try:
            os.link(staged, final)
        except OSError:  # a file system without hard links
            staged.replace(final)

    def sweep(self) -> None:
        """Delete what the run no longer needs once it is complete."""
        shutil.rmtree(self.work, ignore_errors=True)

    def put(self, name: str, value: object) -> None:
        """Write a small file of the dataset: text as it is, and anything else as JSON."""
        path = self.path / name
        write_text(path, value) if isinstance(value, str) else write_json(path, value)
        self._keep(path)

    def claim(self) -> None:
        """Mark the folder as this run's, before it has a shard to show."""
        self.put(f"{WORK}/{self.fingerprint}/claimed", "")

    def manifest(self) -> dict[str, Any]:
        return dict(self._read(self.path / MANIFEST))

    def is_complete(self) -> bool:
        """Whether this very run has finished here, and its shards are all still there."""
        try:
            manifest = self.manifest()
            shards = [shard for split in manifest["splits"].values() for shard in split["shards"]]
            return manifest["fingerprint"] == self.fingerprint and all(
                self._size(self.path / shard["path"]) == shard["bytes"] for shard in shards
            )
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def receipt(self, split: str, number: int) -> Receipt | None:
        """The receipt of a shard that is already finished."""
        shard = self._staged(split, number)
        try:
            receipt = Receipt(**self._read(shard.with_suffix(".json")))
            return receipt if self._size(shard) == receipt.bytes else None
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def write_shard(
        self,
        split: str,
        number: int,
        schema: pa.Schema,
        batches: Iterable[pa.RecordBatch],
        stats: dict[str, Any] | None = None,
    ) -> Receipt:
        """Stage one shard. `stats` is read once `batches` is used up, so the producer may fill it."""
        shard = self._staged(split, number)
        rows = write_shard(shard, schema, batches, compress=self.compress)
        receipt = Receipt(split, number, rows, shard.stat().st_size, sha256(shard), {} if stats is None else stats)
        self._keep(shard)
        self.put(shard.with_suffix(".json").relative_to(self.path).as_posix(), asdict(receipt))
        return receipt

    def write_split(self, split: str, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> list[Receipt]:
        """Stage a whole split, starting a new shard about every `SHARD_BYTES`."""
        source = iter(batches)

        def one_shard(first: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
            size = 0
            for batch in chain([first], source):
                yield batch
                size += batch.nbytes
                if size >= SHARD_BYTES:
                    return

        return [self.write_shard(split, n, schema, one_shard(first)) for n, first in enumerate(source)]

    def finish(self, receipts: Sequence[Receipt], manifest: Mapping[str, Any], card: str) -> dict[str, Any]:
        """Publish the staged shards with their manifest and card, and return the whole manifest.

        `manifest` gains `format_version`, `fingerprint`, `libraries`, and each split's `rows` and
        `shards`. Splits with no rows are left out. Safe to repeat after an interruption.
        """
        moves: dict[str, Receipt] = {}
        splits: dict[str, dict[str, Any]] = {}
        for name in dict.fromkeys(receipt.split for receipt in receipts if receipt.rows):
            own = sorted((r for r in receipts if r.split == name and r.rows), key=lambda r: r.number)
            shards = []
            for n, receipt in enumerate(own):
                # With the hash in its name, `load_dataset` cannot serve a stale cache for this path.
                path = f"{name}/data-{n:05}-of-{len(own):05}-{receipt.sha256[:16]}.arrow"
                shards.append({"path": path, "rows": receipt.rows, "bytes": receipt.bytes, "sha256": receipt.sha256})
                moves[path] = receipt
            given = manifest.get("splits", {}).get(name, {})
            splits[name] = {**given, "rows": sum(r.rows for r in own), "shards": shards}
        whole = {
            "format_version": FORMAT_VERSION,
            "fingerprint": self.fingerprint,
            "libraries": library_versions(),
            **manifest,
            "splits": splits,
        }
        # The card goes first: it names every shard, so `load_dataset` fails until all are in place.
        self.put("README.md", _card_header(splits) + card)
        for path, receipt in moves.items():
            self._publish(self._staged(receipt.split, receipt.number), self.path / path)
        for name, split in splits.items():
            self.put(f"{name}/dataset_info.json", {})
            self.put(f"{name}/state.json", _state(name, split["shards"]))
        self.put("dataset_dict.json", {"splits": list(splits)})
        for litter in [*self.path.glob(".*.tmp"), *(f for name in splits for f in self.path.glob(f"{name}/.*.tmp"))]:
            litter.unlink()  # left by a run that was killed at this stage
        self.put(MANIFEST, whole)
        self.sweep()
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


def _contents(path: Path) -> list[Path]:
    return [entry for entry in path.iterdir() if entry.name not in {WORK, *_DESKTOP_LITTER}]


def _runs(path: Path) -> set[str]:
    """The fingerprints of the runs, finished or not, that a folder holds."""
    runs = {entry.name for entry in (path / WORK).glob("*") if entry.is_dir()}
    try:
        return runs | {str(json.loads((path / MANIFEST).read_text("utf-8"))["fingerprint"])}
    except (OSError, ValueError, KeyError, TypeError):
        return runs


def _refuse_unsafe(path: Path, inputs: Iterable[str | Path], overwrite: bool) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file. Give --out a folder.")
    kept = [Path(source) for source in inputs if Path(source).exists()]
    for source in [*kept, *([Path.cwd(), Path.home()] if overwrite else [])]:
        if source.resolve().is_relative_to(path.resolve()):
            raise InputError(f"Writing to {path} could destroy {source}. Give --out another folder.")


def refuse_occupied(path: object, run: str, runs: set[str], contents: Sequence[str]) -> None:
    """`runs` and `contents` are the fingerprints and the names that the folder at `path` holds."""
    if runs - {run}:
        raise InputError(
            f"{path} holds a run with another config, inputs or library versions. "
            "Give --out another folder, or replace it with --overwrite."
        )
    if not runs and contents:
        raise InputError(
            f"{path} is not empty (it holds {contents[0]}). "
            "Give --out another folder, or delete its contents with --overwrite."
        )


def _refuse_occupied(path: Path, run: str) -> None:
    refuse_occupied(path, run, _runs(path), [entry.name for entry in _contents(path)] if path.exists() else [])


def _clear(path: Path) -> None:
    # Shards go before the card that names them, so what is left never opens as a dataset.
    (path / MANIFEST).unlink(missing_ok=True)
    runs = [entry for entry in (path / WORK).iterdir() if entry.is_dir()]
    for entry in sorted([*_contents(path), *runs], key=lambda entry: not entry.is_dir()):
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()


@contextmanager
def open_output(
    path: str | Path,
    run: str,
    *,
    overwrite: bool = False,
    inputs: Iterable[str | Path] = (),
    wait: float = 0,
    compress: bool = False,
) -> Iterator[Output]:
    """Lock a folder for the run whose fingerprint is `run`.

    The folder must be new, empty or this run's own, unless `overwrite` empties it first. It may never
    hold one of the run's `inputs`. `wait` is how many seconds to wait for another run's lock.
    """
    if "://" in str(path):
        raise InputError(f"Only `generate` writes to a URL such as {path}. Give --out a local folder.")
    folder = Path(path)
    _refuse_unsafe(folder, inputs, overwrite)
    if not overwrite:
        _refuse_occupied(folder, run)
    lock = FileLock(folder / WORK / "lock")
    try:
        (folder / WORK).mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=wait)
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it, or give --out another folder.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Give --out another folder.") from None
    output = Output(folder, run, compress)
    try:
        if overwrite:
            _clear(folder)
        _refuse_occupied(folder, run)
        if output.is_complete():
            output.sweep()
        else:
            output.work.mkdir(exist_ok=True)
        yield output
    finally:
        # A run that failed before it wrote anything leaves no claim on the folder.
        if output.work.is_dir() and not any(output.work.iterdir()):
            output.work.rmdir()
        lock.release()
