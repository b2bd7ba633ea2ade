"""Makes a run's shards on an executor, or beside the model that they need."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from longgen.core.errors import RepliesAwaited
from longgen.core.executors import Executor
from longgen.core.progress import progress
from longgen.core.tally import Tally
from longgen.generation.config import uses_model
from longgen.generation.drawing import draw_rows
from longgen.generation.plan import Slots
from longgen.generation.shard import ShardJob, ShardWorker
from longgen.generation.teacher.account import ModelAccount
from longgen.models.client import ModelClient, ask_for_each
from longgen.models.rounds import Rounds
from longgen.storage.writer import Receipt

_TOKENS_PER_WORKER = 16 * 1024**2
"""About what this process makes in the time that a worker takes to start and warm up."""


def _with_model(
    worker: ShardWorker,
    jobs: Sequence[ShardJob],
    splits: Mapping[str, Slots],
    rounds: Rounds,
    advance: Callable[[float], object],
) -> list[Receipt]:
    """Have the teacher compose the splits' questions, and make the shards. A split's first shard accounts for that."""
    from longgen.generation.teacher.question_bank import is_taught, prepare_questions

    maker, recipe = worker.maker, worker.maker.recipe
    accounts = {(split, 0): ModelAccount(Tally()) for split in dict.fromkeys(job.slots.split for job in jobs)}
    try:
        composing = [prepare_questions(recipe, splits[split], own, rounds.most) for (split, _), own in accounts.items()]
        maker.prepared = {row: questions for split in rounds.run(composing) for row, questions in split.items()}
    except RepliesAwaited:
        # The other tasks' requests go into the same batch files, or their rounds would come on top.
        entries = recipe.config.tasks
        asking = {n for n, entry in enumerate(entries) if uses_model(entry) and not is_taught(recipe, n)}
        with suppress(RepliesAwaited):
            specs = (spec for job in jobs for spec in job.slots if spec.task in asking)
            deque(draw_rows(maker, specs, ModelAccount(Tally()), rounds), maxlen=0)
        raise
    return list(ask_for_each(lambda job: worker(job, rounds, advance, accounts.get(job.key)), jobs))


def execute(
    worker: ShardWorker, jobs: Sequence[ShardJob], splits: Mapping[str, Slots], executor: Executor
) -> list[Receipt]:
    """Make and stage the shards. With a model, they all run in this process, since the model is the bottleneck."""
    tokens = {job.key: job.slots.tokens for job in jobs}
    if not jobs:
        return []
    useful_workers = min(1 + sum(tokens.values()) / _TOKENS_PER_WORKER, len(jobs))
    with progress("generating", sum(tokens.values()), "tokens") as advance:
        recipe = worker.maker.recipe
        if recipe.config.model and recipe.config.uses_model:
            with ModelClient(recipe.config.model, recipe.tokenizer, worker.writer.run.work) as client:
                return _with_model(worker, jobs, splits, Rounds(client), advance)
        if executor.stays_here(useful_workers):
            return [worker(job, advance=advance) for job in jobs]
        receipts = []
        for receipt in executor.run(worker, jobs, max_useful_workers=useful_workers, in_order=False):
            receipts.append(receipt)
            advance(tokens[receipt.split, receipt.number])
        return receipts
