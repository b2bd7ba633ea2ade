"""Warnings on what another tool cannot take over from a dataset's format or its tasks."""

import json
from collections.abc import Mapping, Sequence

from longgen.exporters.companions import Exported, shared_kwargs
from longgen.exporters.standalone_reward import has_own_scorer
from longgen.scoring.rewards import NO_REWARD
from longgen.storage.dataset import StoredDataset

_SEND_ONLY_CHATS = ("verl", "inspect")
_SHOW_SCORES = ("lm-eval", "inspect")
_LEAVE_TEMPLATE_TO_USER = ("inspect", "ruler")


def export_notes(
    format: str, dataset: StoredDataset, splits: Sequence[Exported], unrewarded: Mapping[str, int]
) -> list[str]:
    """Return the warnings for an export.

    `splits` is empty for a format that writes rows as they are stored. `unrewarded` counts each split's rows that
    were left out for having no reward.
    """
    notes = [
        f"{rows:,} rows of '{split}' have no reward and are left out. They are {NO_REWARD}."
        for split, rows in unrewarded.items()
        if rows
    ]
    if overlap := sorted({task for split in splits for task in split.overlap_tasks if format in _SHOW_SCORES}):
        notes.append(f"The scores that {format} reports include word overlap, for rows of {', '.join(overlap)}.")
    if format in _SEND_ONLY_CHATS and not all(split.chat for split in splits):
        notes.append(
            f"The rows are plain text, and {format} sends only chats. Each prompt is now one message without its "
            "answer prefix, and the chat template will make it a few tokens longer."
        )
    shared = shared_kwargs(splits)
    if varied := sorted({key for split in splits for own in split.template_kwargs for key in own} - shared.keys()):
        notes.append(
            f"The rows differ in the template argument {', '.join(varied)}, and {format} takes one value for all. "
            "To keep them apart, split the dataset with `longgen filter` first."
        )
    if shared and format in _LEAVE_TEMPLATE_TO_USER:
        notes.append(f"Give the model's chat template the arguments that the rows were made with: {json.dumps(shared)}")
    template = dataset.manifest.get("tokenizer", {}).get("chat_template_file")
    if template and format in ("jsonl", "parquet", "sharegpt") and all(split.chat for split in splits):
        notes.append(f"The rows were counted with {dataset.path / template}, not the tokenizer's own chat template.")
    tasks = sorted({task for split in splits for task in split.tasks}) if format == "verl" else []
    return notes + [
        f"The task '{task}' has a scorer of its own, so reward.py imports longgen and the task's module to score it."
        for task in tasks
        if has_own_scorer(task)
    ]
