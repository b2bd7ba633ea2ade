"""Documents going in and rows coming out."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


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
class ReferenceQuestion:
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
