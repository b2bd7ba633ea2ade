import json
import runpy

import pyarrow.parquet as pq
import pytest
from evaluation.suite import gold

import longgen
from longgen.storage.dataset import open_dataset


def lines(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def test_every_split_comes_back_as_it_was_stored(suite, tmp_path):
    from datasets import load_dataset

    for format in ("jsonl", "parquet"):
        longgen.export(suite, format=format, out=tmp_path / format)
    loaded = load_dataset(str(tmp_path / "parquet"))
    for split in ("train", "test"):
        stored = list(open_dataset(suite).rows(split))
        assert loaded[split].to_list() == stored == lines(tmp_path / "jsonl" / f"{split}.jsonl")


def test_a_file_takes_one_split_and_the_rest_are_named(suite, tmp_path, cli):
    done = cli("export", suite, "--format", "jsonl", "--out", tmp_path / "rows.jsonl")
    assert len(lines(tmp_path / "rows.jsonl")) == 9 and "Not exported: test" in done.stdout
    flags = ("export", suite, "--format", "jsonl", "--out", tmp_path / "rows.jsonl", "--split", "test")
    assert "--overwrite" in cli(*flags).stderr and len(lines(tmp_path / "rows.jsonl")) == 9
    assert cli(*flags, "--overwrite").returncode == 0 and len(lines(tmp_path / "rows.jsonl")) == 54


def test_sharegpt_keeps_every_turn(suite, rows, tmp_path):
    longgen.export(suite, format="sharegpt", out=tmp_path)
    entry = json.loads((tmp_path / "dataset_info.json").read_text())["longgen_test"]
    for row, line in zip(rows, lines(tmp_path / entry["file_name"]), strict=True):
        turns = line[entry["columns"]["messages"]]
        assert [turn["value"] for turn in turns] == [m["content"] for m in row["prompt"] + row["completion"]]
        assert [turn["from"] for turn in turns] == ["human", "gpt"] * (len(turns) // 2)


def test_rulers_substring_metric_accepts_each_completion(suite, rows, tmp_path):
    longgen.export(suite, format="ruler", out=tmp_path / "validation.jsonl")
    for index, (row, line) in enumerate(zip(rows, lines(tmp_path / "validation.jsonl"), strict=True)):
        assert (line["index"], line["length"], line["id"]) == (index, row["n_tokens"], row["id"])
        assert all(message["content"] in line["input"] for message in row["prompt"])
        assert line["outputs"] and all(output.lower() in gold(row).lower() for output in line["outputs"])


def test_verl_rows_are_scored_by_the_exported_function(suite, rows, tmp_path):
    longgen.export(suite, format="verl", out=tmp_path)
    compute_score = runpy.run_path(str(tmp_path / "reward.py"))["compute_score"]
    for row, line in zip(rows, pq.read_table(tmp_path / "test.parquet").to_pylist(), strict=True):
        assert (line["prompt"], line["reward_model"]["style"]) == (row["prompt"], "rule")
        given = {name: line[name] for name in ("data_source", "extra_info")}
        given["ground_truth"] = line["reward_model"]["ground_truth"]
        assert [compute_score(solution_str=reply, **given) for reply in (gold(row), "Answer: ZZ-0")] == [1, 0]


def test_rows_mixed_in_are_counted_where_they_are_left_out(suite, tmp_path):
    chat = {"messages": [{"role": "user", "content": "a\u2028b " * 500}, {"role": "assistant", "content": "é"}]}
    (tmp_path / "chats.jsonl").write_text((json.dumps(chat) + "\n") * 9)
    longgen.mix({suite: 0.5, tmp_path / "chats.jsonl": 0.5}, out=tmp_path / "mix")
    total = open_dataset(tmp_path / "mix").n_rows("train")
    counts = longgen.export(tmp_path / "mix", format="verl", out=tmp_path / "verl")["splits"]["train"]
    assert counts["rows"] and counts["skipped"] and counts["rows"] + counts["skipped"] == total
    longgen.export(tmp_path / "mix", format="sharegpt", out=tmp_path / "all.jsonl")
    assert len(lines(tmp_path / "all.jsonl")) == total


def test_packed_rows_go_only_to_formats_that_hold_any_columns(suite, tmp_path):
    longgen.pack(suite, window="4k", out=tmp_path / "packed")
    longgen.export(tmp_path / "packed", format="parquet", out=tmp_path / "packs.parquet")
    assert "seq_lengths" in pq.read_schema(tmp_path / "packs.parquet").names
    with pytest.raises(longgen.InputError, match="no prompts"):
        longgen.export(tmp_path / "packed", format="sharegpt", out=tmp_path / "out")


@pytest.mark.parametrize(
    ("format", "out", "message"),
    [
        ("sharegtp", "x", "Did you mean 'sharegpt'"),
        ("verl", "x.jsonl", ".parquet file"),
        ("inspect", "x.jsonl", "folder"),
    ],
)
def test_bad_requests_write_nothing(suite, tmp_path, cli, format, out, message):
    done = cli("export", suite, "--format", format, "--out", tmp_path / out)
    assert done.returncode == 2 and message in done.stderr and not list(tmp_path.iterdir())
    assert "inside the dataset" in cli("export", suite, "--format", "jsonl", "--out", suite / "train").stderr
