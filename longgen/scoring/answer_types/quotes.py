"""Whole sentences that are quoted from the text, each with the number of its document."""

import re
from typing import Any

from longgen.scoring.answer_types.bullets import BulletsAnswer, read_bullets
from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.markup import plain
from longgen.scoring.remarks import disowns
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import is_in_doubt, quoted_terms, words

_INTRODUCTION = re.compile(r"\W*(?:(?:sure|certainly)\W+)?(?:here|below) (?:is|are) [^:]*:\W*", re.I)


def _only_introduces(line: str) -> bool:
    return bool(_INTRODUCTION.fullmatch(line)) and not is_in_doubt(line)


def _quotes(text: str) -> set[tuple[tuple[str, ...], frozenset[int]]]:
    """Return each bullet's words and citations. Any other line up to the last bullet counts as one, as it may deny."""
    lines = [(line, read_bullets(line)) for line in text.splitlines() if words(line)]
    last = max((n for n, (_, bullets) in enumerate(lines) if bullets), default=-1)
    found: list[tuple[str, set[int]]] = []
    for n, (line, bullets) in enumerate(lines):
        counts = not _only_introduces(line) if n < last else disowns(line)
        found += bullets or [(line, set())] * counts
    return {(quoted_terms(plain(quote)), frozenset(cited)) for quote, cited in found}


class CitedQuotesAnswer(BulletsAnswer):
    """A list of `{"text", "citations"}`. A missing quote loses its share of the score, and a wrong one loses all."""

    name = "cited_quotes"
    metric = "recall of exact cited quotes at full precision"

    def completion(self, gold: Any, working: str) -> str:
        return LongAnswer.completion(self, gold, working)

    def score(self, text: str, gold: Any) -> Score:
        if not (said := _quotes(self.after_label(text))):
            return UNPARSED
        wanted = _quotes(self.write(gold))
        right = len(said & wanted)
        return Score(right / len(wanted) if said <= wanted else 0.0, "ok", right / len(said), right / len(wanted))

    def item_key(self, item: Any) -> str:
        return self.write([item]) if isinstance(item, dict) else super().item_key(item)

    def substrings(self, gold: Any) -> list[str]:
        return super().substrings(gold) if gold is None else [quote["text"] for quote in gold]
