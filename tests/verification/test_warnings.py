"""What `verify` warns of without failing: repeated questions and subjects, uneven evidence, gold documents that stand
out, and unproved labels."""

import json
import re

from making import WORDS, babble, label_faults, make_rows, save_manifest, tamper, write_corpus

import longgen
from longgen.core.rows import Row
from longgen.storage.dataset import open_dataset
from longgen.verification.audit import Audit
from longgen.verification.evidence import locate_evidence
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


def needles(out, rows, lengths, **options):
    task = {"name": "needle", "source": "world", "unanswerable": 0, **options}
    longgen.generate({"tasks": [task], "splits": {"train": {"rows": rows, "lengths": lengths}}}, out=out)
    return out


def forget_depths(out):
    manifest = open_dataset(out).manifest
    del manifest["config"]["tasks"][0]["depths"]
    save_manifest(out, manifest)


def test_evidence_at_the_edges_is_warned_of_unless_the_user_put_it_there(tmp_path):
    even = longgen.verify(needles(tmp_path / "even", 45, ["2k"]))
    assert min(even["spread"]["needle"]["fifths"]) > 0.1 and not even["notes"]
    edges = needles(tmp_path / "edges", 45, ["2k"], depths=[0, 1])
    assert not longgen.verify(edges)["notes"]
    forget_depths(edges)
    result = longgen.verify(edges)
    line = result["spread"]["needle"]
    assert result["ok"] and not line["ok"] and not line["lengths"]["2k"]["ok"] and line["fifths"][1:4] == [0, 0, 0]
    assert result["notes"][0].startswith("The second fifth of needle's rows of 2k holds only 0.0% of their evidence")
    assert not longgen.verify(edges, sample=20)["notes"]  # so few rows could miss a fifth by chance


def test_evidence_that_is_all_the_documents_lies_in_every_fifth():
    ((row, prompt),) = make_rows({"name": "needle", "source": "world"}, 1)
    row = Row({**row, "evidence": [{"message": 0, "start": prompt.documents[0].start, "end": len(prompt.body)}]})
    assert [round(share, 3) for share in locate_evidence(row, prompt, row.questions[0], len(prompt.body)).fifths] == [
        0.2
    ] * 5


def test_a_subject_that_many_rows_share_is_warned_of(tmp_path):
    out = needles(tmp_path / "out", 40, ["1k"])

    def with_lima_in(count):
        def name_subjects(rows):
            for n, row in enumerate(rows):
                row["meta"] = json.dumps(json.loads(row["meta"]) | {"subject": "Lima" if n < count else f"Town {n}"})

        tamper(out, "train", name_subjects)
        result = longgen.verify(out)
        return result["subjects"]["needle"]["train"], result["notes"]

    assert with_lima_in(2) == ({"rows": 40, "subjects": 39, "commonest": "Lima", "share": 0.05, "ok": True}, [])
    line, (note,) = with_lima_in(10)
    assert not line["ok"] and note.startswith("Of 40 rows of needle in 'train', 25.0% ask about 'Lima'.")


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
