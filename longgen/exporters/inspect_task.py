"""The task that an Inspect export runs. Only that export imports this module."""

import json
from pathlib import Path
from typing import Any

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageUser, GenerateConfig
from inspect_ai.scorer import Score, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

from longgen.core.units import format_length
from longgen.evaluation.eval_questions import length_groups
from longgen.evaluation.marking import finish_reason
from longgen.evaluation.reward import score_exported

_MESSAGES = {"system": ChatMessageSystem, "user": ChatMessageUser, "assistant": ChatMessageAssistant}


@scorer(  # type: ignore[untyped-decorator]
    metrics=[mean(), stderr(cluster="question"), *(grouped(mean(), key, all=False) for key in ("kind", "group"))]
)
def longgen() -> Any:
    """Return an Inspect scorer that scores each reply with its longgen task's own scorer."""

    async def score(state: TaskState, target: Target) -> Score:
        reply = state.output.completion
        ended = finish_reason(state.output.stop_reason) if state.output.choices else "error"
        return Score(value=score_exported(reply, state.metadata["gold"], ended), answer=reply)

    return score


def longgen_task(file: Path, max_tokens: int) -> Task:
    """Return an Inspect task that runs the rows of an exported file greedily, with replies of up to `max_tokens`."""
    with file.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    lengths = length_groups({row["target_tokens"] for row in rows})
    samples = [
        Sample(
            id=row["id"],
            input=[_MESSAGES[message["role"]](content=message["content"]) for message in row["prompt"]],
            target=row["target"],
            metadata={
                **{name: row[name] for name in ("task", "kind", "question", "target_tokens", "gold")},
                "group": f"{row['kind']}_{format_length(lengths[row['target_tokens']])}",
            },
        )
        for row in rows
    ]
    return Task(
        dataset=MemoryDataset(samples, name=file.stem),
        solver=generate(),
        scorer=longgen(),
        config=GenerateConfig(max_tokens=max_tokens, temperature=0.0),
    )
