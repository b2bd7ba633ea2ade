"""`document_summary` on made-up logs, with a fault planted for each check."""

import json

import pytest
from inference.scripts import reasons, rows_of
from inference.teacher import Teacher, taught

from longgen import InputError, generate, preview, verify
from longgen.core.rows import Row

WHOLE = {"name": "document_summary", "forms": ["document"]}


@pytest.mark.parametrize("documents", [1, 3])
def test_a_summary_has_a_rubric_and_its_documents_are_whole(serve, tmp_path, documents):
    made = taught(serve(Teacher()), tmp_path, WHOLE | {"documents": documents}, rows=2, lengths=["16k"])
    assert generate(made, out=tmp_path / "out")["ok"] and verify(tmp_path / "out")["ok"]
    logs = [json.loads(line)["text"] for line in (tmp_path / "logs.jsonl").read_text().splitlines()]
    for row in map(Row, rows_of(tmp_path / "out")):
        quotes = [quote for point in row.gold.scoring["rubric"] for quote in point["quotes"]]
        assert all(log in row.prompt[0]["content"] for log in logs if any(quote in log for quote in quotes))
        assert sum(log in row.prompt[0]["content"] for log in logs) >= documents and row.reply == row.gold.answer


def test_a_document_that_is_longer_than_the_row_is_asked_about_by_subject(serve, tmp_path):
    server = serve(Teacher())
    assert generate(taught(server, tmp_path, "document_summary", rows=3, lengths=["2k"]), out=tmp_path / "out")["ok"]
    assert {Row(row).meta.difficulty["form"] for row in rows_of(tmp_path / "out")} == {"subject"}
    with pytest.raises(InputError, match="no 1 whole document"):
        preview(taught(server, tmp_path, WHOLE, lengths=["2k"]))


FAULTS = {
    "figure": (lambda text: f"{text} It cost 987,654,321 dollars.", "ungrounded"),
    "short": (lambda _: "A canal.", "length"),
    "long": (lambda text: text * 20, "length"),
    "loop": (lambda text: f"{text} {text}", "repeats"),
    "empty": (lambda _: "", "unparsed"),
}


@pytest.mark.parametrize(("fault", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_summary_is_dropped(serve, tmp_path, fault, reason):
    server = serve(Teacher(write=lambda reply, _: reply | {"answer": fault(reply["answer"])}))
    assert reasons(taught(server, tmp_path, WHOLE, rows=1, lengths=["8k"]), tmp_path / "out") == {reason}
