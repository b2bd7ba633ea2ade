"""Counts a model's work: what it was asked, what was kept, and why the rest was rejected."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from longgen.core.atomic_files import write_text
from longgen.core.model import ModelOptions, Reply
from longgen.core.tally import Tally
from longgen.reading.files.own_output import FAILURES, written_files
from longgen.storage.life_cycle import Run

FAILURES_VERSION = 1

READING = "(reading)"
"""Stands for a task's name in the counts of the passages that a teacher read, and of their facts."""

_COUNTED, _REJECTED, _FORMS, _EXAMPLES = "model: ", "rejected: ", "forms: ", "examples: "
_LONGEST_EXAMPLE = 400
_DROPPED = "dropped settings"
_TOKENS = ("requests", "prompt_tokens", "completion_tokens")
_COUNTS = ("tried", "accepted", "kept", "missing", *_TOKENS)


@dataclass(frozen=True, slots=True)
class Rejection:
    """Why one try, or one draw, gave no row."""

    reason: str
    detail: str = ""
    reply: str = ""


class ModelAccount:
    """Counts a model's work on one shard in the shard's tally, by task, and keeps the replies that were rejected.

    `tried` counts the draws and answers that were judged, and `accepted` those that passed. `kept` counts rows left
    with the completion that they had, and `missing` rows that are not in the dataset. Tokens are those of every reply
    used, cached or not, so a resumed run gives the same account.
    """

    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self._failures: list[str] = []

    def count(self, task: str, *names: str) -> None:
        """Add one to each of these counts."""
        self.tally[_COUNTED + task].update(names)

    def spend(self, task: str, reply: Reply) -> None:
        """Count a request and its tokens."""
        sent = int(reply.was_run)
        if reply.dropped_settings:
            self.tally[_DROPPED].update(reply.dropped_settings)
        self.tally[_COUNTED + task].update(
            requests=sent, prompt_tokens=reply.prompt_tokens, completion_tokens=reply.completion_tokens
        )

    def accept(self, task: str, form: str = "") -> None:
        """Count something that passed its checks, with its form if it is a teacher's question."""
        self.count(task, "tried", "accepted")
        if form:
            self.tally[_FORMS + task].update([f"{form} tried", f"{form} accepted"])

    def reject(
        self,
        task: str,
        row: str,
        rejection: Rejection,
        draw: int | None = None,
        attempt: int | None = None,
        form: str = "",
    ) -> Rejection:
        """Count and log a rejection for the row, question or document with this id, and return it."""
        self.count(task, "tried")
        if form:
            self.tally[_FORMS + task][f"{form} tried"] += 1
        if rejection.detail and not self.tally[_REJECTED + task][rejection.reason]:
            self.tally[_EXAMPLES + task][f"{rejection.reason}: {rejection.detail[:_LONGEST_EXAMPLE]}"] += 1
        self.tally[_REJECTED + task][rejection.reason] += 1
        place = {"id": row, "task": task, "draw": draw, "try": attempt}
        self._failures.append(json.dumps({"version": FAILURES_VERSION, **place, **asdict(rejection)}) + "\n")
        return rejection

    def save_failures(self, run: Run, split: str, number: int) -> None:
        """Keep the rejected replies beside their shard."""
        if self._failures:
            write_text(run.work / f"{split}-{number:09}.failures", "".join(self._failures))


def stage_failures(run: Run) -> None:
    """Join the rejected replies of all shards in one file, to be published beside the manifest."""
    with run.staging(FAILURES) as staged, staged.open("wb") as whole:
        for part in sorted(run.work.glob("*.failures")):
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)


def keep_failures(run: Run) -> Path:
    """Return where to read the staged failures of a run that made no row. They never displace an earlier output."""
    if written_files(run.folder.read) - {FAILURES}:
        return run.staged_path(FAILURES)
    run.publish(keep_work=True)
    return run.folder.path / FAILURES


def _by_form(counts: Mapping[str, int]) -> dict[str, dict[str, int]]:
    forms = sorted({name.partition(" ")[0] for name in counts})
    return {form: {name: counts.get(f"{form} {name}", 0) for name in ("tried", "accepted")} for form in forms}


def model_summary(tally: Tally, options: ModelOptions) -> dict[str, Any]:
    """Return the manifest's `model` entry, from the tally of all shards."""
    counts = {name.removeprefix(_COUNTED): tally[name] for name in sorted(tally) if name.startswith(_COUNTED)}
    tasks = {
        task: {
            **{name: of_task[name] for name in _COUNTS},
            "acceptance": of_task["accepted"] / of_task["tried"] if of_task["tried"] else None,
            "rejected": dict(sorted(tally[_REJECTED + task].items(), key=lambda item: (-item[1], item[0]))),
            "examples": dict(text.split(": ", 1) for text in sorted(tally[_EXAMPLES + task])),
            **({"forms": forms} if (forms := _by_form(tally[_FORMS + task])) else {}),
        }
        for task, of_task in counts.items()
    }
    totals = {
        name: sum(of_task[name] for task, of_task in counts.items() if task != READING or name in _TOKENS)
        for name in _COUNTS
    }
    dropped = {"dropped_settings": sorted(tally[_DROPPED])} if _DROPPED in tally else {}
    return {"name": options.name, "settings": options.identity(), **dropped, **totals, "tasks": tasks}


def card_section(manifest: Mapping[str, Any]) -> str:
    """Return the section of a dataset's card on the models that wrote text in it."""
    lines = []
    for account in filter(None, [*manifest.get("earlier_models", ()), manifest.get("model")]):
        lines += [
            f"\n## Text written by {account['name']}\n",
            f"This model wrote the completions whose `answer_source` is `model:{account['name']}`, and the "
            "questions of any task below that needs a model. Its licence may apply to them.\n",
            "| Task | Tried | Accepted | Rows that kept their answer | Rows missing |",
            "|---|--:|--:|--:|--:|",
        ]
        for task, of_task in account["tasks"].items():
            lines.append(f"| {task} | {' | '.join(f'{of_task[name]:,}' for name in _COUNTS[:4])} |")
    return "".join(f"{line}\n" for line in lines)
