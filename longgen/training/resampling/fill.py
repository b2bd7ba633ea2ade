"""A `generate` config for the buckets that `balance` could not fill."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from longgen.core.errors import InputError
from longgen.core.row_format import FormatOptions
from longgen.core.units import allowed_shortfall, format_length
from longgen.models.tokens import Tokenizer, load_tokenizer
from longgen.reading.files.own_output import FILL_CONFIG, FILL_TEMPLATE
from longgen.storage.life_cycle import Run
from longgen.tasks.planted.options import upgraded
from longgen.tasks.registry import find_task
from longgen.training.examples.sources import DataSource

# Tasks by the shortest row that they all fit with room to spare. Evidence and questions are never cut.
_CHAT_TASKS = {
    1536: ["needle", "entity_tracking", "reconciliation", "summarisation"],
    1024: ["needle", "entity_tracking", "summarisation"],
    512: ["needle"],
}
_TEXT_TASKS = {128: ["documents"]}
_HEADER = """\
# Makes the rows that `longgen balance` lacked. Run `longgen generate` on this file, then repeat the
# balance command with the new folder as one more dataset. `corpus` chooses the documents to use.
"""


def plan_fill(
    buckets: Sequence[Mapping[str, Any]], by: str, sources: Sequence[DataSource], seed: int
) -> tuple[dict[str, Any] | None, list[str]]:
    """Return a config for the missing rows without its tokenizer, or None, and notes on what it cannot do."""
    form = "text" if all(source.forms.keys() == {"text"} for source in sources) else "chat"
    tasks = _TEXT_TASKS if form == "text" else _CHAT_TASKS
    short = [bucket for bucket in buckets if bucket["missing"] and bucket["max"] >= min(tasks)]
    notes = []
    if beyond := [bucket["label"] for bucket in buckets if bucket["missing"] and bucket not in short]:
        notes.append(
            f"`longgen generate` cannot fill {', '.join(beyond)}: its rows need about {min(tasks)} tokens. "
            "Add short data of your own, or change --target."
        )
    if not short:
        return None, notes

    floor = max(shortest for shortest in tasks if shortest <= short[0]["max"])
    lengths = {}
    for bucket in short:
        # A row may fall short of its target, and must still land in the bucket.
        high = bucket["max"]
        low = min(max(max(bucket["min"], high // 4) + allowed_shortfall(high), floor), high)
        spare = 0 if by == "rows" else 2 * high + bucket["missing"] * allowed_shortfall(high) // low
        span = format_length(high) if low == high else f"{format_length(low)}-{format_length(high)}"
        lengths[span] = bucket["missing"] + spare
    inherited, on_tasks = _inherited(sources, form, floor, long_enough=floor == max(tasks))
    config = {"seed": seed, "tasks": tasks[floor], **inherited}
    return {**config, "splits": {"train": {by: sum(lengths.values()), "lengths": lengths}}}, notes + on_tasks


def _inherited(
    sources: Sequence[DataSource], form: str, floor: int, long_enough: bool
) -> tuple[dict[str, Any], list[str]]:
    """Return the settings of the first generated source, so that new rows resemble its own, and notes on the rest."""
    configs = [config for source in sources for config in source.generating_configs]
    if not configs:
        return {}, [f"{FILL_CONFIG} uses the starter corpus, since no source names one. Set its `corpus` to your own."]
    suited = [config for config in configs if (config["tasks"][0]["name"] == "documents") == (form == "text")]
    config = (suited or configs)[0]
    keys = ["corpus", "templates", *(["language", "format", "chat_template_kwargs"] if form == "chat" else [])]
    defaults = {"language": "en", "format": FormatOptions().model_dump()}
    inherited = {key: _given(config[key]) for key in keys if config.get(key) and config[key] != defaults.get(key)}
    if "corpus" in inherited:
        inherited["corpus"]["paths"] = _given(inherited["corpus"].get("paths", []))
    if not suited:
        return inherited, []
    names = config["splits"].get("train", {}).get("tasks")
    entries = [task for task in config["tasks"] if not names or task["name"] in names]
    kept = [
        {**_given(upgraded(task)), "answers": "program", "reword": False}
        for task in entries
        if not _needs_model(task["name"])
    ]
    if not (long_enough and kept):
        why = f"may not fit in {floor:,} tokens" if kept else "need a model"
        return inherited, [f"{FILL_CONFIG} has other tasks than the generated rows, whose own {why}."]
    note = f"{FILL_CONFIG} uses no model: programs write its answers, and tasks that need a model are left out."
    uses_model = len(kept) < len(entries) or any(task["answers"] == "model" or task.get("reword") for task in entries)
    return {**inherited, "tasks": kept}, [note] * uses_model


def _needs_model(name: str) -> bool:
    try:
        return find_task(name).needs_model
    except InputError:  # a user's task that cannot be imported here; `generate` will say so
        return False


def _given(section: Any) -> Any:
    """Return a section of a resolved config, without the keys that were left unset."""
    if isinstance(section, dict):
        given = {key: _given(value) if key == "format" else value for key, value in section.items()}
        return {key: value for key, value in given.items() if value is not None and (key, value) != ("format", {})}
    return list(map(_given, section)) if isinstance(section, list) else section


def stage_fill(run: Run, config: Mapping[str, Any], tokenizer: Tokenizer) -> None:
    """Stage the config from `plan_fill`, with the tokenizer and chat template that its rows must be counted by."""
    local = Path(tokenizer.name).expanduser()
    counting = {"tokenizer": str(local.resolve()) if local.is_dir() else tokenizer.name}
    if tokenizer.chat_template != load_tokenizer(tokenizer.name).chat_template:
        run.stage(FILL_TEMPLATE, tokenizer.chat_template)
        counting["chat_template"] = FILL_TEMPLATE
    run.stage(FILL_CONFIG, _HEADER + yaml.safe_dump({**counting, **config}, sort_keys=False))
