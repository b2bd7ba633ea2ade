"""Works out how to put a format through a chat template, so that a model is trained on what it sees at inference.

Templates are told apart by what they do with a small chat, never by their names.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import Template
from typing import Any

from longgen.core.chat_templates import THINKING_SWITCHES
from longgen.core.errors import InputError
from longgen.core.resources import packaged
from longgen.core.row_format import FormatOptions
from longgen.models.tokens import Tokenizer

_SYSTEM, _REASONING, _REPLY = "\ue000", "\ue001", "\ue002"
_REASONING_TAGS = (("<think>\n", "\n</think>\n\n"), ("[THINK]", "[/THINK]"), ("<|channel>thought\n", "\n<channel|>"))
_SAVED = "Train with the one that is saved with the dataset, as in SFTConfig(chat_template_path=...)."


@dataclass(frozen=True)
class ChatStyle:
    """A format, with what it takes of one chat template.

    Attributes:
        options: The format.
        kwargs: The template's arguments for every row.
        reasoning_field: The key of the completion that holds its reasoning, if the format says `think`.
        switch: The template's argument that is true for rows that reason and false for the others, if there is one.
    """

    options: FormatOptions = field(default_factory=FormatOptions)
    kwargs: Mapping[str, Any] = field(default_factory=dict)
    reasoning_field: str | None = None
    switch: str | None = None

    def kwargs_for(self, reasons: bool) -> dict[str, Any]:
        """Return the template's arguments for a row that does or does not reason in its own field."""
        return {**self.kwargs, **({self.switch: reasons} if self.switch else {})}


@dataclass(frozen=True)
class _TrialChat:
    """A small chat in some format, to try on a tokenizer's template."""

    tokenizer: Tokenizer
    system: bool

    def prompt(self, kwargs: Mapping[str, Any]) -> str:
        return self.tokenizer.render(self._asking, generation_prompt=True, kwargs=kwargs)

    def whole(self, kwargs: Mapping[str, Any], **more: str) -> str:
        return self.tokenizer.render([*self._asking, {"role": "assistant", "content": _REPLY, **more}], kwargs=kwargs)

    @property
    def _asking(self) -> list[Any]:
        return [*([{"role": "system", "content": _SYSTEM}] if self.system else []), {"role": "user", "content": "a"}]

    def lead(self, kwargs: Mapping[str, Any], **more: str) -> str | None:
        """Return the trained text before the reply, or None if the chat does not start with the generation prompt."""
        prompt, whole = self.prompt(kwargs), self.whole(kwargs, **more)
        return whole[len(prompt) :].partition(_REPLY)[0] if whole.startswith(prompt) else None

    def answers_at_once(self, kwargs: Mapping[str, Any]) -> bool:
        """Return whether a reply follows the generation prompt with only white space between."""
        lead = self.lead(kwargs)
        return lead is not None and not lead.strip()

    def is_right(self, style: ChatStyle) -> bool:
        """Return whether the generation prompt starts every row, and any reasoning comes after it."""
        name = style.reasoning_field
        if name and _REASONING not in (self.lead(style.kwargs_for(True), **{name: _REASONING}) or ""):
            return False
        return self.lead(style.kwargs_for(False), **({name: ""} if name else {})) is not None

    def find_switch(self, kwargs: Mapping[str, Any]) -> str | None:
        """Return the name of the argument that turns thinking on and off, if the template has one."""
        differing = (
            n for n in THINKING_SWITCHES if self.prompt({**kwargs, n: True}) != self.prompt({**kwargs, n: False})
        )
        return next(differing, None)


def _training_template(tokenizer: Tokenizer, kwargs: Mapping[str, Any]) -> str:
    """Return a template that writes the generation prompt, and then the last reply with its reasoning."""
    source, probe = tokenizer.chat_template, _TrialChat(tokenizer, system=False)
    used = (tags for tags in _REASONING_TAGS if any(tag.strip() in source for tag in tags))
    opening, closing = next(used, ("", ""))
    lead = probe.lead(kwargs) or ""
    texts = {"opening": opening, "closing": closing, "ending": probe.whole(kwargs).rpartition(_REPLY)[2]}
    texts["lead"] = "" if closing and closing.strip() in lead else lead
    wrapper = Template(packaged("templates", "training.jinja").read_text("utf-8"))
    literals = {name: json.dumps(text, ensure_ascii=False) for name, text in texts.items()}
    return wrapper.substitute(literals, original=source.removesuffix("\n"))


def _check_system(tokenizer: Tokenizer, options: FormatOptions, kwargs: Mapping[str, Any]) -> None:
    if not options.system:
        return
    if special := tokenizer.find_special(options.system):
        raise InputError(f"format.system holds {special}, which is a special token of '{tokenizer.name}'. Remove it.")
    try:
        shown = not options.chat or _SYSTEM in _TrialChat(tokenizer, system=True).prompt(kwargs)
    except InputError:
        shown = False
    if not shown:
        raise InputError(
            f"The chat template of '{tokenizer.name}' takes no system prompt. "
            "Remove format.system, or give another chat_template."
        )


def _first_choice(probe: _TrialChat, options: FormatOptions, kwargs: Mapping[str, Any]) -> tuple[ChatStyle, list[str]]:
    """Return the style that suits the template as it is, with a note if that turns thinking off."""
    switch = probe.find_switch(kwargs)
    if options.reasoning == "think":
        if switch in kwargs and not kwargs[switch or ""]:
            raise InputError(f"format.reasoning is think, but chat_template_kwargs turns {switch} off. Remove one.")
        name = probe.tokenizer.reasoning_field or "reasoning_content"
        return ChatStyle(options, kwargs, name, None if switch in kwargs else switch), []
    off = {**kwargs, switch: False} if switch else kwargs
    if switch not in kwargs and not probe.answers_at_once(kwargs) and probe.answers_at_once(off):
        note = (
            f"The rows do not reason in a thinking block, so their chat_template_kwargs set {switch} to false. "
            "To train a model that thinks, set format.reasoning to think."
        )
        return ChatStyle(options, off), [note]
    return ChatStyle(options, kwargs), []


def choose_style(
    tokenizer: Tokenizer, options: FormatOptions, kwargs: Mapping[str, Any], *, all_reason: bool
) -> tuple[Tokenizer, ChatStyle, list[str]]:
    """Fit a format to a tokenizer's chat template. Raise `InputError` if the template cannot express it.

    Args:
        tokenizer: The tokenizer, with the model's template.
        options: The format.
        kwargs: The config's `chat_template_kwargs`.
        all_reason: Whether every task has worked or model-written answers.

    Returns:
        The tokenizer, with a training template if the model's will not do; the style; and notes for the user.
    """
    _check_system(tokenizer, options, kwargs)
    if not options.chat:
        return tokenizer, ChatStyle(options), []
    probe = _TrialChat(tokenizer, bool(options.system))
    style, notes = _first_choice(probe, options, kwargs)
    notes += [
        f"The chat template does not use '{name}' of chat_template_kwargs. Check its spelling."
        for name in kwargs
        if name not in tokenizer.chat_template
    ]
    if not probe.is_right(style):
        template = _training_template(tokenizer, style.kwargs_for(False))
        adapted = _TrialChat(tokenizer.with_template(template), probe.system)
        if adapted.is_right(style):
            probe = adapted
            notes.append(f"The model's chat template trains on other text than it prompts with. {_SAVED}")
        elif style.reasoning_field and _REASONING not in probe.whole(
            style.kwargs_for(True), **{style.reasoning_field: _REASONING}
        ):
            raise InputError(
                f"The chat template of '{tokenizer.name}' has no place for reasoning. "
                "Set format.reasoning to inline, or use the tokenizer or chat_template of a model that thinks."
            )
        else:
            notes.append(
                "The chat template's generation prompt is not a prefix of the trained text, so the model would be "
                "prompted with text that it was not trained on. Give a chat_template for training."
            )
    return probe.tokenizer, style, notes + _thinking_notes(probe, style, all_reason)


def _thinking_notes(probe: _TrialChat, style: ChatStyle, all_reason: bool) -> list[str]:
    """Return what the user should know about rows whose reasoning block is empty or switched off."""
    if not style.reasoning_field:
        lead = probe.lead(style.kwargs) or ""
        empty = any(closing.strip() in lead for _, closing in _REASONING_TAGS)
        fix = "Set format.reasoning to think and give the tasks `worked: true`, to train a model that thinks."
        return [f"With this chat template, the rows train an empty thinking block. {fix}"] if empty else []
    if all_reason:
        return []
    effect = f"set {style.switch} to false" if style.switch else "train an empty thinking block"
    keep = f" To leave thinking on for RL or an eval, set {style.switch} in chat_template_kwargs." * bool(style.switch)
    return [f"The rows of tasks without `worked: true` or `answers: model` have no reasoning, and {effect}.{keep}"]


def notes_on_turns(tokenizer: Tokenizer, style: ChatStyle) -> list[str]:
    """Return a note if a conversation's earlier replies follow other text than the model is prompted with."""
    turns: list[Any] = [{"role": role, "content": "a"} for role in ("user", "assistant") * 2]
    kwargs = style.kwargs_for(False)
    prompt = tokenizer.render(turns[:1], generation_prompt=True, kwargs=kwargs)
    note = (
        "The chat template writes its thinking block only in a conversation's last reply, so the earlier replies are "
        "trained without one. To keep a model's thinking, mix in rows that reason."
    )
    return [] if tokenizer.render(turns, kwargs=kwargs).startswith(prompt) else [note]
