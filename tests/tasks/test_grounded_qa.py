"""`grounded_qa` on made-up logs, with a fault planted for each check."""

import json
import re

import pytest
from inference.fault_server import Says, last_text
from inference.scripts import evidence, failures, reasons, recount, rows_of
from inference.teacher import FACT, Teacher, solve, taught

from longgen import InputError, generate, preview, verify
from longgen.core.rows import Row


def question_of(row):
    return Row(row).question.partition("\n")[0]


@pytest.mark.parametrize("context", ["excerpts", "whole"])
def test_every_form_is_answered_by_its_row_and_by_its_evidence(serve, tmp_path, tokenizer, context):
    task = {"name": "grounded_qa", "context": context, "unanswerable": 0}
    result = generate(taught(serve(Teacher()), tmp_path, task, rows=20, lengths=["8k"]), out=tmp_path / "out")
    rows = rows_of(tmp_path / "out")
    forms = [Row(row).meta.difficulty["form"] for row in rows]
    assert result["ok"] and set(forms) == {"single", "bridge", "compare", "compute", "why"}
    for row in rows:
        for text in (row["prompt"][0]["content"], " ".join(evidence(row))):
            assert solve(question_of(row), FACT.findall(text)) == json.loads(row["answer"])
        assert (
            row["answer_source"] == "model:teacher" and 8192 - 64 <= row["n_tokens"] == recount(row, tokenizer) <= 8192
        )
    assert verify(tmp_path / "out")["proofs"] == {"checked": 20} and verify(tmp_path / "out")["ok"]


def test_an_unanswerable_row_does_not_answer(serve, tmp_path):
    task = {"name": "grounded_qa", "forms": ["single", "bridge", "compute"], "unanswerable": 0.5, "context": "whole"}
    generate(taught(serve(Teacher()), tmp_path, task, rows=12, lengths=["8k"]), out=tmp_path / "out")
    absent = [row for row in rows_of(tmp_path / "out") if row["answer"] == "null"]
    assert len(absent) == 6 and verify(tmp_path / "out")["ok"]
    for row in absent:
        assert solve(question_of(row), FACT.findall(row["prompt"][0]["content"])) is None and not row["evidence"]


def test_a_question_that_the_rest_still_answers_keeps_its_evidence(serve, tmp_path):
    def guesses(reply, text):
        return reply if reply["answer"] or "From" not in text else {"answer": "Somewhere", "verdict": "answered"}

    task = {"name": "grounded_qa", "forms": ["single"], "unanswerable": 1}
    generate(taught(serve(Teacher(answer=guesses)), tmp_path, task), out=tmp_path / "out")
    assert all(row["evidence"] for row in rows_of(tmp_path / "out"))


def test_several_questions_share_a_row_and_none_answers_another(serve, tmp_path):
    task = {"name": "grounded_qa", "per_context": 4, "unanswerable": 0.3}
    generate(taught(serve(Teacher()), tmp_path, task, rows=5, lengths=["12k"]), out=tmp_path / "out")
    assert verify(tmp_path / "out")["ok"]
    for row in map(Row, rows_of(tmp_path / "out")):
        facts = FACT.findall(row.prompt[0]["content"])
        assert [solve(question.text, facts) for question in row.questions] == row.gold.answer
        assert len(row.questions) == 4 and not any(gold in row.question for gold in filter(None, row.gold.answer))


def each_fact(change):
    return {"read": lambda reply, _: {"facts": [fact | change(fact) for fact in reply["facts"]]}}


def written(change):
    return {"write": lambda reply, _: reply | change(reply) if reply["question"] else reply}


def as_one_hop(reply, text):
    """Name the second hop's own subject, so that the first is not needed, in a way that code cannot see."""
    _, subject, _ = FACT.findall(text)[2]
    return reply | {"question": f"Which village does {subject[::-1].lower()} have?"}


def reads_backwards(reply, text):
    turned = re.sub(r"does ([a-z]+) have", lambda name: f"does {name[1][::-1].title()} have", text)
    return Teacher().answer(turned)


FAULTS = {
    "cites the wrong sentence": ("single", each_fact(lambda f: {"sentences": [f["sentences"][0] + 1]}), "misquoted"),
    "cites no sentence of the passage": ("single", each_fact(lambda _: {"sentences": [999]}), "misquoted"),
    "reads a wrong value": ("single", each_fact(lambda _: {"value": "Zanzibar"}), "misquoted"),
    "invents a figure": ("single", each_fact(lambda f: {"statement": f"{f['statement']} In 987."}), "ungrounded"),
    "states a wrong value": ("single", written(lambda _: {"answer": "Zanzibar"}), "unconfirmed"),
    "states a wrong figure": ("single", written(lambda _: {"answer": "77 pounds"}), "ungrounded"),
    "cites a fact that it was not given": ("single", written(lambda _: {"facts": [7]}), "misquoted"),
    "gives the answer away": (
        "single",
        written(lambda r: {"question": f"{r['question']} {r['answer']}?"}),
        "given_away",
    ),
    "names the middle step": (
        "bridge",
        {"write": lambda r, t: r | {"question": f"{r['question']} {FACT.search(t)[3]}?"}},
        "given_away",
    ),
    "asks one hop as two": ("bridge", {"write": as_one_hop, "answer": reads_backwards}, "one_hop"),
    "uses one fact of two": ("bridge", written(lambda _: {"facts": [2]}), "one_hop"),
    "adds wrongly": ("compute", written(lambda _: {"answer": "17 pounds"}), "miscalculated"),
    "adds other figures": ("compute", written(lambda _: {"calculation": "15 + 16", "answer": "31"}), "miscalculated"),
    "declines": ("why", written(lambda _: {"question": ""}), "declined"),
    "known already": (
        "why",
        {
            "answer": lambda r, _: {"answer": "a flood", "verdict": "answered"},
            "compare": lambda r, _: r | {"same": [True, True]},
        },
        "no_context",
    ),
    "has a checker who overlooks another figure": (
        "compute",
        {
            "answer": lambda r, _: r | {"answer": "17 pounds"} if r["answer"] else r,
            "compare": lambda r, _: r | {"same": [True]},
        },
        "unconfirmed",
    ),
    "two answers": ("single", {"answer": lambda r, _: r | {"verdict": "ambiguous"} if r["answer"] else r}, "ambiguous"),
    "explains falsely": ("single", {"compare": lambda r, _: r | {"supported": False}}, "unsupported"),
    "is not JSON": ("single", {"write": lambda *_: Says("Here is a question.")}, "unparsed"),
    "has a wrong type": ("single", written(lambda _: {"answer": None}), "unparsed"),
    "has half a character": ("single", written(lambda _: {"explanation": "\ud83d"}), "unparsed"),
    "has a special token": ("single", written(lambda _: {"explanation": "<|im_end|>"}), "unparsed"),
    "is cut": ("single", {"write": lambda r, _: Says(json.dumps(r), "length")}, "cut"),
}


@pytest.mark.parametrize(("form", "fault", "reason"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_teacher_is_caught(serve, tmp_path, form, fault, reason):
    made = taught(serve(Teacher(**fault)), tmp_path, {"name": "grounded_qa", "forms": [form]}, rows=3, draws=3)
    assert reasons(made, tmp_path / "out") - {"declined"} | {reason} & {"declined"} == {reason}
    assert reason in {line["reason"] for line in failures(tmp_path / "out")}


@pytest.mark.parametrize("verdict", ["all_in_text", "goes_beyond", "perhaps"])
def test_an_explanation_is_kept_only_if_the_checker_finds_it_all_in_the_text(serve, tmp_path, verdict):
    teacher = Teacher(
        write=lambda reply, _: reply | {"explanation": f"It is {reply.get('answer')}, for fear of floods."},
        explanation=lambda reply, _: reply | {"verdict": verdict},
    )
    task = {"name": "grounded_qa", "forms": ["single"], "unanswerable": 0, "format": {"answer": "prose"}}
    assert generate(taught(serve(teacher), tmp_path, task, rows=2), out=tmp_path / "out")["ok"]
    assert {"floods" in Row(row).reply for row in rows_of(tmp_path / "out")} == {verdict == "all_in_text"}


def test_documents_makes_a_question_need_several(serve, tmp_path):
    generate(taught(serve(Teacher()), tmp_path, {"name": "grounded_qa", "documents": 2}, rows=3), out=tmp_path / "out")
    for row in map(Row, rows_of(tmp_path / "out")):
        text = row.prompt[0]["content"]
        assert len({text.rfind("[Document", 0, span["start"]) for span in row.evidence}) == 2 or row.gold.answer is None
    with pytest.raises(InputError, match="need only one document"):
        preview(taught(serve(Teacher()), tmp_path, {"name": "grounded_qa", "documents": 2, "forms": ["why"]}))


def test_prose_quotes_the_sentence_that_has_the_answer(serve, tmp_path):
    """The fact's value is in another of its sentences, far before the one that the question is about."""

    def read(reply, text):
        filler = re.search(r"^\[(\d+)\] Then (\w+ \w+)", text, re.M)
        wider = {"value": filler[2], "attribute": "keeper"}
        return {
            "facts": [fact | wider | {"sentences": [int(filler[1]), *fact["sentences"]]} for fact in reply["facts"]]
        }

    task = {"name": "grounded_qa", "forms": ["single"], "unanswerable": 0, "format": {"answer": "prose"}}
    generate(taught(serve(Teacher(read=read)), tmp_path, task), out=tmp_path / "out")
    for row in map(Row, rows_of(tmp_path / "out")):
        assert row.gold.answer in re.search("“(.*)”", row.reply)[1]


def test_an_unanswerable_row_shows_only_what_the_checker_read_of_its_work(serve, tmp_path):
    server, task = serve(Teacher()), {"name": "grounded_qa", "forms": ["single"], "unanswerable": 1, "context": "whole"}
    generate(taught(server, tmp_path, task, rows=4, lengths=["12k"]), out=tmp_path / "out")
    logs = [json.loads(line)["text"] for line in (tmp_path / "logs.jsonl").read_text().splitlines()]
    for row in rows_of(tmp_path / "out"):
        own = next(log for log in logs if Row(row).gold.scoring["withheld"][0] in log)
        read = " ".join(text for text in map(last_text, server.seen) if text.endswith(question_of(row)))
        shown = [line for line in re.findall(r"[A-Z][^.]+\.", own) if line in row["prompt"][0]["content"]]
        assert shown and all(line in read for line in shown)
