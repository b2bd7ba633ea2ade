"""Turns an example into token ids, and marks which of them carry loss.

An encoded example is one int32 array in which a token that carries no loss is stored as `~id`.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from jinja2 import TemplateError
from numpy.typing import NDArray

from longgen.core.errors import InputError
from longgen.sizing.forms import IGNORE, Chat, Content, Tokenised, Unusable
from longgen.tokens import Tokenizer

Marked = NDArray[np.int32]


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


def _shared(a: Sequence[Any], b: Sequence[Any]) -> int:
    """Return the length of two sequences' common prefix."""
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


class Encoder:
    """Counts and encodes examples. `changes` counts the rows where `encode` added an EOS or defused a token."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.vocabulary = len(tokenizer.hf)
        self.changes: Counter[str] = Counter()
        self._special = re.compile("|".join(map(re.escape, tokenizer.special_tokens)) or "(?!)")
        self._special_ids = np.array(tokenizer.hf.convert_tokens_to_ids(tokenizer.special_tokens), np.int32)
        bare, whole = tokenizer.reference_ids("a"), list(tokenizer.hf.encode("a"))
        at = whole.index(bare[0])
        self._before, self._after = whole[:at], whole[at + len(bare) :]

    @property
    def eos(self) -> int:
        """The id of the tokenizer's EOS token. Raises `InputError` if it has none."""
        if self.tokenizer.hf.eos_token_id is None:
            raise InputError(
                f"The tokenizer '{self.tokenizer.name}' has no EOS token to end an example with. "
                "Give the tokenizer of a causal language model."
            )
        return int(self.tokenizer.hf.eos_token_id)

    @cached_property
    def endings(self) -> list[list[int]]:
        """The ways in which an example may end: with EOS, or as the template ends an assistant's turn."""
        eos = self.tokenizer.hf.eos_token_id
        endings = [] if eos is None else [[eos]]
        try:
            text = self._render([{"role": "user", "content": "a"}, {"role": "assistant", "content": "\ue000"}])
        except Unusable:
            return endings
        tail = text.rpartition("\ue000")[2]
        if special := self._special.search(tail):
            ids = self.tokenizer.ids(tail[special.start() :])
            endings += [ids[:1], ids]
        return endings

    def is_closed(self, ids: Sequence[int] | NDArray[Any]) -> bool:
        """Return whether token ids end in one of the `endings`."""
        return any(list(ids[-len(ending) :]) == ending for ending in self.endings)

    def _render(self, messages: Sequence[Any], tools: Any = None, generation_prompt: bool = False) -> str:
        try:
            return str(
                self.tokenizer.hf.apply_chat_template(
                    messages, tools=tools, tokenize=False, add_generation_prompt=generation_prompt
                )
            )
        except (TemplateError, TypeError, ValueError) as error:
            raise Unusable(f"the chat template refuses it ({str(error)[:120]})") from None

    def is_rendered(self, chat: Chat) -> bool:
        """Whether a prompt has been through a chat template, so that the answer simply follows it."""
        return chat.bare and bool(self._special.match(chat.messages[0]["content"]))

    def _text(self, chat: Chat) -> str:
        if self.is_rendered(chat):
            return "".join(message["content"] for message in chat.messages)
        return self._render(chat.messages, chat.tools)

    def has_bos(self, text: str) -> bool:
        """Whether a text starts with the BOS that the tokenizer would add again."""
        bos = self.tokenizer.hf.bos_token
        return bool(self._before and bos and text.startswith(bos))

    def _wrapping(self, text: str) -> tuple[list[int], list[int]]:
        """Return the ids that the tokenizer puts before and after plain text."""
        return [] if self.has_bos(text) else self._before, self._after

    def count(self, content: Content) -> int:
        """Return the length that transformers gives the row as it is."""
        if isinstance(content, Tokenised):
            return len(content.ids)
        if isinstance(content, Chat):
            return self.tokenizer.count(self._text(content))
        return self.tokenizer.count(content) + sum(map(len, self._wrapping(content)))

    def defused(self, content: Content) -> Content:
        """Return the content with special tokens' literal text defused, or the same object if it has none.

        A last EOS is left alone. So is text that starts with a special token: it has been through a template.
        """
        if isinstance(content, Chat):
            if self.is_rendered(content) or not any(self._special.search(m["content"]) for m in content.messages):
                return content
            messages = [{**m, "content": self.tokenizer.defuse(m["content"])[0]} for m in content.messages]
            return Chat(messages, content.first_target, content.tools)
        if isinstance(content, Tokenised) or self._special.match(content):
            return content
        body = content.removesuffix(self.tokenizer.hf.eos_token or "")
        safe, found = self.tokenizer.defuse(body)
        return safe + content[len(body) :] if found else content

    def encode(self, content: Content) -> Marked:
        """Return an example's marked ids. They end with an end-of-turn or EOS token, and the first has no loss."""
        safe = self.defused(content)
        if isinstance(safe, Tokenised):
            ids, loss = self._checked(safe), safe.loss.copy()
        elif isinstance(safe, Chat):
            ids, loss = self._chat(safe)
        else:
            before, after = self._wrapping(safe)
            ids = np.array(before + self.tokenizer.ids(safe) + after, np.int32)
            loss = np.ones(len(ids), np.bool_)
        closed = self.is_closed(ids)
        if not closed and len(ids):
            ids, loss = np.append(ids, np.int32(self.eos)), np.append(loss, loss[-1])
        loss[:1] = False
        if not loss.any():
            raise Unusable("no token would carry loss (a chat needs an assistant turn)")
        self.changes["eos_added"] += not closed
        self.changes["special_tokens_defused"] += safe is not content
        return mark(ids, loss)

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

    def _chat(self, chat: Chat) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        text = self._text(chat)
        tokens = self.tokenizer.ids(text)
        ids = np.array(tokens, np.int32)
        # Tokenising can start afresh at any special token, so finding a turn's edge costs only a few tokens.
        chars = [match.start() for match in self._special.finditer(text)]
        places = np.flatnonzero(np.isin(ids, self._special_ids, kind="table")).tolist()
        if len(chars) != len(places):  # an <unk> stands for other text
            chars = places = []

        def token_at(cut: int) -> int:
            """Return the index of the first token that extends past a character offset, even if it straddles it."""
            if cut == len(text):
                return len(tokens)
            anchor = bisect_left(chars, cut) - 1
            char, place = (chars[anchor], places[anchor]) if anchor >= 0 else (0, 0)
            piece = self.tokenizer.ids(text[char:cut])
            return place + _shared(tokens[place : place + len(piece)], piece)

        loss = np.zeros(len(ids), np.bool_)
        for turn in chat.targets:
            start, end = self._span(chat, turn, text)
            loss[token_at(start) : token_at(end)] = True
        return ids, loss

    def _span(self, chat: Chat, turn: int, text: str) -> tuple[int, int]:
        """Return the characters of an assistant turn, from after its header through its end-of-turn token."""
        messages = chat.messages
        if self.is_rendered(chat):
            return len(messages[0]["content"]), len(text)
        if turn:
            header = self._render(messages[:turn], chat.tools, generation_prompt=True)
            whole = text if turn == len(messages) - 1 else self._render(messages[: turn + 1], chat.tools)
            if whole.startswith(header) and text.startswith(whole):
                return len(header), len(whole)
        # This template writes earlier turns differently once later ones follow, or its generation prompt
        # opens a reasoning block. The turn is then whatever changes when its content does.
        other = self._render(
            [*messages[:turn], {"role": "assistant", "content": "\ue000"}, *messages[turn + 1 :]], chat.tools
        )
        if other == text:
            raise Unusable("the chat template leaves out an assistant turn")
        start = _shared(text, other)
        end = len(text) - _shared(text[start:][::-1], other[start:][::-1])
        if turn == len(messages) - 1:
            return start, len(text)
        closing = self._special.search(text, end)
        return start, closing.end() if closing and not text[end : closing.start()].strip() else end
