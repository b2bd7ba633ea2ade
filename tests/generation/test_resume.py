"""However a run is stopped or shared out, it ends with the shards of a plain run."""

import errno
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import datasets
import huggingface_hub.constants
import psutil
import pytest
import yaml
from corpusfiles import prose
from making import shard_hashes, write_corpus

import longgen
from longgen.storage.dataset import open_dataset

CONFIG = {
    "tasks": ["needle", {"name": "entity_tracking", "source": "world"}],
    "splits": {"train": {"rows": 400, "lengths": ["8k"]}, "test": {"rows": 8, "lengths": ["2k"]}},
    "shard_tokens": "128k",
}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return shard_hashes(longgen.generate(CONFIG, out=tmp_path_factory.mktemp("plain"))["manifest"])


def start(tmp_path, *flags):
    """A real process, once it has finished its first shard."""
    (tmp_path / "c.yaml").write_text(yaml.dump(CONFIG))
    command = [sys.executable, "-m", "longgen", "generate", tmp_path / "c.yaml", "--out", tmp_path / "out", *flags]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job would ignore Ctrl-C
    process = subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, preexec_fn=heed)
    deadline = time.monotonic() + 300
    while not list(tmp_path.glob("out/.longgen/*/train-*.json")):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    return process


def assert_resumes(out, plain):
    assert not (out / "manifest.json").exists()
    for load in (datasets.load_from_disk, datasets.load_dataset):
        with pytest.raises(FileNotFoundError):
            load(str(out))
    receipts = out.glob(".longgen/*/train-*.json")
    kept = {path.with_suffix(".shard").stat().st_ino for path in receipts}
    assert shard_hashes(longgen.generate(CONFIG, out=out)["manifest"]) == plain
    assert kept and kept <= {path.stat().st_ino for path in open_dataset(out).shards("train")}


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_killed_run_resumes_and_a_second_run_is_kept_out(tmp_path, plain, how, status):
    process = start(tmp_path)
    process.send_signal(signal.SIGSTOP)
    with pytest.raises(longgen.InputError, match="Another run is writing"):
        longgen.generate(CONFIG, out=tmp_path / "out")
    process.send_signal(how)
    process.send_signal(signal.SIGCONT)
    assert "Traceback" not in process.communicate()[1] and process.returncode == status
    assert_resumes(tmp_path / "out", plain)


def test_a_dead_worker_stops_the_run_with_its_work_kept(tmp_path, plain):
    process = start(tmp_path, "--workers", "2")
    next(child for child in psutil.Process(process.pid).children() if "LokyProcess" in str(child.cmdline())).kill()
    assert "A worker process died" in process.communicate()[1] and process.returncode == 1
    assert_resumes(tmp_path / "out", plain)


@pytest.mark.parametrize("writes", [9, 54, 56])  # among the shards, then at the card, then among the last small files
def test_a_full_disk_loses_nothing(tmp_path, plain, cli, monkeypatch, writes):
    left, fsync = iter(range(writes)), os.fsync

    def full(descriptor):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    (tmp_path / "c.yaml").write_text(yaml.dump(CONFIG))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        result = cli("generate", tmp_path / "c.yaml", "--out", tmp_path / "out")
    assert result.returncode == 1 and "Free some space" in result.stderr
    assert not (tmp_path / "out/manifest.json").exists()
    assert shard_hashes(longgen.generate(CONFIG, out=tmp_path / "out")["manifest"]) == plain


def test_the_last_rank_completes_the_dataset(tmp_path, plain):
    assert not longgen.generate(CONFIG, out=tmp_path, rank=1, world_size=2)["complete"]
    assert not (tmp_path / "manifest.json").exists()
    assert shard_hashes(longgen.generate(CONFIG, out=tmp_path, rank=0, world_size=2)["manifest"]) == plain


@pytest.fixture
def local_ray(tmp_path, monkeypatch):
    # Ray stays on loopback. Without a cluster file at home, it would ask cloud metadata services where it runs.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("{}")
    monkeypatch.setenv("HF_HOME", huggingface_hub.constants.HF_HOME)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")


WHOLE_WAY = """
import json, os, sys
import longgen

def whole_way(name, **how):
    os.environ["LONGGEN_CACHE"] = os.path.abspath(f"cache-{name}")
    config = {"corpus": {"paths": ["docs"]}, "tasks": ["needle"], "shard_tokens": "128k"}
    config["splits"] = {"train": {"rows": 64, "lengths": ["8k"]}}
    made = longgen.generate(config, out=name, **how)["manifest"]
    packed = longgen.pack(name, window="16k", out=f"{name}-packs", **how)
    with open(f"{name}-packs/manifest.json") as file:
        return [made["corpus"], made["splits"], longgen.verify(name, **how), json.load(file)["splits"], packed["notes"]]

expected = whole_way("here", workers=1)
assert expected[2]["ok"] and whole_way("workers", workers=2) == expected
import ray
ray.init(include_dashboard=False, log_to_driver=False, logging_level="error")
assert whole_way("ray-rows", executor="ray") == expected
"""


def test_indexing_verifying_and_packing_do_not_depend_on_the_executor(tmp_path, local_ray):
    (tmp_path / "docs").mkdir()
    for n in range(3):
        write_corpus(tmp_path / f"docs/{n}.jsonl", [prose(1000 * n + m, 80) for m in range(100)])
    done = subprocess.run([sys.executable, "-c", WHOLE_WAY], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_ray_cluster_that_loses_a_worker_gives_the_same_shards(tmp_path, plain, local_ray):
    process = start(tmp_path, "--executor", "ray")
    workers = []
    while not workers and process.poll() is None:
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                workers += [child] if "ray::_run_on_ray" in " ".join(child.cmdline()) else []
    workers[0].kill()
    assert process.wait() == 0, process.stderr.read()
    assert shard_hashes(open_dataset(tmp_path / "out").manifest) == plain
