"""Scripts for the fault server that reply well, so that a test can plant one fault among good replies."""

import json
import re

import pytest
from inference.fault_server import Says, last_text

from longgen.core.errors import LonggenError
from longgen.generation.generate import generate
from longgen.storage.dataset import open_dataset

NEEDLE = {"name": "needle", "source": "world", "value_type": "number", "unanswerable": 0}


def config(server, task, *, rows=6, lengths=(1024,), reserve=0, paired=False, shard_tokens="8M", **model):
    split = {"rows": rows, "lengths": list(lengths), "reserve": reserve, "paired": paired}
    made = {"tasks": [task], "splits": {"train": split}, "shard_tokens": shard_tokens}
    return made | ({"model": {"name": "teacher", "base_url": server.url, **model}} if server else {})


def rows_of(folder, split="train"):
    return list(open_dataset(folder).rows(split))


def failures(folder):
    return [json.loads(line) for line in (folder / "failures.log").read_text().splitlines()]


def recount(row, tokenizer):
    return len(tokenizer.hf.apply_chat_template(row["prompt"] + row["completion"], return_dict=False))


def needle_in(body):
    """The value in a prompt that shows a number needle's evidence alone."""
    found = re.search(r"\b\d,?\d{3},?\d{3}\b", last_text(body))
    return found[0] if found else "yes"


def finds_needle(body):
    return Says(f"The record gives it.\nAnswer: {needle_in(body)}")


def evidence(row):
    return [row["prompt"][span["message"]]["content"][span["start"] : span["end"]] for span in row["evidence"]]


def reasons(made, out):
    """Why a run in which every reply has the fault gives no row."""
    with pytest.raises(LonggenError, match="No row could be made"):
        generate(made, out=out)
    return {line["reason"] for line in failures(out)}
