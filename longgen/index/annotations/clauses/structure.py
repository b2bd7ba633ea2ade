"""One document's sections with their headings, references and values, and what is in doubt about them."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

import regex

from longgen.core.spacing import on_one_line
from longgen.index.annotations.clauses.outline import (
    FIRST_LETTER,
    ROMAN,
    Key,
    Label,
    Section,
    follows,
    key_of,
)
from longgen.index.annotations.clauses.references import Citation, find_citations
from longgen.wording.clause_patterns import VALUE_MARK, ClausePatterns

VALUE_KINDS = ("period", "amount", "percentage")
_HIDDEN = regex.compile(r"\[[^\w\]]*\]|\[[^\]]*(?:\*|(?i:redacted|omitted))[^\]]*\]|\*{3}|_{3}")
_DOTTED_NUMBER = regex.compile(r"(?=\d)(?<![\w.,$])[1-9]\d?(?:\.\d{1,3})+(?!\w|\.\d|\s*%)")
_WHOLE_NUMBER = regex.compile(rf"(?<![\w./(-])(?:[1-9]\d?|{ROMAN})(?![\w/-]|\.\d|[ \t]*\n\s*\n)")
_LISTED, _REMARK = r"(?P<n>\d\d?(?:\.\d+)*)(?!\d)", r"(?:\s*[(\[][^()\[\]]{1,80}[)\]])*"
_PAGE_MARGIN_CHARACTERS = 250
_HEADING = regex.compile(
    r"(\p{Lu}[^.:\n\"“”„*\[\]]{2,70}?)[*_ \t]*"
    r"(?:(?P<stop>[.:])[*_]*(?:\s|$)|(?P<ruled>\n[-=*~^]{4})|\n\s*\n|\n?$|(?P<line>\n))"
)
_LONG_SMALL_WORD = regex.compile(r"(?<!\S)\p{Ll}{5}|\b(?:shall|will|may|must|is|are)\b")
_SENTENCE_BREAK = regex.compile(r"(?<=(?:\w\w|\d\.\d|\(\w)[)\"”]{0,2}[.;])\s+(?=[\p{Lu}(\"“„])|\n\s*\n\s*")
_COMMA = regex.compile(r"(?<=[,;:])\s+(?!\d)|(?<=\p{Ll}\p{Ll})\s+(?=\((?:[a-z]|[ivx]+)\) )")
_ITEM_MARK = regex.compile(r"\W*?(?:[A-Z]\.|\(\w{1,3}\))\s+(?=\p{Lu})")
_PAGE_NUMBER = regex.compile(r"(?<=\p{Ll}[.,;]?) \d{1,3}\n\n")
_SPACE = regex.compile(r"\s+")
_INDEX_ENTRY = regex.compile(r"[\s|\d]*[\p{Lu}\[\"“][^.,;:]{2,120}")
_SHORTEST_INDEX = 5
_FEWEST_REFERENCES = 5
_LEAST_CONTEXT, _QUOTE_REACH, _LONGEST_SENTENCE = 60, 200, 380
_LONGEST_HEADING_LINE = 50
_MOST_WORDS_IN_PLAIN_HEADING = 4


class Link(NamedTuple):
    """A citation, the section that it stands in, and the sections that it names. It is not sure if any is in doubt."""

    citation: Citation
    source: Section | None
    targets: tuple[Section, ...]
    is_sure: bool


class Value(NamedTuple):
    """A period, an amount or a percentage, as it is written."""

    kind: str
    text: str
    start: int
    end: int

    @property
    def key(self) -> str:
        """Text that is equal for `thirty (30) days` and `30-day`."""
        return regex.sub(r"^[^(\d]*\(|[ )-]|s$", "", self.text.lower())


@cache
def _value_patterns(words: ClausePatterns) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    kinds = "|".join(f"(?P<{kind}>{getattr(words, kind)})" for kind in VALUE_KINDS)
    return regex.compile(rf"(?<![\w.,])(?:{kinds})"), regex.compile(words.unclear_value)


class Structure:
    """What a reader can follow in one document.

    Attributes:
        sections: The sections of its main body, in order.
        links: Its references, other than those in a table of contents or a preamble.
    """

    def __init__(self, text: str, labels: Sequence[Label], sections: Sequence[Section], words: ClausePatterns) -> None:
        self.text, self.labels, self.sections, self.words = text, labels, sections, words
        self._starts = [section.label.start for section in self.sections]
        self._by_key = {section.label.key: section for section in self.sections}
        self._values: dict[Section, tuple[list[Value], bool]] = {}
        in_labels = {at for section in self.sections for at in range(section.label.start, section.label.end)}
        self.citations = [found for found in find_citations(text, words) if found.start not in in_labels]
        cited = {at for citation in self.citations for at in range(*citation.reference)} | in_labels
        self.loose_numbers = [match for match in _DOTTED_NUMBER.finditer(text) if match.start() not in cited]
        """Numbers that may be references: 7.2 or a list with no word before it, and those after one at a page's end."""
        listed = rf"(?=\d)(?<![\w.,]){_LISTED}(?:{_REMARK}(?:,|,?\s+{words.joiner})\s+{_LISTED})+"
        for start, end in (span for match in regex.finditer(listed, text) for span in match.spans("n")):
            if start not in cited and (whole := _WHOLE_NUMBER.fullmatch(text, start, end)):
                self.loose_numbers.append(whole)
        at_page_end = rf"(?:{words.section}(?:\s*\d+)?|\d\)?(?:,|,?\s+{words.joiner}))(?=[ \t]*\n\s*\n)"
        for cut in regex.finditer(at_page_end, text):
            if cut.start() not in in_labels and (cut.start() in cited or not cut[0][0].isdigit()):
                after = _WHOLE_NUMBER.finditer(text, cut.end(), cut.end() + _PAGE_MARGIN_CHARACTERS)
                self.loose_numbers += [match for match in after if match.start() not in in_labels]
        self._doubt_hidden_sections()
        self._listed = Counter(citation.reference for citation in self.citations)
        self._usual_word = Counter(citation.word for citation in self.citations).most_common(1)
        self._calls_itself = regex.compile(rf"(?r)\b{words.this}\s+")
        self._opens_reference = regex.compile(rf"(?r)\s(?:{words.section}|{words.joiner}|{words.through})\s*")
        self.links = [self._link(citation) for citation in self.citations if self.section_at(citation.start)]

    def _doubt_hidden_sections(self) -> None:
        """Doubt a section that may hold the start of the next, may be an item of a list, or lies among exhibits."""
        for match in self.loose_numbers:
            if (section := self.section_at(match.start())) and follows(key_of(match[0]), section.label.key):
                section.is_sure = False
        own = {section.label: n for n, section in enumerate(self.sections)}
        for earlier, label in zip(self.labels, self.labels[1:], strict=False):
            is_listed = earlier not in own and earlier.style == label.style and follows(label.key, earlier.key)
            if is_listed and own.get(label):
                self.sections[own[label]].is_sure = self.sections[own[label] - 1].is_sure = False
        first = next((section.end for section in self.sections if section.is_sure), 0)
        if closing := regex.search(self.words.end_of_body, self.text, pos=first):
            for section in self.sections:
                section.is_sure &= section.end <= closing.start()

    @cached_property
    def _in_tables(self) -> set[Citation]:
        """The citations in an index, such as one of defined terms, which a reader may or may not count."""
        found: set[Citation] = set()
        firsts = list({citation.reference: citation for citation in self.citations}.values())
        for n in range(len(firsts) - _SHORTEST_INDEX + 1):
            run = firsts[n : n + _SHORTEST_INDEX]
            gaps = (self.text[a.reference[1] : b.reference[0]] for a, b in pairwise(run))
            if all(_INDEX_ENTRY.fullmatch(gap) for gap in gaps):
                found.update(run)
        return found

    @cached_property
    def numbers_written(self) -> Counter[Key]:
        """How often each number stands as a label, or as a loose number."""
        return Counter([*(label.key for label in self.labels), *(key_of(match[0]) for match in self.loose_numbers)])

    def has_many_references(self) -> bool:
        """Return whether it takes some work to check them all."""
        return sum(link.is_sure and bool(link.targets) for link in self.links) >= _FEWEST_REFERENCES

    def section_at(self, place: int) -> Section | None:
        """Return the innermost section at a place, or None before the first."""
        return self.sections[n - 1] if (n := bisect_right(self._starts, place)) else None

    def family(self, section: Section) -> list[Section]:
        """Return a section and those below it."""
        onwards = islice(self.sections, bisect_left(self._starts, section.label.start), None)
        return list(takewhile(lambda other: section.holds(other.label.key), onwards))

    def is_whole(self, section: Section) -> bool:
        """Return whether a section and all below it are sure."""
        return all(member.is_sure for member in self.family(section))

    def find(self, key: Key) -> Section | None:
        """Return the section with a number. A lettered part that has no number of its own counts as its section."""
        return self._by_key.get(key) or (self._by_key.get(key[:-1]) if key[-1] >= FIRST_LETTER else None)

    def _link(self, citation: Citation) -> Link:
        source, first, last = self.section_at(citation.start), self.find(citation.first), self.find(citation.last)
        targets = [section for section in dict.fromkeys([first, last]) if section]
        if citation.first != citation.last:
            within = (s for s in self.sections if citation.first < s.label.key < citation.last)
            targets += [section for section in within if len(section.label.key) == len(citation.first)]
        if citation.reach == "outside" and (self._listed[citation.reference] == 1 or not targets):
            return Link(citation, source, (), is_sure=True)
        is_sure = citation.reach == "inside" and bool(source and source.is_sure and first and last)
        if source and self._calls_itself.match(self.text, max(citation.reference[0] - 12, 0), citation.reference[0]):
            # `this Section 3.4` in Section 3.5 is a slip, and a reader may take it for either.
            is_sure &= self._listed[citation.reference] > 1 or bool(first and first.holds(source.label.key))
        is_sure &= citation not in self._in_tables
        if first and len(citation.first) == 1:  # `paragraph 2` may be the second of this section
            label = self.text[first.label.start : first.label.end].lower()
            is_named_so = citation.word in (self._usual_word[0][0], "sec") or label.startswith(citation.word)
            is_sure &= not (citation.has_part and self.find((*citation.first, 1)))  # a law's `4(2)`, beside this 4.2
            is_sure &= is_named_so and citation.number[0].isdigit() == first.label.number[0].isdigit()
        return Link(citation, source, tuple(targets), is_sure)

    def heading(self, section: Section) -> tuple[str, int] | None:
        """Return a section's heading and where that ends, if it plainly has one."""
        match = _HEADING.match(self.text[section.label.end : section.end].rstrip(" \t\n#*_"))
        if not match or (match["line"] and len(match[1]) > _LONGEST_HEADING_LINE):
            return None
        heading, end = on_one_line(match[1]), section.label.end + match.end(1)
        is_marked = match["ruled"] or self.text.endswith("# ", 0, section.label.start)
        is_short = len(heading.split()) <= _MOST_WORDS_IN_PLAIN_HEADING
        stands_alone = not match["stop"] and (is_marked or (is_short and not match["line"]))
        is_title = stands_alone or not _LONG_SMALL_WORD.search(heading)
        is_complete = heading[-1].isalpha() and not heading.split()[-1].islower() and len(heading.split()[-1]) > 1
        is_plain = not any(section.label.end <= citation.start < end for citation in self.citations)
        return (
            (heading, end)
            if is_title and (is_complete or stands_alone) and heading[-1].isalpha() and is_plain
            else None
        )

    @cached_property
    def names(self) -> dict[Section, str]:
        """The headings that tell one section from all others, since no other section opens with those words."""
        openings = [on_one_line(self.text[s.label.end : s.label.end + 200]).lower() for s in self.sections]
        headings = {section: found[0] for section in self.sections if (found := self.heading(section))}
        return {s: name for s, name in headings.items() if sum(o.startswith(name.lower()) for o in openings) == 1}

    def values(self, section: Section) -> tuple[list[Value], bool]:
        """Return the values in a section's own text, and whether a reader could find no others."""
        if section not in self._values:
            pattern, unclear = _value_patterns(self.words)
            start, own = section.label.end, self.text[section.label.end : section.end]
            found = [
                Value(str(match.lastgroup), on_one_line(match[0]), start + match.start(), start + match.end())
                for match in pattern.finditer(own)
            ]
            is_broken = any(self.text.count("\n", value.start, value.end) > 1 for value in found)
            is_clear = not (is_broken or _HIDDEN.search(own) or unclear.search(pattern.sub(VALUE_MARK, own)))
            self._values[section] = found, is_clear
        return self._values[section]

    def hides_text(self, start: int, end: int) -> bool:
        """Return whether some of a span is blacked out."""
        return bool(_HIDDEN.search(self.text, start, end))

    @cached_property
    def links_from(self) -> dict[Section | None, list[Link]]:
        """The links in each section's own text."""
        found = defaultdict(list)
        for link in self.links:
            found[link.source].append(link)
        return found

    def quote(self, start: int, end: int) -> tuple[int, int]:
        """Return the sentence around a span, or the nearest part of a long one. It cuts no reference or value."""
        text, after = self.text, bisect_left(self.labels, (start,))
        low = self.labels[after - 1].end if after else 0
        high = next((label.start for label in self.labels[after:] if label.start >= end), len(text))
        section = self.section_at(start)
        spans = [citation.reference for citation in self.citations if low <= citation.start < high]
        spans += [(value.start, value.end) for value in self.values(section)[0]] if section else []

        def edges(first: int, last: int, pattern: regex.Pattern[str]) -> list[regex.Match[str]]:
            found = pattern.finditer(text, max(first - 4, 0), last + 1)
            return [m for m in found if first <= m.start() <= last and not any(a < m.start() < b for a, b in spans)]

        left = max(low := min(low, start), start - _LONGEST_SENTENCE)
        right = min(high, end + _LONGEST_SENTENCE)
        opened, closed = edges(left, start, _SENTENCE_BREAK), edges(end, right, _SENTENCE_BREAK)
        has_start, has_end = bool(opened) or left == low, bool(closed) or right == high
        left, right = opened[-1].end() if opened else left, closed[0].start() if closed else right
        if not (has_start and has_end) or right - left > _LONGEST_SENTENCE:
            if not has_start or start - left > _QUOTE_REACH:
                commas = [match.end() for match in edges(left, start - _LEAST_CONTEXT, _COMMA)]
                spaces = [match.end() for match in edges(max(start - _QUOTE_REACH, low), start, _SPACE)]
                near = [at for at in commas if start - at <= _QUOTE_REACH]
                left = [*near[:1], *[left] * has_start, *commas[-1:], *spaces, start][0]
            if not has_end or right - end > _QUOTE_REACH:
                commas = [match.start() for match in edges(end, right, _COMMA)]
                spaces = [match.start() for match in edges(end, min(end + _QUOTE_REACH, high), _SPACE)]
                near = [at for at in commas if at - end <= _QUOTE_REACH and at - left >= 2 * _LEAST_CONTEXT]
                right = [*near[-1:], *[right] * has_end, *commas[-1:], *spaces[-1:], end][0]
        right = number.start() if (number := _PAGE_NUMBER.search(text, end, right + 2)) else right
        # Words such as `the foregoing clause` at its end would make a reference of any number that is shown next.
        right = loose.start() if (loose := self._opens_reference.match(text, end, right)) else right
        left = mark.end() if (mark := _ITEM_MARK.match(text, left, start)) else left
        while left < start and not (text[left].isalpha() or text[left] in '("“„'):
            left += 1
        return min(left, start), end + len(text[end:right].rstrip(" \t\r\n\xa0#*_-"))
