import json
import tracemalloc
from itertools import accumulate, pairwise

import datasets
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from rowfiles import chat, chat_ids, sums, write_jsonl

from longgen.core.errors import InputError
from longgen.training.packing.pack import pack


def unpacked(folder, split="train"):
    """Each example's source id, ids and labels."""
    found = []
    for row in datasets.load_from_disk(folder)[split]:
        assert sum(row["seq_lengths"]) == len(row["input_ids"]) == len(row["labels"])
        spans = pairwise(accumulate(row["seq_lengths"], initial=0))
        for name, (start, end) in zip(row["source_ids"], spans, strict=True):
            found.append((name, row["input_ids"][start:end], row["labels"][start:end]))
    return found


@pytest.fixture
def run(tmp_path, tokenizer):
    def packed(data, window=256, out="out", **options):
        return pack(data, tokenizer=tokenizer.name, window=window, out=tmp_path / out, **options)

    return packed


def test_every_example_appears_once_token_for_token(run, tmp_path, tokenizer, monkeypatch):
    monkeypatch.setattr("longgen.training.packing.pack._BATCH_TOKENS", 1000)
    monkeypatch.setattr("longgen.storage.writer.SHARD_BYTES", 40_000)
    rows = sums(300)
    result = run(write_jsonl(tmp_path / "a.jsonl", rows))
    expected = []
    for number, row in enumerate(rows):
        turns = chat(row["question"], row["answer"])
        ids = chat_ids(tokenizer, turns)
        prompt = len(tokenizer.hf.apply_chat_template(turns[:1], add_generation_prompt=True)["input_ids"])
        expected.append((str(number), ids, [-100] * prompt + ids[prompt:]))
    assert sorted(unpacked(tmp_path / "out")) == sorted(expected)
    packs = datasets.load_dataset(str(tmp_path / "out"))["train"]
    assert max(map(len, packs["input_ids"])) <= 256
    assert result["fill"] == sum(len(ids) for _, ids, _ in expected) / (len(packs) * 256)
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert (manifest["form"], manifest["config"]["window"]) == ("packed", 256)
    assert len(manifest["splits"]["train"]["shards"]) > 1


def test_a_long_example_is_an_error_or_is_set_aside_but_never_cut(run, tmp_path):
    rows = [{"id": "fits", "input_ids": [9] * 8192}, {"id": "over", "input_ids": [9] * 8193}]
    data = write_jsonl(tmp_path / "a.jsonl", rows)
    with pytest.raises(InputError, match=r"'over' has 8,194 tokens.*--window 16k.*--skip-long"):
        run(data, 8193)
    assert not (tmp_path / "out").exists()
    result = run(data, 8193, skip_long=True)
    assert (result["set_aside"], result["set_aside_tokens"]) == (1, 8194)
    assert [(name, ids) for name, ids, _ in unpacked(tmp_path / "out")] == [("fits", [9] * 8192 + [2])]
    assert json.loads((tmp_path / "out/set-aside.json").read_text()) == [{"id": "over", "tokens": 8194}]
    assert len(datasets.load_dataset(str(tmp_path / "out"))["train"]) == 1

    with pytest.raises(InputError):
        run(data, 100, overwrite=True)
    assert len(unpacked(tmp_path / "out")) == 1


def test_held_out_splits_stay_unpacked(run, tmp_path):
    splits = {"train": sums(20), "test": sums(5, 100)}
    datasets.DatasetDict({k: datasets.Dataset.from_list(v) for k, v in splits.items()}).save_to_disk(tmp_path / "in")
    result = run(tmp_path / "in")
    assert result["packs"] < result["examples"] == 20
    assert datasets.load_dataset(str(tmp_path / "out"))["test"]["source_ids"][:] == [[str(n)] for n in range(5)]


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("flaw", [None, {"input_ids": []}, {"input_ids": [5, None]}])
def test_arrow_input_packs_as_the_same_rows_in_jsonl_do(run, tmp_path, labelled, flaw):
    rng = np.random.default_rng(0)
    rows = []
    for n in range(600):
        ids = rng.integers(0, 300, rng.integers(3, 40)).tolist() + [[], [2], [2, 198]][n % 3]
        labels = [-100] * (n % 2) * 2 + ids[(n % 2) * 2 :]
        rows.append({"input_ids": ids, **({"labels": labels, "id": n * 2} if labelled else {})})
    rows += [{**rows[0], **flaw}] if flaw else []
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "a.parquet")
    fast, slow = run(tmp_path / "a.parquet", out="fast"), run(write_jsonl(tmp_path / "a.jsonl", rows), out="slow")
    assert unpacked(tmp_path / "fast") == unpacked(tmp_path / "slow")
    for key in ("examples", "supervised_tokens", "eos_added", "skipped", "forms"):
        assert fast[key] == slow[key]
    assert (fast["examples"], fast["skipped"]) == (600, int(bool(flaw)))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"input_ids": [5, 2, 6, 2], "seq_lengths": [2, 2]}, "packed already"),
        ({"input_ids": [5, 2, 6, 2], "position_ids": [0, 1, 0, 1]}, "packed already"),
        ({"input_ids": [5, 6, 2], "labels": [6, 2, -100]}, "labels differ"),
        ({"input_ids": [5, 100_000]}, "ids outside"),
        ({"input_ids": [5, -1]}, "ids outside"),
        ({"messages": chat("a", "b")[:1]}, "no token would carry loss"),
    ],
)
def test_rows_that_would_train_wrongly_are_refused(run, tmp_path, row, message):
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "a.parquet")
    with pytest.raises(InputError, match=message):
        run(tmp_path / "a.parquet")


def test_ids_of_another_tokenizer_are_refused(run, tmp_path):
    run(write_jsonl(tmp_path / "a.jsonl", sums(3)))
    with pytest.raises(InputError, match="holds the ids of"):
        pack(tmp_path / "out", tokenizer="openai-community/gpt2", window=512, out=tmp_path / "again")


def test_a_folders_own_tokenizer_and_template_are_used(cli, tmp_path, tokenizer):
    (tmp_path / "t.jinja").write_text("{% for m in messages %}[{{ m.content }}]{{ eos_token }}{% endfor %}")
    data = write_jsonl(tmp_path / "a.jsonl", [{"question": "a", "answer": "b"}])
    flags = ["--tokenizer", tokenizer.name, "--chat-template", tmp_path / "t.jinja"]
    assert cli("mix", f"{data}=1", *flags, "--out", tmp_path / "mixed").returncode == 0
    assert cli("pack", tmp_path / "mixed", "--window", "1k", "--out", tmp_path / "out").returncode == 0
    [(_, ids, _)] = unpacked(tmp_path / "out")
    assert tokenizer.hf.decode(ids) == "[a]<|im_end|>[b]<|im_end|>"


def test_a_trainer_can_map_the_packs_into_memory(run, tmp_path):
    result = run(write_jsonl(tmp_path / "a.jsonl", sums(300)))
    before = pa.total_allocated_bytes()
    loaded = datasets.load_from_disk(tmp_path / "out")
    assert pa.total_allocated_bytes() - before < result["tokens"]
    assert len(loaded["train"]) == result["packs"]


def test_a_url_is_not_taken_for_a_local_folder(tmp_path, tokenizer):
    with pytest.raises(InputError, match="local folder"):
        pack(write_jsonl(tmp_path / "a.jsonl", sums(1)), tokenizer=tokenizer.name, window=256, out="memory://packs")


def test_memory_does_not_follow_the_tokens(run, tmp_path):
    tokens = 16_000_000
    column = pa.ListArray.from_arrays(np.arange(0, tokens + 1, 1000, dtype=np.int32), np.full(tokens, 2, np.int32))
    pq.write_table(pa.table({"input_ids": column}), tmp_path / "a.parquet")
    tracemalloc.start()
    try:
        assert run(tmp_path / "a.parquet", 4096)["tokens"] == tokens
        assert tracemalloc.get_traced_memory()[1] < tokens * 4 / 3
    finally:
        tracemalloc.stop()
