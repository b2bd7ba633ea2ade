"""Running jobs in worker processes."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from typing import Any, ClassVar, TypeVar

from longgen.core.errors import InputError, LonggenError

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each worker is one core's worth of work, so its libraries must not start thread pools of their own.
WORKER_ENV = {"RAYON_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


class _Worker:
    """In a worker process, holds the function that it was started with. A pool offers no other place to keep it."""

    function: ClassVar[Callable[[Any], Any]]


def _run_in_worker(job: Any) -> Any:
    return _Worker.function(job)


def _start_worker(parent: int, function: Callable[[Any], Any]) -> None:
    def exit_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    _Worker.function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def run_jobs(function: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> Iterator[Result]:
    """Yield `function(job)` for each job as it finishes. One worker, or one job, runs in this process.

    Each worker is sent `function` once, so an object that is callable can keep what it loads between jobs.
    """
    if workers < 1:
        raise InputError(f"--workers is {workers}. Give 1 or more.")
    if min(workers, len(jobs)) <= 1:
        yield from map(function, jobs)
        return
    import loky  # unlike multiprocessing's spawn, it needs no `if __name__ == "__main__"` in users' scripts

    pool = loky.ProcessPoolExecutor(
        min(workers, len(jobs)), initializer=_start_worker, initargs=(os.getpid(), function), env=WORKER_ENV
    )
    try:
        for future in as_completed([pool.submit(_run_in_worker, job) for job in jobs]):
            yield future.result()
    except BrokenExecutor:
        raise LonggenError(
            "A worker process died, perhaps for lack of memory. Finished work is kept: "
            "repeat the command, with fewer --workers if it happens again."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def available_cores() -> int:
    """Return the number of cores that this process may use, under any container or scheduler limit."""
    import loky

    return int(loky.cpu_count())
