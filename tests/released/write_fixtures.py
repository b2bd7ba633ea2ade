"""Writes what users store with a release into one archive, which test_stored.py opens in every later release.

Run it with the released commit's package first on the path:

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE:tests python tests/released/write_fixtures.py tests/released/COMMIT.tar.xz

An archive is never written again. A new release gets an archive of its own. The model's replies are scripted.
"""

import contextlib
import io
import json
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from inference.fault_server import FaultServer, Says
from inference.scripts import finds_needle
from inference.teacher import PASSAGE, Teacher, canal_logs
from making import WORDS, babble

import longgen
from longgen.cli import main

CHECKOUT = Path(longgen.__file__).parents[1]
EXPORTS = ("jsonl", "parquet", "sharegpt", "ruler", "lm-eval", "inspect", "verl")
PLANTED = "needle multi_hop ordinal_recall entity_tracking reconciliation summarisation aggregation timeline"


def write_inputs():
    def paragraph(n):
        text = " ".join(f"Lock {n} saw {babble(WORDS, 8, f'{n}-{k}')} on day {k}." for k in range(12))
        question = {"id": f"q{n}", "question": f"When does lock {n} open?", "answers": [{"text": "at dawn"}]}
        return {"title": f"Lock {n}", "paragraphs": [{"context": f"{text} Lock {n} opens at dawn.", "qas": [question]}]}

    Path("locks.json").write_text(json.dumps({"data": [paragraph(n) for n in range(60)]}))
    sums = (json.dumps({"question": f"What is {n} + 1?", "answer": str(n + 1)}) + "\n" for n in range(60))
    Path("sums.jsonl").write_text("".join(sums))
    shutil.copytree(CHECKOUT / "examples/custom_task", "example_task", ignore=shutil.ignore_patterns("__pycache__"))


def run(keys, *arguments):
    """Run a command, and note the keys of its JSON."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert main([*arguments, "--json"]) == 0, arguments
    keys[arguments[0]] = sorted(json.loads(printed.getvalue()))


def write_outputs():
    server, keys = FaultServer(Teacher()), {}
    tasks = [{"name": name, "source": source} for name in PLANTED.split() for source in ("corpus", "world")]
    train, test = {"rows": 16, "lengths": [1800]}, {"rows": 16, "lengths": [1800], "reserve": 256}
    longgen.generate({"tasks": tasks, "splits": {"train": train, "test": test}}, out="planted")
    few = {"train": {"rows": 2, "lengths": [1800]}}
    written = [{"name": name, "passage": PASSAGE} for name in ("grounded_qa", "document_summary")]
    model = {"name": "teacher", "base_url": server.url}
    locks = {"splits": few, "corpus": {"paths": ["locks.json"]}}
    longgen.generate(
        {"tasks": written, "model": model, "splits": few, "corpus": canal_logs(Path())}, out="model_written"
    )
    longgen.generate({"tasks": ["document_qa"], **locks}, out="document_qa")
    longgen.generate({"tasks": ["documents"], "splits": few, "compress": True}, out="documents")
    needle = {"name": "needle", "source": "world", "value_type": "number", "unanswerable": 0}
    longgen.generate({"tasks": [needle], "splits": {"train": {"rows": 3, "lengths": [1024], "reserve": 64}}}, out="ask")
    sys.path.insert(0, "example_task")
    small = ["--set", "splits.train.rows=3", "--set", "splits.test.rows=1"]
    run(keys, "generate", "example_task/config.yaml", "--out", "example", *small)

    run(keys, "pack", "ask", "--window", "2k", "--out", "packed")
    run(keys, "mix", "ask=3", "sums.jsonl=1", "--out", "mixed")
    run(keys, "balance", "ask", "sums.jsonl", "--target", "256=0.5,1k=0.5", "--out", "balanced")
    served = ["--model", "teacher", "--base-url", server.url]
    server.script = finds_needle
    run(keys, "answer", "ask", *served, "--set", "sees=evidence", "--set", "cache=replies", "--out", "answered")

    from datasets import load_from_disk

    rows = list(load_from_disk("planted")["test"])
    right = {row["prompt"][-1]["content"]: row["completion"][0]["content"] for row in rows[::2]}
    server.script = lambda body: Says(right.get(body["messages"][-1]["content"], "Answer: ZZ-0000"))
    run(keys, "eval", "planted", *served, "--out", "results")
    for name in EXPORTS:
        run(keys, "export", "planted", "--format", name, "--split", "test", "--out", f"exports/{name}")
    run(keys, "report", "planted", "results", "--out", "report.html", "--samples", "1", "--audit", "0")
    run(keys, "corpus", "locks.json", "--dump", "dump.jsonl")
    run(keys, "score", "planted", "results")
    run(keys, "verify", "planted")
    run(keys, "lengths", "ask", "--window", "2k")
    run(keys, "preview", "small-eval")
    run(keys, "tasks")
    run(keys, "rope", "HuggingFaceTB/SmolLM2-135M-Instruct", "--to", "32k")
    Path("json_keys.json").write_text(json.dumps(keys, indent=2))
    Path("verified.json").write_text(json.dumps(longgen.verify("planted"), indent=2))
    server.stop()


def without_owner(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return None if "__pycache__" in member.name else member


if __name__ == "__main__":
    archive = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache, contextlib.chdir(folder):
        os.environ["LONGGEN_CACHE"] = cache
        write_inputs()
        write_outputs()
        with tarfile.open(archive, "w:xz") as tar:
            tar.add(".", filter=without_owner)
