"""One stored row in each tool's form."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.core.rows import Message
from longgen.evaluate.reward import gold_of
from longgen.scoring.render import render_answer
from longgen.storage.shards import CHAT_SCHEMA

Row = Mapping[str, Any]

_SPEAKERS = {"user": "human", "assistant": "gpt", "system": "system", "tool": "observation"}
_ABOUT = ("id", "task", "kind", "target_tokens")

VERL_SCHEMA = pa.schema(
    [
        ("data_source", pa.string()),
        CHAT_SCHEMA.field("prompt"),
        ("ability", pa.string()),
        ("reward_model", pa.struct([("style", pa.string()), ("ground_truth", pa.string())])),
        ("extra_info", pa.struct([("index", pa.int64()), *map(CHAT_SCHEMA.field, _ABOUT)])),
    ]
)


def as_one_text(prompt: Sequence[Message]) -> str:
    """For a tool that takes one string. A conversation becomes a transcript."""
    if len(prompt) == 1:
        return prompt[0]["content"]
    return "\n\n".join(f"{message['role'].capitalize()}: {message['content']}" for message in prompt)


def sharegpt_row(row: Row, index: int) -> dict[str, Any]:
    turns = []
    for message in [*row["prompt"], *row["completion"]]:
        if message["role"] not in _SPEAKERS:
            raise InputError(f"Row {index} has the role '{message['role']}', which ShareGPT lacks. Export jsonl.")
        turns.append({"from": _SPEAKERS[message["role"]], "value": message["content"]})
    return {"id": row.get("id") or str(index), "conversations": turns}


def _strings(answer: Any, kind: str) -> list[str]:
    """What RULER looks for in a reply, each as a substring."""
    if answer is not None and kind == "bullets":
        return [str(key) for bullet in answer for key in bullet["keys"]]
    if isinstance(answer, list):
        return [text for item in answer for text in _strings(item, "text")]
    if isinstance(answer, dict):
        return [render_answer(answer["value"], "text"), str(answer["source"])]
    return [render_answer(answer, kind)]


def ruler_row(row: Row, index: int) -> dict[str, Any]:
    answer, scoring = json.loads(row["answer"]), json.loads(row["meta"])["scoring"]
    return {
        "index": index,
        "input": as_one_text(row["prompt"]),
        "outputs": [
            *_strings(answer, scoring["type"]),
            *(scoring.get("aliases", ()) if scoring["type"] == "qa" else ()),
        ],
        "length": row["n_tokens"],
        "answer_prefix": "\n" if scoring["type"] in ("bullets", "overlap") else "\nAnswer:",
        **{name: row[name] for name in _ABOUT},
    }


def verl_row(row: Row, index: int) -> dict[str, Any]:
    return {
        "data_source": f"longgen/{row['task']}",
        "prompt": row["prompt"],
        "ability": row["kind"],
        "reward_model": {"style": "rule", "ground_truth": gold_of(row)},
        "extra_info": {"index": index, **{name: row[name] for name in _ABOUT}},
    }


def harness_row(row: Row, index: int) -> dict[str, Any]:
    """What the lm-eval and Inspect tasks read. `target` is for people, and `gold` for the scorer."""
    target = render_answer(json.loads(row["answer"]), json.loads(row["meta"])["scoring"]["type"])
    about = {**{name: row[name] for name in _ABOUT}, "question": row["pair_id"] or row["id"]}
    return {**about, "prompt": row["prompt"], "target": target, "gold": gold_of(row)}
