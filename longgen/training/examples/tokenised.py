"""Encodes a source's examples in chunks, with a fast path for rows that are already tokenised."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from longgen.core.batches import in_batches
from longgen.core.executors import Executor
from longgen.training.buckets import Lengths
from longgen.training.examples.encoding import Encoder, Marked, mark
from longgen.training.examples.forms import IGNORE, forms_for
from longgen.training.examples.sources import DataSource

_CHUNK_TOKENS = 2**18


@dataclass(frozen=True)
class Chunk:
    """Encoded examples end to end, with the length and id of each."""

    tokens: Marked
    lengths: Lengths
    ids: pa.Array


class NotPlain(Exception):
    """The fast path cannot handle some row, so the source must be read row by row."""


def chunks(source: DataSource, encoder: Encoder, executor: Executor | None = None) -> Iterator[Chunk]:
    """Yield chunks of any source, encoding one row at a time."""
    encoded = ((example.id, *value) for example, value in source.read(encoder.encode_with_changes, executor))
    for batch in in_batches(encoded, lambda row: len(row[1]), _CHUNK_TOKENS):
        ids, rows, eos_added, defused = zip(*batch, strict=True)
        encoder.changes.update(eos_added=sum(eos_added), special_tokens_defused=sum(defused))
        yield Chunk(np.concatenate(rows), np.array(list(map(len, rows))), pa.array(ids, pa.large_string()))


def plain_chunks(source: DataSource, encoder: Encoder) -> Iterator[Chunk]:
    """Yield the same chunks faster, from Arrow or Parquet with valid `input_ids`. Otherwise raise `NotPlain`."""
    if source.columns:
        raise NotPlain
    source.restart()
    for batch in source.arrow_batches():
        yield plain_chunk(batch, encoder, source.forms["input_ids"])
        source.forms["input_ids"] += batch.num_rows
    if not source.forms:
        raise NotPlain


def _flat(column: pa.Array) -> tuple[Marked, Lengths]:
    listed = pa.types.is_list(column.type) or pa.types.is_large_list(column.type)
    if not listed or column.null_count or not pa.types.is_integer(column.type.value_type):
        raise NotPlain
    values = column.flatten()
    if values.null_count:
        raise NotPlain
    try:
        return values.cast(pa.int32()).to_numpy(), np.diff(column.offsets.to_numpy()).astype(np.int64)
    except pa.ArrowInvalid:
        raise NotPlain from None


def plain_chunk(batch: pa.RecordBatch, encoder: Encoder, first_number: int) -> Chunk:
    """Encode one batch of tokenised rows with array operations, or raise `NotPlain`."""
    forms = forms_for(tuple(batch.schema.names))
    if not forms or forms[0].name != "input_ids" or forms[0].extras.keys() - {"labels"}:
        raise NotPlain
    ids, lengths = _flat(batch[forms[0].columns[0]])
    if lengths.min() < 2 or ids.view(np.uint32).max() >= encoder.vocabulary:
        raise NotPlain
    ends = np.cumsum(lengths)
    starts = ends - lengths
    if "labels" in forms[0].extras:
        labels, label_lengths = _flat(batch[forms[0].extras["labels"]])
        loss = labels != IGNORE
        if not np.array_equal(lengths, label_lengths) or ((labels != ids) & loss).any():
            raise NotPlain
        loss[starts] = False
        if not np.logical_or.reduceat(loss, starts).all():
            raise NotPlain
        tokens = mark(ids, loss)
    else:
        tokens = ids.copy()
        tokens[starts] = ~ids[starts]

    closed = np.zeros(len(lengths), np.bool_)
    for ending in encoder.endings:
        tails = ids[np.maximum(ends[:, None] - np.arange(len(ending), 0, -1), 0)]
        closed |= (lengths >= len(ending)) & (tails == ending).all(axis=1)
    if not closed.all():
        at = ends[~closed]
        tokens = np.insert(tokens, at, np.where(tokens[at - 1] < 0, ~encoder.eos, encoder.eos))
        encoder.changes["eos_added"] += len(at)
    return Chunk(tokens, lengths + ~closed, _row_ids(batch, first_number))


def _row_ids(batch: pa.RecordBatch, first_number: int) -> pa.Array:
    if "id" not in batch.schema.names:
        return pa.array(np.arange(first_number, first_number + batch.num_rows)).cast(pa.large_string())
    ids = batch["id"]
    if ids.null_count or not (pa.types.is_integer(ids.type) or ids.type in (pa.string(), pa.large_string())):
        raise NotPlain
    ids = ids.cast(pa.large_string())
    if pc.any(pc.equal(ids, "")).as_py():
        raise NotPlain
    return pa.concat_arrays([ids])  # a copy, which does not keep the batch's tokens in memory
