"""`longgen balance`: resamples datasets to a distribution of lengths."""

import os
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.errors import InputError, check_counts
from longgen.core.progress import tracked
from longgen.core.rows import Row
from longgen.core.units import parse_length
from longgen.reading.files.own_output import FILL_CONFIG
from longgen.training.buckets import Lengths, Target, bucket_of, histogram, parse_target
from longgen.training.derived import DerivedDataset, check_columns_used, choose_tokenizer, open_derived, open_inputs
from longgen.training.examples.encoding import Encoder, defused_columns, token_columns
from longgen.training.examples.sources import DataSource
from longgen.training.resampling.columns import Columns
from longgen.training.resampling.fill import plan_fill, stage_fill
from longgen.training.resampling.selection import choose, largest_total, quotas
from longgen.training.spool import reordered

UNITS = ("rows", "tokens")
_MAX_GROUPS = 256

_CARD = """\
# Balanced dataset

Made by `longgen balance`: {rows:,} rows and {tokens:,} tokens, resampled to a length distribution by {by}.
Rows keep the columns that they came with. `manifest.json` records the sources, the target and each bucket.

TRL cuts rows to 1,024 tokens unless told otherwise, so train with `SFTConfig(max_length=None)`.
"""


@dataclass(frozen=True)
class _RowLengths:
    """Every usable row of every source. A row's group is its source and task, as `names` lists them."""

    lengths: Lengths
    groups: Lengths
    numbers: Lengths
    names: list[tuple[int, str | None]]


def balance(
    data: str | Path | Sequence[str | Path],
    *,
    target: str,
    out: str | Path,
    tokenizer: str | Path | None = None,
    rows: int | None = None,
    tokens: int | str | None = None,
    by: str | None = None,
    repeat: bool = False,
    seed: int = 0,
    split: str | None = None,
    columns: str | Sequence[str] | None = None,
    chat_template: str | Path | None = None,
    overwrite: bool = False,
) -> dict[str, Any]:
    """Choose rows whose lengths follow a target, keeping the mix of sources and tasks as far as possible.

    With neither `rows` nor `tokens`, it keeps the largest set of rows that meets the target.

    Args:
        data: One dataset or several: files, folders, globs, URLs, saved datasets or hub names.
        target: `uniform:1k-32k`, `log:1k-32k`, `like:PATH`, or shares by upper edge, such as `4k=0.5,16k=0.5`.
        out: The folder to write.
        tokenizer: The hub name or folder of the tokenizer. By default the one that a longgen dataset was made with.
        rows: The number of rows to keep.
        tokens: The number of tokens to keep, such as `50M`, instead of `rows`.
        by: Whether the target's shares are of `rows` or of `tokens`. By default the size's unit, else rows.
        repeat: Repeat rows to fill a bucket that has too few.
        seed: The seed for choosing and shuffling rows.
        split: The split to read. By default `train`, or the only one.
        columns: The column of text, messages or ids, or the prompt's column and then the answer's. By default they are
            detected.
        chat_template: A Jinja file to use instead of the tokenizer's chat template.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.

    Returns:
        A dict with `rows`, `tokens`, `buckets`, `drift` (how the shares of sources and tasks moved),
        `special_tokens_defused`, `notes` and `out`. If buckets could not be filled, `ok` is false, `missing` is above
        zero, and `fill_config` is the path of a `generate` config for the missing rows, or None if they are too short.
    """
    by, size = _size(rows, tokens, by, repeat)
    check_counts({"--seed": seed}, least=0)
    sources = open_inputs([data] if isinstance(data, str | os.PathLike) else data, split, columns)
    if len({source.split for source in sources}) > 1:
        found = ", ".join(f"{source.split} of {source.label}" for source in sources)
        raise InputError(f"These are different splits ({found}). Balance held-out rows apart from training rows.")
    encoder = Encoder(choose_tokenizer(tokenizer, chat_template, sources))
    goal = parse_target(
        target, by, lambda path: _count_rows([DataSource(path, None, sources[0].columns)], encoder).lengths
    )
    config = {"edges": goal.edges, "shares": list(map(float, goal.shares)), "by": by, "size": size}
    config |= {"repeat": repeat, "seed": seed, "columns": list(sources[0].columns)}
    others = [chat_template, goal.like]
    with open_derived(
        "balance", config, sources, encoder.tokenizer, out, overwrite=overwrite, other_inputs=others
    ) as new:
        result = new.earlier_result() or _resample(new, encoder, target, goal, by, size, repeat, seed)
    fill_config = result["fill_config"] and str(Path(result["out"], FILL_CONFIG))
    return {**result, "ok": not result["missing"], "fill_config": fill_config}


def _resample(
    new: DerivedDataset, encoder: Encoder, target: str, goal: Target, by: str, size: int | None, repeat: bool, seed: int
) -> dict[str, Any]:
    sources, run = new.sources, new.writer.run
    counted = _count_rows(sources, encoder)
    check_columns_used(sources)
    sizes = counted.lengths if by == "tokens" else np.ones_like(counted.lengths)
    before = histogram(counted.lengths, goal.edges)
    total = size or largest_total([bucket[by] for bucket in before], goal.shares)
    if not total:
        raise InputError(
            f"No row falls in a bucket of '{target}': their lengths run from {counted.lengths.min():,} to "
            f"{counted.lengths.max():,} tokens. Change --target, or give --rows to get a config for them."
        )
    wanted = quotas(total, goal.shares)
    rng = np.random.default_rng(seed)
    order = choose(bucket_of(counted.lengths, goal.edges), counted.groups, sizes, wanted, repeat, rng)
    buckets = histogram(counted.lengths[order], goal.edges)
    for bucket, old, share, quota in zip(buckets, before, goal.shares, wanted, strict=True):
        bucket.update(rows_before=old["rows"], tokens_before=old["tokens"], share=float(share), quota=quota)
        bucket["missing"] = 0 if repeat and old["rows"] else max(quota - old[by], 0)
    result: dict[str, Any] = {
        "target": target,
        "by": by,
        "rows": len(order),
        "tokens": int(counted.lengths[order].sum()),
        "rows_before": len(sizes),
        "tokens_before": int(counted.lengths.sum()),
        "outside_target": len(sizes) - sum(bucket["rows"] for bucket in before),
        "repeated": len(order) - len(np.unique(order)),
        "buckets": buckets,
        "missing": sum(bucket["missing"] for bucket in buckets),
        "drift": _drift(counted, sizes, order, sources),
        "sources": {source.label: source.account() for source in sources},
        "notes": _notes(sources),
    }
    # A seed of its own keeps the new rows from repeating the questions of a dataset that is being balanced.
    fill, on_fill = plan_fill(buckets, by, sources, seed=int(run.fingerprint[:7], 16))
    result["notes"] += on_fill
    result["fill_config"] = FILL_CONFIG if fill else None
    kept, defused = Columns(), list[int]()
    with reordered(_chosen_rows(sources, counted, order, encoder, kept, defused), order, run.work) as rows:
        schema, result["special_tokens_defused"] = kept.schema(), len(defused)
        result["notes"] += [
            f"The column '{name}' holds values of several types, so those that are not text are stored as JSON text."
            for name in sorted(kept.mixed)
        ]
        if fill:
            stage_fill(run, fill, encoder.tokenizer)
        if not len(order):
            if fill:
                run.publish()
            return {**result, "out": str(new.out)}
        receipts = new.writer.write_split(sources[0].split, schema, kept.batches(rows, schema))
    form, *others = {source.manifest.get("form", "external") for source in sources}
    stats = {sources[0].split: {"tokens": result["tokens"]}}
    return new.finish(receipts, result, _CARD.format(**result), form="external" if others else form, splits=stats)


def _size(rows: int | None, tokens: int | str | None, by: str | None, repeat: bool) -> tuple[str, int | None]:
    if rows is not None and tokens is not None:
        raise InputError("Give --rows or --tokens, not both.")
    implied = "tokens" if tokens is not None else "rows" if rows is not None else by or "rows"
    if by not in (None, implied) or implied not in UNITS:
        raise InputError(f"--by is '{by}'. Give rows or tokens, whichever the size is in.")
    check_counts({"--rows": rows})
    size = rows if tokens is None else parse_length(tokens)
    if size is not None and size >= 2**60:
        raise InputError(f"{size:,} {implied} is more than can be counted. Ask for fewer.")
    if repeat and size is None:
        raise InputError("--repeat needs a size to fill. Give --rows or --tokens.")
    return implied, size


def _count_rows(sources: Sequence[DataSource], encoder: Encoder) -> _RowLengths:
    table = array("q")
    names: dict[tuple[int, str | None], int] = {}
    for place, source in enumerate(sources):
        for example, count in tracked(source.read(lambda content: encoder.count(encoder.defused(content))), "Counting"):
            task = example.fields.get("task")
            name = (place, task if isinstance(task, str) and len(task) <= 64 else None)
            if name not in names and len(names) >= _MAX_GROUPS:
                name = (place, None)
            table.extend((count, names.setdefault(name, len(names)), example.number))
    lengths, groups, numbers = np.asarray(table).reshape(-1, 3).T
    return _RowLengths(lengths, groups, numbers, list(names))


def _chosen_rows(
    sources: Sequence[DataSource],
    counted: _RowLengths,
    order: Lengths,
    encoder: Encoder,
    columns: Columns,
    defused: list[int],
) -> Iterator[tuple[int, Mapping[str, Any]]]:
    """Read the chosen rows again. Add each to `columns`, and to `defused` if it had a special token's text."""
    places, chosen = np.array([place for place, _ in counted.names])[counted.groups], np.unique(order)
    for place, source in enumerate(sources):
        rows = chosen[places[chosen] == place]
        columns.begin(source)
        for row, fields in zip(rows.tolist(), source.reread(counted.numbers[rows]), strict=False):
            if changes := defused_columns(fields, source.columns, encoder):
                defused.append(row)
                if source.manifest:  # longgen's own columns describe the text, which has moved
                    moved = {"evidence": [], "n_tokens": int(counted.lengths[row])}
                    changes |= {name: value for name, value in moved.items() if name in fields}
                fields = {**fields, **changes}
            if source.manifest and Row(fields).has_token_columns:  # the tokenizer or its template may be another
                fields = {**fields, **{name: ids.tolist() for name, ids in token_columns(fields, encoder).items()}}
                fields["n_tokens"] = int(counted.lengths[row])
            columns.add(fields)
            yield row, fields


def _drift(counted: _RowLengths, sizes: Lengths, order: Lengths, sources: Sequence[DataSource]) -> dict[str, Any]:
    """Return each source's and task's share before and after, and the total share that moved."""
    before = np.bincount(counted.groups, sizes) / sizes.sum()
    after = np.bincount(counted.groups[order], sizes[order], len(before)) / max(sizes[order].sum(), 1)
    labels = {"sources": [sources[place].label for place, _ in counted.names]}
    if any(task for _, task in counted.names):
        labels["tasks"] = [task or "(none)" for _, task in counted.names]
    drift = {}
    for grouping, names in labels.items():
        masks = {name: np.array(names) == name for name in names}
        shares = {n: {"before": float(before[m].sum()), "after": float(after[m].sum())} for n, m in masks.items()}
        drift[grouping] = {"moved": sum(abs(s["after"] - s["before"]) for s in shares.values()) / 2, "shares": shares}
    return drift


def _notes(sources: Sequence[DataSource]) -> list[str]:
    notes = [note for source in sources for note in source.notes()]
    for source in sources:
        if others := [name for name in source.splits if name != source.split]:
            notes.append(f"The other splits of {source.label} stay where they are: {', '.join(others)}.")
    if len(forms := {name for source in sources for name in source.forms}) > 1:
        notes.append(
            f"The rows have several forms ({', '.join(sorted(forms))}), which a trainer cannot read "
            "together. Put the result through `longgen pack`, or through `longgen mix DATA=1` to leave it unpacked."
        )
    return notes
