import csv
import datetime
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpusfiles import BOILER, ROOF

from longgen.core.errors import InputError
from longgen.reading.dates import parse_date
from longgen.reading.files.records import read_records

TEXTS = [ROOF, f"{BOILER}\nA new one is on order."]
ROWS = [{"title": title, "text": text} for title, text in zip(("Roof", "Boiler"), TEXTS, strict=True)]
COLUMNS = {"title": ["Roof", "Boiler"], "text": TEXTS}
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


def table(header=("title", "text"), **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *(row.values() for row in ROWS)])
    return out.getvalue()


def columnar(writer):
    sink, data = io.BytesIO(), pa.table(COLUMNS)
    with writer(sink, data.schema) as out:
        out.write_table(data)
    return sink.getvalue()


SAVED = {
    "lines.jsonl": LINES,
    "blank-lines.ndjson": "\ufeff\n" + LINES.replace("\n", "\r\n \r\n"),
    "lines.json": LINES,
    "part-00000": LINES,
    "list.jsonl": json.dumps(ROWS, indent=1),
    "one-after-another.json": "".join(json.dumps(row, indent=1) for row in ROWS),
    "wrapped.json": json.dumps({"count": 2, "response": {"hits": ROWS}}),
    "by-id.json": json.dumps(dict(zip("ab", ROWS, strict=True))),
    "columns.json": json.dumps(COLUMNS),
    "pandas.json": json.dumps({name: dict(enumerate(cells)) for name, cells in COLUMNS.items()}),
    "split.json": json.dumps({"columns": list(COLUMNS), "data": [list(row.values()) for row in ROWS]}),
    "plain.csv": table(),
    "excel.CSV": ("Export of März;\r\n;\r\n" + table(delimiter=";") + ";\r\n").encode("cp1252"),
    "fenced.csv": f"```csv\n{table()}```\n",
    "hint.csv": "sep=|\n" + table(delimiter="|"),
    "upper.tsv": table((" TITLE", "Body "), delimiter="\t").encode("utf-16"),
    "other-name.csv": table(("Subject", "What happened")),
    "a.parquet": columnar(pq.ParquetWriter),
    "stream.arrow": columnar(pa.ipc.new_stream),
    "file.arrow": columnar(pa.ipc.new_file),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_layout_gives_the_same_documents(read, save, name):
    documents, skips = read(save(name, SAVED[name]))
    assert [{"title": d.title, "text": d.text} for d in documents] == ROWS
    assert skips == []


def test_long_cells_and_long_lists(texts):
    long = "word " * 300_000 + "end"
    assert texts("a.csv", f'id,text\n1,"{long}"\n') == [long]
    assert texts("a.json", json.dumps([{"text": long}] * 3)) == [long] * 3


def test_one_column_under_a_title(texts):
    assert texts("a.csv", f"Export of tickets\n\ntext\n{ROOF}\n") == [ROOF]


def test_lists_of_strings_and_of_turns(texts):
    assert texts("a.json", json.dumps({"count": 2, "documents": TEXTS})) == TEXTS
    turns = [{"role": "user", "content": [{"type": "text", "text": ROOF}]}, {"role": "assistant", "content": BOILER}]
    assert texts("a.jsonl", [{"messages": turns}]) == [f"user: {ROOF}\nassistant: {BOILER}"]


@pytest.mark.parametrize(
    ("name", "content", "lost"),
    [
        ("a.jsonl", f'{{"text": "{ROOF}"}}\n\n{{"text": "cut\n7\n{{"text": null}}\n', [3, 4, 5]),
        ("a.json", f'[{{"text": "{ROOF}"}},\n{{"text": "cut', [2]),
        ("a.csv", f'id,text\n1,"open\n2,"swallowed"\n3,"{ROOF}"\n4,too,many\n', [2, 3, 5]),
        ("a.csv", f'id,text\n1,"{ROOF}"\n2,"open to the end\n3,swallowed\n', [3, 4]),
        ("headless.csv", f'1,"This row stands where a header should."\n2,"{ROOF}"\n', [1]),
    ],
)
def test_every_lost_line_is_told(read, save, name, content, lost):
    documents, skips = read(save(name, content))
    assert [document.text for document in documents] == [ROOF]
    assert sorted(skip.line for skip in skips) == lost


def test_a_text_field_in_doubt_lists_the_candidates(read, save, texts):
    rows = [{"complaint": ROOF, "reply": BOILER}]
    path = save("in/a.jsonl", rows)
    with pytest.raises(InputError, match=r"'complaint' or 'reply'.*--text-field"):
        read(path)
    assert "'complaint' or 'reply'" in read(path.parent)[1][0].reason
    with pytest.raises(InputError, match="Did you mean 'reply'"):
        read(path, text_field="replies")
    with pytest.raises(InputError, match="group_by is 'complaints', which no document has"):
        read(path, text_field="reply", group_by="complaints")
    assert texts("a.jsonl", rows, text_field=["Complaint", "REPLY"]) == [f"{ROOF}\n\n{BOILER}"]


def test_each_source_maps_its_own_fields(read, save):
    mail = save("a.jsonl", [{"re": "Roof", "said": ROOF, "meta": {"sent": 1710410400, "by": "Ann"}}])
    notes = save("b.csv", f'Key,Größe,Note\n7,Boiler,"{ROOF}"\n')
    documents, _ = read(
        [
            {"path": str(mail), "text_field": ["re", "said"], "date_field": "meta.sent", "author_field": "meta.by"},
            {"path": str(notes), "id_field": "key", "title_field": "Gro\u0308ße"},
        ]
    )
    assert [(d.id, d.text, d.title, d.date, d.author) for d in documents] == [
        ("a.jsonl#1", f"Roof\n\n{ROOF}", None, "2024-03-14", "Ann"),
        ("7", ROOF, "Boiler", None, None),
    ]


def test_a_thread_is_one_document_in_date_order_across_files(read, save):
    save("t/1.csv", "ticket,date,author,text\n7,13/02/2024,Bo,Fixed.\n8,01/01/2024,Cy,Lift stuck.\n")
    folder = save("t/2.jsonl", [{"ticket": 7, "date": "2024-02-01T09:00Z", "author": "Ann", "text": "Leak."}]).parent
    documents, _ = read(folder, thread_field="ticket")
    assert [(d.id, d.date, d.text) for d in documents] == [
        ("7", "2024-02-01", "Ann, 2024-02-01: Leak.\n\nBo, 2024-02-13: Fixed."),
        ("8", "2024-01-01", "Cy, 2024-01-01: Lift stuck."),
    ]


def test_a_date_that_reads_two_ways_is_never_guessed(read, save, index):
    path = save("a.csv", f'ticket,date,text\n7,01/02/2024,"{ROOF}"\n')
    assert read(path)[0][0].date is None
    assert index(path).summary()["unclear_dates"] == 1
    assert read(path, date_order="mdy")[0][0].date == "2024-01-02"
    with pytest.raises(InputError, match=r"line 2: the date '01/02/2024' is unclear.*date_order"):
        read(path, thread_field="ticket")


@pytest.mark.parametrize(
    ("written", "day"),
    [
        *((text, "2024-03-14") for text in ("14.03.2024", "3/14/24", "14 March 2024", "2024年3月14日", "20240314")),
        (str(datetime.datetime(2024, 3, 14, 23, 30)), "2024-03-14"),
        ("1710410400000", "2024-03-14"),
        ("March 2024", "2024-03"),
        ("1790", "1790"),
        *((text, None) for text in ("45365", "Thursday", "31.02.2024", "soon")),
    ],
)
def test_dates_are_as_precise_as_their_source(written, day):
    when = parse_date(written)
    assert (when and when.day) == day


def test_a_saved_dataset_is_read_by_split(read, tmp_path):
    from datasets import Dataset, DatasetDict

    DatasetDict(train=Dataset.from_list(ROWS[:1]), test=Dataset.from_list(ROWS[1:])).save_to_disk(tmp_path / "saved")
    assert [document.text for document in read(tmp_path / "saved")[0]] == [ROOF]
    assert [record.fields for record in read_records(tmp_path / "saved", split="test")] == ROWS[1:]
    with pytest.raises(InputError, match="Did you mean 'test'"):
        list(read_records(tmp_path / "saved", split="tests"))
