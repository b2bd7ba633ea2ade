import numpy as np
import pytest
from scipy.stats import ttest_rel

from longgen.evaluation.statistics import compare_arms


def false_alarms(seeds, by_run, by_context, *, as_contexts=True):
    """How often two of three equal arms seem to differ. Runs and contexts add noise of these sizes."""
    rng, contexts, found = np.random.default_rng(0), np.repeat(np.arange(12), 5), []
    names = list(map(str, contexts if as_contexts else range(60)))
    for _ in range(600):
        arms = {
            name: rng.normal(0, by_run, (seeds, 1))
            + rng.normal(0, by_context, 12)[contexts]
            + rng.normal(0, 0.3, (seeds, 60))
            for name in "abc"
        }
        found.append(compare_arms(arms, [names], fixed="none")["differences"][0]["clear"])
    return np.mean(found)


@pytest.mark.parametrize(("by_run", "by_context"), [(0, 1), (1, 0), (0.3, 1)])
def test_equal_arms_seem_to_differ_about_once_in_twenty(by_run, by_context):
    assert 0.01 < false_alarms(2, by_run, by_context) < 0.08


def test_they_would_far_more_often_with_one_seed_or_with_questions_as_the_unit():
    assert false_alarms(1, 1, 0) > 0.5 and false_alarms(2, 0, 1, as_contexts=False) > 0.25


def test_with_one_run_and_one_question_a_context_it_is_the_paired_t_interval():
    before, after = np.random.default_rng(0).normal(size=(2, 1, 9))
    (found,) = compare_arms({"a": before, "b": after}, [list("abcdefghi")], fixed="a")["differences"]
    assert (found["low"], found["high"]) == pytest.approx(ttest_rel(after[0], before[0]).confidence_interval())


def test_a_score_of_nothing_still_has_an_interval_and_one_context_has_none():
    zeros = {"a": np.zeros((1, 4))}
    assert compare_arms(zeros, [list("abcd")], fixed="a", is_score=True)["arms"]["a"]["high"] > 0.48
    assert compare_arms(zeros, [list("aaaa")], fixed="a", is_score=True)["arms"]["a"]["high"] is None


def test_scores_that_all_agree_do_not_make_a_certain_difference():
    arms = {"a": np.zeros((1, 2)), "b": np.zeros((1, 2)), "c": np.ones((1, 2))}
    same, apart, _ = compare_arms(arms, [list("ab")], fixed="a", is_score=True)["differences"]
    assert (same["low"], same["high"]) == (-1, 1) and not apart["clear"]


def test_three_questions_in_many_contexts_count_as_three():
    arms = {"a": np.zeros((1, 99)), "b": np.tile([0.1, 1, 2], 33)[None]}
    contexts, questions = list(map(str, range(99))), list("xyz" * 33)
    assert compare_arms(arms, [contexts], fixed="a")["differences"][0]["clear"]
    assert not compare_arms(arms, [contexts, questions], fixed="a")["differences"][0]["clear"]


def test_an_unstable_arm_keeps_its_own_variance():
    arms = {name: np.zeros((2, 9)) for name in "abcd"} | {"e": np.repeat([[1.0], [3.0]], 9, axis=1)}
    assert not compare_arms(arms, [list("123456789")], fixed="none")["differences"][-1]["clear"]
