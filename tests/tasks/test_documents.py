import ast
import re
from pathlib import Path

import pytest
from making import WORDS, babble, make_rows, write_corpus
from structured import tables, write_repository

import longgen


def test_a_row_is_the_corpus_own_text_with_nothing_added(tmp_path):
    texts = [" ".join(f"The {babble(WORDS, 9, f'{d}-{n}')}." for n in range(40)) for d in range(30)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    for row, _ in make_rows({"name": "documents"}, 5, corpus=corpus):
        parts = row["text"].split("\n\n")
        assert len(parts) == len(set(row["doc_ids"])) > 2 and 2048 - 64 <= row["n_tokens"] < 2048
        assert all(texts[int(name[1:])].startswith(part) for name, part in zip(row["doc_ids"], parts, strict=True))


def plain_rows(corpus, length="4k", rows=12, **options):
    return [row for row, _ in make_rows({"name": "documents", **options}, rows, [length], corpus=corpus)]


@pytest.fixture
def repositories(tmp_path):
    for name, files in (("large", 30), ("middling", 12), ("small", 2)):
        write_repository(tmp_path / "repos" / name, files=files, seed=files)
    return {"paths": [str(tmp_path / "repos")], "collection": "folder", "held_out": []}


def test_a_row_is_one_stretch_of_one_repository_under_its_paths(repositories, tmp_path, tokenizer):
    rows = plain_rows(repositories)
    for row in rows:
        files = re.findall(r"(?ms)^File: (\S+)\n(.*?)(?=\n\nFile: |\Z)", row["text"])
        assert [path for path, _ in files] == row["doc_ids"] and len({path.split("/")[0] for path, _ in files}) == 1
        sources = [(tmp_path / "repos" / path).read_text().strip() for path, _ in files]
        assert [text for _, text in files[1:-1]] == sources[1:-1]
        assert sources[0].endswith(files[0][1]) and sources[-1].startswith(files[-1][1])
        names = [Path(path).stem for path, _ in files]
        for n, (_, text) in enumerate(files):
            ast.parse(text)
            assert not set(re.findall(r"from (\w+) import", text)) & set(names[n:])
        assert re.search(r"(?:return item|import \w+)$", row["text"])
        assert 4096 - 64 <= row["n_tokens"] == tokenizer.count(row["text"]) < 4096
    assert {row["doc_ids"][0].split("/")[0] for row in rows} == {"large", "middling"}


def test_lengths_that_no_collection_fills_are_named_and_mixing_must_be_asked_for(repositories):
    config = {"corpus": repositories, "tasks": ["documents"], "splits": {"train": {"rows": 4, "lengths": ["4k"]}}}
    assert "1 of 3 collections have fewer than 4k tokens" in longgen.preview(config)["notes"][0]
    with pytest.raises(longgen.InputError, match="no collection fills a row of 22k, 24k tokens"):
        longgen.preview(config, set={"splits.train.lengths": ["4k", "22k", "24k"]})
    for row in plain_rows(repositories, "22k", 3, mix_collections=True, file_heading="<file>{path}"):
        assert len({name.split("/")[0] for name in row["doc_ids"]}) > 1 and row["text"].startswith("<file>")


def test_a_book_runs_on_from_one_part_into_the_next(tmp_path):
    parts = [" ".join(f"{babble(WORDS, 9, f'{n} {k}').capitalize()}." for k in range(60)) for n in range(14)]
    for n, text in enumerate(parts):
        (tmp_path / f"part{n}.md").write_text(text)
    for row in plain_rows({"paths": [str(tmp_path)], "collection": "whole", "held_out": []}, "2k"):
        assert row["text"] in "\n\n".join(parts) and row["text"].endswith(".") and len(row["doc_ids"]) > 2


def test_a_table_keeps_its_header_and_whole_rows_in_order(tmp_path):
    corpus = tables(tmp_path, holdout=0)
    for row in plain_rows(corpus):
        header, _, rows = row["text"].partition("\n")
        whole = (tmp_path / f"{row['doc_ids'][0].partition('#')[0]}.csv").read_text("utf-8").replace(".0\n", "\n")
        assert whole.startswith(f"{header}\n") and f"\n{rows}\n" in whole
