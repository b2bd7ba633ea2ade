import json

import pytest
from making import findings_for, make_rows, score_row
from real_text import answer_to, articles

from longgen.catalogue.digest import _facts
from longgen.scoring.score import score_reply

DOCUMENTS = [
    ("Ferries", "Nothing sailed in 1901. The pier at Oban was built in 1880 by Duncan."),
    ("Trade", "Grain comes through Leith."),
    ("Ports", "By 1921 the town of Oban had 6,344 people."),
]
GOLD = [
    {"text": "The pier at Oban was built in 1880 by Duncan.", "keys": ["1880", "Duncan"], "citations": [1]},
    {"text": "By 1921 the town of Oban had 6,344 people.", "keys": ["1921", "6,344"], "citations": [3]},
]
SCORING = {"type": "key_facts", "most_words": 40, "support": ["1901 Oban 1880 Duncan", "1921 Oban 6,344"]}
PARAPHRASE = "- Duncan put up its pier in 1880. [1]\n- It counted 6344 residents in 1921. [3]"


def test_the_proof_finds_each_sentence_on_the_subject_with_its_key_facts():
    question = 'Summarise what the documents state about "Oban" where they name it, in at most 40 words.'
    assert answer_to("digest", DOCUMENTS, question) == GOLD


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        (PARAPHRASE, 1),
        (PARAPHRASE + "\n- No boat left in 1901. [1]", 1),
        (PARAPHRASE + "\n- No boat left in 1902. [1]", 2 / 3),
        (PARAPHRASE + "\n- Grain comes through Leith. [2]", 2 / 3),
        ("- Duncan put up its pier in 1880. [1]", 1 / 2),
        ("- Duncan put up its pier. [1]\n- It counted 6344 residents in 1921. [3]", 3 / 4),
        ("- Duncan put up its pier in 1880. [3]\n- It counted 6344 residents in 1921. [1]", 0),
        (PARAPHRASE + "\n- " + "and so on " * 22 + "[1]", (40 / 79) ** 2),
    ],
)
def test_a_summary_is_scored_on_its_facts_its_citations_and_its_length(reply, score):
    assert score_reply(reply, GOLD, SCORING).value == pytest.approx(score)


@pytest.mark.parametrize("name", ["İzmir", "Min\u0332aksi", "Zoe\u0308"])
def test_a_name_with_combining_marks_is_one_fact_and_scores_in_full(name):
    sentence = f"Boats left Oban for {name} in 1921."
    gold = [{"text": sentence, "keys": [name, "1921"], "citations": [1]}]
    question = 'Summarise what the documents state about "Oban" where they name it, in at most 40 words.'
    assert answer_to("digest", [("Ports", sentence)], question) == gold and _facts(sentence, "Oban") == [name, "1921"]
    assert score_reply(f"- {sentence} [1]", gold, {**SCORING, "support": [f"Oban {name} 1921"]}).value == 1


def test_facts_come_from_several_documents_and_are_proved():
    rows = make_rows({"name": "digest", "forms": ["facts"]}, 4, ["4k"])
    findings_for(rows)
    assert all(len({bullet["citations"][0] for bullet in json.loads(row["answer"])}) > 1 for row, _ in rows)


def test_a_lead_is_the_corpus_s_own_summary_and_claims_no_proof(tmp_path):
    corpus = articles(tmp_path)
    summaries = [json.loads(line)["summary"] for line in (tmp_path / "articles.jsonl").read_text().splitlines()]
    for row, _ in make_rows({"name": "digest", "forms": ["lead"]}, 3, ["4k"], corpus=corpus):
        assert json.loads(row["answer"]) in summaries and score_row(row, json.loads(row["answer"])).value == 1
        assert (row["answer_source"], json.loads(row["meta"])["proof"]) == ("reference", "reference")
