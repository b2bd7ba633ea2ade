import sys
import threading
import time

import pytest
from inference.fault_server import DROP, HANG, PROBE, TRICKLE, Says, Status, last_text
from pydantic import ValidationError

from longgen.core.errors import InputError, LonggenError
from longgen.core.model import ModelOptions, Reply, Request
from longgen.models.client import ModelClient
from longgen.models.reply_cache import cache_folder


def echo(body):
    return Says(f"to {last_text(body)}")


@pytest.fixture
def ask(tokenizer):
    def run(server, texts, home=None, **options):
        options = ModelOptions(**{"name": "teacher", "base_url": server.url, **options})
        with ModelClient(options, tokenizer, home) as teacher:
            return teacher.ask([Request.of(t, 16) if isinstance(t, str) else t for t in texts])

    return run


FAULTS = {
    "429": Status(429),
    "500": Status(500),
    "dropped": DROP,
    "hang": HANG,
    "trickle": TRICKLE,
    "html": Status(200, "<html>Bad gateway</html>"),
    "no choices": Status(200, '{"choices": []}'),
    "aborted": Says("half", "abort"),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_passing_fault_is_retried(serve, ask, fault):
    server = serve(lambda body: fault if last_text(body) == "b" and server.asked("b") == 1 else echo(body))
    assert [reply.text for reply in ask(server, "abc", timeout=1)] == ["to a", "to b", "to c"]
    assert [server.asked(text) for text in "abc"] == [1, 2, 1]


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_lasting_fault_costs_one_request_and_is_not_cached(serve, ask, fault):
    server = serve(lambda body: fault if last_text(body) == "b" else echo(body))
    assert [r.failure for r in ask(server, "abc", timeout=1, retries=1)] == [None, "unavailable", None]
    assert server.asked("b") == 2
    server.script = echo
    assert [r.failure for r in ask(server, "abc")] == [None] * 3
    assert [server.asked(text) for text in "abc"] == [1, 3, 1]


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_server_that_fails_everything_stops_the_run_early(serve, ask, fault):
    server = serve(lambda body: echo(body) if len(server.seen) <= 5 else fault)
    texts = [str(n) for n in range(200)]
    with pytest.raises(LonggenError, match=r"is not answering.*Finished work is kept") as caught:
        ask(server, texts, timeout=0.5, concurrency=1)
    assert caught.value.exit_status == 1
    assert len(server.seen) <= 5 + 5 + 2
    server.script = echo
    ask(server, texts[:7])
    assert [server.asked(text) for text in texts[:5]] == [1] * 5


def test_a_server_that_answers_only_the_probe_stops_the_run(serve, ask):
    server = serve(lambda body: echo(body) if last_text(body) == PROBE else Status(500))
    with pytest.raises(LonggenError, match="HTTP 500: planted"):
        ask(server, map(str, range(500)), retries=0, concurrency=2)
    assert len(server.seen) < 100


def test_a_server_that_is_gone_is_named(serve, ask):
    server = serve(echo)
    server.stop()
    with pytest.raises(LonggenError, match=f"{server.url} is not answering: cannot connect"):
        ask(server, "a")


@pytest.mark.parametrize(
    ("says", "failure"),
    [
        (Says(None), "empty"),
        (Says(" \n"), "empty"),
        (Says("<think>hm</think>"), "empty"),
        (Says("<think>hm"), "empty"),
        (Says("Answer: 1", "length"), "cut"),
        (Says(None, "length"), "cut"),
        (Says("Answer: 1", "content_filter"), "cut"),
        (Status(400), "refused"),
        (Says([{"type": "text", "text": "fine"}]), None),
    ],
)
def test_a_bad_reply_is_marked_and_not_sent_again(serve, ask, says, failure):
    server = serve(lambda body: says if last_text(body) == "b" else echo(body))
    assert [reply.failure for reply in ask(server, "abc")] == [None, failure, None]
    assert server.asked("b") == 1


def test_a_prompt_with_a_broken_character_fails_alone(serve, ask):
    assert [reply.failure for reply in ask(serve(echo), ["a", "\ud83d"])] == [None, "refused"]


def test_retry_after_is_honoured(serve, ask):
    server = serve(lambda b: Status(429, headers={"Retry-After": 1}) if len(server.seen) == 1 else echo(b))
    ask(server, "ab", concurrency=1, retries=1)
    assert server.times[1] - server.times[0] >= 1


def test_no_key_is_sent_where_none_is_set(serve, ask, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    server = serve(echo)
    ask(server, "a")
    assert server.keys == {None}


def test_a_hung_server_is_noticed_after_one_timeout(serve, ask):
    server = serve(lambda _: HANG)
    with pytest.raises(LonggenError, match="no reply within"):
        ask(server, "a", timeout=0.3, retries=9)
    assert server.asked("a") == 1


def test_a_wait_of_a_day_is_not_sat_out(serve, ask):
    with pytest.raises(LonggenError, match="asks to wait 86,400 s"):
        ask(serve(lambda _: Status(429, headers={"Retry-After": 86400})), "a")


def test_concurrency_is_used_and_bounded(serve, ask):
    together = threading.Barrier(3, timeout=20)

    def script(body):
        together.wait()
        time.sleep(0.02)
        return echo(body)

    server = serve(script)
    assert [r.text for r in ask(server, map(str, range(12)), concurrency=3)] == [f"to {n}" for n in range(12)]
    assert server.most_active == 3


def test_prompt_and_budget_are_checked_before_sending(serve, ask, tokenizer):
    length = tokenizer.count_chat(Request.of("a", 1).messages, generation_prompt=True)
    server = serve(echo, window=length + 16)
    fits, over = ask(server, [Request.of("a", 16), Request.of("a", 17)])
    assert (fits.failure, over.failure, len(server.seen)) == (None, "too_long", 1)
    assert ask(server, "b", window=length + 15)[0].failure == "too_long"


@pytest.mark.parametrize(
    ("status", "message"),
    [(401, "Set OPENAI_API_KEY"), (404, "It serves: teacher"), (400, "refuses every request"), (307, "URL")],
)
def test_a_wrong_setting_is_bad_input(serve, ask, status, message):
    with pytest.raises(InputError, match=message):
        ask(serve(lambda _: Status(status)), "abc")


def test_the_key_is_sent_but_never_stored_or_shown(serve, ask, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key\n")
    quoting = '{"error": "bad key made-up-key"}'
    server = serve(lambda body: Status(400, quoting) if last_text(body) == "b" else echo(body))
    assert ask(server, "ab")[1].detail == "HTTP 400: bad key [key]"
    assert server.keys == {"Bearer made-up-key"}
    stored = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert stored and not any("made-up-key" in text for text in stored)


def test_the_request_adapts_to_a_stricter_server(serve, ask):
    def script(body):
        if "max_tokens" in body:
            return Status(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        return Status(422, "Unsupported: response_format") if "response_format" in body else echo(body)

    server = serve(script)
    assert ask(server, [Request.of("a", 9, schema={"type": "object"})])[0].text == "to a"
    assert server.seen[-1]["max_completion_tokens"] == 9


def test_the_cache_key_is_model_request_sampling_and_try(serve, ask, tmp_path):
    server, cache = serve(echo), str(tmp_path / "shared")
    for options in [{}, {"name": "other"}, {"temperature": 1}, {"seed": 1}, {"sampling": {"top_k": 5}}]:
        ask(server, "a", cache=cache, **options)
    others = [Request.of("a", 16, attempt=1), Request.of("a", 15), Request.of("a", 16, greedy=True)]
    ask(server, others, cache=cache)
    assert len({body["seed"] for body in server.seen}) == len(server.seen) == 8
    assert (server.seen[4]["top_k"], min(body["temperature"] for body in server.seen)) == (5, 0)
    server.stop()
    assert ask(server, ["a", "a", *others], cache=cache, concurrency=2, tries=9) == [Reply("to a", "stop", 10, 3)] * 5


def test_a_damaged_cache_entry_is_asked_again(serve, ask, tmp_path):
    server = serve(echo)
    for damage in ['{"version": 1, "te', "[]", '{"version": 1, "text": 3}']:
        assert ask(server, "a")[0].text == "to a"
        next((tmp_path / "cache").rglob("*.json")).write_text(damage)
    assert len(server.seen) == 3


def test_two_servers_share_replies_only_within_one_run(serve, ask, tmp_path):
    first, second = serve(echo), serve(lambda _: Says("other weights"))
    ask(first, "a", home=tmp_path / "run")
    assert ask(second, "a", home=tmp_path / "run")[0].text == "to a"
    assert ask(second, "a", home=tmp_path / "another")[0].text == "other weights"


def test_a_checkpoint_that_is_saved_over_gets_a_new_cache(tmp_path):
    options = ModelOptions(name=str(tmp_path))
    (tmp_path / "model.safetensors").write_text("old")
    before = cache_folder(options, None)
    (tmp_path / "model.safetensors").write_text("newer")
    assert cache_folder(options, None) != before


def test_without_the_extra_the_vllm_back_end_says_how_to_install_it(tokenizer, monkeypatch):
    monkeypatch.setitem(sys.modules, "vllm", None)
    with pytest.raises(InputError, match=r'pip install "\.\[vllm\]"'):
        ModelClient(ModelOptions(name="any"), tokenizer).ask([Request.of("a", 1)])


@pytest.mark.parametrize(
    "options",
    [
        {"backend": "server"},
        {"backend": "vllm", "base_url": "http://127.0.0.1:1"},
        {"base_url": "127.0.0.1:8000"},
        {"base_url": "http://127.0.0.1:port"},
        {"base_url": "http://me:secret@127.0.0.1:1/v1"},
        {"sampling": {"n": 2}},
        {"engine": {"max_model_len": 9}},
        {"engine": {"hf_token": "x"}},
    ],
)
def test_contradictory_or_unsafe_options_are_refused(options):
    with pytest.raises(ValidationError):
        ModelOptions(name="m", **options)


@pytest.mark.parametrize("tail", ["", "/", "/v1/", "/v1/chat/completions"])
def test_a_url_as_people_paste_it(tail):
    assert ModelOptions(name="m", base_url=f"http://127.0.0.1:1{tail}").base_url == "http://127.0.0.1:1/v1"


def test_identity_ignores_the_plumbing():
    moved = ModelOptions(name="m", base_url="http://127.0.0.1:1", concurrency=2, timeout=5)
    assert ModelOptions(name="m").identity() == moved.identity() != ModelOptions(name="m", tries=2).identity()
