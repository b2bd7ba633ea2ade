"""Every task, source and main option: the label is in the text, and no cheap cue gives it away."""

import json
import statistics
import zlib

import pytest
from making import (
    PLANTED,
    SYNTHESIS,
    findings_for,
    make_rows,
    score_row,
)

from longgen.verification.audit import Audit

VARIANTS = [
    *({"name": name} for name in (*PLANTED, *SYNTHESIS)),
    {"name": "needle", "queries": 4, "unanswerable": 0.5},
    {"name": "needle", "queries": 2, "values": 3, "value_type": "number", "decoys": 0},
    {"name": "needle", "latent": True, "unanswerable": 0.3},
    {"name": "multi_hop", "hops": 6, "unanswerable": 0.4},
    {"name": "ordinal_recall", "repeats": 10},
    {"name": "entity_tracking", "hops": 6, "items": 9, "holders": 3},
    {"name": "reconciliation", "sources": 8, "dissent": 1},
    {"name": "summarisation", "bullets": 5, "forms": ["insights", "decisions"]},
    {"name": "aggregation", "records": 20},
    {"name": "timeline", "hops": 5},
]
SCENARIOS = ["incidents", "meetings", "newsroom", "shipping", "tickets"]


@pytest.mark.parametrize("source", ["corpus", "world"])
@pytest.mark.parametrize("task", VARIANTS, ids=str)
def test_the_text_gives_the_label(task, source):
    split = "train" if source == "corpus" else "test"
    findings_for(make_rows({**task, "source": source}, 24, ["4k"], split))


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
def test_a_worked_answer_quotes_all_its_evidence_and_scores_one(name):
    for row, _ in make_rows({"name": name, "worked": True}, 12, ["3k"]):
        completion = row["completion"][0]["content"]
        assert score_row(row, completion).value == 1
        assert completion.startswith("1. ") and "\nAnswer:" in completion
        for span in row["evidence"]:
            assert (
                " ".join(row["prompt"][span["message"]]["content"][span["start"] : span["end"]].split()) in completion
            )


@pytest.mark.parametrize("task", [*VARIANTS[:8], VARIANTS[10]], ids=str)
def test_no_shortcut_stands_out_and_evidence_is_spread(task):
    findings = findings_for(make_rows(task, 300, ["2k"]))
    audit = Audit()
    for attempts in findings.attempts:
        audit.add(attempts)
    (line,) = audit.table().values()
    assert line["ok"], line
    if task["name"] in SYNTHESIS:
        assert min(places.synthesis[0] for places in findings.evidence if places.synthesis) >= 3
        assert statistics.median(places.synthesis[1] for places in findings.evidence if places.synthesis) >= 0.5


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
def test_paired_rows_pose_one_question_at_every_length(name):
    pairs = {}
    for row, reading in make_rows({"name": name}, 12, ["2k", "8k"], "test", {"paired": True}):
        pairs.setdefault(row["pair_id"], []).append((row, reading))
    assert len(pairs) == 6
    for (one, first), (two, second) in pairs.values():
        assert {one["target_tokens"], two["target_tokens"]} == {2048, 8192}
        assert first.question == second.question
        answers = [json.loads(row["answer"]) for row in (one, two)]
        if name == "summarisation":  # the documents' numbers depend on the filler
            answers = [[bullet["text"] for bullet in answer] for answer in answers]
        assert answers[0] == answers[1]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_simulated_rows_are_not_repetitive(scenario):
    for row, _ in make_rows({"name": "entity_tracking", "scenarios": [scenario]}, 2, ["32k"]):
        text = row["prompt"][0]["content"].encode()
        assert json.loads(row["meta"])["scenario"] == scenario
        assert len(text) / len(zlib.compress(text)) <= 5


def test_no_name_is_on_both_sides_of_the_holdout():
    def nouns(split):
        tasks = [{"name": "needle"}, {"name": "needle", "latent": True}, {"name": "timeline"}, {"name": "aggregation"}]
        told = [s for task in tasks for _, reading in make_rows(task, 20, ["8k"], split) for s in reading.stated]
        return {s[slot].split(" ")[-1] for s in told for slot in ("item", "who") if slot in s.slots}

    assert not nouns("train") & nouns("test")
