"""Writes one question's answer in prose: the answer in a sentence, its sources with short quotes, and any sum."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from longgen.core.spacing import on_one_line
from longgen.generation.assembly.questions import Answered, conclusion_of, quoted_text
from longgen.scoring.items import is_cited, write_value
from longgen.tasks.base.blocks import BaseBlock, DocumentBlock, Evidence, ShownDocument, TurnBlock
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import (
    ANSWERS,
    SHORT_QUOTE,
    FilledPhrasing,
    ProseWriter,
    as_inner_text,
    shortened,
    title_of,
)
from longgen.wording.groups import Groups
from longgen.wording.languages import LANGUAGES

_MOST_QUOTES = 6
_EXAMPLES = 2
"""How many passages are quoted where there are more than `_MOST_QUOTES`."""
_MOST_SOURCES = 3
_MOST_IN_A_PARAGRAPH = 2
_QUOTE_IN_A_LIST = 180
_LONGEST_PASSAGE = 700
_WORDS_OF_A_QUOTE = 6
_CHARACTERS_OF_A_QUOTE = 40
_QUOTED_IN_NOTE = re.compile(r'["“„«「`]\s?([^"“”«»「」`]+?)\s?["”“»」`]')
_DOUBLED_STOP = re.compile(r"([.!?。！？।؟][\"'’]?[”“»」]?(?:\*\*)?)(?<=[”“»」*])[.。।](?=\s|$)")

Place = BaseBlock | Evidence


def write_prose(groups: Groups, answered: Answered, layout: Layout, *, quotes: bool = True, sums: bool = True) -> str:
    """Return the answer to a question. Worked steps may make its `quotes` or its `sums` needless."""
    return _ProseAnswer(groups, answered, layout).write(quotes=quotes, sums=sums)


def _has_words(text: str, words: str) -> bool:
    """Return whether a text has some words, and not only as part of longer ones."""
    return words in text and bool(re.search(rf"(?<![A-Za-z\d]){re.escape(words)}(?![A-Za-z\d])", text))


def _run_on(*texts: str) -> str:
    """Join sentences into a paragraph. What follows a list starts another."""
    joined = ""
    for text in filter(None, texts):
        is_in_list = joined.rpartition("\n")[2].startswith("- ")
        joined += (GAP if is_in_list else " " * bool(joined and not joined.endswith(("。", "」")))) + text
    return joined


def _listed(lead: str, lines: Iterable[str]) -> str:
    return GAP.join([lead, "\n".join(f"- {line}" for line in dict.fromkeys(lines))])


def _holder(place: Place) -> BaseBlock | ShownDocument:
    return place.within if isinstance(place, Evidence) else place


class _ProseAnswer:
    """The parts of one answer, in one layout."""

    def __init__(self, groups: Groups, answered: Answered, layout: Layout) -> None:
        self._question, self._type, self._gold, evidence = answered
        self._groups, self._layout, self._prose = groups, layout, ProseWriter(groups, self._question.text)
        self._evidence = [place for place in evidence if not isinstance(_holder(place), TurnBlock)]
        self._is_absent = self._gold is None or self._gold == []
        self._items = self._type.parts(self._gold) if self._type.one_line and not self._is_absent else []
        text = self._question.text
        self._asked_in, self._slots = (text.group, text.slots) if isinstance(text, FilledPhrasing) else ("", {})

    def write(self, *, quotes: bool, sums: bool) -> str:
        """Return the whole answer."""
        own = self._question.prose(self._layout) if callable(self._question.prose) else self._question.prose
        if self._is_absent:
            if not own and (said := self._by_form("absent_to_")):
                return said
            is_empty_list = self._gold == [] or self._type.render(None) == self._type.locale.none
            lead = self._prose.say("there_is_none" if is_empty_list else "not_in_documents")
        elif not self._type.one_line:
            lead = own or (self._lead_to_lines() if self._type.closing else "")
            return GAP.join(filter(None, [lead, self._type.render(self._gold)]))
        elif own:
            return own
        else:
            answer = self._answer_in_bold()
            lead = self._by_form("answer_to_", answer=answer) or self._prose.say(self._usual_group(), answer=answer)
            lead = _DOUBLED_STOP.sub(r"\1", lead)
        if own:
            return _run_on(lead, own)
        conclusion = self._conclusion() if sums else ""
        places = self._to_quote() if quotes else []
        if len(places) > _MOST_QUOTES:  # the sum is then the reason, and the quotes are only examples
            return _run_on(lead, conclusion, self._support(self._examples(places, conclusion), is_partial=True))
        return _run_on(lead, self._support(places, is_partial=False), conclusion)

    def _by_form(self, prefix: str, **more: str) -> str:
        """Return the wording for the question's own form, if the file that asks it has any.

        A task's own group may have the name of a packaged one, and mean something else.
        """
        group = prefix + self._asked_in.removeprefix("ask_")
        asking, answering = self._groups.file_of(self._asked_in) or "", self._groups.file_of(group)
        if answering not in (asking, asking.replace(LANGUAGES, ANSWERS, 1)):
            return ""
        slots = {name: as_inner_text(on_one_line(str(value))) for name, value in self._slots.items()}
        return self._prose.say(group, **slots | more)

    def _usual_group(self) -> str:
        if self._type.names_documents:
            return "usual_documents" if len(self._items) > 1 else "usual_document"
        if isinstance(self._gold, list) and len(self._gold) > 1:
            return "usual_sequence" if self._type.ordered else "usual_list"
        return "usual_answer"

    def _answer_in_bold(self) -> str:
        prose, gold = self._prose, self._gold
        items = gold if isinstance(gold, list) else [gold]
        if self._type.names_documents:
            return prose.join(map(self._document_in_bold, items))
        if all(map(is_cited, items)):
            pairs = ({key: prose.bold(write_value(value)) for key, value in item.items()} for item in items)
            return prose.join(prose.fill("cited_value", **pair) for pair in pairs)
        return prose.join(
            prose.bold(prose.quote(item, most=len(item)) if self._is_quotation(item) else item) for item in self._items
        )

    def _document_in_bold(self, number: int) -> str:
        """Return a gold document's name. It has its title too, unless a quote will follow with that."""
        name, within = self._prose.document(number), self._in_gold_documents()
        if len(within) == len(self._evidence) == 1 and self._repeats(self._quote(within[0])):
            before, _, after = self._source(within[0]).rpartition(name)
            return before + self._prose.bold(name) + after
        return self._prose.bold(name)

    def _in_gold_documents(self) -> list[Place]:
        if not self._type.names_documents:
            return []
        return [one for one in self._evidence if str(self._layout.document_number(_holder(one))) in self._items]

    def _is_quotation(self, item: str) -> bool:
        """Return whether an answer is a passage of the evidence, and long enough to need quotation marks."""
        is_long = (
            len(item.split()) >= _WORDS_OF_A_QUOTE
            or (len(item) >= _CHARACTERS_OF_A_QUOTE and not item.isascii())
            or item.endswith("。")
        )
        return is_long and any(item in on_one_line(quoted_text(place)) for place in self._evidence)

    def _lead_to_lines(self) -> str:
        """Return the sentence that introduces an answer of several lines."""
        lead = self._by_form("answer_to_") or self._prose.say("usual_lines")
        sources = self._sources(self._evidence)
        if not 0 < len(sources) <= _MOST_SOURCES:
            return lead
        return _run_on(self._prose.say("drawn_from", sources=self._prose.join(sources)), lead)

    def _source(self, place: Place) -> str:
        """Return a source's name, with its date if it has one, since revisions share a title."""
        holder, layout = _holder(place), self._layout
        if isinstance(holder, DocumentBlock) and holder.passage.date and (title := title_of(layout, holder)):
            number = layout.document_number(holder)
            return self._prose.fill("dated_document", title=title, number=number, date=holder.passage.date)
        return self._prose.source(layout, place)

    def _sources(self, places: Sequence[Place]) -> list[str]:
        return list(dict.fromkeys(map(self._source, places)))

    def _quote(self, place: Place, most: int = SHORT_QUOTE) -> str:
        """Return a short quote of some evidence, around the answer and the subject. A whole document needs either."""
        whole = quoted_text(place)
        text, holder = on_one_line(whole), _holder(place)
        subjects = [*_QUOTED_IN_NOTE.findall(place.note), *map(str, self._slots.values())]
        sought = [*([] if self._type.names_documents else self._items), *subjects]
        anchors = [words for words in dict.fromkeys(sought) if len(words) > 1 and _has_words(text, words)][:2]
        if not text or (len(text) > _LONGEST_PASSAGE and not anchors and not isinstance(place, Evidence)):
            return ""
        if isinstance(holder, DocumentBlock) and holder.passage.structured and len(lines := whole.split("\n")) > 2:
            holding = {next((n for n, line in enumerate(lines) if _has_words(line, words)), 0) for words in anchors}
            text = " … ".join(on_one_line(lines[n]) for n in sorted(holding or {0}))
        (start, first), *_, (end, last) = sorted((max(text.find(words), 0), words) for words in anchors * 2 or ["", ""])
        if (end := end + len(last)) - start <= most or first == last:
            return self._prose.quote(text, around=text[start:end], most=most)
        middle = text.rfind(" ", start + len(first), (start + end) // 2) + 1 or (start + end) // 2
        halves = shortened(text[:middle].strip(), first, most // 2), shortened(text[middle:], last, most // 2)
        return self._prose.quote(f"{halves[0].rstrip('…')} … {halves[1].lstrip('…')}", most=len(text) + 3)

    def _to_quote(self) -> list[Place]:
        """Return the evidence that bears on the answer most directly."""
        places = self._evidence
        if self._type.names_documents and isinstance(self._gold, list):
            places = self._in_gold_documents()
            firsts = {self._source(place): place for place in reversed(places)}
            return places if len(places) <= _MOST_QUOTES else list(reversed(firsts.values()))
        if self._type.names_documents and len(places) == 1 and self._repeats(self._quote(places[0])):
            return []
        if quoted := list(filter(self._is_quotation, self._items)):
            return [place for place in places if any(item in on_one_line(quoted_text(place)) for item in quoted)][-1:]
        return places

    def _examples(self, places: Sequence[Place], conclusion: str) -> list[Place]:
        """Return a few places with different texts, that have the most of the gold and of the conclusion's figures."""
        items = [] if self._type.names_documents else self._items
        figures, in_gold = set(re.findall(r"[\w-]*\d[\w-]+", conclusion)), self._in_gold_documents()
        texts = {place: quoted_text(place) for place in places}
        by_holder: dict[object, set[str]] = defaultdict(set)
        for place, text in texts.items():
            by_holder[_holder(place)].update(item for item in items if _has_words(f"{text} {place.note}", item))

        def worth(place: Place) -> tuple[int, ...]:
            noted = sum(_has_words(place.note, item) for item in items if not item.isdigit())
            figured = sum(figure in texts[place] for figure in figures)
            return place in in_gold, noted, len(by_holder[_holder(place)]), any(map(texts[place].count, items)), figured

        first, *others = sorted(places, key=worth, reverse=True)
        others = [
            place
            for place in others
            if texts[place] != texts[first] and (isinstance(self._gold, list) or worth(place)[:2] == worth(first)[:2])
        ]
        return sorted([first, *others[: _EXAMPLES - 1]], key=places.index)

    def _support(self, places: Sequence[Place], *, is_partial: bool) -> str:
        """Return the sentences that name and quote the sources."""
        if not places:
            return ""
        prose, sources = self._prose, self._sources(places)
        quotes = [self._quote(place, _QUOTE_IN_A_LIST if places[1:] else SHORT_QUOTE) for place in places]
        if not all(quotes) or any(map(self._repeats, quotes)):
            return prose.say("found_in", sources=prose.join(sources))
        quotes = list(map(self._with_note, places, quotes))
        if len(places) == 1:
            return prose.say("for_example" if is_partial else "source_says", source=sources[0], quote=quotes[0])
        if len(sources) == 1:
            return _listed(prose.say("examples_in" if is_partial else "passages_in", source=sources[0]), quotes)
        named = zip(map(self._source, places), quotes, strict=True)
        lines = (prose.fill("passage", source=source, quote=quote) for source, quote in named)
        return _listed(prose.say("examples" if is_partial else "passages"), lines)

    def _with_note(self, place: Place, quote: str) -> str:
        """Return a quote, with the task's note on it if only that ties it to the gold."""
        items = [] if self._type.names_documents else [item for item in self._items if _has_words(place.note, item)]
        adds = any(len(item) == 1 or item not in quote for item in items if not item.isdigit())
        return _run_on(quote, self._own_words(place.note)) if adds else quote

    def _repeats(self, quote: str) -> bool:
        """Return whether a quote would only say again what the answer or the question has just quoted."""
        words = quote[1:-1].strip("… \u00a0")
        said = [*filter(self._is_quotation, self._items), *([self._question.text] * (len(self._evidence) == 1))]
        return any(words in (inner := as_inner_text(on_one_line(text))) or (inner in words) for text in said)

    def _conclusion(self) -> str:
        """Return the conclusion as sentences, or if it has many steps, as a list."""
        steps = list(map(self._own_words, filter(None, conclusion_of(self._question, self._layout))))
        return _listed(self._prose.say("working"), steps) if len(steps) > _MOST_IN_A_PARAGRAPH else _run_on(*steps)

    def _own_words(self, text: str) -> str:
        """Return a task's note with nothing in bold, and with quotation marks only around the question's words."""
        opening, closing = self._groups.fixed("quoted", "text").literals

        def marked(match: re.Match[str]) -> str:
            if match[0].startswith("`"):
                return match[0]
            words = as_inner_text(inner := match[1].strip())
            return f"{opening}{words}{closing}" if inner in self._question.text else f'"{words}"'

        return _QUOTED_IN_NOTE.sub(marked, text) if "*" not in text else as_inner_text(text)
