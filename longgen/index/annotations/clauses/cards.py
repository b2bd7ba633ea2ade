"""A card is one question that a document allows, with its answer and its evidence, but not yet in words."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from longgen.core.spacing import on_one_line
from longgen.index.annotations.clauses.outline import Section
from longgen.index.annotations.clauses.structure import Structure

FORMS = ("definition", "follow", "impact", "terms", "broken")
MOST_ITEMS = 10
"""The most terms, sections or values in an answer."""
_BLANK_TO_FILL_IN = re.compile(r"_{4,}(?: _+)*")
_LABEL_WORDS = 60
"""The characters after a label that are shown with it, so that it can be told from any other number."""


class Step(NamedTuple):
    """One thing that a document says on the way to an answer.

    Attributes:
        role: `defines`, `uses`, `refers`, `states`, `opens` or `lacks`.
        start: Where its words start.
        end: Where they end.
        section: The label of the section that they are in, such as `7.2` or `Article IV`, or "" if that is not sure.
        detail: The term, the value, or the label of the section that is referred to.
        heading: That section's heading, if it has one.
    """

    role: str
    start: int
    end: int
    section: str
    detail: str
    heading: str = ""


class Card(NamedTuple):
    """A question.

    Attributes:
        form: One of `FORMS`.
        ask: Its group of wording, without `ask_`.
        subject: The term or the heading that it names, if any.
        section: The label of the section that it is about, if any.
        gold: The answer, or None if there is none.
        steps: What the answer rests on, in the order in which to tell it.
        labels: The span and the name of each label that puts those steps in their sections. That of the section
            that the question names comes first.
        span: The part of the document that must be shown.
        wanted: For `follow`, what is asked for: `heading` or a kind of value.
        wording: For `definition`, where the words that define the term start.
        removed: For `broken`, the span of a section to take out. The steps and labels are placed in what is left.
    """

    form: str
    ask: str
    subject: str
    section: str
    gold: Any
    steps: list[Step]
    labels: list[tuple[int, int, str]]
    span: tuple[int, int]
    wanted: str = ""
    wording: int = 0
    removed: tuple[int, int] = (0, 0)

    def is_altered(self) -> bool:
        """Return whether the question is on a copy that lacks a section."""
        return self.removed[0] < self.removed[1]

    def shown(self, text: str) -> str:
        """Return the text that the question is on, given that of the document."""
        return text[: self.removed[0]] + text[self.removed[1] :] if self.is_altered() else text


def label_of(structure: Structure, section: Section | None) -> str:
    """Return a section's number, after the word that the document puts before it, if there is one."""
    if not section or not section.is_sure:
        return ""
    written = structure.text[section.label.start : section.label.end]
    return f"{written[: written.rindex(section.label.number)].strip().capitalize()} {section.label.number}".strip()


def with_cuts_marked(words: str) -> str:
    """Return a document's words on one line, with `…` at an end that is in the middle of a sentence."""
    is_open = not words.endswith((".", '."', ".”", ".)"))
    return "…" * words[0].islower() + _BLANK_TO_FILL_IN.sub("…", on_one_line(words)).rstrip(",;:") + "…" * is_open


def step_at(structure: Structure, role: str, span: tuple[int, int], section: Section | None, detail: str) -> Step:
    """Return the step of some words in a section."""
    heading = structure.heading(section) if section else None
    return Step(role, *span, label_of(structure, section), detail, heading[0] if heading else "")


def label_spans(structure: Structure, sections: Iterable[Section]) -> list[tuple[int, int, str]]:
    """Return the span of each section's label with its heading, or else with its first word, and the label."""

    def span(section: Section) -> tuple[int, int, str]:
        label, heading = section.label, structure.heading(section)
        first_word = structure.text[label.end : label.end + _LABEL_WORDS].split()[0]
        return label.start, heading[1] if heading else label.end + len(first_word), label_of(structure, section)

    return list(map(span, dict.fromkeys(sections)))


def span_of(structure: Structure, sections: Iterable[Section]) -> tuple[int, int]:
    """Return the span of some sections with all below them, and with the label that shows where the last one ends."""
    members = [member for section in sections for member in structure.family(section)]
    end = max(member.end for member in members) + _LABEL_WORDS
    return min(member.label.start for member in members), min(end, len(structure.text))
