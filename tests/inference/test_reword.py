"""`reword: true`: a model's words for a program's question, whose proof still runs."""

from collections import defaultdict

import pytest
from inference.scripts import config, reasons, rows_of
from inference.teacher import Teacher
from making import PLANTED, SYNTHESIS, label_faults
from real_text import ON_STRUCTURE, REAL_TEXT, corpus_for
from structured import STRUCTURED, material_for

from longgen import InputError, generate, preview, verify
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset
from longgen.verification.prompts import PromptReader


@pytest.mark.parametrize("task", [*PLANTED, *SYNTHESIS, *REAL_TEXT, *ON_STRUCTURE, *STRUCTURED])
def test_every_proved_task_is_reworded_and_still_proved(serve, tmp_path, task):
    made = config(serve(Teacher()), {"name": task, "reword": True}, rows=4, lengths=["6k"])
    made["tasks"].append({"name": task, "reword": True, "per_context": 2, "format": {"answer": "prose"}})
    if task not in (*PLANTED, *SYNTHESIS):
        made["corpus"] = (material_for if task in STRUCTURED else corpus_for)(task, tmp_path)
    assert generate(made, out=tmp_path / "out")["ok"]
    checked = verify(tmp_path / "out", corpus=[] if task == "reconstruction" else None)
    assert (
        checked["ok"] and checked["proofs"] == {"checked": 4} and (checked["resolved"] >= 2 or task == "classification")
    )
    for row in map(Row, rows_of(tmp_path / "out")):
        assert all("backwards" in text for text in row.question_texts) and row.answer_source != "model:teacher"


def test_a_wrong_gold_is_still_found_and_a_pair_has_one_wording(serve, tmp_path):
    task = {"name": "needle", "reword": True, "unanswerable": 0}
    generate(config(serve(Teacher()), task, rows=8, lengths=["2k", "4k"], paired=True), out=tmp_path / "out")
    pairs, reader = defaultdict(set), PromptReader(open_dataset(tmp_path / "out").wording())
    for row in rows_of(tmp_path / "out"):
        pairs[row["pair_id"]].add(Row(row).question)
        assert "answer" in label_faults(row | {"answer": '"ZZ-0000"'}, reader.read(Row(row))[1])
    assert [len(wordings) for wordings in pairs.values()] == [1] * 4


FAULTS = {
    "keeps the name": ({"reword": lambda r, _: r | {"question": f"{r['question']} {r['replaced']}?"}}, "copied"),
    "replaces nothing": ({"reword": lambda r, _: r | {"replaced": "zeppelin"}}, "unparsed"),
    "declines": ({"reword": lambda *_: {"question": ""}}, "declined"),
    "describes another": ({"resolve": lambda r, _: r | {"answer": "Zanzibar"}}, "unconfirmed"),
    "describes several": ({"resolve": lambda r, _: r | {"verdict": "ambiguous"}}, "ambiguous"),
    "asks something else": ({"equate": lambda r, _: r | {"same": False}}, "changed"),
    "has the answer": (
        {"reword": lambda r, text: r | {"question": f"{r['question']} {text.replace(r['replaced'], '')}"}},
        "given_away",
    ),
}


@pytest.mark.parametrize(("fault", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_rewording_is_dropped(serve, tmp_path, fault, reason):
    task = {"name": "needle", "source": "world", "reword": True, "unanswerable": 0}
    assert reason in reasons(config(serve(Teacher(**fault)), task, rows=1, draws=2), tmp_path / "out")


def test_only_a_proved_task_can_be_reworded(serve):
    with pytest.raises(InputError, match="questions that code proves"):
        preview(config(serve(Teacher()), {"name": "grounded_qa", "reword": True}))
