"""Takes filler up to a budget of tokens, by prefix sums, and trims it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex
from numpy.typing import NDArray
from stringzilla import contains  # several times as fast as `in`, which took a tenth of a row's time

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.models.tokens import Tokenizer
from longgen.tasks.base.blocks import DocumentBlock

_MOST_PASSED_OVER = 1000
_DOCUMENTS_TRIED_FOR_A_CLEAN_CUT = 8
_MOST_REPLACED = 60
_NARROWEST_GAP = 120
"""Few documents have a cut within so many tokens, so the one before such a gap is passed over too."""
_LONGEST_WORD = 24
_CHARACTER = regex.compile(r"\X")


@dataclass(slots=True)
class FillerDocument:
    """A passage with its token estimates.

    Attributes:
        passage: The passage as it was drawn.
        text: Its text, perhaps trimmed. `cuts` and `tokens` are trimmed with it.
        overhead: The tokens that its header and the gaps around it cost.
        number: The number for its header, if documents are not numbered in order.
        continues: The block that may stretch, if this is the rest of its text. It then has no header.
        gap: The white space between that block's start and `text`.
    """

    passage: Passage
    text: str
    cuts: NDArray[np.int64]
    tokens: NDArray[np.int64]
    overhead: int
    number: int | None = None
    continues: DocumentBlock | None = None
    gap: str = ""

    @property
    def body(self) -> int:
        """The estimated tokens of `text`."""
        return int(self.tokens[-1])

    @property
    def size(self) -> int:
        """The estimated tokens of `text` with its header."""
        return self.body + max(self.overhead, 1)

    def up_to_cut(self, n: int) -> "FillerDocument":
        """Return a copy that ends at sentence end number `n`."""
        return replace(self, text=self.text[: self.cuts[n]], cuts=self.cuts[: n + 1], tokens=self.tokens[: n + 1])

    def up_to_tokens(self, keep: int) -> "FillerDocument":
        """Cut inside a sentence: at a space if one is near, else between two whole characters."""
        n = min(int(self.tokens.searchsorted(keep)), len(self.cuts) - 1)
        start, before = (int(self.cuts[n - 1]), int(self.tokens[n - 1])) if n else (0, 0)
        end = start + (int(self.cuts[n]) - start) * (keep - before) // max(int(self.tokens[n]) - before, 1)
        space = self.text.rfind(" ", max(end - _LONGEST_WORD, start + 1), end + 1)
        # In a script with several tokens per letter, one long word can exceed the whole allowed shortfall.
        if space > 0 and (end - space) * (self.tokens[n] - before) <= 12 * (self.cuts[n] - start):
            end = space
        else:
            ends = [match.end() for match in _CHARACTER.finditer(self.text, start, int(self.cuts[n]))]
            end = max([at for at in ends if at <= end], default=start or ends[0])
        text = self.text[:end].rstrip()
        if len(text) <= start:
            return self.up_to_cut(n - 1)
        return replace(
            self, text=text, cuts=np.append(self.cuts[:n], len(text)), tokens=np.append(self.tokens[:n], keep)
        )


class Filler:
    """Draws passages as they are needed, and keeps them, so that a second pass sees the same ones.

    Args:
        passages: The draft's filler.
        guards: A passage that holds any of these strings is passed over.
        tokenizer: Counts the passages that come with no estimates.
        header: Gives a passage's number, if it has one of its own, and the tokens that its header costs.
    """

    def __init__(
        self,
        passages: Iterator[Passage],
        guards: Sequence[str],
        tokenizer: Tokenizer,
        header: Callable[[Passage], tuple[int | None, int]],
    ) -> None:
        self._passages, self._guards, self._tokenizer, self._header = passages, guards, tokenizer, header
        self._drawn: list[FillerDocument] = []

    def _tokens(self, passage: Passage) -> NDArray[np.int64]:
        if passage.tokens is not None:
            return passage.tokens
        # Short simulated text, where tokens follow characters closely enough.
        return passage.cuts * self._tokenizer.count(passage.text) // len(passage.text)

    def stretch(self, block: DocumentBlock, shown: int) -> None:
        """Offer what follows the first `shown` characters of a block, ahead of the filler. `shown` is a cut."""
        passage = block.passage
        if text := passage.text[shown:].lstrip():
            n, start, tokens = (
                int(passage.cuts.searchsorted(shown)),
                len(passage.text) - len(text),
                self._tokens(passage),
            )
            cuts, gap = passage.cuts[n + 1 :] - start, passage.text[shown:start]
            self._drawn.append(FillerDocument(passage, text, cuts, tokens[n + 1 :] - tokens[n], 0, None, block, gap))

    def _draw(self) -> bool:
        for passed_over, passage in enumerate(self._passages):
            text = passage.text
            if not any(contains(text, guard) or guard in passage.title for guard in self._guards):
                number, overhead = self._header(passage)
                self._drawn.append(FillerDocument(passage, text, passage.cuts, self._tokens(passage), overhead, number))
                return True
            if passed_over == _MOST_PASSED_OVER:
                break
        return False

    def take(self, budget: int, tolerance: int, slack: int) -> tuple[list[FillerDocument], int]:
        """Return documents worth `budget` tokens, give or take `tolerance`, and their estimated total.

        Where the documents run out, up to `slack` tokens may be missing. Structured text with no cut in the right place
        is passed over for the documents after it.
        """
        replaced = 0
        while replaced < _MOST_REPLACED:
            if not (taken := self._at_least(budget, tolerance, slack)):
                break
            excess = sum(document.size for document in taken) - budget
            if excess <= tolerance or _trim(taken, excess, tolerance):
                return taken, sum(document.size for document in taken)
            is_narrow = len(taken) > 1 and self._drawn[len(taken) - 1].size - excess < _NARROWEST_GAP
            del self._drawn[len(taken) - 1 - is_narrow : len(taken)]
            replaced += 1
        if replaced:
            raise Redraw("no cut between definitions, rows or lines meets the length rule", filler_only=True)
        raise Redraw(
            "the corpus has too little text to fill the row without repeating a document; "
            "add documents, give this split more of them with corpus.holdout, ask for a shorter length, "
            "or set corpus.repeat: true"
        )

    def _at_least(self, budget: int, tolerance: int, slack: int) -> list[FillerDocument]:
        """Return the first documents that reach the budget, or none if there are too few."""
        taken: list[FillerDocument] = []
        total = 0
        while not taken or total < budget - tolerance:
            if len(taken) == len(self._drawn) and not self._draw():
                return taken if budget - total <= slack else []
            taken.append(self._drawn[len(taken)])
            total += taken[-1].size
        return taken


def _trim(taken: list[FillerDocument], excess: int, tolerance: int) -> bool:
    """Remove `excess` tokens from the end of one of the last documents, at a sentence end if possible.

    Return False if that would cut structured text anywhere but at one of its cuts.
    """
    best = (tolerance + 1, 0, 0)
    for n in reversed(range(max(len(taken) - _DOCUMENTS_TRIED_FOR_A_CLEAN_CUT, 0), len(taken))):
        misses = np.abs(taken[n].tokens - (taken[n].body - excess))
        best = min(best, (int(misses[cut := int(misses.argmin())]), n, cut))
        if best[0] <= tolerance // 2:  # near enough to leave room for the error of the estimates
            break
    if best[0] <= tolerance:
        _, n, cut = best
        taken[n] = taken[n].up_to_cut(cut)
        return True
    for n in reversed(range(len(taken))):
        if (document := taken[n]).passage.structured:
            return False
        shortest = min(int(document.tokens[0]), 16) if n else 1
        if document.body - excess >= shortest or n == 0:
            taken[n] = document.up_to_tokens(max(document.body - excess, 1))
            break
        taken[n] = document.up_to_tokens(shortest) if document.tokens[0] > shortest else document.up_to_cut(0)
        excess -= document.body - taken[n].body
    return True
