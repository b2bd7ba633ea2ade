"""Shorter prompts, cut from a stored row."""

import json
import re
from collections.abc import Mapping
from typing import Any

from longgen.core.rows import Message

_HEADER = re.compile(r"^\[Document \d+\] .*$", re.MULTILINE)


def _frame(row: Mapping[str, Any]) -> tuple[str, str]:
    meta, prompt = json.loads(row["meta"]), row["prompt"]
    return prompt[0]["content"][slice(*meta["intro"])], prompt[-1]["content"][slice(*meta["question"])]


def question_alone(row: Mapping[str, Any]) -> list[Message]:
    """The instruction and the question, with no documents."""
    return [{"role": "user", "content": "\n\n".join(_frame(row))}]


def evidence_alone(row: Mapping[str, Any]) -> list[Message]:
    """The instruction, the evidence under its documents' headers, and the question, as one message."""
    intro, question = _frame(row)
    parts, shown = [intro], None
    for span in row["evidence"]:
        message = row["prompt"][span["message"]]
        text = message["content"][span["start"] : span["end"]]
        if len(row["prompt"]) > 1:
            text = f"{message['role'].capitalize()}: {text}"
        elif (headers := _HEADER.findall(message["content"], 0, span["start"])) and headers[-1] != shown:
            parts.append(shown := headers[-1])
        parts.append(text)
    return [{"role": "user", "content": "\n\n".join([*parts, question])}]
