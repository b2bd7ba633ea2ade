"""Detects the format of a training row, such as messages, prompt and completion, plain text or token ids."""

import ast
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

IGNORE = -100

_CHATS = ("messages", "conversations", "conversation")
_PROMPTS = ("prompt", "instruction", "question", "query", "problem", "input", "inputs")
_REPLIES = ("completion", "output", "response", "answer", "solution", "target", "targets")
_TEXTS = ("text", "content", "document", "body")
_SYSTEMS = ("system", "system_prompt")
_MASKS = ("completion_mask", "assistant_masks", "loss_mask")
_ROLES = {
    "human": "user",
    "gpt": "assistant",
    "model": "assistant",
    "bot": "assistant",
    "ai": "assistant",
    "chatgpt": "assistant",
    "prompter": "user",
    "observation": "tool",
}
KNOWN_ROLES = frozenset({"system", "developer", "user", "assistant", "tool", "function", "ipython"})
_OPENS_LIST = re.compile(r"\s*\[\s*[{\d-]")


class Unusable(Exception):
    """A row cannot be read as an example. The message is the reason, the same for every such row."""


@dataclass(slots=True)
class Chat:
    """A conversation. Loss falls on the assistant turns from message number `first_target` on.

    `bare` marks a prompt and an answer that came as two strings, perhaps through a template already.
    """

    messages: list[dict[str, Any]]
    first_target: int = 0
    tools: list[Any] | None = None
    bare: bool = False

    @property
    def targets(self) -> list[int]:
        """The indexes of the messages that carry loss."""
        return [n for n, m in enumerate(self.messages) if n >= self.first_target and m["role"] == "assistant"]


@dataclass(slots=True)
class Tokenised:
    """A row of token ids, without padding.

    Attributes:
        ids: The ids.
        loss: Whether each token carries loss.
        parts: The length of each example in the row. A packed row has several.
        shifted: Whether some label differs from its token's id.
    """

    ids: NDArray[np.int64]
    loss: NDArray[np.bool_]
    parts: list[int]
    shifted: bool = False


Content = Chat | Tokenised | str


@dataclass(frozen=True)
class RowFormat:
    """A format that rows may have. Its `columns` are required and its `extras` optional, named as in the file."""

    name: str
    columns: tuple[str, ...]
    extras: Mapping[str, str] = field(default_factory=dict)


def plain_name(column: str) -> str:
    """Return a column's name in lower case, with underscores for spaces and dashes."""
    return re.sub(r"[\s-]+", "_", column.strip().lower())


@lru_cache(maxsize=256)
def forms_for(keys: tuple[str, ...], named: tuple[str, ...] = ()) -> list[RowFormat]:
    """Return the formats that rows with these columns may have, likeliest first. `named` columns select just one."""
    spelt = {plain_name(key): key for key in reversed(keys)}

    def among(*names: str) -> dict[str, str]:
        return {name: spelt[name] for name in names if name in spelt}

    token_extras = among("labels", "attention_mask", "seq_lengths", "position_ids", *_MASKS)
    chat_extras = among(*_SYSTEMS, "tools")
    if named and all(plain_name(name) in spelt for name in named):
        columns = tuple(name if name in keys else spelt[plain_name(name)] for name in named)
        return [RowFormat("named columns", columns, {**token_extras, **chat_extras})]
    forms = [RowFormat("input_ids", (key,), token_extras) for key in among("input_ids").values()]
    forms += [
        RowFormat("messages" if name == "messages" else "ShareGPT", (key,), chat_extras)
        for name, key in among(*_CHATS).items()
    ]
    for prompt, key in among(*_PROMPTS).items():
        extras = {
            **chat_extras,
            **among("context", "history", *(["input"] if prompt == "instruction" else [])),
        }
        forms += [
            RowFormat("Alpaca" if prompt == "instruction" else f"{prompt}/{reply}", (key, other), extras)
            for reply, other in among(*_REPLIES).items()
        ]
    return forms + [RowFormat("text", (key,)) for key in among(*_TEXTS).values()]


def _empty(value: Any) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    return value is None or value != value or (isinstance(value, list) and not value)  # NaN is pandas' blank


def interpret(fields: Mapping[str, Any], named: tuple[str, ...] = ()) -> tuple[RowFormat, Content]:
    """Return a row's format and content. Each row is judged alone, since a file may mix formats."""
    forms = forms_for(tuple(fields), named)
    if not forms:
        raise Unusable("its columns match no known form")
    begun = [form for form in forms if not _empty(fields[form.columns[0]])] or forms
    form = next((f for f in begun if len(f.columns) == len(begun[0].columns) and _filled(f, fields)), begun[0])
    for name in form.columns:
        if _empty(fields[name]):
            raise Unusable(f"'{name}' is empty")
    extras = {name: fields[key] for name, key in form.extras.items() if not _empty(fields[key])}
    *first, last = (fields[name] for name in form.columns)
    if first:
        return form, _exchange(first, last, extras)
    value = last if form.name == "text" else _structure(last)
    if isinstance(value, str) and form.name in ("text", "named columns"):
        return form, value
    if not isinstance(value, list) or form.name == "text":
        raise Unusable(f"'{form.columns[0]}' is not {'text' if form.name == 'text' else 'a list'}")
    if isinstance(value[0], dict):
        return form, _chat(_messages(value), 0, extras)
    return form, _tokenised(value, extras)


def _filled(form: RowFormat, fields: Mapping[str, Any]) -> bool:
    return not any(_empty(fields[name]) for name in form.columns)


def _structure(value: Any) -> Any:
    """Parse a list that a CSV cell holds as JSON or as a Python literal. Return any other value as it is."""
    if isinstance(value, str) and _OPENS_LIST.match(value):
        for parse in (json.loads, ast.literal_eval):
            try:
                return parse(value.strip())
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return value


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, list) and all(isinstance(p, dict) and isinstance(p.get("text"), str) for p in value):
        return "".join(part["text"] for part in value)
    raise Unusable("its prompt, context, answer or one of its turns is not text")


def _messages(turns: Sequence[Any]) -> list[dict[str, Any]]:
    messages = []
    for turn in turns:
        if not isinstance(turn, dict):
            raise Unusable("a turn is not an object with a role and content")
        keys = {plain_name(str(key)): value for key, value in turn.items() if value is not None}
        role, content = keys.pop("role", keys.pop("from", None)), keys.pop("content", keys.pop("value", None))
        if not isinstance(role, str) or (content is None and not keys.get("tool_calls")):
            raise Unusable("a turn has no role or no content")
        role = role.strip().lower()
        messages.append({**keys, "role": _ROLES.get(role, role), "content": "" if content is None else _text(content)})
    return messages


def _turns(value: Any) -> list[dict[str, Any]] | None:
    """Return a value as messages, or None if it is no list of messages, such as an answer that is JSON."""
    turns = _structure(value)
    if isinstance(turns, list) and turns and isinstance(turns[0], dict) and turns[0].keys() & {"role", "from"}:
        return _messages(turns)
    return None


def _exchange(prompts: Sequence[Any], reply: Any, extras: Mapping[str, Any]) -> Chat:
    asked = _turns(prompts[0]) if len(prompts) == 1 else None
    if asked is None:
        parts = [extras.get("context"), *prompts, extras.get("input")]
        asked = [{"role": "user", "content": "\n\n".join(_text(part) for part in parts if part is not None)}]
    history = extras.get("history")
    if isinstance(history, list) and all(isinstance(pair, list) and len(pair) == 2 for pair in history):
        roles = ("user", "assistant")
        asked[:0] = [{"role": r, "content": _text(t)} for pair in history for r, t in zip(roles, pair, strict=True)]
    answered = _turns(reply) or [{"role": "assistant", "content": _text(reply)}]
    chat = _chat(asked + answered, len(asked), extras)
    chat.bare = [message["content"] for message in chat.messages] == [*prompts, reply]
    return chat


def _chat(messages: list[dict[str, Any]], first_target: int, extras: Mapping[str, Any]) -> Chat:
    system = next((extras[name] for name in _SYSTEMS if name in extras), None)
    if system is not None and messages[0]["role"] != "system":
        messages, first_target = [{"role": "system", "content": _text(system)}, *messages], first_target + 1
    tools = _structure(extras.get("tools"))
    return Chat(messages, first_target, tools if isinstance(tools, list) else None)


def _integers(value: Any, name: str, size: int | None = None) -> NDArray[np.int64]:
    try:
        array = np.asarray(_structure(value))
    except ValueError:  # lists of unequal depth
        array = np.zeros(0)
    if array.ndim != 1 or array.dtype.kind not in "iub":
        raise Unusable(f"'{name}' is not a list of whole numbers")
    if size is not None and len(array) != size:
        raise Unusable(f"'{name}' is not as long as the row's ids")
    return array.astype(np.int64)


def _tokenised(value: Any, extras: Mapping[str, Any]) -> Tokenised:
    ids = _integers(value, "input_ids")
    given = {
        name: _integers(extras[name], name, None if name == "seq_lengths" else len(ids))
        for name in ("labels", "attention_mask", "seq_lengths", "position_ids", *_MASKS)
        if name in extras
    }
    labels = given.get("labels", ids)
    loss = np.logical_and.reduce([labels != IGNORE, *(given[name] != 0 for name in _MASKS if name in given)])
    real = given["attention_mask"] != 0 if "attention_mask" in given else np.ones(len(ids), np.bool_)
    if not real.any():
        raise Unusable("it is all padding")
    size = int(real.sum())
    restarts = np.flatnonzero(given["position_ids"][real][1:] == 0) + 1 if "position_ids" in given else ()
    parts = given.get("seq_lengths", np.diff([0, *restarts, size]))
    if parts.sum() != size or parts.min() < 1:
        raise Unusable("'seq_lengths' does not add up to the row's length")
    return Tokenised(ids[real], loss[real], parts.tolist(), bool((labels != ids)[loss & real].any()))
