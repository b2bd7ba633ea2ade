"""rows"""

from dataclasses import dataclass
from typing import TypedDict


class Message(TypedDict):
    role: str
    content: str


class Span(TypedDict):
    """Characters `start:end` of the prompt's message number `message`."""

    message: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class RowSpec:
    """One slot of the plan.

    `question` numbers the split's questions, and `ordinal` those of this slot's task entry; rows that
    pose one question at several lengths share both.
    """

    split: str
    index: int
    task: int
    target_tokens: int
    depth: float
    question: int
    ordinal: int
