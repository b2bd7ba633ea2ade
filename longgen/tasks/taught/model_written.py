"""Shared code for tasks whose gold a model writes: placing their sources, and checking replies against them."""

import unicodedata
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import repeat
from typing import Literal

import regex
from pydantic import Field

from longgen.core.documents import Passage
from longgen.core.errors import Redraw
from longgen.core.model import Reply
from longgen.core.options import Length
from longgen.index.names import CAPITALISED
from longgen.scoring.values import words
from longgen.tasks.base.blocks import DocumentBlock
from longgen.tasks.base.context import Context
from longgen.tasks.base.draft import Draft, Question
from longgen.tasks.base.task import TaskOptions

FRAME_TOKENS = 256
HEADER_TOKENS = 64
"""Room to leave beside the sources: for the instruction and question, and for each source's header."""

_FIGURE = regex.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_NAME = f"{CAPITALISED}(?: {CAPITALISED})*"
_LIST_NUMBER = regex.compile(r"^\s*\d{1,2}[.)]\s", regex.MULTILINE)
_OPENS_SENTENCE = regex.compile(r"(?r)(?:^|[.!?:\n])[^\p{L}\d]*\Z")
_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


class WrittenOptions(TaskOptions):
    """The options of a task whose gold a model writes."""

    source: Literal["corpus"] | None = None
    """Only real documents."""
    max_tokens: Length = Field(512, ge=32)
    """The budget of each request. A reasoning model needs several thousand."""


class Rejected(Redraw):
    """A model's reply failed a check. `reason` is one word, by which failures are counted."""

    def __init__(self, reason: str, detail: str, reply: str = "") -> None:
        super().__init__(reason)
        self.detail = detail
        self.reply = reply


def complete_text(reply: Reply) -> str:
    """Return a reply's text, or raise `Rejected` if it is missing, truncated, empty or garbled."""
    if reply.failure:
        raise Rejected(reply.failure, reply.detail, reply.text)
    if reply.flaw:
        raise Rejected("unparsed", reply.flaw, reply.text)
    return reply.content


def label(passage: Passage) -> str:
    """Return the title and date by which a row's header, and so its question, names a document."""
    return f"{passage.title} ({passage.date})" if passage.date else passage.title


def draft_on_sources(
    context: Context, question: Question, sources: Sequence[Passage], filler_tokens: int, notes: Sequence[str] = ()
) -> Draft:
    """Return a draft with each source as evidence in its own equal part of the row, among related documents.

    Filler with the same label as a source is left out, since the question names its sources by label.
    """
    blocks = [
        DocumentBlock(source, (n + context.spec.depth) / len(sources), evidence=True, note=note)
        for n, (source, note) in enumerate(zip(sources, notes or repeat(""), strict=False))
    ]
    labels, related = set(map(label, sources)), context.documents.filler(document_tokens=filler_tokens)
    question.instruction, question.difficulty = context.say("form"), {"gold_documents": len(sources)}
    filler = (passage for passage in related if label(passage) not in labels)
    return context.draft(question, blocks, filler=filler, answer_source="model")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).casefold().split())


def is_quoted(quote: str, source: str) -> bool:
    """Return whether a quote is in the source, ignoring case, line breaks, curly quotes and final punctuation."""
    inner = _plain(quote).strip("\"'.,;:… ")
    return len(words(inner)) >= 3 and contains_phrase(source, inner) and inner in _plain(source)


def contains_phrase(text: str, phrase: str) -> bool:
    """Return whether the phrase's words are consecutive in the text, and its figures are whole figures there."""
    wanted = " ".join(words(_plain(phrase)))
    together = f" {wanted} " in f" {' '.join(words(_plain(text)))} "
    return bool(wanted) and together and _figures(phrase).keys() <= _figures(text).keys()


def listed_with(answer: str, quote: str, joiners: Sequence[str]) -> list[str]:
    """Return the names that the quote lists next to the answer. A vague question could mean any of them too."""
    word = f"(?:{'|'.join(map(regex.escape, joiners))})"
    between = rf"(?:,? {word}(?: \p{{Ll}}{{1,3}})? |, )"
    found = []
    if name := regex.search(r"\p{Lu}.*", regex.sub(r"^(?:The|An?) ", "", answer)):
        for match in regex.finditer(rf"\b{regex.escape(name[0])}\b", quote):
            # A sentence's first word has a capital whatever it is.
            found += regex.findall(rf"(?r)(?<= )({_NAME}){between}\Z", quote[: match.start()])
            found += regex.findall(rf"\A{between}({_NAME})", quote[match.end() :])
    return found


def _figures(text: str) -> dict[Decimal, str]:
    return {Decimal(figure.replace(",", "")): figure for figure in _FIGURE.findall(text)}


class KnownFacts:
    """The figures and words of some documents, against which a model's text is checked.

    Args:
        text: The documents.
        openers: Common words that are not names, even when they start a sentence with a capital.
        numerals: Figures written as words.
    """

    def __init__(self, text: str, openers: Collection[str], numerals: Collection[str]) -> None:
        self._figures = _figures(text).keys()
        self._words = set(_WORD.findall(_plain(text)))
        self._openers, self._numerals = openers, numerals

    def knows(self, word: str) -> bool:
        """Return whether the documents have a word, with or without a plural `s`."""
        word = _plain(word)
        return not self._words.isdisjoint((word, f"{word}s", word.removesuffix("s")))

    def lacks(self, text: str) -> list[str]:
        """Return the figures and names in a text that the documents do not have.

        Any capitalised word counts as a name, except one of the `openers` at the start of a sentence.
        """
        text = _LIST_NUMBER.sub("", text)
        missing = [figure for value, figure in _figures(text).items() if value not in self._figures]
        for match in _WORD.finditer(text):
            word, lower = match[0], match[0].casefold()
            if len(word) < 2 or (word.islower() and lower not in self._numerals) or self.knows(word):
                continue
            if lower in self._numerals or (lower != word and not self._is_opener(text, match.start(), lower)):
                missing.append(word)
        return list(dict.fromkeys(missing))

    def _is_opener(self, text: str, start: int, word: str) -> bool:
        return word in self._openers and bool(_OPENS_SENTENCE.search(text, 0, start))
