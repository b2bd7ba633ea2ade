"""Right answers score 1 and wrong ones 0, in every shape that models give them."""

import json
import random

import pytest
from making import WORDS, babble, make_rows, score_row
from scoring.shapes import HEDGES

import longgen
from longgen.scoring.score import score_reply

CITED = {"value": "1,984", "source": "W-150"}


def score(reply, answer, kind="text", **scoring):
    return score_reply(reply, answer, {"type": kind, **scoring})


@pytest.mark.parametrize(
    ("kind", "answer", "reply"),
    [
        ("number", 48, "Answer: 48 (50 − 2)"),
        ("number", 48, "Answer: 48 (6*8)"),
        ("number", 48, "Answer: 48 = 50 - 2"),
        ("number", 48, "Answer: 48 (Document 3)"),
        ("number", 48, "According to Document 3, the total is 48."),
        ("number", 48, "Answer: 48\n- Invoice A: 30\n- Invoice B: 18"),
        ("number", 48, "Answer: Some invoices were cancelled. The total is 48."),
        ("number", 48, "Answer: 48. Two were cancelled or corrected, but 5 stand."),
        ("number", 48, "Answer: 48\n\nThe answer is based on 3 invoices."),
        ("number", 48, "Answer: 48\n\nWait, let me check. Yes, the answer is correct."),
        ("number", 48, "Answer: 12\nActually, it's 48."),
        ("number", 48, "Answer: 12\nCorrection: 48"),
        ("number", 48, "Answer: 12\nIs that right?\nAnswer: 48"),
        ("number", 48, "Question: How many in May?\nAnswer: 12\nQuestion: In June?\nAnswer: 36\nFinal answer: 48"),
        ("number", 48, "Question: How many are there?\nAnswer: 48"),
        ("number", 48, "48\n\nQuestion: How many are left?\nAnswer: 12"),
        ("number", 48, "Answer: 48\nAnswer: <number>"),
        ("number", 48, "Answer: <48>"),
        ("number", 48, "Answer: 48, not 52"),
        ("number", 48, "Answer: 48 | Confidence: 0.9"),
        ("number", 48, "Answer: 48\n\nIt could have been 52, but that was withdrawn."),
        ("quotation", "We sold 405,638 tons.", "Answer: We sold 405 638 tons. This comes from Document 3."),
        ("document", 7, 'Answer: "7", as Document 3 confirms'),
        ("number", 48, "Answer: ٤٨"),
        ("number", -48, "Answer: –48"),
        ("number", 123456, "Answer: 1,23,456"),
        ("number", 7250, "Answer: \\(\\$7\\,250\\)"),
        ("number", 7250, "Answer: 7'250"),
        ("text", "St. Ives harbour office", "Answer: St. Ives harbour office. It got the letter last."),
        ("text", "the Ash office", "Answer: I checked every record. The place is the Ash office."),
        ("text", "the Ash office", "The lease is currently assigned to the Ash office."),
        ("text", "the Ash office", "On 4 May 2020, the lease was looked after by the Ash office."),
        ("number", 1, "Number of invoices that have not been cancelled: 1"),
        ("cited", CITED, "Answer: 1984\nSource: W-150"),
        ("cited", CITED, "Answer: 1984. Source: W-150"),
        ("cited", CITED, "Answer: 1984 [W-150]\nSource: Document 3"),
        ("set", ["Ash audit", "Elm lease"], "Answer:\n- Ash audit. It came from Ann Lee.\n- Elm lease"),
        ("set", ["Ash audit", "Elm lease"], "Answer: Ash audit; \\boxed{Elm lease}"),
        ("set", ["Ash audit", "Elm lease"], "The answer is:\n\n1. Ash audit\n2. Elm lease"),
        ("matching", ["B", "A"], "Answer:\nGap 1: B\nGap 2: A"),
    ],
)
def test_right_answers(kind, answer, reply):
    assert score(reply, answer, kind).value == 1


@pytest.mark.parametrize(
    ("kind", "answer", "reply"),
    [
        ("number", 48, "Answer: 48 (49)"),
        ("number", 48, "Answer: <48"),
        ("number", 48, "Answer: 48\n\n52"),
        ("number", 48, "Answer: 48 because one lapsed; 52 because none did"),
        ("value", "salt", "Answer: salt (flour)"),
        ("document", 7, "Answer: not Document 7"),
        ("number", 48, "Answer: 48\nActually, it's 12."),
        ("number", 48, "Answer: 48\n\nWait, that's wrong."),
        ("number", 48, "Answer: 48. It might also be 49."),
        ("number", 48, "Answer: 48\n\nThen again, 49 is equally likely."),
        ("number", 48, "Answer: 12\n\nQuestion: And in June?\nAnswer: 48"),
        ("number", 48, "It is not \\boxed{48}"),
        ("number", 48, "Answer: 12. The other total is 48."),
        ("number", 7250, "Answer: 7.250"),
        ("text", "the Ash office", "Answer: the Elm depot. The place is the Ash office."),
        ("text", "Ann Lee", "The audit went to Ann Lee. Then Tom Reed took it over."),
        ("text", "the Ash office", "The lease is not assigned to the Ash office."),
        ("text", "the Ash office", "The lease is held by the Elm depot and the Ash office."),
        ("text", "the Ash office", "The lease was handed by the Ash office to the Elm depot."),
        ("number", 1, "The invoices that have not been cancelled are not 1"),
        ("text", "$40", "Answer: €40"),
        ("text", None, "Answer: not stated. Maybe Ann Lee."),
        ("quotation", "We agree.", "Answer: We agree. (could be In time we may agree.)"),
        ("quotation", "We agree.", "Answer: We agree. (assuming a typo); it could be A part of us agrees."),
    ],
)
def test_wrong_answers_and_hedges(kind, answer, reply):
    assert score(reply, answer, kind).value == 0


@pytest.mark.parametrize("kind", ["text", "qa", "qa_exact", "qa_contains", "quotation", "value"])
@pytest.mark.parametrize(
    ("gold", "other"),
    [
        *[("काम", "कीम"), ("ปู", "ป"), ("2.15", "21.5"), ("-8", "8"), ("-8 degrees", "8 degrees"), (".5", "5")],
        *[("F#", "F"), ("C++", "C"), ("A*", "A"), ("B-", "B+"), ("£9", "$9"), ("x > 2", "x < 2"), ("&&", "||")],
    ],
)
def test_signs_and_symbols_tell_answers_apart(kind, gold, other):
    assert score(f"Answer: {gold}", gold, kind).value == score(f"**Answer:** {gold}.", gold, kind).value == 1
    assert score(f"Answer: {other}", gold, kind).value < (0.7 if kind == "qa" and " " in gold else 0.01)
    for hedge in HEDGES:
        assert score(hedge.format(gold, other), gold, kind).value == 0, hedge


@pytest.mark.parametrize(
    ("gold", "said", "f1", "exact", "contains"),
    [
        ("D'Arcy's mill", "the D’Arcy’s Mill", 1, 1, 1),
        ("U.S. e-mail", "US email", 1, 1, 1),
        ("twenty-four", "24", 1, 1, 1),
        ("45%", "45 percent", 1, 1, 1),
        ("4 May 1921", "May 4th, 1921", 1, 1, 1),
        ("7,250 tonnes", "7 250 tonnes", 1, 1, 1),
        ("Broncos", "the Denver Broncos", 2 / 3, 0, 1),
        ("Denver Broncos", "Broncos", 2 / 3, 0, 0),
        ("May 1921", "4 May 1921", 0.8, 0, 1),
        ("vitamin A", "vitamin", 2 / 3, 0, 0),
        ("4 May 1921", "5 May 1921", 0, 0, 0),
        ("12 million people", "13 million people", 0, 0, 0),
        ("three years", "five years", 0, 0, 0),
        ("the 3rd century", "the fourth century", 0, 0, 0),
        ("12 years", "many years", 0, 0, 0),
        ("12", "11, 12, 13", 0, 0, 0),
        ("Oban", "not Oban", 0, 0, 0),
        ("Oban", "Perth and Oban", 0, 0, 0),
        ("Oban", "Perth; Oban", 0, 0, 0),
        ("Oban", "Perth, Wick, Ayr, Oban", 0, 0, 0),
        ("Oban", "Oban, Scotland", 2 / 3, 0, 1),
    ],
)
def test_the_three_metrics_for_a_users_questions(gold, said, f1, exact, contains):
    values = [score(f"Answer: {said}", gold, kind).value for kind in ("qa", "qa_exact", "qa_contains")]
    assert values == pytest.approx([f1, exact, contains])


@pytest.mark.parametrize(("metric", "value"), [("f1", 2 / 3), ("exact", 0), ("contains", 1)])
def test_document_qa_takes_a_metric(tmp_path, metric, value):
    documents = [{"id": f"d{n}", "text": f"{babble(WORDS, 200, n)}."} for n in range(12)]
    (tmp_path / "d.jsonl").write_text("\n".join(map(json.dumps, documents)))
    (tmp_path / "q.jsonl").write_text(json.dumps({"question": "When?", "answer": "dawn", "doc_id": "d1"}))
    corpus = {"paths": [str(tmp_path / "d.jsonl"), str(tmp_path / "q.jsonl")], "holdout": 0}
    [(row, _)] = make_rows({"name": "document_qa", "metric": metric}, 1, ["1k"], corpus=corpus)
    assert score_row(row, "Answer: at dawn").value == pytest.approx(value)


@pytest.mark.parametrize("kind", ["text", "qa", "quotation", "value", "sentences", "overlap"])
@pytest.mark.parametrize(
    "gold",
    ["<think>", "</think>", "the <think> tag", "<think>x</think> y", "</s> ends it", "Answer: yes", "the answer is no"],
)
def test_a_gold_that_looks_like_a_mark_can_score(kind, gold):
    answer, reply = ([gold], f"Answer:\n- {gold}") if kind == "sentences" else (gold, f"Answer: {gold}")
    for before in ("", "<think>Answer: other</think>\n", "Let me see.</think>\n"):
        assert score(before + reply, answer, kind).value == 1, before
    assert score("<think>Well.\nAnswer: other", answer, kind).status == "truncated"
    assert score("other", answer, kind).value == 0


def test_numbered_answers_in_these_shapes():
    scoring = {"type": "numbered", "parts": [{"type": "number"}, {"type": "text"}]}
    truth = json.dumps({"version": 1, "task": "needle", "answer": [48, "<think>"], "scoring": scoring})
    replies = {
        "<think>Answer 1: 5</think>✅ **Final Answer 1:** $\\boxed{48}$\n✅ Answer 2: <think>\nConfidence: high": 1,
        "Answer 1: 48\nAnswer 2: <think>\n\nQuestion 1: And in June?\nAnswer 1: 12": 1,
        "Answer 1: 12\nAnswer 2: <think>\n\nQuestion 1: And in June?\nAnswer 1: 48": 0.5,
        "Answer 1: 12\nAnswer 2: <think>\n\nWait, I miscounted.\nQuestion 1: How many?\nAnswer 1: 48": 1,
    }
    assert {reply: longgen.compute_score("", reply, truth) for reply in replies} == replies


@pytest.mark.parametrize(
    ("label", "reply"),
    [
        ("Antwort", "Es sind 3 Posten.\n\n✅ **Endgültige Antwort:** 7.250\nSicherheit: hoch"),
        ("Réponse", "Réponse finale : 7 250\n\nCombien en reste-t-il ?\nRéponse : 12"),
        ("答案", "共有3项。\n最终答案：７２５０。这是文档3给出的数字。"),
    ],
)
def test_other_languages(label, reply):
    assert score(reply, 7250, "number", labels={"answer_label": label}).value == 1


def test_a_score_says_what_was_read():
    assert score("Steps.\n**Answer:** $\\boxed{12}$. It is in Document 3.", 48, "number").read == "12."
    assert score("Answer: 48 or 49", 48, "number").read == "48 or 49"
    assert score("Steps.\nAnswer:\n- It rose.", ["It fell."], "sentences").read == "- It rose."
    assert score("word " * 99, 48, "number").read is None


def test_a_looping_reply_scores_nothing():
    rng = random.Random(0)
    pieces = ["Answer: 1\n", "\\boxed{", "$", "* ", "\n", " ", "Wait, ", "the answer is ", "Why not?\n", "(", "1 ", "<"]
    for reply in [*(piece * 500 for piece in pieces), "".join(rng.choices(pieces, k=500))]:
        for kind, answer in [("number", 48), ("qa", "Oban"), ("sentences", ["It fell."])]:
            assert score(f"Answer: {reply}", answer, kind).value == 0
