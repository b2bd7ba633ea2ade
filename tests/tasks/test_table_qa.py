from pathlib import Path
from typing import get_args

import pytest
from making import all_rows, make_rows, tamper
from real_text import answer_to, form_of
from structured import tables, write_table

import longgen
from longgen.tasks.base.errors import Unsolvable
from longgen.tasks.structured.table_qa import TableForm

CSV = 'port,ship,tonnes,sailed\nOban,Maid,0.1,2020-01-05\nOban,"Star, II",0.2,2021-03-01\nHull,Maid,9,2019-07-07'
MARKDOWN = "| port | ship | tonnes | sailed |\n| --- | --- | --- | --- |\n| Oban | A\\|B |  | 2022-02-02 |"
TAKE = 'In the table "v", take the rows in which {}. '


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (TAKE.format('"port" is "Oban"') + 'What is the total of their "tonnes"?', "0.3"),
        (TAKE.format('"tonnes" is at least 0.2') + 'Which values of "ship" do they have?', ["Star, II", "Maid"]),
        (TAKE.format('"ship" is "Maid" and "sailed" is on or before 2020-01-05') + "How many are there?", 2),
        (TAKE.format('"tonnes" is at most 10') + 'What is the mean of their "tonnes"?', "3.10"),
        (TAKE.format('"tonnes" is at most 10') + 'Which "port" occurs in the most of them?', "Oban"),
    ],
)
def test_the_proof_runs_a_question_on_all_parts_of_one_table(question, answer):
    first, *rest = CSV.split("\n")
    parts = [("v", f"{first}\n{rest[0]}"), ("other", CSV), ("v", "\n".join([first, *rest[1:]]))]
    assert answer_to("table_qa", parts, question) == answer


def test_an_empty_cell_meets_no_condition_and_a_tie_has_no_answer():
    assert answer_to("table_qa", [("v", MARKDOWN)], TAKE.format('"tonnes" is at most 5') + "How many are there?") == 0
    with pytest.raises(Unsolvable, match="tie"):
        answer_to(
            "table_qa", [("v", CSV)], TAKE.format('"ship" is "Maid"') + 'Which "port" occurs in the most of them?'
        )


RARE_FORMS = ("largest_group", "largest_total", "latest_rows")


def test_duckdb_agrees_on_every_form_and_format_and_finds_a_planted_fault(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from duckdb_agreement import compare

    rare = [{"name": "table_qa", "forms": [form], "weight": 0.05} for form in RARE_FORMS]
    splits = {"train": {"rows": 44, "lengths": ["6k"]}}
    config = {"corpus": tables(tmp_path), "tasks": ["table_qa", *rare], "splits": splits}
    longgen.generate(config, out=tmp_path / "out")
    assert {form_of(row) for row in all_rows(tmp_path / "out")} == set(get_args(TableForm))
    assert compare(tmp_path / "out") == {True: 44} and longgen.verify(tmp_path / "out")["resolved"] == 44
    tamper(tmp_path / "out", "train", lambda rows: rows[0].update(answer='"7.77"'))
    assert compare(tmp_path / "out") == {True: 43, False: 1}


def test_every_row_that_is_shown_is_the_table_s_own_and_whole(tmp_path):
    corpus = tables(tmp_path)
    lines = {line for file in tmp_path.glob("*.csv") for line in file.read_text("utf-8").splitlines()}
    plain = {line.removesuffix(".0") for line in lines}
    for _, prompt in make_rows({"name": "table_qa", "formats": ["csv"]}, 11, ["4k"], corpus=corpus):
        assert {line for document in prompt.documents for line in document.text.split("\n")} <= plain


def test_small_tables_fill_a_row_together(tmp_path):
    for n in range(12):
        rows = [[f"{'abcdef'[k % 6]}{n}", "xyz"[k % 3 - k // 20], k * n + k] for k in range(60)]
        write_table(tmp_path / f"t{n}.csv", [f"name{n}", f"group{n}", f"score{n}"], rows)
    corpus = {"paths": [str(tmp_path)], "table": True, "holdout": 0}
    for _, prompt in make_rows({"name": "table_qa", "formats": ["csv"]}, 3, ["3k"], corpus=corpus):
        assert len({document.title for document in prompt.documents}) > 2
