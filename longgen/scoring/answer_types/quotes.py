"""Whole sentences that are quoted from the text, each with the number of its document."""

import re
from collections import Counter
from typing import Any

from longgen.scoring.answer_types.bullets import BulletsAnswer, read_bullets
from longgen.scoring.answer_types.free_text import LongAnswer
from longgen.scoring.markup import plain
from longgen.scoring.remarks import FALSITY, is_courtesy
from longgen.scoring.result import UNPARSED, Score
from longgen.scoring.values import is_in_doubt, quoted_terms, words

_INTRODUCTION = re.compile(r"\W*(?:(?:sure|certainly)\W+)?(?:here|below) (?:is|are) [^:]*:\W*", re.I)
_NO_MORE = re.compile(r"\W*no other (?:document|sentence)s? (?:mention|name|refer)\w*[^.]{0,60}\.?\W*", re.I)
_CONFIDENCE = re.compile(r"\W*confidence\W+\w+\W*", re.I)
_LONGEST_FRAMING = 200


def _says_nothing(line: str) -> bool:
    """Return whether a line only introduces the bullets, closes the reply, or says that there are no more."""
    is_introduction = _INTRODUCTION.fullmatch(line) and not is_in_doubt(line)
    is_framing = is_introduction or _NO_MORE.fullmatch(line) or _CONFIDENCE.fullmatch(line) or is_courtesy(line)
    return bool(is_framing) and len(line) <= _LONGEST_FRAMING and not FALSITY.search(line)


def _quotes(text: str) -> Counter[tuple[tuple[str, ...], frozenset[int]]]:
    """Return each bullet's words and citations. Any other line that says something counts as a wrong one."""
    lines = (line for line in text.splitlines() if words(line))
    found = (quote for line in lines for quote in read_bullets(line) or [(line, set())] * (not _says_nothing(line)))
    return Counter((quoted_terms(plain(quote)), frozenset(cited)) for quote, cited in found)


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
        right = (said & wanted).total()
        recall = right / wanted.total()
        return Score(recall if said <= wanted else 0.0, "ok", right / said.total(), recall)

    def item_key(self, item: Any) -> str:
        return self.write([item]) if isinstance(item, dict) else super().item_key(item)

    def substrings(self, gold: Any) -> list[str]:
        return super().substrings(gold) if gold is None else [quote["text"] for quote in gold]
