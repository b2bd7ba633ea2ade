"""Takes reasoning and special tokens out of a reply, while sparing a gold answer that holds such marks itself."""

import re

from longgen.core.reasoning import reasoning_marks, split_reasoning
from longgen.scoring.extract import has_marker

# DeepSeek writes its tokens with full-width bars, and `▁` for a space.
_END_OF_TURN = re.compile(
    r"[<\[][|｜](?i:(?:im_|role_)?end|eo[tms](?:_id)?|return|user|end[_▁ ]?of[_▁ ]?(?:text|turn|sentence)(?:_token)?)"
    r"[|｜][>\]]|</s>|<(?:seed:)?eos>|<end_of_turn>|<turn\|>"
)
_OTHER_MARK = re.compile(r"<[|｜][A-Za-z_▁]{2,30}[|｜]>|<pad>|</?answer>|^```\w*$", re.M)
_REPLACEMENTS = {"<answer>": "\nAnswer:\n", "</answer>": "\n\n"}
_LABEL = re.compile(r"(?i)answer(?: \d{1,3})?[*_]{0,3} ?[:：]")
_LABEL_FOLLOWS = r"(?!\s*+[*#]*\s*(?i:(?:final )?answer):)"

# Characters that mean something to the scorer, and the private ones that stand in for them while a reply is read.
_ACTIVE = " :：?*`\\$<[_"
_PRIVATE = "".join(chr(0xF0000 + n) for n in range(len(_ACTIVE)))
_HIDE, _SHOW = str.maketrans(_ACTIVE, _PRIVATE), str.maketrans(_PRIVATE, _ACTIVE)
_ANY_PRIVATE = re.compile(f"[{_PRIVATE}]")
_MARKUP = re.compile(r"[*\\]|\$.*\$|</?\w+>")


def _hidden(text: str, pattern: str) -> str:
    return re.sub(pattern, lambda match: match[0].translate(_HIDE), text)


def shown(text: str) -> str:
    """Undo `with_gold_hidden`."""
    return text.translate(_SHOW) if _ANY_PRIVATE.search(text) else text


def _looks_like_syntax(item: str) -> bool:
    # The word `answer` alone is left as it is, or the reply's own label would be hidden.
    return bool(_MARKUP.search(item)) or (has_marker(item) and not item.lower().rstrip(":").endswith("answer"))


def with_gold_hidden(reply: str, gold_text: str) -> str:
    """Disguise each copy of a gold, or of one of its items, that would be mistaken for a label or for markup."""
    items = (item.removeprefix("- ") for item in re.split(r"\n|; ", gold_text))
    for item in sorted({item for item in items if _looks_like_syntax(item)}, key=lambda one: (-len(one), one)):
        alone = not any(map(str.isalnum, item))
        copy = rf"(?<![^\s\"']){re.escape(item)}(?![^\s\"';.])" if alone else re.escape(item)
        reply = _hidden(reply, f"(?i){copy}")
    return reply


def _with_marks_hidden(reply: str, marks: list[str], gold_text: str) -> str:
    """Disguise the gold's marks where they stand in the answer: after any opening block, and after the first label."""
    start = 0
    first_line = reply.strip().partition("\n")[0]
    if (found := reasoning_marks(reply)) and not reply[: found[0].start()].strip() and first_line not in gold_text:
        ends = (mark.end() for mark in found if split_reasoning(reply[: mark.end()]).reply is not None)
        start = next(ends, len(reply))
    if label := _LABEL.search(reply, start):
        start = label.end()
    return reply[:start] + _hidden(reply[start:], f"(?:{'|'.join(map(re.escape, marks))}){_LABEL_FOLLOWS}")


def drop_reasoning(reply: str, gold_text: str = "") -> str | None:
    """Return what follows the last reasoning block, up to the end of the turn, or None if a block never closes."""
    held = [*reasoning_marks(gold_text), *_END_OF_TURN.finditer(gold_text), *_OTHER_MARK.finditer(gold_text)]
    if held:
        reply = _with_marks_hidden(reply, [mark[0] for mark in held], gold_text)
    if (text := split_reasoning(reply).reply) is None:
        return None
    turn = next((part for part in _END_OF_TURN.split(text) if part.strip()), "")
    lines = turn.replace("\r\n", "\n").replace("\r", "\n")
    return shown(_OTHER_MARK.sub(lambda mark: _REPLACEMENTS.get(mark[0], ""), lines))
