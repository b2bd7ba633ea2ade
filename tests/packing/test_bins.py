import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgen.core.errors import InputError
from longgen.training.packing.bins import plan_packs


def first_fit_decreasing(lengths, window):
    gaps = []
    for length in sorted(lengths, reverse=True):
        at = next((n for n, gap in enumerate(gaps) if gap >= length), len(gaps))
        gaps[at : at + 1] = [(gaps[at] if at < len(gaps) else window) - length]
    return len(gaps)


@given(st.integers(1, 60).flatmap(lambda w: st.tuples(st.just(w), st.lists(st.integers(1, w), max_size=120))))
def test_every_example_is_in_one_pack_and_none_overflows(case):
    window, lengths = case
    packs = [pack.tolist() for pack in plan_packs(lengths, window)]
    assert sorted(n for pack in packs for n in pack) == list(range(len(lengths)))
    assert all(0 < sum(lengths[n] for n in pack) <= window for pack in packs)
    assert len(packs) <= first_fit_decreasing(lengths, window)


def test_exact_closing_fills_what_first_fit_leaves():
    lengths = np.random.default_rng(0).lognormal(np.log(205), 0.3, 3000).astype(int).tolist()
    ours, plain = len(plan_packs(lengths, 2048)), first_fit_decreasing(lengths, 2048)
    assert sum(lengths) / (ours * 2048) >= 0.995 > sum(lengths) / (plain * 2048)


def test_a_window_of_8193_is_not_overrun():
    lengths = [4097, 4097, 4096, 8193, 8192, 1, 1]
    assert sorted(sum(lengths[n] for n in pack) for pack in plan_packs(lengths, 8193)) == [4098, 8193, 8193, 8193]


def test_packs_are_shuffled_by_the_seed():
    lengths = np.arange(51, 101)
    order = plan_packs(lengths, 100).examples.tolist()
    assert order == plan_packs(lengths, 100).examples.tolist() != plan_packs(lengths, 100, seed=1).examples.tolist()
    assert order not in (sorted(order), sorted(order, reverse=True))


@pytest.mark.parametrize("lengths", [[0, 5], [5, 11]])
def test_a_length_that_cannot_fit_is_refused(lengths):
    with pytest.raises(InputError, match="from 1 to 10"):
        plan_packs(lengths, 10)
