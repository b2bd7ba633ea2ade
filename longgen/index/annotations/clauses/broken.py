"""Finds a document's references to sections that it lacks, and the sections whose removal would make more."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from longgen.index.annotations.clauses.cards import MOST_ITEMS, Card, label_spans, step_at
from longgen.index.annotations.clauses.outline import FIRST_LETTER, Key, Section
from longgen.index.annotations.clauses.structure import Link, Structure

_NUMBERS_AHEAD = 3
"""A number that lies further past a document's last is more likely a law's than a mistake."""
_HIGHEST = 99
_LONGEST_REMOVED = 2000
_ALTERED_COPIES = 16


def _is_missing(structure: Structure, key: Key) -> bool:
    """Return whether a number is like the document's own, and plainly none of them."""
    if key[-1] >= FIRST_LETTER or any(other[: len(key)] == key for other in structure.numbers_written):
        return False
    if len(key) == 1:
        return 0 < key[0] - structure.sections[-1].label.key[0] <= _NUMBERS_AHEAD
    parent = structure.find(key[:-1])
    return bool(parent and structure.is_whole(parent) and len(structure.family(parent)) > 1)


def _really_broken(structure: Structure) -> list[Link] | None:
    """Return the references to sections that do not exist, or None if any is in doubt."""
    last = max((section.label.key[0] for section in structure.sections if section.is_sure), default=0)
    links, broken = {link.citation: link for link in structure.links}, []
    for citation in structure.citations:
        is_far = citation.first[0] > last + _NUMBERS_AHEAD
        if citation.reach == "outside" or (is_far and (citation.reach == "unclear" or citation.first[0] > _HIGHEST)):
            continue
        if all(structure.find(key) and key[0] <= last + 1 for key in (citation.first, citation.last)):
            continue
        link = links.get(citation)
        is_plain = citation.reach == "inside" and citation.first == citation.last and link and link.source
        if not (is_plain and link and link.source and link.source.is_sure and _is_missing(structure, citation.first)):
            return None
        broken.append(link)
    return broken


def _removable(structure: Structure) -> Iterator[tuple[Section, list[Link]]]:
    """Yield each section whose removal would plainly break references, with those references.

    Its number then looks like any other, whereas one that was made up would stand out as too high.
    """
    for section, after in pairwise(structure.sections):
        key, start, end = section.label.key, section.label.start, section.end
        is_alone = structure.numbers_written[key] == 1 and key[-1] < FIRST_LETTER and after.label.key[:-1] == key[:-1]
        if not (is_alone and section.is_sure and after.is_sure) or end - start > _LONGEST_REMOVED:
            continue
        outside = (link for link in structure.links if link.source is not section)
        links = [link for link in outside if link.citation.first[: len(key)] <= key <= link.citation.last]
        is_plain = all(link.is_sure and link.targets == (section,) for link in links)
        if is_plain and len(links) <= MOST_ITEMS and {link.citation.number for link in links} == {section.label.number}:
            yield section, links


def _card(structure: Structure, broken: Sequence[Link], removed: Section | None = None) -> Card:
    """Return the card for some broken references. Its places are those in the text that lacks the removed section."""
    cut = (removed.label.start, removed.end) if removed else (0, 0)
    steps, sections = [], []
    once_in_each_section = {(link.source, link.citation.number): link for link in reversed(broken)}
    for link in sorted(once_in_each_section.values(), key=lambda link: link.citation.start):
        start, end = structure.quote(*link.citation.reference)
        steps.append(step_at(structure, "lacks", (start, end), link.source, link.citation.number))
        beside = [other for other in structure.links if start <= other.citation.start < end and other not in broken]
        sections += [*filter(None, [link.source]), *(target for other in beside for target in other.targets)]

    def moved(place: int) -> int:
        return place - (cut[1] - cut[0]) * (place >= cut[1])

    gold = list(dict.fromkeys(step.detail for step in steps)) or None
    steps = [step._replace(start=moved(step.start), end=moved(step.end)) for step in steps]
    labels = [(moved(start), moved(end), label) for start, end, label in label_spans(structure, sections)]
    return Card("broken", "broken", "", "", gold, steps, labels, (0, len(structure.text)), removed=cut)


def broken_cards(structure: Structure) -> Iterator[Card]:
    """Yield a card for the document as it is, and cards for copies that each lack one cited section."""
    if not structure.has_many_references() or (real := _really_broken(structure)) is None:
        return
    yield _card(structure, real)
    # A real mistake would be in the answer of every copy, and could be learned by heart.
    removable = [] if real else list(_removable(structure))
    for section, links in removable[:: len(removable) // (_ALTERED_COPIES + 1) + 1]:
        yield _card(structure, links, section)
