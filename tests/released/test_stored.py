"""What users stored with release be654ff still opens, verifies, scores and resumes."""

import json
import runpy

import datasets
import pyarrow.parquet
import pytest
from inference.fault_server import FaultServer, Says
from making import PLANTED, SYNTHESIS, all_rows, findings_for, make_rows

import longgen

RESOLVED = {
    "planted": 32,
    "example": 4,
    "answered": 3,
    "mixed": 3,
    "balanced": 3,
    "model_written": 0,
    "document_qa": 0,
    "documents": 0,
    "packed": 0,
}


@pytest.fixture
def server():
    started = FaultServer(lambda body: Says("Answer: ZZ-0000"))
    yield started
    started.stop()


def lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def includes(new, old):
    """Whether a result still has every key of an older one, with the same values."""
    if isinstance(old, dict):
        return all(key in new and includes(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(includes, new, old))
    return new == (pytest.approx(old) if isinstance(old, float) else old)


def without_chance(result):
    if not isinstance(result, dict):
        return result
    return {key: without_chance(value) for key, value in result.items() if key != "chance"}


@pytest.mark.parametrize("name", RESOLVED)
def test_a_dataset_opens_and_verifies(stored, name):
    rows = sum(map(len, datasets.load_from_disk(name).values()))
    report = longgen.verify(name)
    assert report["ok"] and report["checked"] == rows and report["resolved"] == RESOLVED[name]


def test_verify_says_what_the_release_said(stored):
    """The cheating solvers have gained variants since, so their scores may differ. Three lines have been corrected."""
    report, released = longgen.verify("planted"), json.loads((stored / "verified.json").read_text())
    for task, line in released["audit"].items():
        assert set(line.pop("solvers")) <= set(report["audit"][task]["solvers"])
        del line["excess"]  # the best solver's score, which on four rows depends on how ties are broken
    audit = released["audit"]
    audit["entity_tracking"] |= {"chance": 0.275}  # a count is guessed only up to the largest holding
    audit["reconciliation"] |= {"rows": 4, "chance": 0.25}  # rows whose sources agree are audited too
    audit["multi_hop"]["gated"].insert(4, "bm25")  # following references is no lookup
    assert includes(report, released)


@pytest.mark.parametrize("name", ["planted", "example", "model_written", "document_qa"])
def test_each_stored_completion_earns_the_full_reward(stored, name):
    rows = datasets.load_from_disk(name)["train"][:]
    expected = [None if task == "document_summary" else 1 for task in rows["task"]]  # only word overlap scores those
    assert longgen.reward(rows.pop("completion"), **rows) == expected


def test_stored_datasets_are_inputs_to_every_command(stored):
    assert longgen.pack("mixed", window="2k", out="p")["examples"] == len(all_rows("mixed"))
    assert longgen.mix({"planted": 1, "documents": 1}, out="m")["rows"] >= 4
    assert longgen.balance("planted", target="2k=1", out="b")["rows"] == 16
    assert longgen.lengths("packed", window="2k")["rows"] == 3
    assert longgen.report("planted", ["results"], out="new.html")["results"][0]["score"] == 0.5
    for name in ("jsonl", "sharegpt", "ruler", "lm-eval"):
        longgen.export("planted", format=name, split="test", out=name)
        assert lines(stored / name / "test.jsonl") == lines(stored / "exports" / name / "test.jsonl")


def test_results_score_as_they_did(stored):
    saved = json.loads((stored / "results/results.json").read_text())
    scored = longgen.score("planted", "results")
    for key in ("model", "no_context", "failures"):
        del saved[key]
    # The chance of guessing a count was understated, and with it that of each group with such a question.
    assert scored["tasks"]["entity_tracking"]["difficulty"]["question"]["count"]["chance"] == 0.5
    for groups, name in ((saved["tasks"], "entity_tracking"), (saved["kinds"], "synthesis"), (saved, "lengths")):
        groups[name] = without_chance(groups[name])
    assert includes(scored, saved | {"chance": 0.1640625})


def test_an_eval_resumes_and_asks_only_for_what_it_lacks(stored, server):
    for reply in sorted(stored.glob("results/.longgen/*/*/*.json"))[:3]:
        reply.unlink()
    result = longgen.eval("planted", model="teacher", base_url=server.url, out="results")
    assert (result["usage"]["cached"], len(server.seen)) == (13, 3)


def test_a_reply_cache_is_used_and_gives_the_same_rows(stored, server):
    settings = {"sees": "evidence", "cache": "replies"}
    longgen.answer("ask", model="teacher", base_url=server.url, set=settings, out="again")
    assert not server.seen and all_rows("again") == all_rows("answered")


def test_an_exported_reward_scores_the_exported_rows(stored):
    score = runpy.run_path("exports/verl/reward.py")["compute_score"]
    exported = pyarrow.parquet.read_table("exports/verl/test.parquet").to_pylist()
    for row, own in zip(datasets.load_from_disk("planted")["test"], exported, strict=True):
        gold = own["reward_model"]["ground_truth"]
        assert score(own["data_source"], row["completion"][0]["content"], gold) == 1
        assert score(own["data_source"], "Answer: ZZ-0000", gold) == 0


def test_the_exported_harness_tasks_load(stored):
    from lm_eval.tasks import TaskManager

    assert len(runpy.run_path("exports/inspect/longgen_test.py")["longgen_test"]().dataset) == 16
    manager = TaskManager(include_path=str(stored / "exports/lm-eval"), include_defaults=False)
    task = manager.load("longgen_test")["tasks"]["longgen_test"]
    assert [task.process_results(doc, [f"Answer:\n{doc['target']}"])["score"] for doc in task.eval_docs] == [1] * 16


def test_the_example_task_runs_with_the_releases_config_and_wording(stored):
    as_released = {"splits.train.rows": 3, "splits.test.rows": 1, "corpus.cut_shared": False}
    longgen.generate("example_task/config.yaml", set=as_released, out="again")
    assert [row["id"] for row in all_rows("again")] == [row["id"] for row in all_rows("example")]
    report = longgen.verify("again")
    assert report["ok"] and report["resolved"] == 4 and report["audit"]["heaviest"]["chance"] == 0.25


def test_each_command_keeps_the_keys_of_its_json(stored, cli, server):
    served = ["--model", "teacher", "--base-url", server.url]
    commands = {
        "generate": ["example_task/config.yaml", "--set", "splits.train.rows=1", "--out", "g"],
        "pack": ["ask", "--window", "2k", "--out", "p"],
        "mix": ["ask=1", "--out", "m"],
        "balance": ["ask", "--target", "1k=1", "--out", "b"],
        "answer": ["ask", *served, "--set", "unanswered=keep", "--out", "a"],
        "eval": ["planted", *served, "--out", "e"],
        "export": ["planted", "--format", "jsonl", "--out", "x"],
        "report": ["planted", "--audit", "0", "--out", "r.html"],
        "corpus": ["locks.json"],
        "score": ["planted", "results"],
        "verify": ["ask"],
        "lengths": ["ask", "--window", "2k"],
        "preview": ["small-eval"],
        "tasks": [],
        "rope": ["HuggingFaceTB/SmolLM2-135M-Instruct", "--to", "32k"],
    }
    for command, keys in json.loads((stored / "json_keys.json").read_text()).items():
        assert set(keys) <= set(json.loads(cli(command, *commands[command], "--json").stdout)), command


def test_overwrite_knows_every_file_that_the_release_wrote(stored, server):
    for name in (*RESOLVED, "results"):
        result = longgen.mix({"ask": 1}, out=name, overwrite=True)
        assert result["notes"] == [] and len([path for path in (stored / name).iterdir() if path.is_dir()]) == 2


def test_the_single_files_that_the_release_wrote_can_be_replaced(stored):
    for name in ("jsonl", "parquet", "sharegpt", "ruler", "lm-eval", "inspect", "verl"):
        assert longgen.export("planted", format=name, split="test", out=f"exports/{name}", overwrite=True)["files"]
    assert longgen.report("planted", out="report.html", audit=0)["bytes"]
    assert longgen.corpus("locks.json", dump="dump.jsonl")["documents"] == 60


def test_templates_with_the_released_groups_and_slots_still_make_proved_rows(stored):
    for name, groups in json.loads((stored / "planted/wording.json").read_text()).items():
        if name.startswith("tasks/"):
            (stored / "templates/tasks").mkdir(parents=True, exist_ok=True)
            (stored / "templates" / f"{name}.yaml").write_text(json.dumps(groups))
    for task in (*({"name": name} for name in (*PLANTED, *SYNTHESIS)), {"name": "needle", "latent": True}):
        findings_for(make_rows({**task, "source": "world", "worked": True}, 11, ["4k"], "test", templates="templates"))
