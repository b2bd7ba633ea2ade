import json
import re

import numpy as np
import pytest
from making import WORDS, babble, label_faults, make_rows, score_row

from longgen.core.documents import Passage
from longgen.tasks.taught.answer_sentences import answer_sentence
from longgen.verification.shard import Findings


def filler(n):
    return " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(10))


def test_a_users_question_keeps_its_aliases_and_has_the_answers_sentence_as_evidence(tmp_path):
    def paragraph(n):
        context = f"Birds sing at dawn. {filler(n)} Lock {n} opens at dawn. {filler(-n - 1)}"
        answers = [{"text": "early"}, {"text": "at dawn"}]
        return {
            "context": context,
            "qas": [{"id": f"q{n}", "question": f"When does lock {n} open?", "answers": answers}],
        }

    path = tmp_path / "qa.json"
    path.write_text(json.dumps({"data": [{"title": f"T{n}", "paragraphs": [paragraph(n)]} for n in range(30)]}))
    rows = make_rows({"name": "document_qa"}, 30, corpus={"paths": [str(path)], "holdout": 0})
    assert len({reading.question.partition("\n")[0] for _, reading in rows}) == 30
    findings = Findings("")
    for row, reading in rows:
        lock = re.search(r"lock (\d+)", reading.question)[1]
        assert [reading.body[slice(*reading.place(span))] for span in row["evidence"]] == [
            f"Lock {lock} opens at dawn."
        ]
        assert score_row(row, "Answer: early").value == 1
        assert not label_faults(row, reading, findings)
    assert len(findings.attempts) == 30  # the audit still tries to pick the gold document
    moved = [{**span, "end": span["end"] - len(" at dawn.")} for span in row["evidence"]]
    assert "neither whole documents nor the answer's sentence" in str(label_faults({**row, "evidence": moved}, reading))


@pytest.mark.parametrize("per_context", [1, 2])
def test_a_gold_document_without_the_answer_stays_whole(tmp_path, per_context):
    def question(n):
        lock, town = f"{filler(n)} Lock {n} is in Town{n}.", f"Town{n} is run by Mayor{n}x. {filler(-n - 1)}"
        return {"question": f"Who runs the town of lock {n}?", "answer": f"Mayor{n}x", "context": [lock, town]}

    (tmp_path / "qa.jsonl").write_text("\n".join(json.dumps(question(n)) for n in range(20)))
    corpus = {"paths": [str(tmp_path / "qa.jsonl")], "holdout": 0}
    for row, reading in make_rows({"name": "document_qa", "per_context": per_context}, 4, corpus=corpus):
        asked = [int(n) for n in re.findall(r"lock (\d+)", reading.question)]
        wanted = {text for n in asked for text in (question(n)["context"][0], f"Town{n} is run by Mayor{n}x.")}
        assert {reading.body[slice(*reading.place(span))] for span in row["evidence"]} == wanted
        assert len(asked) == per_context and not label_faults(row, reading)


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ("art", "It shows ART."),
        ("19", None),
        ("no", None),
        ("1901. It", "The party had no hall in 1901. It shows ART."),
        ("北京", "他住在北京市。"),
    ],
)
def test_an_answer_is_found_as_whole_words(answer, sentence):
    text = "The party had no hall in 1901. It shows ART. 他住在北京市。"
    passage = Passage("T", text, np.array([end.end() for end in re.finditer("[.。]", text)]))
    place = answer_sentence("What?", answer, passage)
    assert (place and text[slice(*place)]) == sentence
