"""Fuzz targets for files of records: JSON, and tables with their encodings and archives."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from collections.abc import Iterator
from contextlib import closing
from unittest.mock import patch

from longgen.reading.files import limits
from longgen.reading.files.archives import read_each
from longgen.reading.files.json_records import NumberedRecords
from longgen.reading.files.listing import File
from longgen.reading.files.records import read_rows, record_format
from longgen.reading.options import CorpusPath
from longgen.reading.tables.blocks import Tables
from scripts.fuzz.target import Target, as_file

_CSV = 'id,day,amount,note\n1,2024-01-31,"1,200.50","Café ""Zoë""\nand more"\n2,2024-02-01,($7),\nTotal,,1193.5,\n'
_SHEET = (
    '<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c><c r="B1" t="str"><v>sum</v></c></row>'
    '<row r="2"><c r="A2" t="str"><v>Kim</v></c><c r="B2"><v>1.5</v></c></row><row r="3"><c r="B3" t="b"><v>1</v></c>'
    '</row><row r="5"><c r="B5" t="d"><v>2024-01-31</v></c></row></sheetData>'
    '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
)


def _rows(file: File) -> NumberedRecords:
    return read_rows(file, record_format(file) or "delimited", None, lambda skip: None)


def _zipped(members: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def json_records() -> Target:
    """The streaming reader of JSON and JSONL."""

    def parse(data: bytes) -> None:
        list(read_each(as_file("a.jsonl", data), _rows, lambda skip: None))
        with patch.object(limits, "MIB", 64):  # so that values run on from one chunk to the next
            list(read_each(as_file("a.json", data), _rows, lambda skip: None))

    rows = [{"id": 1, "text": "Café\n"}, {"id": 2, "text": "b", "meta": {"a": [1.5, None]}}]
    values = [
        *(rows, {"data": rows}, {"result": {"items": rows}}, {"train": rows, "test": rows}, {"data": ["a", "b"]}),
        *({"a": rows[0], "b": rows[1]}, {"columns": ["id", "text"], "data": [[1, "a"]]}, {"text": {"0": "a"}}),
        *({"messages": [{"role": "user", "content": "a"}]}, [[{"role": "user"}]], {"id": [1], "text": ["a"]}),
    ]
    lines = "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    seeds = [*map(json.dumps, values), json.dumps(rows, indent=1), lines, lines.encode("utf-16")]
    return Target(parse, seeds, ["io/json_records.py"], ["null", "\\ud800", "NaN", '":', "},\n{"])


def tables() -> Target:
    """CSV, TSV and Excel sheets, with encodings, archives, and the types of columns."""
    import openpyxl

    openpyxl.Workbook().save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        book = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}
    opening = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'

    def read(file: File) -> Iterator[object]:
        with closing(Tables(0.15, lambda skip: None)) as found:
            found.add(file.name, None, file.label, CorpusPath(path=file.name), _rows(file))
            yield from found.documents()

    def parse(data: bytes) -> None:
        file = as_file("a.tsv" if data.startswith(b"\t") else "a.csv", data)
        if data.startswith(b"<sheetData>"):  # the archive is built here, since a changed one fails its checksum
            file = as_file("a.xlsx", _zipped({**book, "xl/worksheets/sheet1.xml": opening + data + b"</worksheet>"}))
        list(read_each(file, read, lambda skip: None))

    plain = _CSV.encode()
    seeds = [
        *(plain, _CSV.encode("utf-16"), _CSV.encode("utf-16-be"), _CSV.encode("cp1252"), _SHEET),
        *("\tимя\tдата\nа\tПривет, мир\t31.01.2024\n".encode("cp1251"), "名,日付\n東京,2024年1月2日\n".encode("cp932")),
        *("sep=;\nSales in 2024\n\na;b\n1.234,5 €;true\n12 %;false\n", "a|b\n3 March 2024|n/a\n"),
        *(gzip.compress(plain, mtime=0), bz2.compress(plain), lzma.compress(plain), _zipped({"a.csv": plain})),
    ]
    sources = ["io/tables.py", "io/decoding.py", "corpora/reading/tables/*.py"]
    return Target(parse, seeds, sources, [b"\x28\xb5\x2f\xfd", b"\x1b$B", b"\xff\xfe\0\0", "XFD1048576"])


TARGETS = {"json": json_records, "tables": tables}
