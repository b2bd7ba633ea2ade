"""`answers: model` in `generate`."""

import json
import signal
import subprocess
import sys
import threading
from collections import Counter

import pytest
import yaml
from inference.fault_server import DROP, HANG, PROBE, Says, Status, last_text
from inference.scripts import NEEDLE, config, failures, finds_needle, needle_in, recount, rows_of

from longgen.core.errors import LonggenError
from longgen.generation.generate import generate
from longgen.generation.preview import preview


def answered(server, **more):
    return config(server, {**NEEDLE, "answers": "model"}, **{"reserve": 64, "sees": "evidence", **more})


def test_accepted_answers_become_completions(serve, tmp_path, tokenizer):
    server = serve(finds_needle, window=512)
    result = generate(answered(server, lengths=[2048], system="Be brief."), out=tmp_path / "out")
    generate(config(None, NEEDLE, lengths=[2048], reserve=64), out=tmp_path / "plain")
    for row, plain in zip(rows_of(tmp_path / "out"), rows_of(tmp_path / "plain"), strict=True):
        assert row["completion"][0]["content"] == f"The record gives it.\n{plain['completion'][0]['content']}"
        assert (row["prompt"], row["answer"], row["answer_source"]) == (
            plain["prompt"],
            plain["answer"],
            "model:teacher",
        )
        assert plain["n_tokens"] < row["n_tokens"] == recount(row, tokenizer) <= 2048
    account = result["manifest"]["model"]
    assert (account["requests"], account["prompt_tokens"], account["completion_tokens"]) == (6, 60, 18)
    assert (account["tasks"]["needle"]["acceptance"], account["settings"]["temperature"]) == (1, 0.7)
    assert server.seen[0]["messages"][0] == {"role": "system", "content": "Be brief."}
    assert "| needle | 6 | 6 | 0 | 0 |" in (tmp_path / "out/README.md").read_text()


BAD = {
    "429": (lambda _: Status(429), "unavailable"),
    "500": (lambda _: Status(500), "unavailable"),
    "dropped": (lambda _: DROP, "unavailable"),
    "hang": (lambda _: HANG, "unavailable"),
    "400": (lambda _: Status(400), "refused"),
    "null": (lambda _: Says(None), "empty"),
    "cut": (lambda gold: Says(f"Answer: {gold}", "length"), "cut"),
    "wrong": (lambda _: Says("Answer: 1234567"), "wrong"),
    "no answer line": (lambda gold: Says(f"Answer: {gold}\n\nOr so I think, on the whole."), "unparsed"),
    "special token": (lambda gold: Says(f"<|im_start|>\nAnswer: {gold}"), "unparsed"),
    "surrogate": (lambda gold: Says(f"\ud83d\nAnswer: {gold}"), "unparsed"),
    "over the budget": (lambda gold: Says("word " * 200 + f"\nAnswer: {gold}"), "no_room"),
}


def spoils_one(fault):
    """Every request about the first needle that is asked for meets the fault."""
    victim = {}

    def script(body):
        spoilt = last_text(body) != PROBE and victim.setdefault("gold", needle_in(body)) == needle_in(body)
        return fault(needle_in(body)) if spoilt else finds_needle(body)

    return script, victim


@pytest.mark.parametrize(("fault", "reason"), BAD.values(), ids=BAD)
def test_a_bad_reply_is_logged_and_its_slot_redrawn(serve, tmp_path, fault, reason):
    script, victim = spoils_one(fault)
    result = generate(answered(serve(script), tries=2, retries=1, timeout=1, max_tokens=32), out=tmp_path / "out")
    rows, log = rows_of(tmp_path / "out"), failures(tmp_path / "out")
    assert result["ok"] and [row["id"] for row in rows] == [f"train-s0-{n:06}" for n in range(6)]
    assert all(row["completion"][0]["content"].startswith("The record gives it.") for row in rows)
    assert not any(victim["gold"] in row["completion"][0]["content"] for row in rows)
    tries = 1 if reason in ("unavailable", "refused") else 2
    assert [(line["reason"], line["draw"], line["try"]) for line in log] == [(reason, 0, n) for n in range(tries)]
    assert result["manifest"]["model"]["tasks"]["needle"]["rejected"] == {reason: tries}


def test_a_second_try_can_pass(serve, tmp_path):
    server = serve(lambda body: finds_needle(body) if server.asked(last_text(body)) > 1 else Says("Answer: 7"))
    manifest = generate(answered(server), out=tmp_path / "out")["manifest"]
    assert manifest["model"]["tasks"]["needle"]["acceptance"] == 0.5
    assert len({body["seed"] for body in server.seen}) == 12


def test_keep_leaves_the_programs_answer(serve, tmp_path):
    script, victim = spoils_one(lambda _: Says("Answer: 7"))
    result = generate(answered(serve(script), unanswered="keep"), out=tmp_path / "out")
    [kept] = [row for row in rows_of(tmp_path / "out") if row["answer_source"] == "program"]
    assert kept["completion"][0]["content"] == f"Answer: {victim['gold']}"
    assert (result["ok"], result["manifest"]["model"]["kept"]) == (True, 1)


def test_a_shortfall_is_reported_and_exits_1(serve, tmp_path, cli):
    server = serve(lambda body: finds_needle(body) if len(server.seen) <= 4 else Says("Answer: 7"))
    (tmp_path / "c.yaml").write_text(yaml.safe_dump(answered(server, tries=2, draws=3, concurrency=1)))
    done = cli("generate", tmp_path / "c.yaml", "--out", tmp_path / "out")
    assert done.returncode == 1
    assert "MISSING from train: 2 rows of needle: the model's replies were rejected in 3 draw(s) (wrong" in done.stdout
    assert (len(rows_of(tmp_path / "out")), len(server.seen)) == (4, 4 + 2 * 2 * 3)


def test_a_row_over_the_models_window_is_never_sent(serve, tmp_path, caplog):
    server = serve(finds_needle, window=512)
    with pytest.raises(LonggenError, match=r"No row could be made.*too_long"):
        generate(answered(server, sees="row", draws=1), out=tmp_path / "out")
    assert not server.seen
    assert caplog.text.count("exceed the model's window of 512. Set `sees: evidence`") == 1


def test_a_rerun_asks_for_nothing_and_shards_change_nothing(serve, tmp_path):
    server = serve(spoils_one(lambda _: Says("Answer: 7"))[0])
    first = generate(answered(server), out=tmp_path / "a")
    server.stop()
    second = generate(answered(server, shard_tokens=2048), out=tmp_path / "b")
    assert rows_of(tmp_path / "a") == rows_of(tmp_path / "b")
    assert first["manifest"]["model"] == second["manifest"]["model"]


def test_a_mix_keeps_the_account(serve, tmp_path):
    made = answered(serve(spoils_one(lambda _: Says("Answer: 7"))[0]))
    manifest = generate(made | {"mix": {"tokens": 4096, "shares": {"generated": 1}}}, out=tmp_path / "out")["manifest"]
    assert (manifest["model"]["accepted"], len(failures(tmp_path / "out"))) == (6, 4)


def test_ranks_share_one_account(serve, tmp_path):
    made = answered(serve(finds_needle), shard_tokens=2048)
    results = [generate(made, out=tmp_path / "out", rank=rank, world_size=2) for rank in (0, 1)]
    assert [result["complete"] for result in results] == [False, True]
    assert results[1]["manifest"]["model"]["accepted"] == 6


def test_a_dead_server_stops_the_run_and_another_finishes_it(serve, tmp_path):
    dying = serve(lambda body: finds_needle(body) if len(dying.seen) <= 3 else DROP)
    with pytest.raises(LonggenError, match=r"is not answering.*Finished work is kept"):
        generate(answered(dying, concurrency=1), out=tmp_path / "out")
    fresh = serve(finds_needle)
    assert generate(answered(fresh), out=tmp_path / "out")["ok"]
    assert len(fresh.seen) == 3


def test_a_wrong_name_leaves_the_folder_free(serve, tmp_path):
    server = serve(lambda body: finds_needle(body) if body["model"] == "teacher" else Status(404))
    with pytest.raises(LonggenError, match="has no chat model 'taecher'"):
        generate(answered(server, name="taecher"), out=tmp_path / "out")
    assert generate(answered(server), out=tmp_path / "out")["ok"]


def test_after_kill_9_only_requests_in_flight_are_repeated(serve, tmp_path, cli):
    stuck = threading.Semaphore(0)

    def script(body):
        if server.seen.index(body) < 17:
            return finds_needle(body)
        stuck.release()
        return HANG

    server = serve(script)
    made = answered(server, rows=30, shard_tokens=10240, concurrency=3, cache=str(tmp_path / "replies"))
    (tmp_path / "c.yaml").write_text(yaml.safe_dump(made))
    command = ["generate", tmp_path / "c.yaml", "--out", tmp_path / "out"]
    with subprocess.Popen([sys.executable, "-m", "longgen", *command]) as process:
        try:
            assert all(stuck.acquire(timeout=300) for _ in range(3))
        finally:
            process.send_signal(signal.SIGKILL)
    server.script = finds_needle
    assert cli(*command).returncode == 0
    assert Counter(Counter(map(json.dumps, server.seen)).values()) == {1: 27, 2: 3}
    assert len(rows_of(tmp_path / "out")) == 30


@pytest.mark.parametrize("sees", ["row", "evidence"])
def test_preview_estimates_what_is_sent_and_sends_nothing(serve, tmp_path, tokenizer, sees):
    server = serve(lambda _: Says("Answer: 7"))
    made = answered(server, sees=sees, tries=1, unanswered="keep")
    estimate = preview(made)["model"]
    assert not server.seen
    generate(made, out=tmp_path / "out")
    sent = sum(tokenizer.count_chat(body["messages"], generation_prompt=True) for body in server.seen)
    assert estimate == {"requests": 6, "prompt_tokens": pytest.approx(sent, rel=0.15)}


@pytest.mark.parametrize("name", ["model-answers", "grounded-questions", "document-summaries"])
def test_the_packaged_configs_can_be_planned(name):
    result = preview(name)
    assert result["model"]["requests"] >= result["splits"]["train"]["rows"]
