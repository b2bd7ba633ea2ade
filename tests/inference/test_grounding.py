import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from longgen.core.documents import Passage
from longgen.tasks.taught.document_summary import split
from longgen.tasks.taught.model_written import KnownFacts, contains_phrase, is_quoted, listed_with

TEXT = "In 1821 Spain’s minister ceded Florida.\nThe debt fell to $41,200.50, or 3.5 percent, in\ntwenty States."


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("In 1821 Spain's minister ceded Florida.", True),
        ('"the debt fell to $41,200.50."', True),
        ("3.5 percent, in twenty States", True),
        ("In 1822 Spain's minister ceded Florida.", False),
        ("The debt fell to $41,200", False),
        ("5 percent, in twenty States", False),
        ("minister ceded Flor", False),
        ("In 1821 ... ceded Florida", False),
        ("ceded Florida", False),
        ("", False),
    ],
)
def test_quotes(quote, found):
    assert is_quoted(quote, TEXT) == found


@pytest.mark.parametrize(
    ("phrase", "found"),
    [("florida", True), ("$41,200.50", True), ("200", False), ("41", False), ("Flor", False), ("?", False)],
)
def test_an_answer_is_whole_words_and_whole_figures(phrase, found):
    assert contains_phrase(TEXT, phrase) == found


@pytest.mark.parametrize(
    ("summary", "missing"),
    [
        ("Spain gave up Florida in 1821. However, debts of 41200.5 remained in each State.", []),
        ("1. Florida was ceded.\n2. **Debt** fell.", []),
        ("Spain gave up Cuba in 1822.", ["1822", "Cuba"]),
        ("Lincoln ceded Florida.", ["Lincoln"]),
        ("The debt fell 35 percent to $41,200.", ["35", "41,200"]),
        ("The debt fell in thirty States, not twenty.", ["thirty"]),
        ("The minister However spoke of NATO and the iPhone.", ["However", "NATO", "iPhone"]),
    ],
)
def test_figures_and_names_must_be_in_the_source(summary, missing):
    assert KnownFacts(TEXT, {"however"}, {"twenty", "thirty"}).lacks(summary) == missing


@pytest.mark.parametrize(
    ("answer", "rivals"),
    [
        ("West Virginia", ["Maryland"]),
        ("Maryland", ["West Virginia", "Illinois"]),
        ("The Senate", ["House"]),
        ("Congress", []),
        ("West Virginia, Maryland, and Illinois", []),
        ("riots", []),
    ],
)
def test_one_name_of_a_list_has_rivals(answer, rivals):
    quote = "Later, Congress heard of riots in West Virginia, Maryland, and Illinois from the House and the Senate."
    assert listed_with(answer, quote, ["and", "or"]) == rivals


@given(st.lists(st.integers(1, 60), min_size=1, max_size=80), st.integers(20, 300))
def test_splitting_loses_no_text_and_keeps_to_the_size(sizes, limit):
    sentences = [" ".join([f"w{n}"] * size) for n, size in enumerate(sizes)]
    cuts = np.cumsum([len(sentence) + 1 for sentence in sentences]) - 1
    parts = split(Passage("", " ".join(sentences), cuts, np.cumsum(sizes)), limit)
    assert " ".join(parts) == " ".join(sentences)
    assert all(len(part.split()) <= limit or part in sentences for part in parts)
