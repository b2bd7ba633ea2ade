"""Loads a tokenizer with transformers, which is the authority on every count."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from longgen.core.errors import InputError, first_line
from longgen.core.seeding import fingerprint


def _with_tekken_settings(loaded: Any) -> Any:
    """Give a tokenizer that has only Mistral's `tekken.json` the special tokens and template that it implies."""
    file = str(getattr(loaded, "vocab_file", None))
    if loaded.eos_token or "tekken" not in Path(file).name:
        return loaded
    from transformers.integrations.mistral.tokenizer import convert_tekken_tokenizer

    converted = convert_tekken_tokenizer(file, loaded.chat_template)
    converted.add_bos_token = True
    return converted


def load_reference(name: str, loader: str = "AutoTokenizer") -> Any:
    """Load a tokenizer by hub name or folder with `transformers.<loader>`, never running a repository's own code."""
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


def definition_of(loaded: Any) -> str | None:
    """Return the content of a loaded tokenizer's `tokenizer.json`, or None for one that is written in Python."""
    backend = getattr(loaded, "backend_tokenizer", None)
    if backend is None:
        return None
    backend.no_truncation()
    backend.no_padding()
    return str(backend.to_str())


def special_tokens_of(loaded: Any) -> list[str]:
    """Return the literal texts of a loaded tokenizer's special tokens, longest first."""
    specials = set(loaded.all_special_tokens)
    specials |= {token.content for token in loaded.added_tokens_decoder.values() if token.special}
    return sorted((s for s in specials if len(s.strip()) > 1), key=lambda s: (-len(s), s))


def fingerprint_of(loaded: Any) -> str:
    """Return a digest that changes whenever the ids of a plain text could. It leaves out the chat template."""
    return fingerprint([definition_of(loaded) or loaded.get_vocab(), special_tokens_of(loaded)])


@lru_cache(maxsize=4)
def load_again(name: str, own_class: str, wanted: str) -> Any:
    """Load the tokenizer whose fingerprint is `wanted`. Naming its class spares the slow import of torch."""
    with suppress(InputError):
        if fingerprint_of(loaded := load_reference(name, own_class)) == wanted:
            return loaded
    if fingerprint_of(loaded := load_reference(name)) != wanted:
        raise InputError(f"The tokenizer '{name}' has changed since this run started. Repeat the command.")
    return loaded
