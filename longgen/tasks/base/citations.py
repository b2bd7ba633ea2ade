"""Names and quotes the sources of one answer in prose, once the row's layout is known."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from longgen.core.spacing import on_one_line
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, SentenceBlock, ShownDocument, TurnBlock
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import SHORT_QUOTE, ProseWriter, find_words, shortened, title_of
from longgen.wording.groups import Groups

Place = BaseBlock | Evidence
MOST_QUOTED = 8
"""A list quotes up to so many documents. Of more, it gives a few examples."""
_EXAMPLES = 3
_MOST_TITLES = 3
_BRIEF_QUOTE = 140
_LIST_MARK = re.compile(r"(?:^|\n)[ \t]*(?:[*•-]|#{1,6}) +| [*•] ")
_MARKUP = re.compile(r"(?<![\w*])\*+(?=\w)|(?<=[\w.:])\*+(?![\w*])|\[(?=[^][]*(?:\]\(|$))|\]\([^)\s]*\)")
"""Markdown's marks of emphasis, and all of a link but its text."""
_GOES_ON = re.compile(r"[,;]? [a-z\d]")


def quoted_text(place: Place | ShownDocument) -> str:
    """Return the text of a block, a document or a span. That of a turn holds both its request and its reply."""
    if isinstance(place, Evidence):
        whole = place.within.reply if isinstance(place.within, TurnBlock) else quoted_text(place.within)
        return whole[place.start : place.end]
    if isinstance(place, TurnBlock):
        return f"{place.request} {place.reply}"
    if isinstance(place, DocumentBlock):
        return place.passage.text
    assert isinstance(place, SentenceBlock | ShownDocument)
    return place.text


def holder_of(place: Place) -> BaseBlock | ShownDocument:
    """Return the block or the document that is or holds a place."""
    return place.within if isinstance(place, Evidence) else place


def run_on(*texts: str) -> str:
    """Join sentences into a paragraph. A list is a paragraph of its own."""
    joined = ""
    for text in filter(None, texts):
        is_list = text.startswith("- ") or joined.rpartition("\n")[2].startswith("- ")
        if not is_list and text[0].isupper() and joined.endswith(("”", "`")) and joined[-2].isalnum():
            joined += "."  # a quote without a stop of its own has ended the sentence
        joined += (GAP if is_list else " " * (not joined.endswith(("。", "」")))) * bool(joined) + text
    return joined


def bullets(lines: Iterable[str]) -> str:
    """Return lines as a Markdown list, without repeats."""
    return "\n".join(f"- {line}" for line in dict.fromkeys(lines))


def write_sum(terms: Sequence[object], total: object) -> str:
    """Return `1 + 2 = 3`, which `verify` checks. A single term is its own total."""
    return f"{' + '.join(map(str, terms))} = {total}" if terms[1:] else str(total)


class Citations(ProseWriter):
    """A `ProseWriter` for one answer in one layout. `Question.reasons` is given one.

    It gives each source's title once, so call it in the order of the text. Name a source before quoting it.
    """

    def __init__(self, groups: Groups, seed: object, layout: Layout) -> None:
        super().__init__(groups, seed)
        self._layout, self._named, self._last_title = layout, set[object](), ""

    def number(self, place: Place) -> int:
        """Return the number of the document that holds a place."""
        return self._layout.document_number(holder_of(place))

    def name(self, place: Place, *, bold: bool = False) -> str:
        """Return `*Lease* (Document 3)`, with any date. If the title has just been given, return `Document 3`."""
        holder, number = holder_of(place), self.number(place)
        title = title_of(self._layout, holder)
        date = holder.passage.date if isinstance(holder, DocumentBlock) else None
        plain, is_new = self.document(number), (number, title, date) not in self._named
        self._named.add((number, title, date))
        if is_new and title and title != self._last_title:
            self._last_title = title
            name = self.fill("dated_document" if date else "titled_document", title=title, number=number, date=date)
        else:
            name = self.fill("dated_number", number=number, date=date) if date and is_new else plain
        before, _, after = name.rpartition(plain)
        return before + self.bold(plain) + after if bold else name

    def names(self, places: Iterable[Place]) -> str:
        """Return the names of some places' documents, or if there are many, their numbers."""
        by_number = {self.number(place): place for place in places}
        if len(by_number) > _MOST_TITLES:
            return self.documents(sorted(by_number))
        return self.join(self.name(by_number[number]) for number in sorted(by_number))

    def numbers(self, places: Iterable[Place]) -> str:
        """Return some places' documents by their numbers alone: `Documents 3 and 5`."""
        return self.documents(sorted(set(map(self.number, places))))

    def documents(self, numbers: Sequence[object]) -> str:
        """Return `Documents 3 and 5`, or `Document 3`."""
        group = "numbered_documents" if numbers[1:] else "numbered_document"
        return self.fill(group, number=self.join(map(str, numbers)))

    def code(self, text: str) -> str:
        """Return a name, a line of code or a record as Markdown's inline code, if that can hold it."""
        return self.quote(text, most=len(text)) if "`" in text else f"`{on_one_line(text)}`"

    def excerpt(self, place: Place, *about: str, most: int = _BRIEF_QUOTE) -> str:
        """Return a quote of about `most` characters from a place, around the first of `about` that it has."""
        text, holder = quoted_text(place), holder_of(place)
        around = next((words for words in about if find_words(text, words) >= 0), "")
        if isinstance(holder, DocumentBlock) and holder.passage.structured:
            lines = list(filter(str.strip, text.split("\n"))) or [""]
            line = next((line for line in lines if find_words(line, around) >= 0), lines[0])
            return self.code(shortened(on_one_line(line), around, most))
        items = _LIST_MARK.split(text)
        text = next((item for item in items if find_words(item, around) >= 0), "") or max(items, key=len)
        text = on_one_line(_MARKUP.sub("", text) if "*" in text or "[" in text else text)
        text = shortened(text, around, len(text) if 2 * len(text) <= 3 * most else most)
        if isinstance(place, Evidence) and len(items) == 1:  # the span itself may start or end within a sentence
            whole = quoted_text(holder)
            starts_within = text[:1].islower() and whole[max(place.start - 1, 0) : place.start] == " "
            ends_within = text[-1:].isalnum() and bool(_GOES_ON.match(whole, place.end))
            text = "…" * starts_within + text + "…" * ends_within
        return self.quote(text, most=len(text))

    def passage(self, place: Place, *about: str, item: str = "", most: int = _BRIEF_QUOTE) -> str:
        """Return `source: quote`, or `item, in source: quote`."""
        source = self.fill("item_in", item=item, source=self.name(place)) if item else self.name(place)
        return self.fill("passage", source=source, quote=self.excerpt(place, *about, most=most))

    def cite(self, group: str, place: Place, *about: str, most: int = _BRIEF_QUOTE, **slots: object) -> str:
        """Return a sentence from a group whose slots `source` and `quote` are filled from a place."""
        return self.say(group, source=self.name(place), quote=self.excerpt(place, *about, most=most), **slots)

    def passages(self, places: Sequence[Place], *about: str) -> str:
        """Return a list that quotes some places, or a few of them as examples if there are many."""
        if len(places) <= MOST_QUOTED:
            return bullets(self.passage(place, *about) for place in places)
        return self.examples(places, *about)

    def examples(self, places: Sequence[Place], *about: str) -> str:
        """Return a list that quotes a few of some places, after words which say that they are examples."""
        some = places[:: -(-len(places) // _EXAMPLES)]
        return run_on(self.say("examples"), bullets(self.passage(place, *about) for place in some))

    def steps(self, places: Iterable[Place], notes: Iterable[str]) -> str:
        """Return a list that quotes each place whole, followed by what it shows."""
        lines = zip(places, notes, strict=False)
        return bullets(run_on(self.passage(place, most=SHORT_QUOTE), note) for place, note in lines)

    def count_by_document(self, places: Sequence[Place]) -> str:
        """Return a sentence on where some counted places are, with the sum if they are in several documents."""
        counts = Counter(sorted(map(self.number, places)))
        if len(counts) == 1:
            return self.say("why_all_in", source=self.name(places[0]))
        terms = (self.fill("item_in_short", item=count, source=self.document(n)) for n, count in counts.items())
        return self.say("why_spread", terms=self.join(terms), sum=write_sum(list(counts.values()), len(places)))

    def tally(self, counts: Iterable[tuple[object, object]]) -> str:
        """Return names with their counts: `Ann (5) and Bo (2)`."""
        return self.join(f"{name} ({count})" for name, count in counts)
