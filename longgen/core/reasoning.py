"""Separates a reasoning model's thinking from its reply. Teachers, scorers and rewards all use this."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_OPENS = re.compile(
    r"(?i:<(?:think|thinking|reasoning)>|\[THINK\])"
    r"|<\|channel\|> ?(?:analysis|commentary)(?:[^<\n]{0,80}<\|message\|>)?"  # gpt-oss
    r"|(?:<\|channel>|<unused94>) ?(?:thought\b)?"  # Gemma
    r"|assistant(?:analysis|commentary)"  # gpt-oss, decoded without its special tokens
)
# Without its special tokens, gpt-oss starts with a channel's name. A reply may also start with that word.
_BARE_ANALYSIS = re.compile(r"\A\s*analysis(?=[A-Z]|.*assistantfinal)", re.DOTALL)
_CLOSES = re.compile(
    r"(?i:</(?:think|thinking|reasoning)>|\[/THINK\])"
    r"|<\|channel\|> ?final ?(?:<\|constrain\|> ?\w+ ?)?<\|message\|>"
    r"|<channel\|>|<unused95>"
    r"|assistantfinal|\Afinal(?=Answer|\*\*|\{)"
)
_BETWEEN_CHANNELS = re.compile(r"<\|end\|>|<\|start\|> ?assistant|<\|return\|>")
_MARK_TOKENS = {
    *("<think>", "</think>", "[THINK]", "[/THINK]", "<|channel>", "<channel|>", "<unused94>", "<unused95>"),
    *("<|channel|>", "<|message|>", "<|constrain|>", "<|start|>", "<|end|>"),
}


class ReplyParts(NamedTuple):
    """What a model thought, and what it then said. `reply` is None if the reasoning never ended."""

    reasoning: str
    reply: str | None


def split_reasoning(text: str) -> ReplyParts:
    """Split a model's output into its reasoning, without the marks, and what follows the last reasoning block.

    A block may lack its opening mark, which some chat templates write into the prompt.
    """
    text = _BARE_ANALYSIS.sub("<think>", text)
    *thoughts, last = _CLOSES.split(text)
    reply = _BETWEEN_CHANNELS.sub("", last) if thoughts else last
    unfinished = _OPENS.search(last) is not None
    thoughts += [last] if unfinished else []
    blocks = (_BETWEEN_CHANNELS.sub("", block).strip() for thought in thoughts for block in _OPENS.split(thought))
    return ReplyParts("\n\n".join(filter(None, blocks)), None if unfinished else reply)


def reasoning_marks(text: str) -> list[re.Match[str]]:
    """Return the marks in a text that would open or close a reasoning block, in order."""
    return sorted([*_OPENS.finditer(text), *_CLOSES.finditer(text)], key=re.Match.start)


def runs_together(reply: str) -> bool:
    """Return whether a reply is Gemma's, decoded without the special token that ends its reasoning."""
    return reply.startswith("thought\n")


def join_reasoning(reasoning: str, reply: str) -> str:
    """Return one text that `split_reasoning` takes apart again, for reasoning that came in a field of its own."""
    return f"<think>{reasoning}</think>{reply}" if reasoning.strip() else reply


def opened_by(prompt_end: str) -> str:
    """Return the mark with which a prompt leaves a reasoning block open, as DeepSeek-R1's does, or an empty text.

    Put before an output that ran out of tokens, it shows that the model may still have been reasoning.
    """
    end = prompt_end.rstrip()
    return next((mark[0] for mark in _OPENS.finditer(end) if mark.end() == len(end)), "")


def keep_reasoning_marks(text: str, special_tokens: Iterable[str]) -> str:
    """Remove special tokens from decoded text, apart from those that show where the reasoning ends."""
    for token in sorted(set(special_tokens) - _MARK_TOKENS, key=len, reverse=True):
        text = text.replace(token, "")
    return text
