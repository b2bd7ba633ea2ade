import json

import pytest
from making import make_rows


@pytest.mark.parametrize(("outcome", "gold"), [("absent", None), ("unresolved", "unresolved")])
def test_sources_that_settle_nothing_give_no_value(outcome, gold):
    rows = make_rows({"name": "reconciliation", "outcomes": [outcome]}, 6, ["3k"])
    assert [json.loads(row["answer"]) for row, _ in rows] == [gold] * 6


def test_a_retracted_source_is_never_the_one_cited():
    for row, prompt in make_rows({"name": "reconciliation", "outcomes": ["retraction"], "dissent": 0}, 10, ["3k"]):
        retracted = {s["code"] for s in prompt.stated if s.kind == "retract"}
        assert retracted and json.loads(row["answer"])["source"] not in retracted
