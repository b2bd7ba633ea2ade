import os
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import settings
from inference.fault_server import FaultServer

from longgen.models.tokens import load_tokenizer

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"

# Test processes that share the cores would make each other's torch and scikit-learn threads wait.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_caches(tmp_path_factory):
    """Tests neither read nor fill the user's longgen and datasets caches."""
    os.environ["LONGGEN_CACHE"] = str(tmp_path_factory.mktemp("longgen-cache"))
    os.environ["HF_DATASETS_CACHE"] = str(tmp_path_factory.mktemp("datasets-cache"))


@pytest.fixture(scope="session")
def tokenizer():
    return load_tokenizer(SMOL)


@pytest.fixture(scope="session")
def tokenizer_of(tmp_path_factory):
    """Gives the folder of a small tokenizer that has a real model's chat template."""
    from model_templates import save_tokenizer

    return cache(lambda model: save_tokenizer(model, tmp_path_factory.mktemp(model)))


@pytest.fixture
def cli(capsys):
    """Run a command in this process, which spares each test the import of transformers."""
    from longgen.cli import main

    def run(*args):
        capsys.readouterr()
        status = main([str(arg) for arg in args])
        return subprocess.CompletedProcess([sys.executable, *args], status, *capsys.readouterr())

    return run


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Start a fault server with a script. Its replies are cached for this test alone."""
    monkeypatch.setattr("longgen.models.reply_cache.cache_dir", lambda *parts: tmp_path.joinpath("cache", *parts))
    servers = []

    def start(script, **more):
        servers.append(FaultServer(script, **more))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
