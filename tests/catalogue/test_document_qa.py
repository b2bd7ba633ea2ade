import json
import re

from making import WORDS, babble, make_rows, score_row


def test_a_users_question_keeps_its_gold_document_and_its_aliases(tmp_path):
    def paragraph(n):
        context = " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(20)) + f" Lock {n} opens at dawn."
        answers = [{"text": "at dawn"}, {"text": "early"}]
        return {
            "context": context,
            "qas": [{"id": f"q{n}", "question": f"When does lock {n} open?", "answers": answers}],
        }

    path = tmp_path / "qa.json"
    path.write_text(json.dumps({"data": [{"title": f"T{n}", "paragraphs": [paragraph(n)]} for n in range(30)]}))
    rows = make_rows({"name": "document_qa"}, 30, corpus={"paths": [str(path)], "holdout": 0})
    assert len({reading.question.partition("\n")[0] for _, reading in rows}) == 30
    for row, reading in rows:
        lock = re.search(r"lock (\d+)", reading.question)[1]
        assert reading.body[slice(*reading.place(row["evidence"][0]))].endswith(f"Lock {lock} opens at dawn.")
        assert score_row(row, "Answer: early").value == 1
