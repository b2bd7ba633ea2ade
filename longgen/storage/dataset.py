"""Reading a finished dataset folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from longgen.core.chat_templates import PINNED_DATE, has_pinned_date
from longgen.core.checksums import CHECKSUM, is_intact
from longgen.core.errors import InputError, nearest
from longgen.models.tokens import Tokenizer, load_tokenizer
from longgen.reading.files.own_output import CHAT_TEMPLATE, MANIFEST, WORDING, local_reader
from longgen.reading.files.shard_hashes import damaged_shard, sha256
from longgen.storage.companions import WORDING_CHECKSUM, damaged_companions, wording_checksum
from longgen.storage.shards import read_shard

FORMAT_VERSION = 1


def describe_tokenizer(tokenizer: Tokenizer) -> dict[str, str]:
    """Return the manifest's `tokenizer` entry. It names a template file if the template is not the tokenizer's."""
    return {
        "name": tokenizer.name,
        "fingerprint": tokenizer.fingerprint,
        "chat_template": tokenizer.chat_template,
        **({"chat_template_file": CHAT_TEMPLATE} if tokenizer.chat_template != tokenizer.own_template else {}),
        **({"date": PINNED_DATE.date().isoformat()} if has_pinned_date(tokenizer.chat_template) else {}),
    }


@dataclass(frozen=True)
class StoredDataset:
    """A finished dataset folder with its manifest. Get one from `open_dataset`."""

    path: Path
    manifest: dict[str, Any]

    @property
    def splits(self) -> list[str]:
        """The names of the splits, in the manifest's order."""
        return list(self.manifest["splits"])

    def choose_split(self, split: str | None) -> str:
        """Return the named split, or by default `test`, else the only held-out split, else the only split."""
        if split is None:
            held_out = [name for name in self.splits if name != "train"] or self.splits
            if "test" in held_out or len(held_out) == 1:
                return "test" if "test" in held_out else held_out[0]
            raise InputError(f"{self.path} has the splits {', '.join(held_out)}. Choose one with --split.")
        if split not in self.splits:
            raise InputError(f"{self.path} has no split '{split}'. {nearest(split, self.splits)}")
        return split

    def n_rows(self, split: str) -> int:
        """Return the number of rows that the manifest lists for a split."""
        return int(self.manifest["splits"][split]["rows"])

    def n_shards(self, split: str) -> int:
        """Return the number of shards that the manifest lists for a split."""
        return len(self.manifest["splits"][split]["shards"])

    def shard(self, split: str, number: int) -> Path:
        """Return the path of one of a split's shards. Raise `InputError` if it is not the one in the manifest."""
        listed = self.manifest["splits"][split]["shards"][number]
        path: Path = self.path / listed["path"]
        try:
            found = sha256(path)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}. Copy or make the dataset again.") from None
        if found != listed["sha256"]:
            raise damaged_shard(path)
        return path

    def shards(self, split: str) -> list[Path]:
        """Return the paths of a split's shards in order, once all are checked."""
        return [self.shard(split, number) for number in range(self.n_shards(split))]

    def check_companions(self, *, card: bool = True) -> None:
        """Raise `InputError` unless the files beside the manifest agree with it. `card` includes the card's header."""
        for name in damaged_companions(self.manifest, local_reader(self.path), card=card):
            raise InputError(
                f"{self.path / name} is missing or damaged: it does not agree with {MANIFEST}. "
                "Copy it again, or repeat the command that made the dataset."
            )

    def batches(self, split: str) -> Iterator[pa.RecordBatch]:
        """Yield a split's record batches in order. Each shard is checked before any of it is read."""
        return (batch for number in range(self.n_shards(split)) for batch in read_shard(self.shard(split, number)))

    def rows(self, split: str, columns: Sequence[str] | None = None) -> Iterator[dict[str, Any]]:
        """Yield a split's rows in order, as they are stored, with one batch in memory at a time."""
        for batch in self.batches(split):
            yield from (batch if columns is None else batch.select(columns)).to_pylist()

    def wording(self) -> dict[str, Any]:
        """Return the wording that the rows were written with. It is empty if none was saved with them."""
        file = self.path / WORDING
        try:
            content = file.read_bytes() if file.exists() else None
            if content is not None and self.manifest.get(WORDING_CHECKSUM) not in (None, wording_checksum(content)):
                raise ValueError(f"its checksum is not the one in {MANIFEST}")
            return {} if content is None else dict(json.loads(content))
        except (ValueError, TypeError) as error:
            raise InputError(f"{file} is damaged ({error}). Copy or make the dataset again.") from None

    def tokenizer(self, name: str | None = None) -> Tokenizer:
        """Load the tokenizer and chat template that the rows were counted with. `name` says where it is now."""
        saved = self.manifest["tokenizer"]
        return load_tokenizer(name or saved["name"], saved["chat_template"])


def open_dataset(path: str | Path) -> StoredDataset:
    """Open a finished dataset folder. Raise `InputError` if it is unfinished, damaged or from a newer format."""
    folder = Path(path).expanduser()
    file = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the folder that longgen wrote with --out.")
    if not file.is_file():
        raise InputError(
            f"{folder} has no {MANIFEST}, so it is not a finished longgen dataset. "
            "If a run there was interrupted, repeat its command to finish it."
        )
    try:
        manifest = json.loads(file.read_text("utf-8-sig"))
        newer = manifest["format_version"] > FORMAT_VERSION
        dict(manifest["splits"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{file} is not a longgen manifest ({error!r}). Copy or make the dataset again.") from None
    if newer:
        raise InputError(f"{file} has format version {manifest['format_version']}. Upgrade longgen to read it.")
    if not is_intact(manifest):
        raise InputError(
            f"{file} is damaged: it does not match its checksum. Copy or make the dataset again, "
            f"or if you edited it on purpose, delete its `{CHECKSUM}` line."
        )
    return StoredDataset(folder, manifest)
