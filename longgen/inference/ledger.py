"""The account of a model's work: what it was asked, what was kept, and why the rest was not."""

import json
import shutil
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from longgen.core.model import ModelOptions, Reply
from longgen.storage.files import atomic, write_json, write_text
from longgen.storage.output import Output

FAILURES = "failures.log"
"""JSON lines. Under a `.jsonl` name, `load_dataset("json", data_dir=...)` would take them for rows."""
FAILURES_VERSION = 1

_TOKENS = ("requests", "prompt_tokens", "completion_tokens")
_COUNTS = ("tried", "accepted", "kept", "missing", *_TOKENS)


@dataclass(frozen=True, slots=True)
class Rejection:
    """Why one try, or one draw, gave no row."""

    reason: str
    detail: str = ""
    reply: str = ""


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

    def reject(
        self, task: str, row: str, rejection: Rejection, draw: int | None = None, attempt: int | None = None
    ) -> Rejection:
        self.count(task, "tried")
        reasons = self._task(task)["rejected"]
        reasons[rejection.reason] = reasons.get(rejection.reason, 0) + 1
        place = {"id": row, "task": task, "draw": draw, "try": attempt}
        self._failures.append(json.dumps({"version": FAILURES_VERSION, **place, **asdict(rejection)}) + "\n")
        return rejection

    def stage(self, output: Output, split: str, number: int) -> None:
        """Keep the account beside its shard. `number` is any that rises from shard to shard."""
        write_text(output.work / f"{split}-{number:09}.failures", "".join(self._failures))
        write_json(output.work / f"{split}-{number:09}.ledger", self._tasks)


def settle(output: Output, options: ModelOptions) -> dict[str, Any]:
    """Join the shards' failures in one file beside the manifest, and return the manifest's `model` entry."""
    with atomic(output.path / FAILURES) as temporary, temporary.open("wb") as whole:
        for part in sorted(output.work.glob("*.failures")):
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)
    counts: dict[str, Counter[str]] = {}
    reasons: dict[str, Counter[str]] = {}
    for part in output.work.glob("*.ledger"):
        for task, own in json.loads(part.read_bytes()).items():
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


def card_section(manifest: Mapping[str, Any]) -> str:
    """What a dataset's card says of the models that wrote in it."""
    lines = []
    for account in filter(None, [*manifest.get("earlier_models", ()), manifest.get("model")]):
        lines += [
            f"\n## Text written by {account['name']}\n",
            f"This model wrote the completions whose `answer_source` is `model:{account['name']}`, and any "
            "`grounded_qa` questions counted below. Its licence may apply to them.\n",
            "| Task | Tried | Accepted | Rows that kept their answer | Rows missing |",
            "|---|--:|--:|--:|--:|",
        ]
        for task, own in account["tasks"].items():
            lines.append(f"| {task} | {' | '.join(f'{own[name]:,}' for name in _COUNTS[:4])} |")
    return "".join(f"{line}\n" for line in lines)
