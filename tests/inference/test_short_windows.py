"""`eval` against real Ollama and llama.cpp, with a window that only the shortest row fits."""

import shutil

import pytest
from inference.real_servers import SMALLEST, ollama_server, running
from inference.scripts import NEEDLE, config

import longgen
from longgen.models import server_backend

pytestmark = pytest.mark.skipif(
    not (shutil.which("ollama") and shutil.which("llama-server")), reason="needs Ollama and llama.cpp"
)

WINDOW = 512


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    with ollama_server(tmp_path_factory.mktemp("ollama"), WINDOW) as started:
        yield started


@pytest.fixture(scope="module")
def llama_cpp(ollama, tmp_path_factory):
    command = ["llama-server", "--model", ollama[1], "--ctx-size", str(WINDOW), "--parallel", "1", "--threads", "1"]
    with running(command, tmp_path_factory.mktemp("llama") / "log") as url:
        yield url


@pytest.fixture(scope="module")
def why_too_long(tmp_path_factory):
    rows = tmp_path_factory.mktemp("short") / "rows"
    made = config(None, NEEDLE | {"decoys": 0}, rows=3, lengths=(400, 700, 1500), reserve=24)
    longgen.generate(made | {"tokenizer": SMALLEST}, out=rows, workers=1)

    def run(url):
        result = longgen.eval(rows, model="smol", base_url=url, split="train", out=tmp_path_factory.mktemp("results"))
        fitting, *longer = (group["statuses"] for group in result["lengths"].values())
        assert fitting.keys() <= {"ok", "unparsed", "truncated"} and longer == [{"too_long": 1}] * 2
        return result["failures"]["too_long"]

    return run


def test_ollama_is_caught_cutting_prompts(ollama, why_too_long):
    assert f"tokens to {WINDOW}" in why_too_long(ollama[0])


def test_llama_cpp_states_its_window(llama_cpp, why_too_long):
    assert f"window of {WINDOW}" in why_too_long(llama_cpp)


def test_llama_cpps_refusal_is_too_long(llama_cpp, why_too_long, monkeypatch):
    monkeypatch.setattr(server_backend, "stated_window", lambda model: [])
    assert "HTTP 400" in why_too_long(llama_cpp)
