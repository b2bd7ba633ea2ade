"""A `generate` config for the buckets that `balance` could not fill."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from longgen.core.units import allowed_shortfall, format_length
from longgen.io.own_output import FILL_CONFIG, FILL_TEMPLATE
from longgen.sizing.sources import DataSource
from longgen.storage.run import Run
from longgen.tokens import Tokenizer, load_tokenizer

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
    """Return a config for the missing rows without its tokenizer, or None, and notes on buckets too short to fill."""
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
    config = {"seed": seed, "tasks": tasks[floor], **_inherited(sources, form, with_tasks=floor == max(tasks))}
    return {**config, "splits": {"train": {by: sum(lengths.values()), "lengths": lengths}}}, notes


def _inherited(sources: Sequence[DataSource], form: str, with_tasks: bool) -> dict[str, Any]:
    """Return the corpus, wording and tasks of the first generated source, so that new rows resemble its own."""
    for source in sources:
        if source.manifest.get("command") == "generate" and source.manifest["form"] == form:
            config = source.manifest["config"]
            keys = ["corpus", "templates", *(["tasks"] if with_tasks and not config["model"] else [])]
            return {key: _given(config[key]) for key in keys if config[key]}
    return {}


def _given(section: Any) -> Any:
    """Return a section of a resolved config, without the keys that were left unset."""
    if isinstance(section, dict):
        return {key: value for key, value in section.items() if value is not None}
    return list(map(_given, section)) if isinstance(section, list) else section


def stage_fill(run: Run, config: Mapping[str, Any], tokenizer: Tokenizer) -> None:
    """Stage the config from `plan_fill`, with the tokenizer and chat template that its rows must be counted by."""
    local = Path(tokenizer.name).expanduser()
    counting = {"tokenizer": str(local.resolve()) if local.is_dir() else tokenizer.name}
    if tokenizer.chat_template != load_tokenizer(tokenizer.name).chat_template:
        run.stage(FILL_TEMPLATE, tokenizer.chat_template)
        counting["chat_template"] = FILL_TEMPLATE
    run.stage(FILL_CONFIG, _HEADER + yaml.safe_dump({**counting, **config}, sort_keys=False))
