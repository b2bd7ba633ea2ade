import json
import re
from collections import Counter
from random import Random

import numpy as np
import pytest
from making import WORDS, all_rows, babble, make_rows, tamper, write_corpus
from real_text import addresses, articles

import longgen
from longgen.index.gap_odds import CANDIDATES, choose_options
from longgen.tasks.prose import reconstruction_proof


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
    task = {"name": "reconstruction", "forms": [form], "borrow": True}
    longgen.generate({**config, "tasks": [task]}, out=(out := tmp_path / "out"))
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


def test_no_row_shows_the_answer_of_another_or_asks_its_gap():
    rows = make_rows({"name": "reconstruction", "forms": ["passages"]}, 150, ["8k"])
    golds = [
        options[letter]
        for row, prompt in rows
        for (_, options), letter in zip(options_of(prompt), json.loads(row["answer"]), strict=True)
    ]
    shown = " ".join(" ".join(prompt.body for _, prompt in rows).split())
    assert len(set(golds)) == len(golds) > 500
    assert not [gold for gold in golds if len(gold) > 50 and gold in shown]


def test_a_text_that_a_document_repeats_is_no_option(tmp_path):
    """A manual says the same of many things, in sentences that differ only at their ends."""
    rng, texts = Random(0), []
    for text in [text for text in addresses().values() if len(text) > 30_000][:12]:
        paragraphs = text.split("\n\n")
        for n in range(0, len(paragraphs), 2):
            one, two = (babble(WORDS, 4, rng.random()) for _ in range(2))
            paragraphs[n] += f" Its {one} is kept in the usual  way for now. Nobody needs more of {two} than that."
        texts.append("\n\n".join(paragraphs))
    corpus = {"paths": [write_corpus(tmp_path / "manual.jsonl", texts)], "holdout": 0}
    for _, prompt in make_rows({"name": "reconstruction", "forms": ["passages"]}, 40, ["4k"], corpus=corpus):
        for _, options in options_of(prompt):
            assert len(set(options.values())) == 4 and "usual way for now. Nobody needs more" not in options.values()


def test_the_option_with_the_best_odds_is_the_gold_only_by_chance():
    # These log odds are exact. Without the rejection, the best of four neighbours is the gold far more often.
    odds = 2 * np.random.default_rng(0).normal(2 * (np.arange(CANDIDATES) == 0), 1, (40_000, CANDIDATES))
    gaps, chosen = choose_options(odds, 4)
    ranks = (odds[gaps[:, None], chosen] < odds[gaps, :1]).sum(axis=1)
    assert len(gaps) > 1000 and (chosen[:, 0] == 0).all()
    assert (np.bincount(ranks) / len(ranks)).tolist() == pytest.approx([0.25] * 4, abs=0.025)


def test_overlap_does_not_point_at_the_gold():
    right, gaps = Counter(), 0
    for row, prompt in make_rows({"name": "reconstruction", "forms": ["passages"], "evidence": 6}, 150, ["4k"]):
        guesses = reconstruction_proof.shortcuts(prompt)
        for part, letter in enumerate(json.loads(row["answer"])):
            options, gaps = [guess for guess in guesses if guess.part == part], gaps + 1
            right.update(cue for cue in options[0].cues if max(options, key=lambda g: g.cues[cue]).value == letter)
    assert gaps > 800 and max(right.values()) / gaps < 0.33
