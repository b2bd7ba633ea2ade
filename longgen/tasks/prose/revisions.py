"""Chooses which revisions of a work a row shows, and the same whole sections of each."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, pairwise
from random import Random

import numpy as np
import regex
from numpy.typing import NDArray

from longgen.core.documents import OMISSION, Passage
from longgen.core.sampling import pick, shuffled
from longgen.core.segments import Segment, find_paragraphs
from longgen.tasks.base.markers import GAP
from longgen.tasks.real_text.excerpts import part_of

_LINK = regex.compile(r"\]\([^)\s]*(?: [^)]*)?\)|https?://\S+")
_NUMBERING = regex.compile(r"(?m)^[\s#>*+-]*(?:(?:\d+(?:\.\d+)*|\p{L}|[ivx]+)[.)]\s+|\d+(?:\.\d+)+\s+)?")
_NOT_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_REFERENCE = regex.compile(r"(?<=\b\p{Lu}\p{Ll}+)(?: (?:\p{Lu}|\d{1,2})\b)+")
_ITEM_IN_SENTENCE = regex.compile(r"\((?:[ivx]+|\p{L}|\d{1,2})\)")
_FEWEST_REVISIONS = 3
_ALIKE_SPELLINGS = 0.8


@lru_cache(maxsize=4096)
def wording_key(text: str, *, keep_case: bool = False) -> str:
    """Return what stays of a text when links, numbering, punctuation, spacing and letter case are ignored."""
    key = _NOT_WORDS.sub(" ", _NUMBERING.sub("", _LINK.sub(" ", text))).strip()
    return key if keep_case else key.lower()


def is_minor_change(one: str, other: str) -> bool:
    """Return whether two texts differ only in spelling, numbering and references, as in "Section T" for "Section R"."""
    keys = (wording_key(_ITEM_IN_SENTENCE.sub("", text), keep_case=True) for text in (one, other))
    ours, theirs = (_REFERENCE.sub("", key).lower().split() for key in keys)
    edits = (edit for edit in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes() if edit[0] != "equal")
    pairs = (("".join(ours[a:b]), "".join(theirs[c:d])) for _, a, b, c, d in edits)
    return all(old.isalpha() and SequenceMatcher(None, old, new).ratio() >= _ALIKE_SPELLINGS for old, new in pairs)


@dataclass(frozen=True, slots=True)
class Section:
    """A heading with the text up to the next one. `wording` is the `wording_key` of them both."""

    heading: str
    passage: Passage
    wording: str


def _heading_mark(heading: str) -> str:
    """Return a heading's leading `#` signs, or the character that underlines it."""
    return heading[-1] if "\n" in heading else heading[: len(heading) - len(heading.lstrip("#"))]


class Revision:
    """One dated revision. `sections` holds those whose heading occurs once, by the heading's `wording_key`.

    A section that a passage was cut from is left out, since it would seem to have changed where it did not.
    """

    def __init__(self, passage: Passage, starts: Sequence[Segment]) -> None:
        self.passage, self.date = passage, passage.date or ""
        edges = [*(start.start for start in starts), len(passage.text)]
        found = defaultdict(list)
        for start, end in zip(starts, edges[1:], strict=True):
            heading, part = passage.text[start.start : start.end], part_of(passage, start.start, end)
            found[wording_key(heading)].append(
                Section(heading if start.type == "heading" else "", part, wording_key(part.text))
            )
        self.sections = {
            name: first
            for name, (first, *others) in found.items()
            if name and not others and OMISSION not in first.passage.text
        }
        self._wording = " ".join(section.wording for own in found.values() for section in own)

    def parents(self, shown: Collection[str]) -> list[str]:
        """Return the sections that seem to have subsections when only some are shown."""
        marks = [(name, _heading_mark(own.heading)) for name, own in self.sections.items() if name in shown]
        return [name for (name, mark), (_, following) in pairwise(marks) if not mark.startswith(following)]

    def has(self, sentence: str) -> bool:
        """Return whether any section has a sentence, whether or not a row shows that section."""
        return wording_key(sentence) in self._wording


def read_revisions(passages: Sequence[Passage]) -> list[Revision]:
    """Return a work's revisions, oldest first. Those without a date of their own cannot be ordered, and are left out.

    Sections start at headings. In a work without them, they start at the paragraphs that no revision changed.
    """
    dates = Counter(passage.date for passage in passages)
    dated = sorted((own for own in passages if own.date and dates[own.date] == 1), key=lambda own: own.date or "")
    segments = [find_paragraphs(passage.text) for passage in dated]
    starts = [[segment for segment in own if segment.type == "heading"] for own in segments]
    if dated and min(map(len, starts)) < 2:
        texts = [[passage.text[s.start : s.end] for s in own] for passage, own in zip(dated, segments, strict=True)]
        stable = set(texts[0]).intersection(*texts)
        starts = [
            [replace(s, type="paragraph") for s, text in zip(own, own_texts, strict=True) if text in stable]
            for own, own_texts in zip(segments, texts, strict=True)
        ]
    return [Revision(passage, own) for passage, own in zip(dated, starts, strict=True)]


def _distinct(revisions: Sequence[Revision], names: Sequence[str]) -> list[Revision]:
    """Return the revisions that have all these sections and changed any of them."""
    having = [revision for revision in revisions if all(name in revision.sections for name in names)]
    return [next(own) for _, own in groupby(having, lambda revision: [revision.sections[n].wording for n in names])]


def choose_sections(
    rng: Random, revisions: Sequence[Revision], wanted: int, budget: int
) -> tuple[list[Revision], list[str]]:
    """Return up to `wanted` revisions that differ, and the names of the sections to show, within `budget` tokens.

    Sections that changed are added first, as long as they leave enough revisions that have them all.
    """

    def size(name: str) -> int:
        parts = (own.sections[name].passage.tokens for own in revisions if name in own.sections)
        return max(int(tokens[-1]) for tokens in parts if tokens is not None) + 2

    def priority(name: str) -> float:
        return (len(_distinct(revisions, [name])) - 1) / math.sqrt(size(name)) * rng.random() ** 2

    pivot = pick(rng, revisions)
    names: list[str] = []
    shown: list[Revision] = []
    tokens = 60  # a header
    for name in sorted(shuffled(rng, list(pivot.sections)), key=priority, reverse=True):
        distinct = _distinct(revisions, [*names, name])
        count = min(len(distinct), wanted)
        if count >= min(len(shown), wanted) and (tokens + size(name)) * max(count, _FEWEST_REVISIONS) <= budget:
            names, shown, tokens = [*names, name], distinct, tokens + size(name)
    kept = sorted(shuffled(rng, shown)[:wanted], key=lambda revision: revision.date)
    return (kept, names) if len(kept) >= _FEWEST_REVISIONS else ([], [])


def join_sections(title: str, revision: Revision, names: Collection[str]) -> tuple[Passage, dict[str, tuple[int, int]]]:
    """Return some sections of a revision as one passage, in the revision's own order, and where each lies in it."""
    text, spans = "", {}
    cuts: list[NDArray[np.int64]] = []
    tokens: list[NDArray[np.int64]] = []
    for name, section in revision.sections.items():
        if name in names:
            assert section.passage.tokens is not None
            text += GAP * bool(text)
            spans[name] = len(text), len(text) + len(section.passage.text)
            cuts.append(section.passage.cuts + len(text))
            tokens.append(section.passage.tokens + (tokens[-1][-1] + 2 if tokens else 0))
            text += section.passage.text
    return replace(
        revision.passage, title=title, text=text, cuts=np.concatenate(cuts), tokens=np.concatenate(tokens)
    ), spans
