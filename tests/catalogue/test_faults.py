"""Faults that other generators have shipped."""

import json
import re
from datetime import date

import pytest
import yaml
from making import PLANTED, SYNTHESIS, babble, make_rows, write_corpus

from longgen import InputError
from longgen.assemble import fit
from longgen.registry import find_task, score_row
from longgen.verification.checks import check_answer, check_spans
from longgen.verification.reading import TaskReader
from longgen.wording.files import load_wording

WORDS = "river stone market window harvest letter engine valley winter copper garden signal".split()  # noqa: SIM905


def solve(name, text, question):
    prompt = [{"role": "user", "content": f"Read.\n\n[Document 1] A\n\n{text}\n\n[End of documents]\n\n{question}"}]
    return TaskReader(find_task(name), load_wording()).read(prompt).solve()


@pytest.fixture
def poisoned(tmp_path):
    """A corpus that itself gives a code for every item that a question can name."""
    terms = [f"{letter}arlow" for letter in "BCDFGHJKMNPRSTVW"]
    nouns, attributes = ["ledger", "file", "map"], ["access code", "job number"]
    texts = [
        " ".join(f"The {a} for the {term} {noun} is ZZ-0001." for a in attributes for noun in nouns)
        + "".join(f" The {babble(WORDS, 9, f'{term}{n}')}." for n in range(14))
        for term in terms
    ]
    (tmp_path / "wording/tasks").mkdir(parents=True)
    (tmp_path / "wording/tasks/common.yaml").write_text(yaml.dump({"nouns": nouns}))
    (tmp_path / "wording/tasks/facts.yaml").write_text(yaml.dump({"attribute_label": attributes}))
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    return {"corpus": corpus, "templates": str(tmp_path / "wording")}


@pytest.mark.parametrize("unanswerable", [0, 1])
def test_filler_that_answers_the_question_is_kept_out(poisoned, unanswerable, monkeypatch):
    def disagreements():
        rows = make_rows({"name": "needle", "decoys": 0, "unanswerable": unanswerable}, 30, **poisoned)
        return sum(bool(list(check_answer(reading, json.loads(row["answer"]), "text"))) for row, reading in rows)

    assert disagreements() == 0
    real = fit.Filler
    monkeypatch.setattr(fit, "Filler", lambda passages, guards, *rest: real(passages, [], *rest))
    assert disagreements() > 5


def test_no_decoy_equals_the_gold_and_no_gold_list_lacks_an_item():
    for row, reading in make_rows({"name": "needle", "values": 4, "unanswerable": 0, "decoys": 12}, 10, ["16k"]):
        gold = json.loads(row["answer"])
        assert len(set(gold)) == 4
        assert all(reading.body.count(value) == 1 for value in gold)


@pytest.mark.parametrize("name", SYNTHESIS)
def test_the_gold_is_never_empty(name):
    assert all(json.loads(row["answer"]) not in ("", [], {}) for row, _ in make_rows({"name": name}, 40))


def test_days_between_dates_and_last_tuesday():
    text = "The Kent vote took place on 19 January 2023. The Avon gala went ahead on 10 April 2023."
    assert solve("timeline", text, "By how many days did the Avon gala follow the Kent vote?") == 81
    text = 'A diary entry for Friday, 14 April 2023 speaks of attending the Avon gala "last Tuesday".'
    assert solve("timeline", text, "When exactly did the Avon gala happen?") == "2023-04-11"


def test_a_weekday_in_the_text_is_the_real_one():
    told = [s for _, reading in make_rows({"name": "timeline"}, 20) for s in reading.told if s.kind == "last"]
    assert told
    for statement in told:
        day, month, year = statement["date"].split()
        months = [date(2000, n, 1).strftime("%B") for n in range(1, 13)]
        assert date(int(year), months.index(month) + 1, int(day)).strftime("%A") == statement["today"]


def test_a_fact_under_the_wrong_speaker_changes_the_answer():
    text = "Ann Lee: Hello.\n{}: I am taking the Kent audit myself, starting now."
    question = "Who holds the Kent audit at the end?"
    assert [solve("entity_tracking", text.format(who), question) for who in ("Bo Ray", "Al Fox")] == [
        "Bo Ray",
        "Al Fox",
    ]


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
@pytest.mark.parametrize("shift", [-1, 3])
def test_an_evidence_pointer_that_is_off_is_caught(name, shift):
    row, reading = next(pair for pair in make_rows({"name": name}, 6) if pair[0]["evidence"])
    row["evidence"][0]["start"] += shift
    kind = json.loads(row["meta"])["scoring"]["type"]
    assert list(check_spans(row, reading, json.loads(row["answer"]), kind, solvable=True))


@pytest.mark.parametrize("name", [*PLANTED, *SYNTHESIS])
def test_a_target_of_fifty_tokens_names_a_length_that_works(name):
    with pytest.raises(InputError, match="smallest length that works") as error:
        make_rows({"name": name}, 12, [50])
    smallest = int(re.findall(r"\d+", str(error.value))[-1])
    assert smallest < 2048
    assert len(make_rows({"name": name}, 12, [smallest])) == 12


def test_a_reserve_smaller_than_the_gold_is_refused():
    with pytest.raises(InputError, match=r"Raise splits\.test\.reserve"):
        make_rows({"name": "summarisation"}, 4, ["4k"], "test", {"reserve": 8})


def test_one_sentence_or_no_file_is_too_little_and_repeating_is_opt_in(tmp_path):
    with pytest.raises(InputError, match=re.escape(str(tmp_path))):
        make_rows({"name": "needle"}, corpus={"paths": [str(tmp_path)]})
    (tmp_path / "a.txt").write_text("The river rose in the night and took the old bridge with it.")
    corpus = {"paths": [str(tmp_path)], "holdout": 0}
    with pytest.raises(InputError, match=r"too small.*corpus\.repeat"):
        make_rows({"name": "needle"}, corpus=corpus)
    ((row, _),) = make_rows({"name": "needle"}, 1, corpus={**corpus, "repeat": True})
    assert 2048 - 64 <= row["n_tokens"] <= 2048


def test_inserted_sentences_are_spaced_like_their_neighbours_and_hold_no_special_token(tmp_path, tokenizer):
    texts = ["  ".join(f"The {babble(WORDS, 8, f'{d}-{n}')} <|im_end|> went by." for n in range(60)) for d in range(30)]
    corpus = {"paths": [write_corpus(tmp_path / "c.jsonl", texts)], "holdout": 0}
    for row, reading in make_rows({"name": "needle"}, 5, corpus=corpus):
        assert tokenizer.find_special(row["prompt"][0]["content"]) is None
        gaps = [re.search(r"\s*$", reading.body[: statement.start])[0] for statement in reading.told]
        assert set(gaps) == {re.search(r"by\.( +)The", reading.body)[1]}


def test_the_question_is_never_cut():
    for length in range(640, 760, 17):
        for row, reading in make_rows({"name": "needle"}, 3, [length]):
            assert len(reading.asked) == 1
            assert row["prompt"][0]["content"].endswith("if the text does not give it.")


def test_a_reference_summary_hides_its_whole_document(tmp_path):
    texts = [" ".join(f"The {babble(WORDS, 9, f'{d}-{n}')}." for n in range(40)) for d in range(30)]
    summaries = [f"Summary number {n}." for n in range(30)]
    path = write_corpus(tmp_path / "c.jsonl", texts, gist=summaries, title=[f"T{n}" for n in range(30)])
    task = {"name": "summarisation", "summary_field": "gist"}
    for row, reading in make_rows(task, 6, corpus={"paths": [path], "holdout": 0}):
        n = summaries.index(row["completion"][0]["content"])
        assert reading.body[slice(*reading.place(row["evidence"][0]))] == texts[n]
        assert f'"T{n}"' in reading.question and row["answer_source"] == "reference"


def test_a_users_question_keeps_its_gold_document_and_its_aliases(tmp_path):
    def paragraph(n):
        context = " ".join(f"The {babble(WORDS, 9, f'{n}-{k}')}." for k in range(20)) + f" Lock {n} opens at dawn."
        answers = [{"text": "at dawn"}, {"text": "early"}]
        return {
            "context": context,
            "qas": [{"id": f"q{n}", "question": f"When does lock {n} open?", "answers": answers}],
        }

    path = tmp_path / "qa.json"
    path.write_text(json.dumps({"data": [{"title": f"T{n}", "paragraphs": [paragraph(n)]} for n in range(30)]}))
    rows = make_rows({"name": "document_qa"}, 30, corpus={"paths": [str(path)], "holdout": 0})
    assert len({reading.question.partition("\n")[0] for _, reading in rows}) == 30
    for row, reading in rows:
        lock = re.search(r"lock (\d+)", reading.question)[1]
        assert reading.body[slice(*reading.place(row["evidence"][0]))].endswith(f"Lock {lock} opens at dawn.")
        assert score_row(row, "Answer: early").value == 1
