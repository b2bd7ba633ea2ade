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
class Topic:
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


def _topics(answers: Sequence[Answered], layout: Layout, end: int) -> list[Topic]:
    topics: list[Topic] = []
    for number, (question, _, _, evidence) in enumerate(answers):
        last = max((layout.locate(place)[-1][2] for place in evidence), default=end)
        needed = [end] if question.after is None else [layout.locate(block)[-1][2] for block in question.after]
        document = layout.document_number(holder_of(evidence[0])) if evidence else 0
        if not (question.follows and topics):
            topics.append(Topic([], 0, 0, document))
        topic = topics[-1]
        topic.numbers.append(number)
        topic.evidence_end, topic.earliest = max(topic.evidence_end, last), max(topic.earliest, last, *needed)
    return topics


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
) -> list[Topic]:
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
        return [Topic([number], 0, 0, 0, end) for number in range(len(answers))]
    topics, stops = _topics(answers, layout, end), _possible_stops(answers, layout, breaks, end)
    soonest = []
    for topic in topics:
        distance = far * end * (rng.random() >= _NEAR_THEIR_EVIDENCE)
        soonest.append(stops[bisect_left(stops, min(max(topic.earliest, topic.evidence_end + distance), end))])
    last_needed = max(soonest)  # text that no question needs comes with that before it, and not by itself
    soonest = [end if first == last_needed else first for first in soonest]
    topics[-1].stop = end
    for n, (topic, following) in enumerate(pairwise(topics)):
        if block := answers[topic.numbers[0]].question.before:
            topic.stop = layout.ends[bisect_left(layout.ends, layout.locate(block)[0][1]) - 1]
            following.stop = following.stop or soonest[n + 1]
    cuts = {topic.stop for topic in topics if topic.stop}
    for n in shuffled(rng, range(len(topics))):
        is_apart = all(abs(soonest[n] - cut) >= _SHORTEST_STRETCH * end for cut in (0, *cuts))
        if len(cuts) <= most and is_apart and not topics[n].stop:
            topics[n].stop = soonest[n]
            cuts.add(soonest[n])
    for topic, first in zip(topics, soonest, strict=True):
        later, luck, place = sorted(cut for cut in cuts if cut >= first), rng.random(), rng.random()
        topic.stop = topic.stop or later[0 if luck < _AT_THE_FIRST_CHANCE else int(place * len(later))]
    before = {cut: earlier for earlier, cut in pairwise([-1, *sorted(cuts)])}

    def turn(topic: Topic) -> tuple[object, ...]:
        is_new, question = topic.earliest > before[topic.stop], answers[topic.numbers[0]].question
        return topic.stop, bool(question.before), not question.is_repeated, not is_new, topic.document

    return [*sorted(topics[:-1], key=turn), topics[-1]]
