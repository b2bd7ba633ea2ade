"""Finds the references that name a section by its title, as the links of a manual do, and asks which cite each one."""

from collections import Counter
from collections.abc import Iterator

import regex

from longgen.core.spacing import on_one_line
from longgen.index.annotations.clauses.cards import MOST_ITEMS, Card, label_of, label_spans, span_of, step_at
from longgen.index.annotations.clauses.outline import Section
from longgen.index.annotations.clauses.structure import Structure

_TITLE = regex.compile(r"(\w[^\n]{3,90}?)(?<![.,:;])[*_ \t]*\n")
_WORD = regex.compile(r"[^\W_]+")
_FOOTNOTE = regex.compile(r"(?m)^(?:\[\^?\d+\]:?|\^?\d+)(?:$| )")
"""A footnote stands at the end of a page or a chapter, so it may belong to another section than the one around it."""
_NAME_GOES_ON = regex.compile(r"[^\S\n]*\n?[^\S\n]*\p{Lu}|[-/]\w")
_LEAD_IN = 60

Spans = dict[Section, tuple[int, int]]


def _title_spans(structure: Structure) -> Spans:
    """Return where each title stands that has a line to itself, and two words or more."""
    text, found = structure.text, Spans()
    for section in structure.sections:
        opening = text[text.rfind("\n", 0, section.label.start) + 1 : section.label.start]
        title = _TITLE.match(text, section.label.end, section.end)
        if title and " " in title[1] and not opening.strip("#*_ \t"):
            found[section] = title.span(1)
    return found


def _citing(structure: Structure, target: Section, words: list[str]) -> Spans | None:
    """Return the other sections that cite a title, or None if its words stand anywhere that may be no reference."""
    text, found = structure.text, Spans()
    pointing = regex.compile(rf"(?r)\b{structure.words.see}\s+[*_\[\"“„]*")
    own_number = regex.compile(rf"(?r)(?<![\d.]){regex.escape(target.label.number)}\.?\W+")
    for use in regex.finditer(r"(?i)(?<![^\W_])" + r"[\W_]{1,12}".join(words) + r"(?![^\W_])", text):
        source, before = structure.section_at(use.start()), (text, max(use.start() - _LEAD_IN, 0), use.start())
        if not source or target.holds(source.label.key):
            continue
        if listed := own_number.match(*before):  # a table of contents or a page's header, or else a numbered reference
            if _WORD.search(text, text.rfind("\n", 0, listed.start()) + 1, listed.start()):
                return None
            continue
        is_plain = (
            _WORD.findall(use[0]) == words and pointing.match(*before) and not _NAME_GOES_ON.match(text, use.end())
        )
        if not is_plain or not source.is_sure or _FOOTNOTE.search(text, source.label.end, use.start()):
            return None
        found.setdefault(source, use.span())
    return found


def title_cards(structure: Structure) -> Iterator[Card]:
    """Yield a card for each section that others cite by its title, if no other title has those words."""
    text, spans = structure.text, _title_spans(structure)
    words = {section: _WORD.findall(text, *span) for section, span in spans.items()}
    uses = Counter(_WORD.findall(text) if spans else ())
    titles = "\n".join(f" {' '.join(own)} " for own in words.values()).lower()
    for target, own in words.items():
        if min(uses[word] for word in own) < 2 or titles.count(f" {' '.join(own)} ".lower()) > 1:
            continue
        if structure.is_whole(target) and (cited := _citing(structure, target, own)) and len(cited) <= MOST_ITEMS:
            label, gold = label_of(structure, target), [source.label.number for source in cited]
            steps = [step_at(structure, "refers", structure.quote(*use), by, label) for by, use in cited.items()]
            labels = [(target.label.start, spans[target][1], label), *label_spans(structure, cited)]
            title, span = on_one_line(text[slice(*spans[target])]), span_of(structure, [target, *cited])
            yield Card("impact", "impact_by_title", title, label, gold, steps, labels, span)
