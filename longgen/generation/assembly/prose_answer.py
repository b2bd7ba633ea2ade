"""Writes one question's answer in prose: the answer in a sentence, and then its sources, quotes and sums."""

import re
from collections.abc import Sequence

from longgen.core.spacing import on_one_line
from longgen.generation.assembly.questions import conclusion_of
from longgen.generation.assembly.written import Answered
from longgen.scoring.items import is_cited, write_value
from longgen.tasks.base.blocks import Evidence, TurnBlock
from longgen.tasks.base.citations import (
    MOST_QUOTED,
    Citations,
    Place,
    bullets,
    holder_of,
    quoted_text,
    run_on,
)
from longgen.tasks.base.layout import Layout
from longgen.tasks.base.markers import GAP
from longgen.tasks.base.prose import ANSWERS, SHORT_QUOTE, FilledPhrasing, as_inner_text, find_words
from longgen.wording.groups import Groups
from longgen.wording.languages import LANGUAGES

_MOST_IN_A_PARAGRAPH = 2
_LONGEST_PASSAGE = 700
_WORDS_OF_A_QUOTE = 10
_CHARACTERS_OF_A_QUOTE = 40
_QUOTED_IN_NOTE = re.compile(r'["“„«「`]\s?([^"“”«»「」`]+?)\s?["”“»」`]')
_DOUBLED_STOP = re.compile(r"([.!?。！？।؟][\"'’]?[”“»」]?(?:\*\*)?)(?<=[”“»」*])[.。।](?=\s|$)")


def write_prose(groups: Groups, answered: Answered, layout: Layout, *, with_reasons: bool = True) -> str:
    """Return the answer to a question. After worked steps, it needs no reasons."""
    return _ProseAnswer(groups, answered, layout).write(with_reasons=with_reasons)


class _ProseAnswer:
    """The parts of one answer, in one layout."""

    def __init__(self, groups: Groups, answered: Answered, layout: Layout) -> None:
        self._question, self._type, self._gold, evidence = answered
        self._groups, self._layout, self._prose = groups, layout, Citations(groups, self._question.text, layout)
        self._evidence = [place for place in evidence if not isinstance(holder_of(place), TurnBlock)]
        self._is_absent = self._gold is None or self._gold == []
        self._items = self._type.parts(self._gold) if self._type.one_line and not self._is_absent else []
        text = self._question.text
        self._asked_in, self._slots = (text.group, text.slots) if isinstance(text, FilledPhrasing) else ("", {})

    def write(self, *, with_reasons: bool) -> str:
        """Return the whole answer."""
        question = self._question
        own = question.prose(self._layout) if callable(question.prose) else question.prose
        if self._is_absent:
            said = "" if own else self._by_form("absent_to_")
            is_empty_list = self._gold == [] or self._type.render(None) == self._type.locale.none
            opening = said or self._prose.say("there_is_none" if is_empty_list else "not_in_documents")
            needs_reasons = with_reasons and not own and (question.reasons or not said)
            return run_on(opening, self._reasons() if needs_reasons else own)
        if self._type.sources_follow:
            return GAP.join(filter(None, [self._type.render(self._gold), self._reasons() if with_reasons else ""]))
        if not self._type.one_line:
            lead = own or (self._lead_to_lines() if self._type.closing else "")
            return GAP.join(filter(None, [lead, self._type.render(self._gold)]))
        if own:
            return own
        answer = self._answer_in_bold()
        # A word such as `unresolved`, in place of a value with its source, does not fit the form's sentence.
        is_a_verdict = self._type.cited and isinstance(self._gold, str)
        opening = self._by_form("verdict_on_" if is_a_verdict else "answer_to_", answer=answer)
        opening = opening or self._prose.say(self._usual_group(), answer=answer)
        return run_on(_DOUBLED_STOP.sub(r"\1", opening), self._reasons() if with_reasons else "")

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
        prose, golds = self._prose, self._gold if isinstance(self._gold, list) else [self._gold]
        if self._type.names_documents and golds[1:]:
            return prose.documents(list(map(prose.bold, golds)))
        if self._type.names_documents:
            place = next(iter(self._in_gold_documents()), None)
            return prose.name(place, bold=True) if place else prose.bold(prose.document(golds[0]))
        if all(map(is_cited, golds)):
            pairs = ({key: prose.bold(write_value(value)) for key, value in item.items()} for item in golds)
            return prose.join(prose.fill("cited_value", **pair) for pair in pairs)
        # Markdown would take the underscores around a name for emphasis.
        if all(map(str.isidentifier, self._items)) and (self._type.names_code or "_" in "".join(self._items)):
            return prose.join(prose.bold(prose.code(item)) for item in self._items)
        return prose.join(
            prose.bold(prose.quote(item, most=len(item)) if self._is_quotation(item) else item) for item in self._items
        )

    def _in_gold_documents(self) -> list[Place]:
        return [place for place in self._evidence if str(self._prose.number(place)) in self._items]

    def _is_quotation(self, item: str) -> bool:
        """Return whether an answer is a passage of the evidence, and so much of one that it needs quotation marks."""
        is_long = item.count(" ") >= _WORDS_OF_A_QUOTE or (len(item) >= _CHARACTERS_OF_A_QUOTE and not item.isascii())
        is_sentence = item.endswith("。") or (item.endswith((".", "?", "!")) and item.count(" ") > 2)
        return (is_long or is_sentence) and any(item in on_one_line(quoted_text(place)) for place in self._evidence)

    def _lead_to_lines(self) -> str:
        """Return the sentences that introduce an answer of several lines."""
        reasons = self._question.reasons(self._prose) if self._question.reasons else ""
        return run_on(reasons, self._by_form("answer_to_") or self._prose.say("usual_lines"))

    def _reasons(self) -> str:
        """Return the task's own reasons, or else quotes of the evidence and the question's conclusion."""
        if self._question.reasons:
            return self._question.reasons(self._prose)
        steps = list(map(self._own_words, filter(None, conclusion_of(self._question, self._layout))))
        if len(steps) > _MOST_IN_A_PARAGRAPH:
            steps = [self._prose.say("working"), bullets(steps)]
        return run_on(self._support(self._evidence), *steps)

    def _support(self, places: Sequence[Place]) -> str:
        """Return the sentences that name and quote the sources."""
        prose, in_gold = self._prose, self._in_gold_documents() if self._type.names_documents else []
        sought = [*([] if in_gold else self._items), *map(str, self._slots.values())]
        about = [*(words for place in places for words in _QUOTED_IN_NOTE.findall(place.note)), *sought]
        is_named = len(self._items) == 1 and len(in_gold) == len(places)
        if not (quotable := [place for place in places if self._is_worth_quoting(place, about)]):
            return prose.say("found_in", sources=prose.names(places)) if places and not is_named else ""
        if len(quotable) == 1 and is_named:
            return prose.say("it_says", quote=prose.excerpt(quotable[0], *about, most=SHORT_QUOTE))
        if len(quotable) == 1:
            return prose.cite("source_says", quotable[0], *about, most=SHORT_QUOTE)
        if len(quotable) > MOST_QUOTED:
            stating = [place for place in quotable if any(item in quoted_text(place) for item in self._items)]
            return prose.examples(in_gold or stating or quotable, *about)
        return run_on(prose.say("passages"), bullets(prose.passage(one, *about, most=SHORT_QUOTE) for one in quotable))

    def _is_worth_quoting(self, place: Place, about: Sequence[str]) -> bool:
        """A quote must not just repeat the question or the answer, nor be a random part of a whole document."""
        text = on_one_line(quoted_text(place))
        if len(text) > _LONGEST_PASSAGE and not isinstance(place, Evidence):
            return any(find_words(text, words) >= 0 for words in about)
        return not any(text.rstrip(".。") in said for said in (self._question.text, *self._items))

    def _own_words(self, text: str) -> str:
        """Return a task's conclusion with nothing in bold, and with a quote's marks only on the question's words."""
        opening, closing = self._groups.fixed("quoted", "text").literals

        def marked(match: re.Match[str]) -> str:
            words = as_inner_text(inner := match[1].strip())
            if match[0].startswith("`") and inner.isidentifier():
                return match[0]
            return f"{opening}{words}{closing}" if inner in self._question.text else f'"{words}"'

        return _QUOTED_IN_NOTE.sub(marked, text) if "*" not in text else as_inner_text(text).replace("`", "'")
