import itertools
import json
import shutil

import pytest
from making import all_rows, label_faults, make_rows, tamper

import longgen
from longgen.core.rows import Row

TASKS = [
    {"name": "needle", "unanswerable": 0.3},
    {"name": "multi_hop", "worked": True, "per_context": 2},
    {"name": "needle", "per_context": 2},
    "ordinal_recall",
    {"name": "summarisation", "source": "world"},
]
SPLITS = {"train": {"rows": 5, "lengths": ["2k"]}, "test": {"rows": 5, "lengths": ["2k"], "reserve": 600}}
SYSTEM = "You are a careful reader."


def generated(folder, **format):
    result = longgen.generate({"tasks": TASKS, "splits": SPLITS, "format": format}, out=folder, workers=1)
    assert result["ok"]
    return [Row(row) for row in all_rows(folder)]


@pytest.fixture(scope="module")
def asked_twice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats") / "twice"
    generated(folder, system=SYSTEM, question="both")
    return folder


@pytest.mark.parametrize(("question", "chat"), list(itertools.product(["first", "last", "both"], [True, False])))
def test_every_format_verifies_and_asks_where_it_says(tmp_path, question, chat):
    rows = generated(tmp_path / "out", system=SYSTEM, question=question, chat=chat)
    report = longgen.verify(tmp_path / "out", workers=1)
    assert report["ok"] and not report["faults"]
    for row in rows:
        text = "\n\n".join(message["content"] for message in row.prompt)
        body = text.removeprefix(f"{SYSTEM}\n\n").removeprefix("User: ").removesuffix(row.format.answer_prefix).strip()
        assert text.startswith(SYSTEM) and row.system == SYSTEM and row.intro in row.context[0]["content"]
        assert body.startswith(row.question) == (question != "last")
        assert body.endswith(row.question) == (question != "first")
        assert all(own.text in row.question for own in row.questions)
        assert isinstance(row.columns["prompt"], str) == isinstance(row.columns["completion"], str) == (not chat)


def test_evidence_is_the_same_text_in_every_format():
    def evidence(task, **format):
        rows = [Row(row) for row, _ in make_rows(task, 3, format=format)]
        return [[row.prompt[s["message"]]["content"][s["start"] : s["end"]] for s in row.evidence] for row in rows]

    for task in ("needle", "ordinal_recall"):
        assert evidence(task) == evidence(task, system=SYSTEM, question="first", chat=False)
        assert evidence(task) == evidence(task, system=SYSTEM, question="both") and any(evidence(task))


def test_a_question_on_real_text_is_proved_in_another_format():
    rows = make_rows({"name": "mentions", "per_context": 2}, 2, ("4k",), format={"question": "first", "chat": False})
    assert not any(label_faults(row, prompt) for row, prompt in rows)


def test_the_answer_prefix_depends_on_the_task_and_never_on_the_gold():
    def prefixes(**task):
        rows = [
            Row(r) for r, _ in make_rows({"name": "needle", "unanswerable": 0.5, **task}, 6, format={"chat": False})
        ]
        assert all(row.columns["prompt"].endswith(row.format.answer_prefix or "\n") for row in rows)
        assert all(row.with_reply(row.reply).columns == row.columns for row in rows)
        return {row.format.answer_prefix for row in rows}

    assert (prefixes(), prefixes(per_context=2), prefixes(worked=True)) == ({"Answer:"}, {"Answer 1:"}, {""})


def test_working_is_the_steps_before_the_answer():
    task = {"name": "multi_hop", "unanswerable": 0}
    for more in ({}, {"per_context": 2}):
        (worked, _), (bare, _) = (make_rows({**task, **more, "worked": own}, 1)[0] for own in (True, False))
        assert Row(worked).reply == f"{Row(worked).working}\n\n{Row(bare).reply}" and not Row(bare).working


def _change_the_first_question(row):
    row["prompt"][1]["content"] = "X" + row["prompt"][1]["content"][1:]


def _move_evidence_to_the_system_prompt(row):
    row["evidence"][0] = {"message": 0, "start": 0, "end": 3}


def _change_the_gold(row):
    row["answer"] = json.dumps("nothing like it")


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        (_change_the_first_question, "arranged as its format says"),
        (_move_evidence_to_the_system_prompt, "outside the documents"),
        (_change_the_gold, "the stored answer is"),
    ],
)
def test_verify_finds_a_planted_fault(asked_twice, tmp_path, change, detail):
    copy = shutil.copytree(asked_twice, tmp_path / "copy")
    tamper(copy, "train", lambda rows: change(next(row for row in rows if row["task"] == "ordinal_recall")))
    report = longgen.verify(copy, workers=1)
    assert not report["ok"] and detail in json.dumps(report["faults"])


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"format": {"reasoning": "think"}}, "no place for reasoning"),
        ({"format": {"reasoning": "think", "chat": False}}, "no reasoning field"),
        ({"format": {"system": "Stop at <|im_end|>."}}, "special token"),
        ({"format": {"system": "Hi."}, "chat_template": "{{ messages[-1].content }}"}, "takes no system prompt"),
        ({"format": {"chat": False}, "chat_template_kwargs": {"a": 1}}, "no chat template is used"),
        ({"chat_template_kwargs": {"tokenize": False}}, "argument of transformers"),
        ({"chat_template_kwargs": {"a": {}}}, "must be a text"),
        ({"format": {"question": "first"}, "tasks": ["documents"]}, "have no prompt"),
    ],
)
def test_a_format_that_cannot_work_is_refused(more, message):
    with pytest.raises(longgen.InputError, match=message):
        longgen.preview({"tasks": ["needle"], "splits": {"train": SPLITS["train"]}, **more})
