"""Where shards run: in this process, in worker processes, or on Ray."""

from collections.abc import Iterator, Sequence

from longgen.core.errors import InputError, LonggenError, missing_extra, nearest
from longgen.core.parallel import WORKER_ENV, available_cores, run_jobs
from longgen.core.progress import progress
from longgen.inference.client import ModelClient
from longgen.inference.rounds import Rounds
from longgen.pipeline.shard import ShardJob, ShardWorker
from longgen.storage.writer import Receipt

EXECUTORS = ("local", "ray")
_RAY_RETRIES = 3
_TOKENS_PER_WORKER = 64 * 1024**2


def _on_ray(worker: ShardWorker, jobs: Sequence[ShardJob], workers: int | None) -> Iterator[Receipt]:
    """Run shards on the Ray cluster that this process or RAY_ADDRESS is connected to, or else on a new local one."""
    try:
        import ray
    except ImportError:
        raise missing_extra("--executor ray", "ray") from None

    def _on_worker(job: ShardJob) -> Receipt | Exception:
        """Return our errors as values, since Ray would wrap a raised one's message in the worker's traceback."""
        try:
            return worker(job)
        except (LonggenError, OSError) as error:
            return error

    ours = not ray.is_initialized()
    try:
        if ours:
            ray.init(include_dashboard=False, log_to_driver=False, logging_level="error")
        task = ray.remote(max_retries=_RAY_RETRIES, num_cpus=1, runtime_env={"env_vars": WORKER_ENV})(_on_worker)
        waiting = list(reversed(jobs))
        running: list[object] = []
        while waiting or running:
            while waiting and len(running) < (workers or 2 * ray.cluster_resources().get("CPU", 0) + 1):
                running.append(task.remote(waiting.pop()))
            (done,), running = ray.wait(running)
            if isinstance(result := ray.get(done), Exception):
                raise result
            yield result
    except (ray.exceptions.RayError, ConnectionError) as error:
        raise LonggenError(
            f"Ray failed: {str(error).strip().splitlines()[-1]}\nEvery node needs longgen, and the output folder "
            "and $LONGGEN_CACHE at the same paths. Finished shards are kept: repeat the command."
        ) from None
    finally:
        if ours:
            ray.shutdown()


def check_executor(executor: str, workers: int | None) -> None:
    """Raise `InputError` for an unknown executor or fewer than one worker."""
    if executor not in EXECUTORS:
        raise InputError(f"There is no executor '{executor}'. {nearest(executor, EXECUTORS)}")
    if workers is not None and workers < 1:
        raise InputError(f"--workers is {workers}. Give 1 or more.")


def execute(worker: ShardWorker, jobs: Sequence[ShardJob], executor: str, workers: int | None) -> None:
    """Make and stage the shards. With a model, they all run in this process, since the model is the bottleneck."""
    tokens = {job.key: job.slots.tokens for job in jobs}
    if not jobs:
        return
    # A worker takes some seconds to start, in which this process makes several shards.
    processes = workers or min(available_cores(), 1 + sum(tokens.values()) // _TOKENS_PER_WORKER)
    with progress("generating", sum(tokens.values()), "tokens") as advance:
        recipe = worker.maker.recipe
        if recipe.config.model and recipe.config.uses_model:
            with ModelClient(recipe.config.model, recipe.tokenizer, worker.writer.run.work) as client:
                rounds = Rounds(client)
                for job in jobs:
                    worker(job, rounds, advance)
        elif executor == "local" and min(processes, len(jobs)) == 1:
            for job in jobs:
                worker(job, advance=advance)
        else:
            for receipt in _on_ray(worker, jobs, workers) if executor == "ray" else run_jobs(worker, jobs, processes):
                advance(tokens[receipt.split, receipt.number])
