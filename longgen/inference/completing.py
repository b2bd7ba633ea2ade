"""Having a model write rows' completions, and keeping only those that the gold bears out."""

import json
import re
from collections.abc import Mapping
from typing import Any

from longgen.core.model import ModelOptions, Reply, Request
from longgen.core.rows import Message
from longgen.core.units import allowed_shortfall
from longgen.inference.ledger import Ledger, Rejection
from longgen.inference.rounds import Exchange
from longgen.inference.short_prompts import evidence_alone
from longgen.registry import score_row
from longgen.tokens import Tokenizer

OVERLAP_MIN_SCORE = 0.3
_ANSWER_LINE = re.compile(r"(?:^[ >#]*|(?<=[.!?]) )[*_]*(?:final )?answer[*_]* ?:", re.IGNORECASE)

Row = Mapping[str, Any]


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
    if reply.garbled:
        return rejected("unparsed", "it holds a broken character")
    text = reply.content.replace("\r\n", "\n")
    if special := tokenizer.find_special(text):
        return rejected("unparsed", f"it holds the special token {special}")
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
    row: Row, options: ModelOptions, tokenizer: Tokenizer, ledger: Ledger, *, reserved: bool, draw: int | None = None
) -> Exchange[dict[str, Any] | Rejection]:
    """Try until an answer is accepted. The result is the new row, or why the last try failed."""
    task, room = row["task"], room_for_answer(row, tokenizer)
    if room < 1:
        return ledger.reject(task, row["id"], Rejection("no_room", "the prompt fills the row's target"), draw)
    for attempt in range(options.tries):
        [reply] = yield [request_for(row, options, room, attempt)]
        ledger.spend(task, reply)
        verdict = judge(row, reply, options, tokenizer, reserved=reserved)
        if not isinstance(verdict, Rejection):
            ledger.count(task, "tried", "accepted")
            break
        if reply.finish_reason == "length" and room < options.max_tokens:
            verdict = Rejection("no_room", f"the reply was cut at the {room:,} tokens that the row leaves", reply.text)
        ledger.reject(task, row["id"], verdict, draw, attempt)
        # Another sample cannot mend a request that got no reply, nor differ at temperature 0.
        if reply.error or options.temperature == 0:
            break
    return verdict
