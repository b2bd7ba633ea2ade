"""Decides whether chats from several sources can share the `prompt` and `completion` columns of a mix."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import pyarrow as pa

from longgen.storage.shards import chat_schema
from longgen.training.examples.chats import Chat, Unusable
from longgen.training.examples.encoding import Encoder

MOST_SHAPES = 64


class ChatShape(NamedTuple):
    """What a chat needs beside roles and texts: a reasoning key in its reply, and template arguments."""

    reasons: bool
    kwargs: tuple[tuple[str, Any], ...]


def shape_of(chat: Chat, encoder: Encoder) -> ChatShape | None:
    """Return an encoded chat's shape, or None if TRL would train it otherwise as a prompt and a completion."""
    if chat.tools or len(chat.messages) < 2 or encoder.is_joined(chat) or chat.targets != [len(chat.messages) - 1]:
        return None
    if "prompt_not_prefix" in chat.remarks:  # TRL masks as many tokens as the prompt has, even if they are the reply's
        return None
    *prompt, reply = chat.messages
    allowed = {"role", "content", *(["reasoning_content"] if encoder.tokenizer.reasoning_field else [])}
    if any(turn.keys() != {"role", "content"} for turn in prompt) or reply.keys() - allowed:
        return None
    if not all(isinstance(value, str | int | float) for value in chat.kwargs.values()):
        return None
    return ChatShape("reasoning_content" in reply, tuple(sorted(chat.kwargs.items())))


class ChatColumns:
    """The columns for chats of several shapes. A row gets an empty reasoning, or null arguments, where it has none."""

    def __init__(self, shapes: Collection[ChatShape], encoder: Encoder) -> None:
        self._shapes, self._renderer = shapes, encoder.renderer
        self._reasons = any(shape.reasons for shape in shapes)
        self._field = encoder.tokenizer.reasoning_field if self._reasons else None
        self._kwargs: Mapping[str, Any] = {name: value for shape in shapes for name, value in shape.kwargs}

    def change_no_text(self) -> bool:
        """Return whether every shape of chat is rendered the same with what it is filled in with."""
        typed = all(type(value) is type(self._kwargs[name]) for shape in self._shapes for name, value in shape.kwargs)
        try:
            return typed and len(self._shapes) <= MOST_SHAPES and all(map(self._renders_alike, self._shapes))
        except Unusable:
            return False

    def _renders_alike(self, shape: ChatShape) -> bool:
        reply = {"role": "assistant", "content": "a", **({"reasoning_content": "b"} if shape.reasons else {})}
        chat = Chat([{"role": "user", "content": "a"}, reply], kwargs=dict(shape.kwargs))
        row = self.row(chat)
        stored = Chat(row["prompt"] + row["completion"], kwargs=row.get("chat_template_kwargs", {}))
        texts = [
            (self._renderer.render(one), self._renderer.render(one, one.messages[:1], generation_prompt=True))
            for one in (chat, stored)
        ]
        return texts[0] == texts[1]

    @property
    def schema(self) -> pa.Schema:
        """The columns of a generated row in this format."""
        return chat_schema(self._field, self._kwargs)

    def row(self, chat: Chat) -> dict[str, Any]:
        """Return a chat's `prompt`, `completion` and any `chat_template_kwargs`."""
        *prompt, reply = chat.messages
        reasoning = {self._field: reply.get("reasoning_content", "")} if self._field else {}
        row: dict[str, Any] = {"prompt": prompt}
        row["completion"] = [{"role": "assistant", "content": reply["content"], **reasoning}]
        if self._kwargs:
            row["chat_template_kwargs"] = {name: chat.kwargs.get(name) for name in self._kwargs}
        return row
