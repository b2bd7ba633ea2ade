"""`eval`, `score`, `answer`, `filter`, the rewards and the exports, on rows in each format."""

import json
import runpy
from functools import cache
from importlib.resources import files

import pyarrow.parquet as pq
import pytest
from inference.fault_server import Says, Status
from inference.scripts import NEEDLE, failures, needle_in, reasons
from making import all_rows

import longgen
from longgen.core.model import ModelOptions, Request
from longgen.core.rows import Row
from longgen.models.client import ModelClient
from longgen.scoring.score import continued

SYSTEM = "You are a careful reader."
TASKS = [
    NEEDLE,
    {"name": "multi_hop", "source": "world", "worked": True},
    {"name": "needle", "source": "world", "per_context": 2},
    {"name": "ordinal_recall"},
    {"name": "summarisation", "source": "world"},
]


def template(name):
    return (files("trl") / "chat_templates" / f"{name}.jinja").read_text("utf-8")


FORMATS = {
    "first": {"format": {"system": SYSTEM, "question": "first"}, "chat_template": template("qwen3")},
    "plain": {"format": {"system": SYSTEM, "question": "both", "chat": False}},
    "think": {"format": {"reasoning": "think"}, "chat_template": template("qwen3")},
}


@cache
def _made(base, name):
    splits = {"test": {"rows": 5, "lengths": ["3k"], "reserve": 768}}
    assert longgen.generate({"tasks": TASKS, "splits": splits, **FORMATS[name]}, out=base / name, workers=1)["ok"]
    return base / name, [Row(row) for row in all_rows(base / name)]


@pytest.fixture
def made(tmp_path_factory):
    return lambda name: _made(tmp_path_factory.getbasetemp(), name)


def output(row):
    """What a model that has learnt the row writes. A base model then runs on to a question of its own."""
    if row.format.answer_prefix:
        return row.columns["completion"] + "\n\nWhat is the capital of Peru?\n\nAnswer: Lima"
    return f"<think>{row.reasoning}</think>{row.reply}" if row.reasoning else row.reply


def sent(body):
    return body.get("prompt") or "\n".join(message["content"] for message in body["messages"])


def asked_row(rows, body):
    return next(row for row in rows if row.question in sent(body))


def lines(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", FORMATS)
def test_eval_sends_each_row_as_it_is_trained(made, name, serve, tmp_path):
    data, rows = made(name)
    server = serve(lambda body: Says(output(asked_row(rows, body))))
    model = {"model": "teacher", "base_url": server.url}
    assert longgen.eval(data, **model, samples=2, out=tmp_path / "r")["score"] == 1
    for body in server.seen:
        row = asked_row(rows, body)
        assert body["messages" if row.is_chat else "prompt"] == row.columns["prompt"]
        assert body.get("chat_template_kwargs") == row.columns.get("chat_template_kwargs")
    assert longgen.score(data, tmp_path / "r")["score"] == 1
    longgen.filter(data, results=tmp_path / "r", pass_rate=1, where="task!=needle", out=tmp_path / "kept")
    assert all_rows(tmp_path / "kept") == [row.columns for row in rows if row.task != "needle"]
    assert longgen.verify(tmp_path / "kept")["ok"]

    server.seen.clear()
    longgen.eval(data, **model, no_context=True, set={"system": "Be brief."}, out=tmp_path / "closed")
    for body in server.seen:
        row, text = asked_row(rows, body), sent(body)
        assert text.startswith(f"Be brief.\n\n{SYSTEM}" if row.system else "Be brief.") and row.intro in text
        assert text.count(row.question) == 1 + (name == "plain") and text.endswith(row.format.answer_prefix)
        assert len(text) < len(row.intro) + 2 * len(row.question) + 80
        assert [turn["role"] for turn in body.get("messages", ())] == (["system", "user"] if row.is_chat else [])


def test_the_models_own_template_arguments_win_and_can_be_left_out(made, serve, tmp_path):
    data, _ = made("first")
    server = serve(lambda body: Says("?") if body.get("chat_template_kwargs") is None else Status(400))
    model = {"model": "teacher", "base_url": server.url}
    with pytest.raises(longgen.InputError, match="chat_template_kwargs=null"):
        longgen.eval(data, **model, set=["sampling.chat_template_kwargs={enable_thinking: true}"], out=tmp_path / "a")
    assert server.seen[0]["chat_template_kwargs"] == {"enable_thinking": True}
    assert longgen.eval(data, **model, set=["sampling.chat_template_kwargs=null"], out=tmp_path / "b")["ok"]


def test_a_real_model_is_given_plain_text_and_template_arguments(tokenizer, tmp_path):
    text = "The capital of France is"
    options = ModelOptions(name=tokenizer.name, backend="transformers", temperature=0, cache=str(tmp_path))
    documents = json.dumps({"chat_template": "{{ lead }}{{ messages[0].content }}", "lead": "Hello. "})
    with ModelClient(options, tokenizer) as client:
        plain, led = client.ask(
            [Request((("user", text),), 1, **own) for own in ({"plain": True}, {"template_kwargs": documents})]
        )
    assert (plain.text, plain.prompt_tokens) == (" Paris", tokenizer.count(text))
    assert led.prompt_tokens == tokenizer.count(f"Hello. {text}")


@pytest.mark.parametrize(
    ("prefix", "written", "reply", "ended"),
    [
        ("Answer:", " 59", "Answer: 59", "length"),
        ("Answer:", "Answer: 59", "Answer: 59", "length"),
        ("Answer:", " 59\nQuestion: And then?\nAnswer: 12", "Answer: 59\nQuestion: And then?", "stop"),
        ("Answer:", "\n\n- A. [1]\n\n- B. [2]\n\nNext, a", "Answer: - A. [1]\n\n- B. [2]", "stop"),
        ("Answer 1:", " 5\n\nAnswer 2: 9\n\nAnswer 1: 7", "Answer 1: 5\n\nAnswer 2: 9\n", "stop"),
    ],
)
def test_a_base_models_answer_ends_where_it_runs_on(prefix, written, reply, ended):
    assert continued(prefix, written, 59, "length") == (reply, ended)


@pytest.mark.parametrize("name", FORMATS)
def test_the_reward_and_every_export_hold(made, name, tmp_path):
    from lm_eval.tasks import TaskManager

    data, rows = made(name)
    columns = {key: [row.columns[key] for row in rows] for key in rows[0].columns}
    assert (
        longgen.reward(list(map(output, rows)), **columns)
        == longgen.reward(columns["completion"], **columns)
        == [1] * 5
    )
    assert longgen.reward([" ZZ-0000"] * 5, **columns) == [0] * 5
    done = {
        format: longgen.export(data, format=format, out=tmp_path / format)
        for format in ("jsonl", "parquet", "sharegpt", "ruler", "lm-eval", "inspect", "verl")
    }
    assert lines(tmp_path / "jsonl/test.jsonl") == pq.read_table(tmp_path / "parquet/test.parquet").to_pylist()
    assert lines(tmp_path / "jsonl/test.jsonl") == all_rows(data)
    for row, line in zip(rows, lines(tmp_path / "sharegpt/test.jsonl"), strict=True):
        *asked, said = (turn["value"] for turn in line["conversations"])
        thought = f"<think>\n{row.reasoning}\n</think>\n\n" if row.reasoning else ""
        assert (asked, said) == ([turn["content"] for turn in row.prompt], thought + row.completion[0]["content"])
    for row, line in zip(rows, lines(tmp_path / "ruler/test.jsonl"), strict=True):
        assert line["input"].startswith(row.system) and row.question in line["input"]
        assert row.is_chat or line["input"] + line["answer_prefix"] == row.columns["prompt"]

    compute_score = runpy.run_path(str(tmp_path / "verl/reward.py"))["compute_score"]
    samples = runpy.run_path(str(tmp_path / "inspect/longgen_test.py"))["longgen_test"]().dataset
    for row, line, sample in zip(rows, pq.read_table(tmp_path / "verl/test.parquet").to_pylist(), samples, strict=True):
        assert [turn["content"] for turn in line["prompt"]] == [turn.content for turn in sample.input]
        assert line["prompt"] == row.prompt if row.is_chat else line["prompt"][0]["content"].endswith(row.question)
        for truth in (line["reward_model"]["ground_truth"], sample.metadata["gold"]):
            assert compute_score("", f"Let me see.\n\n{row.reply}", truth) == 1

    task = TaskManager(include_path=str(tmp_path / "lm-eval"), include_defaults=False).load("longgen_test")["tasks"][
        "longgen_test"
    ]
    for row, doc in zip(rows, task.eval_docs, strict=True):
        assert task.fewshot_context(doc, 0, None, row.is_chat, chat_template=list) == row.columns["prompt"]
        assert task.process_results(doc, [output(row)])["score"] == 1

    told = {format: " ".join([own["use"], *own["notes"]]) for format, own in done.items()}
    if name == "plain":
        assert "plain text" in told["verl"] and "--apply_chat_template" not in told["lm-eval"]
        with pytest.raises(longgen.InputError, match="Remove --apply_chat_template"):
            task.fewshot_context(doc, 0, None, True, chat_template=list)
    else:
        assert all("enable_thinking" in told[format] for format in ("sharegpt", "ruler", "lm-eval", "inspect", "verl"))
        assert ("rows differ" in told["verl"]) == (name == "think")


@pytest.mark.parametrize(
    ("name", "sees"), [("first", "evidence"), ("plain", "evidence"), ("plain", "row"), ("think", "row")]
)
def test_answer_writes_a_teachers_reply_in_the_rows_format(made, name, sees, serve, tmp_path):
    data, rows = made(name)

    def script(body):
        row = asked_row(rows, body)
        for span in row.evidence:
            assert row.prompt[span["message"]]["content"][span["start"] : span["end"]] in sent(body)
        return Says(f"[THINK]Let me look.[/THINK]I see.\n{row.reply.removeprefix(row.working).strip()}")

    server = serve(script)
    assert longgen.answer(data, model="teacher", base_url=server.url, set={"sees": sees}, out=tmp_path / "out")["ok"]
    assert all("chat_template_kwargs" not in body and not sent(body).endswith(":") for body in server.seen)
    for before, row in zip(rows, map(Row, all_rows(tmp_path / "out")), strict=True):
        assert row.columns["prompt"] == before.columns["prompt"] and row.answer_source == "model:teacher"
        assert row.reasoning == ("Let me look." if name == "think" else "")
        assert (
            row.template_kwargs
            == {"first": {"enable_thinking": False}, "plain": {}, "think": {"enable_thinking": True}}[name]
        )
        assert (
            row.reply.startswith("I see.")
            or (row.format.answer_prefix and "I see." not in row.reply)
            or row.task == "summarisation"
        )
    assert longgen.verify(tmp_path / "out")["ok"]


def thinking(server, name):
    splits = {"train": {"rows": 2, "lengths": ["1k"], "reserve": 128}}
    model = {"name": "teacher", "base_url": server.url, "sees": "evidence", "tries": 1, "draws": 1}
    own = {"format": {"reasoning": "think"}, "chat_template": template(name)}
    return {"tasks": [{**NEEDLE, "answers": "model"}], "splits": splits, "model": model, **own}


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("qwen3", "analysisThe record has it.assistantfinal{}"),
        ("gptoss", "The record has it.\nAnswer: {}"),
        ("deepseek_r1_distill", "The record has it.\n</think>\n\nAnswer: {}"),
    ],
)
def test_a_teachers_reasoning_or_its_steps_go_in_the_reasoning_field(serve, tmp_path, name, says):
    server = serve(lambda body: Says(says.format(needle_in(body))))
    assert longgen.generate(thinking(server, name), out=tmp_path / "out")["ok"]
    for row in map(Row, all_rows(tmp_path / "out")):
        assert (row.reasoning, row.reply.replace(",", "")) == ("The record has it.", f"Answer: {row.gold.answer}")
    assert longgen.verify(tmp_path / "out")["ok"]


@pytest.mark.parametrize(
    ("thought", "reason"), [("", "no_reasoning"), ("Hm. " * 200, "no_room"), ("<|im_end|>", "unparsed")], ids=range(3)
)
def test_reasoning_that_a_row_cannot_keep_is_rejected(serve, tmp_path, thought, reason):
    server = serve(lambda body: Says(f"<think>{thought}</think>Answer: {needle_in(body)}"))
    assert reasons(thinking(server, "qwen3"), tmp_path / "out") == {reason} and len(failures(tmp_path / "out")) == 2
