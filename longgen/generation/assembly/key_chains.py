"""`hidden_question`: a chain of keys through the context leads to the real question, and others to decoys."""

import json
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random

from longgen.core.errors import Redraw
from longgen.core.row_format import TOKENS_AROUND_A_QUESTION
from longgen.core.sampling import pick, shuffled
from longgen.generation.assembly.interleaver import Interleaved, Interleaver, PlacedQuestion
from longgen.generation.assembly.splice import Splice, Stop
from longgen.generation.assembly.written import Written
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.layout import Layout, Place

_LINKS = 4
_LOOK_AHEAD = 2000
_BREAKS = [re.compile(pattern) for pattern in (r"(?<=\S)\n\n", r"(?<=\S)\n", r"(?<=[.!?]) |(?<=。)", r"(?<=\S) ")]
"""Where a line may be put, the best first."""


def _next_break(text: str, start: int) -> int:
    found = next(filter(None, (pattern.search(text, start, start + _LOOK_AHEAD) for pattern in _BREAKS)), None)
    return found.start() if found else len(text)


def _stop(splice: Splice, position: float, first: int, evidence: Sequence[Place]) -> Stop:
    """Return a break near a position from 0 to 1 in the text after offset `first`. It splits no evidence."""
    starts = [0, *accumulate(map(len, splice.source))]
    at = first + int(position * (starts[-1] - first))
    message = min(bisect_right(starts, at), len(splice.source)) - 1
    at = _next_break(splice.source[message], at - starts[message])
    while inside := [end for own, start, end in evidence if own == message and start < at < end]:
        at = _next_break(splice.source[message], max(inside))
    return message, at


def with_decoys(draft: Draft, others: Sequence[Draft]) -> Draft:
    """Return a draft that has one question, with the questions of other drafts as its decoys."""

    def questions(shown: Sequence[ShownDocument]) -> Sequence[Question]:
        [real], *decoys = (own(shown) if callable(own := one.questions) else own for one in (draft, *others))
        return [real, *(replace(real, text=decoy.text, is_decoy=True) for own in decoys for decoy in own)]

    is_late = callable(draft.questions)
    return replace(draft, questions=questions if is_late else questions([]))


class KeyChains(Interleaver):
    """Hides each of a draft's questions at the end of a chain, and asks for one of the chains."""

    kind = "hidden"

    def _real(self, each: Sequence[Written]) -> int:
        able = [n for n, written in enumerate(each) if not written.answers[0].question.is_decoy]
        return pick(Random(self._seed + 1), able)

    def tokens(self, reserve: int) -> int:
        replies = [self.trials[self._real(self.trials)].reply] if self.trials and not reserve else []
        questions = [json.dumps(own.asked, ensure_ascii=False) for own in self.trials]
        text = "\n".join([self.say(Random(0), "follow_keys", key=""), *questions, *replies])
        return self.tools.count_tokens(text) + TOKENS_AROUND_A_QUESTION[self.kind] * len(questions)

    def place(self, each: list[Written], layout: Layout, splice: Splice, rng: Random) -> Interleaved:
        if len({written.asked for written in each}) < 2:
            raise Redraw("a hidden question needs another, as a decoy")
        real, keys = self._real(each), [f"{key:08x}" for key in rng.sample(range(16**8), _LINKS * len(each))]
        chains = [[*keys[n :: len(each)], written.asked] for n, written in enumerate(each)]
        asking = self.say(rng, "follow_keys", key=chains[real][0])
        links = shuffled(rng, [(n, link) for n in range(len(each)) for link in range(_LINKS)])
        spans = [place for own in each for span in own.answers[0].evidence for place in layout.locate(span)]
        positions = ((n + rng.random()) / len(links) for n in range(len(links)))
        stops = sorted(_stop(splice, position, len(self.draft.intro), spans) for position in positions)
        followed = []
        for (n, link), stop in zip(links, stops, strict=True):
            splice.copy_to(stop)
            place = splice.paragraph(json.dumps({chains[n][link]: chains[n][link + 1]}, ensure_ascii=False))
            followed += [place] * (n == real)
        splice.copy_to(splice.end)
        if splice.source[-1]:
            splice.paragraph(self.tools.markers.end)
        last = each[real]._replace(asked=asking, spans=[(0, len(asking))], label="")
        drafted = [written.answers[0] for written in each]
        return Interleaved(self.kind, self.draft.intro, splice, [PlacedQuestion(each[real])], drafted, last, followed)
