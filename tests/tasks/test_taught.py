"""What the tasks that a teacher writes have in common: their cost, their checker, their proof and their account."""

import json
from collections import defaultdict

import pytest
from inference.scripts import evidence, rows_of
from inference.teacher import FACT, Teacher, solve, stage_of, taught
from making import label_faults

import longgen
from longgen import InputError, LonggenError, generate, init, preview, report, verify
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset
from longgen.verification.prompts import PromptReader

TASKS = ["grounded_qa", "history", "conflicts", "document_summary"]


def sent(server, tokenizer):
    return [tokenizer.count_chat(body["messages"], generation_prompt=True) for body in server.seen]


@pytest.mark.parametrize("task", TASKS)
def test_another_length_costs_nothing_and_preview_is_near(serve, tmp_path, tokenizer, task):
    server = serve(Teacher())
    made = taught(
        server, tmp_path, {"name": task, **({"unanswerable": 0} if task == "grounded_qa" else {})}, lengths=["8k"]
    )
    estimate = preview(made)["model"]
    generate(made, out=tmp_path / "short")
    assert 0.5 < estimate["prompt_tokens"] / sum(sent(server, tokenizer)) < 1.5
    count = len(server.seen)
    generate(made, out=tmp_path / "long", set={"splits.train.lengths": ["24k"]})
    assert len(server.seen) == count
    assert {row["answer"] for row in rows_of(tmp_path / "short")} == {
        row["answer"] for row in rows_of(tmp_path / "long")
    }


def test_tasks_and_runs_share_the_reading(serve, tmp_path):
    server = serve(Teacher())
    made = taught(server, tmp_path, "history", rows=40)
    made["tasks"] = [made["tasks"][0] | {"name": name} for name in TASKS]
    generate(made, out=tmp_path / "one")
    generate(made, out=tmp_path / "other", set={"seed": 1})
    read = [json.dumps(body["messages"]) for body in server.seen if stage_of(body) == "read"]
    assert len(read) == len(set(read)) > 40


def test_a_pair_asks_one_question(serve, tmp_path):
    made = taught(
        serve(Teacher()), tmp_path, "grounded_qa", rows=12, lengths=["3k", "8k"], split={"paired": True, "reserve": 300}
    )
    generate(made, out=tmp_path / "out")
    pairs = defaultdict(list)
    for row in rows_of(tmp_path / "out"):
        pairs[row["pair_id"]].append((Row(row).question, row["answer"], evidence(row)))
    assert len(pairs) == 6 and all(short == long for short, long in pairs.values())


@pytest.mark.parametrize("context", ["excerpts", "whole"])
def test_one_long_document_is_enough(serve, tmp_path, context):
    made = taught(
        serve(Teacher()), tmp_path, {"name": "grounded_qa", "context": context}, rows=30, lengths=["4k", "16k"]
    )
    texts = [json.loads(line)["text"] for line in (tmp_path / "logs.jsonl").read_text().splitlines()]
    (tmp_path / "book.txt").write_text("\n\n".join(texts))
    made["corpus"]["paths"] = [str(tmp_path / "book.txt")]
    assert generate(made, out=tmp_path / "out")["ok"] and verify(tmp_path / "out")["ok"]


def test_a_second_model_gets_the_checks_and_nothing_else(serve, tmp_path):
    teacher, checker = serve(Teacher()), serve(Teacher())
    made = taught(teacher, tmp_path, "grounded_qa", checker={"name": "checker", "base_url": checker.url})
    account = generate(made, out=tmp_path / "out")["manifest"]["model"]
    assert set(map(stage_of, teacher.seen)) == {"read", "write"} and account["settings"]["checker"]["name"] == "checker"
    assert {(stage_of(body), body["model"]) for body in checker.seen} == {
        (stage, "checker") for stage in ("answer", "compare", "explanation")
    }
    with pytest.raises(InputError, match=r"checker\.nmae"):
        preview(made, set={"model.checker": {"nmae": "x"}})


def test_the_summary_and_the_report_show_what_each_check_dropped(serve, tmp_path, capsys):
    from longgen.cli.show_generation import show_generate

    def some_wrong(reply, text):
        return reply | {"answer": "Zanzibar <b>"} if len(text) % 3 == 0 else reply

    made = taught(serve(Teacher(write=some_wrong)), tmp_path, {"name": "grounded_qa", "forms": ["single"]}, rows=12)
    show_generate(result := generate(made, out=tmp_path / "out"))
    counts = result["manifest"]["model"]["tasks"]["grounded_qa"]
    assert counts["forms"] == {"single": {"tried": counts["tried"], "accepted": counts["accepted"]}}
    assert counts["rejected"]["unconfirmed"] and "does not give 'Zanzibar <b>'" in capsys.readouterr().out
    report(tmp_path / "out", out=tmp_path / "page.html")
    assert "Zanzibar &lt;b&gt;" in (tmp_path / "page.html").read_text("utf-8")


def test_verify_finds_planted_faults_with_no_model(serve, tmp_path):
    task = {"name": "grounded_qa", "forms": ["compute"], "unanswerable": 0.3}
    generate(taught(serve(Teacher()), tmp_path, task, rows=8), out=tmp_path / "out")
    rows, reader = rows_of(tmp_path / "out"), PromptReader(open_dataset(tmp_path / "out").wording())

    def faults(row, old="", new="", columns=("meta",)):
        changed = row | {name: row[name].replace(old, new) for name in columns}
        return " ".join(label_faults(changed, reader.read(Row(changed))[1]).get("answer", ()))

    summed, absent = (next(row for row in rows if bool(row["evidence"]) == has) for has in (True, False))
    gold = json.loads(summed["answer"])
    assert not faults(summed) and not faults(absent)
    assert "does not have" in faults(summed, "The toll", "A toll")
    assert "not the one that was checked" in faults(summed, gold, "12 pounds", ["answer"])
    assert "sum does not hold" in faults(summed, gold, "12 pounds", ["answer", "meta"])
    assert "sum does not hold" in faults(summed, " + ", " - ")
    assert "marked unanswerable" in faults(absent, Row(absent).gold.scoring["withheld"][0], "harvest")


def test_init_adds_the_tasks(serve, tmp_path):
    made = taught(server := serve(Teacher()), tmp_path, "history")
    config = init(made["corpus"]["paths"], out=tmp_path / "c.yaml", model="teacher", max_length="4k")["config"]
    assert [task["name"] for task in config["tasks"][:4]] == TASKS
    result = generate(tmp_path / "c.yaml", out=tmp_path / "out", set={"model.base_url": server.url})
    assert set(TASKS) <= set(result["manifest"]["splits"]["train"]["tasks"]) and verify(tmp_path / "out")["ok"]


def test_more_is_read_when_the_facts_run_out(serve, tmp_path):
    server, task = serve(Teacher()), {"name": "grounded_qa", "forms": ["why"]}
    assert generate(taught(server, tmp_path, task, rows=5), out=tmp_path / "out")["ok"]
    stages = list(map(stage_of, server.seen))
    assert "read" in stages[stages.index("write") :]


def test_what_the_checker_knows_by_heart_is_marked_in_train_and_dropped_from_a_test(serve, tmp_path):
    def remembers(reply, text):
        if text.startswith("The documents that"):
            facts = FACT.findall((tmp_path / "logs.jsonl").read_text())
            return {"answer": solve(text.rpartition("Question: ")[2], facts), "verdict": "remembered"}
        return reply

    made = taught(serve(Teacher(answer=remembers)), tmp_path, {"name": "grounded_qa", "forms": ["single"]}, rows=2)
    made["splits"]["test"], made["corpus"]["holdout"] = made["splits"]["train"], 0.5
    manifest = generate(made, out=tmp_path / "out")["manifest"]
    assert [Row(row).meta.difficulty["remembered"] for row in rows_of(tmp_path / "out")] == [True, True]
    assert list(manifest["missing"]) == ["test"] and manifest["model"]["tasks"]["grounded_qa"]["rejected"]["no_context"]
    with pytest.raises(LonggenError, match=r"[Nn]o row"):
        longgen.filter(tmp_path / "out", where=["remembered=false"], out=tmp_path / "kept")


def test_a_rows_length_does_not_tell_its_form(serve, tmp_path):
    task = {"name": "grounded_qa", "forms": ["single", "why"], "unanswerable": 0.25}
    generate(taught(serve(Teacher()), tmp_path, task, rows=40, lengths=["6k", "12k"]), out=tmp_path / "out")
    seen = {(Row(row).meta.difficulty["form"], row["target_tokens"]) for row in rows_of(tmp_path / "out")}
    assert len(seen) == 3 * 2
