"""One small dataset with every program-labelled task, which the tests of eval, report and export share."""

import json
from functools import cache

import pytest
from inference.fault_server import FaultServer, Status

from longgen.generation.generate import generate
from longgen.storage.dataset import open_dataset

TASKS = [
    {"name": "needle", "source": "world"},
    {"name": "needle", "source": "world", "values": 3},
    {"name": "ordinal_recall"},
    *({"name": name, "source": "world"} for name in ("multi_hop", "entity_tracking", "reconciliation")),
    *({"name": name, "source": "world"} for name in ("summarisation", "aggregation", "timeline")),
]


@cache
def _made(base):
    out = base / "suite"
    splits = {
        "train": {"rows": 9, "lengths": ["2k"]},
        "test": {"rows": 54, "lengths": ["2k", "3k", "4k"], "reserve": 256, "paired": True},
    }
    assert generate({"tasks": TASKS, "splits": splits}, out=out, workers=1)["ok"]
    return out


@pytest.fixture(scope="session")
def suite(tmp_path_factory):
    return _made(tmp_path_factory.getbasetemp())


@pytest.fixture(scope="session")
def rows(suite):
    return list(open_dataset(suite).rows("test"))


def gold(row):
    return row["completion"][-1]["content"]


def write_predictions(file, replies):
    """`replies` maps each id to a reply, or to the line's other fields."""
    lines = ({"id": id, **(r if isinstance(r, dict) else {"prediction": r})} for id, r in replies.items())
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file


def mixed_replies(rows):
    """Right, partly right, wrong and empty replies. The right ones come after a blank line."""
    kinds = [
        lambda row: f"Let me see.\n\n{gold(row)}",
        lambda row: gold(row).rpartition(";" if ";" in gold(row) else "\n")[0] or gold(row),
        lambda row: "Answer: ZZ-0000",
        lambda row: "",
    ]
    return {row["id"]: kinds[n % len(kinds)](row) for n, row in enumerate(rows)}


def _completion(text):
    """With every field that other tools' clients require."""
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 10, "completion_tokens": 3, "total_tokens": 13}
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice], "usage": usage}
    return Status(200, json.dumps(body), {"Content-Type": "application/json"})


@pytest.fixture
def oracle(rows, monkeypatch):
    """A server with a reply for each row, found by its exact messages. Change `replies` to change them."""
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    ids = {json.dumps(row["prompt"], sort_keys=True): row["id"] for row in rows}

    def script(body):
        reply = server.replies.get(ids.get(json.dumps(body["messages"], sort_keys=True)), "Answer: not stated")
        return _completion(reply) if isinstance(reply, str) else reply

    server = FaultServer(script)
    server.replies = {row["id"]: gold(row) for row in rows}
    yield server
    server.stop()
