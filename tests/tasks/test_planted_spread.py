"""Tasks whose evidence comes early or late in their stories still put some in every part of a row."""

import pytest
from making import make_rows


@pytest.mark.parametrize("task", ["ordinal_recall", "summarisation", "entity_tracking"])
def test_each_fifth_of_a_row_holds_a_tenth_of_the_evidence(task):
    rows, fifths = make_rows({"name": task, "decoys": 0}, 200, ["8k"]), [0.0] * 5
    for row, prompt in rows:
        for span in row["evidence"]:
            fifths[prompt.place(span)[0] * 5 // len(prompt.body)] += 1 / len(row["evidence"]) / len(rows)
    assert min(fifths) >= 0.1
