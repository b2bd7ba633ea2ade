"""Defuses special tokens in a row that keeps its own columns, as `balance`'s rows do."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from longgen.models.tokens import Tokenizer
from longgen.training.cells import map_texts, plain_name
from longgen.training.chats import Chat
from longgen.training.encoding import Encoder
from longgen.training.forms import PREFERRED, interpret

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
