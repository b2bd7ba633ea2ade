"""An index is the same whether its files were read now or earlier, here or by workers."""

import json
import logging
import unicodedata

import numpy as np
import pytest
import xxhash
from corpusfiles import prose
from hypothesis import given
from hypothesis import strategies as st

from longgen.core.executors import Executor
from longgen.index.building import first_pass, neighbours
from longgen.index.corpus import open_corpus
from longgen.index.folding import content_key, lower
from longgen.index.words import Words
from longgen.reading.document_reader import DocumentReader
from longgen.reading.options import CorpusOptions

TEXTS = st.lists(st.sampled_from([*"aBe É\u0301Σσİß—1 \n\xa0屋顶のก", "word " * 50]), max_size=30).map("".join)


def content(corpus):
    return json.loads((corpus.folder / "index.json").read_text())


@pytest.fixture
def folder(save, tmp_path, monkeypatch):
    monkeypatch.setenv("LONGGEN_CACHE", str(tmp_path / "cache"))
    for n in range(6):
        save(f"docs/{n}.txt", prose(n))
    save("docs/rows.jsonl", "".join(json.dumps({"id": n % 40, "text": prose(n, 5)}) + "\n" for n in range(60)) + "{\n")
    return tmp_path / "docs"


@pytest.fixture
def files_read(monkeypatch):
    names, read = [], DocumentReader._file
    monkeypatch.setattr(DocumentReader, "_file", lambda self, file: names.append(file.name) or read(self, file))
    return names


def test_only_new_and_changed_files_are_read(index, folder, save, files_read, monkeypatch, tmp_path):
    index(folder)
    files_read.clear()
    save("docs/25.txt", prose(25))
    save("docs/3.txt", prose(33))
    (folder / "0.txt").unlink()
    grown = index(folder)
    assert files_read == ["25.txt", "3.txt"]
    monkeypatch.setenv("LONGGEN_CACHE", str(tmp_path / "empty"))
    assert content(grown) == content(index(folder))
    assert grown.summary()["skips"] == 1 and grown.summary()["renamed_ids"] == 20


def test_a_list_of_files_can_grow_and_other_options_read_all_again(index, folder, files_read):
    index([folder / "0.txt", folder / "1.txt"])
    index([folder / "0.txt", folder / "1.txt", folder / "2.txt"])
    index([folder / "0.txt", folder / "1.txt"], holdout=0.5)
    assert files_read == ["0.txt", "1.txt", "2.txt", "0.txt", "1.txt"]


def test_parts_of_files_that_are_gone_do_not_pile_up(index, folder, save, tmp_path, files_read):
    sizes = []
    for n in range(6):
        save("docs/rows.jsonl", [{"text": prose(100 * n + m, 5)} for m in range(60)])
        index(folder)
        (log,) = (tmp_path / "cache/parts").glob("*.log")
        sizes.append(log.stat().st_size)
    assert max(sizes) < 2.2 * sizes[0] and files_read.count("0.txt") == 1


@pytest.mark.parametrize("damage", ["flipped", "cut short"])
def test_a_damaged_log_changes_nothing(index, folder, tmp_path, damage, files_read):
    clean = index(folder)
    expected = content(clean)
    (clean.folder / "index.json").unlink()
    (log,) = (tmp_path / "cache/parts").glob("*.log")
    data = bytearray(log.read_bytes())
    data[len(data) // 3] ^= 1
    log.write_bytes(data if damage == "flipped" else data[: len(data) // 3])
    files_read.clear()
    assert content(index(folder)) == expected
    assert "rows.jsonl" in files_read and "0.txt" not in files_read


def test_each_damaged_file_of_an_index_is_named_and_mended(index, folder, caplog):
    clean = index(folder)
    expected = content(clean)
    for file in [file for file in sorted(clean.folder.iterdir()) if file.stat().st_size]:
        data = bytearray(file.read_bytes())
        data[len(data) // 2] ^= 1
        file.write_bytes(data)
        with caplog.at_level(logging.WARNING):
            assert content(index(folder)) == expected
        assert f"{file} is damaged" in caplog.text and file.read_bytes() != data


def test_workers_and_threads_make_the_same_index(index, folder, tokenizer, monkeypatch, tmp_path):
    expected = content(index(folder))
    monkeypatch.setenv("LONGGEN_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr(first_pass, "_JOB_BYTES", 6000)  # small files go to workers, and the large one is streamed
    monkeypatch.setattr(neighbours, "_SENT_FROM", 4)
    assert content(open_corpus(CorpusOptions(paths=folder), tokenizer, Executor(workers=2))) == expected


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_texts_hash_together_as_they_do_alone(texts):
    def hashes(some):
        words, keys = Words(some), [7] * len(some)
        parts = words.each(), words.signatures(keys), words.commonest_terms(), np.array(words.holdout_hashes(keys))
        return [[own.tolist() for own in text] for text in zip(*parts, strict=True)]

    assert hashes(texts) == [hashes([text])[0] for text in texts]


@given(TEXTS)
def test_the_shortcuts_for_case_change_nothing(text):
    folded = "".join(unicodedata.normalize("NFC", text).lower().split())
    assert lower(text) == text.lower() and content_key(text) == xxhash.xxh3_64_intdigest(folded.encode())


@pytest.mark.parametrize("length", [40, 400, 4000])
def test_signatures_agree_as_much_as_their_texts_do(length):
    pairs = [[" ".join(f"w{n}x{m}" for m in range(at, at + length + 3)) for at in (0, length // 4)] for n in range(40)]
    shares = [np.equal(*Words(pair).signatures([0, 1])).mean() for pair in pairs]
    assert np.mean(shares) == pytest.approx(0.6, abs=0.025) and np.std(shares) < 0.06
