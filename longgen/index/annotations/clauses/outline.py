"""Finds a document's numbered sections among all the numbers that look like the start of one."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import regex

from longgen.wording.clause_patterns import ClausePatterns

Key = tuple[int, ...]
"""A section's number in parts, which sort in reading order. `IV` and `4.0` are (4,), and `4.B` is (4, 102)."""

ROMAN = r"(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX])\b"
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}
FIRST_LETTER = 101
_SHORTEST_TEXT = 80
"""A number with less text after it may be a line in a table of contents."""
_WEIGHT_OF_TEXT = 1000
_CONTENTS_LINE = regex.compile(r"[^\n.]{0,120}(?:\.\w[^\n.]{0,60}){0,3}\.(?: ?\.){4}")
"""A heading with dots that lead to its page's number."""


class Label(NamedTuple):
    """A number that may open a section.

    Attributes:
        start: Where it starts, with its word if it has one, such as `Article`.
        end: Where the text after it starts.
        number: As written, without a last full stop.
        key: Its parts.
        style: How a number of one part is written. A document's own have one style. It is "" for other numbers.
    """

    start: int
    end: int
    number: str
    key: Key
    style: str


@dataclass(slots=True, eq=False)
class Section:
    """A numbered section.

    Attributes:
        label: Its number.
        end: Where the next section starts, which may be its own first subsection.
        is_sure: Whether it starts and ends there on any reading.
    """

    label: Label
    end: int
    is_sure: bool = True

    def holds(self, key: Key) -> bool:
        """Return whether a number is this section's, or that of one below it."""
        return key[: len(self.label.key)] == self.label.key


def key_of(number: str) -> Key:
    """Return the parts of a section's number."""
    first, *rest = number.removesuffix(".0").split(".")
    digits = [_ROMAN_DIGITS.get(letter, 0) for letter in first]
    top = int(first) if first.isdigit() else sum(-a if a < b else a for a, b in pairwise([*digits, 0]))
    return top, *(int(part) if part.isdigit() else ord(part) - ord("A") + FIRST_LETTER for part in rest)


@cache
def _label_patterns(words: ClausePatterns) -> tuple[regex.Pattern[str], ...]:
    number = rf"[1-9]\d?(?:\.[A-Z](?=\.)|(?:\.\d{{1,3}}){{0,4}})|{ROMAN}"
    start = r"(?=[1-9IVX])(?<![^\s*_§])"  # the lookahead only makes the search faster
    space = r"(\s+|(?<=\d\.)(?=\p{Lu}\p{Ll}{2}))"  # as in `1.Definitions`, it may be missing
    return (
        regex.compile(rf"{start}({number})(\.?)[*_]*(?::|[ \t]+[-–—])?{space}[*_#\s]*(?=[\p{{Lu}}\"“„«\[(])"),
        regex.compile(rf"(?r)(?<!\w){words.section}\s*"),
        regex.compile(rf"(?r)(?:,|\b(?:{words.joiner}|{words.through}|{words.part}))\s+"),
    )


def find_labels(text: str, words: ClausePatterns) -> list[Label]:
    """Return the numbers that may open a section, at the start of a line or in the middle of one."""
    numbered, word_before, list_before = _label_patterns(words)
    labels = []
    for match in numbered.finditer(text):
        number, stop, space = match.groups()
        word = word_before.match(text, max(match.start() - 40, 0), match.start())
        start = word.start() if word else match.start()
        lead = text[max(start - 80, 0) : start]
        before = lead.rstrip(" \t\r\n\xa0#*_>-")
        breaks = lead.count("\n", len(before)) if before else 2
        if not space:
            opens = breaks > 0
        elif word:
            opens = breaks > 1 or before[-1] in ".:" or (breaks > 0 and not before[-1].islower() and before[-1] != ",")
            # `Section 2 (Fees)` is a reference, and so is `Section 2 [Fees]` in the middle of a line.
            opens = opens and (text[match.end()] not in ("(" if breaks else "([") or "\n" in space)
        elif "." in number:
            opens = breaks > 1 or not list_before.match(lead)
        elif stop:
            opens = breaks > 0 or not before[-1].isalnum() or before[-1].isdigit()
        else:
            opens = breaks > 1 and number.isdigit() and "\n" not in space and text[match.end()].isupper()
        if opens and not _CONTENTS_LINE.match(text, match.end()):
            key = key_of(number)
            style = "" if "." in number else ("word " if word else "") + ("arabic" if number.isdigit() else "roman")
            labels.append(Label(start, match.end(), number, key, style))
    return labels


def _heaviest_runs(keys: Sequence[Key], weights: Sequence[int]) -> list[int]:
    """Return for each item the greatest weight of a run of rising keys that ends with it."""
    ends: list[Key] = []
    totals: list[int] = []
    found = []
    for key, weight in zip(keys, weights, strict=True):
        first = last = bisect_left(ends, key)
        found.append(total := weight + (totals[first - 1] if first else 0))
        while last < len(ends) and totals[last] <= total:
            last += 1
        if last > first or ends[first : first + 1] != [key]:
            ends[first:last], totals[first:last] = [key], [total]
    return found


def _best_labels(labels: Sequence[Label], weights: Sequence[int]) -> tuple[int, list[Label]]:
    """Return the greatest weight of a rising run of labels, and every label that is in such a run."""
    forward = _heaviest_runs([label.key for label in labels], weights)
    # The 1 at the end makes a section sort after its subsections, so the order is exactly reversed.
    backward = _heaviest_runs([(*(-part for part in label.key), 1) for label in reversed(labels)], weights[::-1])
    best = max(forward, default=0)
    through = zip(labels, forward, reversed(backward), weights, strict=True)
    return best, [label for label, ahead, behind, weight in through if ahead + behind - weight == best]


def follows(key: Key, earlier: Key) -> bool:
    """Return whether a number can come right after another, with none left out."""
    shared = next((n for n, (a, b) in enumerate(zip(key, earlier, strict=False)) if a != b), len(earlier))
    if shared >= len(key):
        return False
    opened = key[shared:] if shared == len(earlier) else key[shared + 1 :]
    is_next = shared == len(earlier) or key[shared] == earlier[shared] + 1
    return is_next and all(part in (1, FIRST_LETTER) for part in opened)


def main_labels(labels: Sequence[Label], length: int) -> list[Label]:
    """Return the labels of a text's main body: the rising run with the most text under it.

    That leaves out a table of contents, numbered lists, and exhibits that start their numbering again.
    """
    ends = [label.start for label in labels[1:]] + [length]
    weights = {
        label: _WEIGHT_OF_TEXT if end - label.end >= _SHORTEST_TEXT else 1
        for label, end in zip(labels, ends, strict=False)
    }
    runs = []
    for style in sorted({label.style for label in labels} - {""}) or [""]:
        alike = [label for label in labels if label.style in ("", style)]
        runs.append(_best_labels(alike, [weights[label] for label in alike]))
    heaviest = max(weight for weight, _ in runs)
    best = sorted({label for weight, run in runs if weight == heaviest for label in run})
    while len(best) > 1 and best[0].key == best[1].key and weights[best[0]] == 1:
        del best[0]  # the first line of a table of contents is as good a start as the first section's own
    return best


def find_sections(labels: Sequence[Label], length: int) -> list[Section]:
    """Return the sections of a text's main body."""
    best = main_labels(labels, length)
    sections = [Section(label, after.start) for label, after in pairwise(best)]
    sections += [Section(label, length, is_sure=False) for label in best[-1:]]  # exhibits and signatures may follow
    for earlier, section in pairwise(sections):
        if not follows(section.label.key, earlier.label.key):
            earlier.is_sure = section.is_sure = False
    # Where two runs are as good as each other, the labels that are not in both are out of order among them all.
    highest: Key = ()
    for section in sections:
        section.is_sure &= section.label.key > highest
        highest = max(highest, section.label.key)
    lowest: Key = (FIRST_LETTER,)
    is_next_in_order = True
    for section in reversed(sections):
        is_in_order = section.label.key < lowest
        section.is_sure &= is_in_order and is_next_in_order
        lowest, is_next_in_order = min(lowest, section.label.key), is_in_order
    return sections
