"""`longgen preview`: the plan, and one shortened row per task."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from longgen.core.disk_cache import remembered
from longgen.core.model import Pending
from longgen.core.rows import Row
from longgen.core.tally import rows_by_bucket
from longgen.core.units import power_of_two
from longgen.generation.drawing import make_row
from longgen.generation.estimate import estimate_requests
from longgen.generation.generate import prepare
from longgen.generation.plan import Slots
from longgen.generation.preflight import corpus_reuse
from longgen.generation.question_counts import count_questions, notes_on_repeats
from longgen.generation.recipe import Recipe
from longgen.generation.repetition import measure_repetition
from longgen.generation.row_maker import RowMaker

_CONTEXT = 90
_LONGEST_EVIDENCE = 600


def _shorten(text: str, head: int, tail: int) -> str:
    if len(text) <= head + tail + 40:
        return text
    return f"{text[:head]} [… {len(text) - head - tail:,} characters …] {text[len(text) - tail :]}"


def shorten(row: Row) -> list[dict[str, Any]]:
    """Return a prompt as pieces with the keys `text` and `evidence`, leaving out most of the filler."""
    if row.text:
        return [{"text": _shorten(row.text, 6 * _CONTEXT, 2 * _CONTEXT), "evidence": False}]
    labels = [f"\n\n{m['role'].upper()}: " if len(row.prompt) > 1 else "" for m in row.prompt]
    text, starts = "", []
    for label, message in zip(labels, row.prompt, strict=True):
        starts.append(len(text + label))
        text += label + message["content"]
    pieces, done, head = [], 0, starts[row.context_parts[0].message] + row.meta.intro[1] + 2 * _CONTEXT
    for span in row.evidence:
        start, end = starts[span["message"]] + span["start"], starts[span["message"]] + span["end"]
        pieces.append({"text": _shorten(text[done:start], head, _CONTEXT), "evidence": False})
        pieces.append({"text": _shorten(text[start:end], _LONGEST_EVIDENCE, _CONTEXT), "evidence": True})
        done, head = end, _CONTEXT
    tail = len(row.question) + _CONTEXT
    return [*pieces, {"text": _shorten(text[done:], head, tail), "evidence": False}]


def _planned_sources(recipe: Recipe, slots: Slots) -> dict[str, dict[str, int]]:
    """Return the rows and tokens that are planned for each source by name. Other rows' sources are drawn later."""
    sources: dict[str, Counter[str]] = defaultdict(Counter)
    for task, pool, lengths in slots.lengths_by_pool():
        if len(names := recipe.pools[slots.split][task][pool].sources) == 1:
            sources[names[0]].update(rows=len(lengths), tokens=int(lengths.sum(dtype=np.int64)))
    return {name: dict(own) for name, own in sorted(sources.items())}


def _plan(maker: RowMaker, slots: Slots) -> dict[str, Any]:
    recipe, tasks, buckets = maker.recipe, Counter[str](), Counter[int]()
    for entry, rows in zip(recipe.config.tasks, np.bincount(slots.table["task"]).tolist(), strict=False):
        tasks[entry.name] += rows
    for target, rows in zip(*np.unique(slots.table["target"], return_counts=True), strict=True):
        buckets[power_of_two(int(target))] += int(rows)
    return {
        "rows": len(slots),
        "tokens": slots.tokens,
        "shards": len(slots.cut(recipe.config.shard_tokens)),
        "tasks": {name: rows for name, rows in tasks.items() if rows},
        "corpus_sources": _planned_sources(recipe, slots),
        "histogram": rows_by_bucket(buckets),
        "question_counts": count_questions(maker, slots),
        "corpus_reuse": corpus_reuse(recipe, slots),
    }


def _example(maker: RowMaker, plans: Mapping[str, Slots], task: int) -> dict[str, Any]:
    entry = maker.recipe.config.tasks[task]
    example: dict[str, Any] = {"task": entry.name, "source": entry.source}
    specs = [spec for slots in plans.values() for spec in slots.shortest_of(task, 1)]
    if not specs:
        return example | {"note": "Its weight is too small to get a row."}
    try:
        row = make_row(maker, specs[0])
    except Pending:
        return example | {"note": "The model writes its rows, so there is none to show yet."}
    completion = "\n\n".join(filter(None, [row.reasoning, row.completion[-1]["content"]])) if row.completion else None
    return example | {"id": row.id, "n_tokens": row.n_tokens, "prompt": shorten(row), "completion": completion}


def preview(config: str | Path | Mapping[str, Any], *, set: Sequence[str] | Mapping[str, Any] = ()) -> dict[str, Any]:
    """Check a config and show what it would generate, without writing a dataset.

    Args:
        config: A YAML file, the name of a packaged config, or a mapping.
        set: Overrides for the config's keys, as a mapping or as strings such as `splits.train.rows=100`.

    Returns:
        A dict with `splits` (each one's planned rows, tokens, shards, tasks, lengths, and
        `question_counts`, which has the questions `asked` and the `distinct` ones by task), `corpus` (its summary),
        `simulated_text` (how much that repeats itself), `examples` (one shortened row per task), `model` (the estimated
        requests and prompt tokens) and `notes`. `corpus`, `simulated_text` and `model` are None if the config
        uses none.
    """
    maker, plans, notes = prepare(config, set)
    recipe = maker.recipe
    tasks = range(len(recipe.config.tasks))
    model = estimate_requests(maker, plans) if recipe.config.uses_model else None
    splits = {name: _plan(maker, slots) for name, slots in plans.items()}
    notes += [note for name, split in splits.items() for note in notes_on_repeats(name, split["question_counts"])]
    return {
        "splits": splits,
        "corpus": recipe.corpus.summary() if recipe.corpus else None,
        "simulated_text": measure_repetition(recipe, plans),
        "examples": remembered(["examples", recipe.fingerprint], lambda: [_example(maker, plans, n) for n in tasks]),
        "model": model,
        "notes": notes,
    }
