"""The steps of a worked answer lead to its gold, and `verify` notices when they do not."""

import re

import pytest
from making import PLANTED, SYNTHESIS, findings_for, label_faults, make_rows, tamper

import longgen

WORKED = [
    *({"name": name} for name in (*PLANTED, *SYNTHESIS)),
    {"name": "needle", "latent": True, "unanswerable": 0.3},
    {"name": "needle", "queries": 3, "unanswerable": 0.5},
    {"name": "needle", "queries": 2, "values": 2},
    {"name": "multi_hop", "unanswerable": 0.5},
    {"name": "timeline", "per_context": 2},
]


def one_more(match):
    return str(int(match[0]) + 1)


FAULTS = [
    ({"name": "needle", "unanswerable": 0}, r"(?<=This gives )\S+", "ZZ-0000"),
    ({"name": "multi_hop"}, r"(?m)^2\. .*\n", ""),
    ({"name": "ordinal_recall"}, r"That is the first", "That is the second"),
    ({"name": "entity_tracking", "forms": ["count"]}, r"(?<=which makes )\d+", one_more),
    ({"name": "entity_tracking", "forms": ["now"]}, r'(?m)(?<=" )[^"]+(?=\n\nAnswer)', ""),
    ({"name": "reconciliation", "outcomes": ["retraction"]}, r"So \S+ does not count\.", ""),
    ({"name": "summarisation", "forms": ["insights"]}, r"(?<=This supports )\S+", "77"),
    ({"name": "summarisation", "forms": ["decisions"]}, r"So the decision is to", "It was suggested to"),
    ({"name": "aggregation", "forms": ["sum"]}, r"(?<=Adding up, \$)\d+", one_more),
    ({"name": "timeline"}, r"(?:(?<= plus )|(?<= minus ))\d+", one_more),
]


@pytest.mark.parametrize("task", WORKED, ids=str)
def test_the_steps_lead_to_the_gold(task):
    rows = make_rows({**task, "source": "world", "worked": True}, 22, ["4k"])
    assert findings_for(rows).followed == 22 * task.get("per_context", 1)


@pytest.mark.parametrize(
    ("task", "pattern", "replacement"), FAULTS, ids=lambda own: getattr(own, "__name__", str(own)[:60])
)
def test_a_faulty_step_is_caught_although_the_last_line_is_right(task, pattern, replacement):
    for row, prompt in make_rows({**task, "source": "world", "worked": True}, 4, ["4k"]):
        message = row["completion"][0]
        message["content"], changes = re.subn(pattern, replacement, message["content"])
        assert changes and set(label_faults(row, prompt)) == {"steps"}, message["content"]


def test_faulty_steps_fail_verify(tmp_path, cli):
    config = {"tasks": [{"name": "timeline", "worked": True}], "splits": {"train": {"rows": 2, "lengths": ["3k"]}}}
    longgen.generate(config, out=tmp_path / "out")
    assert "followed the steps of 2 worked answers" in cli("verify", tmp_path / "out").stdout

    def miscount(rows):
        message = rows[0]["completion"][0]
        message["content"] = re.sub(r"(?:(?<= plus )|(?<= minus ))\d+", one_more, message["content"])

    tamper(tmp_path / "out", "train", miscount)
    result = cli("verify", tmp_path / "out")
    assert result.returncode == 1 and "FAULT (steps) train train-s0-000000" in result.stdout
