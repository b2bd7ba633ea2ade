"""Folders, archives, junk and limits."""

import bz2
import gzip
import lzma
import os
import random

import pyarrow as pa
import pytest
from corpusfiles import BOILER, ROOF, pdf, zipped

from longgen.core.errors import InputError
from longgen.reading.files import limits

ROW = b'{"text": "Plain words, and enough of them."}\n'


@pytest.mark.parametrize(
    ("ending", "pack"),
    [
        ("gz", gzip.compress),
        ("GZ", lambda data: gzip.compress(data[:9]) + gzip.compress(data[9:])),
        ("zst", lambda data: pa.compress(data, "zstd", asbytes=True)),
        ("bz2", bz2.compress),
        ("xz", lzma.compress),
        ("zip", lambda data: zipped({"in/a.jsonl.gz": gzip.compress(data), "__MACOSX/._a": "x", ".DS_Store": "x"})),
    ],
)
def test_packed_files(texts, ending, pack):
    assert texts(f"a.jsonl.{ending}", pack(ROW)) == ["Plain words, and enough of them."]


JUNK = {
    "empty.txt": (b"", "empty"),
    "blank.md": (b" \r\n", "no text"),
    "noise.txt": (random.Random(0).randbytes(4000), "binary"),
    "photo.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "binary"),
    "scan.pdf": (pdf([None]), "OCR"),
    "cut.pdf": (b"%PDF-1.4\n1 0", "damaged"),
    "cut.txt.gz": (gzip.compress(ROW * 9)[:-12], "cut short"),
    "fake.docx": (ROW, "damaged"),
    "fake.parquet": (ROW, "damaged"),
    "sheet.xlsx": (zipped({"a": "b"}), "not an Excel workbook"),
    "sheet.ods": (zipped({"a": "b"}), "save it as XLSX or CSV"),
    "header.csv": (b"id,text\n", "no rows"),
    "package.json": (b'{"name": "x", "version": "1.0"}', "no field looks like text"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "deep.html": (b"<div>" * 5000, "nested too deeply"),
    "nameless.zip": (zipped({"a.txt": ROW}).replace(b"a.txt", b"\0.txt"), "has no name"),
    "misnamed.zip": (zipped({"é.txt": ROW}).replace("é".encode(), b"\xff\xff"), "damaged"),
    "onion.zip": (zipped({"a.zip": zipped({"a.zip": zipped({"a.gz": gzip.compress(gzip.compress(ROW))})})}), "nested"),
}


def test_junk_is_listed_with_reasons_and_the_rest_is_read(read, save):
    for name, (content, _) in JUNK.items():
        save(f"docs/{name}", content)
    folder = save("docs/sub/good.txt", ROOF).parents[1]
    save("docs/.git/config", BOILER)
    (folder / "loop").symlink_to(folder)
    (folder / "dangling.txt").symlink_to("nowhere")
    os.mkfifo(folder / "pipe.txt")
    documents, skips = read(folder)
    assert [(document.id, document.text) for document in documents] == [("sub/good.txt", ROOF)]
    reasons = {os.path.relpath(skip.file, folder).split("/")[0]: skip.reason for skip in skips}
    assert reasons.keys() == {*JUNK, "dangling.txt", "pipe.txt"}
    for name, (_, reason) in JUNK.items():
        assert reason in reasons[name], name


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("long.txt", lambda: b"word " * 500_000, "limit of 2 MiB"),
        ("line.jsonl", lambda: b'{"text": "' + b"word " * 800_000, "limit of 2 MiB"),
        ("bomb.jsonl.gz", lambda: gzip.compress(ROW * 100_000), "unpacks to over 200 times"),
        ("bomb.zip", lambda: zipped({"a.jsonl": ROW * 100_000}), "unpacks to over 200 times"),
    ],
)
def test_a_file_over_a_limit_gives_no_document(read, save, monkeypatch, name, content, reason):
    monkeypatch.setattr(limits, "MAX_WHOLE_BYTES", 2 * limits.MIB)
    monkeypatch.setattr(limits, "MAX_RECORD_CHARS", 2 * limits.MIB)
    documents, [skip] = read(save(name, content()))
    assert documents == []
    assert reason in skip.reason


def test_globs_and_overlapping_entries_read_each_file_once(read, save, tmp_path):
    for name in ("docs/a [1].txt", "docs/sub/b.txt", "docs/c.md"):
        save(name, ROOF)
    assert [d.id for d in read(f"{tmp_path}/docs/**/*.txt")[0]] == ["a [1].txt", "sub/b.txt"]
    assert len(read([tmp_path / "docs", tmp_path / "docs/a [1].txt"])[0]) == 3


def test_a_missing_path_names_the_nearest(read, save):
    with pytest.raises(InputError, match=r"Did you mean 'notes\.txt'"):
        read(save("notes.txt", ROOF).with_name("note.txt"))
