"""Detects the format of a training row, such as messages, prompt and completion, plain text or token ids."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longgen.core.chat_templates import RESERVED_ARGUMENTS
from longgen.core.interleaving import trained_messages
from longgen.core.rows import Row
from longgen.training.examples.cells import as_list, as_object, common_prefix, is_empty, plain_name, without_nulls
from longgen.training.examples.chats import Chat, Unusable, as_number, as_text, as_turns, history_turns, read_chat

IGNORE = -100

_CHATS = ("messages", "conversations", "conversation")
_PROMPTS = ("prompt", "instruction", "question", "query", "problem", "input", "inputs")
_REPLIES = ("completion", "output", "response", "answer", "solution", "target", "targets")
_TEXTS = ("text", "content", "document", "body")
_SYSTEMS = ("system", "system_prompt")
_MASKS = ("completion_mask", "assistant_masks", "loss_mask")
_HISTORIES = ("history", "chat_history")
_TOOLS = ("tools", "functions")
_MEDIA = ("images", "videos", "audios", "image", "video", "audio")
PREFERRED = {"chosen": "rejected", "chosen_messages": "rejected_messages", "chosen_response": "rejected_response"}
"""The column of a preference pair's chosen answer, with that of its rejected one."""
_PREFERENCE = "preference pairs"
_OWN_COLUMNS = {"prompt", "completion", "kind", "target_tokens", "meta"}


@dataclass(slots=True)
class Tokenised:
    """A row of token ids, without padding.

    Attributes:
        ids: The ids.
        loss: Whether each token carries loss.
        parts: The length of each example in the row. A packed row has several.
        shifted: Whether some label differs from its token's id.
    """

    ids: NDArray[np.int64]
    loss: NDArray[np.bool_]
    parts: list[int]
    shifted: bool = False


Content = Chat | Tokenised | str


@dataclass(frozen=True)
class RowFormat:
    """A format that rows may have. Its `columns` are required and its `extras` optional, named as in the file."""

    name: str
    columns: tuple[str, ...]
    extras: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=256)
def forms_for(keys: tuple[str, ...], named: tuple[str, ...] = ()) -> list[RowFormat]:
    """Return the formats that rows with these columns may have, likeliest first. `named` columns select just one."""
    spelt = {plain_name(key): key for key in reversed(keys)}

    def among(*names: str) -> dict[str, str]:
        return {name: spelt[name] for name in names if name in spelt}

    token_extras = among("labels", "attention_mask", "seq_lengths", "position_ids", *_MASKS)
    chat_extras = among(*_SYSTEMS, *_TOOLS, *_HISTORIES, *_MEDIA, "chat_template_kwargs", "label", "kto_tag")
    if named and all(plain_name(name) in spelt for name in named):
        columns = tuple(name if name in keys else spelt[plain_name(name)] for name in named)
        return [RowFormat("named columns", columns, {**token_extras, **chat_extras})]
    # The ids beside longgen's own conversations are only a copy of their text, for one tokenizer.
    has_own_text = set(keys) >= _OWN_COLUMNS and list(token_extras) == ["labels"]
    forms = [RowFormat("input_ids", (key,), token_extras) for key in among("input_ids").values() if not has_own_text]
    asking = {
        key: {**chat_extras, **among("context", *(["input"] if name == "instruction" else []))}
        for name, key in among(*_PROMPTS).items()
    }
    for chosen in among(*(name for name, other in PREFERRED.items() if other in spelt)).values():
        forms += [RowFormat(_PREFERENCE, (key, chosen), extras) for key, extras in asking.items()]
        forms += [RowFormat(_PREFERENCE, (key, chosen), chat_extras) for key in among(*_CHATS).values()]
        forms.append(RowFormat(_PREFERENCE, (chosen,), {**chat_extras, **among("rejected")}))
    forms += [
        RowFormat("messages" if name == "messages" else "ShareGPT", (key,), chat_extras)
        for name, key in among(*_CHATS).items()
    ]
    for prompt, key in among(*_PROMPTS).items():
        extras = {**asking[key], **among("kind", "meta")}
        forms += [
            RowFormat("Alpaca" if prompt == "instruction" else f"{prompt}/{reply}", (key, other), extras)
            for reply, other in among(*_REPLIES).items()
        ]
    return forms + [RowFormat("text", (key,)) for key in among(*_TEXTS).values()]


def interpret(fields: Mapping[str, Any], named: tuple[str, ...] = ()) -> tuple[RowFormat, Content]:
    """Return a row's format and content. Each row is judged alone, since a file may mix formats."""
    forms = forms_for(tuple(fields), named)
    if not forms:
        raise Unusable("its columns match no known form")
    forms = [form for form in forms if form.name != _PREFERENCE or _has_chosen(form, fields)] or forms
    begun = [form for form in forms if not is_empty(fields[form.columns[0]])] or forms
    form = next((f for f in begun if len(f.columns) == len(begun[0].columns) and _filled(f, fields)), begun[0])
    for name in form.columns:
        if is_empty(fields[name]):
            raise Unusable(f"'{name}' is empty")
    extras = {name: fields[key] for name, key in form.extras.items() if not is_empty(fields[key])}
    content = _content(form, [fields[name] for name in form.columns], extras)
    if isinstance(content, Chat):
        _read_marks(content, form, extras)
    return form, content


def _filled(form: RowFormat, fields: Mapping[str, Any]) -> bool:
    return not any(is_empty(fields[name]) for name in form.columns)


def _has_chosen(form: RowFormat, fields: Mapping[str, Any]) -> bool:
    """Return whether a row holds a chosen answer, and not just a flag of that name."""
    return _filled(form, fields) and not isinstance(fields[form.columns[-1]], bool)


def _content(form: RowFormat, values: Sequence[Any], extras: Mapping[str, Any]) -> Content:
    *first, last = values
    if form.name == _PREFERENCE:
        return _chosen(first, last, extras)
    if first:
        return _exchange(first, last, extras)
    value = last if form.name == "text" else as_list(last)
    if isinstance(value, str) and form.name in ("text", "named columns"):
        return value
    if not isinstance(value, list) or not value or form.name == "text":
        raise Unusable(f"'{form.columns[0]}' is not {'text' if form.name == 'text' else 'a list'}")
    if isinstance(as_object(value[0]), dict):
        return _chat([], value, extras)
    return _tokenised(value, extras)


def _exchange(prompts: Sequence[Any], reply: Any, extras: Mapping[str, Any]) -> Chat:
    asked = as_turns(prompts[0]) if len(prompts) == 1 else None
    if asked is None:
        parts = [extras.get("context"), *prompts, extras.get("input")]
        asked = [{"role": "user", "content": "\n\n".join(as_text(part) for part in parts if part is not None)}]
    chat = _chat(asked, as_turns(reply) or [{"role": "assistant", "content": reply}], extras)
    chat.bare = [message["content"] for message in chat.messages] == [*prompts, reply]
    if "meta" in extras and (chat.bare or len(chat.messages) > 2):
        with suppress(ValueError, TypeError, AttributeError, LookupError):  # someone else's column of that name
            row = Row(extras)
            chat.plain = chat.bare and not row.format.chat
            chat.untrained.difference_update(trained_messages(row))
    return chat


def _chosen(prompts: Sequence[Any], chosen: Any, extras: Mapping[str, Any]) -> Chat:
    """Return the chosen side of a preference pair. Both sides may repeat the prompt, or be all that holds it."""
    turns = as_turns(chosen)
    if turns and (whole := _chat([], turns, extras)).messages[0]["role"] != "assistant":
        whole.train_only_last_answer()
        return whole
    if prompts:
        return _exchange(prompts, chosen, extras)
    if not isinstance(chosen, str) or not isinstance(rejected := extras.get("rejected"), str):
        raise Unusable("its chosen answer has no prompt")
    # A transcript, with the two answers at its end. The prompt is the words that both sides start with.
    prompt = re.sub(r"\s+\S*\Z|\A\S*\Z", "", chosen[: common_prefix(chosen, rejected)])
    if not prompt:
        raise Unusable("its chosen answer has no prompt")
    turns = [{"role": "user", "content": prompt}, {"role": "assistant", "content": chosen[len(prompt) :]}]
    return Chat(turns, bare=True, plain=True)


def _chat(context: Sequence[Any], trained: Sequence[Any], extras: Mapping[str, Any]) -> Chat:
    system, history, tools = (
        next((extras[name] for name in names if name in extras), None) for names in (_SYSTEMS, _HISTORIES, _TOOLS)
    )
    context, trained, opening = list(context), list(trained), []
    first = as_object((context or trained)[0])
    if isinstance(first, dict) and str(first.get("role") or first.get("from")).strip().lower() == "system":
        opening = [(context or trained).pop(0)]
    elif system is not None:
        opening = [{"role": "system", "content": system}]
    return read_chat([*opening, *(() if history is None else history_turns(history)), *context], trained, tools)


def _read_marks(chat: Chat, form: RowFormat, extras: Mapping[str, Any]) -> None:
    """Read the columns that say how a chat is to be used."""
    kwargs = without_nulls(as_object(extras.get("chat_template_kwargs", {})))
    if not isinstance(kwargs, dict) or kwargs.keys() & RESERVED_ARGUMENTS:
        raise Unusable("its chat_template_kwargs are not an object of arguments for the chat template")
    chat.kwargs = kwargs
    label = extras.get("label")
    # A label that is a number may be a class, unless the columns are just those of TRL's unpaired preferences.
    is_flag = str(label).strip().lower() in ("true", "false") or form.name == "prompt/completion"
    verdict = as_number(extras.get("kto_tag", label if is_flag else None))
    if verdict is None and "kto_tag" in extras:
        raise Unusable("its kto_tag is not true or false")
    chat.undesirable, targets = verdict is not None and verdict <= 0, chat.targets
    if verdict is not None:  # the verdict is on the last answer, and says nothing of those before it
        chat.train_only_last_answer()
    found = {
        "undesirable": chat.undesirable,
        "earlier_answers_unjudged": chat.targets != targets and not chat.undesirable,
        "label_zero": as_number(label) == 0 and not chat.undesirable,
        "rejected_left_out": form.name == _PREFERENCE,
        "media_left_out": any(name in extras for name in _MEDIA),
    }
    chat.remarks.update(name for name, applies in found.items() if applies)


def _integers(value: Any, name: str, size: int | None = None) -> NDArray[np.int64]:
    try:
        array = np.asarray(as_list(value))
    except ValueError:  # lists of unequal depth
        array = np.zeros(0)
    if array.ndim != 1 or array.dtype.kind not in "iub":
        raise Unusable(f"'{name}' is not a list of whole numbers")
    if size is not None and len(array) != size:
        raise Unusable(f"'{name}' is not as long as the row's ids")
    return array.astype(np.int64)


def _tokenised(value: Any, extras: Mapping[str, Any]) -> Tokenised:
    ids = _integers(value, "input_ids")
    given = {
        name: _integers(extras[name], name, None if name == "seq_lengths" else len(ids))
        for name in ("labels", "attention_mask", "seq_lengths", "position_ids", *_MASKS)
        if name in extras
    }
    labels = given.get("labels", ids)
    loss = np.logical_and.reduce([labels != IGNORE, *(given[name] != 0 for name in _MASKS if name in given)])
    real = given["attention_mask"] != 0 if "attention_mask" in given else np.ones(len(ids), np.bool_)
    if not real.any():
        raise Unusable("it is all padding")
    size = int(real.sum())
    restarts = np.flatnonzero(given["position_ids"][real][1:] == 0) + 1 if "position_ids" in given else ()
    parts = given.get("seq_lengths", np.diff([0, *restarts, size]))
    if parts.sum() != size or parts.min() < 1:
        raise Unusable("'seq_lengths' does not add up to the row's length")
    return Tokenised(ids[real], loss[real], parts.tolist(), bool((labels != ids)[loss & real].any()))
