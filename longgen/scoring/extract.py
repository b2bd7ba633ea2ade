"""Finding the part of a reply that gives its answer. Nothing here sees the gold."""

import re

from longgen.core.reasoning import split_reasoning

MAX_BARE_WORDS = 60

_END_OF_TURN = re.compile(r"<\|[a-z_]{2,20}\|>|</s>|<end_of_turn>|<turn\|>|</?answer>|^```\w*$", re.M)
_LABEL = r"[*_]{0,3}(?:final )?answer[*_]{0,3} ?[:：][*_]{0,3}"
_LINE_MARKER = re.compile(rf"^[ \t>#]{{0,8}}{_LABEL}", re.I | re.M)
# Only where a sentence starts: a prompt that is echoed quotes `Answer:` in the middle of one.
_INLINE_MARKER = re.compile(rf"(?<=[.!?] ){_LABEL}", re.I)
_BOXED = re.compile(r"\$?\\boxed\{(?:\\text\{([^{}]{0,500})\}|([^{}]{0,500}))\}\$?")
_ALTERNATIVE = re.compile(r"\W*(?:or|alternatively|maybe|perhaps|possibly)\b", re.I)
BULLET = re.compile(r"\s*(?:[-*•–+]|\d{1,2}[.)])\s+")


def drop_reasoning(reply: str) -> str | None:
    """Return what follows the last reasoning block, without end-of-turn marks, or None if a block never closes."""
    if (text := split_reasoning(reply).reply) is None:
        return None
    return _END_OF_TURN.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def after_prefix(prefix: str, text: str, *, paragraphs: bool) -> tuple[str, bool]:
    """Return the whole reply of a model that went on from an answer prefix, and whether it wrote more than that.

    A base model does not stop after its answer. The answer ends where the prefix recurs, and unless it may have
    `paragraphs`, at a blank line that no further item follows.
    """
    text = text.lstrip().removeprefix(prefix).lstrip()
    label = re.escape(prefix.rstrip(":1 "))
    blank = "" if paragraphs else rf"|\n[^\S\n]*\n(?!\s*{label} \d|{BULLET.pattern})"
    answer, *more = re.split(rf"\n{re.escape(prefix)}{blank}", text, maxsplit=1)
    return f"{prefix} {answer}", bool(more)


def after_marker(text: str) -> str | None:
    """Return everything after the last `Answer:`, or None if there is none."""
    for marker in (_LINE_MARKER, _INLINE_MARKER):
        parts = marker.split(text)
        if len(parts) > 1:
            return parts[-1]
    return None


def _continues(line: str) -> bool:
    """Whether a line is one more item of the answer above it, not a remark on it."""
    short = len(line.split()) <= 6 and not line.rstrip().endswith((".", "!", "?", ":"))
    return bool(line.strip()) and bool(short or BULLET.match(line) or _ALTERNATIVE.match(line))


def answer_text(text: str) -> tuple[str | None, bool]:
    """Return the answer with its lines joined by `; `, and whether the reply went on after it.

    With no `Answer:`, a short reply is its own answer and a long one has none.
    """
    rest = after_marker(text)
    if rest is None:
        if len(text.split(maxsplit=MAX_BARE_WORDS)) > MAX_BARE_WORDS:
            return None, False
        lines = [line for line in text.splitlines() if line.strip()]
        count = len(lines)
        finished = False
    else:
        lines = rest.lstrip().split("\n")
        count = next((n for n in range(1, len(lines)) if not _continues(lines[n])), len(lines))
        finished = count < len(lines)
        if _ALTERNATIVE.match(remark := " ".join(lines[count : count + 3])):
            lines[count] = remark
            count += 1
    items = lines[:count]
    if len(items) > 1 and items[0].rstrip("* ").endswith(":"):
        items = items[1:]
    items = [line[match.end() :] if (match := BULLET.match(line)) else line for line in items]
    joined = _BOXED.sub(lambda match: match[1] or match[2], "; ".join(item.strip() for item in items))
    return re.sub(r"[*`]+", "", joined).strip(" _") or None, finished
