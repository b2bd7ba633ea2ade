"""Every task writes prose and JSON that `verify` accepts, and that earn full marks only for their own gold."""

import json
import re
from pathlib import Path

import pytest
from inference.scripts import rows_of
from inference.teacher import Teacher, taught
from making import PLANTED, SYNTHESIS, WORDS, all_rows, babble, label_faults, make_rows, score_row
from real_text import ON_STRUCTURE, REAL_TEXT, corpus_for, revisions
from structured import STRUCTURED, material_for

import longgen
from longgen.core.rows import Row
from longgen.tasks.registry import find_task
from longgen.wording.files import load_wording

EXAMPLES = Path(__file__).parents[2] / "examples"
FORMS = ("prose", "json")
MULTILINGUAL = (*ON_STRUCTURE, *REAL_TEXT, "revisions", *STRUCTURED)
LANGUAGES = sorted(name.removeprefix("languages/") for name in load_wording() if name.startswith("languages/"))


@pytest.fixture(scope="module")
def rows_for(tmp_path_factory):
    """Makes a task's rows on material that suits it. `revisions` is `versions` on real revisions."""
    corpora = {}

    def make(case, form, rows=7, options=None, language="en", **entry):
        name = "versions" if case == "revisions" else case
        if case not in corpora:
            folder, write = tmp_path_factory.mktemp(case), material_for if case in STRUCTURED else corpus_for
            corpora[case] = revisions(folder) if case == "revisions" else write(case, folder)
        settings = {"corpus": corpora[case], "language": language, "format": {"answer": form}}
        return make_rows({"name": name, **entry}, rows, ["6k"], options=options, **settings)

    return make


def assert_sound(rows):
    for row, prompt in rows:
        assert not label_faults(row, prompt), Row(row).reply
        assert not re.search(r"Answer( \d)?:|semicolon|\{\{", Row(row).question + Row(row).reply)


@pytest.mark.parametrize(
    "entry", [{}, {"worked": True}, {"per_context": 2}, {"worked": True, "per_context": 2}], ids=str
)
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [*MULTILINGUAL, *PLANTED, *SYNTHESIS])
def test_rows_verify(rows_for, case, form, entry):
    rows = rows_for(case, form, rows=3 if entry else 7, **entry)
    assert_sound(rows)
    for row, _ in rows:
        assert 6 * 1024 - 64 <= row["n_tokens"] <= 6 * 1024
        assert form == "prose" or isinstance(json.loads(Row(row).reply), dict)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("case", [*MULTILINGUAL, *PLANTED, *SYNTHESIS])
def test_the_completion_of_another_row_does_not_pass(rows_for, case, form):
    rows = [row for row, _ in rows_for(case, form)]
    pairs = [(row, other) for row in rows for other in rows if str(Row(other).gold.answer) not in row["answer"]]
    pairs = [(row, other) for row, other in pairs if str(Row(row).gold.answer) not in other["answer"]]
    assert pairs
    for row, other in pairs:
        if row["answer"] != other["answer"] and "aliases" not in Row(row).gold.scoring:
            assert score_row(row, Row(other).reply).value < 1, (row["answer"], Row(other).reply)


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
@pytest.mark.parametrize("case", MULTILINGUAL)
def test_other_languages(rows_for, case, language):
    assert_sound(rows_for(case, "prose", rows=5, language=language))
    assert_sound(rows_for(case, "prose", rows=1, language=language, per_context=2, worked=True))
    assert_sound(rows_for(case, "json", rows=1, language=language, per_context=2))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("form", FORMS)
def test_a_question_with_no_answer(rows_for, form, language):
    rows = rows_for("mentions", form, language=language, forms=["which", "both", "without"], unanswerable=1)
    if language == "en":
        rows += [pair for name in ("needle", "multi_hop") for pair in rows_for(name, form, unanswerable=1)]
    assert_sound(rows)
    for row, _ in rows:
        assert row["answer"] == "null" and "**" not in Row(row).reply
        assert score_row(row, "It is **3**." if form == "prose" else '{"answer": 3}').value == 0


@pytest.mark.parametrize("case", ["quote", "mentions", "speakers", "table_qa", "aggregation", "entity_tracking"])
def test_the_format_changes_no_gold_of_a_paired_split_and_keeps_within_the_reserve(rows_for, case, tokenizer):
    made = {form: rows_for(case, form, 4, {"paired": True, "reserve": 1024}) for form in ("line", *FORMS)}
    for form in FORMS:
        assert_sound(made[form])
        for (row, _), (line, _) in zip(made[form], made["line"], strict=True):
            asking = tokenizer.count_row(Row(row), prompt_only=True)
            assert 5 * 1024 - 64 <= asking <= 5 * 1024 and row["n_tokens"] - asking <= 1024
            assert row["answer"] == line["answer"]


@pytest.mark.parametrize("case", ["quote", "mentions", "speakers", "revisions", "table_qa", "code_qa", "tool_log"])
def test_prose_names_a_source_by_its_title_in_varied_wording(rows_for, case):
    replies = [Row(row).reply for row, _ in rows_for(case, "prose", rows=14)]
    assert sum(bool(re.search(r"\*[^*]+\* \(\**Document \d", reply)) for reply in replies) >= 10
    assert len({re.sub(r"[^a-z ]+|“.*?”|\*.*?\*|`.*?`", "", reply)[:30] for reply in replies}) >= 4


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("worked", [False, True])
@pytest.mark.parametrize(
    ("folder", "task"), [("real_text_task", "largest_figure:LargestFigure"), ("custom_task", "heaviest:Heaviest")]
)
def test_a_task_with_no_prose_of_its_own(monkeypatch, folder, task, form, worked):
    monkeypatch.syspath_prepend(EXAMPLES / folder)
    rows = make_rows({"name": task, "worked": worked}, 4, ["4k"], format={"answer": form})
    assert find_task(task).overrides("derive")
    assert_sound(rows)
    assert form == "json" or all("**" in Row(row).reply and "Document " in Row(row).reply for row, _ in rows)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("task", ["grounded_qa", "history", "conflicts", "document_summary"])
def test_a_teachers_tasks(serve, tmp_path, task, form):
    made = taught(serve(Teacher()), tmp_path, task, rows=10, lengths=["8k"]) | {"format": {"answer": form}}
    made["tasks"].append(made["tasks"][0] | {"per_context": 2, "worked": task != "document_summary"})
    longgen.generate(made, out=tmp_path / "out")
    assert longgen.verify(tmp_path / "out")["ok"]
    for row in rows_of(tmp_path / "out"):
        assert score_row(row, Row(row).reply).value == 1 and "Answer:" not in Row(row).question
        if form == "prose" and task != "document_summary" and row["evidence"] and len(Row(row).questions) == 1:
            quotes = re.findall("“(.*?)”", Row(row).reply)
            assert quotes and all(quote in row["prompt"][0]["content"] for quote in quotes)


@pytest.mark.parametrize("form", FORMS)
def test_a_users_questions(tmp_path, form):
    text = "Lock {0} was built of stone. It opens at {1}. The {2}."
    times = ["dawn", "noon", "half past nine"] * 10
    documents = [
        {"id": f"d{n}", "title": f"Lock {n}", "text": text.format(n, time, babble(WORDS, 150, n))}
        for n, time in enumerate(times)
    ]
    questions = [
        {"question": f"When does lock {n} open?", "answer": time, "doc_id": f"d{n}"} for n, time in enumerate(times)
    ]
    for name, records in (("documents", documents), ("questions", questions)):
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    corpus = {"paths": [str(tmp_path / "documents.jsonl"), str(tmp_path / "questions.jsonl")], "holdout": 0}
    rows = make_rows("document_qa", 4, ["2k"], corpus=corpus, format={"answer": form})
    assert_sound(rows)
    for row in (Row(row) for row, _ in rows):
        assert form == "json" or f"“It opens at {row.gold.answer}.”" in row.reply


def test_a_tasks_format_overrides_a_splits_which_overrides_the_configs(tmp_path):
    tasks = ["needle", {"name": "multi_hop", "format": {"answer": "json"}}]
    size = {"rows": 4, "lengths": ["2k"]}
    splits = {"train": size, "test": {**size, "format": {"answer": "line"}}}
    longgen.generate({"tasks": tasks, "splits": splits, "format": {"answer": "prose"}}, out=tmp_path / "out")
    rows = list(map(Row, all_rows(tmp_path / "out")))
    found = {(row.id.partition("-")[0], row.task, row.gold.scoring.get("answer_format", "line")) for row in rows}
    assert found == {
        ("train", "needle", "prose"),
        ("test", "needle", "line"),
        ("train", "multi_hop", "json"),
        ("test", "multi_hop", "json"),
    }
