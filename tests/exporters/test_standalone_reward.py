"""The exported reward, in a Python that can import nothing but its standard library and `regex`."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import regex
from evaluation.suite import gold, mixed_replies

import longgen
from longgen.exporters.standalone_reward import has_own_scorer, reward_source
from longgen.tasks.registry import PACKAGED

# As verl loads it: from its path, without an entry in sys.modules.
SCORE = """
import importlib.util, json, sys
sys.path.append(".")
assert not importlib.util.find_spec("longgen") and not importlib.util.find_spec("transformers")
spec = importlib.util.spec_from_file_location("custom_module", "reward.py")
spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
print(json.dumps([module.compute_score(data_source="", **case) for case in json.load(sys.stdin)]))
"""


def scores_alone(folder, cases):
    (folder / "regex").symlink_to(Path(regex.__file__).parent)
    given = json.dumps([{"solution_str": reply, "ground_truth": truth} for reply, truth in cases])
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", SCORE], cwd=folder, input=given, text=True, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_it_gives_longgens_rewards_without_longgen(suite, rows, tmp_path):
    assert longgen.export(suite, format="verl", out=tmp_path)["notes"] == []
    truths = [line["ground_truth"] for line in pq.read_table(tmp_path / "test.parquet")["reward_model"].to_pylist()]
    replies = [*mixed_replies(rows).values(), *(f"analysisAnswer: 1.assistantfinal{gold(row)}" for row in rows)]
    expected = longgen.reward(replies, **{name: [row[name] for row in rows * 2] for name in rows[0]})
    assert scores_alone(tmp_path, zip(replies, truths * 2, strict=True)) == expected and {0, 1} < set(expected)
    assert longgen.export(suite, format="verl", out=tmp_path, overwrite=True)["files"]


def test_it_scores_several_questions_other_languages_and_every_packaged_task(tmp_path):
    assert not any(map(has_own_scorer, PACKAGED))
    labels = {"answer_label": "Antwort", "not_stated": "nicht angegeben", "none": "keine"}
    scoring = {"type": "numbered", "parts": [{"type": name, "labels": labels} for name in ("date", "documents")]}
    truth = json.dumps({"version": 1, "task": "mentions", "answer": ["2023-04-10", [2, 5]], "scoring": scoring})
    (tmp_path / "reward.py").write_text(reward_source([]), "utf-8")
    replies = ["Antwort 1: 10 April 2023\nAntwort 2: 5; 2", "Antwort 1: 10 April 2023\nAntwort 2: 5", ""]
    assert scores_alone(tmp_path, [(reply, truth) for reply in replies]) == [1, 0.75, 0]


OWN_TASK = """
from longgen import Score
from longgen.tasks.planted.needle import Needle

class Generous(Needle):
    @classmethod
    def score(cls, reply, answer, scoring, finish_reason):
        return Score(0.5 if "please" in reply else 1.0)
"""


def test_a_task_with_its_own_scorer_is_scored_by_it_and_named(tmp_path, monkeypatch):
    (tmp_path / "generous.py").write_text(OWN_TASK)
    monkeypatch.syspath_prepend(tmp_path)
    task = {"name": "generous:Generous", "source": "world"}
    longgen.generate({"tasks": [task], "splits": {"train": {"rows": 1, "lengths": ["1k"]}}}, out=tmp_path / "d")
    assert "generous:Generous" in longgen.export(tmp_path / "d", format="verl", out=tmp_path / "v")["notes"][0]
    truth = pq.read_table(tmp_path / "v/train.parquet")["reward_model"][0].as_py()["ground_truth"]
    compute_score = runpy.run_path(str(tmp_path / "v/reward.py"))["compute_score"]
    assert compute_score("", "please", truth) == 0.5
    with pytest.raises(Exception, match="not a ground truth"):
        compute_score("gsm8k", "18", "18")
