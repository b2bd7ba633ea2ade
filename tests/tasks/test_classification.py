import copy
import json

from making import label_faults, make_rows, score_row
from real_text import read
from structured import labelled

from longgen.tasks.real_text.proof_tools import question_of


def verbs_by_code(prompt):
    """The corpus's class is each request's second word."""
    lines = [line for own in prompt.documents if own.title == "Labelled examples" for line in own.text.split("\n")]
    pairs = {(line.rpartition(" => ")[2], line.split()[1]) for line in lines}
    assert len(pairs) == len(dict(pairs)) == len({verb for _, verb in pairs})
    return dict(pairs)


def test_golds_follow_the_corpus_s_labels_under_codes_that_each_row_draws(tmp_path):
    codes = []
    for row, prompt in make_rows("classification", 12, ["6k"], corpus=labelled(tmp_path)):
        verbs, question, gold = verbs_by_code(prompt), question_of(prompt), json.loads(row["answer"])
        items = [
            line.split()[1]
            for own in prompt.documents
            if own.title == "Unlabelled items"
            for line in own.text.split("\n")
        ]
        if question.form == "label":
            assert verbs[gold] == question["text"].split()[1]
        elif question.form == "label_count":
            assert gold == items.count(verbs[question["term"]])
        else:
            counts = sorted((items.count(verbs[code]), code) for code in question["terms"].split(", "))
            assert counts[-1][1] == gold and counts[-1][0] >= counts[-2][0] + 3
        assert json.loads(row["meta"])["proof"] == row["answer_source"] == "reference"
        codes.append(frozenset(verbs))
    assert len(set(codes)) == 12


def test_a_large_count_may_be_off_by_a_tenth(tmp_path):
    rows = make_rows({"name": "classification", "forms": ["label_count"]}, 8, ["6k"], corpus=labelled(tmp_path))
    offsets = {(int(row["answer"]) >= 10, score_row(row, f"Answer: {int(row['answer']) + 1}").value) for row, _ in rows}
    assert offsets == {(True, 1), (False, 0)}


def test_a_query_that_is_also_an_example_is_caught(tmp_path):
    ((row, prompt),) = make_rows({"name": "classification", "forms": ["label"]}, 1, ["4k"], corpus=labelled(tmp_path))
    leaky, example = copy.deepcopy(row), prompt.documents[0].text.partition(" => ")[0]
    leaky["prompt"][0]["content"] = row["prompt"][0]["content"].replace(question_of(prompt)["text"], example)
    assert label_faults(leaky, read(leaky)) == {"spans": ["an item that is to be labelled is also an example"]}
