"""A tokenizer with the chat template that longgen counts through."""

import copy
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from operator import itemgetter, methodcaller
from typing import Any

import numpy as np
from jinja2 import TemplateError
from numpy.typing import NDArray

from longgen.core.chat_templates import REASONING_FIELDS, RESERVED_ARGUMENTS, THINKING_SWITCHES, pin_date
from longgen.core.disk_cache import recall, remember
from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.rows import CountedText, Message, Row
from longgen.models.tokens.fast import PARITY_PROBES, UNSUPPORTED, FastEncoder
from longgen.models.tokens.profile import open_profile
from longgen.models.tokens.reference import load_again
from longgen.models.tokens.templates import compile_template

TEMPLATE_ERRORS = (TemplateError, TypeError, ValueError, LookupError, AttributeError)
"""What a chat template raises on messages that it cannot take."""
_FOR_TRANSFORMERS = (RESERVED_ARGUMENTS - {"add_generation_prompt"}) | {"tools", "documents"}
_LONGEST_RUN = 1 << 20
"""A longer stretch with no break is counted in parts, to save memory."""
_OPENING = 64
_first, _last, _content = itemgetter(0), itemgetter(-1), methodcaller("get", "content")


class Tokenizer:
    """A tokenizer that counts as transformers does, and imports transformers only when it has to.

    Args:
        name: A hub name or a folder.
        chat_template: Jinja source to use in place of the tokenizer's own.

    Attributes:
        profile: Its special tokens, its size and the like.
        fast: Whether fastokens passed the parity check and does the counting.
        fingerprint: A digest that changes whenever the ids of a plain text could. It leaves out the chat template.
        own_template: The template that the tokenizer came with, if any.
        chat_template: The template in use. It prints a fixed date where the given one prints today's.
        added_to_plain_text: How many tokens, such as BOS, are put around a text that goes through no template.
    """

    def __init__(self, name: str, chat_template: str | None = None) -> None:
        self.name = name
        self.profile, self._loaded = open_profile(name)
        self.fast = self.profile.fast_definition is not None
        self.fingerprint, self.own_template = self.profile.fingerprint, self.profile.own_template
        self.special_tokens = self.profile.special_tokens
        self.added_to_plain_text = len(self.profile.before) + len(self.profile.after)
        self._breaks = frozenset(self.profile.word_breaks)
        self._special = re.compile("|".join(map(re.escape, self.special_tokens)) or "(?!)")
        given = self.profile.templates if chat_template is None else chat_template
        self._use_template(given or packaged("templates", "chat.jinja").read_text("utf-8"))

    def _use_template(self, template: str | dict[str, str]) -> None:
        self._templates: str | dict[str, str]
        if isinstance(template, dict):  # some tokenizers have another template for chats with tools
            self._templates = {name: pin_date(source) for name, source in template.items()}
            self.chat_template = self._templates["default"]
        else:
            self.chat_template = self._templates = pin_date(template)

    def with_template(self, template: str) -> "Tokenizer":
        """Return the same tokenizer with another chat template, without loading it again."""
        other = copy.copy(self)
        vars(other).pop("reasoning_field", None)
        other._loaded = self._loaded
        other._use_template(template)
        return other

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what was loaded or compiled. A worker makes that again if it needs it."""
        return {k: v for k, v in vars(self).items() if k not in ("hf", "_fast", "_plain_render")} | {"_loaded": None}

    @cached_property
    def hf(self) -> Any:
        """The transformers object, with the chat template set on it."""
        loaded = self._loaded
        hf = copy.copy(load_again(self.name, self.profile.own_class, self.fingerprint) if loaded is None else loaded)
        hf.chat_template = self._templates
        return hf

    @cached_property
    def _fast(self) -> FastEncoder | None:
        return _fast_encoder(self.profile.fast_definition) if self.profile.fast_definition else None

    def reference_ids(self, text: str) -> list[int]:
        """Return the ids from transformers itself, with no BOS or EOS added."""
        return list(self.hf.encode(text, add_special_tokens=False, verbose=False))

    def id_array(self, text: str) -> NDArray[np.int32]:
        """Return the same ids as `reference_ids`, faster, in an array that may be read-only."""
        if self._fast:
            with suppress(*UNSUPPORTED):
                return self._fast.encode([text])[0]
        return np.array(self.reference_ids(text), np.int32)

    def ids(self, text: str) -> list[int]:
        """Return the same ids as `reference_ids`, faster."""
        ids: list[int] = self.id_array(text).tolist()
        return ids

    def count(self, text: str) -> int:
        """Return the number of tokens in a text, with no BOS or EOS added."""
        try:
            return self._fast.count(text) if self._fast else len(self.reference_ids(text))
        except UNSUPPORTED:
            return len(self.reference_ids(text))

    def count_each(self, texts: Sequence[str]) -> NDArray[np.int64]:
        """Return `count` of each text, faster."""
        if self._fast:
            with suppress(*UNSUPPORTED):
                return self._fast.encode(texts)[1]
        return np.array([self.count(text) for text in texts], np.int64)

    def is_break(self, text: str, at: int) -> bool:
        """Return whether it is certain that the counts of `text[:at]` and `text[at:]` add up, in any larger text."""
        return text[at : at + 1] in self._breaks and not text[at - 1].isspace()

    def cumulative_each(self, texts: Sequence[tuple[str, Sequence[int]]]) -> list[NDArray[np.int64]]:
        """Return the tokens of each text up to each of its increasing cuts, the last of which is its end.

        From one cut that `is_break` to another, up to `_LONGEST_RUN` characters on, the difference is exact. The counts
        of the pieces in a run between two such cuts do not quite add up, so they are scaled to the count of the run.
        """
        pieces = [text[start:end] for text, cuts in texts for start, end in pairwise([0, *cuts])]
        firsts, run_edges = [0], [0]
        for text, cuts in texts:
            start = 0
            for n, cut in enumerate(cuts, firsts[-1] + 1):
                if self.is_break(text, cut) or cut == cuts[-1] or cut - start > _LONGEST_RUN:
                    run_edges.append(n)
                    start = cut
            firsts.append(run_edges[-1])
        sizes, sums = np.diff(run_edges), np.append(0, np.cumsum(self.count_each(pieces)))
        summed, several = np.diff(sums[run_edges]), np.flatnonzero(sizes > 1)
        runs = summed.copy()
        runs[several] = self.count_each(["".join(pieces[run_edges[n] : run_edges[n + 1]]) for n in several.tolist()])
        in_run = (sums[1:] - sums[run_edges[:-1]].repeat(sizes)) * runs.repeat(sizes) // summed.clip(1).repeat(sizes)
        totals = np.append(0, in_run + (runs.cumsum() - runs).repeat(sizes))
        return [totals[first + 1 : last + 1] - totals[first] for first, last in pairwise(firsts)]

    def adds_up(self, parts: Sequence[str]) -> bool:
        """Return whether every place at which some texts join `is_break`."""
        parts = list(filter(None, parts))
        return self._breaks.issuperset(map(_first, parts[1:])) and not any(map(str.isspace, map(_last, parts[:-1])))

    def counted_span(self, passage: Passage, start: int, end: int) -> tuple[int, int, int] | None:
        """Return the bounds and the exact tokens of the longest span inside `start:end` that the index has counted."""
        if not (indexed := passage.indexed) or not self._breaks:
            return None
        text, _, cuts, tokens, origin = indexed
        first, last = bisect_right(cuts, origin + start) if start else 0, bisect_left(cuts, origin + end) - 1
        while first < last and not self.is_break(text, cuts[first] - origin):
            first += 1
        while first < last and not self.is_break(text, cuts[last] - origin):
            last -= 1
        if first >= last or cuts[last] - cuts[first] > _LONGEST_RUN:
            return None
        return cuts[first] - origin, cuts[last] - origin, tokens[last] - tokens[first]

    def count_with(self, text: str, counted: Iterable[CountedText]) -> int:
        """Return `count(text)`, without encoding the spans of those `counted` parts that it has unchanged."""
        rest: list[str] = []
        total = done = after = 0
        for part, spans in counted:
            if (at := text.find(part[:_OPENING], after)) >= 0 and text.startswith(part, at):
                for start, end, inserted, tokens in spans:
                    rest += (text[done : at + start], inserted)
                    total, done = total + tokens, at + end
                after = at + len(part)
        return total + self.count("".join([*rest, text[done:]]))

    def _reference_render(self, messages: Sequence[Mapping[str, Any]], **arguments: Any) -> str:
        return str(self.hf.apply_chat_template(list(messages), tokenize=False, **arguments))

    def render_probe(self, messages: Sequence[Mapping[str, Any]], /, **arguments: Any) -> str:
        """Return how transformers renders a fixed test chat, or raise `TemplateError`. The outcome is remembered."""
        question = [self._templates, self.profile.named_tokens, messages, arguments]
        if (outcome := recall(question)) is None:
            try:
                outcome = {"text": self._reference_render(messages, **arguments)}
            except TEMPLATE_ERRORS as error:
                outcome = {"error": str(error)}
            remember(question, outcome)
        if "error" in outcome:
            raise TemplateError(outcome["error"])
        return str(outcome["text"])

    @cached_property
    def _plain_render(self) -> Callable[..., str] | None:
        """A faster renderer for turns with only a role and a text, if it agrees with transformers on test chats."""
        turns = [{"role": role, "content": PARITY_PROBES[1]} for role in ("user", "assistant") * 2]
        with suppress(*TEMPLATE_ERRORS):
            unset = {"tools": None, "documents": None, "add_generation_prompt": False}
            direct = partial(compile_template(self.chat_template), **unset, **self.profile.named_tokens)
            probes = [(turns[:n], {"add_generation_prompt": n % 2 == 1}) for n in range(1, 5)]
            if all(direct(messages=chat, **flag) == self.render_probe(chat, **flag) for chat, flag in probes):
                return direct
        return None

    def apply_template(self, messages: Sequence[Mapping[str, Any]], /, **arguments: Any) -> str:
        """Return the text that `apply_chat_template` gives, or raise one of `TEMPLATE_ERRORS` as it does."""
        plain = set(map(len, messages)) == {2} and set(map(type, map(_content, messages))) == {str}
        plain = plain and all(arguments[name] is None for name in _FOR_TRANSFORMERS.intersection(arguments))
        if plain and self._plain_render:
            with suppress(*TEMPLATE_ERRORS):  # transformers has the last word on a failure
                return self._plain_render(messages=list(messages), **arguments)
        return self._reference_render(messages, **arguments)

    def render(
        self, messages: Sequence[Message], *, generation_prompt: bool = False, kwargs: Mapping[str, Any] | None = None
    ) -> str:
        """Return the messages as the chat template renders them. `kwargs` are further arguments to the template."""
        try:
            return self.apply_template(messages, add_generation_prompt=generation_prompt, **kwargs or {})
        except (TemplateError, TypeError, ValueError) as error:
            raise InputError(
                f"The chat template of '{self.name}' failed: {error}. Give another as chat_template."
            ) from None

    def count_chat(
        self, messages: Sequence[Message], *, generation_prompt: bool = False, kwargs: Mapping[str, Any] | None = None
    ) -> int:
        """Return the length of `apply_chat_template(messages, **kwargs)["input_ids"]`."""
        return self.count(self.render(messages, generation_prompt=generation_prompt, kwargs=kwargs))

    def count_row(self, row: Row, *, prompt_only: bool = False, counted: Iterable[CountedText] = ()) -> int:
        """Return a row's `n_tokens` in any format, or the length of its prompt as a model is given it."""
        messages = row.prompt if prompt_only else row.prompt + row.completion
        if row.is_chat:
            text = self.render(messages, generation_prompt=prompt_only, kwargs=row.template_kwargs)
            return self.count_with(text, counted)
        return self.added_to_plain_text + self.count_with("".join(turn["content"] for turn in messages), counted)

    @cached_property
    def reasoning_field(self) -> str | None:
        """The key under which the chat template takes the reasoning of a last reply, if it takes any."""
        # transformers copies reasoning to several keys, so the template's own is one that its source names.
        for name in (name for name in REASONING_FIELDS if name in self.chat_template):
            chat: list[Any] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a", name: "\ue000"}]
            with suppress(TemplateError):
                if "\ue000" in self.render_probe(chat, **dict.fromkeys(THINKING_SWITCHES, True)):
                    return name
        return None

    def find_special(self, text: str) -> str | None:
        """Return the first special token whose literal text, such as `<|im_end|>`, occurs in a text, or None."""
        match = self._special.search(text)
        return match[0] if match else None

    def defuse(self, text: str) -> tuple[str, int]:
        """Put a space inside each special token's literal text, so that it stays text. Return that and the count."""
        return self._special.subn(lambda match: f"{match[0][0]} {match[0][1:]}", text)


_fast_encoder = lru_cache(maxsize=4)(FastEncoder)


@lru_cache(maxsize=4)
def load_tokenizer(name: str, chat_template: str | None = None) -> Tokenizer:
    """Load a tokenizer by hub name or folder, once per process. `chat_template` is Jinja source."""
    return Tokenizer(name, chat_template)
