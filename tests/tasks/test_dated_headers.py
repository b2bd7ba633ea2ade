import json

import pytest
from making import WORDS, babble, make_rows


@pytest.mark.parametrize("task", ["document_qa", {"name": "summarisation", "forms": ["reference"]}])
def test_the_gold_document_s_header_has_its_date_like_the_others(task, tmp_path):
    documents = [
        {"id": f"d{n}", "date": "2020-01-05", "text": f"{babble(WORDS, 150, n)}.", "gist": "A lock."} for n in range(30)
    ]
    questions = [{"question": f"When does lock {n} open?", "answer": "dawn", "doc_id": f"d{n}"} for n in range(30)]
    for name, records in (("documents", documents), ("questions", questions)):
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    for _, prompt in make_rows(task, 3, corpus={"paths": [str(tmp_path)], "holdout": 0, "summary_field": "gist"}):
        assert {document.date for document in prompt.documents} == {"2020-01-05"}
