"""Converts one stored row to each tool's format."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from longgen.core.chat_templates import REASONING_FIELDS
from longgen.core.errors import InputError
from longgen.core.interleaving import trained_messages
from longgen.core.row_format import GAP
from longgen.core.rows import Message, Row
from longgen.evaluation.eval_questions import difficulties
from longgen.evaluation.reward import export_gold
from longgen.scoring.score import answer_format
from longgen.storage.shards import CHAT_SCHEMA
from longgen.tasks.grading import answer_type_of, gold_text, substrings
from longgen.tasks.model_prompts import as_chat

_SPEAKERS = {"user": "human", "assistant": "gpt", "system": "system", "tool": "observation"}
_ABOUT = ("id", "task", "kind", "target_tokens")

_REWARD_MODEL = pa.struct([("style", pa.string()), ("ground_truth", pa.string())])
_EXTRA_INFO = pa.struct([("index", pa.int64()), *map(CHAT_SCHEMA.field, _ABOUT), ("difficulty", pa.string())])
VERL_SCHEMA = pa.schema(
    [
        ("data_source", pa.string()),
        CHAT_SCHEMA.field("prompt"),
        ("ability", pa.string()),
        ("reward_model", _REWARD_MODEL),
        ("extra_info", _EXTRA_INFO),
    ]
)


def as_one_text(prompt: Sequence[Message]) -> str:
    """Return a prompt as one string, for tools that take no messages. A conversation becomes a transcript."""
    system = [prompt[0]["content"]] if len(prompt) > 1 and prompt[0]["role"] == "system" else []
    turns = prompt[len(system) :]
    labelled = (f"{message['role'].capitalize()}: {message['content']}" for message in turns)
    return GAP.join([*system, *(labelled if len(turns) > 1 else [turns[0]["content"]])])


def _with_reasoning(message: Mapping[str, Any]) -> str:
    """Return a message's text for a format with no reasoning field. Any reasoning goes first, in a `<think>` block."""
    reasoning = next(filter(None, map(message.get, REASONING_FIELDS)), None)
    return f"<think>\n{reasoning}\n</think>\n\n{message['content']}" if reasoning else str(message["content"])


def _sharegpt_turn(message: Mapping[str, Any], index: int) -> dict[str, str]:
    if message["role"] not in _SPEAKERS:
        raise InputError(f"Row {index} has the role '{message['role']}', which ShareGPT lacks. Export jsonl.")
    if message.get("tool_calls") or message.get("weight") == 0:
        raise InputError(f"Row {index} has tool calls or a turn with no weight, which would be lost. Export jsonl.")
    return {"from": _SPEAKERS[message["role"]], "value": _with_reasoning(message)}


def openai_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row as a chat for OpenAI's fine-tuning. A turn of the assistant's that is only context has no weight."""
    prompt, trained = as_chat(row, row.prompt), trained_messages(row)
    completion = row.completion if row.is_chat else [Message(role="assistant", content=row.reply.strip())]
    messages: list[dict[str, Any]] = []
    for n, message in enumerate([*prompt, *completion]):
        if message.get("tool_calls"):
            raise InputError(f"Row {index} has tool calls, which would be lost. Export jsonl.")
        messages.append({"role": message["role"], "content": _with_reasoning(message)})
        if message["role"] == "assistant":
            messages[-1]["weight"] = int((n in trained or n >= len(prompt)) and message.get("weight") != 0)
    return {"messages": messages}


def sharegpt_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row as a ShareGPT conversation."""
    turns = [_sharegpt_turn(message, index) for message in [*row.prompt, *row.completion]]
    return {"id": row.id or str(index), "conversations": turns}


def ruler_row(row: Row, index: int) -> dict[str, Any]:
    """Return a row in RULER's form. RULER looks for each of `outputs` in a reply, as a substring."""
    first, text = answer_type_of(row.gold.parts[0]), as_one_text(as_chat(row, row.prompt))
    if row.is_chat:
        has_label = first.one_line and len(row.gold.parts) == 1 and answer_format(row.gold.scoring) == "line"
        prefix = f"\n{first.locale.answer_label}:" if has_label else "\n"
    else:
        prefix = row.prompt[0]["content"][len(text) :]
    return {
        "index": index,
        "input": text,
        "outputs": substrings(row.gold),
        "length": row.n_tokens,
        "answer_prefix": prefix,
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
        "prompt": as_chat(row, row.prompt),
        "ability": row.kind,
        "reward_model": {"style": "rule", "ground_truth": export_gold(row)},
        "extra_info": {"index": index, **{name: row.columns[name] for name in _ABOUT}, "difficulty": difficulty},
    }


def harness_row(row: Row, index: int, *, only_chats: bool = False) -> dict[str, Any]:
    """Return a row for lm-eval, or for Inspect, which sends only chats. `target` is for people, `gold` for scoring."""
    about = {**{name: row.columns[name] for name in _ABOUT}, "question": row.pair_id or row.id}
    prompt, gold = as_chat(row, row.prompt) if only_chats else row.prompt, export_gold(row, prefixed=not only_chats)
    return {**about, "prompt": prompt, "target": gold_text(row.gold), "gold": gold}
