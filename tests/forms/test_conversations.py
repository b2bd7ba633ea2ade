"""`format.turns`: what a conversation holds, and what `verify` finds wrong with a damaged one."""

import json
import re
from itertools import pairwise

import pytest
from interleaved import TURNS, Made, corpus_of, with_record
from making import PLANTED, SYNTHESIS, all_rows, tamper
from real_text import ON_STRUCTURE, REAL_TEXT
from structured import STRUCTURED

import longgen
from longgen.core.interleaving import questions_in, text_at
from longgen.core.rows import Row
from longgen.generation.config import load_config
from longgen.tasks.base.markers import markers_by_language
from longgen.tasks.model_prompts import evidence_alone, question_alone
from longgen.wording.files import load_wording


def conversations(name, folder, rows=6, lengths=("8k",), turns=6, format=TURNS, split=None, **options):
    task = {"name": name, "per_context": turns, **options}
    return Made(task, corpus_of(name, folder), rows, lengths, split, format=format)


@pytest.fixture(scope="module")
def on_contracts(tmp_path_factory):
    return conversations("clauses", tmp_path_factory.mktemp("contracts"), rows=24, lengths=["8k"]).proved()


@pytest.mark.parametrize("name", [*ON_STRUCTURE, *REAL_TEXT, *STRUCTURED, *PLANTED, *SYNTHESIS])
@pytest.mark.parametrize("answer", ["line", "prose"])
def test_every_task_makes_conversations_in_which_each_turn_is_proved(name, answer, tmp_path):
    made = conversations(name, tmp_path, 3, ["6k"], 3, {"turns": True, "answer": answer}, source=None)
    for row in made.rows:
        assert not made.faults(row) and 2 <= len(questions_in(row)) <= 3 and len(row.questions) == 1
        assert [message["role"] for message in row.prompt[-3:]] == ["user", "assistant", "user"]


def test_documents_arrive_in_later_turns_and_a_later_turn_returns_to_an_earlier_one(on_contracts):
    arrivals = [{piece[0] for piece in row.meta.interleaved["context"][0][1]} for row in on_contracts.rows]
    assert sum(len(turns) > 1 for turns in arrivals) > len(arrivals) / 3
    assert any(
        question["evidence"] and question["evidence"][-1][0] < max(n for n in turns if n <= question["asked"][0])
        for row, turns in zip(on_contracts.rows, arrivals, strict=True)
        for question in questions_in(row)
    )


def test_a_rule_is_given_once_at_the_start(on_contracts):
    row = next(row for row, question in on_contracts.questions() if "By defined terms" in question["in_full"])
    assert "count as defined terms" in row.intro
    assert not any("By defined terms" in text_at(row, question["asked"]) for question in questions_in(row))
    first, *rest = row.prompt
    without = row.updated(prompt=[{**first, "content": first["content"].replace("as defined", "as refined", 1)}, *rest])
    assert "is not the one that its answer is proved for" in on_contracts.faults(without)["order"][0]


@pytest.mark.parametrize(("name", "kinds"), [("clauses", {"heading", "term", "first_term"}), ("speakers", {"speaker"})])
def test_a_turn_builds_on_the_answer_before_it(name, kinds, tmp_path):
    made = conversations(name, tmp_path, rows=24, lengths=["6k"], context="whole").proved()
    row, number, value = next(
        (row, number, value)
        for row in made.rows
        for number, question in enumerate(questions_in(row))
        for kind, value in question["refers"]
        if kind in kinds
    )
    assert f'"{value}"' not in text_at(row, questions_in(row)[number]["asked"])
    changed = with_record(row, lambda record: record["questions"][number - 1].update(answer="Nobody"))
    assert any("which the turn before does not give" in fault for fault in made.faults(changed)["order"])


def test_a_question_does_not_refer_back_to_one_that_names_two_reports(tmp_path):
    made = conversations("figures", tmp_path, rows=30, lengths=["6k"]).proved()
    pairs = [pair for row in made.rows for pair in pairwise(questions_in(row))]
    counts = [first["meta"]["difficulty"]["reports"] for first, second in pairs if second["refers"]]
    assert set(counts) == {1} and any(first["meta"]["difficulty"]["reports"] > 1 for first, _ in pairs)


def test_a_revision_arrives_and_may_change_an_answer(tmp_path):
    made = conversations("versions", tmp_path, rows=8, forms=["in_force"]).proved()
    pairs = [
        (first, second)
        for row in made.rows
        for first, second in pairwise(questions_in(row))
        if first["in_full"] == second["in_full"]
    ]
    assert {first["answer"] == second["answer"] for first, second in pairs} == {True, False}
    assert all(max(second["evidence"])[0] == second["asked"][0] for _, second in pairs)


def test_no_turn_tells_a_later_answer(tmp_path):
    made = conversations("figures", tmp_path, rows=20, lengths=["6k"], unanswerable=0).proved()
    figures = 0
    for row in made.rows:
        said = ""
        for question in questions_in(row)[:-1]:
            reply = text_at(row, question["reply"])
            for figure in re.findall(r"\*\*\$([\d,]{7,})\*\*", reply):
                figures += 1
                assert figure not in said
            said += reply
    assert figures > 20


def test_a_wrong_answer_in_a_middle_turn_is_caught(on_contracts):
    row, number = next(
        (row, number)
        for row in on_contracts.rows
        for number, question in enumerate(questions_in(row)[:-1])
        if number and question["meta"]["scoring"]["type"] == "heading"
    )
    gold, message = questions_in(row)[number]["answer"], questions_in(row)[number]["reply"][0]
    wrong, prompt = gold.upper()[::-1], [dict(turn) for turn in row.prompt]
    prompt[message]["content"] = prompt[message]["content"].replace(f"**{gold}**", f"**{wrong}**")
    assert on_contracts.faults(row.updated(prompt=prompt))["completion"][0].startswith(f"question {number + 1}: ")
    both = with_record(row.updated(prompt=prompt), lambda record: record["questions"][number].update(answer=wrong))
    assert on_contracts.faults(both)["answer"][0].startswith(f"question {number + 1}: the text gives")


def test_a_question_that_stands_before_its_evidence_is_caught(on_contracts):
    """The words of a late question, with its gold, take the place of the first."""
    row, late = next(
        (row, question)
        for row, question in on_contracts.questions()
        if "reply" in question and question["evidence"] and question["evidence"][0][0] > 0
    )
    (_, start, _), prompt = questions_in(row)[0]["asked"], [dict(turn) for turn in row.prompt]
    prompt[0]["content"], prompt[1]["content"] = (
        prompt[0]["content"][:start] + late["in_full"],
        text_at(row, late["reply"]),
    )
    places = {"asked": [0, start, len(prompt[0]["content"])], "reply": [1, 0, len(prompt[1]["content"])], "refers": []}
    moved = with_record(row.updated(prompt=prompt), lambda record: record["questions"][0].update(late | places))
    faults = on_contracts.faults(moved)
    assert "question 1 stands before its evidence" in faults["order"] and faults["answer"][0].startswith("question 1")


def test_an_eval_scores_the_last_turn_at_every_length(tmp_path):
    split = {"paired": True, "reserve": 512}
    format = {"turns": True, "system": "Be exact."}
    made = conversations("quote", tmp_path, 8, ["4k", "8k"], 3, format, split).proved()
    by_pair = {}
    for row in made.rows:
        assert by_pair.setdefault(row.pair_id, row.questions[0].text) == row.questions[0].text
        assert 'End every reply with a line "Answer:' in row.intro and "Answer:" not in row.question
        columns = {name: [value] * 2 for name, value in row.columns.items()}
        assert longgen.reward([row.reply, "Answer: 98765"], **columns) == [1, 0]
        for prompt in (question_alone(row), evidence_alone(row, markers_by_language(load_wording())["en"])):
            assert len(prompt) == 2 and prompt[1]["content"].endswith(row.questions[0].text)
    assert len(by_pair) == 4


def test_a_dataset_of_conversations_works_with_the_other_commands(tmp_path, tokenizer_of):
    splits = {"train": {"rows": 3, "lengths": ["4k"]}, "test": {"rows": 2, "lengths": ["4k"], "reserve": 512}}
    tasks = [{"name": "ordinal_recall", "per_context": 3}]
    made = longgen.generate({"tasks": tasks, "splits": splits, "format": {"turns": True}}, out=tmp_path / "d")
    assert made["manifest"]["splits"]["train"]["questions"] == {"ordinal_recall": 9}
    assert longgen.verify(tmp_path / "d", strict=True)["ok"]
    rows, replies = list(map(Row, all_rows(tmp_path / "d"))), tmp_path / "replies.jsonl"
    lines = (json.dumps({"id": row.id, "prediction": row.reply}) + "\n" for row in rows if "test" in row.id)
    replies.write_text("".join(lines))
    assert longgen.score(tmp_path / "d", replies)["score"] == 1
    longgen.report(tmp_path / "d", [replies], out=tmp_path / "report.html")

    longgen.export(tmp_path / "d", format="openai", out=tmp_path / "chats.jsonl")
    exported = json.loads((tmp_path / "chats.jsonl").read_text().splitlines()[0])
    weights = [turn["weight"] for turn in exported["messages"] if turn["role"] == "assistant"]
    assert list(exported) == ["messages"] and weights[-3:] == [1, 1, 1] and set(weights[:-3]) == {0}
    assert [turn["content"] for turn in exported["messages"]] == [
        t["content"] for t in rows[0].prompt + rows[0].completion
    ]

    longgen.balance(tmp_path / "d", target="16k=1", tokenizer=tokenizer_of("qwen2_5"), out=tmp_path / "balanced")
    assert longgen.verify(tmp_path / "balanced")["ok"]

    def train_on_everything(stored):
        stored[0]["labels"] = stored[0]["input_ids"]

    tamper(tmp_path / "d", "train", train_on_everything)
    assert longgen.verify(tmp_path / "d")["failed"] == {"labels": 1}


@pytest.mark.parametrize("language", ["de", "fr", "es", "ru", "zh", "ja", "ar", "hi", "th"])
def test_each_language_has_the_wording_of_every_form(language):
    english, own = (load_wording()[f"forms/{code}"] for code in ("en", language))
    assert list(own) == list(english)[: list(english).index("follow_keys") + 1]
    task, format = {"name": "quote", "per_context": 3}, {"turns": True, "cite": True, "answer": "prose"}
    made = Made(task, rows=2, lengths=["4k"], format=format, language=language).proved()
    assert made.rows[0].intro.startswith(own["chat_opening"]) and own["sources_heading"] in made.rows[0].reply


@pytest.mark.parametrize(
    ("task", "format", "message"),
    [
        ({}, {"turns": True}, "give quote a per_context"),
        ({"per_context": 2}, {"turns": True, "chat": False}, "needs a chat"),
        ({"per_context": 2}, {"turns": True, "question": "first"}, "needs a chat"),
        ({"hidden_question": True}, {"turns": True}, "cannot hide"),
        ({"hidden_question": True, "per_context": 1}, {}, "needs others as decoys"),
        ({}, {"cite": True, "answer": "json"}, "on a line or in prose"),
        ({"name": "documents", "hidden_question": True}, {}, "no question to hide"),
        ({"name": "documents", "tasks": ["quote"]}, {}, "add 'questions: 12'"),
        ({"name": "documents", "questions": 2, "tasks": ["qoute"]}, {}, "tasks.0.tasks: There is no task 'qoute'"),
        ({"name": "documents", "questions": 2}, {"turns": True}, "have no prompt"),
    ],
)
def test_forms_that_cannot_go_together_are_refused(task, format, message):
    config = {"tasks": [{"name": "quote", **task}], "format": format, "splits": {"train": {"rows": 1, "lengths": "4k"}}}
    with pytest.raises(longgen.InputError, match=message):
        load_config(config)
