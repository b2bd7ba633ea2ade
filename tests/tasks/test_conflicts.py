"""`conflicts` on made-up logs, each of which gives two depths for one lock."""

import pytest
from inference.scripts import evidence, reasons, rows_of
from inference.teacher import Teacher, taught

from longgen import generate, verify
from longgen.core.rows import Row


def test_real_conflicts_and_notes_with_and_without_one(serve, tmp_path):
    assert generate(taught(serve(Teacher()), tmp_path, "conflicts", rows=6), out=tmp_path / "out")["ok"]
    assert verify(tmp_path / "out")["ok"]
    rows = rows_of(tmp_path / "out")
    assert {Row(row).meta.difficulty["form"] for row in rows} == {"real", "altered", "agreeing"}
    for row in rows:
        form, text = Row(row).meta.difficulty["form"], row["prompt"][0]["content"]
        assert Row(row).meta.altered == ("] Memo\n" in text) == (form != "real")
        assert ("Zanzibar" in text) == ("Zanzibar" in row["answer"]) == (form == "altered")
        assert form != "real" or sum("depth" in quote for quote in evidence(row)) == 2


def with_note(change):
    return lambda reply, _: reply | {"note": change(reply["note"])}


@pytest.mark.parametrize(
    ("form", "fault", "reason"),
    [
        ("altered", with_note(lambda note: note.replace("Zanzibar", "Elsewhere")), "ungrounded"),
        ("altered", lambda reply, _: reply | {"question": reply["question"] + " Zanzibar?"}, "given_away"),
        ("agreeing", with_note(lambda note: f"{note.rpartition(' is ')[0]} is Zanzibar."), "unconfirmed"),
        ("agreeing", with_note(lambda note: f"{note} It cost 987 pounds."), "ungrounded"),
    ],
)
def test_a_faulty_note_is_dropped(serve, tmp_path, form, fault, reason):
    server = serve(Teacher(write=lambda reply, text: fault(reply, text) if reply["question"] else reply))
    made = taught(server, tmp_path, {"name": "conflicts", "forms": [form]}, rows=2)
    assert reasons(made, tmp_path / "out") - {"declined"} == {reason}
