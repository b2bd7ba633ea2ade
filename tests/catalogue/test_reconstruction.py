import json
import re

import pytest
from making import all_rows, make_rows, tamper
from real_text import addresses, articles

import longgen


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
