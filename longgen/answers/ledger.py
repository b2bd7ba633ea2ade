"""The account of a model's work: what it was asked, what was kept, and why the rest was not."""

import json
import shutil
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from longgen.answers.completing import Rejection
from longgen.core.model import ModelOptions, Reply
from longgen.storage.files import atomic, write_text
from longgen.storage.output import Output

FAILURES = "failures.log"
"""JSON lines. Under a `.jsonl` name, `load_dataset("json", data_dir=...)` would take them for rows."""
FAILURES_VERSION = 1

_TOKENS = ("requests", "prompt_tokens", "completion_tokens")
_COUNTS = ("tried", "accepted", "kept", "missing", *_TOKENS)


class Ledger:
    """One shard's account, by task.

    `tried` counts draws and answers that were judged, and `accepted` those that passed. `kept` counts
    rows left with the completion that they had, and `missing` rows that are not in the dataset. Tokens
    are those of every reply used, cached or not, so a resumed run gives the same account.
    """

    def __init__(self) -> None:
        self._tasks: dict[str, dict[str, Any]] = {}
        self._failures: list[str] = []

    def _task(self, task: str) -> dict[str, Any]:
        return self._tasks.setdefault(task, {**dict.fromkeys(_COUNTS, 0), "rejected": {}})

    def count(self, task: str, *names: str) -> None:
        for name in names:
            self._task(task)[name] += 1

    def spend(self, task: str, reply: Reply) -> None:
        counts = self._task(task)
        counts["requests"] += reply.error != "too_long"
        counts["prompt_tokens"] += reply.prompt_tokens
        counts["completion_tokens"] += reply.completion_tokens

    def reject(self, task: str, row: str, rejection: Rejection, **place: int) -> None:
        self.count(task, "tried")
        reasons = self._task(task)["rejected"]
        reasons[rejection.reason] = reasons.get(rejection.reason, 0) + 1
        why = {"reason": rejection.reason, "detail": rejection.detail, "reply": rejection.reply}
        line = {"version": FAILURES_VERSION, "id": row, "task": task, **place, **why}
        self._failures.append(json.dumps(line) + "\n")

    def close(self, output: Output, split: str, number: int) -> dict[str, Any]:
        """Stage the shard's failures, and return the statistics for its receipt."""
        write_text(_staged(output, split, number), "".join(self._failures))
        return self._tasks


def _staged(output: Output, split: str, number: int) -> Path:
    return output.work / f"{split}-{number:05}.failures"


def publish_failures(output: Output) -> None:
    """Join the shards' failures in one file beside the manifest."""
    with atomic(output.path / FAILURES) as temporary, temporary.open("wb") as whole:
        for part in sorted(output.work.glob("*.failures")):
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)


def summarise(options: ModelOptions, shards: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The manifest's `model` entry, from what each shard's `Ledger.close` returned."""
    counts: dict[str, Counter[str]] = {}
    reasons: dict[str, Counter[str]] = {}
    for shard in shards:
        for task, own in shard.items():
            counts.setdefault(task, Counter()).update({name: own[name] for name in _COUNTS})
            reasons.setdefault(task, Counter()).update(own["rejected"])
    tasks = {
        task: {
            **{name: own[name] for name in _COUNTS},
            "acceptance": own["accepted"] / own["tried"] if own["tried"] else None,
            "rejected": dict(sorted(reasons[task].items(), key=lambda item: (-item[1], item[0]))),
        }
        for task, own in sorted(counts.items())
    }
    totals = {name: sum(own[name] for own in counts.values()) for name in _COUNTS}
    return {"name": options.name, "settings": options.identity(), **totals, "tasks": tasks}


def card_section(summary: Mapping[str, Any]) -> str:
    """What the dataset card says of the model."""
    lines = [
        "## Model-written text\n",
        f"Rows whose `answer_source` is `model:{summary['name']}` hold text that this model wrote, so its "
        f"licence may apply to them. `{FAILURES}` lists what was rejected, and why.\n",
        "| Task | Tried | Accepted | Rows that kept their answer | Rows missing |",
        "|---|--:|--:|--:|--:|",
    ]
    for task, own in summary["tasks"].items():
        lines.append(f"| {task} | {' | '.join(f'{own[name]:,}' for name in _COUNTS[:4])} |")
    return "\n".join(lines) + "\n"
