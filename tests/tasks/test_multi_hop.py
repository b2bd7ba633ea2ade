import pytest
from making import make_rows

from longgen.tasks.planted.multi_hop import MultiHop


@pytest.mark.parametrize("hops", [1, 4])
def test_each_hop_is_evidence_and_each_is_needed(hops):
    for row, prompt in make_rows({"name": "multi_hop", "hops": hops, "unanswerable": 0}, 8):
        places = [prompt.place(span) for span in row["evidence"]]
        assert len(places) == hops + 1
        for n in range(len(places)):
            assert MultiHop.derive(prompt.only(places[:n] + places[n + 1 :])) is None


def test_a_chain_that_breaks_off_has_no_answer():
    rows = make_rows({"name": "multi_hop", "unanswerable": 1}, 6)
    assert {row["completion"][0]["content"] for row, _ in rows} == {"Answer: not stated"}
