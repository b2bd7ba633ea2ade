import json
import math
import re
from random import Random

import pytest
from making import all_rows, make_rows, tamper
from real_text import addresses, articles

import longgen
from longgen.tasks.prose.gap_overlap import measure_overlap, word_rarity
from longgen.tasks.prose.gaps import Cuts
from longgen.tasks.prose.options_for_gaps import WEIGHTS, wrong_options


def options_of(prompt):
    """Each gap's mark, with its options by letter."""
    listed = re.findall(r"^(\[Gap \d+\])\n((?:[A-Z]\) .*\n)+)", prompt.question, re.MULTILINE)
    return [(mark, dict(re.findall(r"([A-Z])\) (.*)", lines))) for mark, lines in listed]


def test_only_the_gold_restores_the_source_and_no_option_is_shown():
    for row, prompt in make_rows({"name": "reconstruction", "forms": ["passages"], "options": 3}, 3, ["4k"]):
        source = " ".join(" ".join(addresses()[name] for name in row["doc_ids"]).split())
        body = " ".join(prompt.body.split())
        for (mark, options), gold in zip(options_of(prompt), json.loads(row["answer"]), strict=True):
            before, after = body.split(mark)
            fitting = [letter for letter, text in options.items() if before[-30:] + text + after[:30] in source]
            assert fitting == [gold] and len(options) == 3 and not any(text in body for text in options.values())


@pytest.mark.parametrize("form", ["passages", "headings"])
def test_labels_are_proved_only_with_the_corpus_which_catches_a_wrong_letter(form, tmp_path, cli):
    config = {"corpus": articles(tmp_path), "splits": {"train": {"rows": 3, "lengths": ["4k"]}}}
    longgen.generate({**config, "tasks": [{"name": "reconstruction", "forms": [form]}]}, out=(out := tmp_path / "out"))
    alone, with_corpus = longgen.verify(out), longgen.verify(out, corpus=[])
    assert alone["ok"] and alone["not_resolved"] == {"reconstruction: needs its source (--corpus)": 3}
    assert with_corpus["ok"] and with_corpus["resolved"] == 3 and with_corpus["proofs"] == {"source": 3}

    def next_letter(rows):
        wrong = [chr(65 + (ord(letter) - 64) % 4) for letter in json.loads(rows[0]["answer"])]
        rows[0].update(
            answer=json.dumps(wrong), completion=[{"role": "assistant", "content": "Answer: " + "; ".join(wrong)}]
        )

    tamper(out, "train", next_letter)
    moved = (tmp_path / "articles.jsonl").rename(tmp_path / "moved.jsonl")
    result = cli("verify", out, "--corpus", moved)
    assert result.returncode == 1 and f"FAULT (answer) train {all_rows(out)[0]['id']}" in result.stdout


def test_another_corpus_is_named_as_the_fault(tmp_path):
    longgen.generate(
        {"tasks": ["reconstruction"], "splits": {"train": {"rows": 1, "lengths": ["4k"]}}}, out=tmp_path / "out"
    )
    report = longgen.verify(tmp_path / "out", corpus=articles(tmp_path)["paths"])
    assert not report["ok"] and "give --corpus the one it was made from" in report["faults"][0]["detail"]


def test_every_option_of_a_gap_stood_between_the_same_two_words():
    text = " ".join(" ".join(addresses().values()).split())
    for _, prompt in make_rows({"name": "reconstruction", "forms": ["passages"]}, 3, ["4k"]):
        for mark, options in options_of(prompt):
            before, after = prompt.body.split(mark)
            assert all(f" {before.split()[-1]} {own} {after.split()[0]} " in text for own in options.values())


def test_cuts_that_overlap_are_not_both_options():
    stretches = [({"of": start}, {"the": end}) for start, end in [(10, 50), (40, 90), (60, 120), (120, 150)]]
    assert Cuts(stretches).with_joint(("of", "the")) == [(10, 50), (60, 120), (120, 150)]


def test_a_heading_that_its_section_repeats_is_no_gap(tmp_path):
    """No wrong option is in the document's excerpt, so it would be the only option that is."""
    corpus, rng = articles(tmp_path), Random(0)

    def repeated(section):
        return section[0] + f" It concerns {section[1].lower()}." * (rng.random() < 0.5)

    file = tmp_path / "articles.jsonl"
    rows = [json.loads(line) for line in file.read_text().splitlines()]
    file.write_text(
        "".join(json.dumps({**row, "text": re.sub(r"## (.*)\n\n.*", repeated, row["text"])}) + "\n" for row in rows)
    )
    for _, prompt in make_rows({"name": "reconstruction", "forms": ["headings"]}, 12, ["4k"], corpus=corpus):
        for mark, options in options_of(prompt):
            (text,) = (own.text.lower() for own in prompt.documents if mark in own.text)
            assert not any(option.lower() in text for option in options.values())


def test_the_option_with_the_best_odds_is_the_gold_only_by_chance():
    rng, ranks = Random(0), []
    for _ in range(20_000):
        # These log odds are exact. Without the rejection, the best of four neighbours is the gold far more often.
        odds = [2 * rng.gauss(2 * (n == 0), 1) for n in range(10)]
        if wrong := wrong_options(rng, odds, 3):
            ranks.append(sum(odds[n] < odds[0] for n in wrong))
    assert len(ranks) > 1000
    assert [ranks.count(rank) / len(ranks) for rank in range(4)] == pytest.approx([0.25] * 4, abs=0.025)


def test_overlap_is_measured_for_each_text_alone():
    rarity = word_rarity(("the ship", "the sea", "the port"))
    texts = ["The ship sailed in 1803", "a cart rolled on", "…", "left the"]
    measures = measure_overlap(
        texts, "Carts and a cart", "In 1801 the ship left", "harbour, and left the harbour again.", rarity
    )
    assert measures.keys() == WEIGHTS.keys()
    assert measures["all share"].tolist() == [3 / 5, 0, 0, 1]
    assert measures["pairs"].tolist() == [1 / 4, 0, 0, 1]
    assert measures["joints"].tolist() == [1, 0, 0, 1]
    assert measures["near figure"].tolist() == measures["any figure"].tolist() == [1, 0, 0, 0]
    assert measures["title words"].tolist() == pytest.approx([0, math.log1p(2), 0, 0])
    # "the" is in every text of the corpus and counts for nothing. "left" is in none of them, and in one of these four.
    assert measures["after words"].tolist() == pytest.approx([0, 0, 0, math.log1p(math.log(5 / 1.5))])
