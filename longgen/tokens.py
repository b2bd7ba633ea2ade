"""Token counts exactly as transformers gives them, by a faster route where that route agrees."""

import copy
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import TemplateError
from numpy.typing import NDArray

from longgen.core.chat_templates import REASONING_FIELDS, THINKING_SWITCHES, pin_date
from longgen.core.errors import InputError, first_line
from longgen.core.rows import Message, Row
from longgen.core.seeding import fingerprint
from longgen.resources import packaged

_PARITY_PROBES = (
    "On 19 January 2023, Ms O'Neil paid $3,677.50 (12345678) — \"didn't\" she?\n\n  IT'S  done.\r\n\tx\n",
    " Größe, e\u0301 ﬁ ½ \u00a0 Ελλάδα, Россия, مرحبا ٣٤, हिन्दी, ภาษาไทย, 日本語です。中文！ 👩‍👩‍👧🙂 ",
    "def f(x):\n    return {'a': [1, 2]}  # ...\n\n\n\n[Document 12] A/B_c\n",
)


class Tokenizer:
    """A transformers tokenizer with the chat template that longgen counts through.

    `hf` is the transformers object, with `chat_template` set on it. `fast` says whether fastokens
    passed the parity check and does the counting. `own_template` is the template that the tokenizer came with, if any.
    `chat_template` prints a fixed date where that one prints today's.
    """

    def __init__(self, name: str, chat_template: str | None = None, loader: str = "AutoTokenizer") -> None:
        self.name = name
        self.hf: Any = _load(name, loader)
        self.own_template: str | None = self.hf.get_chat_template() if self.hf.chat_template else None
        given = self.hf.chat_template if chat_template is None else chat_template
        self._use_template(given or packaged("templates", "chat.jinja").read_text("utf-8"))
        specials = set(self.hf.all_special_tokens)
        specials |= {token.content for token in self.hf.added_tokens_decoder.values() if token.special}
        self.special_tokens = sorted((s for s in specials if len(s.strip()) > 1), key=lambda s: (-len(s), s))
        self._special = re.compile("|".join(map(re.escape, self.special_tokens)) or "(?!)")
        self._fast = self._checked_fast_encoder()
        self.fast = self._fast is not None

    def _use_template(self, template: str | dict[str, str]) -> None:
        if isinstance(template, dict):  # some tokenizers have another template for chats with tools
            self.hf.chat_template = {name: pin_date(own) for name, own in template.items()}
        else:
            self.hf.chat_template = pin_date(template)
        self.chat_template: str = self.hf.get_chat_template()

    def with_template(self, template: str) -> "Tokenizer":
        """Return the same tokenizer with another chat template, without loading it again."""
        other = object.__new__(Tokenizer)
        vars(other).update({k: v for k, v in vars(self).items() if k not in ("_plain_render", "reasoning_field")})
        other.hf = copy.copy(self.hf)
        other._use_template(template)
        return other

    def __reduce__(self) -> tuple[Any, tuple[str, ...]]:
        return _load_again, (self.name, self.chat_template, type(self.hf).__name__, self.fingerprint)

    @cached_property
    def _definition(self) -> str | None:
        backend = getattr(self.hf, "backend_tokenizer", None)
        if backend is None:
            return None
        backend.no_truncation()
        backend.no_padding()
        return str(backend.to_str())

    @cached_property
    def fingerprint(self) -> str:
        """A digest that changes whenever the ids of a plain text could. It leaves out the chat template."""
        return fingerprint([self._definition or self.hf.get_vocab(), self.special_tokens])

    def _checked_fast_encoder(self) -> Any:
        import fastokens

        if self._definition is None:
            return None
        try:
            fast = fastokens.Tokenizer.from_json_str(self._definition)
            probes = [*_PARITY_PROBES, *(f"a{s}b {s}\n{s}" for s in self.special_tokens[:16])]
            agrees = all(fast.encode(p).ids == self.reference_ids(p) for p in probes)
        except (ValueError, RuntimeError):  # a type of tokenizer that fastokens does not support
            return None
        return fast if agrees else None

    def reference_ids(self, text: str) -> list[int]:
        """Return the ids from transformers itself, with no BOS or EOS added."""
        return list(self.hf.encode(text, add_special_tokens=False, verbose=False))

    def _fast_encoding(self, text: str) -> Any:
        if self._fast is None:
            return None
        try:
            return self._fast.encode(text)
        except (ValueError, RuntimeError):  # such as a byte that the vocabulary lacks
            return None

    def ids(self, text: str) -> list[int]:
        """Return the same ids as `reference_ids`, faster."""
        encoding = self._fast_encoding(text)
        return self.reference_ids(text) if encoding is None else list(encoding.ids)

    def count(self, text: str) -> int:
        """Return the number of tokens in a text, with no BOS or EOS added."""
        encoding = self._fast_encoding(text)
        return len(self.reference_ids(text) if encoding is None else encoding)

    @cached_property
    def added_to_plain_text(self) -> int:
        """How many tokens, such as BOS, `hf(text)` puts around a text that goes through no template."""
        return len(self.hf.encode("a")) - len(self.reference_ids("a"))

    def cumulative(self, text: str, cuts: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int64]:
        """Return close estimates of `count(text[:cut])` for increasing cuts that end at `len(text)`.

        Counts of pieces do not quite add up across joins, so they are scaled to the count of the whole.
        """
        edges = [0, *map(int, cuts)]
        sums = np.cumsum([self.count(text[start:end]) for start, end in pairwise(edges)])
        return np.asarray(sums * self.count(text) // max(int(sums[-1]), 1), np.int64)

    def _reference_render(self, messages: list[Message], **arguments: Any) -> str:
        return str(self.hf.apply_chat_template(messages, tokenize=False, **arguments))

    @cached_property
    def _plain_render(self) -> Callable[..., str]:
        """A faster renderer for turns with only a role and a text, which skips transformers' per-turn checks."""
        try:
            from transformers.utils.chat_template_utils import _compile_jinja_template

            template = _compile_jinja_template(self.chat_template)
            direct = partial(template.render, tools=None, documents=None, **self.hf.special_tokens_map)
            turns: list[Message] = [{"role": role, "content": _PARITY_PROBES[1]} for role in ("user", "assistant") * 2]
            probes = [{"messages": turns[:n], "add_generation_prompt": n % 2 == 1} for n in range(1, 5)]
            if all(direct(**probe) == self._reference_render(**probe) for probe in probes):  # type: ignore[arg-type]
                return direct
        except (ImportError, TemplateError):
            pass
        return self._reference_render

    def render(
        self, messages: Sequence[Message], *, generation_prompt: bool = False, kwargs: Mapping[str, Any] | None = None
    ) -> str:
        """Return the messages as the chat template renders them. `kwargs` are further arguments to the template."""
        plain = all(len(message) == 2 and type(message.get("content")) is str for message in messages)
        render = self._plain_render if plain else self._reference_render
        try:
            return render(messages=list(messages), add_generation_prompt=generation_prompt, **kwargs or {})
        except (TemplateError, TypeError, ValueError) as error:
            raise InputError(
                f"The chat template of '{self.name}' failed: {error}. Give another as chat_template."
            ) from None

    def count_chat(
        self, messages: Sequence[Message], *, generation_prompt: bool = False, kwargs: Mapping[str, Any] | None = None
    ) -> int:
        """Return the length of `apply_chat_template(messages, **kwargs)["input_ids"]`."""
        return self.count(self.render(messages, generation_prompt=generation_prompt, kwargs=kwargs))

    def count_row(self, row: Row, *, prompt_only: bool = False) -> int:
        """Return a row's `n_tokens` in any format, or the length of its prompt as a model is given it."""
        messages = row.prompt if prompt_only else row.prompt + row.completion
        if row.is_chat:
            return self.count_chat(messages, generation_prompt=prompt_only, kwargs=row.template_kwargs)
        return self.added_to_plain_text + self.count("".join(message["content"] for message in messages))

    @cached_property
    def reasoning_field(self) -> str | None:
        """The key under which the chat template takes the reasoning of a last reply, if it takes any."""
        # transformers copies reasoning to several keys, so the template's own is one that its source names.
        for name in (name for name in REASONING_FIELDS if name in self.chat_template):
            chat: list[Any] = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "a", name: "\ue000"}]
            with suppress(InputError):
                if "\ue000" in self.render(chat, kwargs=dict.fromkeys(THINKING_SWITCHES, True)):
                    return name
        return None

    def find_special(self, text: str) -> str | None:
        """Return the first special token whose literal text, such as `<|im_end|>`, occurs in a text, or None."""
        match = self._special.search(text)
        return match[0] if match else None

    def defuse(self, text: str) -> tuple[str, int]:
        """Put a space inside each special token's literal text, so that it stays text. Return that and the count."""
        return self._special.subn(lambda match: f"{match[0][0]} {match[0][1:]}", text)


def _with_tekken_settings(loaded: Any) -> Any:
    """Give a tokenizer that has only Mistral's `tekken.json` the special tokens and template that it implies."""
    file = str(getattr(loaded, "vocab_file", None))
    if loaded.eos_token or "tekken" not in Path(file).name:
        return loaded
    from transformers.integrations.mistral.tokenizer import convert_tekken_tokenizer

    converted = convert_tekken_tokenizer(file, loaded.chat_template)
    converted.add_bos_token = True
    return converted


def _load(name: str, loader: str) -> Any:
    if name.startswith((".", "/", "~")) and not Path(name).expanduser().is_dir():
        raise InputError(f"The tokenizer folder '{name}' does not exist. Give a folder or a hub name.")
    os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")
    try:
        import transformers

        place = os.path.expanduser(name)
        loaded = getattr(transformers, loader).from_pretrained(place, trust_remote_code=False)
        # With mistral-common installed, AutoTokenizer picks a class that takes no chat template.
        if type(loaded).__name__ == "MistralCommonBackend":
            loaded = transformers.TokenizersBackend.from_pretrained(place, trust_remote_code=False)
        return _with_tekken_settings(loaded)
    except Exception as error:  # noqa: BLE001 - the hub client and each tokenizer class raise their own types
        raise InputError(
            f"Cannot load the tokenizer '{name}': {first_line(error)}\n"
            "Give a hub name such as HuggingFaceTB/SmolLM2-135M-Instruct (a gated one needs HF_TOKEN), "
            "or a folder that holds tokenizer.json."
        ) from None


@lru_cache(maxsize=4)
def load_tokenizer(name: str, chat_template: str | None = None) -> Tokenizer:
    """Load a tokenizer by hub name or folder, once per process. `chat_template` is Jinja source."""
    return Tokenizer(name, chat_template)


def _load_again(name: str, chat_template: str, loader: str, wanted: str) -> Tokenizer:
    """Load a tokenizer in a worker by its own class. AutoTokenizer would import torch, which takes seconds."""
    with suppress(InputError):
        if (tokenizer := Tokenizer(name, chat_template, loader)).fingerprint == wanted:
            return tokenizer
    return load_tokenizer(name, chat_template)
