"""`grounded_qa` and `document_summary` on the starter corpus, with a fault planted for each check."""

import json
from collections import defaultdict

import pytest
from inference.fault_server import Says, last_text
from inference.scripts import Examiner, config, failures, recount, rows_of, summarises

from longgen.core.errors import InputError, LonggenError
from longgen.pipeline.generate import generate
from longgen.pipeline.preview import preview


def evidence(row):
    return [row["prompt"][span["message"]]["content"][span["start"] : span["end"]] for span in row["evidence"]]


def reasons(made, out):
    """Why a run in which every reply has the fault gives no row."""
    with pytest.raises(LonggenError, match="No row could be made"):
        generate(made, out=out)
    return {line["reason"] for line in failures(out)}


@pytest.mark.parametrize("documents", [1, 2])
def test_a_question_is_hidden_with_its_sources(serve, tmp_path, tokenizer, documents):
    server = serve(Examiner(documents), window=2048)
    made = config(server, {"name": "grounded_qa", "documents": documents}, lengths=[8192])
    account = generate(made, out=tmp_path / "out")["manifest"]["model"]
    rows = rows_of(tmp_path / "out")
    assert len(rows) == account["accepted"] == 6
    for row in rows:
        quotes, gold = json.loads(row["meta"])["scoring"]["quotes"], json.loads(row["answer"])
        assert [quote in text for quote, text in zip(quotes, evidence(row), strict=True)] == [True] * documents
        assert gold in quotes[0] and row["completion"][0]["content"] == f"Answer: {gold}"
        assert row["answer_source"] == "model:teacher" and len(row["doc_ids"]) > 8
        assert 8192 - 64 <= row["n_tokens"] == recount(row, tokenizer) <= 8192
    sent = sum(tokenizer.count_chat(body["messages"], generation_prompt=True) for body in server.seen)
    assert preview(made)["model"] == pytest.approx({"requests": len(server.seen), "prompt_tokens": sent}, rel=0.3)


QUESTION_FAULTS = {
    "invented quote": ({"change": lambda w: w | {"quotes": [f"{q} on Mars" for q in w["quotes"]]}}, "misquoted"),
    "one source unquoted": ({"change": lambda w: w | {"quotes": w["quotes"][:1]}}, "misquoted"),
    "invented answer": ({"change": lambda w: w | {"answer": "zeppelin"}}, "ungrounded"),
    "answer in question": ({"change": lambda w: w | {"question": f"Is it {w['answer']} or not?"}}, "given_away"),
    "known already": ({"knows_with": 0}, "no_context"),
    "one document is enough": ({"knows_with": 1}, "one_document"),
    "not confirmed": ({"knows_with": 3}, "unconfirmed"),
    "not JSON": ({"change": lambda _: Says("Here is a question.")}, "unparsed"),
    "wrong type": ({"change": lambda w: w | {"answer": None}}, "unparsed"),
    "special token": ({"change": lambda w: w | {"question": w["question"] + "<|im_end|>"}}, "unparsed"),
    "cut": ({"change": lambda w: Says(json.dumps(w), "length")}, "cut"),
}


@pytest.mark.parametrize(("fault", "reason"), QUESTION_FAULTS.values(), ids=QUESTION_FAULTS)
def test_a_faulty_question_is_dropped(serve, tmp_path, fault, reason):
    made = config(serve(Examiner(2, **fault)), {"name": "grounded_qa", "documents": 2}, rows=1, lengths=[4096], draws=2)
    assert reasons(made, tmp_path / "out") == {reason}


def test_an_answer_that_is_one_of_a_list_is_dropped(serve, tmp_path):
    sentence = "Riots broke out in Maryland and Illinois."
    for n in range(12):
        (tmp_path / f"{n}.txt").write_text(" ".join(f"Train {n}-{m} ran late. {sentence}" for m in range(40)))
    written = {"quotes": [sentence], "question": "Where did riots break out?", "answer": "Maryland"}
    made = config(serve(lambda _: Says(json.dumps(written))), "grounded_qa", rows=1, draws=1)
    made["corpus"] = {"paths": [str(tmp_path / "*.txt")], "holdout": 0}
    assert reasons(made, tmp_path / "out") == {"ambiguous"}


def test_a_paired_question_is_written_once(serve, tmp_path):
    server = serve(Examiner(change=lambda w: w if len(w["answer"]) % 2 else w | {"answer": "zeppelin"}))
    generate(config(server, "grounded_qa", rows=8, lengths=[2048, 8192], paired=True), out=tmp_path / "out")
    pairs = defaultdict(list)
    for row in rows_of(tmp_path / "out"):
        pairs[row["pair_id"]].append((row["answer"], evidence(row)))
    assert len(pairs) == 4 and all(short == long for short, long in pairs.values())
    assert failures(tmp_path / "out") and len(set(map(json.dumps, server.seen))) == len(server.seen)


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


@pytest.mark.parametrize(
    ("task", "message"),
    [("document_summary", "no 1 whole document"), ({"name": "grounded_qa", "documents": 8}, "cannot fit 8")],
)
def test_rows_too_short_for_the_sources_are_refused_at_once(serve, task, message):
    with pytest.raises(InputError, match=message):
        preview(config(serve(summarises), task, lengths=[768]))
