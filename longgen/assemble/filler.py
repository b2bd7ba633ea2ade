"""Takes filler up to a budget of tokens, by prefix sums, and trims it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import regex
from numpy.typing import NDArray
from stringzilla import contains  # several times as fast as `in`, which took a tenth of a row's time

from longgen.core.documents import Passage
from longgen.drafting.draft import Redraw
from longgen.tokens import Tokenizer

_MOST_PASSED_OVER = 1000
_HOSTS_TRIED_FOR_A_CLEAN_CUT = 8
_LONGEST_WORD = 24
_CHARACTER = regex.compile(r"\X")


@dataclass(slots=True)
class FillerDocument:
    """A passage with its token estimates. `overhead` is what its header and the gaps around it cost."""

    passage: Passage
    text: str
    cuts: NDArray[np.int64]
    tokens: NDArray[np.int64]
    overhead: int

    @property
    def body(self) -> int:
        return int(self.tokens[-1])

    def up_to_cut(self, n: int) -> "FillerDocument":
        return replace(self, text=self.text[: self.cuts[n]], cuts=self.cuts[: n + 1], tokens=self.tokens[: n + 1])

    def up_to_tokens(self, keep: int) -> "FillerDocument":
        """Cut inside a sentence: at a space if one is near, else between two whole characters."""
        n = min(int(self.tokens.searchsorted(keep)), len(self.cuts) - 1)
        start, before = (int(self.cuts[n - 1]), int(self.tokens[n - 1])) if n else (0, 0)
        end = start + (int(self.cuts[n]) - start) * (keep - before) // max(int(self.tokens[n]) - before, 1)
        space = self.text.rfind(" ", max(end - _LONGEST_WORD, start + 1), end + 1)
        # In a script with several tokens a letter, one long word can outweigh the whole allowance.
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
    """Draws passages as they are needed, and keeps them, so that a second pass sees the same ones."""

    def __init__(
        self,
        passages: Iterator[Passage],
        guards: Sequence[str],
        tokenizer: Tokenizer,
        overhead: Callable[[Passage], int],
    ) -> None:
        self._passages, self._guards, self._tokenizer, self._overhead = passages, guards, tokenizer, overhead
        self._drawn: list[FillerDocument] = []

    def _draw(self) -> bool:
        for passed_over, passage in enumerate(self._passages):
            text = passage.text
            if not any(contains(text, guard) or guard in passage.title for guard in self._guards):
                tokens = passage.tokens
                if tokens is None:  # short simulated text, where tokens follow characters closely enough
                    tokens = passage.cuts * self._tokenizer.count(text) // len(text)
                self._drawn.append(FillerDocument(passage, text, passage.cuts, tokens, self._overhead(passage)))
                return True
            if passed_over == _MOST_PASSED_OVER:
                break
        return False

    def take(self, budget: int, tolerance: int, slack: int) -> tuple[list[FillerDocument], int]:
        """Hosts worth `budget` tokens, give or take `tolerance`, and their estimated total.

        Where the documents run out, up to `slack` tokens may be missing.
        """
        hosts: list[FillerDocument] = []
        total = 0
        while not hosts or total < budget - tolerance:
            if len(hosts) == len(self._drawn) and not self._draw():
                if hosts and budget - total <= slack:
                    break
                raise Redraw(
                    "the corpus has too little text to fill the row without repeating a document; "
                    "add documents, give this split more of them with corpus.holdout, ask for a shorter length, "
                    "or set corpus.repeat: true"
                )
            hosts.append(self._drawn[len(hosts)])
            total += hosts[-1].body + max(hosts[-1].overhead, 1)
        if total - budget > tolerance:
            _trim(hosts, total - budget, tolerance)
        return hosts, sum(host.body + max(host.overhead, 1) for host in hosts)


def _trim(hosts: list[FillerDocument], excess: int, tolerance: int) -> None:
    """Lose `excess` tokens from the end of a late host, at a sentence end if any of them has one there."""
    best = (tolerance + 1, 0, 0)
    for n in reversed(range(max(len(hosts) - _HOSTS_TRIED_FOR_A_CLEAN_CUT, 0), len(hosts))):
        misses = np.abs(hosts[n].tokens - (hosts[n].body - excess))
        best = min(best, (int(misses[cut := int(misses.argmin())]), n, cut))
        if best[0] <= tolerance // 2:  # near enough to leave room for the error of the estimates
            break
    if best[0] <= tolerance:
        _, n, cut = best
        hosts[n] = hosts[n].up_to_cut(cut)
        return
    for n in reversed(range(len(hosts))):
        host = hosts[n]
        shortest = min(int(host.tokens[0]), 16) if n else 1
        if host.body - excess >= shortest or n == 0:
            hosts[n] = host.up_to_tokens(max(host.body - excess, 1))
            return
        hosts[n] = host.up_to_tokens(shortest) if host.tokens[0] > shortest else host.up_to_cut(0)
        excess -= host.body - hosts[n].body
