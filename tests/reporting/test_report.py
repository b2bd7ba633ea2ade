import json
import os
import shutil

import pytest
from evaluation.suite import gold, mixed_replies, write_predictions
from playwright.sync_api import sync_playwright

import longgen
from longgen.core.rows import Row
from longgen.reporting.excerpts import excerpt
from longgen.storage.dataset import open_dataset

MARKUP = '</div></script><script>document.title = "ran"</script><img src="x.png" onerror="alert(1)"> {{ 7 * 7 }} &lt;'
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on the PATH. On Debian: apt-get install chromium"
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET.split(), chromium_sandbox=not root)


@pytest.fixture
def visit(browser):
    """Open a report. The test fails if the page logs anything, or asks for anything but itself."""
    problems = []

    def visit(file, width=1200):
        page = browser.new_page(viewport={"width": width, "height": 800})
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: problems.append(str(what)))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        return page

    yield visit
    assert problems == []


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
    mistake = page.locator("#mistakes details", has_text=rows[0]["id"])
    assert mistake.locator(".wrong").inner_text().startswith(MARKUP)
    assert mistake.locator(".right").inner_text() == gold(rows[0]).removeprefix("Answer: ")
    assert "Passed. 20 of 63 rows" in page.locator("#audit").inner_text()


def test_the_filters_work_and_the_evidence_is_highlighted(compared, visit, suite):
    page = visit(compared[0])
    page.select_option("#rows select", "timeline")
    shown = page.locator("#row-list > details:visible")
    assert set(shown.locator("summary b").all_inner_texts()) == {"timeline"}
    row_id = shown.first.locator("summary small").inner_text().split()[0]
    row = next(row for row in open_dataset(suite).rows(row_id.split("-")[0]) if row["id"] == row_id)
    evidence = [row["prompt"][0]["content"][span["start"] : span["end"]] for span in row["evidence"]]
    assert shown.first.locator("mark").all_text_contents() == evidence
    page.select_option("#mistakes select", label="short")
    assert page.locator("#mistakes details:visible").count() == 0


@pytest.mark.parametrize("width", [340, 760, 1400])
def test_nothing_sticks_out_at_any_width(compared, visit, width):
    assert visit(compared[0], width).evaluate("document.documentElement.scrollWidth") <= width


def test_a_document_with_markup_shows_as_text(tmp_path, visit):
    texts = ({"text": " ".join(f"Entry {n * 100 + k} of log {n} reads {MARKUP}." for k in range(30))} for n in range(9))
    (tmp_path / "docs.jsonl").write_text("\n".join(map(json.dumps, texts)))
    corpus = {"paths": [tmp_path / "docs.jsonl"], "holdout": 0}
    config = {"corpus": corpus, "tasks": ["needle"], "splits": {"train": {"rows": 2, "lengths": ["1k"]}}}
    longgen.generate(config, out=tmp_path / "d")
    longgen.report(tmp_path / "d", out=tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    assert MARKUP in page.locator(".prompt").first.inner_text()
    assert (page.title(), page.locator("script").count(), page.locator("img").count()) == ("d · longgen report", 1, 0)


def test_long_rows_make_a_small_page(tmp_path, visit):
    tasks = [{"name": "needle", "source": "world"}, "ordinal_recall"]
    longgen.generate({"tasks": tasks, "splits": {"test": {"rows": 2, "lengths": ["128k"]}}}, out=tmp_path / "d")
    result = longgen.report(tmp_path / "d", out=tmp_path / "report.html", window="100k", audit=0)
    assert result["bytes"] < 40_000
    assert "window of 100k: 2 rows are over it" in visit(tmp_path / "report.html").inner_text("#dataset")


def test_an_excerpt_accounts_for_every_character(rows):
    for row in rows:
        pieces = list(excerpt(Row(row)))
        shown = sum(len(piece.text) for piece in pieces if piece.kind in ("text", "evidence"))
        folded = sum(int(piece.text.split()[0].replace(",", "")) for piece in pieces if piece.kind == "gap")
        assert shown + folded == sum(len(message["content"]) for message in row["prompt"])
        question = row["prompt"][-1]["content"][slice(*json.loads(row["meta"])["question"])]
        assert pieces[-1].text.endswith(question)


def test_a_damaged_dataset_shows_as_failed(suite, tmp_path):
    copy = shutil.copytree(suite, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    manifest["splits"]["test"]["shards"][0]["sha256"] = "0" * 64
    (copy / "manifest.json").write_text(json.dumps(manifest))
    longgen.report(copy, out=tmp_path / "report.html", audit=2)
    assert "Failed: hashes 1" in (tmp_path / "report.html").read_text()


def test_a_report_never_replaces_another_kind_of_file(suite, cli):
    done = cli("report", suite, "--out", suite / "manifest.json")
    assert done.returncode == 2 and open_dataset(suite).n_rows("test") == 54
