"""`longgen filter`: keeps the rows of a dataset that meet some conditions, and can put them in order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.errors import InputError, LonggenError, nearest
from longgen.core.progress import tracked
from longgen.core.rows import Row
from longgen.core.seeding import fingerprint
from longgen.core.tally import Tally
from longgen.evaluation.eval_questions import load_questions
from longgen.evaluation.marking import Mark, mark_all, split_of, with_ids
from longgen.evaluation.predictions import read_predictions
from longgen.evaluation.results import pass_rates, rows_by_pass_rate
from longgen.generation.changed_copy import publish_copy
from longgen.generation.conditions import RowCondition, parse_conditions, parse_rates, row_values
from longgen.generation.shard import write_rows
from longgen.generation.teacher.account import ModelAccount
from longgen.scoring.score import NO_REWARD
from longgen.storage.dataset import StoredDataset, open_dataset
from longgen.storage.life_cycle import open_run
from longgen.storage.writer import DatasetWriter, Receipt, dataset_files
from longgen.tasks.grading import has_reward as is_rewardable
from longgen.training.spool import reordered

EASY_TO_HARD = "easy-to-hard"

_NO_REPLY = "no reply in the results"
_NO_GOLD = "no gold answer"


@dataclass
class _KeptRows:
    """The rows that are kept of one split, by their numbers and in their new order, and why the others are not."""

    numbers: list[int]
    dropped: Counter[str]


@dataclass(frozen=True)
class _Criteria:
    """What a row must meet. `rates` and `guessed` hold pass rates by split and id, with and without the documents."""

    where: Sequence[RowCondition]
    order: Sequence[str]
    limits: tuple[float, float] | None
    needs_reward: bool
    rates: Mapping[str, Mapping[str, float | None]]
    guessed: Mapping[str, Mapping[str, float | None]]

    def why_dropped(self, split: str, row: Row, values: Sequence[Mapping[str, Any]]) -> str | None:
        """Return the first condition that a row fails, or None. Pass rates do not judge a row with no gold."""
        for condition in self.where:
            if not all(map(condition.holds, values)):
                return f"not {condition}"
        if not row.is_graded:
            return _NO_GOLD if self.needs_reward else None
        if not is_rewardable(row.gold):
            return NO_REWARD if self.needs_reward or (split in self.rates and self.limits) else None
        if split in self.guessed and (rate := self.guessed[split].get(row.id)) != 0:
            return _NO_REPLY if rate is None else "answered without the documents"
        if split in self.rates and self.limits:
            if (rate := self.rates[split].get(row.id)) is None:
                return _NO_REPLY
            if rate < self.limits[0]:
                return f"pass rate below {self.limits[0]:g}"
            if rate > self.limits[1]:
                return f"pass rate above {self.limits[1]:g}"
        return None

    def rank(self, split: str, row: Row, values: Sequence[Mapping[str, Any]]) -> list[tuple[int, Any]]:
        """Return what a row is sorted by. Of several questions, the one with the highest value counts."""
        rate = self.rates.get(split, {}).get(row.id)
        ease = None if rate is None else -rate
        return [max(_sortable(ease if key == EASY_TO_HARD else one.get(key)) for one in values) for key in self.order]

    def describe(self) -> str:
        """Return the criteria in words, for the manifest and the card."""
        parts = [
            *(["pass rate {:g} to {:g}".format(*self.limits)] if self.limits else []),
            *(["not answered without the documents"] if self.guessed else []),
            *(["has a reward"] if self.needs_reward else []),
            *map(str, self.where),
            *([f"sorted by {', '.join(self.order)}"] if self.order else []),
        ]
        return "; ".join(parts)

    def choose(self, dataset: StoredDataset, split: str, known: set[str]) -> _KeptRows:
        """Judge each row of a split, and add the keys that its rows have to `known`."""
        kept, dropped = [], Counter[str]()
        for number, row in enumerate(
            tracked(map(Row, dataset.rows(split)), f"Filtering {split}", dataset.n_rows(split))
        ):
            values = row_values(row)
            known.update(*values)
            if why := self.why_dropped(split, row, values):
                dropped[why] += 1
            else:
                kept.append((self.rank(split, row, values), number))
        return _KeptRows([number for _, number in sorted(kept)], dropped)


def _sortable(value: Any) -> tuple[int, Any]:
    """Numbers come first, then texts by their start, then rows that lack the value."""
    return (0, value) if isinstance(value, int | float) else (2, 0) if value is None else (1, str(value)[:200])


def _marks(dataset: StoredDataset, results: str | Path, split: str | None, closed_book: bool) -> tuple[str, list[Mark]]:
    """Score saved replies. They may cover more rows than the dataset has, since it may have been filtered before."""
    given = read_predictions(results)
    if closed_book and given.no_context is False:
        raise InputError(f"The model saw the documents in {results}. Give --closed-book an `eval --no-context`.")
    chosen = split_of(dataset, given, split)
    questions = load_questions(dataset, chosen, with_chance=False)
    given = with_ids(given, questions, chosen)
    shared = {question.id: given.by_id[question.id] for question in questions if question.id in given.by_id}
    return chosen, mark_all(questions, replace(given, by_id=shared or given.by_id), chosen)


def _guessed(marks: Sequence[Mark]) -> dict[str, float | None]:
    """Return closed-book pass rates. With no documents, "not stated" is right by accident, so it does not count."""
    answerable = [mark for mark in marks if mark.question.gold.parts[mark.question.part].answer is not None]
    return dict.fromkeys((mark.question.id for mark in marks), 0.0) | pass_rates(answerable)


def _write_split(dataset: StoredDataset, split: str, numbers: Sequence[int], writer: DatasetWriter) -> list[Receipt]:
    """Stage the chosen rows in shards of as many rows as the dataset's own have on average."""
    per_shard, wanted = math.ceil(dataset.n_rows(split) / dataset.n_shards(split)), set(numbers)
    schema = next(dataset.batches(split)).schema
    kept = ((number, row) for number, row in enumerate(dataset.rows(split)) if number in wanted)
    in_order = numbers == sorted(numbers)
    with (
        nullcontext(row for _, row in kept) if in_order else reordered(kept, np.array(numbers), writer.run.work) as rows
    ):
        return [
            write_rows(writer, split, n, schema, map(Row, islice(rows, per_shard)), ModelAccount(Tally()))
            for n in range(math.ceil(len(numbers) / per_shard))
        ]


def _check_request(dataset: StoredDataset, results: object, limits: object, order: Sequence[str], others: bool) -> None:
    by_rate = limits is not None or EASY_TO_HARD in order
    if by_rate and results is None:
        raise InputError(
            f"--pass-rate and --order {EASY_TO_HARD} need pass rates. Give --results the folder of an `eval`. "
            "To sort by a difficulty instead, name it, as in --order hops."
        )
    if results is not None and not by_rate:
        raise InputError(f"--results does nothing alone. Add --pass-rate LOW-HIGH or --order {EASY_TO_HARD}.")
    if not (by_rate or order or others):
        raise InputError(
            "There is nothing to filter by. Give --pass-rate, --closed-book, --has-reward, --where or --order."
        )
    if dataset.manifest.get("form") == "packed":
        raise InputError(f"{dataset.path} is packed. Filter the dataset that it was made from, and pack the result.")


def _check_choices(
    dataset: StoredDataset, criteria: _Criteria, choices: Mapping[str, _KeptRows], known: set[str]
) -> None:
    """Refuse a key that no row has, and a filter that leaves nothing of what it was aimed at."""
    for key in [*(condition.key for condition in criteria.where), *criteria.order]:
        if key not in known and key != EASY_TO_HARD:
            names = [EASY_TO_HARD, *(name for name in known if "." not in name or "." in key)]
            raise InputError(f"No row of {dataset.path} has a column or difficulty '{key}'. {nearest(key, names)}")
    aimed = [*criteria.rates, *criteria.guessed] or list(choices)
    if not any(choices[split].numbers for split in aimed):
        dropped = sum((choices[split].dropped for split in dict.fromkeys(aimed)), Counter[str]())
        reasons = "; ".join(f"{why}: {rows:,}" for why, rows in dropped.most_common())
        raise LonggenError(f"No row is left ({reasons}), so nothing was written. Loosen the filter.")


def filter(
    dataset: str | Path,
    *,
    out: str | Path,
    results: str | Path | None = None,
    pass_rate: str | float | Sequence[float] | None = None,
    closed_book: str | Path | None = None,
    where: str | Sequence[str] | Mapping[str, Any] = (),
    order: str | Sequence[str] = (),
    split: str | None = None,
    overwrite: bool = False,
    has_reward: bool = False,
) -> dict[str, Any]:
    """Copy a dataset to `out` with only the rows that meet every condition. No row is changed.

    Args:
        dataset: A dataset that longgen wrote, before it is packed.
        out: The folder to write.
        results: The folder of an `eval`, best with `samples`, or a file of predictions. It judges its own split.
        pass_rate: The pass rates to keep, as `"0.25-0.75"`, a pair of numbers or one number. Both ends are included.
        closed_book: The folder of an `eval` with `no_context`. Rows that it answered are dropped.
        where: Conditions such as `task=needle,timeline` or `hops>=4`, or a mapping from keys to values. A key is a
            column, a difficulty or a key of `meta`.
        order: What to sort by: `easy-to-hard`, which is by falling pass rate, or keys, whose values then rise.
        split: Filter only this split, and copy the others whole.
        overwrite: Replace what longgen wrote in `out` before, once the new output is complete.
        has_reward: Keep only the rows that `longgen.reward` scores: those with a gold that code can check.

    Returns:
        A dict with `out`, the number of `rows` written, `notes`, and under `splits` each one's `rows` before, the
        number `kept`, and those `dropped` by reason. With `results`, `pass_rates` counts the rows by rate beforehand.
    """
    stored, conditions = open_dataset(dataset), parse_conditions(where)
    keys = [order] if isinstance(order, str) else list(order)
    limits = None if pass_rate is None else parse_rates(pass_rate)
    _check_request(stored, results, limits, keys, bool(conditions) or has_reward or closed_book is not None)
    rated = dict([_marks(stored, results, split, closed_book=False)]) if results is not None else {}
    closed = dict([_marks(stored, closed_book, split, closed_book=True)]) if closed_book is not None else {}
    rates = {name: pass_rates(marks) for name, marks in rated.items()}
    guessed = {name: _guessed(marks) for name, marks in closed.items()}
    criteria = _Criteria(conditions, keys, limits, has_reward, rates, guessed)
    known: set[str] = set()
    splits = [stored.choose_split(split)] if split else stored.splits
    choices = {name: criteria.choose(stored, name, known) for name in splits}
    _check_choices(stored, criteria, choices, known)

    counts = {
        name: {"rows": stored.n_rows(name), "kept": len(kept.numbers), "dropped": dict(kept.dropped.most_common())}
        for name, kept in choices.items()
    }
    step = {"dataset": stored.manifest["fingerprint"], "criteria": criteria.describe(), "splits": counts}
    identity = fingerprint(["filter", stored.manifest["splits"], step, [kept.numbers for kept in choices.values()]])
    inputs = [stored.path, *(path for path in (results, closed_book) if path is not None)]
    writes = dataset_files(stored.splits)
    with open_run(out, identity, writes=writes, inputs=inputs, outside=[stored.path], overwrite=overwrite) as run:
        writer, receipts = DatasetWriter(run, stored.manifest.get("config", {}).get("compress", False)), []
        if not writer.finished_manifest():
            for name in stored.splits:
                numbers = choices[name].numbers if name in choices else list(range(stored.n_rows(name)))
                receipts += _write_split(stored, name, numbers, writer)
            changes = {"command": "filter", "filters": [*stored.manifest.get("filters", ()), step]}
            publish_copy(stored, writer, receipts, changes)
    notes = [f"No row of '{name}' is left, so that split is gone." for name in choices if not choices[name].numbers]
    if rows := sum(choice.dropped[_NO_REPLY] for choice in choices.values()):
        notes.append(f"{rows:,} rows were dropped since the results have no reply to them. Repeat `eval` to add those.")
    return {
        "out": str(out),
        "rows": sum(map(stored.n_rows, stored.splits)) - sum(kept.dropped.total() for kept in choices.values()),
        "splits": counts,
        "pass_rates": next((rows_by_pass_rate(by_id.values()) for by_id in rates.values()), None),
        "notes": notes + run.notes,
    }
