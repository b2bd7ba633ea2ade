"""One streaming reader for rows of JSON, CSV, XLSX, Parquet and Arrow, wherever and however they are stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, LonggenError, first_line
from longgen.reading.files.archives import head, read_each
from longgen.reading.files.columnar import read_columnar
from longgen.reading.files.delimited import read_delimited
from longgen.reading.files.json_records import NumberedRecords, read_json
from longgen.reading.files.limits import OnSkip, Unreadable, refuse
from longgen.reading.files.listing import File, list_files
from longgen.reading.files.locations import is_hub_name
from longgen.reading.files.shard_hashes import check_named_hash
from longgen.reading.files.splits import choose_split
from longgen.reading.files.spreadsheets import read_sheets

_SUFFIXES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    ".parquet": "parquet",
    **dict.fromkeys((".xlsx", ".xlsm"), "workbook"),
    **dict.fromkeys((".arrow", ".feather", ".ipc"), "arrow stream"),
}


def read_hub(name: str, subset: str | None, split: str | None) -> NumberedRecords:
    """Yield the rows of one split of a hub dataset, numbered from 1."""
    import datasets

    try:
        splits = datasets.load_dataset(name, subset, streaming=True)
    except Exception as error:  # noqa: BLE001 - the hub client and each builder raise their own types
        raise InputError(
            f"'{name}' does not exist as a path, and cannot be loaded as a hub dataset: {first_line(error)}\n"
            "Check the path or name; a private or gated dataset needs HF_TOKEN."
        ) from None
    rows = splits[choose_split(name, [str(key) for key in splits], split)]
    try:
        yield from enumerate(rows, 1)
    except Exception as error:  # noqa: BLE001 - as above
        raise LonggenError(f"Reading '{name}' from the hub failed: {first_line(error)}. Try again.") from None


@dataclass(frozen=True, slots=True)
class Record:
    """One row of a file. `line` is the line on which it starts, or its number if the format has no lines."""

    file: str
    line: int
    fields: dict[str, Any]


def record_format(file: File) -> str | None:
    """Return the format of a decompressed file of records, or None for any other file."""
    start = head(file, 64)
    if start.startswith(b"ARROW1"):
        return "arrow"
    if not any(map(str.isalpha, file.suffix)) and re.match(rb'(?:\xef\xbb\xbf)?[\s\[]*\{\s*"', start):
        return "json"  # such as `part-00000` or `dump.gz`
    return "parquet" if start.startswith(b"PAR1\x15") else _SUFFIXES.get(file.suffix)


def read_rows(file: File, file_format: str, encoding: str | None, on_skip: OnSkip) -> NumberedRecords:
    """Yield the numbered records of a decompressed file, in the format that `record_format` gave."""
    check_named_hash(file)
    if file_format == "json":
        return read_json(file, encoding, on_skip)
    if file_format == "workbook":
        return (record for _, records in read_sheets(file, on_skip) for record in records)
    return read_delimited(file, encoding, on_skip) if file_format == "delimited" else read_columnar(file, file_format)


def read_records(source: str | Path, *, split: str | None = None, on_skip: OnSkip | None = None) -> Iterator[Record]:
    """Yield the rows of a file, folder, glob, URL, saved dataset or hub dataset.

    `split` picks from a saved or hub dataset: `train`, or the only one, by default. Cells of CSV and TSV
    are strings. Whatever cannot be read goes to `on_skip`, and without one is an InputError.
    """
    source, skip = str(source), on_skip or refuse
    if is_hub_name(source):
        yield from (Record(source, line, row) for line, row in read_hub(source, None, split))
        return
    files = list_files(source, split, skip)

    def read(file: File) -> Iterator[Record]:
        file_format = record_format(file)
        if file_format is None and len(files) == 1:
            start = head(file, 256).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
            file_format = "json" if start.startswith((b"{", b"[")) else None
        if file_format is None and len(files) > 1 and Path(file.name).stem.lower() in ("readme", "license"):
            return
        if file_format is None:
            raise Unreadable("not a file of rows; give JSONL, JSON, CSV, TSV, Parquet or Arrow")
        yield from (Record(file.label, line, row) for line, row in read_rows(file, file_format, None, skip))

    if not files:
        raise InputError(f"{source} holds no files. Give JSONL, JSON, CSV, TSV, Parquet or Arrow.")
    for file in files:
        yield from read_each(file, read, skip)
