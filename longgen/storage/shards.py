"""One shard: an Arrow IPC stream, plain or compressed with zstd, in batches of bounded size."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa

from longgen.core.atomic_files import atomic
from longgen.core.batches import in_batches
from longgen.core.errors import InputError

BATCH_BYTES = 1024**2  # small enough to stay in the processor's cache until it is written

_MESSAGES = pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))
_SPANS = pa.list_(pa.struct([("message", pa.int32()), ("start", pa.int32()), ("end", pa.int32())]))
CHAT_SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("task", pa.string()),
        ("kind", pa.string()),
        ("pair_id", pa.string()),
        ("prompt", _MESSAGES),
        ("completion", _MESSAGES),
        ("answer", pa.string()),
        ("evidence", _SPANS),
        ("n_tokens", pa.int32()),
        ("target_tokens", pa.int32()),
        ("depth", pa.float64()),
        ("doc_ids", pa.list_(pa.string())),
        ("answer_source", pa.string()),
        ("meta", pa.string()),
    ]
)
TEXT_SCHEMA = pa.schema(
    [
        *(CHAT_SCHEMA.field(name) for name in ("id", "task", "kind")),
        ("text", pa.string()),
        *(CHAT_SCHEMA.field(name) for name in ("n_tokens", "target_tokens", "doc_ids", "meta")),
    ]
)
TOKEN_FIELDS = [pa.field(name, pa.list_(pa.int32())) for name in ("input_ids", "labels")]


def chat_schema(reasoning_field: str | None, kwargs: Mapping[str, Any], *, chat: bool = True) -> pa.Schema:
    """Return `CHAT_SCHEMA` as a format changes it.

    Args:
        reasoning_field: A further key of the completion's message.
        kwargs: A row's `chat_template_kwargs`. If there are any, they get a column.
        chat: Whether the prompt and the completion are messages, and not plain text.
    """
    types = {column.name: column.type for column in CHAT_SCHEMA}
    if not chat:
        types |= {"prompt": pa.string(), "completion": pa.string()}
    elif reasoning_field:
        types["completion"] = pa.list_(pa.struct([*_MESSAGES.value_type, (reasoning_field, pa.string())]))
    if kwargs:
        types["chat_template_kwargs"] = pa.array([dict(sorted(kwargs.items()))]).type
    return pa.schema(types.items())


def _size(value: Any) -> int:
    """Estimate the bytes that a value takes in Arrow."""
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, dict):
        return sum(map(_size, value.values()))
    if isinstance(value, list) and value and isinstance(value[0], str | dict | list):
        return sum(map(_size, value))
    return 4 * len(value) if hasattr(value, "__len__") else 8


def batched(rows: Iterable[Mapping[str, Any]], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Yield rows as record batches of about `BATCH_BYTES`, so no string column nears Arrow's 2 GiB limit."""

    def size(row: Mapping[str, Any]) -> int:
        return 4 * tokens if type(tokens := row.get("n_tokens")) is int and tokens else _size(row)

    return (pa.RecordBatch.from_pylist(batch, schema) for batch in in_batches(rows, size, BATCH_BYTES))


def write_shard(path: Path, schema: pa.Schema, batches: Iterable[pa.RecordBatch], *, compress: bool = False) -> int:
    """Write a shard atomically, and return its number of rows."""
    rows = 0
    options = pa.ipc.IpcWriteOptions(compression="zstd" if compress else None, use_threads=False)
    with (
        atomic(path) as temporary,
        temporary.open("wb") as file,
        pa.ipc.new_stream(file, schema, options=options) as writer,
    ):
        for batch in batches:
            writer.write_batch(batch)
            rows += batch.num_rows
    return rows


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, pa.ArrowException) as error:
        raise InputError(f"Cannot read the shard {path}: {error}. Copy or make the dataset again.") from None


def _batches(path: Path, source: Any) -> Iterator[pa.RecordBatch]:
    with _reading(path), pa.ipc.open_stream(source) as reader:
        _check_names(reader.schema)
        for batch in reader:
            batch.validate(full=True)  # offsets and UTF-8, which Arrow otherwise takes on trust
            yield batch


def _check_names(fields: Iterable[pa.Field]) -> None:
    """Raise `UnicodeDecodeError` now if a field's name, at any depth, would raise it later."""
    for field in fields:
        str(field.name)
        _check_names(map(field.type.field, range(field.type.num_fields)))


def read_shard(path: Path) -> Iterator[pa.RecordBatch]:
    """Yield a shard's record batches. Raise `InputError` if it is missing or malformed. Its hash is not checked."""
    with _reading(path), pa.OSFile(str(path)) as file:
        yield from _batches(path, file)


def read_with_hash(path: Path) -> tuple[str, Iterator[pa.RecordBatch]]:
    """Return a shard's SHA-256 and what `read_shard` would yield, from one reading of the file."""
    with _reading(path), pa.memory_map(str(path)) as file:
        content = file.read_buffer()
    return hashlib.sha256(content).hexdigest(), _batches(path, content)
