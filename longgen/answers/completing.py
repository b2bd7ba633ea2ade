"""Having a model write rows' completions, and keeping only those that the gold bears out."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from longgen.answers.teacher import Teacher
from longgen.catalogue.excerpt import evidence_alone
from longgen.catalogue.registry import score_row
from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.types import Message
from longgen.core.units import allowed_shortfall
from longgen.tokens import Tokenizer

OVERLAP_MIN_SCORE = 0.3
_ANSWER_LINE = re.compile(r"(?:^[ >#]*|(?<=[.!?]) )[*_]*(?:final )?answer[*_]* ?:", re.IGNORECASE)

Row = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Rejection:
    """Why one try, or one draw, gave no row."""

    reason: str
    detail: str = ""
    reply: str = ""


@dataclass(slots=True)
class Outcome:
    """`row` has the model's completion, or is None where every try was rejected."""

    row: dict[str, Any] | None = None
    rejections: list[Rejection] = field(default_factory=list)


def room_for_answer(row: Row, tokenizer: Tokenizer) -> int:
    """The tokens that a completion may take before the row passes its target."""
    empty = Message(role="assistant", content="")
    return int(row["target_tokens"]) - tokenizer.count_chat([*row["prompt"], empty])


def request_for(row: Row, options: ModelOptions, room: int, attempt: int = 0) -> Request:
    messages = list(evidence_alone(row) if options.sees == "evidence" else row["prompt"])
    if options.system:
        own = [messages.pop(0)["content"]] if messages[0]["role"] == "system" else []
        messages.insert(0, Message(role="system", content="\n\n".join([options.system, *own])))
    # The model's end-of-turn token counts against its budget; `room` has allowed for it already.
    return Request.of(messages, min(options.max_tokens, room + 1), attempt=attempt)


def _with_answer_line(text: str) -> str | None:
    """The text with its last line as `Answer: ...`. Only the label's case and markup are changed."""
    body, _, last = text.rpartition("\n")
    labels = list(_ANSWER_LINE.finditer(last))
    if not labels:
        return None
    lead, answer = last[: labels[-1].start()], last[labels[-1].end() :]
    before = [*([body] if body else []), *([lead] if lead else [])]
    return "\n".join([*before, f"Answer: {answer.replace('**', '').strip()}"])


def judge(
    row: Row, reply: Reply, options: ModelOptions, tokenizer: Tokenizer, *, reserved: bool
) -> dict[str, Any] | Rejection:
    """The row with this reply as its completion, or why it cannot be.

    A row made with no reserve has to stay near its target, so there an answer can also be too short.
    """

    def rejected(reason: str, detail: str = "") -> Rejection:
        return Rejection(reason, detail, reply.text)

    if reply.failure:
        return rejected(reply.failure, reply.detail)
    text = reply.content.replace("\r\n", "\n")
    if tokenizer.find_special(text) or re.search("[\x00\ud800-\udfff]", text):
        return rejected("unparsed", "it holds a special token or a broken character")
    if row["completion"][-1]["content"].rpartition("\n")[2].startswith("Answer: "):
        if (tidy := _with_answer_line(text)) is None:
            return rejected("unparsed", "its last line is not `Answer: ...`")
        text = tidy
    score = score_row(row, text)
    if score.status != "ok":
        return rejected("unparsed", "the task's scorer finds no answer in it")
    free_text = json.loads(row["meta"]).get("scoring", {}).get("type") == "overlap"
    if score.value < (options.min_score or (OVERLAP_MIN_SCORE if free_text else 1.0)):
        return rejected("wrong", f"it scores {score.value:.2f}")
    completion = [Message(role="assistant", content=text)]
    n_tokens, target = tokenizer.count_chat([*row["prompt"], *completion]), row["target_tokens"]
    if n_tokens > target:
        return rejected("no_room", f"the row would have {n_tokens:,} tokens, over its target of {target:,}")
    if not reserved and n_tokens < target - allowed_shortfall(target):
        return rejected("no_room", f"the row would have {n_tokens:,} tokens, far short of {target:,}")
    return {**row, "completion": completion, "n_tokens": n_tokens, "answer_source": options.source}


def complete(
    rows: Sequence[Row],
    teacher: Teacher,
    *,
    reserved: bool,
    done: Callable[[float], None] = lambda _: None,
    spent: Callable[[int, Reply], None] = lambda _number, _reply: None,
) -> list[Outcome]:
    """Try each row until an answer is accepted. A round of tries is one batch.

    `done` hears of rows that are settled, and `spent` of each reply with the number of its row.
    """
    options, tokenizer = teacher.options, teacher.tokenizer
    outcomes = [Outcome() for _ in rows]
    rooms = [room_for_answer(row, tokenizer) for row in rows]
    for outcome, room in zip(outcomes, rooms, strict=True):
        if room < 1:
            outcome.rejections.append(Rejection("no_room", "the prompt fills the row's target"))
    waiting = [number for number, room in enumerate(rooms) if room >= 1]
    done(len(rows) - len(waiting))
    for attempt in range(options.tries):
        asked, waiting = waiting, []
        replies = teacher.ask([request_for(rows[n], options, rooms[n], attempt) for n in asked])
        for number, reply in zip(asked, replies, strict=True):
            spent(number, reply)
            verdict = judge(rows[number], reply, options, tokenizer, reserved=reserved)
            if not isinstance(verdict, Rejection):
                outcomes[number].row = verdict
                continue
            if verdict.reason == "cut" and rooms[number] < options.max_tokens:
                verdict = Rejection("cut", f"the row leaves room for {rooms[number]:,} tokens", reply.text)
            outcomes[number].rejections.append(verdict)
            # Another sample cannot mend a request that got no reply, nor differ at temperature 0.
            if reply.error is None and options.temperature > 0 and attempt + 1 < options.tries:
                waiting.append(number)
        done(len(asked) - len(waiting))
    return outcomes
