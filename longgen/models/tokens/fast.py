"""Encoding with fastokens, which is tens of times as fast as transformers on the tokenizers that it can load."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

PARITY_PROBES = (
    "On 19 January 2023, Ms O'Neil paid $3,677.50 (12345678) — \"didn't\" she?\n\n  IT'S  done.\r\n\tx\n",
    " Größe, e\u0301 ﬁ ½ \u00a0 Ελλάδα, Россия, مرحبا ٣٤, हिन्दी, ภาษาไทย, 日本語です。中文！ 👩‍👩‍👧🙂 ",
    "def f(x):\n    return {'a': [1, 2]}  # ...\n\n\n\n[Document 12] A/B_c\n",
    "\na \u2581b\u2581 ",
    "\u2581  a",
    "",
)
UNSUPPORTED = (ValueError, RuntimeError)
"""What fastokens raises for a type of tokenizer that it lacks, or for a byte that the vocabulary lacks."""


def _word_start_marker(definition: dict[str, Any]) -> Callable[[str], str]:
    """Return a function that adds the space marks which a Metaspace pre-tokenizer would put before a text's words."""
    mark, scheme = definition["pre_tokenizer"]["replacement"], definition["pre_tokenizer"]["prepend_scheme"]
    added = definition["added_tokens"]
    for token in added:
        eats_spaces = token["lstrip"] or (token["rstrip"] and scheme == "always")
        if eats_spaces or token["single_word"] or {mark, " "} & set(token["content"]):
            raise ValueError("an added token depends on the spaces around it")
    tokens = "|".join(sorted((re.escape(token["content"]) for token in added), key=len, reverse=True)) or "(?!)"
    unmarked = rf"(?![ {mark}]|{tokens}|\Z)"
    needs_mark = re.compile(unmarked).match
    after_tokens = partial(re.compile(rf"(?>{tokens}){unmarked}").sub, rf"\g<0>{mark}")

    def marked(text: str) -> str:
        text = mark + text if scheme != "never" and needs_mark(text) else text
        return after_tokens(text) if scheme == "always" else text

    return marked


class FastEncoder:
    """A tokenizer in fastokens. Creating it, and each method, may raise one of `UNSUPPORTED`.

    fastokens has no Metaspace pre-tokenizer, which Llama 2 and the older Mistral models use. It is rewritten as a
    normaliser that replaces spaces, and the marks that it puts at the start of a text are added here.

    Args:
        definition: The content of a `tokenizer.json`.
    """

    def __init__(self, definition: str) -> None:
        import fastokens

        self._prepare: Callable[[str], str] = str
        if '"pre_tokenizer":{"type":"Metaspace"' in definition:
            parts = json.loads(definition)
            if parts["normalizer"] or parts["pre_tokenizer"]["split"]:
                raise ValueError("this use of Metaspace has no equivalent")
            self._prepare = _word_start_marker(parts)
            replace = {"type": "Replace", "pattern": {"String": " "}, "content": parts["pre_tokenizer"]["replacement"]}
            definition = json.dumps({**parts, "normalizer": replace, "pre_tokenizer": None})
        self._encoder = fastokens.Tokenizer.from_json_str(definition)

    def count(self, text: str) -> int:
        """Return the number of tokens in a text."""
        return len(self._encoder.encode(self._prepare(text)))

    def encode(self, texts: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """Return the ids of some texts end to end, and how many each text has."""
        ids, offsets = self._encoder.encode_batch_flat(list(map(self._prepare, texts)))
        return np.frombuffer(ids, "<i4"), np.diff(np.frombuffer(offsets, "<i8"))


def agrees(definition: str, special_tokens: Sequence[str], reference_ids: Callable[[str], list[int]]) -> bool:
    """Return whether fastokens loads a tokenizer, and gives the reference's ids on texts where they might differ."""
    around = (probe for s in special_tokens[:16] for probe in (f"a{s}b {s}\n{s}", f"{s}a{s} b{s}{s}  c"))
    try:
        fast = FastEncoder(definition)
        return all(fast.encode([probe])[0].tolist() == reference_ids(probe) for probe in (*PARITY_PROBES, *around))
    except UNSUPPORTED:
        return False
