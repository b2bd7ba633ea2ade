"""Compiles a scenario's frames and topics to format strings.

Choosing among alternatives is the slow part of writing filler. So a frame or topic has a fixed number of renderings,
which are made from fixed seeds when they are first needed and then cached. Only the names are filled in for each
document.
"""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from longgen.core.errors import InputError, nearest
from longgen.core.sampling import pick
from longgen.core.seeding import stable_hash
from longgen.wording.phrasing import parse_phrasing, sentence_case

RENDERINGS = 64
CUT = "\x1f"
"""Follows each sentence that a statement may be inserted after."""

_CHOICE = re.compile(r"\[([^\[\]\n]*\|[^\[\]\n]*)\]")
_TOPIC_SLOTS = ("subject", "person")
_SUBJECT, _CAPITAL_SUBJECT = "{0}", "{2}"
_NARRATOR, _LISTENERS = "{3}", ("{4}", "{5}")
_NAME_CHARACTERS = 12
# Openings that are safe to put in lower case, as a name is not.
_PLAIN_START = re.compile(
    r"[a-z{]|I\b|(?:The|An?|We|Our|My|They|Their|There|Most|Some|One|Two|Each|Every|Nearly|People|Nobody"
    r"|Is|Are|Was|Were|Do|Does|Did|Has|Have|Can|Could|Would|How|What|Why|Where|When|Who|Any\w*)\b"
)


@dataclass(frozen=True)
class Frame:
    """A format string: numbered fields for the caller, then one for each pool. `[a|b]` is a choice."""

    pattern: str
    slots: int
    pools: list[list[str]]

    @cached_property
    def _parts(self) -> list[list[str]]:
        """The pattern as a run of choices, in which plain text is a choice of one."""
        parts = _CHOICE.split(self.pattern)
        return [part.split("|") if n % 2 else [part] for n, part in enumerate(parts) if part]

    @cached_property
    def _values(self) -> list[list[str]]:
        kept = [[f"{{{n}}}"] for n in range(self.slots)]
        return kept + [[value.replace("{", "{{").replace("}", "}}") for value in pool] for pool in self.pools]

    def choose(self, rng: random.Random) -> str:
        """Return a format string with every choice made, and with one value drawn per pool for the whole frame."""
        draw = rng.random
        chosen = "".join([part[int(draw() * len(part))] for part in self._parts])
        return chosen.format(*[pool[int(draw() * len(pool))] for pool in self._values])

    @cached_property
    def renderings(self) -> list[str]:
        """The frame's fixed set of renderings, each with its choices made."""
        rng = random.Random(stable_hash(self.pattern))
        return [self.choose(rng) for _ in range(RENDERINGS)]


def parse_frame(source: str, where: str, slots: Sequence[str], pools: Mapping[str, list[str]]) -> Frame:
    """Compile a template whose slots are either the caller's `slots` or the names of `pools`."""
    phrasing = parse_phrasing(source, where)
    names = list(dict.fromkeys([*slots, *phrasing.slots]))
    for name in names[len(slots) :]:
        if name not in pools:
            raise InputError(f"{where}: there is no slot '{name}' here. {nearest(name, [*slots, *pools])}")
    if re.search(r"[\x00-\x08\x0b-\x1f]", source):
        raise InputError(f"{where}: {source!r} holds a control character. Delete it.")
    # A rendering goes through `format` twice, so a brace that is meant as text is doubled twice.
    literals = [text.replace("{", "{{{{").replace("}", "}}}}") for text in phrasing.literals]
    fields = [f"{{{names.index(name)}}}" for name in phrasing.slots]
    pattern = "".join(text + slot for text, slot in zip(literals, [*fields, ""], strict=True))
    if re.search(r"\[[^\]\n]*\||\|[^\[\n]*\]", _CHOICE.sub("", pattern)):
        raise InputError(f"{where}: {source!r} has a choice left open or nested. Write each as [this|that].")
    return Frame(pattern, len(slots), [pools[name] for name in names[len(slots) :]])


@dataclass(frozen=True, slots=True)
class Rendering:
    """One rendering of a topic.

    Attributes:
        pattern: A format string with fields for the subject, a person, the capitalised subject, the narrator and two
            listeners. The last three are filled with the start of a line, including its newline.
        ends: The offsets at which the pattern can be cut after a statement.
        sizes: About how many characters the pattern has up to each of those, once it is filled.
        turn_to: A phrase that changes the subject in speech.
    """

    pattern: str
    ends: list[int]
    sizes: list[int]
    turn_to: str


class Speech(NamedTuple):
    """The connecting phrases that make a topic read like conversation."""

    turns_to: Sequence[Frame]
    acknowledgements: Sequence[Frame]
    before_statements: Sequence[Frame]
    before_questions: Sequence[Frame]


class Topic:
    """One topic: a statement, then more statements, questions, and remarks (`+ `) from a listener."""

    def __init__(self, source: str, where: str, pools: Mapping[str, list[str]], speech: Speech) -> None:
        lines = [line.strip() for line in source.splitlines() if line.strip()]
        if lines[0].endswith("?") or lines[0].startswith("+ ") or lines[-1].endswith("?"):
            raise InputError(
                f"{where}: the topic {lines[0]!r} starts with a question or remark, or ends with a question. "
                "Start and end it with a statement."
            )
        self._frame = parse_frame("\n".join(lines), where, _TOPIC_SLOTS, pools)
        self._speech = speech
        self.rendering = cache(self._render)
        """Gives one of the topic's fixed renderings by its number, as speech or as prose."""

    def _render(self, number: int, spoken: bool) -> Rendering:
        """Render the topic. In prose, the questions are left out and one author says the rest."""
        rng = random.Random(stable_hash(self._frame.pattern) + 2 * number + spoken)
        pattern, ends, sizes, speaker = "", [], [], _NARRATOR
        for line in self._frame.choose(rng).split("\n"):
            asks, remark = line.endswith("?"), line.startswith("+ ")
            if asks and not spoken:
                continue
            line = line.removeprefix("+ ")
            new_turn = asks or remark or speaker != _NARRATOR
            chatty = spoken and new_turn and rng.random() < 0.55
            acknowledges = chatty and speaker == _NARRATOR and rng.random() < 0.5
            if chatty and not acknowledges and _PLAIN_START.match(line):
                leads = self._speech.before_questions if asks else self._speech.before_statements
                start = line[0] if re.match(r"I\b", line) else line[0].lower()
                line = f"{pick(rng, pick(rng, leads).renderings)}, {start}{line[1:]}"
            line = sentence_case(line)
            if line.startswith(_SUBJECT):
                line = _CAPITAL_SUBJECT + line.removeprefix(_SUBJECT)
            previous, speaker = speaker, pick(rng, _LISTENERS) if spoken and (asks or remark) else _NARRATOR
            if speaker != previous:
                pattern += speaker
                if acknowledges:
                    pattern += f"{pick(rng, pick(rng, self._speech.acknowledgements).renderings)} "
            elif pattern:
                pattern += " "
            pattern += line
            if not asks:
                pattern += CUT
                ends.append(len(pattern))
                sizes.append(len(pattern) + _NAME_CHARACTERS * pattern.count("{"))
        turn_to = f"{pick(rng, pick(rng, self._speech.turns_to).renderings).format()} " if rng.random() < 0.7 else ""
        return Rendering(pattern, ends, sizes, turn_to)
