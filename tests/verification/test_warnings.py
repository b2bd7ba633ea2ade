"""What `verify` warns of without failing: repeated questions, gold documents that stand out, and unproved labels."""

import json
import re

from making import WORDS, babble, label_faults, make_rows, write_corpus

import longgen
from longgen.core.rows import Row
from longgen.verification.audit import Audit
from longgen.verification.prompts import PromptReader
from longgen.verification.shard import Findings
from longgen.wording.files import load_wording


def repeats_note(tmp_path, sentences):
    texts = [
        f"{babble(WORDS, 300, n).capitalize()}. "
        + " ".join(f"The {babble(WORDS, 6, 99 * n + k)} has {17 + k} locks along it." for k in range(sentences))
        for n in range(6)
    ]
    corpus = {"paths": [write_corpus(tmp_path / f"{sentences}.jsonl", texts)], "holdout": 0}
    tasks, splits = [{"name": "reconciliation", "decoys": 0}], {"train": {"rows": 20, "lengths": [1500]}}
    longgen.generate({"tasks": tasks, "corpus": corpus, "splits": splits}, out=tmp_path / str(sentences))
    return [note for note in longgen.verify(tmp_path / str(sentences))["notes"] if "differ" in note]


def test_repeated_questions_are_warned_of(tmp_path):
    (note,) = repeats_note(tmp_path, 1)
    assert re.match(r"Of 20 questions of reconciliation in 'train', only [1-6] differ", note)
    assert not repeats_note(tmp_path, 30)


def test_a_gold_document_that_alone_has_no_date_is_a_shortcut(tmp_path):
    documents = [{"id": f"d{n}", "date": "2020-01-05", "text": f"{babble(WORDS, 120, n)}."} for n in range(110)]
    questions = [{"question": f"When does lock {n} open?", "answer": "dawn", "doc_id": f"d{n}"} for n in range(110)]
    for name, records in (("documents", documents), ("questions", questions)):
        (tmp_path / f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    rows = [row for row, _ in make_rows("document_qa", 110, ["1k"], corpus={"paths": [str(tmp_path)], "holdout": 0})]

    def audited():
        findings, audit, reader = Findings("train"), Audit(), PromptReader(load_wording())
        assert not any(label_faults(row, reader.read(Row(row))[1], findings) for row in rows)
        for attempts in findings.attempts:
            audit.add(attempts)
        return audit.table()["document_qa (which document)"]

    assert audited()["cells_ok"]
    for row in rows:
        message, (span,) = row["prompt"][0], row["evidence"]
        before, date, _ = message["content"][: span["start"] + 60].rpartition(" (2020-01-05)")
        message["content"] = before + message["content"][len(before + date) :]
        span.update({end: span[end] - len(date) for end in ("start", "end") if span[end] > len(before)})
    line = audited()
    assert not line["cells_ok"] and line["cells"][0]["learned"] > 0.95


def test_verify_says_that_a_pack_proves_no_label(tmp_path, cli):
    longgen.generate({"tasks": ["needle"], "splits": {"train": {"rows": 2, "lengths": ["1k"]}}}, out=tmp_path / "rows")
    longgen.pack(tmp_path / "rows", window="2k", out=tmp_path / "packed")
    said = cli("verify", tmp_path / "packed").stdout
    assert "no label was proved" in said and "verify its inputs" in said and "All checks passed" not in said
