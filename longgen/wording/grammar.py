"""Parses phrasings back out of a text: finds its statements and the values in their slots.

This is all that a re-solver shares with a generator.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache, partial

from stringzilla import find

from longgen.core.errors import InputError
from longgen.wording.groups import Groups
from longgen.wording.locale import ENGLISH
from longgen.wording.phrasing import Phrasing, sentence_case

_LOWER_CASE_WORD = r"[^\W\d_A-Z](?:[^\W\d_A-Z]|[\u0300-\u036f])*"
_NOUN = rf"{_LOWER_CASE_WORD}(?:-{_LOWER_CASE_WORD})*"
_NOUN_GROUPS = ("nouns", "units", "events")
THING = rf"[Tt]he [^\s.,;:\"]+ {_NOUN}"
PARTY = rf"{THING}|[A-Z][a-z]+ [A-Z][a-z]+"
DATE = r"\d{1,2} [A-Z][a-z]+ \d{4}"
CODE = r"[A-Z]{1,2}-\d{3,4}"
SLOTS = {
    "item": THING,
    "other": THING,
    "who": PARTY,
    "whom": PARTY,
    "date": DATE,
    "code": CODE,
    "number": r"\d+",
    "value": rf"{DATE}|{CODE}|\$?\d+(?:[,.]\d+)*%?",
}
"""What the common slots hold. Any other slot holds a word of the pools named after it, or else any text."""

_ANY_TEXT = r"[^\n]+"
_LOOK_BACK = {"say": 400, "ask": 8000, "note": 8000}


@dataclass(slots=True)
class Statement:
    """A phrasing that was found in a text. `statement["item"]` is short for `statement.slots["item"]`.

    Attributes:
        kind: The name of its group, without `say_`, `ask_` or `__variant`. A note keeps its `note_`.
        start: The offset of its first character in the text.
        end: The offset just after its last character.
        slots: The value in each of its slots.
        phrasing: The template that it matched.
        only_phrasing: Whether its group has no other phrasing, so that it serves both sides of the holdout.
        document: The number of the document that it lies in, counted from 1 in the prompt's order.
    """

    kind: str
    start: int
    end: int
    slots: dict[str, str]
    phrasing: str
    only_phrasing: bool = False
    document: int = 0

    def __getitem__(self, slot: str) -> str:
        return self.slots[slot]


def _one_byte_each(text: str) -> bytes:
    """Return a text with `?` for each character beyond Latin-1. It has the same offsets, and is faster to search."""
    return text.encode("latin-1", "replace")


class _Matcher:
    """Finds a phrasing by its longest literal, then matches outwards from there."""

    def __init__(self, group: str, phrasing: Phrasing, patterns: Mapping[str, str], alone: bool) -> None:
        role, _, kind = group.partition("_")
        self.kind = group if role == "note" else kind.partition("__")[0]
        self.look_back, self.phrasing, self.alone = _LOOK_BACK[role], phrasing, alone
        for one, between, other in zip(phrasing.slots, phrasing.literals[1:], phrasing.slots[1:], strict=False):
            if not between and patterns[one] == patterns[other] == _ANY_TEXT:
                raise InputError(
                    f"The group '{group}' has the phrasing {phrasing.source!r:.80}, in which nothing shows where "
                    f"'{one}' ends and '{other}' starts. Put words between the two slots."
                )
        literals = [sentence_case(phrasing.literals[0]), *phrasing.literals[1:]]
        at = max(range(len(literals)), key=lambda n: len(literals[n]))
        # A slot that occurs again has a group with another name, and must have the same value there.
        names = [f"{slot}__{n}" if slot in phrasing.slots[:n] else slot for n, slot in enumerate(phrasing.slots)]
        self.repeats = {name: slot for name, slot in zip(names, phrasing.slots, strict=True) if name != slot}
        self.opening_slot = None if literals[0] else phrasing.slots[0]
        parts = [
            f"{re.escape(literal)}(?P<{name}>{patterns[slot]})"
            for literal, name, slot in zip(literals, names, phrasing.slots, strict=False)
        ]
        left = "".join(parts[:at]) + r"\Z"
        self.anchor = _one_byte_each(literals[at])
        # `re` skips quickly to the character that a pattern opens with, but tries every place if that is a lookahead.
        self.left = re.compile(left if literals[0] else rf"[^a-z\s](?<=(?={left}).)") if at else None
        self.right = re.compile("".join(parts[at:]) + re.escape(literals[-1]))

    def match(self, text: str, at: int) -> Statement | None:
        """Return the phrasing whose longest literal is at this place in a text, if it is there."""
        if not (right := self.right.match(text, at)):
            return None
        if not (left := self.left.search(text, max(at - self.look_back, 0), at) if self.left else right):
            return None
        slots = left.groupdict() | right.groupdict()
        if self.opening_slot and slots[self.opening_slot].startswith("The "):
            slots[self.opening_slot] = "t" + slots[self.opening_slot][1:]
        if self.repeats and any(slots.pop(name) != slots[slot] for name, slot in self.repeats.items()):
            return None
        return Statement(self.kind, left.start(), right.end(), slots, self.phrasing.source, self.alone)


def _any_noun(groups: Groups) -> str:
    """Return a pattern for any lower-case word, or a listed noun that has capitals, spaces or apostrophes."""
    listed = {noun for name in _NOUN_GROUPS if name in groups.names() for noun in groups.texts(name)}
    others = sorted((noun for noun in listed if not re.fullmatch(_NOUN, noun)), key=lambda noun: (-len(noun), noun))
    return f"(?:{'|'.join([*map(re.escape, others), _NOUN])})"


class Grammar:
    """Finds a task's phrasings in text.

    Groups named `say_*` are statements, `ask_*` are parts of questions, and `note_*` are steps of worked answers.

    Args:
        groups: The task's wording.
        slots: Regular expressions for the task's own slots.
        note_slots: Those that differ in its notes.
    """

    def __init__(self, groups: Groups, slots: Mapping[str, str], note_slots: Mapping[str, str]) -> None:
        self.groups = groups
        self._slots, self._note_slots = {**SLOTS, **slots}, note_slots
        self._statements = self._matchers("say_", self._slots)
        self.questions = lru_cache(64)(partial(self._scan, self._matchers("ask_", self._slots)))
        """Gives the `ask_*` phrasings in a text, in order."""

    @cached_property
    def _notes(self) -> list[_Matcher]:
        return self._matchers("note_", {**self._slots, **self._note_slots})

    def _matchers(self, prefix: str, slots: Mapping[str, str]) -> list[_Matcher]:
        groups, noun, matchers = self.groups, _any_noun(self.groups), []
        patterns = {slot: pattern.replace(_NOUN, noun) for slot, pattern in slots.items()}
        for name in (name for name in groups.names() if name.startswith(prefix)):
            for phrasing in (groups.parse(name, text) for text in groups.texts(name)):
                patterns |= {slot: self._any_word(slot) for slot in phrasing.slots if slot not in patterns}
                matchers.append(_Matcher(name, phrasing, patterns, len(groups.texts(name)) == 1))
        return matchers

    def _any_word(self, slot: str) -> str:
        """Return a pattern for the words of the pools that are named after a slot, or with none, for any text."""
        pools = [group for group in self.groups.names() if group.split("_")[0] == slot]
        words = sorted({word for pool in pools for word in self.groups.texts(pool)}, key=len)
        return "|".join(map(re.escape, reversed(words))) or _ANY_TEXT

    def statements(self, text: str) -> list[Statement]:
        """Return the `say_*` phrasings in a text, in order."""
        return self._scan(self._statements, text)

    def steps(self, text: str) -> list[Statement]:
        """Return the `say_*` phrasings that a step of a worked answer quotes, and the `note_*` ones after them."""
        quoted = self.statements(text)
        return quoted + self._scan(self._notes, text[quoted[-1].end if quoted else 0 :])

    def _scan(self, matchers: Sequence[_Matcher], text: str) -> list[Statement]:
        """Return the matches in order. Where one lies within another, only the longer is kept."""
        searched, found = _one_byte_each(text), []
        for matcher in matchers:
            at = -1
            while at + 1 < len(searched) and (at := find(searched, matcher.anchor, at + 1)) >= 0:
                if statement := matcher.match(text, at):
                    found.append(statement)
        kept: list[Statement] = []
        for statement in sorted(found, key=lambda s: (s.start, -s.end)):
            if not kept or statement.start >= kept[-1].end:
                kept.append(statement)
        return kept


_MONTH_NUMBERS = {name[:3].lower(): n for n, name in enumerate(ENGLISH.months, 1)}


@lru_cache(maxsize=8192)
def read_day(text: str) -> int:
    """Parse a date such as `10 April 2023` into a day's ordinal."""
    day, month, year = text.split(" ")
    return date(int(year), _MONTH_NUMBERS[month[:3].lower()], int(day)).toordinal()
