"""All that counting needs to know of a tokenizer, taken from transformers once and then kept in the cache."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from longgen.core.disk_cache import recall, remember
from longgen.models.tokens.fast import agrees
from longgen.models.tokens.reference import definition_of, fingerprint_of, load_reference, special_tokens_of
from longgen.models.tokens.word_breaks import word_breaks

_ASK_HUB_AFTER = 24 * 3600


@dataclass(frozen=True)
class Profile:
    """A tokenizer as plain values.

    Attributes:
        own_class: The name of its class in transformers.
        fingerprint: A digest that changes whenever the ids of a plain text could.
        fast_definition: Its `tokenizer.json` if fastokens passed the parity check on it, else None.
        word_breaks: The white space that it never joins to a word before it, if that is known of any.
        templates: The chat template that it came with, or several by name, or None.
        own_template: The one of those that a chat without tools goes through.
        special_tokens: The literal texts of its special tokens, longest first.
        special_ids: Their ids.
        named_tokens: The tokens that a chat template knows by name, such as `eos_token`.
        eos_id: The id of its EOS token, if it has one.
        vocabulary: The number of its ids.
        before: The ids, such as BOS, that it puts before plain text.
        after: The ids that it puts after plain text.
    """

    own_class: str
    fingerprint: str
    fast_definition: str | None
    word_breaks: str
    templates: str | dict[str, str] | None
    own_template: str | None
    special_tokens: list[str]
    special_ids: list[int]
    named_tokens: dict[str, Any]
    eos_id: int | None
    vocabulary: int
    before: list[int]
    after: list[int]


def _describe(loaded: Any) -> Profile:
    def ids(text: str) -> list[int]:
        return list(loaded.encode(text, add_special_tokens=False, verbose=False))

    definition, specials = definition_of(loaded), special_tokens_of(loaded)
    bare, whole = ids("a"), list(loaded.encode("a"))
    at = whole.index(bare[0]) if bare else len(whole)
    return Profile(
        own_class=type(loaded).__name__,
        fingerprint=fingerprint_of(loaded),
        fast_definition=definition if definition and agrees(definition, specials, ids) else None,
        word_breaks=word_breaks(definition) if definition else "",
        templates=loaded.chat_template,
        own_template=loaded.get_chat_template() if loaded.chat_template else None,
        special_tokens=specials,
        special_ids=loaded.convert_tokens_to_ids(specials),
        named_tokens=dict(loaded.special_tokens_map),
        eos_id=loaded.eos_token_id,
        vocabulary=len(loaded),
        before=whole[:at],
        after=whole[at + len(bare) :],
    )


def _state_of_files(name: str) -> list[Any] | None:
    """Return what changes when a tokenizer's files on this machine do, or None if there are none."""
    with suppress(OSError, ValueError):
        if os.path.isdir(folder := os.path.realpath(os.path.expanduser(name))):
            files = sorted([*Path(folder).iterdir(), *Path(folder).glob("additional_chat_templates/*")])
            stats = [(file.name, file.stat()) for file in files if file.is_file()]
            return [folder, [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats]]
        from huggingface_hub.constants import HF_HUB_CACHE

        return [name, Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "refs", "main").read_text("utf-8")]
    return None


def open_profile(name: str) -> tuple[Profile, Any]:
    """Return a tokenizer's profile, with the transformers object if that had to be loaded, and otherwise None.

    The profile is made again when the tokenizer's files change, and after a day, so that the hub is asked for news.
    """
    if (files := _state_of_files(name)) and (saved := recall(files, _ASK_HUB_AFTER)):
        return Profile(**saved), None
    loaded = load_reference(name)
    profile = _describe(loaded)
    if files := _state_of_files(name):
        remember(files, vars(profile))
    return profile, loaded
