"""What holds for every task on real text."""

import copy
import json
from statistics import median

import pytest
from making import all_rows, findings_for, label_faults, make_rows, score_row, write_corpus
from real_text import REAL_TEXT, addresses, corpus_for, read, revisions

import longgen
from longgen.tasks.real_text.proof_tools import question_of

ROW_GRADE = {
    "quote": {"forms": ["source"]},
    "mentions": {"forms": ["which"], "unanswerable": 0},
    "digest": {"forms": ["facts"]},
    "speakers": {"forms": ["last_speaker"]},
    "versions": {"forms": ["first_revision"]},
}


@pytest.fixture(scope="module", params=ROW_GRADE)
def sound(request, tmp_path_factory):
    """A few rows of one task, with worked answers, and the text of their corpus."""
    name, folder = request.param, tmp_path_factory.mktemp(request.param)
    corpus = revisions(folder) if name == "versions" else corpus_for(name, folder)
    rows = make_rows({"name": name, "worked": True, **ROW_GRADE[name]}, 4, ["4k"], corpus=corpus)
    findings_for(rows)
    records = [json.loads(line) for file in folder.glob("*.jsonl") for line in file.read_text().splitlines()]
    return [row for row, _ in rows], {record["id"]: record["text"] for record in records} or addresses()


def edited(row, start, end, text):
    """A copy of a row with some of its prompt replaced, and the spans after that moved."""
    row, shift = copy.deepcopy(row), len(text) - (end - start)
    message, meta = row["prompt"][0], json.loads(row["meta"])
    message["content"] = message["content"][:start] + text + message["content"][end:]
    row["evidence"] = [
        {**span, "start": span["start"] + shift, "end": span["end"] + shift} if span["start"] >= end else span
        for span in row["evidence"]
        if not start <= span["start"] < end
    ]
    return {**row, "meta": json.dumps({**meta, "question": [at + shift for at in meta["question"]]})}


def test_every_paragraph_of_the_context_is_the_corpus_s_own(sound):
    rows, texts = sound
    for row in rows:
        source = "\n".join(texts[name] for name in row["doc_ids"])
        shown = [line for document in read(row).documents for line in document.text.split("\n")]
        assert [line for line in shown if line not in source] == [] and 4096 - 64 <= row["n_tokens"] <= 4096


def test_a_worked_answer_quotes_its_evidence(sound):
    for row in sound[0]:
        for span in row["evidence"]:
            quoted = " ".join(row["prompt"][0]["content"][span["start"] : span["end"]].split())
            assert quoted in row["completion"][0]["content"]


def test_another_row_s_answer_is_caught(sound):
    pairs = [(row, other) for row in sound[0] for other in sound[0] if row["answer"] != other["answer"]]
    assert pairs
    for row, other in pairs:
        assert "answer" in label_faults({**row, "answer": other["answer"]}, read(row))


def test_deleted_evidence_is_caught(sound):
    for row in sound[0]:
        for span in sorted(row["evidence"], key=lambda span: -span["start"]):
            row = edited(row, span["start"], span["end"], "Nothing.")
        assert "answer" in label_faults(row, read(row))


def test_an_added_sentence_that_changes_the_answer_is_caught(sound):
    for row in sound[0]:
        asked = question_of(read(row)).slots
        sentence = asked.get("text") or f"Visitor: We heard of {asked['term']} in 1492."
        header = f"[Document 99] {asked.get('title', 'Notes')}" + " (1900-01-01)" * (row["task"] == "versions")
        at = row["prompt"][0]["content"].index("[End of documents]")
        changed = edited(row, at, at, f"{header}\n\n{sentence}\n\n")
        assert "answer" in label_faults(changed, read(changed))
        harmless = edited(row, at, at, f"{header}\n\nVisitor: Good day.\n\n")
        assert not label_faults(harmless, read(harmless))


@pytest.mark.parametrize("name", REAL_TEXT)
def test_the_longer_row_of_a_pair_keeps_the_evidence_and_the_answer(name, tmp_path):
    entry, paired = (
        {"name": name, **({"forms": ["facts"]} if name == "digest" else {})},
        {"paired": True, "reserve": 512},
    )
    rows = make_rows(entry, 6, ["4k", "8k"], "train", paired, corpus=corpus_for(name, tmp_path))
    pairs = {}
    for row, prompt in rows:
        evidence = [row["prompt"][0]["content"][span["start"] : span["end"]] for span in row["evidence"]]
        pairs.setdefault(row["pair_id"], []).append((prompt.question, row["answer"], evidence))
        assert not label_faults(row, prompt)
    assert len(pairs) == 3 and all(short == long for short, long in pairs.values())


@pytest.mark.parametrize("entry", [{"name": "reconstruction"}, {"name": "digest", "forms": ["facts"]}])
def test_evidence_grows_with_the_row_unless_it_is_set(entry):
    def pieces(length, **options):
        return median(len(row["evidence"]) for row, _ in make_rows({**entry, **options}, 3, [length]))

    assert pieces("32k") >= 2 * pieces("4k") and pieces("32k", evidence=2) < 4


def test_a_gold_that_could_grow_stays_within_the_reserve():
    for row, _ in make_rows({"name": "digest", "forms": ["facts"]}, 2, ["32k"], "train", {"reserve": 200}):
        assert row["n_tokens"] <= 32768 and score_row(row, row["completion"][0]["content"]).value == 1


def test_an_optional_task_that_the_corpus_does_not_suit_gives_up_its_share(tmp_path, cli):
    config = {
        "tasks": [{"name": "speakers", "optional": True}, "quote"],
        "splits": {"train": {"rows": 4, "lengths": ["4k"]}},
    }
    (tmp_path / "c.yaml").write_text(json.dumps(config))
    for command in (["preview"], ["generate", "--out", tmp_path / "out"]):
        result = cli(command[0], tmp_path / "c.yaml", *command[1:])
        assert result.returncode == 0 and "speakers needs transcripts" in result.stdout + result.stderr
    assert [row["task"] for row in all_rows(tmp_path / "out")] == ["quote"] * 4


@pytest.mark.parametrize("name", REAL_TEXT)
def test_text_with_nothing_to_ask_about_is_refused_with_what_would_suit(name, tmp_path):
    texts = [" ".join(f"{n}x{k}" for k in range(400)) for n in range(30)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    with pytest.raises(longgen.InputError, match=f"{name} needs "):
        longgen.preview({"corpus": corpus, "tasks": [name], "splits": {"train": {"rows": 2, "lengths": ["4k"]}}})


def test_verify_the_manifest_and_the_card_count_rows_by_grade_of_proof(tmp_path):
    tasks = [{"name": "quote", "weight": 3}, {"name": "reconstruction", "forms": ["passages"]}]
    config = {"tasks": tasks, "splits": {"train": {"rows": 4, "lengths": ["4k"]}}}
    manifest = longgen.generate(config, out=tmp_path / "out")["manifest"]
    assert (
        manifest["splits"]["train"]["proofs"] == longgen.verify(tmp_path / "out")["proofs"] == {"row": 3, "source": 1}
    )
    assert "| train | 3 | 1 | 0 |" in (tmp_path / "out/README.md").read_text()


def test_a_sentence_with_its_blank_rightly_filled_in_scores(tmp_path):
    for row, _ in make_rows({"name": "quote", "forms": ["blank"]}, 4, ["2k"], corpus=corpus_for("quote", tmp_path)):
        (span,) = row["evidence"]
        sentence = row["prompt"][0]["content"][span["start"] : span["end"]]
        assert score_row(row, sentence).value == score_row(row, f'The sentence is: "{sentence}"').value == 1
        for other in ("____", "Zorblat"):
            assert score_row(row, sentence.replace(json.loads(row["answer"]), other)).value == 0
