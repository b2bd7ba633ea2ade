"""Takes filler up to a budget of tokens, by prefix sums, and trims it."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import regex
from stringzilla import contains  # several times as fast as `in`

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.models.tokens import Tokenizer
from longgen.tasks.base.blocks import DocumentBlock

_MOST_PASSED_OVER = 1000
"""After so many unusable passages in a row, the filler counts as used up."""
_DOCUMENTS_TRIED_FOR_A_CLEAN_CUT = 8
_MANY_DOCUMENTS = 1000
_MOST_REPLACED = 60
_NARROWEST_GAP = 120
"""Few documents have a cut within so many tokens, so the one before such a gap is passed over too."""
_LONGEST_WORD = 24
_CHARACTER = regex.compile(r"\X")


class TooLittleText(Redraw):
    """The filler ran out. If it had many documents, then `is_final`, since another draw would get much the same."""

    def __init__(self, documents: int) -> None:
        super().__init__(
            "the corpus has too little text to fill the row without repeating a document; "
            "add documents, give this split more of them with corpus.holdout, ask for a shorter length, "
            "or set corpus.repeat: true"
        )
        self.is_final = documents >= _MANY_DOCUMENTS


@dataclass(slots=True)
class FillerDocument:
    """The part of a passage that a row shows. Trimming it copies no text.

    Attributes:
        passage: The passage as it was drawn.
        cuts: The passage's cuts in that part. The last is where the part ends.
        tokens: The estimated tokens of the part up to each.
        overhead: The tokens that its header and the gaps around it cost.
        number: The number for its header, if documents are not numbered in order.
        continues: The block that may stretch, if this is the rest of its text. It then has no header.
        start: Where the part starts.
    """

    passage: Passage
    cuts: Sequence[int]
    tokens: Sequence[int]
    overhead: int
    number: int | None = None
    continues: DocumentBlock | None = None
    start: int = 0

    def _with(self, cuts: Sequence[int], tokens: Sequence[int]) -> "FillerDocument":
        return FillerDocument(self.passage, cuts, tokens, self.overhead, self.number, self.continues, self.start)

    def up_to_cut(self, n: int) -> "FillerDocument":
        """Return a copy that ends at sentence end number `n`."""
        return self._with(self.cuts[: n + 1], self.tokens[: n + 1])

    def up_to_tokens(self, keep: int) -> "FillerDocument":
        """Cut inside a sentence: at a space if one is near, else between two whole characters."""
        text, cuts, tokens = self.passage.text, self.cuts, self.tokens
        n = min(bisect_left(tokens, keep), len(cuts) - 1)
        start, before = (cuts[n - 1], tokens[n - 1]) if n else (self.start, 0)
        end = min(start + (cuts[n] - start) * (keep - before) // max(tokens[n] - before, 1), cuts[n])
        space = text.rfind(" ", max(end - _LONGEST_WORD, start + 1), end + 1)
        # In a script with several tokens per letter, one long word can exceed the whole allowed shortfall.
        if space > 0 and (end - space) * (tokens[n] - before) <= 12 * (cuts[n] - start):
            end = space
        else:
            ends = [match.end() for match in _CHARACTER.finditer(text, start, cuts[n])]
            end = max([at for at in ends if at <= end], default=start if n else ends[0])
        if not (kept := len(text[start:end].rstrip())):
            return self.up_to_cut(n - 1)
        return self._with([*cuts[:n], start + kept], [*tokens[:n], keep])


def usable(passages: Iterable[Passage], is_usable: Callable[[Passage], bool]) -> Iterator[Passage]:
    """Yield the usable passages, until too many in a row are not."""
    left = iter(passages)
    while passage := next(filter(is_usable, islice(left, _MOST_PASSED_OVER)), None):
        yield passage


def _size(documents: Sequence[FillerDocument]) -> int:
    return sum([document.tokens[-1] + document.overhead for document in documents])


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

    def _tokens(self, passage: Passage) -> Sequence[int]:
        if passage.tokens is not None:
            return passage.tokens.data
        # Short simulated text, where tokens follow characters closely enough.
        return (passage.cuts * self._tokenizer.count(passage.text) // len(passage.text)).data

    def stretch(self, block: DocumentBlock, n: int) -> None:
        """Offer what follows a block's cut number `n`, ahead of the filler."""
        passage, cuts = block.passage, block.passage.cuts.data
        if n + 1 < len(cuts):
            tokens, start = self._tokens(passage), cuts[n + 1] - len(passage.text[cuts[n] : cuts[n + 1]].lstrip())
            further = [total - tokens[n] for total in tokens[n + 1 :]]
            self._drawn.append(FillerDocument(passage, cuts[n + 1 :], further, 0, None, block, start))

    def _draw(self) -> bool:
        for passage in islice(self._passages, _MOST_PASSED_OVER):
            text = indexed.utf8 if (indexed := passage.indexed) else passage.text  # a search would encode the text
            for guard in self._guards:
                if contains(text, guard) or guard in passage.title:
                    break
            else:
                number, overhead = self._header(passage)
                tokens = self._tokens(passage)
                self._drawn.append(FillerDocument(passage, passage.cuts.data, tokens, max(overhead, 1), number))
                return True
        return False

    def take(self, budget: int, tolerance: int, slack: int) -> tuple[list[FillerDocument], int]:
        """Return documents worth `budget` tokens, give or take `tolerance`, and their estimated total.

        Where the documents run out, up to `slack` tokens may be missing. Structured text with no cut in the right place
        is passed over for the documents after it.
        """
        drawn, replaced = self._drawn, 0
        while replaced < _MOST_REPLACED:
            count = total = 0
            while (not count or total < budget - tolerance) and (count < len(drawn) or self._draw()):
                total += drawn[count].tokens[-1] + drawn[count].overhead
                count += 1
            if not count or budget - total > max(slack, tolerance):
                break
            taken, excess = drawn[:count], total - budget
            if excess <= tolerance or _trim(taken, excess, tolerance):
                return taken, _size(taken)
            is_narrow = count > 1 and _size(drawn[count - 1 : count]) - excess < _NARROWEST_GAP
            del drawn[count - 1 - is_narrow : count]
            replaced += 1
        if replaced:
            raise Redraw("no cut between definitions, rows or lines meets the length rule", filler_only=True)
        raise TooLittleText(len(drawn))


def _trim(taken: list[FillerDocument], excess: int, tolerance: int) -> bool:
    """Remove `excess` tokens from the end of one of the last documents, at a sentence end if possible.

    Return False if that would cut structured text anywhere but at one of its cuts.
    """
    best = (tolerance + 1, 0, 0)
    tried = 1 if taken[-1].passage.cut_last else _DOCUMENTS_TRIED_FOR_A_CLEAN_CUT
    for n in reversed(range(max(len(taken) - tried, 0), len(taken))):
        tokens = taken[n].tokens
        cut = bisect_left(tokens, wanted := tokens[-1] - excess)
        best = min(best, (tokens[cut] - wanted, n, cut), (wanted - tokens[cut - 1], n, cut - 1) if cut else best)
        if best[0] <= tolerance // 2:  # near enough to leave room for the error of the estimates
            break
    if best[0] <= tolerance:
        _, n, cut = best
        taken[n] = taken[n].up_to_cut(cut)
        return True
    for n in reversed(range(len(taken))):
        if (document := taken[n]).passage.structured:
            return False
        body, shortest = document.tokens[-1], min(document.tokens[0], 16) if n else 1
        if body - excess >= shortest or n == 0:
            taken[n] = document.up_to_tokens(max(body - excess, 1))
            break
        taken[n] = document.up_to_tokens(shortest) if document.tokens[0] > shortest else document.up_to_cut(0)
        excess -= body - taken[n].tokens[-1]
    return True
