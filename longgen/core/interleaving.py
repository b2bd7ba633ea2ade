"""Rows whose questions lie among their documents: conversations, plain text with questions, and hidden questions.

Such a row's `meta.interleaved` says where its parts are. docs/forms.md describes the stored form.
"""

import json
from collections.abc import Sequence
from typing import Any

from longgen.core.row_format import GAP, Message
from longgen.core.rows import Meta, Row, Span

Place = Sequence[int]
"""The number of a message, and a start and an end in its text. A row of plain text is message 0."""
TITLED = ("report", "transcript", "document")
"""The kinds of reference back that stand for a title in the question before. The others stand for its answer."""


def messages_of(row: Row) -> list[Message]:
    """Return all of a row's text, as the messages that a `Place` refers to."""
    return [Message(role="user", content=row.text)] if row.text else [*row.prompt, *row.completion]


def text_at(row: Row, place: Place) -> str:
    """Return the text at a place."""
    return messages_of(row)[place[0]]["content"][place[1] : place[2]]


def questions_in(row: Row) -> list[dict[str, Any]]:
    """Return the record of each question, in order. That of a prompt's last is completed from the row's columns."""
    *earlier, last = row.meta.interleaved["questions"]
    if row.text:
        return [*earlier, last]
    meta, asking = row.meta, row.context_parts[0].message if row.format.question == "first" else len(row.prompt) - 1
    from_columns = {
        "asked": (asking, *meta.question),
        "answer": row.gold.answer,
        "evidence": [(span["message"], span["start"], span["end"]) for span in row.evidence],
        "meta": {name: getattr(meta, name) for name in ("scoring", "difficulty", "subject", "proof", "reworded")},
    }
    return [*earlier, last | from_columns]


def trained_messages(row: Row) -> list[int]:
    """Return the numbers of a conversation's earlier replies. Any other turn of the assistant's is only context."""
    return [question["reply"][0] for question in row.meta.interleaved.get("questions", ())[:-1]]


class ContextBefore:
    """The instruction and the documents that stand before one question, without any other question or answer.

    Attributes:
        messages: Them, as the turns of a prompt that has no question yet.
    """

    def __init__(self, row: Row, asked: Place) -> None:
        stored, self._pieces = row.meta.interleaved, list[tuple[Place, int, int]]()
        self.messages: list[Message] = []
        for turn, (role, pieces) in enumerate(stored["context"]):
            text = GAP * bool(row.text and not row.meta.intro[1])  # a header is known by the blank line above it
            for piece in pieces:
                if stored["kind"] == "hidden" or (piece[0], piece[2]) <= (asked[0], asked[1]):
                    self._pieces.append((piece, turn, len(text) - piece[1]))
                    text += text_at(row, piece)
            self.messages.append({"role": role, "content": text})

    def find(self, place: Place) -> Span | None:
        """Return where some of the stored row's text lies in `messages`, or None if it does not."""
        message, start, end = place
        for piece, turn, shift in self._pieces:
            if piece[0] == message and piece[1] <= start < end <= piece[2]:
                return {"message": turn, "start": start + shift, "end": end + shift}
        return None


def asked_alone(row: Row, question: dict[str, Any], end_marker: str) -> Row:
    """Return an ordinary row that asks one of `questions_in(row)` in full, about only what stands before it."""
    stored, before = row.meta.interleaved, ContextBefore(row, question["asked"])
    *history, last = before.messages
    opening = last["content"] and GAP.join([last["content"], end_marker, ""])
    asked = (len(opening), len(opening) + len(question["in_full"]))
    meta = Meta(**question["meta"], intro=(0, row.meta.intro[1] - row.meta.intro[0]), question=asked)
    meta.task_class, meta.language, meta.any_text = row.meta.task_class, row.meta.language, row.meta.any_text
    reply = {"role": "assistant", "content": text_at(row, question["reply"]) if "reply" in question else row.reply}
    if row.reasoning_field and "reply" not in question:
        reply[row.reasoning_field] = row.reasoning
    columns = {name: row.columns.get(name) for name in ("id", "task", "kind", "pair_id", "target_tokens", "doc_ids")}
    columns |= {
        "prompt": [*history, {"role": "user", "content": opening + question["in_full"]}],
        "completion": [reply],
        "answer": json.dumps(question["answer"]),
        "evidence": list(filter(None, map(before.find, question["evidence"]))),
        "answer_source": row.answer_source,
    }
    return Row(columns | (stored["asked_by"] if "reply" in question else {}), meta)


def each_alone(row: Row, end_marker: str) -> list[Row]:
    """Return the row itself, or if its questions lie among its documents, an ordinary row for each of them."""
    return [asked_alone(row, question, end_marker) for question in questions_in(row)] if row.meta.interleaved else [row]
