import json
from typing import get_args

import pytest
from making import all_rows, findings_for, make_rows
from real_text import answer_to, form_of
from structured import agent_runs, call_and_result

import longgen
from longgen.generation.generate import prepare
from longgen.index.annotations.tool_calls import ToolLogForm
from longgen.tasks.structured.tool_log import ToolLog

PARTS = [
    (
        "a",
        '[call 1] find: {"id": "X-1", "in": {"id": "no"}}\n\n'
        '[result 1] find: {"port": "Oban", "note": "\\"port\\": \\"no\\""}',
    ),
    ("b", '[call 1] find: {"id": "Y-9"}\n\n[result 1] find: {"port": "Vigo", "ticket": "T12345"}'),
    (
        "a",
        '[call 2] move: {"id": "X-1"}\n\n[result 2] move: [{"legs": [{"port": "Hull"}]}, "T12345"]\n\n'
        '[call 3] find: {"id": 7}',
    ),
]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            'In the run "a", what is the last value that a tool returned for the field `port` before call 2 was made?',
            "Oban",
        ),
        (
            'In the run "a", what is the last value that a tool returned for the field `port` before call 3 was made?',
            "Hull",
        ),
        ('In the run "a", as shown, which is the first call whose result has the value `T12345`?', 2),
        (
            'Write out the sequence of tool calls in the run "a", as shown. Name the tool once for each call.',
            ["find", "move", "find"],
        ),
        ("Across all the runs shown, which values are passed as `id` in calls to `find`?", ["X-1", "Y-9", "7"]),
    ],
)
def test_the_proof_follows_one_run_through_its_parts(question, answer):
    assert answer_to("tool_log", PARTS, question) == answer


def test_every_form_is_asked_and_no_system_prompt_is_shown(tmp_path):
    rows = make_rows({"name": "tool_log", "forms": get_args(ToolLogForm)}, 10, ["6k"], corpus=agent_runs(tmp_path))
    findings_for(rows)
    assert {form_of(row) for row, _ in rows} == set(get_args(ToolLogForm))
    assert not any("Never guess" in prompt.body for _, prompt in rows)


def test_results_that_training_runs_have_too_do_not_leak_into_held_out_rows(tmp_path):
    corpus = agent_runs(tmp_path, holdout=0.4, near_duplicates=1)
    shared = [
        own
        for n in range(6)
        for own in call_and_result("tariffs", {"page": f"harbour dues, schedule {n}, in full"}, {"dues": [n] * 40})
    ]
    runs = [json.loads(line) for line in (tmp_path / "runs.jsonl").read_text().splitlines()]
    for run in runs:
        run["messages"][1:1] = shared
    (tmp_path / "runs.jsonl").write_text("".join(json.dumps(run) + "\n" for run in runs))
    split = {"rows": 10, "lengths": ["6k"]}
    longgen.generate(
        {"corpus": corpus, "tasks": ["tool_log"], "splits": {"train": split, "test": split}}, out=tmp_path / "out"
    )
    assert longgen.verify(tmp_path / "out")["ok"]


def test_no_question_comes_twice_until_all_were_asked(tmp_path):
    entry, corpus = {"name": "tool_log", "forms": ["arguments", "calls_made"]}, agent_runs(tmp_path, holdout=0)
    config = {"corpus": corpus, "tasks": [entry], "splits": {"train": {"rows": 2, "lengths": ["4k"]}}}
    recipe = prepare(config, ())[0].recipe
    count = ToolLog(recipe.config.tasks[0]).count_questions(recipe.corpus, recipe.side("train", 0, 0), 4096)
    longgen.generate(config, out=tmp_path / "out", set={"splits.train.rows": count + 5})
    asked = [(json.loads(row["meta"])["subject"], row["answer"]) for row in all_rows(tmp_path / "out")]
    assert len(set(asked)) == count == len(asked) - 5
