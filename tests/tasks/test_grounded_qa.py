"""`grounded_qa` on the starter corpus, with a fault planted for each check."""

import json
from collections import defaultdict

import pytest
from inference.fault_server import Says
from inference.scripts import Examiner, config, evidence, failures, reasons, recount, rows_of

from longgen import generate, preview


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
