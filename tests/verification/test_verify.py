"""Each check fails on a fault planted for it, with the hashes made right again."""

import json
import shutil

import pyarrow as pa
import pytest
from making import PLANTED, SYNTHESIS, all_rows, tamper

import longgen
from longgen.models.tokens.fast import FastEncoder

TASKS = [*PLANTED, *SYNTHESIS]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    tasks = [{"name": name} for name in TASKS]
    tasks[0]["unanswerable"] = tasks[1]["unanswerable"] = 0
    tasks[3]["forms"], tasks[4]["outcomes"] = ["now"], ["authority"]
    tasks[6]["forms"] = ["sum"]
    splits = {"train": {"rows": 16, "lengths": [1800]}, "test": {"rows": 8, "lengths": [1800], "reserve": 128}}
    out = tmp_path_factory.mktemp("verify") / "out"
    longgen.generate({"tasks": tasks, "splits": splits}, out=out)
    return out


@pytest.fixture
def copy(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def caught(path, check, **options):
    return {fault["id"] for fault in longgen.verify(path, **options)["faults"] if fault["check"] == check}


def train_ids(path):
    return {row["id"] for row in all_rows(path) if row["id"].startswith("train")}


def splice(row, message, start, end, text):
    """Replace some of a prompt, and move the spans after it."""
    content = row["prompt"][message]["content"]
    row["prompt"][message]["content"] = content[:start] + text + content[end:]
    for span in row["evidence"]:
        if span["message"] == message and span["start"] >= end:
            span["start"] += len(text) - (end - start)
            span["end"] += len(text) - (end - start)


def test_a_sound_dataset_passes_on_any_number_of_workers_and_on_a_sample(original, cli):
    result = cli("verify", original, "--json")
    report = json.loads(result.stdout)
    assert result.returncode == 0 and report["ok"] and report["resolved"] == 24 and set(report["audit"]) == set(TASKS)
    assert longgen.verify(original, workers=2) == report
    assert longgen.verify(original, sample=5)["checked"] == 5


def test_a_wrong_answer_is_caught_although_its_completion_agrees(copy, cli):
    def swap(rows):
        for name in TASKS:
            one, two = (row for row in rows if row["task"] == name)
            one["answer"], two["answer"] = two["answer"], one["answer"]
            one["completion"], two["completion"] = two["completion"], one["completion"]

    tamper(copy, "train", swap)
    assert caught(copy, "answer") == train_ids(copy) and not caught(copy, "hashes")
    assert cli("verify", copy).returncode == 1


def test_a_wrong_completion_is_caught(copy):
    tamper(copy, "train", lambda rows: [row["completion"][0].update(content="Answer: 0") for row in rows])
    assert caught(copy, "completion") == train_ids(copy)


def test_deleted_evidence_is_caught(copy):
    def delete(rows):
        for row in rows:
            spans = row["evidence"]
            gold = json.loads(row["answer"])
            gold = gold[0] if isinstance(gold, list) else gold
            mark = gold.get("source") or gold["keys"][1] if isinstance(gold, dict) else None
            texts = [row["prompt"][s["message"]]["content"][s["start"] : s["end"]] for s in spans]
            needed = [s for s, text in zip(spans, texts, strict=True) if mark and mark in text] or spans[:]
            for span in reversed(needed):
                spans.remove(span)
                splice(row, span["message"], span["start"], span["end"], "")

    tamper(copy, "train", delete)
    # What is left of a story of handovers may happen to end with the same holder.
    assert caught(copy, "answer") >= {
        row["id"] for row in all_rows(copy) if row["task"] != "entity_tracking"
    } & train_ids(copy)
    assert caught(copy, "answer") | caught(copy, "spans") == train_ids(copy)


def test_a_shifted_span_and_a_missing_one_are_caught(copy):
    def shift(rows):
        for row in rows:
            row["evidence"][0]["start"] += 5
            row["evidence"][0]["end"] += 5

    tamper(copy, "train", shift)
    tamper(copy, "test", lambda rows: [row["evidence"].clear() for row in rows])
    assert len(caught(copy, "spans")) == 24 and not caught(copy, "answer")


def test_an_event_outside_the_spans_changes_the_resolved_answer(copy):
    def insert(rows):
        row = next(row for row in rows if row["task"] == "entity_tracking")
        text = row["prompt"][0]["content"]
        end = text.rindex("\n\n[End of documents]")
        holder = json.loads(row["answer"])
        splice(row, 0, end, end, f" Zed Quill takes over everything that {holder} had.")

    tamper(copy, "train", insert)
    (fault,) = (fault for fault in longgen.verify(copy)["faults"] if fault["check"] == "answer")
    assert 'the text gives "Zed Quill"' in fault["detail"]


def test_the_resolver_needs_nothing_from_meta_but_the_type_of_the_answer(copy):
    def strip(rows):
        for row in rows:
            row["meta"] = json.dumps({"scoring": {"type": json.loads(row["meta"])["scoring"]["type"]}})

    tamper(copy, "train", strip)
    report = longgen.verify(copy)
    assert report["ok"] and report["resolved"] == 24


@pytest.mark.parametrize(("column", "change"), [("n_tokens", 1), ("target_tokens", -100), ("target_tokens", 100)])
def test_a_wrong_count_or_a_broken_length_rule_is_caught(copy, column, change):
    for split in ("train", "test"):
        tamper(copy, split, lambda rows: rows[0].update({column: rows[0][column] + change}))
    assert len(caught(copy, "length")) == 2


@pytest.mark.parametrize("damage", [lambda p: p.unlink(), lambda p: p.write_bytes(p.read_bytes()[:900])])
def test_a_missing_or_cut_shard_is_caught(copy, damage):
    shard = next(copy.glob("train/*.arrow"))
    damage(shard)
    assert f"train/{shard.name}" in caught(copy, "hashes")


def test_each_kind_of_leak_between_splits_is_caught(copy):
    leaked = next(row for row in all_rows(copy) if row["task"] == "needle")
    tamper(copy, "test", lambda rows: rows.__setitem__(0, leaked))
    assert caught(copy, "leakage") == {"rows", "documents", "passages", "names", "phrasings"}


def test_leaks_to_another_dataset_are_caught_from_either_side(original, tmp_path):
    config = {"corpus": {"holdout": 0}, "tasks": ["needle"], "splits": {"train": {"rows": 60, "lengths": ["2k"]}}}
    longgen.generate(config, out=tmp_path / "all")
    assert {"documents", "phrasings"} <= caught(original, "leakage", against=tmp_path / "all")
    assert {"documents", "phrasings"} <= caught(tmp_path / "all", "leakage", against=original, sample=30)


def test_a_leak_into_anyones_text_is_caught(original, tmp_path):
    row = next(row for row in all_rows(original) if row["id"].startswith("test") and row["task"] == "needle")
    path = tmp_path / "web.jsonl"
    path.write_text(json.dumps({"text": "Nothing to do with it, and long enough to count as a sentence."}) + "\n")
    assert longgen.verify(original, against=path)["ok"]
    path.write_text(json.dumps({"text": "Seen on a page. " + row["prompt"][0]["content"]}) + "\n")
    assert caught(original, "leakage", against=path) == {"passages"}


def test_the_audit_finds_a_planted_shortcut(tmp_path):
    task = {"name": "needle", "source": "world", "depths": [0], "unanswerable": 0}
    longgen.generate({"tasks": [task], "splits": {"train": {"rows": 40, "lengths": ["1k"]}}}, out=tmp_path)
    report = longgen.verify(tmp_path)
    line = report["audit"]["needle"]
    assert report["ok"] and not line["ok"] and line["solvers"]["first_mention"] > 0.8 > 0.2 > line["chance"]
    assert caught(tmp_path, "shortcuts", strict=True) == {"needle"}


def test_a_users_own_wording_is_read_even_after_its_folder_is_gone(tmp_path):
    (tmp_path / "mine/tasks").mkdir(parents=True)
    phrasing = "Für {{ item }} lautet {{ attribute }} nun {{ value }}."
    (tmp_path / "mine/tasks/facts.yaml").write_text(f"say_fact: ['{phrasing}']\n", "utf-8")
    config = {"templates": tmp_path / "mine", "tasks": ["needle"], "splits": {"train": {"rows": 5, "lengths": ["1k"]}}}
    longgen.generate(config, out=tmp_path / "out")
    shutil.rmtree(tmp_path / "mine")
    assert " lautet " in all_rows(tmp_path / "out")[0]["prompt"][0]["content"]
    report = longgen.verify(tmp_path / "out")
    assert report["ok"] and report["resolved"] == 5


def test_balanced_and_packed_copies_verify_beside_other_peoples_rows(original, tmp_path):
    short = tmp_path / "short.jsonl"
    short.write_text("".join(json.dumps({"question": f"{n} + 1?", "answer": str(n + 1)}) + "\n" for n in range(16)))
    longgen.balance([original, short], target="1k=0.5,2k=0.5", out=tmp_path / "balanced")
    report = longgen.verify(tmp_path / "balanced")
    assert report["ok"] and report["resolved"] >= 16 and report["not_resolved"] == {"other data: no label": 16}
    longgen.pack(original, window=4096, out=tmp_path / "packed")
    assert longgen.verify(tmp_path / "packed")["ok"]


def test_rows_whose_wording_is_lost_are_reported_and_not_guessed_at(copy):
    (copy / "wording.json").unlink()
    report = longgen.verify(copy)
    assert report["resolved"] == 0 and sum(report["not_resolved"].values()) == 24


def test_verify_says_what_counted_each_row(original, cli):
    sampled, recounted = longgen.verify(original), longgen.verify(original, recount="all")
    assert sampled["counted"] == {"fast": 22, "transformers": 2, "ends": 0}
    assert recounted == {**sampled, "counted": {"fast": 0, "transformers": 24, "ends": 0}}
    assert "22 rows counted by the fast tokenizer, and 2 by transformers" in cli("verify", original).stdout
    assert "Did you mean 'all'?" in cli("verify", original, "--recount", "al").stderr


def test_a_fast_tokenizer_that_miscounts_is_caught_by_the_sample(tmp_path, monkeypatch):
    count, encode = FastEncoder.count, FastEncoder.encode
    monkeypatch.setattr(FastEncoder, "count", lambda self, text: count(self, text) + (len(text) > 2000))
    config = {"tasks": [{"name": "needle", "source": "world"}], "splits": {"train": {"rows": 3, "lengths": [1500]}}}
    longgen.generate(config, out=tmp_path)
    assert caught(tmp_path, "length") == {"train-s0-000000"}
    assert caught(tmp_path, "length", recount="all") == train_ids(tmp_path)

    monkeypatch.setattr("longgen.verification.lengths._LONGEST_RECOUNTED", 1000)
    assert longgen.verify(tmp_path)["counted"] == {"fast": 2, "transformers": 0, "ends": 1}
    monkeypatch.setattr(FastEncoder, "encode", lambda self, texts: encode(self, [text + "." for text in texts]))
    assert caught(tmp_path, "length") == {"train-s0-000000"}


def test_each_shard_is_opened_once(original, monkeypatch):
    opened = []
    for name in ("memory_map", "OSFile"):
        real = getattr(pa, name)
        monkeypatch.setattr(pa, name, lambda path, real=real: opened.append(path) or real(path))
    monkeypatch.setattr("longgen.reading.files.shard_hashes._sha256", lambda path, *state: opened.append(path))
    assert longgen.verify(original)["ok"]
    assert sorted(opened) == sorted(map(str, original.glob("*/*.arrow")))
