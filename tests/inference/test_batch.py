"""`backend: batch`: requests and replies as files, for teachers, `answer`, `eval` and the judge."""

import json

import pytest
from inference.fault_server import Says
from inference.scripts import NEEDLE, config, finds_needle, rows_of
from inference.teacher import Teacher, answer_files, stage_of, taught

import longgen
from longgen import InputError, RepliesAwaited
from longgen.cli import main


@pytest.fixture
def batch(tmp_path):
    return tmp_path / "batch"


def in_rounds(call, batch, script, fail=lambda line: False):
    """Repeat a call until it needs no more replies. Return its result and the number of rounds."""
    for rounds in range(20):
        try:
            return call(), rounds
        except RepliesAwaited:
            assert answer_files(batch, script, fail)
    raise AssertionError("it never ends")


def requests_in(batch):
    return [json.loads(line) for file in sorted(batch.glob("requests-*")) for line in file.read_text().splitlines()]


def needles(batch, **more):
    return config(None, NEEDLE | {"answers": "model"}, reserve=64, shard_tokens="2k") | {
        "model": {"name": "teacher", "batch": str(batch), "sees": "evidence", **more}
    }


def test_every_task_takes_six_rounds_together_whatever_is_rejected(tmp_path, batch):
    teacher = Teacher(answer=lambda reply, text: reply | {"verdict": "ambiguous"} if len(text) % 4 == 0 else reply)

    def script(body):
        return teacher(body) if "response_format" in body else finds_needle(body) if body["seed"] % 2 else Says("No.")

    made = taught(
        None,
        tmp_path,
        "history",
        rows=48,
        split={"reserve": 400},
        batch=str(batch),
        sees="evidence",
        checker={"name": "second"},
    )
    made["tasks"] = [
        made["tasks"][0] | {"name": name} for name in ("grounded_qa", "history", "conflicts", "document_summary")
    ]
    made["tasks"] += [NEEDLE | {"answers": "model"}, NEEDLE | {"reword": True}]
    result, rounds = in_rounds(
        lambda: longgen.generate(made | {"shard_tokens": "32k"}, out=tmp_path / "out"), batch, script
    )
    assert rounds == 6 and len(rows_of(tmp_path / "out")) >= 40 and longgen.verify(tmp_path / "out")["ok"]
    assert len(result["manifest"]["splits"]["train"]["tasks"]) == 5
    for file in batch.glob("requests-*"):
        assert len({json.loads(line)["body"]["model"] for line in file.read_text().splitlines()}) == 1
    keys = [line["custom_id"].partition("-")[0] for line in requests_in(batch)]
    assert len(keys) == len(set(keys))


def test_the_command_exits_with_3_and_writes_nothing_twice(tmp_path, batch, capsys):
    (tmp_path / "c.yaml").write_text(json.dumps(needles("batch")))
    for _ in range(2):
        assert main(["generate", str(tmp_path / "c.yaml"), "--out", str(tmp_path / "out")]) == 3
        assert str(batch / "requests-001.jsonl") in capsys.readouterr().err
    assert [file.name for file in batch.iterdir()] == ["requests-001.jsonl"] and len(requests_in(batch)) == 6
    assert {(line["method"], line["url"]) for line in requests_in(batch)} == {("POST", "/v1/chat/completions")}
    answer_files(batch, finds_needle)
    assert main(["generate", str(tmp_path / "c.yaml"), "--out", str(tmp_path / "out")]) == 0


@pytest.mark.parametrize(("status", "rounds"), [(500, 3), (400, 2)])
def test_a_request_that_keeps_failing_is_given_up(tmp_path, batch, status, rounds):
    def fail(line):
        return line["custom_id"].startswith(requests_in(batch)[0]["custom_id"][:8]) and (status, "planted")

    made = needles(batch, retries=2, draws=1)
    result, taken = in_rounds(lambda: longgen.generate(made, out=tmp_path / "out"), batch, finds_needle, fail)
    assert (taken, len(requests_in(batch)), len(rows_of(tmp_path / "out"))) == (rounds, 5 + rounds, 5) and not result[
        "ok"
    ]


def test_a_setting_that_is_refused_is_left_out(tmp_path, batch):
    def fail(line):
        return "temperature" in line["body"] and (400, "Unsupported value: 'temperature'")

    result, rounds = in_rounds(
        lambda: longgen.generate(needles(batch), out=tmp_path / "out"), batch, finds_needle, fail
    )
    assert result["ok"] and rounds == 2 and result["manifest"]["model"]["dropped_settings"] == ["temperature"]


@pytest.mark.parametrize("fault", ["cut short", "foreign", "not text", "requests"])
def test_a_bad_reply_file_is_named_and_its_sound_replies_are_kept(tmp_path, batch, fault):
    with pytest.raises(RepliesAwaited):
        longgen.generate(needles(batch), out=tmp_path / "out")
    [file] = answer_files(batch, finds_needle)
    *sound, last = file.read_bytes().splitlines(keepends=True)
    bad = {
        "cut short": last[:40],
        "foreign": last.replace(b'"custom_id": "', b'"custom_id": "x'),
        "not text": b"\xff\xfe\x00",
        "requests": json.dumps(requests_in(batch)[0]).encode(),
    }
    file.write_bytes(b"\xef\xbb\xbf" + b"".join([*sound, bad[fault]]).replace(b"\n", b"\r\n"))
    with pytest.raises(InputError, match=r"replies-001\.jsonl: line 6"):
        longgen.generate(needles(batch), out=tmp_path / "out")
    file.rename(tmp_path / "moved")
    with pytest.raises(RepliesAwaited) as awaited:
        longgen.generate(needles(batch), out=tmp_path / "out")
    assert [len(file.read_text().splitlines()) for file in awaited.value.files] == [1]


def test_answer_eval_and_the_judge(serve, tmp_path, batch):
    longgen.generate(config(None, NEEDLE, reserve=64, shard_tokens="2k"), out=tmp_path / "rows")
    given = {"model": "teacher", "batch": batch}
    result, rounds = in_rounds(
        lambda: longgen.answer(tmp_path / "rows", out=tmp_path / "a", set={"sees": "evidence"}, **given),
        batch,
        finds_needle,
    )
    assert (result["answered"], rounds) == (6, 1)

    longgen.generate(
        taught(serve(Teacher()), tmp_path, {"name": "grounded_qa", "forms": ["why"]}, rows=2), out=tmp_path / "why"
    )
    golds = " ".join(json.loads(row["answer"]) for row in rows_of(tmp_path / "why"))

    def script(body):
        return Teacher()(body) if body["model"] == "judge" and stage_of(body) else Says(golds)

    judged = {"judge": "judge", "judge_set": {"batch": str(batch)}}
    result, rounds = in_rounds(
        lambda: longgen.eval(tmp_path / "why", out=tmp_path / "e", **given, **judged), batch, script
    )
    assert (result["score"], rounds) == (1, 2)


def test_requests_are_never_read_as_documents(tmp_path):
    made = taught(None, tmp_path, "history", batch=str(tmp_path / "requests"))
    with pytest.raises(InputError, match="inside the corpus"):
        longgen.preview(made, set={"corpus.paths": [str(tmp_path)]})
