"""Lists the questions that one document allows. Whatever two fair readers could answer differently is left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

import regex

from longgen.core.spacing import on_one_line
from longgen.index.annotations.clauses.cards import (
    MOST_ITEMS,
    Card,
    Step,
    label_of,
    label_spans,
    span_of,
    step_at,
    with_cuts_marked,
)
from longgen.index.annotations.clauses.definitions import Definition, Glossary
from longgen.index.annotations.clauses.outline import Key, Section, key_of
from longgen.index.annotations.clauses.structure import VALUE_KINDS, Link, Structure, Value

_LONGEST_DEFINITION = 600
_MOST_HOPS = 3
_MOST_CREDIT = Fraction(3, 2)
"""The total score that naming one section may earn, over all of a document's questions on impact."""
_LONGEST_TARGET = 2500
"""A value in a longer section is unlikely to be the reason for a reference to it."""
_PAGE_MARGINS = regex.compile(r"(?:\n\s*\n[^\p{Ll}(\s][^\n]{0,70}(?<![.,;:\s]))+\Z")
"""Short paragraphs that are no sentences, such as a page's number and its footer."""
_FIRST_WORD = regex.compile(r"[\W_]*?(?:\(a\)\s+)?(?=[\"“„]?\p{Lu})")
_SHORTEST_SENTENCE = 50
_BLANK_LINE = regex.compile(r"\n\s*\n")
_LIST_MARK = r"(?:(?:\(?\w{1,3}[.)]|[-*•])\s+)?[*_]*"


def definition_cards(structure: Structure, glossary: Glossary) -> Iterator[Card]:
    """Yield a card for each term whose definition is one whole paragraph or section, and uses other terms."""
    text, stated = structure.text, [found for found in glossary.definitions if found.kind != "name"]
    lead_in = regex.compile(rf"(?r)(?<!\w){_LIST_MARK}(?:{structure.words.before_term}\s+)?[*_]*")
    label_starts = {label.end: label.start for label in structure.labels}

    def opening(definition: Definition) -> int | None:
        """Return where the paragraph or the section that a definition opens starts, if it opens one."""
        found = lead_in.match(text, max(definition.start - 30, 0), definition.start)
        start = found.start() if found else definition.start
        label = next((label_starts[at] for at in range(start, definition.start + 1) if at in label_starts), None)
        before = text[max(start - 40, 0) : start].rstrip(" \t")
        return label if label is not None else start if not before or before.endswith("\n") else None

    openings = sorted({*filter(None, map(opening, stated)), *label_starts.values()})
    for definition in stated:
        if definition.kind != "means" or len(glossary.by_term[definition.term.lower()]) > 1:
            continue
        end = next((start for start in openings if start > definition.end), 0)
        section, after = structure.section_at(definition.start), structure.section_at(end)
        wording = _PAGE_MARGINS.sub("", text[definition.end : end].rstrip(" \t\r\n#*_")).rstrip()
        is_cut = end in label_starts.values() and not (after and after.label.start == end)  # by an item of a list
        has_more = section and after and after is not section and section.holds(after.label.key)
        end = definition.end + len(wording)
        is_alone = opening(definition) is not None and not _BLANK_LINE.search(wording)
        if not is_alone or not wording.endswith((".", ";")) or len(wording) > _LONGEST_DEFINITION:
            continue
        if has_more or is_cut or structure.hides_text(definition.end, end):
            continue
        used = glossary.terms_in(wording, definition.term)
        if used and len(used) <= MOST_ITEMS:
            steps = [step_at(structure, "defines", (definition.start, end), section, definition.term)]
            for other in used:
                after_dash = text[other.end :].split(maxsplit=1)[0] if text[other.end - 1].isspace() else ""
                words = other.start, other.end + len(after_dash)
                steps.append(step_at(structure, "uses", words, structure.section_at(other.start), other.term))
            first = min(section.label.start if section else end, *(step.start for step in steps))
            span = first, min(max(step.end for step in steps) + 60, len(text))
            gold, start = [other.term for other in used], end - len(wording.lstrip(",: \t\r\n"))
            yield Card("definition", "defined_term", definition.term, "", gold, steps, [], span, wording=start)
    if len(stated) > 1:  # the row takes a term from another document
        yield Card("definition", "defined_term", "", "", None, [], [], (stated[0].start, stated[1].end))


def _refers(structure: Structure, link: Link, target: Section) -> Step:
    cited = next((named for named in link.targets if target.holds(named.label.key)), target)
    words = structure.quote(*link.citation.reference)
    # A range is named by its ends, which are the first two targets.
    ends = "–".join(section.label.number for section in link.targets[:2])
    name = ends if link.citation.first != link.citation.last else label_of(structure, cited)
    return step_at(structure, "refers", words, link.source, name)


def _states(structure: Structure, section: Section, value: Value) -> Step:
    return step_at(structure, "states", structure.quote(value.start, value.end), section, value.text)


def _opens(structure: Structure, section: Section) -> list[Step]:
    """Return the step of a section's first sentence, if that is whole and has nothing blacked out."""
    heading = structure.heading(section)
    if not heading or not (word := _FIRST_WORD.match(structure.text, heading[1], section.end)):
        return []
    start, end = word.end(), structure.quote(word.end(), word.end() + 1)[1]
    is_whole = structure.text[end - 1] == "." and end - start > _SHORTEST_SENTENCE
    return [step_at(structure, "opens", (start, end), section, "")] * (
        is_whole and not structure.hides_text(start, end)
    )


def _are_related(key: Key, other: Key) -> bool:
    return all(a == b for a, b in zip(key, other, strict=False))


def _is_to_itself(link: Link, source: Section) -> bool:
    return all(target.holds(source.label.key) for target in link.targets)


def _only_link(structure: Structure, section: Section) -> Link | None:
    """Return a reference of a section, if all that leave it are to the whole of one other section."""
    family = structure.family(section)
    links = [link for member in family for link in structure.links_from[member]]
    leaving = [link for link in links if not all(_are_related(section.label.key, t.label.key) for t in link.targets)]
    # A reference from one of its subsections to another is to `another section` too.
    if any(link not in leaving and link.source and not _is_to_itself(link, link.source) for link in links):
        return None
    has_loose_number = any(section.label.start <= match.start() < family[-1].end for match in structure.loose_numbers)
    if has_loose_number or not structure.is_whole(section) or not all(link.is_sure and link.targets for link in links):
        return None
    targets = {target for link in leaving for target in link.targets}
    is_plain = all(not link.citation.has_part and link.citation.first == link.targets[0].label.key for link in leaving)
    return leaving[0] if len(targets) == 1 and is_plain and structure.is_whole(*targets) else None


def _values_in(structure: Structure, section: Section) -> list[tuple[Section, Value]] | None:
    """Return the values in a section and all below it, or None if a reader could find others."""
    if not structure.is_whole(section):
        return None
    found = {member: structure.values(member) for member in structure.family(section)}
    if all(is_clear for _, is_clear in found.values()):
        return [(member, value) for member, (values, _) in found.items() for value in values]
    return None


def follow_cards(structure: Structure) -> Iterator[Card]:
    """Yield cards for what lies one to three references away from a section, where there is only one way to go."""
    for start, name in structure.names.items():
        path, links = [start], list[Link]()
        while len(links) < _MOST_HOPS and (link := _only_link(structure, path[-1])):
            if any(_are_related(link.targets[0].label.key, earlier.label.key) for earlier in path):
                break
            path.append(link.targets[0])
            links.append(link)
            yield from _cards_at_end(structure, name, path, links)


def _cards_at_end(structure: Structure, name: str, path: Sequence[Section], links: Sequence[Link]) -> Iterator[Card]:
    last, steps = path[-1], [_refers(structure, link, link.targets[0]) for link in links]
    passed = " ".join(on_one_line(structure.text[slice(*span_of(structure, [s]))]) for s in path[:-1]).lower()
    labels = label_spans(structure, [*path, *(link.source for link in links if link.source)])
    ask, section = f"follow_{len(links)}", label_of(structure, last)
    card = Card("follow", ask, name, section, None, steps, labels, span_of(structure, path))
    if (heading := structure.names.get(last)) and heading.lower() not in passed:
        yield card._replace(gold=heading, wanted="heading", steps=[*steps, *_opens(structure, last)])
    text = structure.text[last.label.start : structure.family(last)[-1].end]
    if len(text) > _LONGEST_TARGET or (values := _values_in(structure, last)) is None:
        return
    for kind in VALUE_KINDS:
        of_kind = [(member, value) for member, value in values if value.kind == kind]
        first_in_each = dict(reversed(of_kind))
        if (
            len({value.text for value in first_in_each.values()}) == len({value.key for _, value in of_kind}) == 1
            and of_kind[0][1].text.lower() not in passed
        ):
            step, more = _states(structure, *of_kind[0]), label_spans(structure, of_kind[0][:1])
            yield card._replace(gold=step.detail, wanted=kind, steps=[*steps, step], labels=[*labels, *more])
    if not values and not regex.search(structure.words.time_words, text):
        yield card._replace(wanted="period")


def _citing(structure: Structure, target: Section) -> dict[Section, Link] | None:
    """Return the other sections that cite a section or a part of it, or None if a reader could count one more."""
    key, found = target.label.key, dict[Section, Link]()
    for match in structure.loose_numbers:
        source = structure.section_at(match.start())
        if source and not target.holds(source.label.key) and _are_related(key, key_of(match[0])):
            return None
    # Text before the first section that was found may be a section whose number was not.
    has_preamble = set(structure.sections[0].label.key) == {1}
    for link in structure.links:
        if not link.source and not has_preamble and any(target.holds(section.label.key) for section in link.targets):
            return None
        if not link.source or (link.source.is_sure and target.holds(link.source.label.key)):
            continue
        named = [link.citation.first, link.citation.last, *(section.label.key for section in link.targets)]
        if not link.is_sure and any(_are_related(key, other) for other in named):
            return None
        for section in link.targets:
            if target.holds(section.label.key):
                found.setdefault(link.source, link)
    # A reference to the whole article may or may not be one to each of its sections.
    for link in structure.links:
        around = [s for s in link.targets if s is not target and s.holds(key)]
        if link.source and link.source not in found and any(not s.holds(link.source.label.key) for s in around):
            return None
    return found if structure.is_whole(target) else None


def impact_cards(structure: Structure) -> Iterator[Card]:
    """Yield cards for the sections that cite a section, and for those that cite one of them.

    A clause on survival cites dozens of others, so naming it would answer most questions. So cards are left out
    once a section has earned `_MOST_CREDIT`, and those with the longest answers have the first turn.
    """
    credit: defaultdict[str, Fraction] = defaultdict(Fraction)
    for card in sorted(_all_impact_cards(structure), key=lambda card: -len(card.gold or ())):
        with_card = {number: credit[number] + Fraction(1, len(card.gold)) for number in card.gold or ()}
        if max(with_card.values(), default=0) <= _MOST_CREDIT:
            credit.update(with_card)
            yield card


def _all_impact_cards(structure: Structure) -> Iterator[Card]:
    if not structure.has_many_references():
        return

    def card(ask: str, target: Section, cited: dict[Section, tuple[Link, Section]]) -> Card:
        steps = [_refers(structure, link, section) for link, section in cited.values()]
        gold = [source.label.number for source in sorted(cited, key=lambda source: source.label.key)] or None
        labels, span = label_spans(structure, [target, *cited]), span_of(structure, [target, *cited])
        return Card("impact", ask, structure.names[target], label_of(structure, target), gold, steps, labels, span)

    for target in structure.names:
        if (direct := _citing(structure, target)) is None or len(direct) > MOST_ITEMS:
            continue
        cited = {source: (link, target) for source, link in direct.items()}
        yield card("impact", target, cited)
        for middle in direct:
            if middle.holds(target.label.key) or (further := _citing(structure, middle)) is None:
                break
            for source, link in further.items():
                if not target.holds(source.label.key):
                    cited.setdefault(source, (link, middle))
        else:
            if len(direct) < len(cited) <= MOST_ITEMS:
                yield card("wider_impact", target, cited)


def terms_cards(structure: Structure) -> Iterator[Card]:
    """Yield a card for each section with several values, unless the section around it has just the same."""
    seen = set()
    for section in structure.sections:
        found = _values_in(structure, section) or []
        # Some readers would list a value twice if a section repeats it, and others once.
        has_repeats = len({(member, value.key) for member, value in found}) < len(found)
        if 2 <= len(found) <= MOST_ITEMS and not has_repeats and (key := tuple(found)) not in seen:
            seen.add(key)
            steps = [_states(structure, member, value) for member, value in found]
            gold = [
                {
                    "section": member.label.number,
                    "value": step.detail,
                    "quote": with_cuts_marked(structure.text[step.start : step.end]),
                }
                for (member, _), step in zip(found, steps, strict=True)
            ]
            labels = label_spans(structure, [section, *(member for member, _ in found)])
            name, span = structure.names.get(section, ""), span_of(structure, [section])
            yield Card("terms", "values", name, label_of(structure, section), gold, steps, labels, span)
