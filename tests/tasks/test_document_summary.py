"""`document_summary` on the starter corpus, with a fault planted for each check."""

import json

import pytest
from inference.fault_server import Says, last_text
from inference.scripts import config, evidence, reasons, recount, rows_of, summarises

from longgen import generate


@pytest.mark.parametrize("documents", [1, 3])
def test_an_8k_model_labels_a_128k_row_and_reads_all_of_its_sources(serve, tmp_path, tokenizer, documents):
    server = serve(summarises, window=8192)
    task = {"name": "document_summary", "documents": documents}
    assert generate(config(server, task, rows=1, lengths=["128k"]), out=tmp_path / "out")["ok"]
    [row] = rows_of(tmp_path / "out")
    assert len(evidence(row)) == documents and min(map(tokenizer.count, evidence(row))) > 8192
    parts = [
        text.split("\n\n", 1)[1].rpartition("\n\n")[0] for text in map(last_text, server.seen) if text[:4] == "From"
    ]
    for text in evidence(row):
        own = sorted((part for part in parts if part in text), key=text.index)
        assert " ".join(own).split() == text.split()
    assert row["completion"][0]["content"] == json.loads(row["answer"]) == summarises(server.seen[-1]).content
    assert 131072 - 327 <= row["n_tokens"] == recount(row, tokenizer) <= 131072


SUMMARY_FAULTS = {
    "figure": (lambda text: Says(f"{text} It cost 987,654,321 dollars."), "ungrounded"),
    "name": (lambda text: Says(f"{text} Zanzibar agreed."), "ungrounded"),
    "off the subject": (lambda _: Says("whisk eggs butter sugar flour " * 4), "ungrounded"),
    "short": (lambda _: Says("the country."), "length"),
    "long": (lambda text: Says(text * 20), "length"),
    "loop": (lambda text: Says(f"{text} {text}"), "repeats"),
    "cut": (lambda text: Says(text, "length"), "cut"),
    "null": (lambda _: Says(None), "empty"),
    "surrogate": (lambda text: Says(f"{text} \ud83d"), "unparsed"),
}


@pytest.mark.parametrize(("fault", "reason"), SUMMARY_FAULTS.values(), ids=SUMMARY_FAULTS)
def test_a_faulty_summary_is_dropped(serve, tmp_path, fault, reason):
    server = serve(lambda body: fault(summarises(body).content))
    made = config(server, "document_summary", rows=1, lengths=[4096], draws=1)
    assert reasons(made, tmp_path / "out") == {reason}
    assert len(server.seen) == 3


def test_an_invention_in_a_note_goes_no_further(serve, tmp_path):
    def script(body):
        text = summarises(body).content
        return Says(f"{text} Zanzibar agreed." if last_text(body).startswith("From") else text)

    server = serve(script)
    task = {"name": "document_summary", "chunk": 1024}
    assert generate(config(server, task, rows=1, lengths=[4096]), out=tmp_path / "out")["ok"]
    assert len(server.seen) > 2 and not any("Zanzibar" in last_text(body) for body in server.seen)
