import json
import subprocess
import sys
from pathlib import Path

import datasets
import pytest
from making import all_rows, babble, shard_hashes, write_corpus

import longgen
from longgen.core.tally import Tally
from longgen.generation.drawing import draw_rows, make_row
from longgen.generation.generate import prepare
from longgen.generation.teacher.account import ModelAccount
from longgen.tasks.registry import PACKAGED, find_task

CONFIG = {
    "tasks": ["needle", {"name": "timeline", "source": "world"}, "reconciliation"],
    "splits": {"train": {"rows": 24, "lengths": ["2k", "4k"]}, "test": {"rows": 6, "lengths": ["2k"], "reserve": 64}},
    "shard_tokens": "16k",
}


def test_the_quickstart_leads_with_real_text_in_both_splits(cli, tmp_path):
    result = cli("generate", "quickstart", "--out", tmp_path / "out", "--json", "--set", "splits.train.rows=60")
    assert result.returncode == 0 and "load_from_disk" in result.stderr
    for split in json.loads(result.stdout)["manifest"]["splits"].values():
        assert set(split["tasks"]) == {
            *("clauses", "quote", "mentions", "digest", "versions", "reconstruction"),
            *("needle", "entity_tracking", "reconciliation", "summarisation"),
        }
    assert "Real passages were altered" in (tmp_path / "out/README.md").read_text()
    assert longgen.verify(tmp_path / "out", sample=16)["ok"]


def test_an_output_named_after_a_packaged_config_can_be_resumed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ("generate", "small-eval", "--out", "small-eval", "--set", "splits.test.rows=4")
    assert [cli(*command).returncode for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("compress", [True, False])
def test_the_folder_opens_three_ways_and_shows_new_rows_when_made_again(tmp_path, compress):
    out = tmp_path / "out"
    for seed in (0, 1):
        longgen.generate({**CONFIG, "seed": seed, "compress": compress}, out=out, overwrite=True)
        expected = all_rows(out)
        assert expected[0]["id"] == f"train-s{seed}-000000"
        for opened in (
            datasets.load_from_disk(out),
            datasets.load_dataset(str(out), cache_dir=tmp_path / "cache"),
            datasets.load_dataset(str(out), streaming=True),
        ):
            assert [*opened["train"], *opened["test"]] == expected


def test_workers_change_nothing_and_seeds_share_no_row(tmp_path):
    one, two = (longgen.generate(CONFIG, out=tmp_path / str(n), workers=n)["manifest"] for n in (1, 2))
    assert shard_hashes(one) == shard_hashes(two) and len(shard_hashes(one)["train"]) > 2
    longgen.generate({**CONFIG, "seed": 1}, out=tmp_path / "other")
    questions = [{row["prompt"][0]["content"][-900:] for row in all_rows(tmp_path / name)} for name in ("1", "other")]
    assert len(questions[0]) == 30 and not questions[0] & questions[1]


def test_the_same_files_in_another_order_give_the_same_dataset(tmp_path):
    words = ["river", "stone", "market", "window", "harvest", "letter", "engine", "valley"]
    for name in "abcdefghijkl":
        (tmp_path / f"{name}.txt").write_text(" ".join(f"The {babble(words, 9, name * n)}." for n in range(1, 60)))
    paths = sorted(map(str, tmp_path.glob("*.txt")))
    config = {"tasks": ["needle"], "splits": {"train": {"rows": 6, "lengths": ["2k"]}}}
    one, two = (
        longgen.generate({**config, "corpus": {"paths": order}}, out=tmp_path / name)["manifest"]
        for name, order in (("one", paths), ("two", paths[::-1]))
    )
    assert shard_hashes(one) == shard_hashes(two)


def test_separate_configs_and_seeds_keep_the_holdout(tmp_path):
    train = {"seed": 1, "tasks": ["needle", "entity_tracking"], "splits": {"train": {"rows": 60, "lengths": ["4k"]}}}
    exam = {"seed": 2, "tasks": ["multi_hop", "entity_tracking"], "splits": {"exam": {"rows": 20, "lengths": ["3k"]}}}
    longgen.generate(train, out=tmp_path / "train")
    longgen.generate(exam, out=tmp_path / "exam")
    used = [{name for row in all_rows(tmp_path / folder) for name in row["doc_ids"]} for folder in ("train", "exam")]
    assert len(used[0]) > 100 and len(used[1]) > 15 and not used[0] & used[1]
    assert longgen.verify(tmp_path / "exam", against=tmp_path / "train")["ok"]


def test_an_occupied_folder_is_refused_and_kept(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(longgen.InputError, match=r"notes\.txt.*--overwrite"):
        longgen.generate(CONFIG, out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
    first = longgen.generate(CONFIG, out=tmp_path / "out")["manifest"]
    with pytest.raises(longgen.InputError, match="another config"):
        longgen.generate({**CONFIG, "seed": 5}, out=tmp_path / "out")
    assert longgen.generate(CONFIG, out=tmp_path / "out")["manifest"] == first


def test_overwrite_never_deletes_the_corpus(tmp_path):
    path = write_corpus(tmp_path / "c.jsonl", [f"The river rose by {n} feet in the night." for n in range(50)])
    config = {"corpus": {"paths": [path], "repeat": True}, "tasks": ["needle"]}
    before = Path(path).read_bytes()
    made = longgen.generate(
        {**config, "splits": {"train": {"rows": 1, "lengths": ["1k"]}}}, out=tmp_path, overwrite=True
    )
    assert Path(path).read_bytes() == before and "c.jsonl" in made["notes"][0]


def test_a_mix_in_a_config_blends_train_and_leaves_held_out_rows_whole(tmp_path):
    short = tmp_path / "short.jsonl"
    short.write_text("".join(json.dumps({"question": f"{n} + 1?", "answer": str(n + 1)}) + "\n" for n in range(900)))
    longgen.generate(CONFIG, out=tmp_path / "plain")
    held_out = datasets.load_from_disk(tmp_path / "plain")["test"]["prompt"][:]
    for name, shares, place in [("chat", {}, "."), ("ids", {"documents": 2}, "held_out")]:
        mix = {"tokens": 60_000, "shares": {"generated": 2, str(short): 1, **shares}}
        train = longgen.generate({**CONFIG, "mix": mix}, out=tmp_path / name)["manifest"]["splits"]["train"]
        for source, share in mix["shares"].items():
            assert abs(train["sources"][source]["tokens"] - 60_000 * share / sum(mix["shares"].values())) <= 4096
        assert sum(datasets.load_dataset(str(tmp_path / name))["train"]["n_tokens"]) == train["tokens"]
        assert datasets.load_from_disk(tmp_path / name / place)["test"]["prompt"][:] == held_out
    with pytest.raises(longgen.InputError, match=r"Set splits\.train\.tokens"):
        longgen.generate({**CONFIG, "mix": {"tokens": "9M", "shares": {"generated": 1}}}, out=tmp_path / "big")


def test_preview_marks_the_evidence_and_gives_the_reuse(cli):
    result = cli("preview", "quickstart", "--json")
    shown = json.loads(result.stdout)
    assert shown["splits"]["train"]["corpus_reuse"] > 0 and len(shown["examples"]) == 10
    assert ">>>" in result.stderr and "times over" in result.stderr


def test_tasks_are_listed_with_their_kind_and_sources(cli):
    listed = {task["name"]: task for task in json.loads(cli("tasks", "--json").stdout)["tasks"]}
    assert listed["timeline"]["kind"] == "synthesis" and listed["timeline"]["sources"] == ["corpus", "world"]
    assert listed["needle"]["options"]["queries"]["default"] == 1


def test_every_command_is_a_function_and_importing_them_loads_nothing_heavy():
    code = (
        "import sys, longgen, longgen.cli as cli\n"
        "assert 'numpy' not in sys.modules\n"
        "assert all(callable(getattr(longgen, name.replace('-', '_'))) for name in cli.COMMANDS)\n"
        "print(sorted({'transformers', 'torch', 'vllm', 'ray', 'matplotlib', 'datasets'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_rows_made_side_by_side_are_those_made_one_at_a_time():
    tasks = [{"name": name, "optional": True} for name in PACKAGED if name != "documents"]
    config = {"tasks": [entry for entry in tasks if not find_task(entry["name"]).needs_model]}
    maker, plans, _ = prepare(config | {"splits": {"train": {"rows": 64, "lengths": ["4k"]}}}, ())
    together = [row.columns for row in draw_rows(maker, plans["train"], ModelAccount(Tally()), None)]
    assert len({row["task"] for row in together}) > 8
    assert together == [make_row(maker, spec).columns for spec in plans["train"]]
