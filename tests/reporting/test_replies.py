"""The report's list of replies, in Chromium."""

import json
import re

import pytest
from evaluation.suite import gold, write_predictions
from reporting.browsing import MARKUP, choose, evidence_of, read_lines, settle

import longgen
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset

THINKING = "Let me go through the documents once more. " * 60 + "\n\n"


def test_from_eval_to_the_evidence_for_one_models_mistakes_on_one_task(suite, rows, oracle, cli, visit, tmp_path):
    mistaken = {row["id"]: row for row in rows if row["task"] == "multi_hop" and row["target_tokens"] > 2048}
    wrong = {own: f"{THINKING}Answer: ZZ-{n:04}" for n, own in enumerate(mistaken)}
    for name, replies in {"careless": wrong | {rows[0]["id"]: MARKUP}, "other": {}}.items():
        oracle.replies = {row["id"]: "Answer: no" if name == "other" else gold(row) for row in rows} | replies
        flags = ["--model", "m", "--name", name, "--base-url", oracle.url, "--window", "8k"]
        assert cli("eval", suite, *flags, "--out", tmp_path / name).returncode == 0
    file = tmp_path / "report.html"
    assert cli("report", suite, tmp_path / "careless", tmp_path / "other", "--out", file, "--audit", 0).returncode == 0

    page = visit(file)
    choose(page, model="careless", task="multi_hop")
    lines = read_lines(page)
    assert [line["id"] for line in lines] == list(mistaken) and len(lines) == 4
    for line in lines:
        row = mistaken[line["id"]]
        assert line["evidence"] == evidence_of(row) and len(row["evidence"]) > 1
        assert line["question"] == [Row(row).question] and line["gold"] == [gold(row).removeprefix("Answer: ")]
        assert line["replies"] == [wrong[row["id"]]] and line["read"] == [wrong[row["id"]][-7:]]
        for span in row["evidence"]:
            above = re.findall(r"^\[Document .*", row["prompt"][0]["content"][: span["start"]], re.MULTILINE)
            assert above[-1] in line["headers"]
    choose(page, length="3k")
    assert len(read_lines(page)) == 2
    choose(page, length="all", status="right")
    assert len(read_lines(page)) == 2
    choose(page, task="all", status="all")
    reached = []
    for _ in range(3):
        reached += read_lines(page)
        page.evaluate("document.getElementById('next').click()")
        settle(page)
    assert [line["id"] for line in reached] == [row["id"] for row in rows]
    assert reached[0]["replies"] == [MARKUP] and page.locator("img").count() == 0


@pytest.fixture(scope="module")
def failed(suite, rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("failed")
    replies = {row["id"]: {"prediction": "", "error": "unavailable", "detail": "HTTP 503"} for row in rows}
    file = write_predictions(folder / "down.jsonl", replies)
    result = longgen.report(suite, file, out=folder / "report.html", audit=0, prompt_tokens="20k")
    return folder / "report.html", result


def test_a_run_whose_requests_all_failed_says_so(failed, visit):
    page = visit(failed[0])
    assert "No reply at all. Scored 0: request failed (54)" in page.inner_text(".headline")
    assert page.inner_text("#reply-count").startswith("54 of 54 answers: request failed (54)")
    assert read_lines(page)[0]["detail"] == ["HTTP 503"]


def test_a_fold_opens_to_the_prompt_or_says_that_the_page_lacks_it(failed, visit, rows):
    page = visit(failed[0])
    lines = read_lines(page)
    kept = [all(fold.startswith("Show ") for fold in line["folds"]) for line in lines]
    assert any(kept) and not all(kept) and "Raise --prompt-tokens" in failed[1]["notes"][0]
    for n, (line, row) in enumerate(zip(lines, rows, strict=False)):
        assert line["evidence"] == evidence_of(row)
        shown = page.locator("#reply-list .prompt").nth(n).locator(".line").all_text_contents()
        folded = sum(int(re.search(r"[\d,]+", fold)[0].replace(",", "")) for fold in line["folds"])
        assert len("".join(shown)) + folded == sum(len(message["content"]) for message in row["prompt"])
    prompt = page.locator("#reply-list .prompt").nth(n := kept.index(True))
    for left in reversed(range(len(lines[n]["folds"]))):
        prompt.locator("button").last.click()
        prompt.locator("button").nth(left).wait_for(state="detached")
    assert "".join(prompt.locator(".line").all_text_contents()) == "".join(own["content"] for own in rows[n]["prompt"])


def test_the_menus_and_the_lists_agree_after_back(failed, visit):
    def shown():
        settle(page)
        return [
            (page.input_value(f"[name={menu}]"), set(page.locator(f"{own} summary b").all_inner_texts()))
            for menu, own in (("task", "#reply-list"), ("sample", "#row-list"))
        ]

    page = visit(failed[0])
    choose(page, sample="needle", task="timeline")
    before = shown()
    assert before == [("timeline", {"timeline"}), ("needle", {"needle"})]
    page.click("nav a[href='#dataset']")
    page.goto("about:blank")
    page.go_back()
    assert shown() == before
    page.click("#models a[href*='task=aggregation&length=3k']")
    page.wait_for_selector("#reply-list b:text('aggregation')")
    assert shown()[0] == ("aggregation", {"aggregation"}) and len(read_lines(page)) == 2
    page.go_back()
    page.wait_for_selector("#reply-list b:text('timeline')")
    assert shown() == before


def test_each_question_of_a_row_has_its_own_evidence_and_every_sample(tmp_path, visit):
    task = {"name": "needle", "source": "world", "per_context": 2, "unanswerable": 0}
    longgen.generate({"tasks": [task], "splits": {"test": {"rows": 1, "lengths": ["2k"]}}}, out=tmp_path / "d")
    row = Row(next(open_dataset(tmp_path / "d").rows("test")))
    first, second = row.gold.answer
    replies = [row.reply, f"Answer 1: {first}\nAnswer 2: {first}"]
    lines = (json.dumps({"id": row.id, "sample": n, "prediction": reply}) for n, reply in enumerate(replies))
    (tmp_path / "p.jsonl").write_text("\n".join(lines))
    longgen.report(tmp_path / "d", tmp_path / "p.jsonl", out=tmp_path / "r.html", audit=0)
    (line,) = read_lines(visit(tmp_path / "r.html"))
    assert (line["question"], line["tag"]) == ([row.questions[1].text], ["1 of 2 right"])
    assert line["evidence"] == evidence_of(row.columns, row.questions[1].evidence)
    assert (line["read"], line["replies"], line["given"]) == ([first, second], replies[::-1], [first])


def test_hebrew_runs_from_right_to_left_line_by_line(suite, rows, tmp_path, visit):
    reply = "KD-4821 הוא הקוד שמופיע במסמך השלישי.\nThe name is אבי.\nAnswer: ZZ-0000"
    file = write_predictions(tmp_path / "p.jsonl", {rows[0]["id"]: reply})
    longgen.report(suite, file, out=tmp_path / "r.html", audit=0, samples=0, prompt_tokens=0)
    lines = visit(tmp_path / "r.html").locator(".reply .line")
    assert lines.evaluate_all("lines => lines.map(own => getComputedStyle(own).direction)") == ["rtl", "ltr", "ltr"]
