"""`context: whole`: documents are shown as they are, and only the one that ends the row's budget is cut."""

import json
import random
import re
from itertools import pairwise

import pytest
from making import findings_for, label_faults, make_rows
from real_text import addresses, form_of, transcripts
from structured import tables

from longgen.core.errors import InputError
from longgen.tasks.real_text.whole import WholeDocuments


def whole(task, **options):
    return {"name": task, "context": "whole", **options}


def notes(folder, count=300):
    """Short documents, each three paragraphs of the starter corpus. Returns their corpus and their texts."""
    paragraphs = [p for text in addresses().values() for p in text.split("\n\n") if 200 < len(p) < 500]
    texts = {f"Note {n}": "\n\n".join(paragraphs[3 * n : 3 * n + 3]) for n in range(count)}
    (folder / "notes.jsonl").write_text("".join(json.dumps({"title": t, "text": texts[t]}) + "\n" for t in texts))
    return {"paths": [str(folder / "notes.jsonl")], "holdout": 0}, texts


def book(folder, **keys):
    """One file of 60 chapters. Returns its corpus and its text."""
    paragraphs = [p for text in addresses().values() for p in text.split("\n\n") if len(p) > 200]
    chapters = [f"## Chapter {n + 1}\n\n" + "\n\n".join(paragraphs[5 * n : 5 * n + 5]) for n in range(60)]
    (folder / "book.md").write_text(text := "\n\n".join(chapters))
    return {"paths": [str(folder / "book.md")], "holdout": 0, **keys}, text


@pytest.mark.parametrize("task", ["quote", "mentions", "digest"])
def test_documents_are_whole_but_for_one(task, tmp_path):
    corpus, texts = notes(tmp_path)
    rows = make_rows(whole(task), 20, ["8k"], corpus=corpus)
    findings_for(rows)
    for _, prompt in rows:
        assert len(prompt.documents) > 10
        assert all(texts[shown.title].startswith(shown.text) for shown in prompt.documents)
    # Where the last document has room for little more than its header, the one before it is shortened too.
    cut = sorted(sum(shown.text != texts[shown.title] for shown in prompt.documents) for _, prompt in rows)
    assert cut[-3] <= 1 and cut[-1] <= 2


@pytest.mark.parametrize("task", ["needle", "entity_tracking"])
def test_planted_sentences_go_into_whole_documents(task, tmp_path):
    corpus, texts = notes(tmp_path)
    rows = make_rows(whole(task, source="corpus"), 6, ["8k"], corpus=corpus)
    findings_for(rows)
    for _, prompt in rows:
        assert len(prompt.documents) > 10
        for shown in prompt.documents[:-2]:  # the last is cut, and the one before it may be
            words = iter(shown.text.split())
            assert all(word in words for word in texts[shown.title].split())


@pytest.mark.parametrize("task", ["quote", "mentions"])
def test_one_long_document_is_shown_as_an_unbroken_run_from_a_heading(task, tmp_path):
    corpus, text = book(tmp_path)
    rows = make_rows(whole(task), 16, ["8k"], corpus=corpus)
    findings_for(rows)
    runs = [shown.text for _, prompt in rows for shown in prompt.documents]
    assert len(runs) == 16 and all(run in text and run.startswith("## Chapter") for run in runs)
    assert len({run[:14] for run in runs}) > 6
    assert {form_of(row) for row, _ in rows} == ({"order"} if task == "mentions" else {"blank", "following"})


def test_a_book_s_chapters_are_shown_in_their_own_order(tmp_path):
    rows = make_rows(whole("mentions"), 12, ["8k"], corpus=book(tmp_path, chapters=True)[0])
    findings_for(rows)
    for _, prompt in rows:
        numbers = [int(re.search(r"Chapter (\d+)", shown.title)[1]) for shown in prompt.documents]
        assert len(numbers) > 8 and all(later == earlier + 1 for earlier, later in pairwise(numbers[:-1])), str(numbers)
    assert len({form_of(row) for row, _ in rows}) > 3


def test_a_transcript_is_shown_in_one_piece(tmp_path):
    rows = make_rows(whole("speakers"), 8, ["8k"], corpus=transcripts(tmp_path))
    findings_for(rows)
    for _, prompt in rows:
        assert len({shown.title for shown in prompt.documents}) == len(prompt.documents)
        assert sum(shown.text.count("\n") != 59 for shown in prompt.documents) <= 1


def test_no_label_rests_on_the_text_that_fills_the_last_of_the_row(tmp_path, monkeypatch):
    rng, names = random.Random(0), [f"{a}{b}ford" for a in ("Al", "Bel", "Cor", "Dun", "El") for b in "aeiou"]
    lines = (f"In week {n} the surveyors went to {rng.choice(names)} and noted what they saw." for n in range(4000))
    (tmp_path / "diary.txt").write_text("\n\n".join(" ".join(next(lines) for _ in range(5)) for _ in range(800)))
    corpus = {"paths": [str(tmp_path / "diary.txt")], "holdout": 0}

    def uses_after_the_run(rows):
        return sum(prompt.question.split('"')[1] in prompt.documents[0].text[-400:] for _, prompt in rows)

    rows = make_rows(whole("quote", forms=["following"]), 20, ["4k"], corpus=corpus)
    assert not any(label_faults(*row) for row in rows) and uses_after_the_run(rows) == 0
    monkeypatch.delattr(WholeDocuments, "is_new")
    assert uses_after_the_run(make_rows(whole("quote", forms=["following"]), 20, ["4k"], corpus=corpus)) > 0


def test_the_rows_of_a_pair_ask_the_same_question(tmp_path):
    rows = make_rows(whole("mentions"), 8, ["4k", "8k"], options={"paired": True}, corpus=notes(tmp_path)[0])
    findings_for(rows)
    assert len({(row["pair_id"], row["answer"], prompt.question) for row, prompt in rows}) == 4


@pytest.mark.parametrize(("task", "reason"), [("reconstruction", "wrong options"), ("table_qa", "tasks on prose")])
def test_a_task_that_cannot_show_whole_documents_says_why(task, reason, tmp_path):
    with pytest.raises(InputError, match=reason):
        make_rows(whole(task), 1, corpus=tables(tmp_path))
