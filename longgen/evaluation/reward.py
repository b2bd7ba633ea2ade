"""The tasks' scorers in the forms that RL trainers and other harnesses call."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from longgen.core.errors import InputError
from longgen.core.rows import GRADED_KINDS, Row
from longgen.evaluation.judge import Judge, JudgedReply, score_of
from longgen.index.survey import DEFAULT_TOKENIZER
from longgen.models.client import ModelClient
from longgen.models.settings import model_options
from longgen.models.tokens import load_tokenizer
from longgen.scoring.cited_passages import with_citations
from longgen.scoring.score import GOLD_VERSION, continued, reward_ground_truth, score_ground_truth, warn_of_no_reward
from longgen.tasks.grading import has_reward, needs_judge, reward_of, reward_questions, score_questions
from longgen.tasks.registry import find_task


def export_gold(row: Row, *, prefixed: bool = False) -> str:
    """Return all that scoring a reply to this row takes, as one JSON string.

    With `prefixed`, the reply will go on from the row's answer prefix.
    """
    gold = {"version": GOLD_VERSION, "task": row.task, "answer": row.gold.answer, "scoring": row.gold.scoring}
    more = {"task_class": row.meta.task_class, "answer_prefix": prefixed and row.format.answer_prefix}
    return json.dumps(gold | {key: value for key, value in more.items() if value}, ensure_ascii=False)


def score_exported(reply: str, gold: str, finish_reason: str | None = None) -> float:
    """Score a reply against what `export_gold` returned."""
    return score_ground_truth(lambda task: find_task(task).score, reply, gold, finish_reason)


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: Mapping[str, Any] | None = None, **_: Any
) -> float:
    """Score one reply in verl's reward-function form, for the rows of `longgen export --format verl`.

    Args:
        data_source: The row's data source. It is not used.
        solution_str: The model's reply.
        ground_truth: The row's ground truth, as it was exported.
        extra_info: The row's extra information. It is not used.
        **_: Any other arguments that verl passes. They are not used.

    Returns:
        The reward, from 0 to 1. It is always 0 for a row that only word overlap can score, which `export` leaves out.
    """
    return reward_ground_truth(reward_of, solution_str, ground_truth)


def _reward(row: Row, reply: str) -> float | None:
    if not has_reward(row.gold):
        warn_of_no_reward()
        return None
    rewards = reward_questions(row.gold, *continued(row.format.answer_prefix, reply, row.gold.answer, None))
    return with_citations(fmean(score.value for score in rewards), reply, row.gold.scoring)


def _last_reply(completion: str | Sequence[Mapping[str, Any]]) -> str:
    if isinstance(completion, str):
        return completion
    return next((turn.get("content") or "" for turn in reversed(completion) if turn["role"] == "assistant"), "")


def _rows(columns: Mapping[str, Any]) -> Iterator[Row]:
    names = ("task", "kind", "answer", "meta")
    if missing := [name for name in names if name not in columns]:
        raise InputError(
            f"The reward needs the dataset's columns {', '.join(missing)}. Keep them in the dataset, "
            "and leave `remove_unused_columns` off."
        )
    return (
        Row(dict(zip(names, values, strict=True))) for values in zip(*(columns[name] for name in names), strict=True)
    )


def reward(completions: Sequence[str | Sequence[Mapping[str, Any]]], **columns: Any) -> list[float | None]:
    """Score completions in the form that TRL expects: `GRPOTrainer(..., reward_funcs=longgen.reward)`.

    Args:
        completions: The model's replies, each as text or as chat messages.
        **columns: The dataset's columns, with one value per completion. `task`, `kind`, `answer` and `meta` are needed.

    Returns:
        Each completion's reward, from 0 to 1. A row that has no gold, or that only word overlap can score, gets None,
        which leaves it to the trainer's other reward functions.
    """
    return [
        _reward(row, _last_reply(completion)) if row.kind in GRADED_KINDS else None
        for row, completion in zip(_rows(columns), completions, strict=True)
    ]


def judged_reward(model: str, *, set: Sequence[str] | Mapping[str, Any] = ()) -> Callable[..., list[float | None]]:
    """Return a reward for TRL like `reward`, in which a judge scores the answers in free text by their facts.

    Args:
        model: The judge's name.
        set: Its settings, such as `base_url`, as a mapping or as `KEY=VALUE` strings.

    Returns:
        A function for `GRPOTrainer`'s `reward_funcs`. A reply that the judge gives no verdict on gets 0.
    """
    options = model_options({"name": model}, set)
    if options.batch:
        raise InputError("A trainer cannot wait for batch files. Give the judge a base_url.")
    judge = Judge(ModelClient(options, load_tokenizer(options.tokenizer or DEFAULT_TOKENIZER)))

    def judged(
        completions: Sequence[str | Sequence[Mapping[str, Any]]], prompts: Sequence[Any], **columns: Any
    ) -> list[float | None]:
        rows = [row.updated(prompt=prompt) for row, prompt in zip(_rows(columns), prompts, strict=True)]
        replies = [row.format.answer_prefix + _last_reply(own) for row, own in zip(rows, completions, strict=True)]
        free = {
            (n, part): JudgedReply(question, gold, replies[n])
            for n, row in enumerate(rows)
            if row.is_graded
            for part, (question, gold) in enumerate(zip(row.question_texts, row.gold.parts, strict=True))
            if needs_judge(gold)
        }
        scores = dict(zip(free, map(score_of, judge(list(free.values()))), strict=True))

        def mean(n: int, row: Row) -> float:
            by_code = score_questions(
                row.gold, *continued(row.format.answer_prefix, _last_reply(completions[n]), row.gold.answer, None)
            )
            answer_reward = fmean(scores.get((n, part), own).value for part, own in enumerate(by_code))
            return with_citations(answer_reward, replies[n], row.gold.scoring)

        return [mean(n, row) if row.is_graded else None for n, row in enumerate(rows)]

    judged.__name__ = "judged_reward"  # TRL logs a reward under its name
    return judged
