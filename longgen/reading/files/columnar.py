"""Records from Parquet and Arrow, within the limits in limits.py.

These formats store a repeated value once, so a tiny file can stand for gigabytes. A file is first held to the sizes
that it declares. Then each batch is measured before any of it becomes a Python value.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from longgen.core.errors import first_line
from longgen.reading.files import limits
from longgen.reading.files.archives import seekable
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.limits import Unreadable
from longgen.reading.files.listing import File
from longgen.reading.files.shard_hashes import SHARD_NAME

_BATCH_BYTES = 8 * limits.MIB
_BATCH_ROWS = 64
_SMALL_FILE_BYTES = 4 * limits.MIB
"""A file up to this size is measured to its end before its first row is used."""


def _bomb() -> Unreadable:
    return Unreadable(f"it unpacks to over {limits.MAX_EXPANSION} times its size; save it as JSONL or CSV")


def _chunks(group: Any) -> list[Any]:
    return [group.column(n) for n in range(group.num_columns)]


def _leaf_types(kind: Any) -> list[Any]:
    """Return the types of the Parquet columns that store an Arrow type."""
    kind = getattr(kind, "storage_type", kind)
    return [leaf for n in range(kind.num_fields) for leaf in _leaf_types(kind.field(n).type)] or [kind]


def _fitting_rows(chunks: Iterable[Any], room: int) -> int:
    """Return how many rows are sure to fit in `room`. A text that is repeated is no larger than its column's chunk."""
    texts = (chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY")
    repeating = (chunk for chunk in texts if re.search("DICTIONARY|DELTA_BYTE", " ".join(chunk.encodings)))
    return max(1, room // max(1, sum(int(chunk.total_uncompressed_size) for chunk in repeating)))


def _open_parquet(stream: Any, metadata: Any, as_dictionaries: Sequence[str] = ()) -> Any:
    import pyarrow.parquet as pq

    return pq.ParquetFile(
        stream, metadata=metadata, read_dictionary=list(as_dictionaries), buffer_size=limits.MIB, pre_buffer=False
    )


def _compact_batches(stream: Any, metadata: Any, room: int) -> Iterator[Any]:
    """Yield large batches that hold a repeated text only once, and so are quick to measure."""
    import pyarrow as pa

    for number in range(metadata.num_row_groups):
        chunks = _chunks(group := metadata.row_group(number))
        encodings = {chunk.path_in_schema: " ".join(chunk.encodings) for chunk in chunks}
        named = [name for name, used in encodings.items() if "DICTIONARY" in used and "DELTA" not in used]
        opened = _open_parquet(stream, metadata, named)
        types = (leaf for kind in opened.schema_arrow.types for leaf in _leaf_types(kind))
        written_out = (chunk for chunk, kind in zip(chunks, types, strict=False) if not pa.types.is_dictionary(kind))
        per_million_values = group.num_rows * 10**6 // max(1, sum(chunk.num_values for chunk in chunks))
        rows = min(_fitting_rows(written_out, room), max(1, per_million_values))
        yield from opened.iter_batches(rows, [number], use_threads=False)


def _parquet_batches(stream: Any, room: int, *, to_measure: bool) -> Iterator[Any]:
    import pyarrow.parquet as pq

    metadata = pq.read_metadata(stream)
    groups = [_chunks(metadata.row_group(n)) for n in range(metadata.num_row_groups)]
    widths = [max(metadata.schema.column(n).length, 1) for n in range(metadata.num_columns)]
    chunks = (pair for group in groups for pair in zip(group, widths, strict=True))
    if sum(max(chunk.total_uncompressed_size, chunk.num_values * width) for chunk, width in chunks) > room:
        raise _bomb()
    if to_measure:
        yield from _compact_batches(stream, metadata, room)
    else:
        rows = min([_BATCH_ROWS, *(_fitting_rows(group, room) for group in groups)])
        yield from _open_parquet(stream, metadata).iter_batches(rows, use_threads=False)


def _batches(stream: Any, file_format: str, room: int, *, to_measure: bool) -> Iterable[Any]:
    import pyarrow as pa

    from longgen.reading.files.arrow_sizes import unpacks_to_over

    if file_format == "parquet":
        return _parquet_batches(stream, room, to_measure=to_measure)
    if unpacks_to_over(stream, room):
        raise _bomb()
    stream.seek(0)
    if file_format == "arrow":
        reader = pa.ipc.open_file(stream)
        return map(reader.get_batch, range(reader.num_record_batches))
    return (batch for batch in pa.ipc.open_stream(stream))


def _measured(batches: Iterable[Any], file: File) -> Iterator[tuple[Any, int]]:
    """Yield each batch with its size once it is written out. Raise `Unreadable` at the first that passes a limit."""
    from longgen.reading.files.arrow_sizes import count_values, value_sizes

    # The longest row that longgen generates has more characters than a cell from elsewhere may.
    largest = limits.MAX_WHOLE_BYTES if SHARD_NAME.fullmatch(file.name) else limits.MAX_RECORD_CHARS
    room, rows = limits.room(file.size), 0
    for batch in batches:
        if any(count_values(column) > room for column in batch.columns):
            raise _bomb()
        size = 0
        for sizes in map(value_sizes, batch.columns if batch.num_rows else ()):
            if sizes.max() > largest:
                raise Unreadable(limits.too_large("a cell", largest), rows + int((sizes > largest).argmax()) + 1)
            size += int(sizes.sum())
        if (room := room - (size or batch.num_rows)) < 0:
            raise _bomb()
        rows += batch.num_rows
        yield batch, size


def _check_offsets(batch: Any) -> None:
    """An Arrow file is used as it lies, so a damaged position in it would be followed out of its buffer."""
    import pyarrow as pa

    for column in batch.columns:
        column.validate(full=not (pa.types.is_primitive(column.type) or pa.types.is_decimal(column.type)))


def columnar_batches(stream: Any, file: File, file_format: str) -> Iterator[Any]:
    """Yield record batches of a few megabytes. Raise `Unreadable` if the file is damaged or over a limit.

    Args:
        stream: The file's content, open for random access.
        file: The file as it is stored.
        file_format: `parquet`, `arrow` or `arrow stream`.
    """
    import pyarrow as pa

    room = limits.room(file.size)
    try:
        if file.size <= _SMALL_FILE_BYTES:
            for _ in _measured(_batches(stream, file_format, room, to_measure=True), file):
                pass
        for batch, size in _measured(_batches(stream, file_format, room, to_measure=False), file):
            if file_format != "parquet":
                _check_offsets(batch)
            step = max(1, batch.num_rows * _BATCH_BYTES // max(batch.get_total_buffer_size(), size, _BATCH_BYTES))
            yield from (batch.slice(start, step) for start in range(0, batch.num_rows, step))
    except (pa.ArrowException, ValueError, OverflowError, IndexError) as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> Unreadable:
    return Unreadable(f"the file is damaged or cut short ({first_line(error)})")


def read_columnar(file: File, file_format: str) -> NumberedRecords:
    """Yield the rows of a Parquet or Arrow file, numbered from 1."""
    import pyarrow as pa

    count = 0
    with seekable(file) as stream:
        for batch in columnar_batches(stream, file, file_format):
            try:
                rows = batch.to_pylist()
            except (pa.ArrowException, ValueError, OverflowError, KeyError) as error:
                raise _damaged(error) from None
            yield from enumerate(rows, count + 1)
            count += batch.num_rows
    if not count:
        raise Unreadable("it has no rows")
