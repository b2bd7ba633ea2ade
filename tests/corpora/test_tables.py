import datetime
import decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from structured import tables, write_table

CLEAN = "day,town,price,paid\n2024-01-13,Köln,1234.5,true\n2024-02-05,NA,,false"
TYPED = [
    {"day": datetime.date(2024, 1, 13), "town": "Köln", "price": 1234.5, "paid": True},
    {"day": datetime.date(2024, 2, 5), "town": "NA", "price": None, "paid": False},
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", CLEAN),
        (
            "t.csv",
            "Sales\n\nday;town;price;paid;\n13.01.2024;Köln;1.234,50;TRUE;\n05.02.2024;NA;NA;FALSE;".encode("cp1252"),
        ),
        ("t.tsv", "day\ttown\tprice\tpaid\n1/13/2024 0:00\tKöln\t1,234.50\tTrue\n2/5/2024 0:00\tNA\t#N/A\tFalse"),
        ("t.jsonl", [{**row, "day": f"{row['day']:%d %b %Y}"} for row in TYPED]),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(texts, name, content):
    assert texts(name, content, table=True) == [CLEAN]


def test_parquet_and_a_workbook_keep_their_types(read, tmp_path):
    pq.write_table(
        pa.Table.from_pylist([{**TYPED[0], "price": decimal.Decimal("1234.50")}, TYPED[1]]), tmp_path / "t.parquet"
    )
    book = openpyxl.Workbook()
    for row in [["Sales"], [], [None, *TYPED[0]], *([None, *row.values()] for row in TYPED)]:
        book.active.append([None, "Sales"] if row == ["Sales"] else row)
    book.save(tmp_path / "u.xlsx")
    documents, skips = read(tmp_path, table=True)
    assert [(own.title, own.text, own.metadata["types"]) for own in documents] == [
        (title, CLEAN, "date text number boolean") for title in "tu"
    ]
    assert not skips


def test_each_sheet_is_a_table_and_merged_cells_fill_their_rows(read, tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Ports": [["land", "port"], ["Scotland", "Oban"], [None, "Leith"]],
        "Old": [["a"], ["b"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Ports"].merge_cells("A2:A3")
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "t.xlsx")
    documents, skips = read(tmp_path / "t.xlsx", table=True)
    assert [(own.title, own.text) for own in documents] == [("Ports", "land,port\nScotland,Oban\nScotland,Leith")]
    assert [skip.reason for skip in skips] == ["the sheet 'Old' is hidden"]


@pytest.mark.parametrize(
    ("cells", "name", "written"),
    [
        (["(1,200.50)", "3-", "−2e+3"], "v", ["-1200.5", "-3", "-2000"]),
        (["1 234,5 €", "7 €"], "v (€)", ["1234.5", "7"]),
        (["12.5%", "3%"], "v (%)", ["12.5", "3"]),
        (["1,00,000", "1'200"], "v", ["100000", "1200"]),
        (["01067", "75001"], "v", ["01067", "75001"]),
        (["4111111111111111", "12E3"], "v", ["4111111111111111", "12E3"]),
        (["03/04/24", "2024-01-02 13:30"], "v", ["03/04/24", "2024-01-02 13:30"]),
    ],
)
def test_numbers_are_made_plain_and_codes_stay_as_they_are(read, tmp_path, cells, name, written):
    (document,), _ = read(write_table(tmp_path / "t.tsv", ["k", "v"], enumerate(cells), delimiter="\t"), table=True)
    assert [line.partition(",")[2] for line in document.text.split("\n")] == [name, *written]


@pytest.mark.parametrize(
    ("header", "cells", "reason", "option", "written"),
    [
        ("v", ["1.234", "5.678"], "'1.234' can be read in two ways; set decimal", {"decimal": ","}, "1234"),
        ("v", ["01/02/2024", "03/04/2024"], "set date_order", {"date_order": "mdy"}, "2024-01-02"),
        ("v", ["$5", "€6"], "mixes decimal marks or currencies", {}, "$5"),
        ("v", ["1", "2", "3", "4", "about 5"], "'about 5' is not a number", {}, "1"),
        ("order date", ["45304", "45327"], "Excel's day numbers", {}, "45304"),
    ],
)
def test_a_doubtful_column_stays_text_and_is_reported(read, tmp_path, header, cells, reason, option, written):
    path = write_table(tmp_path / "t.csv", ["k", header], enumerate(cells))
    (document,), (skip,) = read(path, table=True)
    assert document.metadata["types"] == "number text" and reason in skip.reason
    assert read(path, table=True, **option)[0][0].text.split("\n")[1] == f"0,{written}"


def test_totals_and_notes_under_a_table_are_reported_and_left_out(read, save):
    (document,), skips = read(save("t.csv", f"{CLEAN}\nTotal,,1234.5,\nSource: the harbour office,,,"), table=True)
    assert document.text == CLEAN and sorted(skip.line for skip in skips) == [4, 5]


def test_a_report_s_group_headers_subtotals_formulas_and_second_table_are_not_misread(read, tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    rows = [["Region", "Q1", None, "Q2", None, None], [None, "Units", "Price", "Units", "Price", "Tax"]]
    rows += [["North", 1, 2, 3, 4, "=B3*2"], ["North Subtotal", 1, None, 3], ["South", 5, 6, 7, 8, "=B5*2"]]
    for row in [*rows, [], ["Machine", "Cost", "Age", "Hours", "Power"], ["Crane", 9, 9, 9, 9]]:
        sheet.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:E1"):
        sheet.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    (document,), skips = read(tmp_path / "t.xlsx", table=True)
    assert document.text == "Region,Q1 Units,Q1 Price,Q2 Units,Q2 Price,Tax\nNorth,1,2,3,4,\nSouth,5,6,7,8,"
    assert [(skip.line, skip.reason[:20]) for skip in skips] == [
        (7, "another table starts"),
        (None, "the column 'Tax' is "),
        (4, "a total, and not one"),
    ]
    assert {skip.file.rpartition("/")[2] for skip in skips} == {"t.xlsx [Sheet]"}


def test_without_table_each_row_is_a_document(texts):
    assert texts("t.csv", "id,text\n1,First note\n2,Second note") == ["First note", "Second note"]


def test_rows_that_join_fall_on_one_side_and_none_is_lost(index, tmp_path):
    corpus = index(**tables(tmp_path))
    keys = {(title, held_out): [] for title in ("voyages", "loads") for held_out in (False, True)}
    for held_out in (False, True):
        for document in map(corpus.document, corpus.side(held_out).documents):
            keys[document.title, held_out] += [line.partition(",")[0] for line in document.text.split("\n")[1:]]
    assert sorted(map(int, keys["voyages", False] + keys["voyages", True])) == list(range(1, 1501))
    assert set(keys["loads", True]) == set(keys["voyages", True]) and 180 < len(keys["voyages", True]) < 270
    assert [(own["key"], own["details"]) for own in corpus.summary()["tables"]] == [
        (["voyage_id"], None),
        (["id"], "loads"),
    ]


def test_tables_that_only_number_their_rows_alike_do_not_join(index, tmp_path):
    for name in ("ships", "ports"):
        write_table(tmp_path / f"{name}.csv", ["id", name], [[n, f"{name} {n}"] for n in range(50)])
    assert [own["key"] for own in index(tmp_path, table=True).summary()["tables"]] == [[], []]
