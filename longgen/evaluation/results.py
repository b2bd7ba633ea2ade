"""`longgen score`: scores by kind, task, length, depth and difficulty, and effective lengths."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

from longgen.core.errors import InputError
from longgen.core.units import format_length
from longgen.evaluation.eval_questions import EvalQuestion, load_questions
from longgen.evaluation.judge import METRIC, open_judge
from longgen.evaluation.marking import STATUSES, Mark, mark_all, split_of
from longgen.evaluation.predictions import RESULTS_VERSION, read_predictions
from longgen.evaluation.statistics import CONFIDENCE, Observations, change, mean_score
from longgen.storage.dataset import open_dataset
from longgen.tasks.grading import has_reward, is_word_overlap, metric_name

DEFAULT_SHARE = 0.85

Key = TypeVar("Key", int, str)


def check_share(share: float) -> None:
    """Raise `InputError` unless the share that defines an effective length is above 0 and at most 1."""
    if not 0 < share <= 1:
        raise InputError(f"--share is {share:g}. Give a fraction above 0 and up to 1, such as {DEFAULT_SHARE}.")


def grouped(marks: Iterable[Mark], key: Callable[[EvalQuestion], Key | None]) -> dict[Key, list[Mark]]:
    """Group marks by a key of their question, in key order. Those whose key is None are left out."""
    groups = defaultdict(list)
    for mark in marks:
        if (value := key(mark.question)) is not None:
            groups[value].append(mark)
    return dict(sorted(groups.items()))


def _observations(marks: Sequence[Mark]) -> Observations:
    """Return one observation per row, so that the questions on one context count once."""
    return [
        (tuple(sorted({mark.question.identity for mark in group})), fmean(mark.score.value for mark in group))
        for group in grouped(marks, lambda question: question.id).values()
    ]


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def cell(marks: Sequence[Mark]) -> dict[str, Any]:
    """Return a group's mean score with its interval, chance level and counts.

    `chance` is None if it is known for no question. Otherwise the unknown ones count as 0.
    """
    estimate = mean_score(_observations(marks))
    chances = [mark.question.chance for mark in marks]
    statuses = Counter(mark.status for mark in marks)
    return {
        "score": estimate.value,
        "low": estimate.low,
        "high": estimate.high,
        "chance": None if _mean(chances) is None else fmean(chance or 0.0 for chance in chances),
        "rows": len({mark.question.id for mark in marks}),
        "questions": len({mark.question.identity for mark in marks}),
        "statuses": {status: statuses[status] for status in STATUSES if statuses[status]},
    }


def _lengths(marks: Sequence[Mark]) -> dict[str, dict[str, Any]]:
    groups = grouped(marks, lambda question: question.length)
    shortest = groups[min(groups)]
    return {
        format_length(length): {
            "tokens": length,
            **cell(group),
            "change": None if group is shortest else asdict(change(_observations(shortest), _observations(group))),
        }
        for length, group in groups.items()
    }


def effective_length(lengths: Mapping[str, Mapping[str, Any]], share: float) -> dict[str, Any]:
    """Return the longest length up to which every score is at least `share` of the shortest length's score.

    A model that guesses keeps its score at any length, so it has no effective length unless the interval at the
    shortest length lies above chance. `at_least` means that the score held at every length tested.
    """
    first, *longer = lengths.values()
    if not longer:
        return {"tokens": None, "at_least": False, "text": "none (one length)"}
    if first["low"] <= (first["chance"] or 0.0):
        return {"tokens": None, "at_least": False, "text": f"none (not above chance at {next(iter(lengths))})"}
    held = first
    for following in longer:
        if following["score"] < share * first["score"] - 1e-9:
            return {"tokens": held["tokens"], "at_least": False, "text": format_length(held["tokens"])}
        held = following
    return {"tokens": held["tokens"], "at_least": True, "text": f"at least {format_length(held['tokens'])}"}


def _curve(marks: Sequence[Mark], share: float) -> dict[str, Any]:
    lengths = _lengths(marks)
    return {**cell(marks), "effective_length": effective_length(lengths, share), "lengths": lengths}


def _difficulty(marks: Sequence[Mark]) -> dict[str, dict[str, Any]]:
    """Return the score at each value of each of a task's difficulty settings."""
    dials: dict[str, dict[str, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    for mark in marks:
        for dial, setting in mark.question.difficulty.items():
            dials[dial][setting if isinstance(setting, str) else json.dumps(setting)].append(mark)
    return {
        dial: {name: cell(settings[name]) for name in sorted(settings, key=lambda name: name.zfill(8 * name.isdigit()))}
        for dial, settings in sorted(dials.items())
    }


def _task(marks: Sequence[Mark], share: float) -> dict[str, Any]:
    parts = {part: _mean(getattr(mark.score, part) for mark in marks) for part in ("precision", "recall", "citation")}
    golds = [mark.question.gold.parts[mark.question.part] for mark in marks]
    is_judged = any(mark.verdicts for mark in marks)
    return {
        "kind": marks[0].question.kind,
        "metrics": sorted({METRIC if is_judged else metric_name(gold) for gold in golds}),
        "word_overlap": not is_judged and any(map(is_word_overlap, golds)),
        **parts,
        **_curve(marks, share),
        "difficulty": _difficulty(marks),
    }


def pass_rates(marks: Iterable[Mark]) -> dict[str, float | None]:
    """Return the share of each row's answers that were right, by id.

    A request that got no reply says nothing about a row's difficulty, so it is left out. A row with no reply, or with
    no reward, has None.
    """
    passed: dict[str, list[bool]] = {}
    for mark in marks:
        passed.setdefault(mark.question.id, []).extend([] if mark.passed is None else [mark.passed])
    return {row_id: fmean(group) if group else None for row_id, group in passed.items()}


def rows_by_pass_rate(rates: Iterable[float | None]) -> dict[str, int]:
    """Return how many rows were never passed, always passed, or passed at a rate within each quarter."""
    labels = ("0", "up to 0.25", "up to 0.5", "up to 0.75", "below 1", "1")
    counts = Counter(labels[-1 if rate == 1 else math.ceil(4 * rate)] for rate in rates if rate is not None)
    return {label: counts[label] for label in labels}


def summarise(marks: Sequence[Mark], name: str, split: str, share: float) -> dict[str, Any]:
    """Return the result of `score` and `eval`. docs/evaluation.md describes its keys."""
    whole = cell(marks)
    missing = list(dict.fromkeys(mark.question.id for mark in marks if mark.status == "missing"))
    return {
        "format_version": RESULTS_VERSION,
        "ok": not missing and "error" not in whole["statuses"],
        "name": name,
        "split": split,
        "confidence": CONFIDENCE,
        "share": share,
        **whole,
        "missing": len(missing),
        "missing_ids": missing,
        "kinds": {kind: _curve(group, share) for kind, group in grouped(marks, lambda q: q.kind).items()},
        "tasks": {task: _task(group, share) for task, group in grouped(marks, lambda q: q.task).items()},
        "lengths": _lengths(marks),
        "depths": {band: cell(group) for band, group in grouped(marks, lambda q: q.depth).items()},
        "samples": max(Counter(mark.question.id for mark in marks if not mark.question.part).values()),
        "pass_rates": pass_rates(marks),
        "rows_without_reward": len(
            {mark.question.id for mark in marks if not (mark.verdicts or has_reward(mark.question.gold))}
        ),
    }


def score(
    dataset: str | Path,
    predictions: str | Path,
    *,
    split: str | None = None,
    share: float = DEFAULT_SHARE,
    judge: str | None = None,
    judge_set: Sequence[str] | Mapping[str, Any] = (),
) -> dict[str, Any]:
    """Score saved predictions against a dataset. An unknown or repeated id is an error.

    Args:
        dataset: A dataset of questions that longgen wrote.
        predictions: A JSONL, JSON, CSV or Parquet file of `id` and `prediction`, or the folder that `eval` wrote.
        split: The split to score. By default the one that the predictions are for.
        share: The share of the shortest length's score that an effective length must keep.
        judge: A model that scores answers in free text by their facts, in place of word overlap.
        judge_set: The judge's settings, such as `base_url` or `batch`, as a mapping or as `KEY=VALUE` strings.

    Returns:
        A dict with the mean `score`, its interval `low` and `high`, `chance`, `statuses`, `missing`, breakdowns
        under `kinds`, `tasks`, `lengths` and `depths`, the number of `samples` per row, and each row's pass rate under
        `pass_rates`. A row whose prediction is missing or is an error scores 0 and makes `ok` false.
    """
    check_share(share)
    stored, given = open_dataset(dataset), read_predictions(predictions)
    chosen = split_of(stored, given, split)
    with open_judge(judge, judge_set, stored) as judging:
        marks = mark_all(load_questions(stored, chosen), given, chosen, judging)
    return summarise(marks, given.name, chosen, share) | ({"judge": judge} if judge else {})
