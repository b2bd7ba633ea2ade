"""Measures what Arrow data would take once it is unpacked, without unpacking it."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Sizes = NDArray[np.integer[Any]]

_MESSAGE_START = b"\xff\xff\xff\xff"
_LISTS = (pa.ListArray, pa.LargeListArray, pa.FixedSizeListArray, pa.ListViewArray, pa.LargeListViewArray)


def _children(array: Any) -> list[Any]:
    if isinstance(array, pa.ExtensionArray):
        return [array.storage]
    if isinstance(array, pa.DictionaryArray):
        return [array.dictionary]
    if isinstance(array, pa.StructArray | pa.UnionArray):
        return [array.field(n) for n in range(array.type.num_fields)]
    return [array.values] if isinstance(array, (*_LISTS, pa.RunEndEncodedArray)) else []


def count_values(array: Any) -> int:
    """Return the length of an array, or that of the longest array inside it. Nulls and runs take no room to store."""
    return max([len(array), *map(count_values, _children(array))])


def _numbers(array: Any, buffer: int, dtype: Any, *, per_value: int = 1, extra: int = 0) -> Sizes:
    """Return the numbers that one of an array's buffers holds for its values."""
    start = array.offset * per_value * np.dtype(dtype).itemsize
    return np.frombuffer(array.buffers()[buffer], dtype, len(array) * per_value + extra, start)[::per_value]


def _list_sizes(array: Any) -> Sizes:
    dtype = np.int64 if isinstance(array, pa.LargeListArray | pa.LargeListViewArray) else np.int32
    if isinstance(array, pa.FixedSizeListArray):
        starts: Sizes = (array.offset + np.arange(len(array))) * array.type.list_size
        ends: Sizes = starts + array.type.list_size
    elif isinstance(array, pa.ListViewArray | pa.LargeListViewArray):
        starts = _numbers(array, 1, dtype)
        ends = starts + _numbers(array, 2, dtype)
    else:
        edges = _numbers(array, 1, dtype, extra=1)
        starts, ends = edges[:-1], edges[1:]
    if pa.types.is_primitive(array.values.type):
        return ends - starts
    totals = np.concatenate([[0], value_sizes(array.values).cumsum(dtype=np.int64)])
    return np.asarray(totals.take(ends, mode="clip") - totals.take(starts, mode="clip"))


def _union_sizes(array: Any) -> Sizes:
    sizes, codes = np.zeros(len(array), np.int64), _numbers(array, 1, np.int8)
    places = _numbers(array, 2, np.int32) if array.type.mode == "dense" else np.arange(len(array))
    for code, child in zip(array.type.type_codes, _children(array), strict=True):
        sizes[codes == code] = value_sizes(child)[places[codes == code]]
    return sizes


def _content_sizes(array: Any) -> Sizes | None:
    """Return the size of what each value holds, or None if the values are all small, as numbers are."""
    if isinstance(array, pa.StringArray | pa.BinaryArray):
        return np.diff(_numbers(array, 1, np.int32, extra=1))
    if isinstance(array, pa.LargeStringArray | pa.LargeBinaryArray):
        return np.diff(_numbers(array, 1, np.int64, extra=1))
    if isinstance(array, pa.StringViewArray | pa.BinaryViewArray):
        return _numbers(array, 1, np.int32, per_value=4)
    if pa.types.is_fixed_size_binary(array.type):
        return np.full(len(array), array.type.byte_width)
    if isinstance(array, _LISTS):
        return _list_sizes(array)
    if isinstance(array, pa.UnionArray):
        return _union_sizes(array)
    if isinstance(array, pa.DictionaryArray) and len(array.dictionary):
        indices = _numbers(array, 1, str(array.type.index_type)).astype(np.intp)
        return value_sizes(array.dictionary).take(indices, mode="clip")
    if isinstance(array, pa.RunEndEncodedArray):
        ends = array.run_ends.to_numpy().astype(np.int64).clip(array.offset, array.offset + len(array))
        return value_sizes(array.values)[: len(ends)].repeat(np.diff(ends, prepend=array.offset))
    if isinstance(array, pa.StructArray | pa.ExtensionArray):
        return sum(map(value_sizes, _children(array)), np.zeros(len(array), np.int64))
    return None


def value_sizes(array: Any) -> Sizes:
    """Return each value's size: a text's bytes, the sum of the parts of a list or an object, and at least 1."""
    sizes = _content_sizes(array) if len(array) else None
    if sizes is None:
        return np.broadcast_to(np.int64(1), len(array))
    if array.null_count:  # what a null points to means nothing
        sizes = sizes * array.is_valid().to_numpy(zero_copy_only=False)
    return np.maximum(sizes, 1)


def _follow(data: bytes, at: int) -> int:
    return at + int(struct.unpack_from("<I", data, at)[0])


def _field(data: bytes, table: int, number: int) -> int | None:
    """Return where a field of a FlatBuffers table points to, or None if the table lacks it."""
    layout = table - struct.unpack_from("<i", data, table)[0]
    entry = 4 + 2 * number
    offset = entry < struct.unpack_from("<H", data, layout)[0] and struct.unpack_from("<H", data, layout + entry)[0]
    return _follow(data, table + offset) if offset else None


def _unpacked_sizes(stream: Any) -> Iterator[int]:
    """Yield the size that each compressed buffer declares. The numbers of the fields are from Arrow's Message.fbs."""
    for message in pa.ipc.MessageReader.open_stream(stream):
        if message.type not in ("record batch", "dictionary"):
            continue
        data = message.metadata.to_pybytes()
        batch = _field(data, _follow(data, 0), 2)
        if batch and message.type == "dictionary":
            batch = _field(data, batch, 1)
        if not batch or not _field(data, batch, 3):  # a writer compresses all batches or none
            return
        buffers = _field(data, batch, 2)
        for n in range(struct.unpack_from("<I", data, buffers)[0]) if buffers else ():
            start, length = struct.unpack_from("<qq", data, (buffers or 0) + 4 + 16 * n)
            yield max(struct.unpack_from("<q", message.body, start)[0], length) if length >= 8 else 0


def unpacks_to_over(stream: Any, room: int) -> bool:
    """Return whether the compressed buffers of an Arrow file or stream unpack to more than `room` bytes."""
    stream.seek(0)
    start = stream.read(128)
    stream.seek(max(start.find(_MESSAGE_START), 8) if start.startswith(b"ARROW1") else 0)
    with suppress(pa.ArrowException, OSError, struct.error):  # damage is reported when the reader reaches it
        for size in _unpacked_sizes(stream):
            if (room := room - size) < 0:
                return True
    return False
