"""A conversation, read from other people's chats in any of the common layouts, and what to tell the user of it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from longgen.core.chat_templates import REASONING_FIELDS
from longgen.core.reasoning import split_reasoning
from longgen.training.examples.cells import as_list, as_object, is_empty, plain_name, without_nulls

Turn = dict[str, Any]
"""A message as transformers takes it: `role`, a text `content`, and perhaps `reasoning_content` and `tool_calls`."""

_OTHER_TEMPLATE = "Give --chat-template one that writes them."
REMARKS = {
    "tool_calls_left_out": "have tool calls that the chat template leaves out. "
    f"Those turns carry no loss. {_OTHER_TEMPLATE}",
    "tool_results_left_out": f"have tool results that the chat template leaves out. {_OTHER_TEMPLATE}",
    "tools_left_out": f"have tool definitions that the chat template leaves out. {_OTHER_TEMPLATE}",
    "reasoning_left_out": "have reasoning in their last turn that the chat template leaves out. "
    "Give --chat-template a training template that writes it.",
    "earlier_reasoning_left_out": "have reasoning in earlier turns that the chat template leaves out. "
    "To train on it, make a row of each turn.",
    "system_left_out": f"have system messages that the chat template leaves out. {_OTHER_TEMPLATE}",
    "turns_left_out": "have turns that the chat template leaves out.",
    "prompt_not_prefix": "train on a turn whose generation prompt is not a prefix of the trained text, so the model "
    "would be prompted with text that it was not trained on. Give --chat-template a training template.",
    "empty_thinking": "train an empty thinking block. Give them reasoning, or if the template has a switch, a "
    "chat_template_kwargs column that turns thinking off.",
    "rejected_left_out": "are preference pairs. Only the chosen answer is counted and trained.",
    "undesirable": "are marked undesirable. They are counted here, and `longgen pack` and `longgen mix` skip them.",
    "earlier_answers_unjudged": "are marked desirable and have several answers. Only the last, which the mark is "
    "about, is trained. To train them all, remove the label column.",
    "label_zero": "have the label 0, which is not taken to mean undesirable. If it does, write it as false.",
    "weights_rounded": "have turns with a weight other than 0 or 1. Such a turn is trained in full.",
    "user_weights": "give weight to a turn that is not the assistant's. Only the assistant's turns carry loss.",
    "media_left_out": "have images, audio or video in a column of their own. Only their text is read.",
}
"""For each name in `Chat.remarks`, the rest of a sentence that starts with a number of rows."""


class Unusable(Exception):
    """A row cannot be read as an example. The message is the reason, the same for every such row."""


@dataclass(slots=True)
class Chat:
    """A conversation.

    Attributes:
        messages: Its turns.
        untrained: The numbers of the turns that carry no loss, even if they are the assistant's.
        tools: The definitions of the tools.
        kwargs: Further arguments to the chat template.
        bare: Whether it came as a prompt and an answer in two strings, perhaps through a template already.
        plain: Whether those strings are meant to be joined as they are, with no chat template.
        undesirable: Whether it is an example of what not to answer.
        remarks: Keys of `REMARKS`. Reading and encoding both add to them.
    """

    messages: list[Turn]
    untrained: set[int] = field(default_factory=set)
    tools: list[Any] | None = None
    kwargs: dict[str, Any] = field(default_factory=dict)
    bare: bool = False
    plain: bool = False
    undesirable: bool = False
    remarks: set[str] = field(default_factory=set)

    @property
    def targets(self) -> list[int]:
        """The numbers of the turns that carry loss."""
        return [n for n, turn in enumerate(self.messages) if turn["role"] == "assistant" and n not in self.untrained]

    def train_only_last_answer(self) -> None:
        """Take the loss off every turn before the user's last."""
        last_asked = max((n for n, turn in enumerate(self.messages) if turn["role"] == "user"), default=0)
        self.untrained.update(range(last_asked))


KNOWN_ROLES = frozenset({"system", "developer", "user", "assistant", "tool", "ipython"})
_CALL = "function_call"
_ROLES = {
    **dict.fromkeys(("human", "prompter"), "user"),
    **dict.fromkeys(("gpt", "model", "bot", "ai", "chatgpt"), "assistant"),
    **dict.fromkeys(("observation", "function", "function_response", "tool_response"), "tool"),
    **dict.fromkeys(("tool_call", "tool_calls"), _CALL),
}
_WEIGHTS = ("weight", "loss_weight", "loss", "loss_mask", "train", "training")
_FLAGS = {"true": 1, "false": 0, "1": 1, "0": 0}
_TAGGED_CALL = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
_NOT_TEXT = "its prompt, context, answer or one of its turns is not text"


def as_text(value: Any) -> str:
    """Return a text or a number as text, or the text in a list of content parts."""
    if isinstance(value, str | int | float):
        return str(value)
    turn: Turn = {"content": ""}
    if not isinstance(value, list) or _add_parts(turn, value) or len(turn) > 1:
        raise Unusable(_NOT_TEXT)
    return str(turn["content"])


def as_number(value: Any) -> float | None:
    """Return a weight or a flag as a number, or None if it is neither."""
    value = _FLAGS.get(value.strip().lower()) if isinstance(value, str) else value
    return float(value) if isinstance(value, int | float) and abs(value) < 1e30 else None


def as_turns(value: Any) -> list[Any] | None:
    """Return a value as a list of turns, or None if it is no turn or turns, such as an answer that is JSON."""
    turns = [value] if isinstance(value, dict) else as_list(value)
    first = as_object(turns[0]) if isinstance(turns, list) and turns else None
    return turns if isinstance(first, dict) and {plain_name(str(key)) for key in first} & {"role", "from"} else None


def history_turns(value: Any) -> list[Any]:
    """Return a `history` column as turns. It holds turns, or pairs of a request and its reply."""
    if turns := as_turns(value):
        return turns
    if not isinstance(pairs := as_list(value), list):
        raise Unusable("its history is not a list of turns or of pairs")
    turns = []
    for pair in pairs:
        if isinstance(pair, dict):
            by_role = {_role(str(key)): text for key, text in pair.items()}
            pair = [by_role.get("user"), by_role.get("assistant")]
        if not isinstance(pair, list) or len(pair) != 2 or None in pair:
            raise Unusable("its history is not a list of turns or of pairs")
        turns += [{"role": "user", "content": pair[0]}, {"role": "assistant", "content": pair[1]}]
    return turns


def read_chat(context: Sequence[Any], trained: Sequence[Any], tools: Any = None) -> Chat:
    """Return a chat from turns that carry no loss, then turns in which the assistant's do, and a `tools` column."""
    given = [as_object(turn) for turn in (*context, *trained)]
    if not all(isinstance(turn, dict) for turn in given):
        raise Unusable("a turn is not an object with a role and content")
    # Arrow gives every turn every key, and does the same to arguments. Elsewhere, a null argument is meant.
    from_arrow = any(turn.get("role") != "assistant" and _has_null_calls(turn) for turn in given)
    chat = Chat([], tools=_read_tools(tools, from_arrow))
    for n, raw in enumerate(without_nulls(given) if from_arrow else given):
        _add_turn(
            chat, {plain_name(str(key)): value for key, value in raw.items() if value is not None}, n >= len(context)
        )
    _link_results(chat.messages)
    return chat


def _has_null_calls(turn: dict[str, Any]) -> bool:
    parts = turn.get("content")
    keyed = [turn, *(part for part in (parts if isinstance(parts, list) else ()) if isinstance(part, dict))]
    return any(item.get(key, ()) is None for item in keyed for key in ("tool_calls", _CALL, "input"))


def _role(name: str) -> str:
    return _ROLES.get(name.strip().lower(), name.strip().lower())


def _add_turn(chat: Chat, keys: dict[str, Any], trained: bool) -> None:
    role, content = keys.pop("role", keys.pop("from", None)), keys.pop("content", keys.pop("value", None))
    weights = [as_number(keys.pop(name)) for name in _WEIGHTS if name in keys]
    calls = [call for name in ("tool_calls", _CALL) for call in _read_calls(keys.pop(name, None))]
    reasonings = [as_text(keys.pop(name)) for name in REASONING_FIELDS if name in keys]
    if not isinstance(role, str) or (content is None and not calls and not any(reasonings)):
        raise Unusable("a turn has no role or no content")
    if None in weights:
        raise Unusable("a turn's weight is not a number, true or false")
    turn: Turn = {**keys, "role": _role(role), "content": ""}
    if reasonings:
        turn["reasoning_content"] = max(reasonings, key=len)
    if calls:
        turn["tool_calls"] = calls
    results = _add_content(turn, content)
    weight = min((one for one in weights if one is not None), default=1)
    if turn["role"] not in ("assistant", _CALL):
        chat.remarks.update(["user_weights"] if weights and weight > 0 else ())
    elif weight not in (0, 1):
        chat.remarks.add("weights_rounded")
    chat.messages += results
    if turn["content"] or "tool_calls" in turn or not results:
        _append(chat, turn, trained and weight > 0)


def _append(chat: Chat, turn: Turn, trained: bool) -> None:
    """Add a turn. A call in a turn of its own joins the assistant's turn before it, if both are trained or neither."""
    last = len(chat.messages) - 1
    joins = turn["role"] == _CALL and last >= 0 and chat.messages[last]["role"] == "assistant"
    if (
        joins
        and trained == (last not in chat.untrained)
        and turn.keys() == {"role", "content", "tool_calls"}
        and not turn["content"]
    ):
        chat.messages[last].setdefault("tool_calls", []).extend(turn["tool_calls"])
        return
    chat.untrained.update(() if trained else [last + 1])
    chat.messages.append({**turn, "role": "assistant"} if turn["role"] == _CALL else turn)


def _add_content(turn: Turn, content: Any) -> list[Turn]:
    """Put a turn's content in it, and return any tool results that it holds."""
    if turn["role"] == _CALL and content is not None:
        if isinstance(content, str) and not content.lstrip().startswith(("{", "[")):
            reasoning, rest = split_reasoning(content)
            turn.update({"reasoning_content": reasoning} if reasoning else {})
            tagged = _TAGGED_CALL.findall(rest or "")
            content, turn["content"] = tagged or rest, _TAGGED_CALL.sub("", rest or "").strip() if tagged else ""
        if not (calls := _read_calls(content)):
            raise Unusable("a tool call is not JSON with a name and arguments")
        turn["tool_calls"] = calls
    elif turn["role"] == "tool" and isinstance(content, dict):
        turn["content"] = json.dumps(content, ensure_ascii=False, default=str)
    elif isinstance(content, list):
        return _add_parts(turn, content)
    elif content is not None:
        turn["content"] = as_text(content)
    return []


def _add_parts(turn: Turn, parts: Sequence[Any]) -> list[Turn]:
    """Put content parts in a turn: text, reasoning and tool calls. Return the tool results among them."""
    results = []
    for part in parts:
        if not isinstance(part, dict):
            raise Unusable(_NOT_TEXT)
        if any(as_number(part.get(name)) == 0 for name in _WEIGHTS):
            raise Unusable("only a part of a turn is marked as untrained")
        kind = str(part.get("type") or "text")
        value = next((part[key] for key in ("text", "value", kind, "content") if part.get(key) is not None), None)
        if kind in ("text", "input_text", "output_text"):
            turn["content"] += as_text(value)
        elif kind in REASONING_FIELDS:
            turn["reasoning_content"] = turn.get("reasoning_content", "") + as_text(value)
        elif kind in ("tool_call", "tool_use", _CALL):
            turn.setdefault("tool_calls", []).extend(_read_calls(part if value is None else value))
        elif kind == "tool_result":
            answers = {"tool_call_id": part["tool_use_id"]} if part.get("tool_use_id") else {}
            results.append({"role": "tool", "content": as_text("" if value is None else value), **answers})
        else:
            raise Unusable("a turn holds something other than text, such as an image")
    return results


def _read_calls(value: Any) -> list[dict[str, Any]]:
    """Return tool calls, each with a `function` that has a `name`, and `arguments` as an object where they are one."""
    value = as_object(as_list(value))
    calls = []
    for call in map(as_object, () if is_empty(value) else value if isinstance(value, list) else [value]):
        function = (call.get("function") or call) if isinstance(call, dict) else None
        if not isinstance(function, dict) or not isinstance(function.get("name"), str):
            raise Unusable("a tool call is not JSON with a name and arguments")
        given = (function[key] for key in ("arguments", "parameters", "input") if not is_empty(function.get(key)))
        read = {"name": function["name"], "arguments": as_object(next(given, {}))}
        calls.append({**({"id": call["id"]} if call.get("id") else {}), "type": "function", "function": read})
    return calls


def _link_results(turns: Sequence[Turn]) -> None:
    """Give each call an id and each result that of its call, where the chat has none. Some templates need them."""
    calls = [call for turn in turns for call in turn.get("tool_calls", ())]
    if not calls or any("id" in call for call in calls):
        return
    for n, call in enumerate(calls, 1):
        call["id"] = f"call{n:05}"
    waiting: list[str] = []
    for turn in turns:
        if turn["role"] != "tool":
            waiting = [call["id"] for call in turn.get("tool_calls", ())]
        elif waiting:
            turn.setdefault("tool_call_id", waiting.pop(0))


def _read_tools(value: Any, from_arrow: bool) -> list[Any] | None:
    """Return tool definitions, each as `{"type": "function", "function": ...}` unless it has a type of its own."""
    value = as_object(as_list(value))
    if is_empty(value):
        return None
    tools = list(map(as_object, value if isinstance(value, list) else [value]))
    if not all(isinstance(tool, dict) for tool in tools):
        raise Unusable("its tools are not a JSON list of definitions")
    tools = without_nulls(tools, keep=() if from_arrow else ("default", "const"))
    return [tool if tool.keys() & {"type", "function"} else {"type": "function", "function": tool} for tool in tools]
