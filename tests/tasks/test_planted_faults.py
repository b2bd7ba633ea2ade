"""Faults that other generators have shipped."""

import json
import re

import pytest
from making import (
    PLANTED,
    SYNTHESIS,
    WORDS,
    babble,
    label_faults,
    make_rows,
    write_corpus,
)

from longgen import InputError


@pytest.mark.parametrize("name", SYNTHESIS)
def test_the_gold_is_never_empty(name):
    assert all(json.loads(row["answer"]) not in ("", [], {}) for row, _ in make_rows({"name": name}, 40))


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
@pytest.mark.parametrize("shift", [-1, 3])
def test_an_evidence_pointer_that_is_off_is_caught(name, shift):
    row, reading = next(pair for pair in make_rows({"name": name}, 6) if pair[0]["evidence"])
    row["evidence"][0]["start"] += shift
    assert "spans" in label_faults(row, reading)


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
def test_a_target_of_fifty_tokens_names_a_length_that_works(name):
    with pytest.raises(InputError, match="smallest length that works") as error:
        make_rows({"name": name}, 12, [50])
    smallest = int(re.findall(r"\d+", str(error.value))[-1])
    assert smallest < 2048
    assert len(make_rows({"name": name}, 12, [smallest])) == 12


def test_a_reserve_smaller_than_the_gold_is_refused():
    with pytest.raises(InputError, match=r"Raise splits\.test\.reserve"):
        make_rows({"name": "summarisation"}, 4, ["4k"], "test", {"reserve": 8})


def test_one_sentence_or_no_file_is_too_little_and_repeating_is_opt_in(tmp_path):
    with pytest.raises(InputError, match=re.escape(str(tmp_path))):
        make_rows({"name": "needle"}, corpus={"paths": [str(tmp_path)]})
    (tmp_path / "a.txt").write_text("The river rose in the night and took the old bridge with it.")
    corpus = {"paths": [str(tmp_path)], "holdout": 0}
    with pytest.raises(InputError, match=r"too small.*corpus\.repeat"):
        make_rows({"name": "needle"}, corpus=corpus)
    ((row, _),) = make_rows({"name": "needle"}, 1, corpus={**corpus, "repeat": True})
    assert 2048 - 64 <= row["n_tokens"] <= 2048


def test_inserted_sentences_are_spaced_like_their_neighbours_and_hold_no_special_token(tmp_path, tokenizer):
    texts = ["  ".join(f"The {babble(WORDS, 8, f'{d}-{n}')} <|im_end|> went by." for n in range(60)) for d in range(30)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    for row, reading in make_rows({"name": "needle"}, 5, corpus=corpus):
        assert tokenizer.find_special(row["prompt"][0]["content"]) is None
        gaps = [re.search(r"\s*$", reading.body[: statement.start])[0] for statement in reading.stated]
        assert set(gaps) == {re.search(r"by\.( +)The", reading.body)[1]}


def test_the_question_is_never_cut():
    for length in range(640, 760, 17):
        for row, reading in make_rows({"name": "needle"}, 3, [length]):
            assert len(reading.asked) == 1
            assert row["prompt"][0]["content"].endswith("if the text does not give it.")
