"""Servers that cut prompts, refuse settings, or report errors in their own ways."""

import json

import pytest
from inference.fault_server import PROBE, Says, Status, last_text
from inference.scripts import NEEDLE, config, failures, finds_needle

import longgen
from longgen.core.errors import InputError
from longgen.core.model import ModelOptions, Request
from longgen.models.client import ModelClient


@pytest.fixture
def ask(tokenizer):
    def run(server, texts, **options):
        with ModelClient(ModelOptions(name="teacher", base_url=server.url, **options), tokenizer) as client:
            return client.ask([Request.of(text, 32) for text in texts])

    return run


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules") / "rows"
    longgen.generate(config(None, NEEDLE, rows=4, lengths=(600, 1500), reserve=32), out=folder, workers=1)
    return folder


def error(status, message, **more):
    return Status(status, json.dumps({"error": {"message": message, **more}}))


def cutting(window, characters_per_token):
    """A server with a tokenizer of its own, which reads no more of a prompt than its window holds."""
    return lambda body: Says("Answer: 5", prompt_tokens=min(len(last_text(body)) // characters_per_token + 9, window))


@pytest.mark.parametrize("characters_per_token", [3, 5, 8])
def test_a_cut_prompt_is_told_from_another_tokenizer(serve, ask, characters_per_token):
    server = serve(cutting(500, characters_per_token), window=None)
    texts = ["word " * (tokens * characters_per_token // 5) for tokens in (200, 480, 300, 540, 3000, 100)]
    replies = ask(server, texts, concurrency=1)
    assert [reply.error for reply in replies] == [None, None, None, "too_long", "too_long", None]
    assert replies[3].text == "" and "to 500" in replies[3].detail


def test_eval_counts_cut_rows_as_too_long_and_asks_for_them_again(serve, rows, tmp_path):
    server = serve(cutting(800, 4), window=None)
    settings = {"model": "teacher", "base_url": server.url, "split": "train", "out": tmp_path / "results"}
    result = longgen.eval(rows, **settings)
    assert [group["statuses"] for group in result["lengths"].values()] == [{"ok": 2}, {"too_long": 2}]
    assert "the server cut a prompt" in result["failures"]["too_long"]
    server.script = cutting(8000, 4)
    result = longgen.eval(rows, **settings)
    assert (result["statuses"], result["usage"]["cached"]) == ({"ok": 4}, 2)


def test_a_teachers_reply_to_a_cut_prompt_enters_no_row(serve, rows, tmp_path):
    def lucky(body):
        return Says(finds_needle(body).content, prompt_tokens=min(len(last_text(body)) // 4, 64))

    server = serve(lucky, window=None)
    settings = {"sees": "evidence", "unanswered": "keep"}
    result = longgen.answer(rows, model="teacher", base_url=server.url, set=settings, out=tmp_path / "out")
    assert (result["answered"], result["kept"]) == (0, 4)
    assert {line["reason"] for line in failures(tmp_path / "out")} == {"too_long"}


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "request (900 tokens) exceeds the available context size (512 tokens), try increasing it"),
        error(400, "Please reduce the length of the messages.", code="context_length_exceeded"),
        error(400, "prompt is too long: 900 tokens > 512 maximum"),
        error(400, "The input token count (900) exceeds the maximum number of tokens allowed (512)."),
        error(422, "`inputs` tokens + `max_new_tokens` must be <= 512"),
        error(500, "Context size has been exceeded."),
        error(200, "Provider returned error", code=400, metadata={"raw": "The maximum context length is 512."}),
        Status(413, "Payload Too Large"),
    ],
)
def test_a_context_length_refusal_is_too_long_and_is_not_retried(serve, ask, refusal):
    server = serve(lambda body: refusal if last_text(body) == "b" else Says("yes"))
    assert [reply.error for reply in ask(server, "ab")] == [None, "too_long"]
    assert server.asked("b") == 1


def test_an_error_in_a_200_reply_is_treated_as_its_code(serve, ask):
    busy = error(200, "Rate limit exceeded", code=429)
    failed = Status(200, json.dumps({"choices": [{"message": {"content": "Ans"}, "error": {"code": 502}}]}))
    replies = {"a": iter([busy, failed, Says("yes")]), "b": iter([error(200, "Flagged", code=400)])}
    server = serve(lambda body: next(replies.get(last_text(body), iter([Says("yes")]))))
    first, second = ask(server, "ab")
    assert (first.text, server.asked("a"), second.error, second.detail) == ("yes", 3, "refused", "HTTP 400: Flagged")
    with pytest.raises(InputError, match="No credits"):
        ask(serve(lambda body: error(200, "No credits", code=402)), "a")


def test_refused_settings_are_dropped_and_recorded(serve, rows, tmp_path):
    def strict(body):
        name = next((name for name in ("seed", "temperature") if name in body), None)
        return error(400, f"Unsupported parameter: '{name}'") if name else finds_needle(body)

    server = serve(strict)
    served = {"model": "teacher", "base_url": server.url}
    for _ in ("asked", "resumed"):
        result = longgen.eval(rows, **served, split="train", set={"concurrency": 1}, out=tmp_path / "results")
        assert (result["statuses"], len(server.seen)) == ({"ok": 4}, 2 + 4)
        assert "not greedy" in result["notes"][0]
        saved = json.loads((tmp_path / "results/results.json").read_text())
        assert saved["model"]["dropped_settings"] == ["seed", "temperature"]
    longgen.answer(rows, **served, set={"sees": "evidence"}, out=tmp_path / "out")
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert manifest["model"]["dropped_settings"] == ["seed", "temperature"]


def test_a_setting_is_kept_if_dropping_it_did_not_help(serve, ask):
    server = serve(lambda body: error(400, "'seed bank' is not allowed") if last_text(body) == "a" else Says("yes"))
    first, second = ask(server, "ab", concurrency=1)
    assert (first.error, second.dropped_settings) == ("refused", ()) and "seed" in server.seen[-1]


def test_a_server_that_refuses_a_one_token_probe_is_not_taken_for_dead(serve, ask):
    def hosted(body):
        if body["max_tokens"] < 16:
            return error(400, "Invalid 'max_output_tokens': expected a value >= 16.")
        return Status(400) if last_text(body) == "a" else Says("yes")

    server = serve(hosted)
    assert [reply.error for reply in ask(server, "ab", concurrency=1)] == ["refused", None]
    assert [body["max_tokens"] for body in server.seen if last_text(body) == PROBE] == [1, 16]
