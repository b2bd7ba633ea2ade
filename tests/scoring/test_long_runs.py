"""Replies in which a model repeats one character. Work that grew with the square of their length would not end."""

import pytest

from longgen.scoring.score import continued, score_reply

RUN = 200_000


@pytest.mark.parametrize("run", ["\n" * RUN, "\n" + "_" * RUN], ids=["lines", "underscores"])
def test_the_answer_before_the_run_counts(run):
    assert score_reply(f"Answer: Kim Lee\n{run}\n; That is all.", "Kim Lee", {"type": "value"}).value == 1


def test_a_list_goes_on_after_any_number_of_blank_lines():
    whole, reason = continued("Answer:", "- a" + "\n" * RUN + "- b\n\nMore text", ["a", "b"], "length")
    assert whole.split() == ["Answer:", "-", "a", "-", "b"] and reason == "stop"
