"""Real model servers on 127.0.0.1, started for a test and stopped after it."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

START_SECONDS = 600
SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def running(command, log):
    """Run a server's command with `--host` and `--port` added, and yield its base URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with log.open("w") as file:
        process = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)],
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not _healthy(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
            time.sleep(0.5)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _healthy(port):
    try:
        return httpx2.get(f"http://127.0.0.1:{port}/health").status_code == 200
    except httpx2.HTTPError:
        return False


def transformers_server(log):
    """`transformers serve` with `SMALLEST` on the CPU."""
    program = Path(sys.executable).with_name("transformers")
    return running([program, "serve", SMALLEST, "--device", "cpu", "--dtype", "float32"], log)
