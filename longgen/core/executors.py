"""Where jobs run: in this process, in worker processes, or on Ray."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, ClassVar, TypeVar

from longgen.core.errors import InputError, LonggenError, check_counts, missing_extra, nearest

Job = TypeVar("Job")
Result = TypeVar("Result")

EXECUTORS = ("local", "ray")
# Each worker is one core's worth of work, so its libraries must not start thread pools of their own.
WORKER_ENV = {
    **dict.fromkeys(("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "FASTOKENS_BPE_THREADS"), "1"),
    "TOKENIZERS_PARALLELISM": "false",
}
_RAY_RETRIES = 3
_WAITING_PER_PLACE = 4
"""How many results may wait for an earlier job to finish, for each job that can be in flight."""


class _Worker:
    """In a worker process, holds the function that it was sent. A pool offers no other place to keep it."""

    function: ClassVar[Callable[[Any], Any]]
    sent_as: ClassVar[object] = None


_ReadyWorkers = tuple[Callable[[], int], Callable[[Any], Future[Any]]]
"""A function that gives the number of jobs that may be in flight, and one that starts a job."""


def collect_garbage_seldom() -> None:
    """Tune Python's collector in a process of longgen's own. By default it walks the caches too often."""
    gc.set_threshold(50_000, 20, 20)


def _cores() -> int:
    """Return how many cores there are, within any limit that a container or a scheduler sets."""
    import loky

    return int(loky.cpu_count())


def _run_in_worker(job: Any) -> Any:
    return _Worker.function(job)


def _start_worker(parent: int, function: Callable[[Any], Any]) -> None:
    def exit_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    collect_garbage_seldom()
    _Worker.function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[_ReadyWorkers]:
    import loky  # unlike multiprocessing's spawn, it needs no `if __name__ == "__main__"` in users' scripts

    # By default loky takes growth of 300 MB for a leak and replaces the worker, which loses its caches and any model.
    env = {**WORKER_ENV, "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
    pool = loky.ProcessPoolExecutor(count, initializer=_start_worker, initargs=(os.getpid(), function), env=env)
    try:
        yield lambda: 2 * count, partial(pool.submit, _run_in_worker)
    except BrokenExecutor:
        raise LonggenError(
            "A worker process died, perhaps for lack of memory. Finished work is kept: "
            "repeat the command, with fewer --workers if it happens again."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _run_on_ray(stored: list[Any], job: Any) -> Any:
    """Return our errors as values, since Ray would wrap a raised one's message in the worker's traceback."""
    import ray

    try:
        if _Worker.sent_as != stored[0].hex():
            _Worker.function, _Worker.sent_as = ray.get(stored[0]), stored[0].hex()
        return _Worker.function(job)
    except (LonggenError, OSError) as error:
        return error


@contextmanager
def _ray_tasks(function: Callable[[Any], Any], workers: int | None, until_done: ExitStack) -> Iterator[_ReadyWorkers]:
    """Use the Ray cluster that this process or RAY_ADDRESS is connected to, or else start a local one."""
    try:
        import ray
    except ImportError:
        raise missing_extra("--executor ray", "ray") from None

    try:
        if not ray.is_initialized():
            until_done.callback(ray.shutdown)
            ray.init(include_dashboard=False, log_to_driver=False, logging_level="error")
        task = ray.remote(max_retries=_RAY_RETRIES, num_cpus=1, runtime_env={"env_vars": WORKER_ENV})(_run_on_ray)
        stored = [ray.put(function)]  # inside a list, Ray leaves it to each worker to fetch, which it does once
        yield (
            lambda: workers or 2 * int(ray.cluster_resources().get("CPU", 0)) + 1,
            lambda job: task.remote(stored, job).future(),
        )
    except (ray.exceptions.RayError, ConnectionError) as error:
        raise LonggenError(
            f"Ray failed: {str(error).strip().splitlines()[-1]}\nEvery node needs longgen, and the output folder "
            "and $LONGGEN_CACHE at the same paths. Finished shards are kept: repeat the command."
        ) from None


def _results(pool: _ReadyWorkers, jobs: Iterator[Any], in_order: bool) -> Iterator[Any]:
    """Keep the pool busy, and take a job only when there is a place for it."""
    (count_places, start), numbered = pool, enumerate(jobs)
    running: dict[Any, int] = {}
    waiting: dict[int, Any] = {}
    due = 0
    while True:
        places = count_places()
        free = max(places - len(running), 0) if len(waiting) < _WAITING_PER_PLACE * places else 0
        running.update((start(job), number) for number, job in islice(numbered, free))
        if not running:
            return
        done = wait(running, return_when=FIRST_COMPLETED).done.pop()
        if isinstance(result := done.result(), LonggenError | OSError):  # from `_run_on_ray`
            raise result
        number = running.pop(done)
        waiting[number if in_order else due] = result
        while due in waiting:
            yield waiting.pop(due)
            due += 1


class Executor(ExitStack):
    """Runs a command's jobs. Use it in a `with` block, at the end of which a Ray cluster that it started is stopped.

    Args:
        name: One of `EXECUTORS`.
        workers: The number of jobs that run at once. By default it follows the amount of work, up to all cores.
    """

    def __init__(self, name: str = "local", workers: int | None = None) -> None:
        if name not in EXECUTORS:
            raise InputError(f"There is no executor '{name}'. {nearest(name, EXECUTORS)}")
        check_counts({"--workers": workers})
        super().__init__()
        self._name, self._workers = name, workers

    def _processes_for(self, max_useful_workers: float) -> int:
        if self._workers or max_useful_workers < 2:
            return self._workers or 1
        return int(min(_cores(), max_useful_workers))

    def threads(self) -> int:
        """Return how many threads to use for work that stays in this process."""
        return 1 if self._workers == 1 else min(self._workers or _cores(), _cores())

    def stays_here(self, max_useful_workers: float) -> bool:
        """Return whether `run` would do such work in this process."""
        return self._name == "local" and self._processes_for(max_useful_workers) == 1

    def run(
        self,
        function: Callable[[Job], Result],
        jobs: Iterable[Job],
        *,
        max_useful_workers: float,
        in_order: bool = True,
    ) -> Generator[Result, None, None]:
        """Yield `function(job)` for each job. Only a few jobs and results are held at a time.

        Args:
            function: Each worker is sent it once, so an object that is callable can keep what it loads between jobs.
            jobs: They are taken as workers become free.
            max_useful_workers: The most processes that are worth their start-up, unless the user chose a number.
            in_order: Yield the results in the order of the jobs, and not as they finish.
        """
        pending, count = iter(jobs), self._processes_for(max_useful_workers)
        first = list(islice(pending, count))
        count, pending = len(first), chain(iter(first), pending)
        del first
        if count <= (self._name == "local"):
            yield from map(function, pending)
            return
        with _ray_tasks(function, self._workers, self) if self._name == "ray" else _processes(function, count) as pool:
            yield from _results(pool, pending, in_order)
