"""Converts one stored row to each tool's format."""

import json
from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from longgen.core.errors import InputError
from longgen.core.rows import Message, Row
from longgen.evaluate.questions import difficulties
from longgen.evaluate.reward import export_gold
from longgen.grading import answer_type_of, gold_text
from longgen.storage.shards import CHAT_SCHEMA

_SPEAKERS = {"user": "human", "assistant": "gpt", "system": "system", "tool": "observation"}
_ABOUT = ("id", "task", "kind", "target_tokens")

VERL_SCHEMA = pa.schema(
    [
        ("data_source", pa.string()),
        CHAT_SCHEMA.field("prompt"),
        ("ability", pa.string()),
        ("reward_model", pa.struct([("style", pa.string()), ("ground_truth", pa.string())])),
        (
            "extra_info",
            pa.struct([("index", pa.int64()), *map(CHAT_SCHEMA.field, _ABOUT), ("difficulty", pa.string())]),
        ),
    ]
)


def as_one_text(prompt: Sequence[Message]) -> str:
    """Return a prompt as one string, for tools that take no messages. A conversation becomes a transcript."""
    if len(prompt) == 1:
        return prompt[0]["content"]
    return "\n\n".join(f"{message['role'].capitalize()}: {message['content']}" for message in prompt)


def sharegpt_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row as a ShareGPT conversation."""
    turns = []
    for message in [*row.prompt, *row.completion]:
        if message["role"] not in _SPEAKERS:
            raise InputError(f"Row {index} has the role '{message['role']}', which ShareGPT lacks. Export jsonl.")
        turns.append({"from": _SPEAKERS[message["role"]], "value": message["content"]})
    return {"id": row.id or str(index), "conversations": turns}


def ruler_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row in RULER's form. RULER looks for each of `outputs` in a reply, as a substring."""
    answers = [(answer_type_of(gold), gold.answer) for gold in row.gold.parts]
    first = answers[0][0]
    return {
        "index": index,
        "input": as_one_text(row.prompt),
        "outputs": [text for answer_type, answer in answers for text in answer_type.substrings(answer)],
        "length": row.n_tokens,
        "answer_prefix": f"\n{first.locale.answer_label}:" if first.one_line and len(answers) == 1 else "\n",
        **{name: row.columns[name] for name in _ABOUT},
    }


def verl_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row in verl's form, with its gold as the reward's ground truth.

    The difficulty is JSON text, since its keys differ by task and verl joins files only if their columns are alike.
    """
    each = difficulties(row)
    difficulty = json.dumps(each if row.meta.questions else each[0], ensure_ascii=False)
    return {
        "data_source": f"longgen/{row.task}",
        "prompt": row.prompt,
        "ability": row.kind,
        "reward_model": {"style": "rule", "ground_truth": export_gold(row)},
        "extra_info": {"index": index, **{name: row.columns[name] for name in _ABOUT}, "difficulty": difficulty},
    }


def harness_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row for the lm-eval and Inspect tasks. `target` is for people to read, and `gold` for the scorer."""
    about = {**{name: row.columns[name] for name in _ABOUT}, "question": row.pair_id or row.id}
    return {**about, "prompt": row.prompt, "target": gold_text(row.gold), "gold": export_gold(row)}
