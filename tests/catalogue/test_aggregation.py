import json

from making import make_rows


def test_a_sum_counts_each_invoice_once_with_its_corrections_and_without_the_cancelled():
    for row, prompt in make_rows({"name": "aggregation", "questions": ["sum"]}, 10):
        item = prompt.asked[0]["item"]
        billed = {s["code"]: s["value"] for s in prompt.stated if s.kind == "entry" and s["item"] == item}
        amended = {s["code"]: s["value"] for s in prompt.stated if s.kind == "amend" and s["code"] in billed}
        cancelled = {s["code"] for s in prompt.stated if s.kind == "void"} & billed.keys()
        assert amended and cancelled
        standing = [int(value[1:]) for code, value in (billed | amended).items() if code not in cancelled]
        assert json.loads(row["answer"]) == sum(standing)
