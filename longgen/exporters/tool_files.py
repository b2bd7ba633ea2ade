"""The small files that let a tool use an exported split, and the instructions for running it.

Each function takes the exported splits, and returns the files' contents by name together with the instructions.
"""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from longgen.exporters.standalone_reward import has_own_scorer, reward_source
from longgen.scoring.score import GOLD_VERSION, NO_REWARD
from longgen.storage.dataset import StoredDataset

Companions = tuple[dict[str, str], str]


@dataclass(frozen=True)
class Exported:
    """One exported split.

    Attributes:
        window: What a model needs to read the longest prompt and write `reply_tokens`.
        tasks: The names by which the tasks of its rows with a gold answer are found.
        overlap_tasks: Those of them that have rows scored by word overlap.
        template_kwargs: Each distinct `chat_template_kwargs` of those rows.
        chat: Whether its prompts are messages, and not plain text.
    """

    split: str
    file: Path
    window: int
    reply_tokens: int
    tasks: frozenset[str]
    overlap_tasks: frozenset[str]
    template_kwargs: Sequence[Mapping[str, Any]]
    chat: bool

    @property
    def name(self) -> str:
        """The name of the split's dataset or task in the other tool."""
        return f"longgen_{self.split}"


def shared_kwargs(splits: Sequence[Exported]) -> dict[str, Any]:
    """Return the template arguments on which all the rows agree. Other tools take one set for a whole run."""
    first, *others = [kwargs for split in splits for kwargs in split.template_kwargs] or [{}]
    return {key: value for key, value in first.items() if all(kwargs.get(key) == value for kwargs in others)}


def for_llama_factory(splits: Sequence[Exported]) -> Companions:
    """Return the `dataset_info.json` that registers the splits with LLaMA-Factory."""
    entry = {"formatting": "sharegpt", "columns": {"messages": "conversations"}}
    info = {split.name: {"file_name": split.file.name, **entry} for split in splits}
    use = (
        f"In LLaMA-Factory, set dataset_dir: {splits[0].file.parent}, dataset: {splits[0].name}, "
        f"cutoff_len: {splits[0].window} and mask_history: true."
    )
    if not splits[0].chat:
        use += " The rows are plain text, so set template: empty."
    if "enable_thinking" in (kwargs := shared_kwargs(splits)):
        use += f" Set enable_thinking: {json.dumps(kwargs['enable_thinking'])}, as the rows do."
    return {"dataset_info.json": json.dumps(info, indent=2) + "\n"}, use


def for_verl(splits: Sequence[Exported]) -> Companions:
    """Return the `reward.py` that gives verl longgen's reward function."""
    tasks = frozenset[str]().union(*(split.tasks for split in splits))
    use = (
        f"In verl, set reward.custom_reward_function.path to {splits[0].file.with_name('reward.py')}, and "
        f"data.max_prompt_length to at least {max(split.window - split.reply_tokens for split in splits)}."
    )
    if kwargs := shared_kwargs(splits):
        settings = (f"+data.apply_chat_template_kwargs.{key}={json.dumps(value)}" for key, value in kwargs.items())
        use += f" Give it the rows' template arguments too: {shlex.join(settings)}"
    return {"reward.py": reward_source(tasks)}, use


def for_lm_eval(splits: Sequence[Exported]) -> Companions:
    """Return the task config that runs one split in lm-eval."""
    (split,) = splits
    config = {
        "task": split.name,
        "output_type": "generate_until",
        "test_split": split.split,
        "doc_to_target": "target",
        "num_fewshot": 0,
        # With no `until`, lm-eval would stop a reply at its first blank line.
        "generation_kwargs": {"until": [], "do_sample": False, "temperature": 0.0, "max_gen_toks": split.reply_tokens},
        "metadata": {"version": GOLD_VERSION, "rows_file": split.file.name, "window": split.window, "chat": split.chat},
    }
    text = "class: !function longgen.exporters.lm_eval_task.LonggenTask\n" + yaml.safe_dump(config, sort_keys=False)
    model: dict[str, Any] = {"pretrained": "MODEL", "max_length": split.window}
    if kwargs := shared_kwargs(splits):
        arguments = shlex.quote(json.dumps(model | {"chat_template_args": kwargs}))
    else:
        arguments = ",".join(f"{key}={value}" for key, value in model.items())
    use = (
        f"Run it with:\n  lm_eval run --model hf --model_args {arguments}"
        f"{' --apply_chat_template' if split.chat else ',add_bos_token=True'} "
        f"--include_path {shlex.quote(str(split.file.parent))} --tasks {split.name}"
    )
    return {f"{split.name}.yaml": text}, use


_INSPECT_TASK = '''\
"""A longgen split as an Inspect task, scored by longgen."""

from pathlib import Path

from inspect_ai import Task, task

from longgen.exporters.inspect_task import longgen_task


@task
def {name}() -> Task:
    return longgen_task(Path(__file__).with_name({file!r}), max_tokens={max_tokens})
'''


def for_inspect(splits: Sequence[Exported]) -> Companions:
    """Return the task file that runs one split in Inspect."""
    (split,) = splits
    source = _INSPECT_TASK.format(name=split.name, file=split.file.name, max_tokens=split.reply_tokens)
    # Inspect takes only relative paths to task files.
    use = f"Run it with:\n  cd {shlex.quote(str(split.file.parent))} && inspect eval {split.name}.py --model MODEL"
    return {f"{split.name}.py": source}, use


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
    if varied := sorted(
        {key for split in splits for kwargs in split.template_kwargs for key in kwargs} - shared.keys()
    ):
        notes.append(
            f"The rows differ in the template argument {', '.join(varied)}, and {format} takes one value for all. "
            "To keep them apart, split the dataset with `longgen filter` first."
        )
    if shared and format in _LEAVE_TEMPLATE_TO_USER:
        notes.append(f"Give the model's chat template the arguments that the rows were made with: {json.dumps(shared)}")
    template = dataset.manifest.get("tokenizer", {}).get("chat_template_file")
    if template and format in ("jsonl", "parquet", "sharegpt", "openai") and all(split.chat for split in splits):
        notes.append(f"The rows were counted with {dataset.path / template}, not the tokenizer's own chat template.")
    tasks = sorted({task for split in splits for task in split.tasks}) if format == "verl" else []
    return notes + [
        f"The task '{task}' has a scorer of its own, so reward.py imports longgen and the task's module to score it."
        for task in tasks
        if has_own_scorer(task)
    ]
