"""A passage as a generator reads it: its sentences, and which of them are plain enough to quote."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from stringzilla import contains

from longgen.core.documents import Passage
from longgen.core.spacing import on_one_line
from longgen.index.annotations.quotable import LONGEST_QUOTE, can_quote
from longgen.index.corpus import Corpus
from longgen.index.folding import lower
from longgen.tasks.base.blocks import DocumentBlock, Evidence


@dataclass(frozen=True, slots=True)
class Sentence:
    """Characters `start:end` of an excerpt. `text` has them on one line."""

    start: int
    end: int
    text: str


def lower_case(text: str) -> str:
    """Return a text in lower case, with every character at its own offset."""
    return lower(text.replace("İ", "i"))


class Excerpt:
    """A passage that is, or may become, one of a row's documents.

    Attributes:
        block: The passage as a block.
        header: Its title and date, in lower case.
    """

    def __init__(self, passage: Passage) -> None:
        self.passage, self.text = passage, passage.text
        self.header = f"{passage.title}\n{passage.date or ''}".replace("İ", "i").lower()
        self.block = DocumentBlock(passage)

    @cached_property
    def lower(self) -> str:
        """The text in lower case, with every character at its own offset."""
        return lower_case(self.text)

    @cached_property
    def flat(self) -> str:
        """The text in lower case, on one line."""
        return " ".join(self.lower.split())

    def has_phrase(self, phrase: str) -> bool:
        """Return whether `flat` has a phrase. Its longest word rules out most texts before they are flattened."""
        is_known = "flat" in vars(self)
        may_have = is_known or contains(self.lower, max(phrase.split(" "), key=len))
        return bool(may_have and contains(self.flat, phrase))

    def _sentence(self, start: int, end: int) -> Sentence:
        piece = self.text[start:end].lstrip()
        return Sentence(end - len(piece), end, on_one_line(piece))

    def sentence_at(self, offset: int) -> Sentence:
        """Return the sentence that holds a character."""
        return self._sentences_between(offset, offset)

    def _sentences_between(self, first: int, last: int) -> Sentence:
        cuts = self.passage.cuts.data  # bisecting a memory view is several times as fast as `searchsorted`
        n = bisect_right(cuts, first)
        return self._sentence(cuts[n - 1] if n else 0, cuts[bisect_right(cuts, last, n)])

    def quotation_at(self, offset: int, term: str) -> Sentence:
        """Return the sentence that holds a use of a term, or the whole words near it if that is too long to quote."""
        whole = self._sentences_between(offset, offset + len(term) - 1)  # text with no stops may be cut in the term
        if whole.end - whole.start <= 2 * LONGEST_QUOTE:
            return whole
        start = self.text.rfind(" ", whole.start, max(offset - LONGEST_QUOTE // 2, whole.start)) + 1 or whole.start
        end = self.text.find(" ", offset + LONGEST_QUOTE // 2, whole.end)
        return self._sentence(start, whole.end if end < 0 else start + len(self.text[start:end].rstrip()))

    def can_quote(self, sentence: Sentence, longest: int = LONGEST_QUOTE) -> bool:
        """Return whether a sentence is plain, and starts a paragraph or follows a full stop."""
        return can_quote(self.text, sentence.start, sentence.end, longest)

    def evidence(self, sentence: Sentence, note: str = "") -> Evidence:
        """Return a sentence as evidence."""
        return self.block.span(sentence.start, sentence.end, note)


class IndexedExcerpt(Excerpt):
    """The sentences `first:last` of a document, as the index numbers them.

    Attributes:
        origin: Where its text starts in the document's.
    """

    def __init__(self, corpus: Corpus, document: int, first: int, last: int) -> None:
        super().__init__(corpus.span(document, first, last))
        self.document, self.first, self.last = document, first, last
        self.origin = self.passage.indexed.start if self.passage.indexed else 0

    def sentence(self, number: int) -> Sentence:
        """Return a sentence by its number in the index."""
        return self.sentence_at(self.passage.cuts.item(number - self.first) - 1)


def part_of(passage: Passage, start: int, end: int) -> Passage:
    """Return characters `start:end` of a passage, without the white space at their ends, as a passage."""
    assert passage.tokens is not None
    text = passage.text[start:end].rstrip()
    end, text = start + len(text), text.lstrip()
    start = end - len(text)
    inner = passage.cuts[passage.cuts.searchsorted(start, "right") : passage.cuts.searchsorted(end)]
    edges = np.concatenate([[start], inner, [end]])
    tokens = np.interp(edges, np.concatenate([[0], passage.cuts]), np.concatenate([[0], passage.tokens]))
    return replace(
        passage, text=text, cuts=edges[1:] - start, tokens=np.maximum(tokens[1:] - tokens[0], 1).astype(np.int64)
    )


def line_evidence(excerpt: Excerpt, line: int, note: str = "") -> Evidence:
    """Return one line of a passage that is cut between its lines as evidence."""
    end = int(excerpt.passage.cuts[line])
    start = excerpt.text.rfind("\n", 0, end) + 1
    return excerpt.block.span(start, end, note)
