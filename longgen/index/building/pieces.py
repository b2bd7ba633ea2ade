"""Cuts texts into their pieces, counts the tokens up to each, and gives them in the form that the index stores."""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from longgen.core.documents import Document
from longgen.index.sentences import cuts_of
from longgen.models.tokens import Tokenizer

TEXT_STREAMS = ("text", "chars", "bytes", "tokens", "firsts")


class StoredText(NamedTuple):
    """What a text adds to each of the index's files in `TEXT_STREAMS`, and its number of tokens."""

    streams: tuple[bytes, ...]
    tokens: int


def store_texts(documents: Sequence[Document], tokenizer: Tokenizer) -> Iterator[StoredText]:
    """Yield the stored form of each document's text."""
    pieces = [(document.text, *cuts_of(document.text, document)) for document in documents]
    counted = tokenizer.cumulative_each([(text, cuts) for text, cuts, _ in pieces])
    for (text, cuts, firsts), tokens in zip(pieces, counted, strict=True):
        data, chars = text.encode(), array("q", cuts).tobytes()
        byte_ends = chars if len(data) == len(text) else _byte_ends(data, cuts)
        yield StoredText((data, chars, byte_ends, tokens.tobytes(), array("i", firsts).tobytes()), int(tokens[-1]))


def _byte_ends(data: bytes, cuts: list[int]) -> bytes:
    """Each byte that continues a character moves the later cuts on by one."""
    continuing = np.flatnonzero(np.frombuffer(data, np.int8) < -64)
    return bytes(cuts + (continuing - np.arange(len(continuing))).searchsorted(cuts, "right"))
