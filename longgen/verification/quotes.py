"""Checks the quotes and the sources of a completion in prose. It shares no logic with the code that writes them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from longgen.core.rows import Row
from longgen.scoring.score import answer_format
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.grading import answer_type_of
from longgen.verification.checks import steps_text
from longgen.wording.groups import Groups

_NOT_COMPARED = re.compile(r"[\s\\*\"'“”„‘’‚«»‹›「」『』]+")
_SLOTS = {"title": r"(?:\\.|[^*\n])+", "number": r"\d+", "date": r"[^()（）\n]+"}
_SOURCE_GROUPS = ("dated_document", "titled_document", "numbered_document")


def _comparable(text: str) -> str:
    """Return a text without white space, quotation marks and escapes, which quoting may change."""
    return _NOT_COMPARED.sub("", text)


@lru_cache(maxsize=64)
def _marks(groups: Groups) -> re.Pattern[str]:
    """Return a pattern that finds the next source, quote, text in bold, or number that starts a line."""
    sources = []
    for n, name in enumerate(_SOURCE_GROUPS):
        phrasing = groups.parse(name, groups.texts(name)[0])
        slots = [*(f"(?P<{slot}{n}>{_SLOTS[slot]})" for slot in phrasing.slots), ""]
        sources.append("".join(re.escape(text) + slot for text, slot in zip(phrasing.literals, slots, strict=True)))
    opening, closing = (re.escape(mark.strip()) for mark in groups.fixed("quoted", "text").literals)
    quote = rf"{opening}(?P<quote>[^{closing}\n]*){closing}"
    return re.compile("|".join([r"\*\*(?P<bold>(?:\\.|[^\n])+?)\*\*", *sources, quote, r"^(?P<item>\d+)\. "]), re.M)


def _has(text: str, quote: str) -> bool:
    """Return whether a comparable text has a quote. `…` stands for words that are left out."""
    place = 0
    for piece in map(_comparable, quote.split("…")):
        if (place := text.find(piece, place)) < 0:
            return False
        place += len(piece)
    return True


def _own_prose(row: Row) -> str:
    """Return a completion without the text of its worked steps, and without a gold of several lines."""
    reply = row.reply
    for gold in row.gold.parts:
        reply = reply.replace(answer_type_of(gold).render(gold.answer), "") if gold.scoring.get("lines") else reply
    return re.sub(r"(?m)^(\d+\. ).*", r"\1", reply) if steps_text(row) == row.reply else reply


def _source_faults(said: Mapping[str, str], document: ShownDocument | None) -> Iterator[str]:
    if document is None:
        yield f"its completion names document {said['number']}, which the prompt does not have"
    elif _comparable(said.get("title", document.title)) != _comparable(document.title):
        yield f"its completion calls document {document.number} '{said['title']}', and it is '{document.title}'"
    elif said.get("date", document.date) != document.date:
        yield f"its completion dates document {document.number} {said['date']}, and it is of {document.date}"


def check_quotes(row: Row, prompt: Prompt) -> Iterator[str]:
    """Check that each source that a program's prose names has that title, and has the words that are quoted from it."""
    if answer_format(row.gold.scoring) != "prose" or row.answer_source.startswith("model:"):
        return
    documents, marks = {document.number: document for document in prompt.documents}, _marks(prompt.groups)
    asked, named = _comparable(row.question), None

    def without_bold(mark: re.Match[str]) -> str:
        """A source or a quote may be the answer. Any other answer is neither, whatever marks it has."""
        return mark[0] if not mark["bold"] else mark["bold"] * bool(marks.fullmatch(mark["bold"]))

    for mark in marks.finditer(marks.sub(without_bold, _own_prose(row))):
        said = {name.rstrip("012"): text for name, text in mark.groupdict().items() if text is not None}
        if "item" in said:  # the answer to another question starts
            named = None
        elif "number" in said:
            yield from _source_faults(said, named := documents.get(int(said["number"])))
        elif "quote" in said and not _has(asked, said["quote"]):
            where, text = (f"document {named.number}", named.text) if named else ("the prompt", prompt.body)
            if not _has(_comparable(text), said["quote"]):
                yield f"its completion quotes words that {where} does not have: {said['quote']}"
