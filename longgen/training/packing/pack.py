"""`longgen pack`: packs a dataset into windows, with no example cut or split."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from longgen.core.errors import InputError, check_counts
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.units import format_length, parse_length, power_of_two
from longgen.models.tokens import Tokenizer
from longgen.reading.files.own_output import SET_ASIDE
from longgen.training.buckets import Lengths
from longgen.training.derived import DerivedDataset, check_columns_used, choose_tokenizer, column_names, open_derived
from longgen.training.examples.encoding import Encoder, Marked, ids_and_labels
from longgen.training.examples.sources import DataSource
from longgen.training.examples.tokenised import Chunk, NotPlain, chunks, plain_chunks
from longgen.training.packing.bins import Packs, check_window, plan_packs
from longgen.training.spool import Spool, open_spool

PACKED_SCHEMA = pa.schema(
    [
        ("input_ids", pa.list_(pa.int32())),
        ("labels", pa.list_(pa.int32())),
        ("seq_lengths", pa.list_(pa.int32())),
        ("source_ids", pa.list_(pa.string())),
    ]
)
_BATCH_TOKENS = 2**18

_CARD = """\
# Packed dataset

Made by `longgen pack`: {examples:,} whole examples in {packs:,} rows of at most {window:,} tokens.
`seq_lengths` gives the length of each example in a row, and `source_ids` the row that it came from.
Held-out splits have one example a row. `manifest.json` records the settings.

```python
SFTConfig(max_length=None, packing=False, padding_free=True)
```

Other settings can truncate rows, or let examples attend to each other, with no warning.
`longgen check-trainer` proves that a trainer does neither.
"""


@dataclass(frozen=True)
class Examples:
    """A split's encoded examples. `read` gives the tokens of those with the given numbers, end to end."""

    lengths: Lengths
    ids: pa.Array
    read: Callable[[Lengths], Marked]


def pack(
    data: str | Path,
    *,
    window: int | str,
    out: str | Path,
    tokenizer: str | Path | None = None,
    skip_long: bool = False,
    seed: int = 0,
    columns: str | Sequence[str] | None = None,
    chat_template: str | Path | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    executor: str = "local",
) -> dict[str, Any]:
    """Pack the train split into shuffled rows of `input_ids`, `labels`, `seq_lengths` and `source_ids`.

    Held-out splits are tokenised in the same form, with one example per row.

    Args:
        data: A file, folder, glob, URL, saved dataset or hub name.
        window: The most tokens in a pack, such as `32k`.
        out: The folder to write.
        tokenizer: The hub name or folder of the tokenizer. By default the one that a longgen dataset was made with.
        skip_long: Set aside examples that are longer than the window. Otherwise such an example is an error.
        seed: The seed for shuffling.
        columns: The column of text, messages or ids, or the prompt's column and then the answer's. By default they are
            detected.
        chat_template: A Jinja file to use instead of the tokenizer's chat template.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.
        workers: The number of processes that tokenise. By default it follows the size of the data, up to all cores.
        executor: `local` or `ray`.

    Returns:
        A dict with `packs`, `examples`, `tokens`, `supervised_tokens`, `fill` (the share of the windows that is used),
        `set_aside`, `held_out`, `notes` and `out`.
    """
    size = check_window(parse_length(window))
    check_counts({"--seed": seed}, least=0)
    running = Executor(executor, workers)
    train = DataSource(data, "train", column_names(columns))
    sources = [train, *(DataSource(data, name, train.columns) for name in train.splits if name != "train")]
    chosen = choose_tokenizer(tokenizer, chat_template, [train])
    config = {"window": size, "seed": seed, "skip_long": skip_long, "columns": list(train.columns)}
    with (
        running,
        open_derived("pack", config, sources, chosen, out, overwrite=overwrite, other_inputs=[chat_template]) as new,
    ):
        return new.earlier_result() or _pack_splits(new, chosen, size, skip_long, seed, running)


def _pack_splits(
    new: DerivedDataset, tokenizer: Tokenizer, size: int, skip_long: bool, seed: int, executor: Executor
) -> dict[str, Any]:
    sources, run = new.sources, new.writer.run
    with ExitStack() as stack:
        splits, stats = {}, {}
        for source in sources:
            splits[source.split], stats[source.split] = _encode(source, Encoder(tokenizer), stack, run.work, executor)
        check_columns_used(sources)
        lengths = splits["train"].lengths
        fits, too_long = np.flatnonzero(lengths <= size), np.flatnonzero(lengths > size)
        if len(too_long) and (not skip_long or not len(fits)):
            raise _too_long(sources[0], splits["train"], size, any_fit=bool(len(fits)))
        plan = plan_packs(lengths[fits], size, seed=seed)
        plans = {name: _one_per_row(len(examples.lengths)) for name, examples in splits.items()}
        plans["train"] = Packs(fits[plan.examples], plan.offsets)

        receipts = []
        for name, examples in splits.items():
            batches = _tallied(packed_batches(examples, plans[name]), stats[name], len(plans[name]))
            receipts += new.writer.write_split(name, PACKED_SCHEMA, batches)
    if len(too_long):
        aside = zip(splits["train"].ids.take(too_long).to_pylist(), lengths[too_long].tolist(), strict=True)
        run.stage(SET_ASIDE, [{"id": name, "tokens": n} for name, n in aside])
    result = {
        "window": size,
        "packs": len(plan),
        **stats["train"],
        "fill": stats["train"]["tokens"] / (len(plan) * size),
        "set_aside": len(too_long),
        "set_aside_tokens": int(lengths[too_long].sum()),
        "held_out": {name: stat for name, stat in stats.items() if name != "train"},
        "notes": [note for source in sources for note in source.notes()],
    }
    return new.finish(receipts, result, _CARD.format(**result), form="packed", splits=stats)


def _encode(
    source: DataSource, encoder: Encoder, stack: ExitStack, out: Path, executor: Executor
) -> tuple[Examples, dict[str, Any]]:
    try:
        examples = spooled(plain_chunks(source, encoder), stack.enter_context(open_spool(out)))
    except NotPlain:
        encoder.changes.clear()
        examples = spooled(chunks(source, encoder, executor), stack.enter_context(open_spool(out)))
    changes = {name: encoder.changes[name] for name in ("eos_added", "special_tokens_defused")}
    return examples, {"examples": 0, "tokens": 0, "supervised_tokens": 0, **changes, **source.account()}


def spooled(encoded: Iterable[Chunk], spool: Spool) -> Examples:
    """Put the tokens on disk, and keep only each example's length and id."""
    lengths, ids = [], []
    with progress("Tokenising", None) as advance:
        for chunk in encoded:
            spool.add(chunk.tokens, chunk.lengths * chunk.tokens.itemsize)
            lengths.append(chunk.lengths)
            ids.append(chunk.ids)
            advance(len(chunk.lengths))
    return Examples(np.concatenate(lengths), pa.concat_arrays(ids), lambda n: spool.read(n).view(np.int32))


def _one_per_row(count: int) -> Packs:
    return Packs(np.arange(count), np.arange(count + 1))


def _too_long(source: DataSource, examples: Examples, window: int, any_fit: bool) -> InputError:
    longest = int(examples.lengths.argmax())
    tokens = int(examples.lengths[longest])
    return InputError(
        f"{source.label} has {int((examples.lengths > window).sum()):,} examples longer than the window of "
        f"{window:,}; row '{examples.ids[longest]}' has {tokens:,} tokens, with its end token. "
        f"No example is ever cut. Give --window {format_length(power_of_two(tokens))}"
        f"{', or set them aside with --skip-long' if any_fit else ''}."
    )


def packed_batches(examples: Examples, packs: Packs) -> Iterator[pa.RecordBatch]:
    """Yield the planned packs as rows of `PACKED_SCHEMA`, about `_BATCH_TOKENS` at a time."""
    lengths = examples.lengths[packs.examples]
    tokens_before = np.concatenate([[0], np.cumsum(lengths)])[packs.offsets]
    firsts = np.flatnonzero(np.diff(tokens_before[:-1] // _BATCH_TOKENS, prepend=-1)).tolist()
    for first, last in zip(firsts, [*firsts[1:], len(packs)], strict=True):
        members = slice(packs.offsets[first], packs.offsets[last])
        by_token = pa.array(tokens_before[first : last + 1] - tokens_before[first], pa.int32())
        by_example = pa.array(packs.offsets[first : last + 1] - packs.offsets[first], pa.int32())
        ids, labels = ids_and_labels(examples.read(packs.examples[members]))
        arrays = [
            pa.ListArray.from_arrays(by_token, ids),
            pa.ListArray.from_arrays(by_token, labels),
            pa.ListArray.from_arrays(by_example, lengths[members].astype(np.int32)),
            pa.ListArray.from_arrays(by_example, examples.ids.take(packs.examples[members]).cast(pa.string())),
        ]
        yield pa.RecordBatch.from_arrays(arrays, schema=PACKED_SCHEMA)


def _tallied(batches: Iterable[pa.RecordBatch], stats: dict[str, Any], rows: int) -> Iterator[pa.RecordBatch]:
    """Count what is written, not what was planned."""
    with progress("Writing", rows) as advance:
        for batch in batches:
            labels = batch["labels"].values.to_numpy()
            stats["examples"] += len(batch["seq_lengths"].values)
            stats["tokens"] += len(labels)
            stats["supervised_tokens"] += int(np.count_nonzero(labels >= 0))
            yield batch
            advance(batch.num_rows)
