import json
import re
import shutil

import pytest
from evaluation.suite import gold, mixed_replies, write_predictions
from making import save_manifest
from reporting.browsing import MARKUP, choose, evidence_of, read_lines

import longgen
from longgen.core.rows import Row
from longgen.evaluation.report.contents import SplitSurvey, choose_samples
from longgen.storage.dataset import open_dataset


@pytest.fixture(scope="module")
def compared(suite, rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compared")
    short = {
        row["id"]: gold(row) if row["target_tokens"] < 4096 else {"prediction": "", "error": "too_long"} for row in rows
    }
    mixed = mixed_replies(rows) | {rows[0]["id"]: MARKUP + "\ud83d"}
    files = [write_predictions(folder / "<b>mixed.jsonl", mixed), write_predictions(folder / "short.jsonl", short)]
    longgen.report(suite, files, out=folder / "report.html", audit=20)
    return folder / "report.html", [longgen.score(suite, file) for file in files]


def test_the_page_shows_the_scores_that_score_gives(compared, visit, rows):
    file, results = compared
    page = visit(file)
    assert page.locator(".headline .name").all_inner_texts() == ["<b>mixed", "short"]
    scores = [f"{100 * kind['score']:.1f}" for result in results for kind in result["kinds"].values()]
    assert page.locator(".headline .scored b").all_inner_texts() == scores
    assert page.locator("#results svg").first.locator("circle").count() == 2 * 3
    assert page.locator("#models .card").last.locator("table").first.locator(".unsent").count() == 8
    by_length = [
        f"{100 * own['score']:.1f}"
        for kind in ("retrieval", "synthesis")
        for result in results
        for own in [*result["kinds"][kind]["lengths"].values(), result["kinds"][kind]]
    ]
    assert page.locator("#by-length td b").all_inner_texts() == by_length
    assert read_lines(page)[0]["replies"][0].startswith(MARKUP)
    needles = [row["n_tokens"] for row in rows if row["task"] == "needle"]
    cells = page.locator(".tokens").last.locator("tr", has_text="needle").locator("td").all_inner_texts()
    assert (cells[0], cells[2]) == (f"{sum(n for n in needles if n <= 2048):,}", f"{sum(needles):,}")
    assert "All checks passed. 20 of 63 rows" in page.locator("#audit").inner_text()


def test_a_sample_shows_its_question_first_and_its_evidence(compared, visit, suite):
    page = visit(compared[0])
    choose(page, sample="timeline")
    assert set(page.locator("#row-list summary b").all_inner_texts()) == {"timeline"}
    line = read_lines(page, "#row-list")[0]
    row = next(row for row in open_dataset(suite).rows(line["id"].split("-")[0]) if row["id"] == line["id"])
    assert line["evidence"] == evidence_of(row)
    assert page.locator("#row-list .text").first.text_content() == Row(row).question


def test_samples_prefer_rows_with_an_answer(rows):
    split, row = SplitSurvey("test"), next(row for row in rows if row["task"] == "needle")
    for own in ({"id": "unanswerable", "answer": "null"}, {"id": "answered"}, {"id": "later"}):
        split.add(Row(row | own))
    split.add(Row({"id": "plain", "task": "documents", "text": "A text.", "n_tokens": 3}))
    assert [[own.id for own in choose_samples([split], n)] for n in (1, 9)] == [["answered"], ["answered", "plain"]]


def test_a_split_is_checked_and_is_the_only_one_shown(suite, cli, tmp_path):
    flags = ["--out", tmp_path / "r.html", "--audit", 0, "--split"]
    done = cli("report", suite, *flags, "nope")
    assert done.returncode == 2 and "has no split 'nope'" in done.stderr
    assert cli("report", suite, *flags, "train").returncode == 0
    assert re.findall(r"<b>(\w+)</b>: \d+ rows", (tmp_path / "r.html").read_text()) == ["train"]


@pytest.mark.parametrize("width", [340, 760, 1400])
def test_nothing_sticks_out_at_any_width(compared, visit, width):
    page = visit(compared[0], width)
    page.evaluate("document.querySelectorAll('details:not([open]) summary').forEach(each => each.click())")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_document_with_markup_shows_as_text(tmp_path, visit):
    texts = ({"text": " ".join(f"Entry {n * 100 + k} of log {n} reads {MARKUP}." for k in range(30))} for n in range(9))
    (tmp_path / "docs.jsonl").write_text("\n".join(map(json.dumps, texts)))
    corpus = {"paths": [tmp_path / "docs.jsonl"], "holdout": 0}
    config = {"corpus": corpus, "tasks": ["needle"], "splits": {"train": {"rows": 2, "lengths": ["1k"]}}}
    longgen.generate(config, out=tmp_path / "d")
    longgen.report(tmp_path / "d", out=tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    assert MARKUP in page.locator(".prompt").first.inner_text()
    assert (page.title(), page.locator("script").count(), page.locator("img").count()) == ("d · longgen report", 2, 0)


def test_long_rows_make_a_small_page(tmp_path, visit):
    tasks = [{"name": "needle", "source": "world"}, "ordinal_recall"]
    longgen.generate({"tasks": tasks, "splits": {"test": {"rows": 2, "lengths": ["128k"]}}}, out=tmp_path / "d")
    result = longgen.report(tmp_path / "d", out=tmp_path / "report.html", window="100k", audit=0, prompt_tokens=0)
    assert result["bytes"] < 50_000
    assert "window of 100k: 2 rows are over it" in visit(tmp_path / "report.html").inner_text("#dataset")


def test_a_faulty_dataset_shows_as_failed(suite, tmp_path):
    copy = shutil.copytree(suite, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["splits"]["test"]["rows"] += 1
    save_manifest(copy, manifest)
    longgen.report(copy, out=tmp_path / "report.html", audit=2)
    assert "FAILED: hashes 1" in (tmp_path / "report.html").read_text()


def test_a_report_never_replaces_another_kind_of_file(suite, cli):
    done = cli("report", suite, "--out", suite / "manifest.json")
    assert done.returncode == 2 and open_dataset(suite).n_rows("test") == 54
