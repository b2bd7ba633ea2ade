"""Makes a run's shards on an executor, or beside the model that they need."""

from collections.abc import Sequence

from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.generation.shard import ShardJob, ShardWorker
from longgen.models.client import ModelClient
from longgen.models.rounds import Rounds
from longgen.storage.writer import Receipt

_TOKENS_PER_WORKER = 16 * 1024**2
"""About what this process makes in the time that a worker takes to start and warm up."""


def execute(worker: ShardWorker, jobs: Sequence[ShardJob], executor: Executor) -> list[Receipt]:
    """Make and stage the shards. With a model, they all run in this process, since the model is the bottleneck."""
    tokens = {job.key: job.slots.tokens for job in jobs}
    if not jobs:
        return []
    useful_workers = min(1 + sum(tokens.values()) / _TOKENS_PER_WORKER, len(jobs))
    with progress("generating", sum(tokens.values()), "tokens") as advance:
        recipe = worker.maker.recipe
        if recipe.config.model and recipe.config.uses_model:
            with ModelClient(recipe.config.model, recipe.tokenizer, worker.writer.run.work) as client:
                rounds = Rounds(client)
                return [worker(job, rounds, advance) for job in jobs]
        if executor.stays_here(useful_workers):
            return [worker(job, advance=advance) for job in jobs]
        receipts = []
        for receipt in executor.run(worker, jobs, max_useful_workers=useful_workers, in_order=False):
            receipts.append(receipt)
            advance(tokens[receipt.split, receipt.number])
        return receipts
