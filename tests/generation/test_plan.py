from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgen.generation.config import load_config
from longgen.generation.plan import plan_split


def plan(split, weights=(1,)):
    tasks = [{"name": "needle", "weight": weight} for weight in weights]
    return plan_split(load_config({"tasks": tasks, "splits": {"train": split}}), "train")


@given(st.integers(1, 2000), *[st.lists(st.integers(1, 9), min_size=1, max_size=6)] * 2)
def test_quotas_are_met_to_the_row(rows, by_task, by_length):
    lengths = {1024 * (n + 1): weight for n, weight in enumerate(by_length)}
    slots = list(plan({"rows": rows, "lengths": lengths}, by_task))
    assert len(slots) == rows
    targets, tasks = Counter(s.target_tokens for s in slots), Counter(s.task for s in slots)
    cells = Counter((s.task, s.target_tokens) for s in slots)
    assert all(abs(targets[length] - rows * weight / sum(by_length)) < 1 for length, weight in lengths.items())
    for task, weight in enumerate(by_task):
        share = weight / sum(by_task)
        assert abs(tasks[task] - rows * share) <= 1
        assert all(abs(cells[task, length] - count * share) <= 1 for length, count in targets.items())


@pytest.mark.parametrize("lengths", [["4k", "32k"], {"min": "1k", "max": "32k", "distribution": "log"}, {"4k-32k": 1}])
def test_a_size_in_tokens_is_met_to_within_one_row(lengths):
    assert abs(plan({"tokens": "50M", "lengths": lengths}).tokens - 50 * 1024**2) <= 32768


def test_a_log_range_gives_each_doubling_the_same_rows():
    slots = plan({"rows": 500, "lengths": {"min": "1k", "max": "32k", "distribution": "log"}})
    assert set(Counter((slot.target_tokens - 1).bit_length() for slot in slots).values()) == {100}


def test_depth_is_even_within_every_task_and_length():
    table = plan({"rows": 1200, "lengths": ["4k", "8k", "32k"]}, (1, 1)).table
    for task in (0, 1):
        for length in (4096, 8192, 32768):
            depths = table["depth"][(table["task"] == task) & (table["target"] == length)]
            assert np.abs(np.histogram(depths, 10, (0, 1))[0] - 20).max() <= 2
