"""Real model servers on 127.0.0.1, started for a test and stopped after it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
from huggingface_hub import snapshot_download

START_SECONDS = 600
SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def _started(command, log, health, env=None):
    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True, env=env)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _healthy(health):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.5)
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _healthy(url):
    try:
        return httpx2.get(url).status_code == 200
    except httpx2.HTTPError:
        return False


@contextmanager
def running(command, log):
    """Run a server's command with `--host` and `--port` added, and yield its base URL."""
    port = _free_port()
    with _started([*command, "--host", "127.0.0.1", "--port", str(port)], log, f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}/v1"


@contextmanager
def ollama_server(folder, window):
    """Ollama with `SMALLEST` under the name `smol`. Yields its base URL, and the GGUF file that it converted."""
    host = f"127.0.0.1:{_free_port()}"
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1"}
    weights = snapshot_download(SMALLEST, allow_patterns=["*.json", "model.safetensors"], ignore_patterns=["*/*"])
    shutil.copytree(weights, folder / "weights", ignore=shutil.ignore_patterns("onnx", "runs"))
    (folder / "Modelfile").write_text(f"FROM ./weights\nPARAMETER num_ctx {window}\nPARAMETER num_thread 1\n")
    with _started(["ollama", "serve"], folder / "log", f"http://{host}/", env):
        subprocess.run(["ollama", "create", "smol"], cwd=folder, env=env, check=True, capture_output=True)
        yield f"http://{host}/v1", max(folder.glob(".ollama/models/blobs/*"), key=lambda blob: blob.stat().st_size)


def transformers_server(log):
    """`transformers serve` with `SMALLEST` on the CPU."""
    program = Path(sys.executable).with_name("transformers")
    return running([program, "serve", SMALLEST, "--device", "cpu", "--dtype", "float32"], log)
