"""The real harnesses run an export against a local server whose replies are known."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from evaluation.suite import mixed_replies, write_predictions

import longgen


@pytest.fixture
def expected(suite, rows, oracle, tmp_path):
    oracle.replies = mixed_replies(rows)
    result = longgen.score(suite, write_predictions(tmp_path / "p.jsonl", oracle.replies))
    scores = {kind: own["score"] for kind, own in result["kinds"].items()}
    for kind, own in result["kinds"].items():
        scores |= {f"{kind}_{length}": cell["score"] for length, cell in own["lengths"].items()}
    assert 0.3 < result["score"] < 0.6
    return scores | {"score": result["score"]}


def moved_export(suite, format, tmp_path):
    """An export must work wherever it is copied to."""
    longgen.export(suite, format=format, out=tmp_path / "first")
    return shutil.move(tmp_path / "first", tmp_path / "a second place")


def run(program, *args, cwd, **variables):
    command = [Path(sys.executable).with_name(program), *args]
    done = subprocess.run(command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]


def test_lm_eval_gives_longgens_scores(suite, oracle, expected, tmp_path):
    folder = moved_export(suite, "lm-eval", tmp_path)
    model = ["--model", "local-chat-completions", "--model_args", f"model=m,base_url={oracle.url}/chat/completions"]
    task = ["--apply_chat_template", "--include_path", folder, "--tasks", "longgen_test"]
    run("lm_eval", "run", *model, *task, "--output_path", "out", cwd=tmp_path)
    scores = json.loads(next(tmp_path.glob("out/*/results_*.json")).read_text())["results"]["longgen_test"]
    assert {name: scores[f"{name},none"] for name in expected} == pytest.approx(expected)
    assert {(body["max_tokens"], tuple(body["stop"])) for body in oracle.seen} == {(256, ())}


@pytest.mark.parametrize("arguments", [{"max_length": 2048}, {"base_url": "http://127.0.0.1/v1/completions"}])
def test_lm_eval_is_stopped_before_it_cuts_a_prompt(arguments):
    from longgen.exporters.lm_eval_task import LonggenTask

    with pytest.raises(longgen.InputError, match="max_length=409"):
        LonggenTask({"metadata": {"window": 4096, **arguments}})


def test_inspect_gives_longgens_scores(suite, oracle, expected, tmp_path):
    folder = moved_export(suite, "inspect", tmp_path)
    flags = ["--model", "openai-api/local/m", "--log-format", "json", "--display", "none"]
    variables = {"LOCAL_BASE_URL": oracle.url, "LOCAL_API_KEY": "none", "XDG_DATA_HOME": str(tmp_path)}
    run("inspect", "eval", "longgen_test.py", *flags, cwd=folder, **variables)
    log = json.loads(next(folder.glob("logs/*longgen*.json")).read_text())
    assert log["status"] == "success", log["error"]
    scores = {name: metric["value"] for name, metric in log["results"]["scores"][0]["metrics"].items()}
    assert {name: scores["mean" if name == "score" else name] for name in expected} == pytest.approx(expected)
