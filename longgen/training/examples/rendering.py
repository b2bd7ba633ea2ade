"""Puts other people's chats through a chat template, and finds what it leaves out and where each turn went."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import TemplateError

from longgen.models.tokens import TEMPLATE_ERRORS, Tokenizer
from longgen.training.examples.cells import common_prefix
from longgen.training.examples.chats import Chat, Turn, Unusable

_MARK = "\ue000"
_MARKED = re.compile(r"\ue000(\d+)\ue001")
_CALL: dict[str, Any] = {"id": "call00001", "type": "function", "function": {"name": "f", "arguments": {"a": _MARK}}}
_CALLING: list[Turn] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "", "tool_calls": [_CALL]}]
_MOST_SHAPES = 4096
_THOUGHT_END = "</think>"
_LEFT_OUT = {"system": "system_left_out", "developer": "system_left_out", "tool": "tool_results_left_out"}


class LeftOut(NamedTuple):
    """What a template leaves out of a chat: keys of `REMARKS`, and the turns that lose a reply or a tool call."""

    remarks: frozenset[str]
    broken_turns: frozenset[int]


def _with_function(call: dict[str, Any], **changes: Any) -> dict[str, Any]:
    return {**call, "function": {**call["function"], **changes}}


def _with_text_arguments(call: dict[str, Any]) -> dict[str, Any]:
    arguments = call["function"]["arguments"]
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False, default=str)
    return _with_function(call, arguments=text)


def _marked_at_end(turn: Turn) -> Turn:
    """Return a turn with a mark after its last call's name, or else after its text."""
    if calls := turn.get("tool_calls"):
        return {
            **turn,
            "tool_calls": [*calls[:-1], _with_function(calls[-1], name=calls[-1]["function"]["name"] + _MARK)],
        }
    text = turn["content"].rstrip()
    return {**turn, "content": text + _MARK + turn["content"][len(text) :]}


class ChatRenderer:
    """Renders chats with one tokenizer's template."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._left_out: dict[Any, LeftOut] = {}
        self.marker = re.compile("|".join([*map(re.escape, tokenizer.special_tokens), r"<[^<>\s]{1,40}>"]))
        """Matches a special token, or what a template made for another tokenizer means as one."""

    def render(self, chat: Chat, messages: Sequence[Turn] | None = None, *, generation_prompt: bool = False) -> str:
        """Return a chat's text, or that of other `messages` with its tools and arguments."""
        turns = [self._as_template_takes(turn) for turn in (chat.messages if messages is None else messages)]
        return self._apply(turns, **{"tools": chat.tools, **chat.kwargs}, add_generation_prompt=generation_prompt)

    def _apply(self, messages: Sequence[Turn], /, **arguments: Any) -> str:
        try:
            return self._tokenizer.apply_template(messages, **arguments)
        except TEMPLATE_ERRORS as error:
            uses_tools = any(turn["role"] == "tool" or "tool_calls" in turn for turn in messages)
            cause = ", perhaps for its tool calls" if uses_tools else ""
            raise Unusable(f"the chat template refuses it{cause} ({str(error)[:120]})") from None

    def _as_template_takes(self, turn: Turn) -> Turn:
        """Return a turn with its reasoning under the template's own key, and its calls' arguments as it wants them."""
        if "reasoning_content" in turn and (name := self._tokenizer.reasoning_field):
            turn = {name if key == "reasoning_content" else key: value for key, value in turn.items()}
        if "tool_calls" in turn and self._wants_text_arguments:
            return {**turn, "tool_calls": list(map(_with_text_arguments, turn["tool_calls"]))}
        return turn

    @cached_property
    def _wants_text_arguments(self) -> bool:
        """Whether the template fails on arguments that are an object, or prints them as Python would."""
        try:
            return repr(_CALL["function"]["arguments"]) in self._tokenizer.render_probe(_CALLING)
        except TemplateError:
            return True

    @cached_property
    def turn_endings(self) -> list[str]:
        """The marks, with any white space after them, that the template ends a last reply or tool call with."""
        reply = Chat([{"role": "user", "content": "a"}, {"role": "assistant", "content": _MARK}])
        endings = []
        with suppress(Unusable, TemplateError):
            tail = self.render(reply).rpartition(_MARK)[2]
            if first := self.marker.search(tail):
                endings += [first[0], tail[first.start() :]]
            tail = self._tokenizer.render_probe(list(map(self._as_template_takes, _CALLING))).rpartition(_MARK)[2]
            if (marks := list(self.marker.finditer(tail))) and not tail[marks[-1].end() :].strip():
                endings.append(tail[marks[-1].start() :])
        return list(dict.fromkeys(endings))

    def left_out(self, chat: Chat) -> LeftOut:
        """Return what the template leaves out of a chat. It is worked out once for all chats of the same shape."""
        turns = tuple(
            (
                turn["role"],
                *map(bool, _thought_and_reply(turn["content"])),
                bool(turn.get("reasoning_content")),
                len(turn.get("tool_calls", ())),
            )
            for turn in chat.messages
        )
        shape = turns, bool(chat.tools), repr(chat.kwargs)
        if shape not in self._left_out:
            if len(self._left_out) >= _MOST_SHAPES:
                self._left_out.clear()
            self._left_out[shape] = self._find_left_out(chat)
        return self._left_out[shape]

    def _find_left_out(self, chat: Chat) -> LeftOut:
        """Render the chat with a numbered mark in place of each of its pieces, and see which marks are missing."""
        pieces: list[tuple[str, int | None]] = []  # each one's remark, and the turn that is broken without it

        def mark(remark: str, turn: int | None = None) -> str:
            pieces.append((remark, turn))
            return f"\ue000{len(pieces) - 1}\ue001"

        marked = []
        for n, turn in enumerate(chat.messages):
            thought, reply = _thought_and_reply(turn["content"])
            reasoning = "reasoning_left_out" if n == len(chat.messages) - 1 else "earlier_reasoning_left_out"
            copy = {**turn, "content": f"<think>\n{mark(reasoning)}\n{_THOUGHT_END}\n\n" if thought else ""}
            if reply:
                remark = _LEFT_OUT.get(turn["role"], "turns_left_out")
                copy["content"] += mark(remark, None if "tool_calls" in turn else n)
            if turn.get("reasoning_content"):
                copy["reasoning_content"] = mark(reasoning)
            if calls := turn.get("tool_calls"):
                copy["tool_calls"] = [
                    _with_function(call, arguments={"a": mark("tool_calls_left_out", n)}) for call in calls
                ]
            marked.append(copy)
        tools = chat.tools and [_named_tool(chat.tools[0], mark("tools_left_out")), *chat.tools[1:]]
        text = self.render(replace(chat, tools=tools), marked)
        shown = set(map(int, _MARKED.findall(text.replace("\\ue000", "\ue000").replace("\\ue001", "\ue001"))))
        missing = [piece for n, piece in enumerate(pieces) if n not in shown]
        return LeftOut(frozenset(name for name, _ in missing), frozenset(n for _, n in missing if n is not None))

    def span(self, chat: Chat, turn: int, text: str) -> tuple[int, int]:
        """Return the characters of an assistant's turn in the chat's `text`, from its header's end through its own.

        Some templates write a turn differently once others follow, or prompt with text that they do not train on. The
        turn's edges are then found by comparing the texts from a nearby point that both have.
        """
        turns, is_last = chat.messages, turn == len(chat.messages) - 1
        if not turn:
            marked = [{**turns[0], "content": _MARK + turns[0]["content"]}, *turns[1:]]
            start = common_prefix(text, self.render(chat, marked))
        elif text.startswith(header := self.render(chat, turns[:turn], generation_prompt=True)):
            start = len(header)
        else:
            chat.remarks.add("prompt_not_prefix")
            start = self._match(chat, turn, header, text, generation_prompt=True)[1]
        if is_last:
            return start, len(text)
        if text.startswith(through := self.render(chat, turns[: turn + 1])):
            return start, len(through)
        anchor, end, whole = self._match(chat, turn + 1, through, text)
        if whole:
            return start, end
        closings = [mark.end() for mark in self.marker.finditer(text, anchor, end)]
        following = self.marker.search(text, anchor)
        adjoins = following and not text[anchor : following.start()].strip()
        return start, closings[-1] if closings else following.end() if following and adjoins else end

    def _match(
        self, chat: Chat, count: int, part: str, text: str, generation_prompt: bool = False
    ) -> tuple[int, int, bool]:
        """Line up `part`, the text of the first `count` turns, with the whole text at the last turn that both show.

        Returns:
            Where that turn's content ends in `text`; how far the two agree from there; and whether to `part`'s end.
        """
        for n in reversed(range(count)):
            marked = [*chat.messages[:n], _marked_at_end(chat.messages[n]), *chat.messages[n + 1 :]]
            in_part = common_prefix(part, self.render(chat, marked[:count], generation_prompt=generation_prompt))
            in_text = common_prefix(text, self.render(chat, marked))
            if in_text < len(text) and (in_part < len(part) or n == count - 1):
                agreed = common_prefix(part[in_part:], text[in_text:])
                return in_text, in_text + agreed, in_part + agreed == len(part)
        raise Unusable("the chat template leaves out its prompt")


def _thought_and_reply(content: str) -> tuple[str, str]:
    """Split a text where templates do, which look for this one tag in it."""
    thought, _, reply = content.rpartition(_THOUGHT_END)
    return thought.strip().removeprefix("<think>").strip(), reply.strip()


def _named_tool(tool: dict[str, Any], name: str) -> dict[str, Any]:
    return _with_function(tool, name=name) if isinstance(tool.get("function"), dict) else {**tool, "name": name}
