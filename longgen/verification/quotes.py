"""Checks the quotes, the sources and the sums of a completion in prose. It shares no logic with their writers."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache

from longgen.core.rows import Row
from longgen.scoring.cited_passages import citation_score, split_citations
from longgen.scoring.score import answer_format
from longgen.tasks.base.blocks import ShownDocument
from longgen.tasks.base.prompt import Prompt
from longgen.tasks.grading import answer_type_of
from longgen.verification.checks import steps_text
from longgen.wording.groups import Groups

_NOT_COMPARED = re.compile(r"\]\([^)\s]*\)|[\s\\*[\"'“”„‘’‚«»‹›「」『』]+")
_SLOTS = {"title": r"(?:\\.|[^*\n])+", "number": r"\d+", "date": r"[^()（）\n]+"}
_TERM = r"-?\$?\d+(?:,\d{3})*(?:\.\d+)?"
_SUM = re.compile(rf"(?<![\d.,$(-])(?<![-+×÷/−–] )({_TERM}(?: \+ {_TERM})+) = ({_TERM})(?!,?\d| ?%)")
_QUOTIENT = re.compile(rf"(?<![\d.,$(-])(?<![-+×÷/−–] )({_TERM}) ÷ ([1-9]\d*) [=≈] ({_TERM})(?!,?\d| ?%)")
_SOURCE_GROUPS = ("dated_document", "titled_document", "dated_number", "numbered_document")


def _comparable(text: str) -> str:
    """Return a text without white space, quotation marks, escapes and Markdown's links, which quoting may change."""
    return _NOT_COMPARED.sub("", text)


@lru_cache(maxsize=64)
def _marks(groups: Groups) -> re.Pattern[str]:
    """Return a pattern that finds the next source, quote, piece of code, text in bold, or number that starts a line."""
    sources = []
    for n, name in enumerate(filter(groups.file_of, _SOURCE_GROUPS)):
        phrasing = groups.parse(name, groups.texts(name)[0])
        slots = [*(f"(?P<{slot}{n}>{_SLOTS[slot]})" for slot in phrasing.slots), ""]
        sources.append("".join(re.escape(text) + slot for text, slot in zip(phrasing.literals, slots, strict=True)))
    opening, closing = (re.escape(mark.strip()) for mark in groups.fixed("quoted", "text").literals)
    quote = rf"{opening}(?P<quote>[^{closing}\n]*){closing}"
    others = r"`(?P<code>[^`\n]+)`", r"^(?P<item>\d+)\. "
    return re.compile("|".join([r"\*\*(?P<bold>(?:\\.|[^\n])+?)\*\*", *sources, quote, *others]), re.M)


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
    reply = split_citations(row.reply, row.gold.scoring)[0]
    for gold in row.gold.parts:
        reply = reply.replace(answer_type_of(gold).render(gold.answer), "") if gold.scoring.get("lines") else reply
    return re.sub(r"(?m)^(\d+\. ).*", r"\1", reply) if steps_text(row) == row.reply else reply


def _titles(document: ShownDocument) -> list[str]:
    """Return what a document's title may be. In a header, a year in brackets can be a date or a part of the title."""
    return [document.title, f"{document.title} ({document.date})"]


def _source_faults(said: Mapping[str, str], document: ShownDocument | None) -> Iterator[str]:
    if document is None:
        yield f"its completion names document {said['number']}, which the prompt does not have"
    elif _comparable(said.get("title", document.title)) not in map(_comparable, _titles(document)):
        yield f"its completion calls document {document.number} '{said['title']}', and it is '{document.title}'"
    elif said.get("date", document.date) != document.date:
        yield f"its completion dates document {document.number} {said['date']}, and it is of {document.date}"


def _number(text: str) -> Decimal:
    return Decimal(text.replace("$", "").replace(",", ""))


def _sum_faults(text: str) -> Iterator[str]:
    for found in _SUM.finditer(text):
        if sum(map(_number, found[1].split(" + "))) != _number(found[2]):
            yield f"its completion has a sum that does not hold: {found[0]}"
    for found in _QUOTIENT.finditer(text):
        dividend, divisor, result = map(_number, found.groups())
        if 2 * abs(dividend / divisor - result) > Decimal(10) ** -len(found[3].partition(".")[2]):
            yield f"its completion has a quotient that does not hold: {found[0]}"


def _step_faults(row: Row, prompt: Prompt, texts: Mapping[int, str]) -> Iterator[str]:
    """Check the quote that opens each worked step. Where it has quotation marks of its own, its start is checked."""
    before, between, after = map(re.escape, prompt.groups.fixed("quote", "number", "text").literals)
    for number, quote in re.findall(rf"(?m)^\d+\. {before}(\d+){between}(.+?){after}", steps_text(row)):
        if not _has(_comparable(texts.get(int(number), "") if texts else prompt.body), quote):
            yield f"its steps quote words that document {number} does not have: {quote}"


def check_quotes(row: Row, prompt: Prompt) -> Iterator[str]:
    """Check that each source in a program's prose has that title and the words quoted from it, and that sums hold."""
    if answer_format(row.gold.scoring) != "prose" or row.answer_source.startswith("model:"):
        return
    documents, marks = {document.number: document for document in prompt.documents}, _marks(prompt.groups)
    asked, named, comparable = _comparable(f"{row.question} {prompt.question}"), None, cache(_comparable)

    def without_bold(mark: re.Match[str]) -> str:
        """A source or a quote may be the answer. Any other answer is neither, whatever marks it has."""
        return mark[0] if not mark["bold"] else mark["bold"] * bool(marks.fullmatch(mark["bold"]))

    prose = marks.sub(without_bold, _own_prose(row))
    for mark in marks.finditer(prose):
        said = {name.rstrip("0123"): text for name, text in mark.groupdict().items() if text is not None}
        quote = said.get("quote") or said.get("code", "")
        if "item" in said:  # the answer to another question starts
            named = None
        elif "number" in said:
            yield from _source_faults(said, named := documents.get(int(said["number"])))
        elif not _has(asked, quote):
            source = None if "code" in said and re.fullmatch(r"[\w$.-]+", quote) else named  # a name is no quote
            if not _has(comparable(source.text if source else prompt.body), quote):
                where = f"document {source.number}" if source else "the prompt"
                yield f"its completion quotes words that {where} does not have: {quote}"
    yield from _step_faults(row, prompt, {number: document.text for number, document in documents.items()})
    if row.answer_source == "program":
        yield from _sum_faults(marks.sub("…", prose))


def check_citations(row: Row, prompt: Prompt) -> Iterator[str]:
    """Check that the passages which a reward looks for are evidence, and that a program's sources quote them."""
    if "cite" not in row.gold.parts[0].scoring:
        return
    texts = {document.number: document.text for document in prompt.documents}
    for question in row.questions:
        evidence = {_comparable(prompt.body[slice(*prompt.place(span))]) for span in question.evidence}
        for number, text in question.gold.scoring["cite"]["passages"]:
            if _comparable(text) not in evidence or not _has(_comparable(texts.get(number, prompt.body)), text):
                yield f"its reward looks for a passage that is no evidence in document {number}: {text}"
    score = citation_score(row.reply, row.gold.scoring)
    if score < 1 and not row.answer_source.startswith("model:"):
        yield f"its completion's sources score {score:.2f}"
