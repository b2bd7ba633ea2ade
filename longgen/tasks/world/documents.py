"""Simulates filler documents: everyday conversations and paperwork that never affect an answer."""

import random
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

import numpy as np

from longgen.core.documents import Passage
from longgen.core.errors import InputError
from longgen.tasks.world.scenario import DocumentForm, Scenario
from longgen.tasks.world.threads import CUT, RENDERINGS, Frame, Topic
from longgen.wording.phrasing import sentence_case

_CHARACTERS_PER_TOKEN = 4.2
_SHORTEST_FRAMED = 420  # a shorter document is an extract, with no opening or closing
_SHORTEST_TOPIC = 160
_CLOCK = "\x1e"
_CLOCK_CHARACTERS = 24  # a time is short, but most of its characters are tokens
_MINUTES = [f"{minute // 60:02}:{minute % 60:02}" for minute in range(24 * 60)]

_Draw = Callable[[], float]


def _fill_clocks(text: str, draw: _Draw) -> str:
    """Give each clock in a text a later time than the one before."""
    first, *rest = text.split(_CLOCK)
    minute = 420 + int(draw() * 540)
    parts = [first]
    for part in rest:
        minute += 1 + int(draw() * 4)
        parts += (_MINUTES[minute % len(_MINUTES)], part)
    return "".join(parts)


def _render_frame(frames: Sequence[Frame], cast: Sequence[str], draw: _Draw) -> str:
    return frames[int(draw() * len(frames))].renderings[int(draw() * RENDERINGS)].format(*cast)


def _line_starts(form: DocumentForm, speakers: Sequence[str]) -> list[str]:
    if form.turn:
        return [f"\n{form.turn.renderings[0].format(name, _CLOCK)} " for name in speakers]
    start = f"{form.paragraph.renderings[0].format(speakers[0], _CLOCK)} " if form.paragraph else ""
    return [f"\n\n{start}"] * len(speakers)


def _write(
    form: DocumentForm, deck: list[Topic], people: Sequence[str], subjects: Sequence[str], room: float, draw: _Draw
) -> Passage:
    """Write one document of about `room` characters, taking topics from the deck in rotation."""
    *speakers, absent = people
    host, guest = speakers[:2]
    cast = (host, guest, host.partition(" ")[0], guest.partition(" ")[0], subjects[0], _CLOCK)
    spoken = form.turn is not None
    opening = closing = ""
    if room >= _SHORTEST_FRAMED:
        opening = _render_frame(form.openings, cast, draw)
        closing = ("\n" if spoken else "\n\n") + _render_frame(form.closings, cast, draw)
    starts = _line_starts(form, speakers) * 2
    room -= len(opening) + len(closing)
    parts = [opening]
    halfway, narrator = room / 2, 1
    while len(parts) == 1 or room >= _SHORTEST_TOPIC:
        # Of the topics that have waited longest, any may come next.
        topic = deck.pop(int(draw() * len(deck) / 5))
        deck.append(topic)
        rendering = topic.rendering(int(draw() * RENDERINGS), spoken)
        subject = subjects[room < halfway]
        last = max(bisect_right(rendering.sizes, room) - 1, 0)
        said = rendering.pattern[: rendering.ends[last]].format(
            subject, absent, sentence_case(subject), *starts[narrator : narrator + 3]
        )
        parts.append(starts[narrator] + (rendering.turn_to if spoken and len(parts) > 1 else "") + said)
        room -= len(parts[-1]) + _CLOCK_CHARACTERS * parts[-1].count(_CLOCK)
        narrator = (narrator + 1 + int(draw() * 2)) % 3
    parts.append(closing)
    text = "".join(parts).strip("\n").removesuffix(CUT)
    pieces = (_fill_clocks(text, draw) if _CLOCK in text else text).split(CUT)
    cuts = np.array(list(accumulate(map(len, pieces))), np.int64)
    return Passage(sentence_case(_render_frame([form.title], cast, draw)), "".join(pieces), cuts)


def _sample(items: Sequence[str], count: int, draw: _Draw) -> list[str]:
    """Return `count` items, all different if there are enough. This is cheaper than `random.sample`."""
    size = len(items)
    place, stride = int(draw() * size), (size - 1) // (count - 1) or 1
    return [items[(place := place + 1 + int(draw() * stride)) % size] for _ in range(count)]


def simulate(
    scenario: Scenario,
    rng: random.Random,
    people: Sequence[str],
    subjects: Sequence[str],
    *,
    tokens: int,
    dialogue: bool = False,
    absent: Sequence[str] = (),
) -> Iterator[Passage]:
    """Yield documents without end, each between about half of `tokens` and all of it.

    With `dialogue`, every line reads `First Last: what they say`. Apart from the last, a passage's cuts lie
    only where one more statement could follow. People in `absent` are mentioned but never speak.
    """
    forms = [form for form in scenario.forms if form.is_dialogue or not dialogue]
    if not forms:
        raise InputError(
            f"scenarios/{scenario.name}.yaml has no dialogue, which this task needs. "
            "Give it a form with the layout 'meeting' or 'call'."
        )
    decks = {}
    for groups in dict.fromkeys(form.groups for form in forms):
        decks[groups] = [topic for group in groups for topic in scenario.topics[group]]
        rng.shuffle(decks[groups])
    draw = rng.random
    while True:
        form = forms[int(draw() * len(forms))]
        room = tokens * _CHARACTERS_PER_TOKEN * (0.6 + 0.4 * draw())
        about = _sample(subjects, 2, draw)
        if draw() < 0.6:
            about[1] = about[0]
        cast = _sample(people, 4, draw)
        if absent and draw() < 0.7:
            cast[-1] = absent[int(draw() * len(absent))]
        yield _write(form, decks[form.groups], cast, about, room, draw)
