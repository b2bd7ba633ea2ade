"""A score of word overlap is labelled wherever it is shown, and is never a reward."""

import json
import runpy

import pyarrow.parquet as pq
import pytest
from evaluation.suite import gold, write_predictions
from making import WORDS, babble
from real_text import articles

import longgen
from longgen.core.rows import Row
from longgen.evaluation.reward import export_gold
from longgen.storage.dataset import open_dataset


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with two `digest` leads and two needles in `rows`, and their completions in `replies.jsonl`."""
    folder = tmp_path_factory.mktemp("overlap")
    tasks = [{"name": "digest", "forms": ["lead"]}, {"name": "needle", "source": "world", "unanswerable": 0}]
    config = {"tasks": tasks, "corpus": articles(folder), "splits": {"train": {"rows": 4, "lengths": ["4k"]}}}
    longgen.generate(config, out=folder / "rows", workers=1)
    write_predictions(folder / "replies.jsonl", {row["id"]: gold(row) for row in rows_of(folder / "rows")})
    return folder


def rows_of(dataset):
    return list(open_dataset(dataset).rows("train"))


def test_trl_gets_no_reward_for_such_a_row(made):
    rows = rows_of(made / "rows")
    rewards = longgen.reward(list(map(gold, rows)), **{name: [row[name] for row in rows] for name in rows[0]})
    assert rewards == [None if row["task"] == "digest" else 1 for row in rows]


def test_generate_and_the_card_say_so_before_any_training(made, cli):
    assert "2 rows of `train` are scored by word overlap" in (made / "rows/README.md").read_text()
    config = made / "config.json"
    config.write_text(json.dumps(open_dataset(made / "rows").manifest["config"]))
    assert "For RL, 2 rows of train have no reward" in cli("generate", config, "--out", made / "again").stdout


def test_results_reports_and_harnesses_label_it(made, cli, tmp_path):
    result = longgen.score(made / "rows", made / "replies.jsonl")
    assert result["tasks"]["digest"]["metrics"] == ["word overlap: ROUGE-L F1"] and result["score"] == 1
    assert list(result["pass_rates"].values()).count(None) == result["rows_without_reward"] == 2
    printed = cli("score", made / "rows", made / "replies.jsonl").stdout
    assert "digest (word overlap)" in printed and "needle (word overlap)" not in printed
    longgen.report(made / "rows", [made / "replies.jsonl"], out=tmp_path / "report.html", audit=0)
    assert "<br>These scores include word overlap, which a false" in (tmp_path / "report.html").read_text()
    notes = longgen.export(made / "rows", format="lm-eval", split="train", out=tmp_path / "harness")["notes"]
    assert notes == ["The scores that lm-eval reports include word overlap, for rows of digest."]


def test_filter_drops_such_rows_for_rewards_and_pass_rates_but_not_as_guessed(made, tmp_path):
    for name, flags in {"a": {"has_reward": True}, "b": {"results": made / "replies.jsonl", "pass_rate": 1}}.items():
        [(why, rows)] = longgen.filter(made / "rows", out=tmp_path / name, **flags)["splits"]["train"][
            "dropped"
        ].items()
        assert "word overlap" in why and rows == 2
        assert {row["task"] for row in rows_of(tmp_path / name)} == {"needle"}
        assert "word overlap, and have no reward" not in (tmp_path / name / "README.md").read_text()
    longgen.filter(made / "rows", closed_book=made / "replies.jsonl", out=tmp_path / "c")
    assert {row["task"] for row in rows_of(tmp_path / "c")} == {"digest"}


def test_a_verl_export_leaves_them_out_and_its_reward_pays_nothing_for_one(made, tmp_path):
    [note] = longgen.export(made / "rows", format="verl", out=tmp_path / "v")["notes"]
    assert note.startswith("2 rows of 'train' have no reward and are left out")
    assert pq.read_table(tmp_path / "v/train.parquet")["data_source"].to_pylist() == ["longgen/needle"] * 2
    compute_score = runpy.run_path(str(tmp_path / "v/reward.py"))["compute_score"]
    for row in rows_of(made / "rows"):
        assert compute_score("", gold(row), export_gold(Row(row))) == (row["task"] == "needle")
    longgen.filter(made / "rows", where="task=digest", out=tmp_path / "leads")
    with pytest.raises(longgen.InputError, match=r"No row .* has a reward"):
        longgen.export(tmp_path / "leads", format="verl", out=tmp_path / "none")
    assert not (tmp_path / "none").exists()


def test_a_users_question_passes_and_is_rewarded_by_its_exact_answer(tmp_path):
    documents = [{"id": f"d{n}", "text": f"{babble(WORDS, 200, n)}."} for n in range(12)]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, documents)))
    (tmp_path / "q.jsonl").write_text(json.dumps({"question": "Who won?", "answer": "Reed beat Lee", "doc_id": "d1"}))
    corpus = {"paths": [tmp_path / "d.jsonl", tmp_path / "q.jsonl"], "holdout": 0}
    splits = {"train": {"rows": 1, "lengths": ["1k"]}}
    longgen.generate({"tasks": ["document_qa"], "corpus": corpus, "splits": splits}, out=tmp_path / "rows")
    [row] = rows_of(tmp_path / "rows")
    for reply, right in (("Reed beat Lee", 1), ("Lee beat Reed", 0)):
        result = longgen.score(tmp_path / "rows", write_predictions(tmp_path / "p.jsonl", {row["id"]: reply}))
        assert (result["score"], result["pass_rates"]) == (1, {row["id"]: right})
        assert longgen.reward([reply], **{name: [row[name]] for name in row}) == [right]
