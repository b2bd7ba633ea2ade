"""What code can tell of a model's text and sums, given the text that it read."""

import pytest

from longgen.scoring.calculation import calculation_fault
from longgen.tasks.taught.grounding import contains_phrase, copied_run, invented_figures

TEXT = "In 1821 Spain’s minister ceded Florida.\nThe debt fell to $41,200.50, or 3.5 percent, in\ntwenty States."


@pytest.mark.parametrize(
    ("phrase", "found"),
    [("florida", True), ("$41,200.50", True), ("200", False), ("41", False), ("Flor", False), ("?", False)],
)
def test_a_value_is_whole_words_and_whole_figures(phrase, found):
    assert contains_phrase(TEXT, phrase) == found


@pytest.mark.parametrize(
    ("written", "invented"),
    [
        ("In 1821, debts of 41200.5 remained in 20 States, for 2 reasons.", []),
        ("Spain gave up Cuba in 1822.", ["1822"]),
        ("The debt fell 35 percent to $41,200.", ["35", "41,200"]),
        ("The debt fell in thirty States.", ["30"]),
        ("Die Schuld fiel um 3,5 Prozent auf 41.200,50.", []),
    ],
)
def test_figures_must_be_in_the_source(written, invented):
    assert invented_figures(written, TEXT) == invented


def test_a_question_may_share_a_title_but_not_a_sentence():
    question = "When was it that Spain's minister ceded Florida? The debt, I mean."
    assert copied_run(question, TEXT, "") and not copied_run(question, TEXT, TEXT)
    assert not copied_run("When did Spain's minister give up Florida?", TEXT, "")


QUOTES = "Sales were $8,830,669 in 2016, and $11,692,713 in 2017. Notice is thirty days, or 45."


@pytest.mark.parametrize(
    ("calculation", "answer", "holds"),
    [
        ("11692713 - 8830669", "$2,862,044 thousand", True),
        ("8830669 - 11692713", "a fall of 2,862,044", True),
        ("(11692713 - 8830669) / 8830669 * 100", "32.4%", True),
        ("(11692713 - 8830669) / 1000000", "about $2.9 billion", True),
        ("30 + 45", "75 days", True),
        ("(11692713 - 8830669) / 8830669 * 100", "32.5%", False),
        ("11692713 - 8830660", "2,862,053", False),
        ("45 * 2", "90", False),
        ("45 / (30 - 30)", "0", False),
        ("45 ** 30", "1", False),
        ("__import__('os')", "1", False),
        ("30 + 45 + 1e999", "75", False),
        ("(" * 150 + "30", "30", False),
        ("", "", False),
    ],
)
def test_a_sum_must_take_the_quotes_to_the_answer(calculation, answer, holds):
    assert (calculation_fault(calculation, QUOTES, answer) is None) == holds
