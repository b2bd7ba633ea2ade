"""Scripts for the fault server that reply well, so that a test can plant one fault among good replies."""

import json
import re
import zlib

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


class Examiner:
    """Writes a question on the longest word of a passage, and knows the answer only from all its sources.

    `change` may alter what it writes, and `knows_with` is how many passages it needs to answer.
    """

    def __init__(self, documents=1, change=lambda written: written, knows_with=None):
        self.change, self.answers = change, {}
        self.knows_with = documents if knows_with is None else knows_with

    def __call__(self, body):
        text = last_text(body)
        passages = re.split(r'Passage from ".*":\n', text)[1:]
        if "quotes" not in body["response_format"]["json_schema"]["schema"]["properties"]:
            known = self.answers[re.search(r"riddle (\d+)", text)[1]]
            return Says(json.dumps({"answer": known if len(passages) >= self.knows_with else "no idea"}))
        quotes = [max(re.findall(r"\b[a-z]+(?: [a-z]+){4,}(?= )", passage), key=len) for passage in passages]
        riddle = str(zlib.crc32(text.encode()))
        self.answers[riddle] = max(quotes[0].split(), key=len)
        written = {"quotes": quotes, "question": f"What solves riddle {riddle}?", "answer": self.answers[riddle]}
        written = self.change(written)
        return written if isinstance(written, Says) else Says(json.dumps(written))


def summarises(body):
    """Twenty plain words from the text that the request opens with."""
    text = last_text(body).rpartition("\n\n")[0]
    return Says(
        " ".join(re.findall(r"(?<= )(?!\w*(?:teen|ty|dred|sand|lion|ven|lve)\b)[a-z]{4,}(?= )", text)[:20]) + "."
    )


def evidence(row):
    return [row["prompt"][span["message"]]["content"][span["start"] : span["end"]] for span in row["evidence"]]


def reasons(made, out):
    """Why a run in which every reply has the fault gives no row."""
    with pytest.raises(LonggenError, match="No row could be made"):
        generate(made, out=out)
    return {line["reason"] for line in failures(out)}
