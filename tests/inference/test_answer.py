"""`longgen answer`."""

import json
import shutil

import pytest
from datasets import load_from_disk
from inference.fault_server import DROP, Says, last_text
from inference.scripts import NEEDLE, config, failures, recount, rows_of

from longgen.core.errors import InputError, LonggenError
from longgen.core.model import ModelOptions, Reply
from longgen.core.rows import Row
from longgen.generation.answering import answer
from longgen.generation.generate import generate
from longgen.generation.teacher.completing import CompletionWriter
from longgen.tasks.base.markers import markers_by_language
from longgen.training.resampling.mix import mix

TASKS = [NEEDLE, *({"name": name, "source": "world"} for name in ("entity_tracking", "summarisation"))]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """`train` has a reserve, and `test` has none."""
    folder = tmp_path_factory.mktemp("source") / "rows"
    splits = {"train": {"rows": 6, "lengths": [4096], "reserve": 512}, "test": {"rows": 3, "lengths": [4096]}}
    generate({"tasks": TASKS, "splits": splits, "shard_tokens": 12288}, out=folder)
    return folder


@pytest.fixture(scope="module")
def knows(source):
    golds = {last_text({"messages": r["prompt"]}): r for split in ("train", "test") for r in rows_of(source, split)}

    def script(body, wrong_on=None):
        row = golds[last_text(body)]
        text = row["completion"][0]["content"]
        return Says("Answer: not stated" if row["task"] == wrong_on else text.replace("Answer:", "I see. **Answer:**"))

    return script


def test_every_row_is_answered_and_nothing_else_changes(serve, source, knows, tmp_path, tokenizer, cli):
    server, out = serve(knows), tmp_path / "out"
    command = ["answer", source, "--model", "teacher", "--base-url", server.url, "--out", out, "--json"]
    done = cli(*command)
    result = json.loads(done.stdout)
    assert (done.returncode, result["answered"], result["dropped"], len(server.seen)) == (0, 9, 0, 9)
    assert "The rows of 'test' leave little room" in done.stderr and "'train' leave" not in done.stderr
    for split, rows in load_from_disk(out).items():
        for row, before in zip(rows, rows_of(source, split), strict=True):
            text = before["completion"][0]["content"].replace("Answer:", "I see.\nAnswer:")
            changed = {"completion": [{"role": "assistant", "content": text}], "answer_source": "model:teacher"}
            assert row == before | changed | {"n_tokens": recount(row, tokenizer)}
        assert result["manifest"]["splits"][split]["tokens"] == sum(rows["n_tokens"])
    assert cli("verify", out).returncode == 0
    assert json.loads(cli(*command).stdout)["usage"]["requests"] == 0
    assert json.loads(cli(*command, "--overwrite").stdout)["usage"]["cached"] == len(server.seen) == 9


@pytest.mark.parametrize(("policy", "status", "rows"), [("drop", 1, 4), ("keep", 0, 6)])
def test_what_could_not_be_answered_is_reported(serve, source, knows, tmp_path, cli, policy, status, rows):
    server, out = serve(lambda body: knows(body, wrong_on="entity_tracking")), tmp_path / "out"
    flags = ["--split", "train", "--set", f"unanswered={policy}", "--set", "tries=2"]
    done = cli("answer", source, "--model", "teacher", "--base-url", server.url, "--out", out, *flags)
    assert (done.returncode, len(rows_of(out))) == (status, rows)
    assert "Not answered: wrong 2." in done.stdout
    assert [(line["task"], line["reply"]) for line in failures(out)] == [("entity_tracking", "Answer: not stated")] * 4
    assert rows_of(out, "test") == rows_of(source, "test")


def test_a_row_is_never_taken_past_its_target(serve, source, knows, tmp_path):
    server = serve(lambda body: Says("Well now. " * 40 + "\n" + knows(body).content))
    result = answer(source, model="teacher", base_url=server.url, out=tmp_path / "out", tasks=["needle"])
    assert (result["answered"], result["manifest"]["model"]["unanswered"]) == (2, {"no_room": 1})
    assert all(row["n_tokens"] <= 4096 for split in ("train", "test") for row in rows_of(tmp_path / "out", split))


def test_rows_that_were_mixed_in_are_copied(serve, source, knows, tmp_path, tokenizer):
    chat = [{"role": "user", "content": "Count to many."}, {"role": "assistant", "content": "one two " * 500}]
    (tmp_path / "chat.jsonl").write_text((json.dumps({"prompt": chat[:1], "completion": chat[1:]}) + "\n") * 8)
    mix(
        {str(source): 0.8, str(tmp_path / "chat.jsonl"): 0.2},
        tokenizer=tokenizer.name,
        tokens=15000,
        out=tmp_path / "mix",
    )
    assert answer(tmp_path / "mix", model="teacher", base_url=serve(knows).url, out=tmp_path / "out")["ok"]
    pairs = list(zip(rows_of(tmp_path / "mix"), rows_of(tmp_path / "out"), strict=True))
    assert {(old["kind"] == "external", old == new, old["source"] == new["source"]) for old, new in pairs} == {
        (True, True, True),
        (False, False, True),
    }


def test_a_stopped_run_resumes(serve, source, knows, tmp_path):
    server = serve(lambda body: knows(body) if len(server.seen) <= 4 else DROP)
    arguments = {"model": "teacher", "base_url": server.url, "out": tmp_path / "out", "set": {"concurrency": 1}}
    with pytest.raises(LonggenError, match="Finished work is kept"):
        answer(source, **arguments)
    server.script = knows
    result = answer(source, **arguments)
    assert (result["answered"], result["usage"]["requests"], result["manifest"]["model"]["requests"]) == (9, 5, 9)


def test_no_accepted_answer_gives_no_dataset(serve, source, tmp_path):
    with pytest.raises(LonggenError, match=r"answered no row \(empty 9\)"):
        answer(source, model="teacher", base_url=serve(lambda _: Says(None)).url, out=tmp_path / "out")
    assert len(failures(tmp_path / "out")) == 9 * 4 and not (tmp_path / "out/manifest.json").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--set", "trys=2"], "Did you mean 'tries'"),
        (["--set", "tries=0"], "setting 'tries' is wrong"),
        (["--set", "tries"], "has no value"),
        (["--set", "sampling.n=2"], "longgen sets 'n' itself"),
        (["--backend", "vllm"], "base_url is for the server"),
        (["--split", "tset"], "Did you mean 'test'"),
        (["--task", "needel"], "Did you mean 'needle'"),
        (["--tokenizer", "openai-community/gpt2"], "is not the tokenizer"),
    ],
)
def test_bad_input_exits_2_before_any_request(serve, source, tmp_path, cli, flags, message):
    server = serve(lambda _: Says("no"))
    done = cli("answer", source, "--model", "teacher", "--base-url", server.url, "--out", tmp_path / "out", *flags)
    assert (done.returncode, server.seen) == (2, []) and message in done.stderr


def test_the_input_is_never_written_to(serve, source):
    for out in (source, source / "train"):
        with pytest.raises(InputError, match="another folder"):
            answer(source, model="teacher", base_url=serve(lambda _: Says("no")).url, out=out, overwrite=True)
    assert len(rows_of(source)) == 6


def test_unusable_datasets_are_refused(serve, source, tmp_path):
    arguments = {"model": "teacher", "base_url": serve(lambda _: Says("no")).url, "out": tmp_path / "out"}
    generate(config(None, "documents", rows=1), out=tmp_path / "text")
    with pytest.raises(InputError, match="no questions with gold answers"):
        answer(tmp_path / "text", **arguments)
    shutil.copytree(source, tmp_path / "damaged")
    next((tmp_path / "damaged/test").glob("*.arrow")).write_text("half")
    with pytest.raises(InputError, match="is damaged"):
        answer(tmp_path / "damaged", **arguments)


@pytest.mark.parametrize(
    ("reply", "stored"),
    [
        ("<think>Hm.</think>\nAnswer: {}", "Answer: {}"),
        ("Found it.\r\n\r\n**Final answer:** {}\n", "Found it.\n\nAnswer: {}"),
        ("Answer: {} or 1234567", None),
        ("Answer: {}\nAnswer: 1234567", None),
        ("{}", "Answer: {}"),
        ("It is in the third record.\n**{}**", "It is in the third record.\n\nAnswer: {}"),
        ("analysisIt is 1234567? No.assistantfinal{}", "Answer: {}"),
        ("It is one of these:\n- 1234567\n- {}", None),
        ("1234567\n\n{}", None),
        ("1234567", None),
        ("thought\nLet me look.Answer: {}", None),
    ],
)
def test_only_the_answer_label_is_tidied_or_added(source, tokenizer, reply, stored):
    row = next(row for row in rows_of(source) if row["task"] == "needle")
    gold = row["completion"][0]["content"].removeprefix("Answer: ")
    writer = CompletionWriter(ModelOptions(name="m"), tokenizer, markers_by_language({}))
    verdict = writer.judge(Row(row), Reply(reply.format(gold), "stop"), reserved=True)
    text = verdict.reply if isinstance(verdict, Row) else None
    assert text == (stored and stored.format(gold))
