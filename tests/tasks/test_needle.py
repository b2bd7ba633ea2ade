import json

import pytest
import yaml
from making import WORDS, babble, label_faults, make_rows, write_corpus

from longgen.generation.assembly import fit


@pytest.fixture
def poisoned(tmp_path):
    """A corpus that itself gives a code for every item that a question can name."""
    terms = [f"{letter}arlow" for letter in "BCDFGHJKMNPRSTVW"]
    nouns, attributes = ["ledger", "file", "map"], ["access code", "job number"]
    texts = [
        " ".join(f"The {a} for the {term} {noun} is ZZ-0001." for a in attributes for noun in nouns)
        + "".join(f" The {babble(WORDS, 9, f'{term}{n}')}." for n in range(14))
        for term in terms
    ]
    (tmp_path / "wording/tasks").mkdir(parents=True)
    (tmp_path / "wording/tasks/common.yaml").write_text(yaml.dump({"nouns": nouns}))
    (tmp_path / "wording/tasks/facts.yaml").write_text(yaml.dump({"attribute_label": attributes}))
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    return {"corpus": corpus, "templates": str(tmp_path / "wording")}


@pytest.mark.parametrize("unanswerable", [0, 1])
def test_filler_that_answers_the_question_is_kept_out(poisoned, unanswerable, monkeypatch):
    def disagreements():
        rows = make_rows({"name": "needle", "decoys": 0, "unanswerable": unanswerable}, 30, **poisoned)
        return sum("answer" in label_faults(row, reading) for row, reading in rows)

    assert disagreements() == 0
    real = fit.Filler
    monkeypatch.setattr(fit, "Filler", lambda passages, guards, *rest: real(passages, [], *rest))
    assert disagreements() > 5


def test_no_decoy_equals_the_gold_and_no_gold_list_lacks_an_item():
    for row, reading in make_rows({"name": "needle", "values": 4, "unanswerable": 0, "decoys": 12}, 10, ["16k"]):
        gold = json.loads(row["answer"])
        assert len(set(gold)) == 4
        assert all(reading.body.count(value) == 1 for value in gold)


def test_decoys_grow_with_the_length_and_reach_every_part():
    ((_, short),), ((_, long),) = (make_rows({"name": "needle"}, 1, [length]) for length in ("4k", "64k"))
    assert len(long.stated) > 10 * len(short.stated)
    assert {10 * statement.start // len(long.body) for statement in long.stated} == set(range(10))


def test_a_needle_lies_at_the_depth_asked_for():
    rows = make_rows({"name": "needle", "depths": [0, 0.5, 1], "unanswerable": 0}, 9, ["16k"])
    assert sorted(row["depth"] for row, _ in rows) == pytest.approx([0] * 3 + [0.5] * 3 + [1] * 3, abs=0.06)


def test_a_latent_question_shares_no_content_word_with_its_evidence():
    small = {"the", "is", "in", "of", "a", "to", "its", "that", "has", "and", "within"}
    for row, reading in make_rows({"name": "needle", "latent": True, "unanswerable": 0}, 60):
        evidence = reading.body[slice(*reading.place(row["evidence"][0]))]
        asked = reading.question.partition("\n")[0]
        assert set(evidence.lower().rstrip(".").split()) & set(asked.lower().rstrip(".?").split()) <= small


def test_the_asked_item_and_attribute_are_mentioned_as_often_with_an_answer_as_without():
    rows = make_rows({"name": "needle", "decoys": 0, "unanswerable": 0.5}, 20)
    assert {row["answer"] == "null" for row, _ in rows} == {True, False}
    for _, prompt in rows:
        assert sum(s["item"] == prompt.asked[0]["items"] for s in prompt.stated) == 2
        assert sum(s["attribute"] == prompt.asked[0]["attribute"] for s in prompt.stated) == 2
