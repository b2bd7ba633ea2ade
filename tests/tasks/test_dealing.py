"""Questions are drawn without replacement, and a user is told when they must repeat."""

import json
import logging
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from making import findings_for, make_rows, write_corpus
from real_text import addresses, form_of

import longgen
from longgen.core.rows import Row


def cards(ordinal, peers, count, each, **options):
    row = SimpleNamespace(spec=SimpleNamespace(ordinal=ordinal, peers=peers), truth=Random(ordinal), redraws=0)
    return list(longgen.Context.deal(row, count, each, **options))


def test_no_two_rows_get_the_same_card_whatever_their_counts():
    hands = [cards(ordinal, 30, 100 + 50 * (ordinal % 3), 99, repeat=False) for ordinal in range(707, 737)]
    dealt = [card for hand in hands for card in hand]
    assert len(dealt) == len(set(dealt)) and set(range(100)) <= set(dealt)


def test_cards_repeat_evenly_once_they_have_run_out():
    assert Counter(cards(ordinal, 30, 10, 1)[0] for ordinal in range(707, 737)) == dict.fromkeys(range(10), 3)


def test_a_form_that_takes_turns_gets_all_the_cards():
    hands = (cards(ordinal, 40, 10, 9, every=4, repeat=False) for ordinal in range(707, 747, 4))
    assert sorted(card for hand in hands for card in hand) == list(range(10))


@pytest.mark.parametrize("entry", [{"name": "digest"}, {"name": "mentions", "forms": ["which"]}, {"name": "quote"}])
def test_each_row_has_a_subject_of_its_own(entry):
    rows = make_rows(entry, 24, ["4k"])
    findings_for(rows)
    assert len({(form_of(row), Row(row).meta.subject) for row, _ in rows}) == 24


def test_the_user_is_told_before_the_run_that_questions_will_repeat(tmp_path, caplog):
    def config(rows):
        return {"tasks": ["digest"], "splits": {"train": {"rows": rows, "lengths": ["2k"]}}}

    few = longgen.preview(config(10))
    distinct = few["splits"]["train"]["question_counts"]["digest"]["distinct"]
    assert distinct > 100 and not any("will repeat" in note for note in few["notes"])
    assert any("will repeat" in note for note in longgen.preview(config(distinct + 1))["notes"])
    with caplog.at_level(logging.WARNING):
        longgen.generate(config(distinct + 1), out=tmp_path, workers=1)
    assert "will repeat" in caplog.text


@pytest.mark.parametrize("name", ["quote", "mentions", "digest"])
def test_a_few_long_documents_fill_a_row_with_no_text_twice(name, tmp_path):
    texts = list(addresses().values())
    (tmp_path / "c.jsonl").write_text("\n".join(json.dumps({"text": "\n\n".join(texts[n:24:2])}) for n in range(2)))
    rows = make_rows(name, 4, ["16k"], corpus={"paths": [tmp_path / "c.jsonl"], "holdout": 0})
    findings_for(rows)
    whole = "\n\n".join(texts[:24])
    for _, prompt in rows:
        lines = Counter(line for shown in prompt.documents for line in shown.text.split("\n") if len(line) > 80)
        assert all(count <= whole.count(line) for line, count in lines.items())


def test_candidates_that_no_draft_accepts_are_not_counted(tmp_path):
    names = [f"{a}{b}lmoro" for a in "BDFG" for b in "aeiou"]

    def text(n):  # only two of the names stand in sentences with a key fact
        facts = [f"A ship from {name} came in the year {1800 + n}, laden with {n} crates." for name in names[:2]]
        others = [f"Nobody here had ever heard of {name} or of the people who live there." for name in names[2:]]
        return " ".join([*facts, *others, *(f"The weather on day {n}x{k} was much as it had been." for k in range(9))])

    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", map(text, range(200)))], "holdout": 0, "near_duplicates": 1}
    config = {"corpus": corpus, "tasks": ["digest"], "splits": {"train": {"rows": 12, "lengths": ["2k"]}}}
    assert longgen.preview(config)["splits"]["train"]["question_counts"]["digest"] == {"asked": 12, "distinct": 2}
