"""`documents` with `questions`: plain text in which each question follows its evidence."""

import pytest
from inference.teacher import PASSAGE, Teacher, taught
from interleaved import Made, corpus_of, with_record
from making import all_rows

import longgen
from longgen.core.interleaving import questions_in, text_at
from longgen.core.rows import Row
from longgen.generation.config import load_config


def documents(name, folder, rows=8, lengths=("6k",), questions=5):
    task = {"name": "documents", "questions": questions, "tasks": [name]}
    return Made(task, corpus_of(name, folder), rows, lengths).proved()


@pytest.fixture(scope="module")
def on_addresses(tmp_path_factory):
    return documents("quote", tmp_path_factory.mktemp("none"), 24, ["16k"], 8)


@pytest.mark.parametrize("name", ["clauses", "figures", "speakers", "versions", "mentions", "table_qa", "needle"])
def test_rows_are_plain_text_whose_answers_are_proved(name, tmp_path):
    for row in documents(name, tmp_path, 3).rows:
        assert (row.task, row.kind, row.prompt) == ("documents", "document", []) and len(questions_in(row)) >= 2
        assert row.text.endswith(text_at(row, questions_in(row)[-1]["reply"])) and "[End of documents]" not in row.text


def test_most_questions_are_far_from_their_evidence_and_some_stand_before_the_end(on_addresses):
    questions = on_addresses.questions()
    distances = [
        (own["asked"][1] - own["evidence"][-1][2]) / len(row.text) for row, own in questions if own["evidence"]
    ]
    assert len(questions) == 8 * 24 and min(distances) > 0 and sorted(distances)[len(distances) // 3] > 0.2
    stretches = [len(row.meta.interleaved["context"][0][1]) for row in on_addresses.rows]
    assert min(stretches) == 1 and max(stretches) > 2
    labels = {row.text[: questions_in(row)[0]["asked"][1]].rpartition("\n")[2] for row in on_addresses.rows}
    assert len(labels) >= 4


def test_printed_questions_are_not_in_the_voice_of_a_chat(on_addresses):
    assert not any(own["in_full"].startswith(("I ", "One of the")) for _, own in on_addresses.questions())


def test_a_question_is_proved_against_only_the_text_before_it(on_addresses):
    row = next(row for row in on_addresses.rows if len(row.meta.interleaved["context"][0][1]) > 1)
    first = questions_in(row)[0]
    late = next(own for own in questions_in(row) if own["evidence"] and own["evidence"][0][1] > first["asked"][1])
    swapped = {key: late[key] for key in ("in_full", "answer", "evidence", "meta")}
    faults = on_addresses.faults(with_record(row, lambda record: record["questions"][0].update(swapped)))
    assert "question 1 stands before its evidence" in faults["order"] and "answer" in faults


def test_the_tasks_that_suit_the_corpus_share_the_rows_with_plain_documents(tmp_path):
    tasks = [{"name": "documents", "weight": 1}, {"name": "documents", "questions": 4, "weight": 3}]
    config = {
        "corpus": corpus_of("clauses", tmp_path),
        "tasks": tasks,
        "splits": {"train": {"rows": 12, "lengths": "4k"}},
    }
    manifest = longgen.generate(config, out=tmp_path / "d", workers=1)["manifest"]
    rows = list(map(Row, all_rows(tmp_path / "d")))
    askers = [row.meta.interleaved["asked_by"]["task"] for row in rows if row.meta.interleaved]
    assert manifest["form"] == "text" and len(askers) == 9 and askers.count("clauses") > 4
    assert load_config(manifest["config"]).model_dump(mode="json") == manifest["config"]
    report = longgen.verify(tmp_path / "d", workers=1)
    assert report["ok"] and report["resolved"] == 9


def test_a_task_that_the_held_out_side_does_not_suit_stays_in_train(tmp_path):
    paths = [
        {"path": corpus_of("clauses", tmp_path)["paths"][0], "held_out": []},
        *corpus_of("speakers", tmp_path)["paths"],
    ]
    tasks, size = ["documents", {"name": "documents", "questions": 3}], {"rows": 6, "lengths": "4k"}
    config = {"corpus": {"paths": paths, "holdout": 0.4}, "tasks": tasks, "splits": {"train": size, "test": size}}
    assert any(
        "clauses gives its share of 'test'" in note for note in longgen.generate(config, out=tmp_path / "d")["notes"]
    )
    assert longgen.verify(tmp_path / "d", workers=1)["ok"]


@pytest.mark.parametrize("form", ["in_text", "turns", "hidden"])
def test_a_teachers_questions_take_every_form(form, serve, tmp_path):
    asker = {"name": "grounded_qa", "passage": PASSAGE, "unanswerable": 0}
    config = taught(serve(Teacher()), tmp_path, asker, rows=3, lengths=["8k"])
    config["tasks"] = {
        "in_text": [{"name": "documents", "questions": 3, "tasks": [asker]}],
        "turns": [asker | {"per_context": 3, "format": {"turns": True, "cite": True, "answer": "prose"}}],
        "hidden": [asker | {"hidden_question": True}],
    }[form]
    assert longgen.generate(config, out=tmp_path / "d")["ok"]
    report = longgen.verify(tmp_path / "d")
    assert report["ok"] and report["proofs"] == {"checked": 3}
    assert {Row(row).meta.interleaved["kind"] for row in all_rows(tmp_path / "d")} == {form}
    assert form != "in_text" or not any("“" in row["text"] for row in all_rows(tmp_path / "d"))
