"""The unit of work. Every executor calls `run_shard`, and calling it twice does no harm."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from longgen.core.rows import RowSpec
from longgen.drafting.draft import Redraw
from longgen.pipeline.plan import Slots
from longgen.pipeline.recipe import Recipe
from longgen.pipeline.rows import Row, RowMaker
from longgen.pipeline.tally import Tally, bucket
from longgen.registry import find_task
from longgen.storage.output import Output, Receipt
from longgen.storage.shards import CHAT_SCHEMA, TEXT_SCHEMA, batched

RowSource = Callable[[RowMaker, Iterable[RowSpec], Tally], Iterator[Row]]
"""Yields the slots' rows in order, and counts each slot that it gives up under `tally["missing"][reason]`."""

_makers: dict[str, RowMaker] = {}


@dataclass(frozen=True)
class ShardJob:
    recipe: Recipe
    output: Output
    number: int
    slots: Slots

    @property
    def key(self) -> tuple[str, int]:
        return self.slots.split, self.number


def maker_for(recipe: Recipe) -> RowMaker:
    """One maker a process, so that its tokenizer and wording stay warm from shard to shard."""
    maker = _makers.get(recipe.fingerprint)
    if maker is None or maker.recipe.config != recipe.config:
        _makers.clear()
        maker = _makers[recipe.fingerprint] = RowMaker(recipe)
    return maker


def is_plain_text(recipe: Recipe) -> bool:
    return find_task(recipe.config.tasks[0].name).kind == "document"


def program_rows(maker: RowMaker, specs: Iterable[RowSpec], tally: Tally) -> Iterator[Row]:
    for spec in specs:
        try:
            yield maker.make(spec, tally["redraws"])
        except Redraw as failure:
            tally["missing"][f"{maker.recipe.config.tasks[spec.task].name}: {failure.reason}"] += 1


def run_shard(
    job: ShardJob, source: RowSource = program_rows, advance: Callable[[float], None] | None = None
) -> Receipt:
    if receipt := job.output.receipt(*job.key):
        return receipt
    stats: dict[str, dict[str, int]] = {}

    def counted() -> Iterator[Row]:
        tally = Tally()
        for row in source(maker_for(job.recipe), job.slots, tally):
            tally["tasks"][row["task"]] += 1
            tally["tokens"][row["task"]] += row["n_tokens"]
            tally["buckets"][str(bucket(row["target_tokens"]))] += 1
            tally["altered"][row["task"]] += json.loads(row["meta"]).get("altered", False)
            if "answer_source" in row:
                tally["answer_sources"][row["answer_source"]] += 1
            if advance:
                advance(row["target_tokens"])
            yield row
        stats.update(tally.plain())

    schema = TEXT_SCHEMA if is_plain_text(job.recipe) else CHAT_SCHEMA
    return job.output.write_shard(*job.key, schema, batched(counted(), schema), stats)
