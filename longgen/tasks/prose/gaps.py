"""The places in a text where a passage or a heading can be cut out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from sys import intern
from typing import NamedTuple

import regex
from xxhash import xxh3_64_intdigest

from longgen.core.seeding import stable_hash
from longgen.core.segments import find_paragraphs
from longgen.index.annotations.quotable import width
from longgen.scoring.values import words
from longgen.tasks.real_text.excerpts import Excerpt, Sentence

Joint = tuple[str, str]
"""The word before a cut and the word after it. Passages with one joint fit the same edges equally well."""

_BREAK = regex.compile(r"(?<=[\p{L}\p{M},]) (?=[\p{Ll}\p{Lo}])|(?<=[，、])(?!\s)|(?<=\p{Han}[的了和在是])(?=\p{Han})")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_SHORT_WORD = rf"(?<!\S)[\p{{Ll}}\p{{Lo}}\p{{M}}--{_UNSPACED}]{{1,4}}(?= )"
_BEFORE_A_CUT = regex.compile(rf"({_SHORT_WORD}) (?=[\p{{Ll}}\p{{Lo}}])|([，、的了])(?=[{_UNSPACED}])", regex.V1)
_AFTER_A_CUT = regex.compile(rf"(?<=[\p{{L}}\p{{M}},]) ({_SHORT_WORD})|(?<=[{_UNSPACED}])([的在和是])", regex.V1)
_HEADING = regex.compile(r"#* *([\p{L}\p{M}][\p{L}\p{M} ]*)(?=\n)")
_NUMBERED = regex.compile(r"\d|^(?:\p{L}|[IVX]+)[.)] ")
_SHORTEST_PARAGRAPH = 240
_EXCERPTS_KEPT = 4000
_kept: dict[object, "Cuts"] = {}


class Cut(NamedTuple):
    """Characters `start:end` of an excerpt, which could be taken out of it."""

    joint: Joint
    start: int
    end: int


def _breaks(text: str, sentence: Sentence, pattern: regex.Pattern[str]) -> dict[str, regex.Match[str]]:
    """Return the most central break in a sentence, outside any brackets, for each word that `pattern` captures."""
    start, end = sentence.start, sentence.end
    found = list(pattern.finditer(text, start + (end - start) // 8, end - (end - start) // 8))
    if "(" in sentence.text:
        found = [own for own in found if text.count("(", start, own.end()) == text.count(")", start, own.end())]
    found.sort(key=lambda own: -abs(2 * own.end() - start - end))
    return {own[own.lastindex] if own.lastindex else "": own for own in found}


class Cuts:
    """An excerpt's cuts. In each stretch, any of the starts pairs with any of the ends. Both are kept by their word."""

    def __init__(self, stretches: Sequence[tuple[dict[str, int], dict[str, int]]]) -> None:
        self._stretches = stretches

    def __iter__(self) -> Iterator[Cut]:
        for starts, ends in self._stretches:
            yield from (Cut(joint, starts[joint[0]], ends[joint[1]]) for joint in product(starts, ends))

    def with_joint(self, joint: Joint) -> list[tuple[int, int]]:
        """Return the start and the end of the cuts with one joint, without any that overlaps the one before it.

        Two options that shared words in this way would both be known to be wrong.
        """
        (first, last), spans = joint, [(0, 0)]
        for starts, ends in self._stretches:
            if first in starts and last in ends and starts[first] >= spans[-1][1]:
                spans.append((starts[first], ends[last]))
        return spans[1:]


def passage_cuts(excerpt: Excerpt, *, any_joint: bool) -> Cuts:
    """Return cuts from the middle of one sentence to the middle of the next, between short words.

    That leaves one option which continues both sentences, however alike in topic the others are. With `any_joint`,
    each pair of sentences has one cut, between any words, and all joints count as the same.
    """
    stretches, text = [], excerpt.text
    for one, two in pairwise(excerpt.quotable):
        between = text[one.end : two.start]
        if not between.strip() and between.count("\n") < 2:
            before = _breaks(text, one, _BREAK if any_joint else _BEFORE_A_CUT)
            after = _breaks(text, two, _BREAK if any_joint else _AFTER_A_CUT)
            starts = {intern(word): own.end() for word, own in before.items()}
            stretches.append((starts, {intern(word): own.start() for word, own in after.items()}))
    return Cuts(stretches)


def heading_cuts(excerpt: Excerpt) -> Cuts:
    """Return the headings that open prose and have no number, without any markup."""
    cuts = []
    for heading, following in pairwise(find_paragraphs(excerpt.text)):
        text = _HEADING.match(excerpt.text, heading.start) if heading.type == "heading" else None
        if not text or _NUMBERED.search(text[1]) or following.type != "paragraph":
            continue
        said = words(text[1])
        is_caption = len(set(said)) < len(said)  # a picture's text is often given twice
        is_long = width(excerpt.text[following.start : following.end]) > _SHORTEST_PARAGRAPH
        if not is_caption and is_long and excerpt.can_quote(excerpt.sentence_at(following.start), 400):
            cuts.append(({"": text.start(1)}, {"": text.end(1)}))
    return Cuts(cuts)


def find_cuts(excerpt: Excerpt, *, form: str, any_joint: bool, keep: bool) -> Cuts:
    """Return an excerpt's cuts for `passages` or `headings`. Set `keep` for a text that later rows may search too."""
    key = form, any_joint, stable_hash(excerpt.text), xxh3_64_intdigest(excerpt.passage.cuts.tobytes())
    if (cuts := _kept.pop(key, None)) is None:
        cuts = passage_cuts(excerpt, any_joint=any_joint) if form == "passages" else heading_cuts(excerpt)
    if keep:
        _kept[key] = cuts
        if len(_kept) > _EXCERPTS_KEPT:
            del _kept[next(iter(_kept))]
    return cuts
