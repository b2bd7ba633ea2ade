import json
from collections import Counter

from making import make_rows


def test_a_sum_counts_each_invoice_once_with_its_corrections_and_without_the_cancelled():
    for row, prompt in make_rows({"name": "aggregation", "forms": ["sum"]}, 10):
        item = prompt.asked[0]["item"]
        billed = {s["code"]: s["value"] for s in prompt.stated if s.kind == "entry" and s["item"] == item}
        amended = {s["code"]: s["value"] for s in prompt.stated if s.kind == "amend" and s["code"] in billed}
        cancelled = {s["code"] for s in prompt.stated if s.kind == "void"} & billed.keys()
        assert amended and cancelled
        standing = [int(value[1:]) for code, value in (billed | amended).items() if code not in cancelled]
        assert json.loads(row["answer"]) == sum(standing)


def test_only_the_cancellations_give_the_count():
    right = Counter()
    for row, prompt in make_rows({"name": "aggregation", "forms": ["count"]}, 30):
        codes = {s["code"] for s in prompt.stated if s.kind == "entry" and s["item"] == prompt.asked[0]["item"]}
        for kind in ("amend", "remind", "void"):
            touched = {s["code"] for s in prompt.stated if s.kind == kind} & codes
            right[kind] += json.loads(row["answer"]) == len(codes - touched if kind == "void" else touched)
    assert right["void"] == 30 and max(right["amend"], right["remind"]) < 12
