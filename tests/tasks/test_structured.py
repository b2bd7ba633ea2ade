"""What holds for all of `table_qa`, `code_qa`, `classification` and `tool_log`."""

import json
from statistics import median

import pytest
from making import label_faults, make_rows, score_row
from real_text import read
from structured import STRUCTURED, material_for

import longgen
from longgen.wording.files import load_wording

LANGUAGES = [name.removeprefix("languages/") for name in load_wording() if name.startswith("languages/")]
ROW_GRADE = {"code_qa": {"forms": ["callers", "importers", "callers_of_callers"]}}


@pytest.fixture(scope="module", params=STRUCTURED)
def case(request, tmp_path_factory):
    """A task's entry, and a corpus that suits it."""
    name = request.param
    return {"name": name, **ROW_GRADE.get(name, {})}, material_for(name, tmp_path_factory.mktemp(name), holdout=0)


def test_worked_rows_have_their_length_and_score_in_full(case):
    for row, prompt in make_rows({**case[0], "worked": True}, 12, ["4k"], corpus=case[1]):
        reply = row["completion"][0]["content"]
        assert 4096 - 64 <= row["n_tokens"] <= 4096 and not label_faults(row, prompt)
        assert reply.startswith("1. ") and score_row(row, reply).value == 1 and row["doc_ids"]


def test_another_row_s_answer_and_lost_evidence_are_caught(case):
    rows = [row for row, _ in make_rows(case[0], 12, ["4k"], corpus=case[1])]
    for row in rows:
        same_type = [own for own in rows if json.loads(own["meta"])["scoring"] == json.loads(row["meta"])["scoring"]]
        if row["task"] == "classification":  # only the corpus knows which of the labels in a question is right
            same_type = [own for own in same_type if own["answer"].strip('"') not in read(row).question]
        for other in (own for own in same_type if sorted(own["answer"]) != sorted(row["answer"])):
            assert label_faults({**row, "answer": other["answer"], "completion": other["completion"]}, read(row))
    caught = [bool(label_faults({**row, "evidence": []}, read(row))) for row in rows if row["answer"] != "0"]
    assert sum(caught) >= (len(caught) * 2 // 3 if row["task"] == "classification" else len(caught))


def test_a_row_asks_several_questions(case):
    for row, prompt in make_rows({**case[0], "per_context": 4}, 2, ["8k"], corpus=case[1]):
        assert len(json.loads(row["answer"])) == 4 and not label_faults(row, prompt)


def test_the_longer_row_of_a_pair_keeps_the_question_and_the_answer(case):
    pairs = {}
    for row, prompt in make_rows(case[0], 12, ["4k", "8k"], "train", {"paired": True, "reserve": 256}, corpus=case[1]):
        pairs.setdefault(row["pair_id"], []).append((prompt.question, row["answer"]))
        assert not label_faults(row, prompt)
    assert len(pairs) == 6 and all(short == long for short, long in pairs.values())


def test_every_language_can_be_read_back(case):
    for code in LANGUAGES:
        for row, prompt in make_rows(case[0], 2, ["4k"], corpus=case[1], language=code, seed=len(code) + ord(code[1])):
            assert not label_faults(row, prompt) and json.loads(row["meta"]).get("language", "en") == code


@pytest.mark.parametrize("name", ["table_qa", "code_qa", "classification"])
def test_evidence_can_be_set(name, tmp_path):
    corpus = material_for(name, tmp_path, holdout=0)

    def pieces(evidence):
        rows = make_rows({"name": name, **ROW_GRADE.get(name, {}), "evidence": evidence}, 6, ["8k"], corpus=corpus)
        return median(len(row["evidence"]) for row, _ in rows)

    assert pieces(8) > pieces(2)


@pytest.mark.parametrize("name", STRUCTURED)
def test_prose_is_refused_with_what_would_suit(name):
    with pytest.raises(longgen.InputError, match=rf"{name} in the split 'train' needs 4,096 tokens of \w+"):
        longgen.preview({"tasks": [name], "splits": {"train": {"rows": 2, "lengths": ["4k"]}}})
