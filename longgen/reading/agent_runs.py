"""Writes a chat with tool calls as a log, in which each call and each result starts a line of its own.

    user: Where is my order?
    [call 1] find_order: {"email": "kim@example.com"}
    [result 1] find_order: {"id": "A-17", "status": "shipped"}
    assistant: It has shipped.

It reads OpenAI's `tool_calls` and `function_call`, Anthropic's `tool_use` blocks, and ShareGPT's `function_call` turns.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from longgen.reading.cleaning import normalise, one_line
from longgen.reading.fields import as_text, first_of

_RESULT_ROLES = ("tool", "function", "observation", "ipython", "function_response")
_LIKE_A_CALL = re.compile(r"^(?=\[(?:call|result) \d)", re.MULTILINE)


class _Event(NamedTuple):
    """A `call`, a `result`, or a `message`. `name` is the tool's, or the role of whoever wrote the message."""

    type: str
    name: str | None
    content: Any
    call_id: Any = None


def _loaded(value: Any) -> Any:
    try:
        loaded = json.loads(value) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value
    return loaded if isinstance(loaded, dict | list) else value


def _call(call: Any) -> _Event:
    call = call if isinstance(call := _loaded(call), dict) else {"arguments": call}
    function = call["function"] if isinstance(call.get("function"), dict) else call
    arguments = first_of(function, ("arguments", "input", "parameters", "args"))
    if isinstance(arguments, dict) and "input" not in function:  # Arrow gives each call the others' keys, as nulls
        arguments = {name: value for name, value in arguments.items() if value is not None}
    return _Event("call", function.get("name"), {} if arguments is None else arguments, call.get("id"))


def _events(message: dict[str, Any]) -> Iterator[_Event]:
    role, content = str(first_of(message, ("role", "from"))), first_of(message, ("content", "value", "text"))
    if role in ("function_call", "tool_call"):
        yield from map(_call, calls if isinstance(calls := _loaded(content), list) else [calls])
    elif role in _RESULT_ROLES:
        yield _Event("result", message.get("name"), content, message.get("tool_call_id"))
    else:
        for block in content if isinstance(content, list) else [content]:
            block_type = block.get("type") if isinstance(block, dict) else None
            if block_type == "tool_use":
                yield _call(block)
            elif block_type == "tool_result":
                yield _Event("result", None, block.get("content"), block.get("tool_use_id"))
            elif text := normalise(as_text(block)):
                yield _Event("message", role, text)
    calls = _loaded(first_of(message, ("tool_calls", "function_call")) or [])
    yield from map(_call, calls if isinstance(calls, list) else [calls])


def _all_events(messages: Any) -> list[_Event]:
    listed = messages if isinstance(messages, list) else []
    return [event for message in listed if isinstance(message, dict) for event in _events(message)]


def has_tool_calls(messages: Any) -> bool:
    """Return whether a field's value is a chat in which a tool is called."""
    return any(event.type == "call" for event in _all_events(messages))


def _written(content: Any) -> str:
    """Return JSON on one line, and other text with a space before any line that looks like a call's."""
    in_blocks = (
        isinstance(content, list) and content and all(isinstance(b, dict) and b.get("type") == "text" for b in content)
    )
    value = _loaded(as_text(content) if in_blocks else content)
    if not isinstance(value, str):
        return "" if value is None else normalise(json.dumps(value, ensure_ascii=False, default=str))
    return _LIKE_A_CALL.sub(" ", normalise(value))


def write_log(messages: Any, *, with_system: bool = True) -> str:
    """Return a chat as a log. A result belongs to the waiting call with its id, or else to the oldest waiting one."""
    lines: list[str] = []
    waiting: list[tuple[int, _Event]] = []
    count = 0
    for event in _all_events(messages):
        if event.type == "call":
            count += 1
            waiting.append((count, event))
            lines.append(f"[call {count}] {_tool(event)}: {_written(event.content)}")
        elif event.type == "result" and (answered := _answered(event, waiting)):
            waiting.remove(answered)
            lines.append(f"[result {answered[0]}] {_tool(answered[1])}: {_written(event.content)}")
        elif with_system or event.name not in ("system", "developer"):
            lines.append(f"{one_line(event.name or 'tool')}: {_written(event.content)}")
    return "\n\n".join(line.rstrip() for line in lines)


def _tool(call: _Event) -> str:
    return re.sub(r"\s+", "_", normalise(str(call.name or "tool")))


def _answered(result: _Event, waiting: list[tuple[int, _Event]]) -> tuple[int, _Event] | None:
    by_id = [call for call in waiting if result.call_id and call[1].call_id == result.call_id]
    by_name = [call for call in waiting if result.name in (None, call[1].name)]
    return by_id[-1] if by_id else next(iter(by_name), None)
