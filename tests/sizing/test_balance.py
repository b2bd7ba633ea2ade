import json
from collections import Counter

import datasets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from making import WORDS, babble, write_corpus
from rowfiles import chat, chat_ids, sums, write_jsonl

from longgen.core.errors import InputError
from longgen.generation.config import load_config
from longgen.generation.generate import generate
from longgen.training.buckets import parse_target
from longgen.training.packing.pack import pack
from longgen.training.resampling.balance import balance
from longgen.training.resampling.mix import mix
from longgen.training.resampling.selection import choose


def rows(name, lengths, **columns):
    return [{"id": f"{name}{n}", "input_ids": [7] * int(size), **columns} for n, size in enumerate(lengths)]


@pytest.fixture
def two(tmp_path):
    """300 rows to 64 tokens; then 40 to 256, and 13 to 1,024."""
    rng = np.random.default_rng(0)
    long = [*rng.integers(65, 257, 40), *rng.integers(257, 1025, 13)]
    return [
        write_jsonl(tmp_path / "short.jsonl", rows("s", rng.integers(5, 65, 300), level=1)),
        write_jsonl(tmp_path / "long.jsonl", rows("l", long, tags=["x"])),
    ]


@pytest.fixture
def run(tmp_path, tokenizer):
    def balanced(data, target, **options):
        result = balance(data, target=target, tokenizer=tokenizer.name, out=tmp_path / "out", overwrite=True, **options)
        return result, datasets.load_from_disk(tmp_path / "out")["train"].to_list()

    return balanced


def by_bucket(kept, edges, tokens=False):
    sizes = [len(row["input_ids"]) for row in kept]
    return np.bincount(np.searchsorted(edges, sizes), sizes if tokens else None, len(edges)).tolist()


def test_it_keeps_the_largest_set_that_the_scarcest_bucket_allows(run, two):
    result, kept = run(two, "64=0.5,256=0.3,1k=0.2")
    assert by_bucket(kept, [64, 256, 1024]) in ([33, 19, 13], [32, 20, 13])
    assert (result["missing"], result["fill_config"], len({row["id"] for row in kept})) == (0, None, 65)
    assert result["drift"]["sources"]["moved"] == pytest.approx(300 / 353 - 33 / 65)
    assert [row["id"][0] for row in kept] != sorted((row["id"][0] for row in kept), reverse=True)


def test_rows_keep_their_columns(run, two):
    given = {row["id"]: row for file in two for row in map(json.loads, file.read_text().splitlines())}
    for row in run(two, "64=1,1k=1")[1]:
        assert row == {"level": None, "tags": None, **given[row["id"]]}


def test_a_column_of_several_types_is_kept_as_text_that_packs_the_same(run, tmp_path, tokenizer):
    turns = chat("Größe?", "Groß.")
    plain = write_jsonl(tmp_path / "a.jsonl", [{"id": 7, "prompt": "Size?", "completion": "Big."}])
    listed = write_jsonl(tmp_path / "b.jsonl", [{"id": "x", "prompt": turns[:1], "completion": turns[1:]}])
    result, kept = run([plain, listed], "1k=1")
    assert sorted(row["id"] for row in kept) == ["7", "x"]
    assert sum("several types" in note for note in result["notes"]) == 3
    pack(tmp_path / "out", window=256, out=tmp_path / "packed")
    [row] = datasets.load_from_disk(tmp_path / "packed")["train"]
    assert row["input_ids"] == chat_ids(tokenizer, turns) + chat_ids(tokenizer, chat("Size?", "Big."))


def test_a_saved_dataset_keeps_its_features_and_its_held_out_rows(run, tmp_path):
    features = datasets.Features(text=datasets.Value("string"), mood=datasets.ClassLabel(names=["low", "high"]))
    splits = {name: datasets.Dataset.from_list([{"text": name, "mood": 1}], features) for name in ("train", "test")}
    datasets.DatasetDict(splits).save_to_disk(tmp_path / "saved")
    assert run(tmp_path / "saved", "64=1")[1] == [{"text": "train", "mood": 1}]
    assert datasets.load_from_disk(tmp_path / "out")["train"].features == features


def test_by_tokens(run, two):
    _, kept = run(two, "64=0.25,256=0.25,1k=0.5", tokens=12000)
    for have, quota, row in zip(
        by_bucket(kept, [64, 256, 1024], True), [3000, 3000, 6000], [64, 256, 1024], strict=True
    ):
        assert abs(have - quota) <= row


def test_like_another_dataset(run, two, tmp_path):
    model = write_jsonl(tmp_path / "model.jsonl", rows("m", [30, 30, 30, 200]))
    assert by_bucket(run(two, f"like:{model}", rows=20)[1], [64, 128, 256]) == [15, 0, 5]


def test_one_bucket_makes_up_for_the_task_that_another_lacks(run, tmp_path):
    data = rows("a", [10] * 100, task="a") + rows("b", [10] * 80, task="b") + rows("c", [100] * 20, task="b")
    result, kept = run(write_jsonl(tmp_path / "a.jsonl", data), "64=0.75,128=0.25")
    assert Counter(row["task"] for row in kept) == {"a": 40, "b": 40}
    assert result["drift"]["tasks"]["moved"] == 0


def test_repeats_are_opt_in_and_even(run, two):
    result, kept = run(two, "256=0.5,1k=0.5", rows=60)
    assert (by_bucket(kept, [256, 1024]), result["missing"], result["repeated"]) == ([30, 13], 17, 0)
    result, kept = run(two, "256=0.5,1k=0.5", rows=60, repeat=True)
    assert (by_bucket(kept, [256, 1024]), result["missing"], result["repeated"]) == ([30, 30], 0, 17)
    assert set(Counter(row["id"] for row in kept if len(row["input_ids"]) > 256).values()) == {2, 3}


@pytest.mark.parametrize(
    ("form", "target", "size"),
    [
        ("chat", "256=1,2k=1,4k=1", ["--tokens", "36k"]),
        ("chat", "256=1,1k=1,2k=1", ["--rows", "27"]),
        ("chat", "256=1,512=1", ["--rows", "16"]),
        ("text", "256=1,2k=1,4k=1", ["--tokens", "24k"]),
    ],
)
def test_the_written_config_fills_the_short_buckets(cli, tmp_path, tokenizer, form, target, size):
    short = sums(300) if form == "chat" else [{"text": row["question"] * 2} for row in sums(300)]
    data = write_jsonl(tmp_path / "a.jsonl", short)
    flags = ["--tokenizer", tokenizer.name, "--target", target, *size, "--json"]
    first = cli("balance", data, *flags, "--out", tmp_path / "first")
    assert first.returncode == 1
    made = cli("generate", json.loads(first.stdout)["fill_config"], "--out", tmp_path / "made", "--workers", 1)
    assert made.returncode == 0, made.stderr
    second = cli("balance", data, tmp_path / "made", *flags, "--out", tmp_path / "second")
    assert (second.returncode, json.loads(second.stdout)["missing"]) == (0, 0)


def test_a_generated_source_is_filled_with_new_rows_of_its_own_kind(run, tmp_path, tokenizer):
    tasks = [{"name": "multi_hop", "source": "world", "decoys": 1}]
    config = {"tokenizer": tokenizer.name, "tasks": tasks, "splits": {"train": {"rows": 3, "lengths": ["1k"]}}}
    generate(config, out=tmp_path / "made", workers=1)
    generate(run(tmp_path / "made", "1k=1,2k=1")[0]["fill_config"], out=tmp_path / "more", workers=1)
    result, kept = run([tmp_path / "made", tmp_path / "more"], "1k=1,2k=1")
    assert (result["missing"], {row["task"] for row in kept}) == (0, {"multi_hop"})
    assert len({row["id"] for row in kept}) == len({row["answer"] for row in kept}) == 6


def test_a_bucket_too_short_for_any_task_is_named(run, tmp_path):
    result, _ = run(write_jsonl(tmp_path / "a.jsonl", rows("a", [200] * 4)), "64=1,256=1")
    assert (result["missing"], result["fill_config"]) == (4, None)
    assert "cannot fill 0-64" in result["notes"][0]


def test_targets():
    assert parse_target("log:1k-32k", "rows", None).edges == [1023, 2048, 4096, 8192, 16384, 32768]
    assert parse_target("uniform:0-32k", "rows", None).edges == list(range(0, 32769, 4096))
    target = parse_target("16k = 25%, 4k=0.75", "rows", None)
    assert (target.edges, target.shares) == ([0, 4096, 16384], [0.75, 0.25])


@pytest.mark.parametrize(
    "spec", ["", "flat", "log:32k-1k", "log:0-1k", "4k=-1", "4k=0", "4k=1,4096=1", "4k=nan", "like:"]
)
def test_bad_targets(spec):
    with pytest.raises(InputError):
        parse_target(spec, "rows", None)


def test_refusals(run, two, tmp_path):
    broken = write_jsonl(tmp_path / "broken.jsonl", rows("c", [9], level="\ud83d"))
    for data, target, options, message in [
        (two, "log:4k-8k", {}, "No row falls in a bucket"),
        (two, "1k=1", {"repeat": True}, "needs a size"),
        (two, "1k=1", {"repeat": True, "rows": 10**12}, "over the limit"),
        (two, "1k=1", {"rows": 5, "by": "tokens"}, "--by"),
        ([two[0], two[0]], "1k=1", {}, "given twice"),
        ([broken], "1k=1", {}, "not valid Unicode"),
    ]:
        with pytest.raises(InputError, match=message):
            run(data, target, **options)


@given(
    st.lists(st.tuples(st.integers(-1, 2), st.integers(0, 3), st.integers(1, 50)), min_size=1, max_size=60),
    st.lists(st.integers(0, 400), min_size=3, max_size=3),
    st.booleans(),
)
def test_every_quota_is_met_to_within_one_row(table, wanted, repeat):
    buckets, groups, sizes = np.array(table).T
    order = choose(buckets, groups, sizes, wanted, repeat, np.random.default_rng(0))
    assert repeat or len(set(order)) == len(order)
    assert (buckets[order] >= 0).all()
    for bucket, quota in enumerate(wanted):
        own = sizes[buckets == bucket]
        possible = quota if repeat and len(own) else min(quota, own.sum())
        assert abs(sizes[order][buckets[order] == bucket].sum() - possible) <= own.max(initial=0) / 2


def test_the_fill_config_of_a_mix_keeps_its_corpus_tasks_and_format(tmp_path):
    texts = [babble(WORDS, 900, seed) + "." for seed in range(30)]
    corpus = write_corpus(tmp_path / "own.jsonl", texts)
    config = {
        "corpus": {"paths": [{"name": "own", "path": corpus}]},
        "format": {"question": "both"},
        "tasks": [{"name": "ordinal_recall", "source": "world", "repeats": [2, 3]}],
        "splits": {"train": {"rows": 2, "lengths": ["1k"]}},
        "mix": {"tokens": 3000, "shares": {"generated": 1, "documents": 1}},
    }
    generate(config, out=tmp_path / "blended", workers=1)
    mix({tmp_path / "blended": 1}, out=tmp_path / "remixed")
    for name in ("blended", "remixed"):
        result = balance(tmp_path / name, target="1k=1,4k=1", rows=4, out=tmp_path / f"{name}-balanced")
        fill = load_config(result["fill_config"])
        assert [(task.name, task.chosen_level()) for task in fill.tasks] == [
            ("ordinal_recall", {"repeats": level}) for level in (2, 3)
        ]
        assert (fill.corpus.locations(), fill.format.question, fill.mix) == ([corpus], "both", None)
        assert "null" not in (tmp_path / f"{name}-balanced" / "fill.yaml").read_text()
    assert generate(result["fill_config"], out=tmp_path / "more", workers=1)["ok"]
