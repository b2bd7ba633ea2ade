"""Parquet and Arrow files that are small as they are stored, and huge once they are read."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from longgen.reading.files import limits
from longgen.reading.files.arrow_sizes import value_sizes
from longgen.reading.files.records import read_records
from longgen.reading.files.shard_hashes import sha256

BOMB, CELL = "unpacks to over 200 times", "a cell is over the limit"
TEXT = "word " * 20_000


def repeated(text, count):
    return pa.DictionaryArray.from_arrays(np.zeros(count, np.int32), pa.array([text]))


def parquet(path, column, name="text", **options):
    options = {"compression": "zstd", "store_schema": False, "dictionary_pagesize_limit": 2**30, **options}
    pq.write_table(pa.table({name: column}), path := path.with_suffix(".parquet"), **options)
    return path


def arrow(path, column, name="text", new=pa.ipc.new_stream, compression="zstd"):
    table, path = pa.table({name: column}), path.with_suffix(".arrow")
    with new(path, table.schema, options=pa.ipc.IpcWriteOptions(compression=compression)) as writer:
        writer.write_table(table)
    return path


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WHOLE_BYTES", 4 * limits.MIB)
    monkeypatch.setattr(limits, "MAX_RECORD_CHARS", limits.MIB)


def refusal(path):
    """The one reason for which no row of a file is read, and the most memory that Arrow took on the way."""
    skips, before = [], pa.default_memory_pool()
    pa.set_memory_pool(pool := pa.proxy_memory_pool(before))
    POOLS.append(pool)
    try:
        assert list(read_records(path, on_skip=skips.append)) == []
    finally:
        pa.set_memory_pool(before)
    [skip] = skips
    return skip.reason, pool.max_memory()


POOLS = []  # a pool must outlive whatever it gave out
HUGE = {
    "dictionary": (lambda p: parquet(p, repeated(TEXT, 50_000)), BOMB),
    "categories": (lambda p: parquet(p, repeated(TEXT, 50_000), store_schema=True), BOMB),
    "row groups": (lambda p: parquet(p, repeated(TEXT, 5000), row_group_size=30), BOMB),
    "pages": (lambda p: parquet(p, [TEXT] * 300, use_dictionary=False), BOMB),
    "prefixes": (lambda p: parquet(p, [TEXT] * 300, use_dictionary=False, column_encoding="DELTA_BYTE_ARRAY"), BOMB),
    "json": (lambda p: parquet(p, pa.array([TEXT] * 300, pa.json_())), BOMB),
    "fixed width": (lambda p: parquet(p, pa.array([TEXT.encode()] * 300, pa.binary(len(TEXT)))), BOMB),
    "nulls": (lambda p: parquet(p, pa.nulls(5_000_000)), BOMB),
    "list": (lambda p: parquet(p, pa.ListArray.from_arrays([0, 50_000], repeated(TEXT, 50_000))), CELL),
    "cell": (lambda p: parquet(p, ["A short row.", TEXT * 11]), CELL),
    "arrow stream": (lambda p: arrow(p, [TEXT] * 300), BOMB),
    "arrow file": (lambda p: arrow(p, [TEXT] * 300, new=pa.ipc.new_file), BOMB),
    "arrow dictionary": (lambda p: arrow(p, repeated(TEXT, 50_000)), BOMB),
    "arrow dictionary's values": (lambda p: arrow(p, repeated(TEXT * 300, 1)), BOMB),
    "arrow runs": (lambda p: arrow(p, pa.RunEndEncodedArray.from_arrays([2**31 - 1], [TEXT])), BOMB),
    "arrow cell": (lambda p: arrow(p, [TEXT * 11], compression=None), CELL),
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_file_over_a_limit_gives_no_row_and_is_never_unpacked(tmp_path, low_limits, kind):
    write, expected = HUGE[kind]
    reason, memory = refusal(write(tmp_path / "a"))
    assert expected in reason and memory < 16 * limits.MIB


def test_a_large_file_is_stopped_at_the_row_that_is_over_the_limit(tmp_path, low_limits, monkeypatch):
    monkeypatch.setattr("longgen.reading.files.columnar._SMALL_FILE_BYTES", 0)
    skips, path = [], parquet(tmp_path / "a", ["A short row."] * 64 + [TEXT * 11], use_dictionary=False)
    assert len(list(read_records(path, on_skip=skips.append))) == 64
    assert [(skip.line, CELL in skip.reason) for skip in skips] == [(65, True)]


def test_longgens_own_shards_may_have_longer_rows(tmp_path, low_limits):
    path = arrow(tmp_path / "shard", [TEXT * 11])
    path = path.rename(tmp_path / f"data-00000-of-00001-{sha256(path)[:16]}.arrow")
    assert [record.fields["text"] for record in read_records(path)] == [TEXT * 11]


@pytest.mark.parametrize("command", ["corpus", "lengths", "pack", "mix", "balance", "init"])
def test_each_command_names_the_file(cli, tmp_path, tokenizer, command):
    path, out = parquet(tmp_path / "tiny", repeated(TEXT, 50_000)), tmp_path / "out"
    more = {
        "lengths": ["--window", "4k"],
        "pack": ["--window", "4k", "--out", out],
        "mix": ["--tokens", "4k", "--out", out],
        "balance": ["--target", "uniform:1k-4k", "--out", out],
        "init": ["--out", out],
    }
    result = cli(
        command, f"{path}=1" if command == "mix" else path, *more.get(command, []), "--tokenizer", tokenizer.name
    )
    assert result.returncode == 2 and "tiny.parquet" in result.stderr and BOMB in result.stderr


WORDS = ["a", "bcd", None, "efghi" * 4]
LISTS = [["a", "bc"], ["def", "g"], None, ["hijk", "lmnop"]]


@pytest.mark.parametrize(
    ("array", "sizes"),
    [
        *((pa.array(WORDS, own), [1, 3, 1, 20]) for own in (pa.string(), pa.large_binary(), pa.string_view())),
        (pa.array(WORDS).dictionary_encode(), [1, 3, 1, 20]),
        (pa.RunEndEncodedArray.from_arrays([2, 4], ["ab", "cde"]), [2, 2, 3, 3]),
        *((pa.array(LISTS, own(pa.string())), [3, 4, 1, 9]) for own in (pa.list_, pa.large_list, pa.list_view)),
        (pa.array(LISTS, pa.list_(pa.string(), 2)), [3, 4, 1, 9]),
        (pa.array([[1, 2], [3, 4, 5], []]), [2, 3, 1]),
        (pa.array([{"a": "bc", "n": 1}, {"a": "def", "n": 2}]), [3, 4]),
        (pa.array([[("k", "vw")], [("kk", "vwx")]], pa.map_(pa.string(), pa.string())), [3, 5]),
        (pa.UnionArray.from_sparse(pa.array([0, 1], pa.int8()), [pa.array([1, 2]), pa.array(["a", "bcd"])]), [1, 3]),
    ],
)
def test_each_type_is_measured_and_read(tmp_path, array, sizes):
    assert value_sizes(array).tolist() == sizes and value_sizes(array[1:]).tolist() == sizes[1:]
    assert [record.fields["text"] for record in read_records(arrow(tmp_path / "a", array))] == array.to_pylist()


def test_a_position_outside_the_text_is_damage(tmp_path):
    path = arrow(tmp_path / "a", ["abc", "defg", "h"], compression=None)
    whole, damaged = (np.array([0, middle, 7, 8], np.int32).tobytes() for middle in (3, 900_000))
    path.write_bytes(path.read_bytes().replace(whole, damaged))
    assert "damaged" in refusal(path)[0]
