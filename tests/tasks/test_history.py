"""`history` on made-up logs, in which each boat moves twice."""

import json

import pytest
from inference.scripts import reasons, rows_of
from inference.teacher import FACT, Teacher, solve, taught

from longgen import generate, verify
from longgen.core.rows import Row


@pytest.mark.parametrize("context", ["excerpts", "whole"])
def test_each_form_agrees_with_the_whole_log(serve, tmp_path, context):
    made = taught(serve(Teacher()), tmp_path, {"name": "history", "context": context}, rows=9, lengths=["8k"])
    assert generate(made, out=tmp_path / "out")["ok"] and verify(tmp_path / "out")["ok"]
    rows, corpus = list(map(Row, rows_of(tmp_path / "out"))), (tmp_path / "logs.jsonl").read_text()
    assert {row.meta.difficulty["form"] for row in rows} == {"now", "as_of", "course"}
    for row in rows:
        for text in (row.prompt[0]["content"], corpus):
            assert solve(row.question, FACT.findall(text)) == row.gold.answer


def last_berths(folder):
    texts = (json.loads(line)["text"] for line in (folder / "logs.jsonl").read_text().splitlines())
    return {value for text in texts for _, _, value in FACT.findall(text)[-2:]}


@pytest.mark.parametrize("stage", ["read", "write"])
def test_a_teacher_that_misses_a_later_change_is_caught(serve, tmp_path, stage):
    def read(reply, _):
        return {"facts": [fact for fact in reply["facts"] if fact["value"] not in last]}

    def write(_, text):
        return Teacher().write("\n".join(line for line in text.split("\n") if not any(one in line for one in last)))

    server = serve(Teacher(**{stage: {"read": read, "write": write}[stage]}))
    made, last = taught(server, tmp_path, {"name": "history", "forms": ["now"]}, rows=4), last_berths(tmp_path)
    found = reasons(made, tmp_path / "out")
    assert "unconfirmed" in found and found <= {"unconfirmed", "declined", "misquoted", "repeats", "one_hop"}
