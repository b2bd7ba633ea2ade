"""Documents going in and rows coming out."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray


class Message(TypedDict):
    role: str
    content: str


class Span(TypedDict):
    """Characters `start:end` of the prompt's message number `message`."""

    message: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Document:
    """One document of a corpus. `date` is ISO 8601, as precise as the source."""

    id: str
    text: str
    title: str | None = None
    date: str | None = None
    author: str | None = None
    group: str | None = None
    summary: str | None = None


@dataclass(frozen=True, slots=True)
class Question:
    """A user's own question, its accepted answers, and the numbers of its gold documents in the index."""

    id: str
    text: str
    answers: tuple[str, ...]
    documents: tuple[int, ...]


@dataclass(slots=True)
class Passage:
    """A document, or an excerpt of one, ready to stand in a row.

    `title` is one line. `text` has no white space at either end. `cuts` holds the rising character
    offsets at which a sentence or line ends (before the white space that follows); the last is
    `len(text)`. `tokens[i]` is close to the token count of `text[:cuts[i]]`; where it is None, the
    assembler counts. `doc_id` is None for a simulated document.
    """

    title: str
    text: str
    cuts: NDArray[np.int64]
    tokens: NDArray[np.int64] | None = None
    doc_id: str | None = None
    date: str | None = None


@dataclass(frozen=True, slots=True)
class SampleSpec:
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


class Sample(TypedDict):
    """A stored row. docs/datasets.md describes the columns."""

    id: str
    task: str
    kind: str
    pair_id: str | None
    prompt: list[Message]
    completion: list[Message]
    answer: str
    evidence: list[Span]
    n_tokens: int
    target_tokens: int
    depth: float | None
    doc_ids: list[str]
    answer_source: str
    meta: str
