import random

import pytest

from longgen.evaluation.results import effective_length
from longgen.evaluation.statistics import change, mean_score


def observed(scores, prefix="q"):
    return [((f"{prefix}{n}",), score) for n, score in enumerate(scores)]


@pytest.mark.parametrize(("right", "rows"), [(0, 20), (1, 29), (81, 263), (7, 7)])
def test_the_interval_is_wilsons(right, rows):
    from scipy.stats import binomtest

    estimate = mean_score(observed([1] * right + [0] * (rows - right)))
    assert (estimate.low, estimate.high) == pytest.approx(binomtest(right, rows).proportion_ci(method="wilson"))


def test_the_rows_of_a_pair_count_as_one_question():
    once = observed([1, 0, 1, 1, 0])
    assert mean_score(once * 6) == mean_score(once)
    assert mean_score(observed([1, 0, 1, 1, 0] * 6)).low > mean_score(once).low


def test_intervals_of_a_change_hold_the_truth_and_pairing_narrows_them():
    rng, held, widths = random.Random(0), [0, 0], [0, 0]
    for _ in range(400):
        hardness, others = ([rng.random() for _ in range(40)] for _ in range(2))
        short = observed([h < 0.7 for h in hardness])
        longer = [observed([h < 0.5 for h in hardness]), observed([h < 0.5 for h in others], "other")]
        for n, estimate in enumerate(change(short, own) for own in longer):
            held[n] += estimate.low <= -0.2 <= estimate.high
            widths[n] += estimate.high - estimate.low
    assert min(held) >= 0.92 * 400
    assert widths[0] < 0.75 * widths[1]


def test_no_change_on_a_few_questions_proves_little():
    same = observed([1, 0, 1, 0])
    assert change(same, same).low < -0.2


@pytest.mark.parametrize(
    ("scores", "text"),
    [
        ([0.8, 0.7, 0.68], "at least 16k"),
        ([0.8, 0.7, 0.6], "8k"),
        ([0.8, 0.6, 0.8], "4k"),
        ([0.3, 0.3, 0.3], "none (not above chance at 4k)"),
        ([0.8], "none (one length)"),
    ],
)
def test_effective_length(scores, text):
    cells = {
        f"{k}k": {"tokens": k * 1024, "score": score, "low": score - 0.1, "chance": 0.25}
        for k, score in zip((4, 8, 16), scores, strict=False)
    }
    assert effective_length(cells, 0.85)["text"] == text
