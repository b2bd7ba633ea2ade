"""Jobs give the same results, in the same order, wherever they run."""

import os
import time

import pytest

from longgen.core.errors import InputError, LonggenError
from longgen.core.executors import Executor


def test_results_keep_their_order_and_jobs_are_taken_as_needed():
    taken = []

    def jobs():
        for n in range(200):
            taken.append(n)
            yield n

    results = Executor(workers=2).run(lambda n: time.sleep(n == 0) or (n, os.getpid()), jobs(), max_useful_workers=1)
    first = next(results)
    assert len(taken) < 30  # although the other worker was free while the first job slept
    numbers, processes = zip(first, *results, strict=True)
    assert numbers == tuple(range(200)) and os.getpid() not in processes


def test_little_work_stays_in_this_process():
    assert set(Executor().run(lambda _: os.getpid(), range(9), max_useful_workers=1.9)) == {os.getpid()}
    assert list(Executor(workers=2).run(lambda _: os.getpid(), [0], max_useful_workers=9)) == [os.getpid()]


def test_a_worker_that_grows_is_kept():
    kept = []

    def grow(job):
        if job >= 2 and not kept:
            kept.append(b"x" * 400 * 1024**2)
        time.sleep(0.6)  # loky looks at a worker's memory once a second
        return os.getpid()

    assert len(set(Executor(workers=2).run(grow, range(10), max_useful_workers=2))) <= 2


def test_a_dead_worker_is_an_error_with_advice():
    with pytest.raises(LonggenError, match="fewer --workers"):
        list(Executor(workers=2).run(os._exit, [1, 1], max_useful_workers=2))


@pytest.mark.parametrize("command", [["corpus"], ["verify", "a"], ["pack", "a", "--window", "1k", "--out", "b"]])
def test_each_command_refuses_a_wrong_executor(cli, command):
    assert "Did you mean 'ray'?" in cli(*command, "--executor", "rays").stderr
    assert "--workers is 0" in cli(*command, "--workers", "0").stderr
    with pytest.raises(InputError):
        Executor("rays")
