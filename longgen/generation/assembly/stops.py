"""Chooses where in a row's text each of its questions is asked. A question never stands before what it needs."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from longgen.core.sampling import shuffled
from longgen.generation.assembly.written import Answered
from longgen.tasks.base.blocks import BaseBlock, Evidence
from longgen.tasks.base.citations import holder_of
from longgen.tasks.base.layout import Layout

_SHORTEST_STRETCH = 0.1
"""The least share of the text that lies between two chosen stops."""
_AT_THE_FIRST_CHANCE = 0.65
_NEAR_THEIR_EVIDENCE = 0.15


@dataclass(slots=True)
class QuestionRun:
    """A question with those that follow from it, which are asked together.

    Attributes:
        numbers: Their numbers in the draft.
        evidence_end: Where the last of their evidence ends.
        earliest: The first offset at which all that they need has been shown.
        document: The number of the document that the first is about.
        stop: Where they are asked.
    """

    numbers: list[int]
    evidence_end: int
    earliest: int
    document: int
    stop: int = 0


def _runs(answers: Sequence[Answered], layout: Layout, end: int) -> list[QuestionRun]:
    runs: list[QuestionRun] = []
    for number, (question, _, _, evidence) in enumerate(answers):
        last = max((layout.locate(place)[-1][2] for place in evidence), default=end)
        needed = [end] if question.after is None else [layout.locate(block)[-1][2] for block in question.after]
        document = layout.document_number(holder_of(evidence[0])) if evidence else 0
        if not (question.follows and runs):
            runs.append(QuestionRun([], 0, 0, document))
        run = runs[-1]
        run.numbers.append(number)
        run.evidence_end, run.earliest = max(run.evidence_end, last), max(run.earliest, last, *needed)
    return runs


def _possible_stops(answers: Sequence[Answered], layout: Layout, breaks: Sequence[Evidence], end: int) -> list[int]:
    """Return the ends of the documents, and the breaks between sections that are shown and split no evidence."""
    spans = [place[1:] for answered in answers for own in answered.evidence for place in layout.locate(own)]
    blocks = ((layout.places[at.within][0], at.start) for at in breaks if isinstance(at.within, BaseBlock))
    shown = (start + offset for (_, start, stop), offset in blocks if start + offset < stop)
    between = (at for at in shown if not any(first < at < last for first, last in spans))
    return sorted({*layout.ends[:-1], *between, end})


def plan_stops(
    answers: Sequence[Answered],
    layout: Layout,
    breaks: Sequence[Evidence],
    end: int,
    rng: Random,
    most: int,
    far: float,
) -> list[QuestionRun]:
    """Return a draft's questions in the order in which they are asked. Its last stays the last, after all the text.

    Args:
        answers: The questions.
        layout: Their documents.
        breaks: The places inside documents at which a question may stand.
        end: The offset at which the documents end.
        rng: Makes the choices.
        most: The most stops to choose before the end.
        far: The share of the text that should lie between most questions and their evidence.
    """
    if len(layout.messages) > 1:
        return [QuestionRun([number], 0, 0, 0, end) for number in range(len(answers))]
    runs, stops = _runs(answers, layout, end), _possible_stops(answers, layout, breaks, end)
    soonest = []
    for run in runs:
        distance = far * end * (rng.random() >= _NEAR_THEIR_EVIDENCE)
        soonest.append(stops[bisect_left(stops, min(max(run.earliest, run.evidence_end + distance), end))])
    last_needed = max(soonest)  # text that no question needs comes with that before it, and not by itself
    soonest = [end if first == last_needed else first for first in soonest]
    runs[-1].stop = end
    for n, (run, following) in enumerate(pairwise(runs)):
        if block := answers[run.numbers[0]].question.before:
            run.stop = layout.ends[bisect_left(layout.ends, layout.locate(block)[0][1]) - 1]
            following.stop = following.stop or soonest[n + 1]
    cuts = {run.stop for run in runs if run.stop}
    for n in shuffled(rng, range(len(runs))):
        is_apart = all(abs(soonest[n] - cut) >= _SHORTEST_STRETCH * end for cut in (0, *cuts))
        if len(cuts) <= most and is_apart and not runs[n].stop:
            runs[n].stop = soonest[n]
            cuts.add(soonest[n])
    for run, first in zip(runs, soonest, strict=True):
        later, luck, place = sorted(cut for cut in cuts if cut >= first), rng.random(), rng.random()
        run.stop = run.stop or later[0 if luck < _AT_THE_FIRST_CHANCE else int(place * len(later))]
    before = {cut: earlier for earlier, cut in pairwise([-1, *sorted(cuts)])}

    def turn(run: QuestionRun) -> tuple[object, ...]:
        is_new, question = run.earliest > before[run.stop], answers[run.numbers[0]].question
        return run.stop, bool(question.before), not question.is_repeated, not is_new, run.document

    return [*sorted(runs[:-1], key=turn), runs[-1]]
