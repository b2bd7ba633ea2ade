"""Turns an example into token ids, and marks which of them carry loss.

An encoded example is one int32 array in which a token that carries no loss is stored as `~id`.
"""

import json
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.models.tokens import Tokenizer
from longgen.training.examples.cells import check_unicode, map_texts, plain_name
from longgen.training.examples.chats import Chat, Unusable
from longgen.training.examples.forms import IGNORE, PREFERRED, Content, Tokenised, interpret
from longgen.training.examples.rendering import ChatRenderer

Marked = NDArray[np.int32]
_EMPTY_THINKING = re.compile(
    r"\s*(?:(?:<think>)?\s*</think>|\[THINK\]\s*\[/THINK\]|<\|channel\|>analysis<\|message\|><\|end)"
)


def mark(ids: NDArray[np.int32], loss: NDArray[np.bool_]) -> Marked:
    """Return token ids in one array, with each token that carries no loss stored as `~id`."""
    return np.asarray(ids ^ (loss.view(np.int8) - np.int8(1)), np.int32)


def ids_and_labels(marked: Marked) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Return the `input_ids` and `labels` of a marked array. A token with no loss gets the label -100."""
    ids = marked >> 31  # -1 where there is no loss, else 0
    labels = ids & np.int32(IGNORE)
    labels |= np.maximum(marked, 0)
    ids ^= marked
    return ids, labels


class Encoder:
    """Counts and encodes examples. In `changes`, callers count the rows that got an EOS or had a token defused."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.renderer = ChatRenderer(tokenizer)
        self.vocabulary = tokenizer.profile.vocabulary
        self.changes: Counter[str] = Counter()
        self._special = re.compile("|".join(map(re.escape, tokenizer.special_tokens)) or "(?!)")
        self._special_ids = np.array(tokenizer.profile.special_ids, np.int32)
        self._before, self._after = tokenizer.profile.before, tokenizer.profile.after

    @property
    def eos(self) -> int:
        """The id of the tokenizer's EOS token. Raises `InputError` if it has none."""
        if self.tokenizer.profile.eos_id is None:
            raise InputError(
                f"The tokenizer '{self.tokenizer.name}' has no EOS token to end an example with. "
                "Give the tokenizer of a causal language model."
            )
        return self.tokenizer.profile.eos_id

    @cached_property
    def endings(self) -> list[list[int]]:
        """The ways in which an example may end: with EOS, or as the template ends an assistant's turn."""
        eos = self.tokenizer.profile.eos_id
        return [*([] if eos is None else [[eos]]), *map(self.tokenizer.ids, self.renderer.turn_endings)]

    def is_closed(self, ids: Sequence[int] | NDArray[Any]) -> bool:
        """Return whether token ids end in one of the `endings`."""
        return any(list(ids[-len(ending) :]) == ending for ending in self.endings)

    def is_joined(self, chat: Chat) -> bool:
        """Whether the answer simply follows the prompt, which is plain text or has been through a chat template."""
        return chat.plain or (chat.bare and bool(self._special.match(chat.messages[0]["content"])))

    def is_templated(self, chat: Chat) -> bool:
        """Whether a chat has been through a chat template, so that the special tokens in it are meant."""
        return self.is_joined(chat) and not chat.plain

    def _text(self, chat: Chat) -> str:
        """Return a chat's text, and note in it what the template leaves out."""
        if self.is_joined(chat):
            return "".join(message["content"] for message in chat.messages)
        text = self.renderer.render(chat)
        check_unicode(text)  # arguments that were parsed from JSON text may hold half of a surrogate pair
        chat.remarks.update(self.renderer.left_out(chat).remarks)
        return text

    def has_bos(self, text: str) -> bool:
        """Whether a text starts with the BOS that the tokenizer would add again."""
        bos = self.tokenizer.profile.named_tokens.get("bos_token")
        return bool(self._before and bos and text.startswith(bos))

    def _wrapping(self, text: str) -> tuple[list[int], list[int]]:
        """Return the ids that the tokenizer puts before and after plain text."""
        return [] if self.has_bos(text) else self._before, self._after

    def plain_ids(self, text: str) -> NDArray[np.int32]:
        """Return the ids of a text that goes through no template, with those that the tokenizer puts around it."""
        before, after = self._wrapping(text)
        return np.concatenate([np.array(before, np.int32), self.tokenizer.id_array(text), np.array(after, np.int32)])

    def count(self, content: Content) -> int:
        """Return the length that transformers gives the row as it is."""
        if isinstance(content, Tokenised):
            return len(content.ids)
        text = self._text(content) if isinstance(content, Chat) else content
        is_plain = isinstance(content, str) or content.plain
        return self.tokenizer.count(text) + is_plain * sum(map(len, self._wrapping(text)))

    def defused(self, content: Content) -> Content:
        """Return the content with special tokens' literal text defused, or the same object if it has none.

        A last EOS is left alone. So is text that starts with a special token: it has been through a template.
        """
        if isinstance(content, Chat):
            if self.is_templated(content):
                return content
            given = [content.messages, content.tools]
            messages, tools = map_texts(given, lambda text: self.tokenizer.defuse(text)[0])
            return content if [messages, tools] == given else replace(content, messages=messages, tools=tools)
        if isinstance(content, Tokenised) or self._special.match(content):
            return content
        body = content.removesuffix(self.tokenizer.profile.named_tokens.get("eos_token", ""))
        safe, found = self.tokenizer.defuse(body)
        return safe + content[len(body) :] if found else content

    def encode(self, content: Content) -> Marked:
        """Return an example's marked ids. They end with an end-of-turn or EOS token, and the first has no loss."""
        return self.encode_with_changes(content)[0]

    def encode_with_changes(self, content: Content) -> tuple[Marked, int, int]:
        """Return what `encode` does, then 1 or 0 for whether it added an EOS, and the same for defusing a token."""
        safe, closed = self.defused(content), False
        if isinstance(safe, Tokenised):
            ids, loss = self._checked(safe), safe.loss.copy()
        elif isinstance(safe, Chat):
            if safe.undesirable:
                raise Unusable("it is marked undesirable")
            text = self._text(safe)
            ids, loss = self._chat(safe, text)
            closed = not self.is_joined(safe) and text.endswith(tuple(self.renderer.turn_endings))
        else:
            ids = self.plain_ids(safe)
            loss = np.ones(len(ids), np.bool_)
        closed = closed or self.is_closed(ids)
        if not closed and len(ids):
            ids, loss = np.append(ids, np.int32(self.eos)), np.append(loss, loss[-1])
        loss[:1] = False
        if not loss.any():
            raise Unusable(
                "no token would carry loss (a chat needs an assistant turn with weight, which the template writes)"
            )
        return mark(ids, loss), int(not closed), int(safe is not content)

    def _checked(self, row: Tokenised) -> NDArray[np.int32]:
        if len(row.parts) > 1:
            raise InputError("it is packed already. Give the dataset that it was packed from.")
        if row.shifted:
            raise InputError(
                "its labels differ from its input_ids. Give labels that are each the token's own id or -100: "
                "transformers shifts them itself."
            )
        if row.ids.min() < 0 or row.ids.max() >= self.vocabulary:
            raise InputError(
                f"it holds ids outside the {self.vocabulary:,} of '{self.tokenizer.name}'. "
                "Give the tokenizer that made them."
            )
        return row.ids.astype(np.int32)

    def _chat(self, chat: Chat, text: str) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        ids = self.tokenizer.id_array(text)
        # Tokenising can start afresh at any special token, so finding a turn's edge costs only a few tokens.
        chars = [match.start() for match in self._special.finditer(text)]
        places = np.flatnonzero(np.isin(ids, self._special_ids, kind="table")).tolist()
        if len(chars) != len(places):  # an <unk> stands for other text
            chars = places = []

        def token_at(cut: int) -> int:
            """Return the index of the first token that extends past a character offset, even if it straddles it."""
            if cut == len(text):
                return len(ids)
            anchor = bisect_left(chars, cut) - 1
            char, place = (chars[anchor], places[anchor]) if anchor >= 0 else (0, 0)
            piece = self.tokenizer.id_array(text[char:cut])[: len(ids) - place]
            differing = np.flatnonzero(ids[place : place + len(piece)] != piece)
            return place + int(differing[0] if len(differing) else len(piece))

        loss = np.zeros(len(ids), np.bool_)
        for start, end in self._trained_spans(chat, text):
            loss[token_at(start) : token_at(end)] = True
        if chat.plain:
            before, after = self._wrapping(text)
            return self.plain_ids(text), np.pad(loss, (len(before), len(after)), constant_values=(False, True))
        return ids, loss

    def _trained_spans(self, chat: Chat, text: str) -> list[tuple[int, int]]:
        if self.is_joined(chat):
            return [(len(chat.messages[0]["content"]), len(text))]
        # A turn whose call the template drops would teach the model to end its turn instead of calling.
        broken = self.renderer.left_out(chat).broken_turns
        spans = [self.renderer.span(chat, turn, text) for turn in chat.targets if turn not in broken]
        if any(_EMPTY_THINKING.match(text, start) for start, _ in spans):
            chat.remarks.add("empty_thinking")
        return spans


def token_columns(columns: Mapping[str, Any], encoder: Encoder) -> dict[str, NDArray[np.int32]]:
    """Return the `input_ids` and `labels` of one of longgen's own rows, as `pack` would make them from its text."""
    input_ids, labels = ids_and_labels(encoder.encode(interpret(columns)[1]))
    return {"input_ids": input_ids, "labels": labels}


_SETTINGS = ("meta", "kind", "chat_template_kwargs")


def _defused_text(tokenizer: Tokenizer, text: str) -> str:
    """Return a text defused. If it is JSON, an escape such as `\\u003c` may spell part of a special token."""
    text = tokenizer.defuse(text)[0]
    if text.lstrip()[:1] not in ("[", "{") or ("\\u" not in text and "\\/" not in text):
        return text
    try:
        value = json.loads(text)
        safe = map_texts(value, partial(_defused_text, tokenizer))
    except (ValueError, RecursionError):
        return text
    return text if safe == value else json.dumps(safe)


def defused_columns(fields: Mapping[str, Any], named: tuple[str, ...], encoder: Encoder) -> dict[str, Any]:
    """Return the new values of those of a row's columns that a trainer reads and that hold a special token's text."""
    form, content = interpret(fields, named)
    if isinstance(content, str):
        safe = encoder.defused(content)
        return {} if safe is content else {form.columns[0]: safe}
    if not isinstance(content, Chat) or encoder.is_templated(content):
        return {}
    read = [*form.columns, *(column for name, column in form.extras.items() if name not in _SETTINGS)]
    read += [column for column in fields if plain_name(column) in PREFERRED.values()]
    defused = {column: map_texts(fields[column], partial(_defused_text, encoder.tokenizer)) for column in read}
    return {column: value for column, value in defused.items() if value != fields[column]}
