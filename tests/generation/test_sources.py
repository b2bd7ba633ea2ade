"""Named sources: their weights, the tasks that draw on them, and their shares of a mix."""

import json
import re
import shutil
from pathlib import Path

import pytest
from making import all_rows, make_rows
from real_text import addresses
from structured import repository, write_repository

import longgen


def write_books(folder, count=2):
    for n, text in enumerate(list(addresses().values())[: 4 * count]):
        (folder / f"book{n // 4}").mkdir(parents=True, exist_ok=True)
        (folder / f"book{n // 4}/ch{n}.txt").write_text(text)


@pytest.fixture
def corpus(tmp_path):
    write_books(tmp_path / "books")
    code = {**repository(tmp_path)["paths"][0], "weight": 3}
    return {
        "paths": [
            code,
            {"name": "books", "path": str(tmp_path / "books"), "collection": "folder", "held_out": ["book1"]},
        ]
    }


def test_weights_divide_a_task_and_the_summary_manifest_and_card_give_the_shares(corpus, tmp_path, cli):
    config = {"corpus": corpus, "tasks": ["documents"], "splits": {"train": {"rows": 16, "lengths": ["2k", "4k"]}}}
    (tmp_path / "c.yaml").write_text(json.dumps(config))
    assert re.search(
        r"code: 12 rows, [\d,]+ tokens \(7[45]\.\d%\)",
        cli("generate", tmp_path / "c.yaml", "--out", tmp_path / "out").stdout,
    )
    shares = json.loads((tmp_path / "out/manifest.json").read_text())["splits"]["train"]["corpus_sources"]
    assert {name: round(own["share"], 2) for name, own in shares.items()} == {"code": 0.75, "books": 0.25}
    assert "`books` 2" in (tmp_path / "out/README.md").read_text()
    for row in all_rows(tmp_path / "out"):
        assert row["text"].startswith("File: ") == (json.loads(row["meta"])["corpus"] == "code")


def test_needles_go_into_the_prose_and_a_split_lists_its_tasks(corpus, tmp_path):
    split = {"rows": 6, "lengths": ["4k"]}
    config = {
        "corpus": corpus,
        "tasks": ["needle", "code_qa"],
        "splits": {"train": split, "test": {**split, "tasks": ["needle"]}},
    }
    result = longgen.generate(config, out=tmp_path / "out")
    assert [own["tasks"] for own in result["manifest"]["splits"].values()] == [
        {"code_qa": 3, "needle": 3},
        {"needle": 6},
    ]
    for row in all_rows(tmp_path / "out"):
        assert {name.endswith(".py") for name in row["doc_ids"]} == {row["task"] == "code_qa"}
    assert result["notes"] == [] and longgen.verify(tmp_path / "out")["ok"]
    with pytest.raises(longgen.InputError, match="code_qa in the split 'test' needs 4,096 tokens of source code"):
        longgen.preview(config, set={"splits.test": split})


def test_on_code_alone_a_needle_has_a_paragraph_of_its_own_and_a_note(corpus):
    entry = {"name": "needle", "corpus": "code"}
    notes = longgen.preview({"corpus": corpus, "tasks": [entry], "splits": {"train": {"rows": 1, "lengths": ["4k"]}}})[
        "notes"
    ]
    assert notes == ["needle suits prose, but the split 'train' has too little, so it uses other text too."]
    for row, _ in make_rows(entry, 6, ["4k"], corpus=corpus):
        text, (span,) = row["prompt"][0]["content"], row["evidence"]
        assert text[: span["start"]].endswith("\n\n") and text[span["end"]] == "\n"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tasks.0.corpus": "book"}, "draws on 'book', which is no source of the corpus. Did you mean 'books'"),
        ({"splits.train.tasks": ["neddle"]}, "lists 'neddle', which is not under 'tasks'. Did you mean 'needle'"),
        ({"corpus.paths.1.name": None}, "every path needs a name"),
    ],
)
def test_a_wrong_name_is_refused(corpus, change, message):
    with pytest.raises(longgen.InputError, match=message):
        longgen.preview(
            {"corpus": corpus, "tasks": ["needle"], "splits": {"train": {"rows": 1, "lengths": ["4k"]}}}, set=change
        )


def test_the_example_mix_meets_each_share_and_packs(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "examples/training_mix.yaml", tmp_path)
    write_books(tmp_path / "books")
    write_repository(tmp_path / "repos/harbour")
    (tmp_path / "code").mkdir()  # a share names the source, and not a folder with its name
    chats = (
        {"messages": [{"role": "user", "content": f"{n} + 1?"}, {"role": "assistant", "content": str(n + 1)}]}
        for n in range(400)
    )
    (tmp_path / "short-chats.jsonl").write_text("".join(json.dumps(chat) + "\n" for chat in chats))
    small = {"mix.tokens": "200k", "splits.train": {"tokens": "64k", "lengths": ["6k", "8k"]}, "corpus.holdout": 0}
    sources = longgen.generate(tmp_path / "training_mix.yaml", out=tmp_path / "mix", set=small)["manifest"]["splits"][
        "train"
    ]["sources"]
    assert [round(own["share"], 2) for own in sources.values()] == [0.35, 0.35, 0.25, 0.05]
    assert all(abs(own["tokens"] - own["quota"]) < own["tokens"] / own["rows"] for own in sources.values())
    assert {row["source"] for row in all_rows(tmp_path / "mix")} >= {"code", "books", "generated"}
    longgen.pack(tmp_path / "mix", window="8k", out=tmp_path / "packed")
    assert longgen.verify(tmp_path / "packed")["ok"]
