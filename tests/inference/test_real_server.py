"""The server back end against `transformers serve`, which this module starts."""

import json

import pytest
from inference.real_servers import SMALLEST, transformers_server
from inference.scripts import NEEDLE, config, failures, recount, rows_of

from longgen.core.model import ModelOptions, Request
from longgen.generation.generate import generate
from longgen.models.client import ModelClient


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with transformers_server(tmp_path_factory.mktemp("server") / "log") as base_url:
        yield base_url


def test_replies_usage_and_cuts(url, tokenizer):
    question = "What is the capital of France?"
    requests = [Request.of(question, budget, greedy=True) for budget in (32, 2, 4096)]
    with ModelClient(ModelOptions(name=SMALLEST, base_url=url, window=2048, concurrency=2), tokenizer) as teacher:
        whole, cut, over = teacher.ask(requests)
    assert "Paris" in whole.content
    assert (whole.failure, cut.failure, over.failure, cut.completion_tokens) == (None, "cut", "too_long", 2)
    assert whole.prompt_tokens == tokenizer.count_chat(requests[0].messages, generation_prompt=True)


def test_plain_text_is_continued(url, tokenizer):
    text = "The capital of France is"
    with ModelClient(ModelOptions(name=SMALLEST, base_url=url, window=2048), tokenizer) as client:
        [reply] = client.ask([Request((("user", text),), 2, greedy=True, plain=True)])
    assert "Paris" in reply.text and reply.prompt_tokens == tokenizer.count(text)


def test_a_dataset_is_answered(url, tokenizer, tmp_path, cli):
    generate(config(None, NEEDLE, rows=3, reserve=64), out=tmp_path / "rows")
    settings = ["sees=evidence", "unanswered=keep", "temperature=0", "max_tokens=24", "window=2k"]
    flags = [part for setting in settings for part in ("--set", setting)]
    out = tmp_path / "out"
    done = cli("answer", tmp_path / "rows", "--model", SMALLEST, "--base-url", url, "--out", out, "--json", *flags)
    result = json.loads(done.stdout)
    assert (done.returncode, result["answered"] + result["kept"], result["usage"]["requests"]) == (0, 3, 3)
    assert len(failures(out)) == result["kept"] and all(line["reply"] for line in failures(out))
    for row in rows_of(out):
        assert str(json.loads(row["answer"])) in row["completion"][0]["content"].replace(",", "")
        assert row["n_tokens"] == recount(row, tokenizer)
