"""`longgen export`: writes a dataset in another tool's format, with one batch in memory at a time."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError, nearest
from longgen.core.progress import tracked
from longgen.core.rows import GRADED_KINDS, Row
from longgen.evaluation.eval_questions import reply_budget, scored_rows
from longgen.exporters.conversions import VERL_SCHEMA, harness_row, openai_row, ruler_row, sharegpt_row, verl_row
from longgen.exporters.tool_files import (
    Companions,
    Exported,
    export_notes,
    for_inspect,
    for_llama_factory,
    for_lm_eval,
    for_verl,
)
from longgen.reading.files.locations import expand_home
from longgen.scoring.score import NO_REWARD
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import output_files
from longgen.storage.shards import batched
from longgen.tasks.grading import has_reward, is_word_overlap


@dataclass(frozen=True)
class _Format:
    """An export format.

    Attributes:
        suffix: The suffix of its files of rows.
        convert: Converts one row, or is None if rows are written as they are stored.
        companions: Makes the other files that the tool needs.
        schema: The Parquet schema of the converted rows.
        gold: Leave out rows that cannot be scored.
        for_rewards: Leave out rows that have no reward.
        for_evaluation: Export one split, a held-out one by default.
        alone: Whether its rows are usable without their companion files.
    """

    suffix: str
    convert: Callable[[Row, int], dict[str, Any]] | None = None
    companions: Callable[[Sequence[Exported]], Companions] | None = None
    schema: pa.Schema | None = None
    gold: bool = False
    for_rewards: bool = False
    for_evaluation: bool = False
    alone: bool = True


_HARNESS: dict[str, Any] = {"gold": True, "for_evaluation": True, "alone": False}
FORMATS = {
    "jsonl": _Format(".jsonl"),
    "parquet": _Format(".parquet"),
    "sharegpt": _Format(".jsonl", sharegpt_row, for_llama_factory),
    "openai": _Format(".jsonl", openai_row),
    "ruler": _Format(".jsonl", ruler_row, gold=True, for_evaluation=True),
    "lm-eval": _Format(".jsonl", harness_row, for_lm_eval, **_HARNESS),
    "inspect": _Format(".jsonl", partial(harness_row, only_chats=True), for_inspect, **_HARNESS),
    "verl": _Format(".parquet", verl_row, for_verl, VERL_SCHEMA, gold=True, for_rewards=True),
}
_FILE_SUFFIXES = (".jsonl", ".json", ".ndjson", ".parquet", ".csv", ".gz", ".zst", ".zip", ".yaml", ".py")


def _write(dataset: StoredDataset, split: str, form: _Format, file: Path) -> int:
    """Write one split, and return its number of rows."""
    rows = scored_rows(dataset, split) if form.gold else map(Row, dataset.rows(split))
    rows = tracked(rows, f"Exporting {split}", dataset.n_rows(split))
    kept = (row for row in rows if not form.for_rewards or has_reward(row.gold))
    records = (form.convert(row, index) if form.convert else row.columns for index, row in enumerate(kept))
    count = 0
    if form.suffix == ".jsonl":
        with file.open("w", encoding="utf-8", newline="\n") as lines:
            for record in records:
                line = json.dumps(record, ensure_ascii=False, default=str)
                for mark in "\x85\u2028\u2029":  # `str.splitlines` would break the line there
                    line = line.replace(mark, f"\\u{ord(mark):04x}")
                lines.write(line + "\n")
                count += 1
        return count
    import pyarrow.parquet

    schema = form.schema or next(dataset.batches(split)).schema
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for batch in batched(records, schema) if form.convert else dataset.batches(split):
            writer.write_batch(batch)
            count += batch.num_rows
    return count


def _describe(dataset: StoredDataset, split: str, file: Path) -> Exported:
    schema = next(dataset.batches(split)).schema
    columns = schema.names
    if not {"prompt", "completion", "n_tokens"} <= set(columns):
        raise InputError(
            f"The split '{split}' of {dataset.path} has no prompts and completions (its columns are "
            f"{', '.join(columns)}). Export it as jsonl or parquet, or give the dataset that it was made from."
        )
    sizes = dataset.rows(split, [name for name in ("n_tokens", "target_tokens") if name in columns])
    longest = max(row.get("target_tokens") or row["n_tokens"] for row in sizes)
    reply, reserve = reply_budget(dataset, split), dataset.manifest["splits"][split].get("reserve") or 0
    wanted = [name for name in ("task", "kind", "answer", "meta", "chat_template_kwargs") if name in columns]
    graded = (row for row in map(Row, dataset.rows(split, wanted)) if row.kind in GRADED_KINDS)
    found = {
        (row.gold.task, is_word_overlap(row.gold), json.dumps(row.template_kwargs, sort_keys=True)) for row in graded
    }
    tasks = frozenset(task for task, _, _ in found)
    overlap_tasks = frozenset(task for task, overlap, _ in found if overlap)
    kwargs = [json.loads(text) for text in sorted({text for _, _, text in found})]
    chat = not pa.types.is_string(schema.field("prompt").type)
    return Exported(split, file, longest - reserve + reply, reply, tasks, overlap_tasks, kwargs, chat)


def _rows_without_reward(dataset: StoredDataset, split: str) -> int:
    """Count the rows that have a gold and no reward. Raise `InputError` if that leaves none to train on."""
    counts = Counter(has_reward(row.gold) for row in scored_rows(dataset, split))
    if not counts[True]:
        raise InputError(
            f"No row of the split '{split}' of {dataset.path} has a reward, since all are {NO_REWARD}. "
            "Train on them with their completions, or generate tasks whose answers code can check."
        )
    return counts[False]


def _files(dataset: StoredDataset, name: str, out: Path, split: str | None, one_file: bool) -> dict[str, Path]:
    """Return the output file of each split that is to be exported."""
    form = FORMATS[name]
    if one_file and not (form.alone and out.suffix.lower() == form.suffix):
        file = f"a {form.suffix} file or " if form.alone else ""
        raise InputError(f"The {name} format cannot be written to {out}. Give --out {file}a folder.")
    if split or form.for_evaluation:
        splits = [dataset.choose_split(split)]
    elif one_file:
        splits = ["train" if "train" in dataset.splits else dataset.choose_split(None)]
    else:
        splits = dataset.splits
    for part in splits:
        if not f"_{part}".isidentifier():  # it goes into file names and source code
            raise InputError(f"'{part}' cannot name a split. Make the dataset again with letters, digits and _.")
    return {part: out if one_file else out / f"{part}{form.suffix}" for part in splits}


def export(
    dataset: str | Path, *, format: str, out: str | Path, split: str | None = None, overwrite: bool = False
) -> dict[str, Any]:
    """Write a dataset in another tool's format.

    Args:
        dataset: A dataset that longgen wrote.
        format: `jsonl`, `parquet`, `sharegpt`, `openai`, `ruler`, `lm-eval`, `inspect` or `verl`.
        out: A folder, which gets one file per split, or a `.jsonl` or `.parquet` file for one split.
        split: Export only this split. By default the evaluation formats (`ruler`, `lm-eval` and `inspect`) take a
            held-out split, a single file takes `train`, and a folder takes all.
        overwrite: Replace the files of an earlier export. Other files are never replaced.

    Returns:
        A dict with `splits` (each one's `file`, `rows` and `skipped`), `other_splits` (those not exported), all the
        `files`, `notes`, and `use`, which says how to run the export.
    """
    name = format.lower().replace("_", "-")
    if name not in FORMATS:
        raise InputError(f"There is no format '{format}'. {nearest(name, FORMATS)}")
    stored, form, target = open_dataset(dataset), FORMATS[name], expand_home(out)
    one_file = target.is_file() or (target.suffix.lower() in _FILE_SUFFIXES and not target.is_dir())
    files = _files(stored, name, target, split, one_file)
    described = [_describe(stored, part, file) for part, file in files.items()] if form.convert else []
    unrewarded = {part: _rows_without_reward(stored, part) if form.for_rewards else 0 for part in files}
    texts, use = form.companions(described) if form.companions and not one_file else ({}, "")
    written = [*files.values(), *(target / companion for companion in texts)]
    splits = {}
    with output_files(written, "export", outside=[stored.path], overwrite=overwrite) as temporary:
        staged = dict(zip(written, temporary, strict=True))
        for part, file in files.items():
            count = _write(stored, part, form, staged[file])
            splits[part] = {"file": str(file), "rows": count, "skipped": stored.n_rows(part) - count}
        for companion, text in texts.items():
            staged[target / companion].write_text(text, "utf-8", newline="\n")
    return {
        "format": name,
        "out": str(out),
        "splits": splits,
        "other_splits": [part for part in stored.splits if part not in files],
        "files": list(map(str, written)),
        "use": use,
        "notes": export_notes(name, stored, described, unrewarded),
    }
