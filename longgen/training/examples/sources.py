"""Reads any dataset as a stream of examples, and counts what was left out."""

import math
import os
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import xxhash
from numpy.typing import NDArray

from longgen.core.checksums import hash_of
from longgen.core.errors import InputError
from longgen.core.executors import Executor
from longgen.core.progress import tracked
from longgen.reading.files.columnar import columnar_batches
from longgen.reading.files.limits import Skip, Unreadable
from longgen.reading.files.listing import File, list_files, public_url
from longgen.reading.files.locations import hub_revision, is_hub_name, is_url, local_root
from longgen.reading.files.own_output import MANIFEST, WORK
from longgen.reading.files.records import Record, read_records, record_format
from longgen.reading.files.shard_hashes import check_named_hash
from longgen.reading.files.splits import choose_split, saved_splits, split_in_name
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.training.examples.cells import check_unicode
from longgen.training.examples.chats import KNOWN_ROLES, REMARKS, Chat, Unusable
from longgen.training.examples.forms import Content, RowFormat, forms_for, interpret

Value = TypeVar("Value")
ROW_ERRORS = (Unusable, UnicodeEncodeError, RecursionError, InputError)
_REASONS: dict[type, str] = {
    UnicodeEncodeError: "its text is not valid Unicode",
    RecursionError: "it is nested too deeply",
}


@dataclass(frozen=True, slots=True)
class Example:
    """One usable row. `number` counts the split's records from 0, unusable ones included."""

    number: int
    fields: Mapping[str, Any]
    form: RowFormat
    content: Content

    @property
    def id(self) -> str:
        """The row's own id, or else its number."""
        given = self.fields.get("id")
        return str(self.number if given is None or given == "" else given)


PendingRow = tuple[str, int | None, Example | str | InputError]
"""A record's file and line, with its example, or else the reason to skip it or the error that it causes."""


def _size(content: Content) -> int:
    """Return about how many characters or ids an example has."""
    if isinstance(content, Chat):
        return sum(len(message["content"]) for message in content.messages)
    return len(content if isinstance(content, str) else content.ids)


def failure_of(error: Exception) -> str | InputError:
    """Return the reason to skip a row, or the error itself if it ends the reading."""
    if isinstance(error, InputError):
        return error
    return _REASONS.get(type(error)) or str(error).encode(errors="replace").decode()


def convert_each(
    convert: Callable[[Content], Value], contents: Sequence[Content]
) -> list[tuple[Value, set[str]] | str | InputError]:
    """Return each example's value with the remarks on it, or else its failure."""
    outcomes: list[tuple[Value, set[str]] | str | InputError] = []
    for content in contents:
        try:
            outcomes.append((convert(content), content.remarks if isinstance(content, Chat) else set()))
        except ROW_ERRORS as error:
            outcomes.append(failure_of(error))
    return outcomes


_GIVE_UP_AFTER = 1000
_BATCH_BYTES = 4 * 1024**2
_JOB_CHARS, _JOB_ROWS = 1024**2, 1000
_BYTES_PER_WORKER = 32 * 1024**2


class DataSource:
    """One split of a file, folder, glob, URL, saved dataset or hub dataset. It can be read many times."""

    def __init__(self, location: str | Path, split: str | None = None, columns: Sequence[str] = ()) -> None:
        self.location = os.fspath(location)
        self.label = public_url(self.location) if is_url(self.location) else self.location
        self.name = PurePosixPath(self.label.rstrip("/")).name or self.label
        self.columns = tuple(columns)
        self.root = local_root(self.location)
        self._files = None if is_hub_name(self.location) else self._files_by_split()
        self.splits = list(self._files) if self._files else ["train"]
        self.split = choose_split(self.label, self.splits, split) if self._files else split or "train"
        self._asked = split
        if self.manifest:
            StoredDataset(Path(self.location).expanduser(), self.manifest).shards(self.split)  # checks their hashes
        self.restart()

    def restart(self) -> None:
        """Reset the counts, before a new reading."""
        self.forms: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.first_skips: list[str] = []
        self.remarks: Counter[str] = Counter()
        self.used_columns = False
        self._unread: Counter[str] = Counter()
        self._odd_roles: set[str] = set()
        self.keys: tuple[str, ...] = ()

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """The dataset's manifest. It is empty unless this is a folder that longgen wrote."""
        folder = Path(self.location).expanduser()
        ours = (folder / MANIFEST).is_file() and (folder / "dataset_dict.json").is_file()
        return open_dataset(folder).manifest if ours else {}

    @property
    def generating_configs(self) -> list[dict[str, Any]]:
        """The `generate` configs that the dataset's rows came from, directly or through other commands."""
        config = self.manifest.get("config", {})
        return [config] if "tasks" in config and "splits" in config else list(self.manifest.get("generated_with", ()))

    def _files_by_split(self) -> dict[str, list[File]]:
        """Return the files by split: a saved dataset's own, or those that file names suggest if any says train."""
        folder = Path(os.path.expanduser(self.location))
        if any(folder.glob(f"{WORK}/*/*.shard")):
            open_dataset(folder)  # refuses an unfinished one
        if self.manifest:
            StoredDataset(folder, self.manifest).check_companions(card=False)
        if (names := saved_splits(folder)) is not None:
            return {name: list_files(self.location, name, _refuse_missing) for name in names}
        files = list_files(self.location, None, _refuse_missing)
        splits: dict[str, list[File]] = {}
        for file in files:
            splits.setdefault(split_in_name(file.name), []).append(file)
        if "train" not in splits or len(splits.keys() - {""}) == 1:
            return {"train": files}
        splits["train"] += splits.pop("", [])
        return splits

    def fingerprint(self) -> str:
        """Return a digest that changes whenever the rows could."""
        if self._files is None:
            return hub_revision(self.location) or os.urandom(8).hex()
        digest = xxhash.xxh3_128()
        for file in self._files[self.split]:
            if is_url(self.location):
                digest.update(file.stamp.encode())
                continue
            with file.open() as stream:
                hash_of(stream, digest)
        return digest.hexdigest()

    def _arrow_files(self) -> list[File]:
        files = self._files[self.split] if self._files and not is_url(self.location) else []
        return files if all(file.name.lower().endswith((".arrow", ".parquet")) for file in files) else []

    def arrow_batches(self) -> Iterator[pa.RecordBatch]:
        """Yield the rows as they are stored if every file is local Arrow or Parquet, and otherwise nothing."""
        return (batch for file in self._arrow_files() for batch in _arrow_batches(file))

    def arrow_schemas(self) -> list[pa.Schema]:
        """Return each file's schema if every file is local Arrow or Parquet, and otherwise none."""
        return [batch.schema for file in self._arrow_files() for batch in islice(_arrow_batches(file), 1)]

    def _records(self, on_skip: Callable[[Skip], None]) -> Iterator[Record]:
        if self._files and len(self._files) > 1 and not is_url(self.location):
            for file in self._files[self.split]:
                if Path(file.name).stem.lower() not in ("readme", "license"):
                    yield from read_records(file.label, on_skip=on_skip)
        elif self._files and len(self._files) > 1:
            labels = tuple(file.label for file in self._files[self.split])
            yield from (r for r in read_records(self.location, on_skip=on_skip) if r.file.startswith(labels))
        else:
            yield from read_records(self.location, split=self._asked, on_skip=on_skip)

    def skip(self, skip: Skip) -> None:
        """Count a row or file that was left out, and keep the first few as examples."""
        self.skipped[skip.reason if len(self.skipped) < 100 or skip.reason in self.skipped else "other"] += 1
        if len(self.first_skips) < 5:
            self.first_skips.append(str(skip))

    def read(
        self, convert: Callable[[Content], Value], executor: Executor | None = None
    ) -> Iterator[tuple[Example, Value]]:
        """Yield each usable example with `convert(example.content)`. The others are counted as skips, by reason.

        `convert` runs some rows ahead, and with an `executor` perhaps on its workers, so it must change nothing.
        """
        self.restart()
        waiting: deque[list[PendingRow]] = deque()

        def jobs() -> Iterator[list[Content]]:
            for batch in self._interpreted():
                waiting.append(batch)
                yield [example.content for _, _, example in batch if isinstance(example, Example)]

        useful_workers = (
            1 + sum(file.size for file in self._files[self.split]) / _BYTES_PER_WORKER if self._files else math.inf
        )
        for outcomes in (executor or Executor(workers=1)).run(
            partial(convert_each, convert), jobs(), max_useful_workers=useful_workers
        ):
            converted = iter(outcomes)
            for file, line, example in waiting.popleft():
                outcome = next(converted) if isinstance(example, Example) else example
                if isinstance(outcome, InputError):
                    raise InputError(f"{file}, row {line}: {outcome}")
                if isinstance(outcome, str):
                    self.skip(Skip(file, line, outcome))
                elif isinstance(example, Example):
                    self._note(example, outcome[1])
                    yield example, outcome[0]
        if not self.forms:
            raise self._nothing_usable()

    def _interpreted(self) -> Iterator[list[PendingRow]]:
        """Yield the records as examples, and the skips in their places, about `_JOB_CHARS` at a time."""
        batch: list[PendingRow] = []
        size, any_usable = 0, False

        def on_skip(skip: Skip) -> None:
            batch.append((skip.file, skip.line, skip.reason))

        for number, record in enumerate(self._records(on_skip)):
            try:
                check_unicode(record.fields)
                self.keys = self.keys or tuple(record.fields)
                form, content = interpret(record.fields, self.columns)
                batch.append((record.file, record.line, Example(number, record.fields, form, content)))
                size, any_usable = size + _size(content), True
            except ROW_ERRORS as error:
                batch.append((record.file, record.line, failure_of(error)))
                if number >= _GIVE_UP_AFTER and not any_usable and not forms_for(self.keys, self.columns):
                    break
            if size >= _JOB_CHARS or len(batch) >= _JOB_ROWS:
                yield batch
                batch, size = [], 0
        yield batch

    def reread(self, numbers: NDArray[np.int64]) -> Iterator[Mapping[str, Any]]:
        """Yield the fields of the examples with these numbers, which must be in increasing order."""
        records = enumerate(self._records(lambda _: None))  # the first reading counted the skips
        for wanted in tracked(numbers.tolist(), f"Reading {self.name}", len(numbers)):
            yield from islice((record.fields for number, record in records if number == wanted), 1)

    def _note(self, example: Example, remarks: set[str]) -> None:
        fields, form = example.fields, example.form
        self.remarks.update(remarks)
        if isinstance(example.content, Chat) and len(self._odd_roles) < 5:
            self._odd_roles |= {message["role"] for message in example.content.messages} - KNOWN_ROLES
        self.forms[form.name] += 1
        self.used_columns |= form.name == "named columns"
        values = [fields[name] for name in form.columns]
        if all(isinstance(value, str) for value in values):
            read, size = {*form.columns, *form.extras.values(), "rejected"}, 2 * sum(map(len, values)) + 200
            self._unread.update(k for k, v in fields.items() if k not in read and len(str(v)) > size)

    def _nothing_usable(self) -> InputError:
        first = f" {self.first_skips[0]}." if self.first_skips else ""
        if not self.keys:
            return InputError(f"{self.label} holds no rows that can be read.{first}")
        return InputError(
            f"No row of {self.label} can be used.{first}\nIts columns are: {', '.join(self.keys)}. "
            "Name those to read with --columns: text, messages or ids; or the prompt's, then the answer's."
        )

    def account(self) -> dict[str, Any]:
        """Return what the last reading found and left out."""
        return {
            "forms": dict(self.forms),
            "skipped": self.skipped.total(),
            "skip_reasons": dict(self.skipped),
            "first_skips": self.first_skips,
            "remarks": dict(sorted(self.remarks.items())),
        }

    def notes(self) -> list[str]:
        """Return warnings from the last reading: skipped rows, what was left out of others, and unknown roles."""
        notes = []
        if self.skipped:
            shown = "".join(f"\n  {skip}" for skip in self.first_skips)
            notes.append(f"Skipped {self.skipped.total():,} rows or files of {self.label}, such as:{shown}")
        notes += [f"{rows:,} rows of {self.label} {REMARKS[name]}" for name, rows in sorted(self.remarks.items())]
        if self._odd_roles:
            notes.append(
                f"{self.label} has turns by {', '.join(map(repr, sorted(self._odd_roles)[:5]))}, which carry no loss "
                "and which a chat template may leave out. Name the roles user and assistant."
            )
        notes += [
            f"The column '{name}' of {self.label} is far longer than what was read, and is not counted. "
            "If the model is to see it, name it with --columns."
            for name, rows in self._unread.items()
            if 2 * rows > self.forms.total() and not self.used_columns
        ]
        return notes


def _refuse_missing(skip: Skip) -> None:
    raise InputError(f"{skip}. Mend or remove it.")


def _arrow_batches(file: File) -> Iterator[pa.RecordBatch]:
    check_named_hash(file)
    file_format = record_format(file)
    try:
        with pa.OSFile(file.label) as stream:
            yield from columnar_batches(stream, file, str(file_format))
    except Unreadable as error:
        raise InputError(f"{Skip(file.label, error.line, str(error))}.") from None
    except OSError as error:
        raise InputError(f"{file.label} is damaged or cut short ({error}). Copy or make it again.") from None
