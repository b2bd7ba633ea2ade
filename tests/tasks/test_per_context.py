"""Several questions on one context, for planted tasks and those on real text."""

import json
import re

import pytest
from making import PLANTED, SYNTHESIS, all_rows, findings_for, label_faults, make_rows, score_row
from real_text import REAL_TEXT, corpus_for

import longgen
from longgen.core.rows import Row


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS, *REAL_TEXT])
def test_each_question_has_its_own_gold_evidence_and_score(name, tmp_path):
    rows = make_rows({"name": name, "per_context": 3}, 2, ["12k"], corpus=corpus_for(name, tmp_path))
    for row, prompt in rows:
        questions, reply = Row(row).questions, row["completion"][0]["content"]
        assert len({question.text for question in questions}) == 3 and not label_faults(row, prompt)
        assert all(question.evidence or question.gold.answer is None for question in questions)
        assert 12288 - 64 <= row["n_tokens"] <= 12288 and score_row(row, reply).value == 1
        assert score_row(row, reply.partition("Answer 3:")[0]).value == pytest.approx(2 / 3)


def test_a_wrong_gold_for_one_question_is_caught():
    ((row, prompt),) = make_rows({"name": "quote", "per_context": 3, "forms": ["blank"]}, 1, ["4k"])
    first, second, _ = json.loads(row["answer"])
    assert len(label_faults({**row, "answer": json.dumps([first, second, first])}, prompt)["answer"]) == 1


def test_no_question_holds_the_word_that_another_asks_for():
    rows = make_rows({"name": "quote", "per_context": 8, "forms": ["blank"]}, 6, ["4k"])
    findings_for(rows)
    for row, _ in rows:
        asked = " ".join(question.text for question in Row(row).questions)
        assert not any(re.search(rf"\b{re.escape(gold)}\b", asked) for gold in json.loads(row["answer"]))


def test_a_task_with_one_question_only_is_refused():
    with pytest.raises(longgen.InputError, match="per_context"):
        make_rows({"name": "documents", "per_context": 2})


def test_score_the_reward_and_the_exports_mark_each_question_and_count_a_context_once(tmp_path):
    tasks = [{"name": "quote", "per_context": 4}, {"name": "needle", "per_context": 4}]
    splits = {"test": {"rows": 6, "lengths": ["4k"], "reserve": 400}}
    longgen.generate({"tasks": tasks, "splits": splits}, out=(out := tmp_path / "out"))
    rows = all_rows(out)
    replies = [row["completion"][0]["content"].partition("Answer 2:")[0] for row in rows]
    lines = [json.dumps({"id": row["id"], "prediction": reply}) for row, reply in zip(rows, replies, strict=True)]
    (tmp_path / "replies.jsonl").write_text("\n".join(lines))
    result = longgen.score(out, tmp_path / "replies.jsonl")
    assert (result["score"], result["questions"]) == (0.25, 24)
    assert result["high"] - result["low"] > 0.5  # as for 6 observations; 24 would give 0.33
    assert longgen.report(out, [tmp_path / "replies.jsonl"], out=tmp_path / "a.html")["results"][0]["score"] == 0.25
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "completion"}
    assert longgen.reward(replies, **columns) == [0.25] * 6
    longgen.export(out, format="jsonl", split="test", out=tmp_path / "jsonl")
    exported = [json.loads(line) for line in (tmp_path / "jsonl/test.jsonl").read_text().splitlines()]
    assert [score_row(row, reply).value for row, reply in zip(exported, replies, strict=True)] == [0.25] * 6
